"""A trip together with the weather on its days."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.chat import Units
from domain.place import Place
from domain.results import Facts, ToolResult
from domain.trip import Trip
from tools.weather.facts import UNIT_NAMES, day_line, day_name
from tools.weather.results import Outlooks


@dataclass(frozen=True)
class Itinerary(ToolResult):
    trip: Trip
    outlooks: Outlooks | None
    """None when the forecast is unavailable."""
    units: Units
    was_changed: bool

    def places(self) -> Sequence[Place]:
        return [stop.place for stop in self.trip.stops]

    def facts(self) -> Facts:
        days = self.outlooks.days if self.outlooks else ()
        forecast = {day_name(each.day): day_line(each, self.units, is_brief=True) for each in days}
        return {
            "status": "saved" if self.was_changed else "as saved",
            "stays": [
                f"{place.title}: {day_name(first)} to {day_name(last)}"
                for place, first, last in self.trip.stays()
            ],
            "party": self.trip.party or None,
            "forecast": forecast or "none available; give no figures",
            "units": UNIT_NAMES[self.units],
        }


@dataclass(frozen=True)
class NoTrip(ToolResult):
    was_dropped: bool

    def facts(self) -> Facts:
        return {"status": "dropped" if self.was_dropped else "no trip is saved"}
