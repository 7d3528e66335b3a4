"""Keeps a plan to the opening hours that its stops came with."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from tools.day_plan.bookings import Booking
from tools.spots.spot import Spot

_DAY = 24 * 60

ListedHours = Mapping[Spot, Sequence[range]]


def listed_hours(spots: Sequence[Spot], day: date, now: datetime) -> ListedHours:
    """Return the open minutes of each spot whose hours on that day are known."""
    spans = {spot: spot.hours_on(day, now) for spot in spots}
    return {spot: list(map(_minutes, each)) for spot, each in spans.items() if each is not None}


def while_open(
    fixed: Mapping[Spot, range], hours: ListedHours, bookings: Sequence[Booking]
) -> dict[Spot, range]:
    """End each timed visit at closing, and drop one at a shut door. A ticket is believed."""
    kept = {}
    for spot, minutes in fixed.items():
        if spot not in hours or any(each.is_at(spot) for each in bookings):
            kept[spot] = minutes
        elif opening := next((each for each in hours[spot] if minutes.start in each), None):
            kept[spot] = range(minutes.start, min(minutes.stop, opening.stop))
    return kept


def _minutes(span: str) -> range:
    opens, closes = (int(each[:2]) * 60 + int(each[3:]) for each in span.split("–"))
    return range(opens, closes if closes > opens else closes + _DAY)
