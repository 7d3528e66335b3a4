"""Where a chat's people are, as far as they have told us."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from domain.chat import Chat
from domain.language import Language
from domain.place import Place

# Where most who write a language live. English says nothing of that.
USUAL_COUNTRIES: dict[Language, str] = {
    "zh-TW": "TW",
    "zh-CN": "CN",
    "ja": "JP",
    "th": "TH",
    "ru": "RU",
}
USUAL_ZONES: dict[Language, str] = {
    "zh-TW": "Asia/Taipei",
    "zh-CN": "Asia/Shanghai",
    "ja": "Asia/Tokyo",
    "th": "Asia/Bangkok",
    "ru": "Europe/Moscow",
}


def whereabouts(chat: Chat, now: datetime) -> Place | None:
    """Return the chat's pin, else the trip's city today, else home."""
    preferences = chat.preferences
    return (
        preferences.pin or (preferences.trip and preferences.trip.place_at(now)) or preferences.home
    )


def likely_zone(chat: Chat, now: datetime) -> tzinfo:
    """Guess the chat's time zone, to tell the model the date. Tools use the destination's."""
    if place := whereabouts(chat, now):
        return place.zone
    if chat.language in USUAL_ZONES:
        return ZoneInfo(USUAL_ZONES[chat.language])
    return chat.recent_places[0].zone if chat.recent_places else UTC
