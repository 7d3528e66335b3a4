"""An entry in the user's language, for its card, the Confirm card and the trip card."""

from datetime import date
from zoneinfo import ZoneInfo

from babel.dates import get_timezone_location

from domain.notebook import JOURNEYS, EntryKind, Moment, NotebookEntry
from domain.place import Place
from places.hints import without_hint
from views.text import clip
from views.wording import Words

ICONS: dict[EntryKind, str] = {
    "flight": "✈️",
    "train": "🚆",
    "hotel": "🏨",
    "place": "📍",
    "work": "💼",
    "plan": "🗺️",
    "note": "📝",
}


def heading(entry: NotebookEntry) -> str:
    return f"{ICONS[entry.kind]} {entry.title}"


def when(moment: Moment | None, words: Words) -> str:
    """Format a moment, naming the clock that its time is on."""
    if not moment or not moment.clock:
        return _day(moment.day, words) if moment else ""
    day, time = _day(moment.day, words), f"{moment.clock:%H:%M}"
    if not moment.timezone:
        return words("{day} {time}, local time", day=day, time=time)
    zone = get_timezone_location(ZoneInfo(moment.timezone), words.locale, return_city=True)
    return words("{day} {time}, {zone} time", day=day, time=time, zone=zone)


def labelled(entry: NotebookEntry, words: Words) -> list[tuple[str, str]]:
    """Return the entry's fields that have a value, each with its label."""
    start, end = when(entry.start, words), when(entry.end, words)
    if entry.kind in JOURNEYS:
        rows = [
            (words("Departs"), _lines(start, _terminal(entry.origin, entry.origin_address))),
            (words("Arrives"), _lines(end, _terminal(entry.place, entry.address))),
        ]
    else:
        if entry.kind == "hotel":
            rows = [(words("Check-in"), start), (words("Check-out"), end)]
        else:
            rows = [(words("When"), " – ".join(filter(None, (start, end))))]
        rows.append(
            (
                words("Where"),
                without_hint(entry.address) or (entry.place.title if entry.place else ""),
            )
        )
    rows.append((words("Booking reference"), entry.reference))
    return [(label, value) for label, value in rows if value]


def lines(entry: NotebookEntry, words: Words) -> list[str]:
    colon = "：" if words.is_han else ": "
    rows = [
        f"{label}{colon}{value}".replace("\n", " · ") for label, value in labelled(entry, words)
    ]
    return rows + ([entry.details] if entry.details not in ("", entry.title) else [])


def on_day(entry: NotebookEntry, day: date, words: Words) -> str:
    """Return the line for an entry on one day of the trip."""
    is_start = bool(entry.start and entry.start.day == day)
    moment = entry.start if is_start else entry.end
    clock = f"{moment.clock:%H:%M}" if moment and moment.clock else ""
    what = clip(entry.title, 40)
    if entry.kind == "hotel":
        what = f"{words('Check-in') if is_start else words('Check-out')} · {what}"
    elif entry.kind in JOURNEYS:
        ends = (entry.origin, entry.origin_address), (entry.place, entry.address)
        names = [
            clip(place.name if place else without_hint(written), 30) for place, written in ends
        ]
        route = " → ".join(names).strip() if any(names) else ""
        what = " · ".join(filter(None, ("" if is_start else words("Arrives"), what, route)))
    elif entry.kind == "plan" and entry.details and not clock:
        # A day's plan is named after its town, so its stops say more than its title.
        stops = " → ".join(entry.details.splitlines())
        is_town = entry.place and entry.place.name == entry.title
        what = clip(stops if is_town and stops[0].isdigit() else f"{what} · {stops}", 140)
    return " ".join(filter(None, (ICONS[entry.kind], clock, what)))


def _terminal(place: Place | None, written: str) -> str:
    """Name an airport or station, and keep the ticket's own words, which may give a terminal."""
    if place and len(written) <= 3 and written.isascii():
        return f"{place.name} ({written})" if written else place.name
    return without_hint(written)


def _day(day: date, words: Words) -> str:
    return words.day(day, "MMMEd" if day.year == words.now.year else "yMMMEd")


def _lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def hotel_not_located(town: Place, words: Words) -> str:
    return words(
        "📍 Your hotel has no position yet, so I used the centre of {town}. Send me its map link.",
        town=town.name,
    )
