"""The six languages that the bot has wording for."""

from typing import Literal, get_args

Language = Literal["zh-TW", "zh-CN", "ja", "th", "en", "ru"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
ENGLISH_NAMES: dict[Language, str] = {
    "zh-TW": "Traditional Chinese",
    "zh-CN": "Simplified Chinese",
    "ja": "Japanese",
    "th": "Thai",
    "en": "English",
    "ru": "Russian",
}
HAN_LANGUAGES: tuple[Language, ...] = ("zh-TW", "zh-CN", "ja")
