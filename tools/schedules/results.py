"""Briefings and reminders, and when each is next due."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from domain.place import Place
from domain.results import Facts, ToolResult
from domain.trip import Trip

# From this hour on, today is nearly over and a briefing is about tomorrow.
EVENING = time(17)


def moment_of(day: date, at: time, timezone: str) -> datetime:
    """Return a local time: the first if clocks repeat it, or after the gap if they skip it."""
    zone = ZoneInfo(timezone)
    return datetime.combine(day, at, zone).astimezone(UTC).astimezone(zone)


@dataclass(frozen=True)
class Reminder:
    text: str
    due_at: datetime
    timezone: str

    USEFUL_FOR = timedelta(hours=1)

    @property
    def local_due(self) -> datetime:
        return self.due_at.astimezone(ZoneInfo(self.timezone))


@dataclass(frozen=True)
class Briefing:
    at: time
    day: date
    """The next briefing's date. Going by date keeps it to one a day across clock changes."""
    place: Place
    """The next briefing's place."""
    base: Place | None = None
    """The place for days outside the trip. Without it, the briefing ends with the trip."""
    follows_trip: bool = True
    last_day: date | None = None
    earliest_day: date = date.min
    """Days before this one were sent or not wanted, however the trip changes."""

    USEFUL_FOR = timedelta(hours=2)

    @property
    def due_at(self) -> datetime:
        return moment_of(self.day, self.at, self.place.timezone)

    local_due = due_at

    @property
    def lead(self) -> timedelta:
        """How far ahead it looks: a day for an evening briefing, otherwise none."""
        return timedelta(self.at >= EVENING)

    @property
    def is_dormant(self) -> bool:
        """Whether the last one was sent. It is kept until the trip ends, in case it is extended."""
        return self.last_day is not None and self.day > self.last_day

    def place_on(self, day: date, trip: Trip | None) -> Place | None:
        return (trip.place_on(day) if trip and self.follows_trip else None) or self.base

    def upcoming(self, now: datetime, trip: Trip | None) -> "Briefing | None":
        """Return the first briefing due after `now`, or None if it has ended."""
        day = max(self.earliest_day, now.astimezone(UTC).date() - timedelta(1))
        last_day = None
        if self.base is None:
            if trip is None:
                return None
            day, last_day = max(day, trip.first_day - self.lead), trip.last_day - self.lead
        while subject := self.place_on(day + self.lead, trip):
            place = self.place_on(day, trip) or subject
            candidate = replace(self, day=day, place=place, last_day=last_day)
            if candidate.due_at > now:
                return candidate
            day += timedelta(1)
        assert trip is not None  # Only a trip's briefing runs out of days.
        return replace(self, day=trip.last_day + timedelta(1), last_day=last_day)

    def following(self, now: datetime, trip: Trip | None) -> "Briefing | None":
        """Return the briefing after this one, or None if it has ended."""
        if self.is_dormant:
            return None
        return replace(self, earliest_day=self.day + timedelta(1)).upcoming(now, trip)


@dataclass(frozen=True)
class Schedule:
    id: int
    chat_id: str
    plan: Briefing | Reminder
    recipients: int

    @property
    def is_dormant(self) -> bool:
        return isinstance(self.plan, Briefing) and self.plan.is_dormant

    def days(self, until: date) -> Iterator[date]:
        """Yield the local dates on which it will be sent."""
        day = self.plan.local_due.date()
        last_day = (self.plan.last_day or until) if isinstance(self.plan, Briefing) else day
        while day <= min(last_day, until):
            yield day
            day += timedelta(1)


@dataclass(frozen=True)
class Shortfall:
    covered: int
    wanted: int


@dataclass(frozen=True)
class Schedules(ToolResult):
    """A chat's briefing and reminders, after a call has made or stopped one."""

    all: tuple[Schedule, ...]
    made: Schedule | None = None
    stopped: int | None = None
    shortfall: Shortfall | None = None

    def facts(self) -> Facts:
        facts: dict[str, object] = {"schedules": [_facts(each) for each in self.all] or "none"}
        if self.made:
            facts |= {"made": self.made.id, "to_stop": "tap Stop, or just ask"}
        if self.stopped is not None:
            facts["stopped"] = self.stopped
        if short := self.shortfall:
            facts["warning"] = f"push allowance covers only {short.covered} of {short.wanted}"
        return facts


def _facts(schedule: Schedule) -> Facts:
    plan = schedule.plan
    facts = {
        "id": schedule.id,
        "next": f"{plan.local_due:%a %Y-%m-%d %H:%M} {plan.local_due.tzinfo}",
    }
    if isinstance(plan, Reminder):
        return facts | {"reminder": plan.text[:60]}
    ends = f"with the trip, {plan.last_day}" if plan.last_day else "when stopped"
    return facts | {"daily_briefing": plan.place.title, "ends": ends}
