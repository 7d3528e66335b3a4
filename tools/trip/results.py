"""A trip together with the weather and the bookings on its days."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta

from domain.chat import Units
from domain.notebook import NotebookEntry
from domain.place import Place
from domain.results import Facts, ToolResult, given
from domain.trip import Trip
from tools.alerts.results import WarningCheck
from tools.notebook.results import MAX_INDEX_LENGTH, entry_line, in_order, within
from tools.schedules.plans import Reminder
from tools.weather.facts import UNIT_NAMES, day_line, day_name
from tools.weather.results import Outlooks, warning_facts


@dataclass(frozen=True)
class ReminderChanges:
    """What a change of trip did to the chat's reminders."""

    moved: tuple[Reminder, ...] = ()
    """Those now on another clock."""
    are_dates_in_doubt: bool = False
    """Whether a one-off reminder is on a day whose place or part in the trip has changed."""

    def facts(self) -> Facts:
        note = "keep their dates; the user is told so"
        return given(reminders=note if self.moved or self.are_dates_in_doubt else "")


@dataclass(frozen=True)
class Itinerary(ToolResult):
    trip: Trip
    outlooks: Outlooks | None
    """None when the forecast is unavailable."""
    units: Units
    was_changed: bool
    today: date
    focus: Place
    """What "there" means next: the stop just changed, or else today's."""
    notebook: tuple[NotebookEntry, ...] = ()
    warnings: WarningCheck = field(default_factory=WarningCheck)
    reminders: ReminderChanges = ReminderChanges()

    @property
    def days(self) -> list[date]:
        """The days still to come, and one on either side, since a flight may be overnight."""
        first = max(self.today, self.trip.first_day - timedelta(1))
        return [first + timedelta(n) for n in range((self.trip.last_day - first).days + 2)]

    def entries_on(self, day: date) -> list[NotebookEntry]:
        """Return a day's entries by their times. With none, check-out is first, check-in last."""

        def clock(entry: NotebookEntry) -> time:
            if entry.start and entry.start.day == day:
                return entry.start.clock or (time.max if entry.kind == "hotel" else time(12))
            return (entry.end.clock if entry.end else None) or time.min

        return sorted((entry for entry in self.notebook if entry.is_on(day)), key=clock)

    def places(self) -> Sequence[Place]:
        return list(dict.fromkeys([self.focus, *self.trip.places]))

    def facts(self) -> Facts:
        days = self.outlooks.days if self.outlooks else ()
        forecast = {day_name(each.day): day_line(each, self.units, is_brief=True) for each in days}
        booked = in_order({each for day in self.days for each in self.entries_on(day)}, self.today)
        return {
            "status": "saved" if self.was_changed else "as saved",
            "stays": [
                f"{place.title}: {day_name(first)} to {day_name(last)}"
                for place, first, last in self.trip.stays()
            ],
            "party": self.trip.party or None,
            **warning_facts(self.warnings.alerts, self.warnings.has_failed),
            "forecast": forecast or "none available; give no figures",
            "units": UNIT_NAMES[self.units],
            **self.reminders.facts(),
            **given(
                day_trips={day_name(s.first_day): s.place.title for s in self.trip.day_trips},
                notebook=within(map(entry_line, booked), MAX_INDEX_LENGTH),
            ),
        }


@dataclass(frozen=True)
class NoTrip(ToolResult):
    was_dropped: bool
    has_notebook: bool = False
    reminders: ReminderChanges = ReminderChanges()

    def facts(self) -> Facts:
        status = "dropped" if self.was_dropped else "no trip is saved"
        return {"status": status, **self.reminders.facts()}
