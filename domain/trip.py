"""A chat's shared itinerary."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from domain.place import Place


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

    @property
    def first_day(self) -> date:
        return self.stops[0].first_day

    def stays(self) -> list[tuple[Place, date, date]]:
        """Return each stop's place with its first and last day."""
        ends = [stop.first_day - timedelta(1) for stop in self.stops[1:]] + [self.last_day]
        return [
            (stop.place, stop.first_day, end) for stop, end in zip(self.stops, ends, strict=True)
        ]

    def place_on(self, day: date) -> Place | None:
        if not self.first_day <= day <= self.last_day:
            return None
        return next(stop.place for stop in reversed(self.stops) if stop.first_day <= day)

    def place_at(self, moment: datetime) -> Place | None:
        """Return the trip's place at `moment`, going by each stop's own time zone."""
        for stop in reversed(self.stops):
            day = moment.astimezone(stop.place.zone).date()
            if stop.first_day <= day:
                return stop.place if day <= self.last_day else None
        return None

    def is_over(self, moment: datetime) -> bool:
        return moment.astimezone(self.stops[-1].place.zone).date() > self.last_day
