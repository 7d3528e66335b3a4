"""Where a chat's people are, as far as they have told us."""

from datetime import UTC, datetime, time, tzinfo
from operator import itemgetter
from zoneinfo import ZoneInfo

from domain.chat import Chat
from domain.language import Language
from domain.place import Place
from places.nearness import is_same_metro_area, is_same_town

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
    """Return the chat's pin, else the trip's city today, else home or the operator's place.

    A home far from the operator's place is where a guest came from, so the operator's place wins.
    A home in the same area is the more exact of the two.
    """
    saved, operator = chat.preferences, chat.default_place
    is_local = not operator or (saved.home and is_same_metro_area(saved.home, operator))
    usual = saved.home if is_local else operator
    city = saved.trip and saved.trip.place_at(now)
    return saved.pin or (city and base_in(chat, city)) or usual


def base_in(chat: Chat, city: Place) -> Place:
    """Return the operator's place for a stay in its town, as it is more exact than the centre."""
    own, trip = chat.default_place, chat.preferences.trip
    is_stay = trip and city.kind == "city" and any(stop.place == city for stop in trip.stops)
    is_exact = own and own.kind in ("pin", "landmark")
    return own if own and is_exact and is_stay and is_same_town(own, city) else city


def likely_zone(chat: Chat, now: datetime) -> tzinfo:
    """Guess the chat's time zone, to tell the model the date. Tools use the destination's."""
    if place := whereabouts(chat, now) or _suggested_by_notebook(chat, now):
        return place.zone
    if chat.language in USUAL_ZONES:
        return ZoneInfo(USUAL_ZONES[chat.language])
    return chat.recent_places[0].zone if chat.recent_places else UTC


def _suggested_by_notebook(chat: Chat, now: datetime) -> Place | None:
    """Return where the last flight landed, else the workplace, else where the first one leaves."""
    entries = chat.preferences.notebook
    flights = [
        (datetime.combine(each.start.day, each.start.clock or time(12), each.origin.zone), each)
        for each in entries
        if each.kind == "flight" and each.start and each.origin
    ]
    flights.sort(key=itemgetter(0))
    reached = [flight.place for leaves, flight in flights if leaves <= now][-1:]
    work = [entry.place for entry in entries if entry.kind == "work"]
    return next(filter(None, (*reached, *work, *(flight.origin for _, flight in flights))), None)
