"""A chat's shared itinerary."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from domain.place import Place

# Outside these hours, people on a day trip are taken to be where they sleep.
_DAY_TRIP_HOURS = range(6, 20)


@dataclass(frozen=True)
class Stop:
    place: Place
    first_day: date


@dataclass(frozen=True)
class Trip:
    stops: tuple[Stop, ...]
    """In date order. A stop lasts until the next one's first day."""
    last_day: date
    party: str = ""
    day_trips: tuple[Stop, ...] = ()
    """In date order. Each lasts one day, and leaves the stay as it is."""

    @property
    def first_day(self) -> date:
        return self.stops[0].first_day

    @property
    def places(self) -> list[Place]:
        """The places of the stays, then those of the day trips."""
        return [stop.place for stop in (*self.stops, *self.day_trips)]

    def stays(self) -> list[tuple[Place, date, date]]:
        """Return each stop's place with its first and last day."""
        ends = [stop.first_day - timedelta(1) for stop in self.stops[1:]] + [self.last_day]
        return [
            (stop.place, stop.first_day, end) for stop, end in zip(self.stops, ends, strict=True)
        ]

    def stay_on(self, day: date) -> Place | None:
        """Return where the chat is staying, whatever day trip it makes."""
        if not self.first_day <= day <= self.last_day:
            return None
        return next(stop.place for stop in reversed(self.stops) if stop.first_day <= day)

    def place_on(self, day: date) -> Place | None:
        """Return where the day is spent: on its day trip, or else at the stay."""
        away = (stop.place for stop in self.day_trips if stop.first_day == day)
        return next(away, None) or self.stay_on(day)

    def place_at(self, moment: datetime) -> Place | None:
        """Return the trip's place at `moment`, going by each stop's own time zone."""
        for stop in reversed(self.stops):
            local = moment.astimezone(stop.place.zone)
            if stop.first_day <= (day := local.date()) <= self.last_day:
                is_out = local.hour in _DAY_TRIP_HOURS and self.place_on(day) != self.stay_on(day)
                return self.place_on(day) if is_out else stop.place
            if day > self.last_day:
                break
        return None

    def with_day_trip(self, day: date, place: Place | None) -> "Trip":
        """Return the trip with that day's day trip replaced, or cancelled if `place` is None."""
        kept = [stop for stop in self.day_trips if stop.first_day != day]
        stops = [*kept, Stop(place, day)] if place else kept
        return replace(self, day_trips=tuple(sorted(stops, key=lambda stop: stop.first_day)))

    def is_over(self, moment: datetime) -> bool:
        return moment.astimezone(self.stops[-1].place.zone).date() > self.last_day
