"""How a place's kind, distance, hours and sources are worded, on any card that shows one."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from domain.categories import Category
from domain.dialogue import ToolCall
from domain.place import Place
from tools.spots.spot import Spot, is_exact, walk_from
from tools.spots.wikivoyage.pages import CREDIT
from views import actions
from views.text import clip
from views.wording import Words, translatable

MAX_NAME_UNITS = 60
_BUNDLED = translatable("Built-in list (model-written)")

CATEGORIES: dict[Category | None, str] = {
    "sights": translatable("Top sights"),
    "food": translatable("Places to eat"),
    "cafe": translatable("Cafés"),
    "bar": translatable("Bars"),
    "convenience_store": translatable("Convenience stores"),
    "supermarket": translatable("Supermarkets"),
    "shopping": translatable("Shops"),
    "pharmacy": translatable("Pharmacies"),
    "hospital": translatable("Hospitals and clinics"),
    "atm": translatable("ATMs and banks"),
    "toilet": translatable("Toilets"),
    "lockers": translatable("Luggage lockers"),
    "station": translatable("Stations"),
    "lodging": translatable("Places to stay"),
    None: translatable("Places found"),
}
KIND_ICONS = {
    "open_air_museum": "🗿",
    "aquarium": "🐠",
    "zoo": "🦒",
    "theme_park": "🎡",
    "science_museum": "🔭",
    "castle": "🏯",
    "temple": "🏮",
    "museum": "🏛️",
    "tower": "🗼",
    "night_market": "🍢",
    "market": "🛍️",
    "mall": "🛍️",
    "hot_spring": "♨️",
    "park": "🌳",
    "beach": "🏖️",
    "waterfall": "🏞️",
    "nature": "🏞️",
    "bridge": "🌉",
    "fountain": "⛲",
    "church": "⛪",
}


def name(spot: Spot, words: Words) -> str:
    return clip(spot.name.strip(), MAX_NAME_UNITS) or words("Unnamed place")


def setting(spot: Spot, words: Words) -> str:
    if spot.is_indoor is None:
        return ""
    return words("Indoors") if spot.is_indoor else words("Outdoors")


def distance(spot: Spot, start: Place, words: Words) -> str:
    length = words.distance(start.distance_km(spot.point))
    if minutes := walk_from(start, spot.point):
        return words("{distance} · about {minutes} min on foot", distance=length, minutes=minutes)
    if not is_exact(start):
        return words("{distance} from the centre", distance=length)
    return words("{distance} from {place}", distance=length, place=clip(start.name, 24))


def hours_on(spot: Spot, day: date, now: datetime, words: Words) -> str:
    spans = spot.hours_on(day, now)
    if spans is None:
        return words("Opening hours unknown")
    if not spans:
        return words("Closed on {day}", day=words.day(day))
    return f"{words.day(day)} {', '.join(spans)}"


def hours(spot: Spot, now: datetime, words: Words) -> str:
    if spot.hours is None:
        return words("Opening hours unknown")
    if spot.hours.changes_at is None:
        return words("Open now") if spot.hours.is_open else words("Closed now")
    moment = spot.hours.changes_at.astimezone(now.tzinfo)
    time = words.time(moment)
    # "Until 01:00" needs no date at ten at night, but "opens at 09:00" does.
    is_tonight = spot.hours.is_open and moment - now < timedelta(hours=12)
    if moment.date() != now.date() and not is_tonight:
        time = f"{words.day(moment.date())} {time}"
    if spot.hours.is_open:
        return words("Open until {time}", time=time)
    return words("Closed · opens {time}", time=time)


def sources(spots: Iterable[Spot], words: Words | None = None) -> str:
    licensed = {
        "Wikipedia": "Wikipedia (CC BY-SA)",
        "Wikivoyage": CREDIT,
        "bundled": words(_BUNDLED) if words else _BUNDLED,
        "OpenStreetMap": "© OpenStreetMap contributors",
    }
    names = (each for spot in spots for each in (spot.source, *spot.credits) if each)
    return clip(", ".join(dict.fromkeys(licensed.get(each, each) for each in names)), 100)


def nearby_button(label: str, spot: Spot, category: Category) -> actions.Action | None:
    """Return a button that searches near the spot's position, since card numbers change."""
    if spot.google_id:
        return None  # Taps are stored, and Google forbids storing its names and positions.
    return actions.tap(
        label, ToolCall.of("find_places", location=spot.reference, category=category)
    )


def directions_tap(spot: Spot, words: Words) -> actions.Action | None:
    call = ToolCall.of("get_directions", location="here", to_location=spot.reference)
    return actions.tap(words("Directions"), call)


def near_operator(place: Place, words: Words) -> str:
    return words(
        "📍 I took “here” to mean our place ({place}). Share your location if you are elsewhere.",
        place=clip(place.name, MAX_NAME_UNITS),
    )
