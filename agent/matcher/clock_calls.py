"""Builds the calls for a question about the time, the date or a time difference."""

from typing import Any

from agent.matcher.asked_days import AskedDays
from agent.matcher.background import FOLLOW_UP_WINDOW, Background
from agent.matcher.next_hours import beside_earlier_time
from agent.matcher.reading import Piece
from domain.dialogue import ToolCall
from language.day_words import CLOCK_TIMES

TIME = "get_current_time"
NOWHERE = "UTC"
"""The clock for a date's weekday, which needs no place."""


def time_calls(days: AskedDays, own_place: str) -> list[ToolCall]:
    """Return the call for the message, which is about `own_place` if it names no other."""
    reading, background = days.reading, days.background
    places = list({place.text: place for place in reading.places}.values())
    clock = next((day for day in reading.days if day.meanings & CLOCK_TIMES), None)
    if len(places) > 1 and (clock or len(reading.locations) > 1):
        source = _place_of(clock, places, days) if clock else places[0]
        target = next(place for place in places if place != source)
        ends = {"location": source.text, "to_location": target.text}
        return [ToolCall.of(TIME, **ends, **days.time_arguments())]
    location, more = (
        next(iter(reading.locations), own_place),
        {} if clock else days.time_arguments(),
    )
    if reading.has("apart") and reading.names:
        more["to_location"] = "here"
    elif reading.has("apart"):
        if not (clocks := _clocks_discussed(background)):
            return []
        location, more["to_location"] = clocks
    elif reading.has("date") and not (places or background.own_place) and days.is_named_date:
        location = NOWHERE
    return [ToolCall.of(TIME, location=location, **more)]


def time_follow_up(days: AskedDays, earlier: dict[str, Any]) -> list[ToolCall]:
    """Repeat the `earlier` call, with the places or the day that the message changes."""
    reading = days.reading
    if earlier.get("location") == NOWHERE and earlier.keys() == {"location", "day"}:
        earlier = earlier | {"location": NOWHERE if days.is_named_date else "here"}
    when = days.time_arguments()
    if "time" in when and earlier.get("time"):
        when["time"] = beside_earlier_time(days.text(), when["time"], str(earlier["time"]))
    earlier = earlier | when
    if days.is_now():
        earlier |= {"time": None, "day": None}
    # After a difference from here, a name replaces the far end, unless we asked where here is.
    last = days.background.last
    is_kept = not (earlier.get("time") or (last and last.calls_awaiting_pin))
    is_from_here = earlier.get("to_location") == "here" and is_kept
    key = "to_location" if "to_location" in earlier and not is_from_here else "location"
    moved = [earlier | {key: each} for each in reading.locations]
    return [ToolCall.of(TIME, **arguments) for arguments in moved or [earlier]]


def _place_of(clock: Piece, places: list[Piece], days: AskedDays) -> Piece:
    """Return the place that a time belongs to. Chinese and Japanese name the place first."""
    before = [place for place in places if place.position < clock.position]
    after = [place for place in places if place.position > clock.position]
    if not before or not after:
        return after[0] if after else before[-1]
    is_next_to_it = before[-1].position + 1 in {day.position for day in days.reading.days}
    names_it_first = days.background.chat.language in ("zh-TW", "zh-CN", "ja")
    return before[-1] if is_next_to_it or names_it_first else after[0]


def _clocks_discussed(background: Background) -> tuple[str, str] | None:
    """Return the place just discussed and the one to set against it, or None with no such place.

    The second is the other end of a conversion, or else where the user is. If that is unknown
    or the same clock, it is the place whose time was asked just before.
    """
    last, own = background.last, background.own_place
    if not last or not last.places or len(last.places) > 2:
        return None
    place, *others = last.places
    if others:
        return place.reference, others[0].reference
    if own and own.timezone != place.timezone:
        return place.reference, "here"
    turns = background.chat.turns
    before = turns[-2] if len(turns) > 1 and turns[-1] == last else None
    if before and background.now - before.at <= FOLLOW_UP_WINDOW and len(before.places) == 1:
        were_clocks = all(call.name == TIME for call in (*before.calls, *last.calls))
        if were_clocks and before.places[0].timezone != place.timezone:
            return place.reference, before.places[0].reference
    return (place.reference, "here") if background.is_topic_elsewhere else None
