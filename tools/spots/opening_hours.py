"""When a place is open: now, and on each of the coming days."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

DAYS_LISTED = 7
_DAY = timedelta(1)
# Closing by this hour ends the night before, and does not make the day an open one.
_NIGHT_ENDS = timedelta(hours=6)


@dataclass(frozen=True, slots=True)
class Hours:
    is_open: bool
    changes_at: datetime | None = None
    """When it next closes, or opens."""
    week: tuple[str, ...] = ()
    periods: tuple[tuple[datetime, datetime], ...] = ()
    """Every opening of the days listed, from today, on the place's own clock."""

    def on(self, day: date, today: date) -> list[str] | None:
        """Return the day's spans, like ["09:00–17:00"]: empty if closed, None if unknown."""
        if not self.periods or not 0 <= (day - today).days < DAYS_LISTED:
            return None
        midnight = datetime.combine(day, time())
        spans = []
        for opens, closes in self.periods:
            if opens.date() == day or (opens < midnight and closes > midnight + _NIGHT_ENDS):
                runs_on = closes == midnight + _DAY or closes > midnight + _DAY + _NIGHT_ENDS
                end = "24:00" if runs_on else f"{closes:%H:%M}"
                spans.append(f"{max(opens, midnight):%H:%M}–{end}")
        return spans
