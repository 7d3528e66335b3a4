"""Works out which of the six languages a message is written in. Any other counts as English."""

import re
import unicodedata

from domain.language import LANGUAGES, Language

# Each national character set lists its everyday characters first, below these codes.
_EVERYDAY_HAN: dict[Language, tuple[str, bytes]] = {
    "zh-TW": ("big5", b"\xc6\xa1"),
    "zh-CN": ("gb2312", b"\xd8\xa1"),
    "ja": ("euc_jp", b"\xd0\xa1"),
}
_LINK = re.compile(r"https?://[!-~]+")
_HAN = re.compile("[\u3400-\u9fff]")
_HIRAGANA = re.compile("[ぁ-ねは-ん]")  # Not の, which Chinese speakers borrow.
_OTHER_KANA = re.compile("[のァ-ヺ]")
_BOPOMOFO = re.compile("[ㄅ-ㄩ]")
_THAI = re.compile("[ก-๎]")
_CYRILLIC_WORD = re.compile("[а-\u052f]{2,}")
_LATIN_WORD = re.compile("[a-zà-\u024f\u1e00-\u1eff']{2,}")
_HANGUL_WORD = re.compile("[가-힣]+")
# Greek to Sinhala, and Lao to Khmer. A lone letter is part of an emoticon: (´・ω・`).
_OTHER_WORD = re.compile("[\u0370-\u03ff\u0530-\u0dff\u0e80-\u17ff]{2,}")
# Letters that Russian lacks, Bulgarian's vowel ъ, and everyday Ukrainian and Bulgarian words.
_NOT_RUSSIAN = re.compile(
    r"[ђ-\u052f]|ъ[^еёюя]|\b(що|як|яка|який|де|коли|буде|дякую|зараз|будь ласка|какво|ще|утре)\b"
)
_RUSSIAN = re.compile(r"\b(как|какая|какой|что|где|когда|сколько|это|будет|сейчас|сегодня|мне)\b")
# One Latin word ("ok", "USJ") is no sign of English, unless it is one of these.
_ENGLISH_REQUEST = re.compile(
    r"\b(hello|help|weather|forecast|temperature|rain|snow|today|tomorrow|tonight|weekend|time"
    r"|sights|attractions|food|restaurants?|earthquakes?|typhoons?|tsunami|warnings?|alerts?"
    r"|emergency|ambulance|police|hospital|settings|english)\b"
)
_ENGLISH_QUESTION = re.compile(r"\b(how|what|where|when|which)\b")
# "weather in X" is English, however X is written. "check in X" may be anything.
_NAME_IN_ENGLISH = re.compile(
    r"(?<=[a-z] )(?<!check )(in|at|near|around|to|from|for) [^\0-\u024f]+"
)
_CHINESE_GRAMMAR = re.compile("[嗎吗呢吧哪麼么們们這这很]")
# Japanese that is often written with no kana: 今何時, 明日何曜日, 最寄駅.
_JAPANESE_IN_KANJI = re.compile(
    r"何曜|[月火水木金土日]曜|最寄|今日?何[時日度]|(?<![是在於到])何[時度]\W*$"
)
# Days as Japanese writes them. Chinese has the first few too, but seldom as keywords on their own.
_JAPANESE_DAY = re.compile(
    r"(?<!\w)(?:[今明昨]日|今夜)(?!\w)|明後日|一昨日|[今来先]週|今朝|夕方|午前|日中(?!\w)"
)
_CHINESE_WORD = re.compile("[今明昨後]天(?![気候])|下[雨雪午]|降雨|[早晚]上|幾|多少|如何|景點")


def language_of_tag(tag: str | None) -> Language | None:
    """Return our language for a BCP 47 tag such as `zh-Hant` or `en-GB`, or None."""
    first, *rest = (tag or "").lower().replace("_", "-").split("-")
    if first == "zh":
        return "zh-CN" if {"hans", "cn", "sg"} & set(rest) and "hant" not in rest else "zh-TW"
    return next((language for language in LANGUAGES if language == first), None)


def detect_language(text: str, known: Language | None = None) -> Language | None:
    """Return the language of `text`, preferring `known` where it could be several ("台北")."""
    text = _LINK.sub(" ", unicodedata.normalize("NFKC", text[:500]).lower())
    if _ENGLISH_REQUEST.search(text) or _ENGLISH_QUESTION.search(text):
        text = _NAME_IN_ENGLISH.sub(_without_the_name, text)
    han = _HAN.findall(text)
    hiragana, other_kana = len(_HIRAGANA.findall(text)), len(_OTHER_KANA.findall(text))
    latin_words = len(_LATIN_WORD.findall(text))
    other_words = len(_HANGUL_WORD.findall(text)) + len(_OTHER_WORD.findall(text))
    # Weights are roughly word counts. Latin weighs less, as every language mixes in Latin names.
    weights: dict[Language, float] = {
        "zh-TW": len(han) + hiragana + other_kana / 2,
        "th": len(_THAI.findall(text)) / 2,
        "ru": len(_CYRILLIC_WORD.findall(text)) * 2,
        "en": latin_words * 0.9 + other_words * 1.9,
    }
    script = max(weights, key=weights.__getitem__)
    if not weights[script]:
        return known
    if script == "en":
        is_unclear = latin_words == 1 and not other_words and not _ENGLISH_REQUEST.search(text)
        return known if known and is_unclear else "en"
    if script == "ru" and len(_NOT_RUSSIAN.findall(text)) > len(_RUSSIAN.findall(text)):
        return "en"
    if script != "zh-TW":
        return script
    if _BOPOMOFO.search(text):
        return "zh-TW"
    is_chinese = bool(_CHINESE_GRAMMAR.search(text))
    if (hiragana or other_kana > len(han) / 2) and not is_chinese:
        return "ja"
    scores = {
        language: sum(_is_everyday(character, *charset) for character in han)
        for language, charset in _EVERYDAY_HAN.items()
        if language != "ja" or not is_chinese
    }
    if "ja" in scores:
        scores["ja"] += other_kana + bool(_JAPANESE_IN_KANJI.search(text))
    best = [language for language, score in scores.items() if score == max(scores.values())]
    if known in best:
        return known
    leans_japanese = _JAPANESE_DAY.search(text) and not _CHINESE_WORD.search(text)
    return "ja" if "ja" in best and leans_japanese else best[0]


def has_other_script(text: str) -> bool:
    """Whether the text has a word in a script that none of the six languages uses."""
    return bool(_HANGUL_WORD.search(text) or _OTHER_WORD.search(text))


def _without_the_name(phrase: re.Match[str]) -> str:
    is_a_sentence = _HIRAGANA.search(phrase[0]) or _CHINESE_GRAMMAR.search(phrase[0])
    return phrase[0] if is_a_sentence else f"{phrase[1]} "


def _is_everyday(character: str, charset: str, limit: bytes) -> bool:
    encoded = character.encode(charset, "ignore")
    return len(encoded) == 2 and encoded < limit
