"""Chooses a day's stops and their order. Times are minutes since the local midnight."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from typing import NamedTuple

from domain.place import Point
from language.folding import fold
from tools.spots.kinds import ATTRACTION
from tools.spots.spot import Spot, walk_minutes

LUNCH_MINUTES = 60
_LUNCH_STARTS = range(11 * 60 + 15, 14 * 60 + 45)
NAMED_STOP_MINUTES = 90
_DAYTIME_END_HOUR = 17
_LATE_START = 15 * 60
_FAMOUS_CANDIDATES = 8
_INDOOR_CANDIDATES = 5
_EVENING_CANDIDATES = 3
_SAME_GROUNDS_KM = 0.15
_SHORTEST_VISIT = 15
_MOST_TO_PERMUTE = 5

# Worth and cost share a scale: the most famous sight is worth a detour of about ten kilometres.
_TOP_WORTH = 100
_WORTH_KEPT_PER_RANK = 0.95
_REPEATED_KIND_SHARE = 0.7
_COST_PER_WET_MINUTE = 5
_COST_PER_IDLE_MINUTE = 0.25
# On a day with rain, dry daytime is too scarce to spend indoors.
_COST_PER_DRY_MINUTE_INDOORS = 0.5


class Pace(NamedTuple):
    max_stops: int
    longest_walk_km: float
    cost_per_km: float


USUAL_PACE = Pace(5, 1.2, 8)
EASY_PACE = Pace(3, 0.4, 16)


class Leg(NamedTuple):
    kilometres: float
    minutes: int
    """An estimate from the straight line."""
    is_walk: bool


class Visit(NamedTuple):
    spot: Spot
    start: int
    end: int
    wet_minutes: int
    """Minutes in the rain. A place not known to be indoors counts as outdoors."""
    leg: Leg | None
    """The journey from the previous stop."""
    lunch_before: int | None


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


def ride_minutes(kilometres: float) -> int:
    """A ride is a quarter of an hour of waiting and walking, then 20 km/h."""
    return math.ceil((15 + kilometres * 3) / 5) * 5


def arrange(named: Sequence[Spot], famous: Sequence[Spot], day: Conditions) -> list[Visit]:
    """Return a timetable of the `named` stops that fit, filled up with the best of `famous`."""
    candidates = {
        *famous[:_FAMOUS_CANDIDATES],
        *[spot for spot in famous if spot.is_indoor][:_INDOOR_CANDIDATES],
        *[spot for spot in famous if _is_for_evenings(spot)][:_EVENING_CANDIDATES],
    }
    worths = {
        spot: _TOP_WORTH * _WORTH_KEPT_PER_RANK**rank
        for rank, spot in enumerate(famous)
        if spot in candidates
    }
    planner = _Planner([*named, *worths], len(named), day)
    order: tuple[int, ...] = ()
    for index in range(len(named)):
        order = planner.best(_orders((*order, index))) or order
    # Allow stops in the rain only if the day would otherwise be empty.
    for may_get_wet in (False, True):
        order = planner.fill(order, [0.0] * len(named) + list(worths.values()), may_get_wet)
        if order:
            break
    return planner.timetable(planner.best(_orders(order)))[1]


def _orders(order: tuple[int, ...]) -> Iterable[tuple[int, ...]]:
    """Return every order of a few stops. Of many, only the last one is moved."""
    if len(order) <= _MOST_TO_PERMUTE:
        return permutations(order)
    return ((*order[:at], order[-1], *order[at:-1]) for at in range(len(order)))


def _is_for_evenings(spot: Spot) -> bool:
    return (spot.kind or ATTRACTION).visit_hours.stop > _DAYTIME_END_HOUR


class _Slot(NamedTuple):
    start: int
    end: int
    wet_minutes: int
    cost: float


def _minutes_in(hours: frozenset[int], start: int, end: int) -> int:
    return sum(
        min(end, hour * 60 + 60) - max(start, hour * 60)
        for hour in range(start // 60, (end - 1) // 60 + 1)
        if hour in hours
    )


class _Planner:
    """Searches for the cheapest order. Stops are indexes into `spots`, named ones first."""

    def __init__(self, spots: Sequence[Spot], named_count: int, day: Conditions) -> None:
        self._spots = spots
        self._named_count = named_count
        self._day = day
        self._may_get_wet = False
        daytime = range(day.start // 60, _DAYTIME_END_HOUR)
        dry_hours = frozenset(daytime) - day.wet_hours
        self._scarce_hours = dry_hours if len(dry_hours) < len(daytime) else frozenset()
        self._legs: dict[tuple[int, int], Leg] = {}
        self._slots: dict[tuple[int, int, bool], _Slot | None] = {}
        self._fixed = {
            at: day.fixed[spot] for at, spot in enumerate(spots[:named_count]) if spot in day.fixed
        }
        # One fixed visit is cut short to reach the next.
        for one, following in pairwise(sorted(self._fixed, key=lambda at: self._fixed[at].start)):
            start, end = self._fixed[one].start, self._fixed[one].stop
            leave = self._fixed[following].start - self._leg(one, following).minutes
            if start + _SHORTEST_VISIT <= leave < end:
                self._fixed[one] = range(start, leave)

    def best(self, orders: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
        """Return the cheapest of `orders` that fits the day, or () if none does."""
        cost, order = min(((self.timetable(order)[0], order) for order in orders), default=(0, ()))
        return order if cost < math.inf else ()

    def fill(
        self, order: tuple[int, ...], worths: Sequence[float], may_get_wet: bool
    ) -> tuple[int, ...]:
        """Add stops one at a time: the one that gains the most, where it costs the least."""
        self._may_get_wet = may_get_wet
        self._slots.clear()
        while len(order) < self._day.pace.max_stops:
            cost_now = self.timetable(order)[0]
            kinds = {self._spots[index].kind for index in order}
            options = []
            for index in range(self._named_count, len(self._spots)):
                if any(self._is_same_place(index, other) for other in order):
                    continue
                share = _REPEATED_KIND_SHARE if self._spots[index].kind in kinds else 1
                for position in range(len(order) + 1):
                    longer = (*order[:position], index, *order[position:])
                    options.append(
                        (worths[index] * share + cost_now - self.timetable(longer)[0], longer)
                    )
            gain, longer = max(options, default=(-math.inf, order))
            # A day of bookings alone is no plan yet, however far the next sight is.
            if gain == -math.inf or (gain <= 0 and set(order) - self._fixed.keys()):
                break
            order = longer
        return order

    def timetable(self, order: Sequence[int]) -> tuple[float, list[Visit]]:
        """Return the order's cost (infinite if it does not fit) and its timetable."""
        cost, visits = self._timetable(order, may_wait=True)
        if cost == math.inf and self._named_count and self._day.wet_hours:
            # Waiting out the rain at one stop must not crowd out a named one.
            return self._timetable(order, may_wait=False)
        return cost, visits

    def _timetable(self, order: Sequence[int], may_wait: bool) -> tuple[float, list[Visit]]:
        day, visits = self._day, list[Visit]()
        clock, cost, has_eaten = day.start, 0.0, False
        if day.origin and order:
            cost = day.origin.distance_km(self._spots[order[0]].point) * day.pace.cost_per_km
        for position, index in enumerate(order):
            leg = self._leg(order[position - 1], index) if position else None
            lunch = clock if leg and not has_eaten and clock in _LUNCH_STARTS else None
            if fixed := self._fixed.get(index):
                clock = clock if leg else min(clock, fixed.start)
                lunch = (
                    lunch if leg and clock + leg.minutes + LUNCH_MINUTES <= fixed.start else None
                )
            if any(clock < busy.stop and busy.start < clock + LUNCH_MINUTES for busy in day.busy):
                lunch = None
            has_eaten |= lunch is not None
            arrival = clock + (leg.minutes if leg else 0) + (LUNCH_MINUTES if lunch else 0)
            if (key := (index, arrival, may_wait)) not in self._slots:
                self._slots[key] = self._slot(*key)
            if not (slot := self._slots[key]):
                return math.inf, []
            start, clock, wet_minutes, slot_cost = slot
            cost += slot_cost + (leg.kilometres * day.pace.cost_per_km if leg else 0)
            visits.append(Visit(self._spots[index], start, clock, wet_minutes, leg, lunch))
        return cost, visits

    def _slot(self, index: int, arrival: int, may_wait: bool) -> _Slot | None:
        """Return the earliest of the driest times to visit a stop, or None if none fits."""
        spot, day = self._spots[index], self._day
        kind, is_named = spot.kind or ATTRACTION, index < self._named_count
        wet_hours = frozenset[int]() if spot.is_indoor else day.wet_hours
        if fixed := self._fixed.get(index):
            wet = _minutes_in(wet_hours, fixed.start, fixed.stop)
            return _Slot(fixed.start, fixed.stop, wet, 0) if arrival <= fixed.start else None
        length = max(kind.visit_minutes, NAMED_STOP_MINUTES if is_named else 0)
        arrival = self._next_free(max(arrival, day.start), length)
        first = self._next_free(max(arrival, kind.visit_hours.start * 60), length)
        closes = kind.visit_hours.stop * 60
        if is_named and kind is ATTRACTION and day.start >= _LATE_START:
            closes = day.end  # Whoever names a place for the evening knows that it is open then.
        elif spot.is_indoor is False and not _is_for_evenings(spot):
            closes = min(closes, day.dusk)
        last = min(closes, day.end) - length
        if first > last:
            return None
        starts = (first, *range(first - first % 60 + 60, last + 1, 60)) if may_wait else (first,)
        free = (each for each in starts if self._next_free(each, length) == each)
        wet, start = min((_minutes_in(wet_hours, each, each + length), each) for each in free)
        if wet and not (is_named or self._may_get_wet):
            return None
        cost = wet * _COST_PER_WET_MINUTE + (start - arrival) * _COST_PER_IDLE_MINUTE
        if spot.is_indoor:
            wasted = _minutes_in(self._scarce_hours, start, start + length)
            cost += wasted * _COST_PER_DRY_MINUTE_INDOORS
        return _Slot(start, start + length, wet, cost)

    def _next_free(self, start: int, length: int) -> int:
        for busy in sorted(self._day.busy, key=lambda each: each.start):
            if start < busy.stop and busy.start < start + length:
                start = busy.stop
        return start

    def _leg(self, origin: int, destination: int) -> Leg:
        if (origin, destination) not in self._legs:
            kilometres = self._spots[origin].point.distance_km(self._spots[destination].point)
            is_walk = kilometres <= self._day.pace.longest_walk_km
            minutes = walk_minutes(kilometres) if is_walk else ride_minutes(kilometres)
            self._legs[origin, destination] = Leg(kilometres, math.ceil(minutes / 5) * 5, is_walk)
        return self._legs[origin, destination]

    def _is_same_place(self, index: int, other: int) -> bool:
        """Whether two stops are one place, such as a castle and its park."""
        kilometres = self._leg(other, index).kilometres
        if kilometres < _SAME_GROUNDS_KM:
            return True
        shorter, longer = sorted((self._spots[index].name, self._spots[other].name), key=len)
        return kilometres < 1 and fold(shorter) in fold(longer)
