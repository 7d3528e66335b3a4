"""Resolves "hotel", "work", a notebook's titles and the operator's own names to their places."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from domain.chat import Chat
from domain.notebook import LOCATIONS, EntryKind, NotebookEntry
from domain.place import Place, Point
from domain.results import UnknownPlace
from language.folding import fold
from places.gazetteer import Gazetteer
from places.labels import PlaceNamer
from places.nearness import is_same_metro_area
from places.query import WELL_KNOWN
from places.spelling import name_key
from providers.base import Providers

# Until this long after midnight, "the hotel" is still last night's.
_SMALL_HOURS = timedelta(hours=5)
_OUR = "the|my|our|我們的?|我的|私たちの|私の|うちの|мо[йя]|наша?"
_WORDS: dict[EntryKind, str] = {
    "hotel": "hotel|hostel|guest ?house|ryokan|accommodation|飯店|酒店|旅館|旅店|旅舍|民宿|住宿"
    "|ホテル|ホステル|ゲストハウス|お?宿|宿泊先|โรงแรม|ที่พัก|โฮสเทล|เกสต์เฮ้?าส์"
    "|отел[ьяею]|гостиниц[аыеу]|хостел[ае]?|гостевой дом|호텔|숙소|게스트하우스",
    "work": "work|workplace|office|公司|辦公室|会社|職場|勤務先|オフィス"
    "|ที่ทำงาน|ออฟฟิศ|работ[аыеу]|офис[ае]?|회사",
}

NAMED_POINTS: list[Callable[[Providers], Mapping[str, Point]]] = []
"""A feature adds to this to make the operator's names for places, such as a café's, resolve."""


def operators_place(providers: Providers, chat: Chat, name: str, day: date | None) -> Place | None:
    """Return the operator's own place, or one that they named, if `name` means it.

    Their own is also "hotel", unless the chat has saved one or is staying in another town.
    """
    own, saved, now = chat.default_place, chat.preferences, providers.clock()
    if not (own or providers.settings.staff_user_ids):
        return None
    own = own if own and own.kind in ("pin", "landmark") else None
    if entry := saved_entry(saved.notebook, name, day, now):
        if entry.place:
            return None
        name = entry.title  # A booking for this very guesthouse needs no map link.
    elif own and kind_named(name) == "hotel":
        stay = saved.trip and saved.trip.stay_on(day or now.astimezone(own.zone).date())
        return None if stay and not is_same_metro_area(stay, own) else own
    points: dict[str, Point] = {}
    for source in NAMED_POINTS:
        points |= source(providers)
    if own:
        points[providers.settings.bot_name] = own
        points |= {own.name: own} if own.kind == "landmark" else {}
    # The model may add a town or a hint, as in "Taro, Kyoto" or "Taro (Kyoto, JP)".
    spellings = {name_key(each) for each in (name, re.split("[,(、]", name)[0])} - {""}
    if not (title := next((each for each in points if name_key(each) in spellings), None)):
        return None
    gazetteer = providers[Gazetteer]
    if any(match.entry.prominence >= WELL_KNOWN for match in gazetteer.named(title)):
        return None  # A café called Paris must not take the city's weather.
    if points[title] is own:
        return own
    return PlaceNamer(gazetteer, chat.language).of_point(points[title], title, "landmark")


def saved_place(
    entries: Sequence[NotebookEntry], name: str, on_day: date | None, now: datetime | None = None
) -> Place | None:
    """Return the saved place that `name` means, or None if it is an ordinary name.

    "hotel" is the one for the night of `on_day`, or else of `now`. Raises UnknownPlace when the
    name can only mean a saved place and none is located, so that no stranger's hotel is found.
    """
    entry = saved_entry(entries, name, on_day, now)
    if entry and entry.place:
        return entry.place
    if entry or kind_named(name):
        raise UnknownPlace(entry.address or entry.title if entry else name)
    return None


def town_for_hotel(chat: Chat, name: str, day: date | None, now: datetime) -> Place | None:
    """Return the trip's town for that stay, if `name` means a saved hotel that has no position."""
    trip, entry = chat.preferences.trip, saved_entry(chat.preferences.notebook, name, day, now)
    if not (trip and entry and entry.kind == "hotel") or entry.place:
        return None
    day = day or (now.astimezone(trip.stops[0].place.zone) - _SMALL_HOURS).date()
    if entry.start:
        last_night = entry.end.day - timedelta(1) if entry.end else day
        return trip.stay_on(max(entry.start.day, min(day, last_night)))
    is_one_stay = len(trip.stops) == 1
    return trip.stops[0].place if is_one_stay else trip.stay_on(day)


def saved_entry(
    entries: Sequence[NotebookEntry], name: str, on_day: date | None, now: datetime | None = None
) -> NotebookEntry | None:
    """Return the entry that the whole of `name` means, even one with only an address."""
    if not entries:
        return None
    if kind := kind_named(name):
        found = [entry for entry in entries if entry.kind == kind]
    else:
        # The model may add a hint, as in "民宿小花 (Hualien, TW)".
        spellings = {fold(name), fold(name).partition("(")[0].strip()}
        found = [
            entry
            for entry in entries
            if entry.kind in LOCATIONS and not entry.has_namesake and fold(entry.title) in spellings
        ]
    return min(reversed(found), key=lambda entry: _remoteness(entry, on_day, now), default=None)


def kind_named(name: str) -> EntryKind | None:
    """Return the kind of entry that a bare word such as "our hotel" stands for."""
    text = fold(name)
    return next((kind for kind in _WORDS if _pattern(kind).fullmatch(text)), None)


@cache
def _pattern(kind: EntryKind) -> re.Pattern[str]:
    return re.compile(f"(?:{fold(_OUR)})? ?(?:{fold(_WORDS[kind])})(?:ของเรา)?")


def _remoteness(entry: NotebookEntry, day: date | None, now: datetime | None) -> tuple[int, int]:
    """Rank a stay: that night's, one left that morning, one with no dates, the next, the last."""
    if not entry.start:
        return 2, 0
    if now and not day:
        day = (now.astimezone(ZoneInfo(entry.start.timezone or "UTC")) - _SMALL_HOURS).date()
    nights = ((day or date.min) - entry.start.day).days
    if nights < 0:
        return 3, -nights
    if not entry.end or (day and day < entry.end.day):
        return 0, nights
    return 1 if day == entry.end.day else 4, nights
