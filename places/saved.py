"""Resolves "hotel", "work" and the titles in a chat's notebook to their places."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from domain.notebook import LOCATIONS, EntryKind, NotebookEntry
from domain.place import Place
from domain.results import UnknownPlace
from language.folding import fold

# Until this long after midnight, "the hotel" is still last night's.
_SMALL_HOURS = timedelta(hours=5)
_OUR = "the|my|our|我們的?|我的|私たちの|私の|うちの|мо[йя]|наша?"
_WORDS: dict[EntryKind, str] = {
    "hotel": "hotel|hostel|accommodation|飯店|酒店|旅館|旅店|民宿|住宿|ホテル|宿|宿泊先"
    "|โรงแรม|ที่พัก|отел[ьяею]|гостиниц[аыеу]|호텔|숙소",
    "work": "work|workplace|office|公司|辦公室|会社|職場|勤務先|オフィス"
    "|ที่ทำงาน|ออฟฟิศ|работ[аыеу]|офис[ае]?|회사",
}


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
