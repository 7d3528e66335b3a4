"""A day's sights, timed around the weather."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from domain.chat import ShownSpot, Units
from domain.notebook import NotebookEntry
from domain.place import Place
from domain.results import Facts, ToolError, ToolResult
from places.map_links import route_link
from tools.alerts.results import WarningCheck
from tools.day_plan.order import Visit
from tools.notebook.results import TOWN_FOR_HOTEL, entry_line
from tools.spots.spot import MAX_NAME_FACT, Spot
from tools.weather.forecast import Hour
from tools.weather.outlook import Outlook
from tools.weather.results import warning_facts
from tools.weather.units import degrees

_MONDAY = 0


def clock(minutes: int) -> str:
    """Format minutes since midnight as HH:MM."""
    return f"{minutes // 60:02}:{minutes % 60:02}"


class NoTimeLeft(ToolError):
    status = "no_time_left"

    def __init__(self, place: Place, day: date, next_day: date) -> None:
        super().__init__(f"No sight fits the hours left on {day}. Offer to plan {next_day}.")
        self.place = place
        self.day = day
        self.next_day = next_day


@dataclass(frozen=True)
class DayPlan(ToolResult):
    place: Place
    day: date
    visits: tuple[Visit, ...]
    """Never empty."""
    outlook: Outlook | None
    """None when the forecast failed or does not reach the day."""
    now: datetime
    units: Units = "celsius"
    is_easy: bool = False
    must_see: tuple[str, ...] = ()
    not_found: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """Named stops that the day has no room for."""
    shut: tuple[Spot, ...] = ()
    """Named stops that could not be fitted into their listed hours."""
    lacks_sights: bool = False
    is_town_for_hotel: bool = False
    holiday: str = ""
    warnings: WarningCheck = field(default_factory=WarningCheck)
    """Checked only for a plan for today or tomorrow."""
    is_saved: bool = False
    bookings: tuple[NotebookEntry, ...] = ()
    """The notebook's timed entries that the plan keeps to."""

    @property
    def as_text(self) -> str:
        """The timetable to save. Google's terms let only a link to its places be kept."""
        return "\n".join(
            f"{clock(visit.start)} "
            + (visit.spot.map_link if visit.spot.google_id else visit.spot.name[:MAX_NAME_FACT])
            for visit in self.visits
        )

    @property
    def link(self) -> str:
        legs = [visit.leg for visit in self.visits if visit.leg]
        is_on_foot = legs and all(leg.is_walk for leg in legs)
        return route_link(
            [visit.spot.point for visit in self.visits], "walking" if is_on_foot else None
        )

    @property
    def has_monday_museum(self) -> bool:
        kinds = (visit.spot.kind.name for visit in self.visits if visit.spot.kind)
        return self.day.weekday() == _MONDAY and any(kind.endswith("museum") for kind in kinds)

    def weather_at(self, visit: Visit) -> Hour | None:
        """Return the visit's first wet hour, or else its first hour."""
        span = range(visit.start // 60, (visit.end - 1) // 60 + 1)
        hours = (
            [hour for hour in self.outlook.hours if hour.start.hour in span] if self.outlook else []
        )
        return max(hours, key=lambda hour: hour.is_wet, default=None)

    def facts(self) -> Facts:
        is_warned = bool(self.warnings.alerts)
        warnings = warning_facts(self.warnings.alerts, self.warnings.has_failed)
        steps = "Warn of stops known for steps or slopes." if self.is_easy else ""
        facts = {
            "status": "saved" if self.is_saved else "",
            "place": self.place.title,
            "assumed": TOWN_FOR_HOTEL if self.is_town_for_hotel else "",
            "date": f"{self.day:%a %Y-%m-%d}",
            "weather": self._weather_facts(),
            **warnings,
            "holiday": self.holiday,
            "stops": {
                f"#{n}": _visit_facts(visit, is_warned) for n, visit in enumerate(self.visits, 1)
            },
            "planned_around": [entry_line(each) for each in self.bookings],
            "not_found": self.not_found,
            "no_time_for": self.left_out,
            "left_out_for_listed_hours": {
                spot.name[:MAX_NAME_FACT]: spot.hours_on(self.day, self.now) or "CLOSED"
                for spot in self.shut
            },
            "other_sights": "UNAVAILABLE, so only the named stops." if self.lacks_sights else "",
            "not_checked": "Opening hours, steps and slopes. Travel times are estimates.",
            "say": " ".join(filter(None, (warnings.get("say"), steps))),
            "caution": "Many museums close on Mondays." if self.has_monday_museum else "",
        }
        return {name: value for name, value in facts.items() if value}

    def _weather_facts(self) -> Facts | str:
        if not (outlook := self.outlook):
            return "NO FORECAST, so the order ignores the weather. Say so."
        facts = {
            "verdict": "under a warning" if self.warnings.alerts else outlook.verdict,
            self.units: [degrees(outlook.low, self.units), degrees(outlook.high, self.units)],
            "wet": [f"{spell.sky.label} {spell.clock()}" for spell in outlook.spells],
        }
        return facts | (
            {"forecast": "old; could not be renewed"} if outlook.source.is_stale else {}
        )

    def places(self) -> Sequence[Place]:
        return (self.place,)

    def shown(self) -> Sequence[ShownSpot]:
        return [visit.spot.as_shown() for visit in self.visits]

    def may_be_stored(self) -> bool:
        return not any(visit.spot.google_id for visit in self.visits)


def _visit_facts(visit: Visit, is_warned: bool) -> Facts:
    facts: dict[str, Any] = {
        "time": f"{clock(visit.start)}–{clock(visit.end)}",
        "name": visit.spot.name[:MAX_NAME_FACT],
        "indoor": "unknown" if visit.spot.is_indoor is None else visit.spot.is_indoor,
    }
    if visit.leg and visit.leg.is_across_water:
        facts["across_water"] = "May need a boat; time unknown."
    elif leg := visit.leg:
        facts["walk_min" if leg.is_walk else "ride_min"] = leg.minutes
    exposure = "may_be_unsafe" if is_warned else "in_the_rain"
    return facts | ({exposure: True} if visit.wet_minutes else {})
