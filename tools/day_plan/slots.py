"""Finds the best time to visit one stop. Times are minutes since the local midnight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from domain.place import Point
from tools.day_plan.legs import USUAL_PACE, Pace
from tools.spots.kinds import ATTRACTION
from tools.spots.spot import Spot

NAMED_STOP_MINUTES = 90
_DAYTIME_END_HOUR = 17
_LATE_START = 15 * 60
_SHORTEST_LISTED_VISIT = 45
_COST_PER_WET_MINUTE = 5
_COST_PER_IDLE_MINUTE = 0.25
# On a day with rain, dry daytime is too scarce to spend indoors.
_COST_PER_DRY_MINUTE_INDOORS = 0.5


@dataclass(frozen=True)
class Conditions:
    start: int
    end: int
    wet_hours: frozenset[int] = frozenset()
    dusk: int = 24 * 60
    pace: Pace = USUAL_PACE
    origin: Point | None = None
    """Where the party sets out from, if that is known."""
    fixed: Mapping[Spot, range] = field(default_factory=dict)
    """The minutes of the named stops whose time is set, as by a ticket."""
    busy: Sequence[range] = ()
    """Minutes in which no other stop may be."""
    listed_hours: Mapping[Spot, Sequence[range]] = field(default_factory=dict)
    """The minutes in which a stop is open, where they are known."""

    @cached_property
    def scarce_hours(self) -> frozenset[int]:
        """The dry daytime hours of a day with rain."""
        daytime = frozenset(range(self.start // 60, _DAYTIME_END_HOUR))
        return daytime - self.wet_hours if daytime & self.wet_hours else frozenset()

    def next_free(self, start: int, length: int) -> int:
        for busy in sorted(self.busy, key=lambda each: each.start):
            if start < busy.stop and busy.start < start + length:
                start = busy.stop
        return start


class Slot(NamedTuple):
    start: int
    end: int
    wet_minutes: int
    cost: float


def is_for_evenings(spot: Spot) -> bool:
    return (spot.kind or ATTRACTION).visit_hours.stop > _DAYTIME_END_HOUR


def fixed_slot(spot: Spot, day: Conditions, minutes: range) -> Slot:
    return Slot(minutes.start, minutes.stop, _wet(spot, day, minutes.start, minutes.stop), 0)


def best_slot(
    spot: Spot, day: Conditions, arrival: int, is_named: bool, may_wait: bool
) -> Slot | None:
    """Return the earliest of the driest times to visit a stop, or None if none fits."""
    usual = max((spot.kind or ATTRACTION).visit_minutes, NAMED_STOP_MINUTES if is_named else 0)
    arrival = max(arrival, day.start)
    options = []
    for opening in _openings(spot, day, is_named):
        # A restaurant may open for less time than a visit usually takes.
        is_short = spot in day.listed_hours and _SHORTEST_LISTED_VISIT <= len(opening) < usual
        length = len(opening) if is_short else usual
        first = day.next_free(max(arrival, opening.start), length)
        last = min(opening.stop, day.end) - length
        later = range(first - first % 60 + 60, last + 1, 60) if may_wait else ()
        options += [
            (_wet(spot, day, start, start + length), start, length)
            for start in (first, *later)
            if start <= last and day.next_free(start, length) == start
        ]
    if not options:
        return None
    wet, start, length = min(options)
    idle = start - day.next_free(arrival, length)
    cost = wet * _COST_PER_WET_MINUTE + idle * _COST_PER_IDLE_MINUTE
    if spot.is_indoor:
        cost += _minutes_in(day.scarce_hours, start, start + length) * _COST_PER_DRY_MINUTE_INDOORS
    return Slot(start, start + length, wet, cost)


def _openings(spot: Spot, day: Conditions, is_named: bool) -> Sequence[range]:
    """Return a stop's listed hours, or else those in which its kind is mostly open."""
    kind = spot.kind or ATTRACTION
    opens, closes = kind.visit_hours.start * 60, kind.visit_hours.stop * 60
    needs_light = spot.is_indoor is False and not is_for_evenings(spot)
    if (listed := day.listed_hours.get(spot)) is not None:
        return [range(e.start, min(e.stop, day.dusk)) for e in listed] if needs_light else listed
    if is_named and kind is ATTRACTION and day.start >= _LATE_START:
        closes = day.end  # Whoever names a place for the evening knows that it is open then.
    elif needs_light:
        closes = min(closes, day.dusk)
    return [range(opens, closes)]


def _wet(spot: Spot, day: Conditions, start: int, end: int) -> int:
    return 0 if spot.is_indoor else _minutes_in(day.wet_hours, start, end)


def _minutes_in(hours: frozenset[int], start: int, end: int) -> int:
    return sum(
        min(end, hour * 60 + 60) - max(start, hour * 60)
        for hour in range(start // 60, (end - 1) // 60 + 1)
        if hour in hours
    )
