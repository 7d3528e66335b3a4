"""Chooses a day's stops and their order. Times are minutes since the local midnight."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from language.folding import fold
from tools.day_plan.legs import Leg, leg_between
from tools.day_plan.slots import Conditions, Slot, best_slot, fixed_slot, is_for_evenings
from tools.spots.spot import Spot

LUNCH_MINUTES = 60
_LUNCH_STARTS = range(11 * 60 + 15, 14 * 60 + 45)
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
_COST_OF_A_BOAT = 60


class Visit(NamedTuple):
    spot: Spot
    start: int
    end: int
    wet_minutes: int
    """Minutes in the rain. A place not known to be indoors counts as outdoors."""
    leg: Leg | None
    """The journey from the previous stop."""
    lunch_before: int | None


def arrange(named: Sequence[Spot], famous: Sequence[Spot], day: Conditions) -> list[Visit]:
    """Return a timetable of the `named` stops that fit, filled up with the best of `famous`."""
    candidates = {
        *famous[:_FAMOUS_CANDIDATES],
        *[spot for spot in famous if spot.is_indoor][:_INDOOR_CANDIDATES],
        *[spot for spot in famous if is_for_evenings(spot)][:_EVENING_CANDIDATES],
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


class _Planner:
    """Searches for the cheapest order. Stops are indexes into `spots`, named ones first."""

    def __init__(self, spots: Sequence[Spot], named_count: int, day: Conditions) -> None:
        self._spots = spots
        self._named_count = named_count
        self._day = day
        self._may_get_wet = False
        self._legs: dict[tuple[int, int], Leg] = {}
        self._slots: dict[tuple[int, int, bool], Slot | None] = {}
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
            cost += _COST_OF_A_BOAT if leg and leg.is_across_water else 0
            visits.append(Visit(self._spots[index], start, clock, wet_minutes, leg, lunch))
        return cost, visits

    def _slot(self, index: int, arrival: int, may_wait: bool) -> Slot | None:
        spot, is_named = self._spots[index], index < self._named_count
        if fixed := self._fixed.get(index):
            return fixed_slot(spot, self._day, fixed) if arrival <= fixed.start else None
        slot = best_slot(spot, self._day, arrival, is_named, may_wait)
        return None if slot and slot.wet_minutes and not (is_named or self._may_get_wet) else slot

    def _leg(self, origin: int, destination: int) -> Leg:
        if (origin, destination) not in self._legs:
            ends = self._spots[origin].point, self._spots[destination].point
            self._legs[origin, destination] = leg_between(*ends, self._day.pace)
        return self._legs[origin, destination]

    def _is_same_place(self, index: int, other: int) -> bool:
        """Whether two stops are one place, such as a castle and its park."""
        kilometres = self._spots[other].point.distance_km(self._spots[index].point)
        if kilometres < _SAME_GROUNDS_KM:
            return True
        shorter, longer = sorted((self._spots[index].name, self._spots[other].name), key=len)
        return kilometres < 1 and fold(shorter) in fold(longer)
