"""Reminders, briefings and watches for warnings, and when each is next due."""

from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from domain.events import PROMISED_PREFIX
from domain.language import Language
from domain.place import Place
from domain.trip import Trip

Repeat = Literal["once", "daily", "weekdays", "weekly", "monthly"]

# From this hour on, today is nearly over and a briefing is about tomorrow.
EVENING = time(17)
# How long after its time each try at a briefing comes, while there is no forecast to send.
TRIES_AFTER = tuple(timedelta(minutes=each) for each in (0, 2, 5, 15, 30, 60))
CHECK_EVERY = timedelta(minutes=10)
_DAY = timedelta(1)
_SATURDAY = 5


def moment_of(day: date, at: time, timezone: str) -> datetime:
    """Return a local time: the first if clocks repeat it, or after the gap if they skip it."""
    zone = ZoneInfo(timezone)
    return datetime.combine(day, at, zone).astimezone(UTC).astimezone(zone)


@dataclass(frozen=True)
class Reminder:
    text: str
    due_at: datetime
    timezone: str
    repeat: Repeat = "once"
    first: datetime | None = None
    """The day and wall time that repeats count from, with no zone."""
    last_day: date | None = None
    usual_timezone: str = ""
    """The clock for days outside a trip. Empty if the user chose `timezone`, which then stays."""
    trip_timezone: str | None = None
    """The trip's zone at the due time, or "" outside it. None if no change of trip moves it."""
    language: Language | None = None
    """The language that it was set in."""

    @property
    def local_due(self) -> datetime:
        return self.due_at.astimezone(ZoneInfo(self.timezone))

    @property
    def at(self) -> time:
        return (self.first or self.local_due).time()

    def falls_on(self, day: date) -> bool:
        first = (self.first or self.local_due).date()
        if not first <= day <= (self.last_day or day):
            return False
        if self.repeat == "monthly":  # The 31st is a shorter month's last day.
            return day.day == min(first.day, monthrange(day.year, day.month)[1])
        if self.repeat == "weekly":
            return day.weekday() == first.weekday()
        if self.repeat == "weekdays":
            return day.weekday() < _SATURDAY
        return self.repeat == "daily" or day == first

    def upcoming(
        self, day: date, now: datetime, zone_at: Callable[[datetime], str | None]
    ) -> "Reminder | None":
        """Return the first repeat from `day` on that is after `now`, or None if there is none."""
        day = max(day, now.astimezone(UTC).date() - _DAY)
        for each in (day + n * _DAY for n in range(40)):
            if self.falls_on(each):
                zone, on_trip = self.timezone, None
                if self.usual_timezone:
                    on_trip = zone_at(datetime.combine(each, self.at)) or ""
                    zone = on_trip or self.usual_timezone
                if (due_at := moment_of(each, self.at, zone)) > now:
                    return replace(self, due_at=due_at, timezone=zone, trip_timezone=on_trip)
        return None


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
    weekdays_only: bool = False
    wet_only: bool = False
    failed_tries: int = 0
    language: Language | None = None

    USEFUL_FOR = timedelta(hours=2)

    @property
    def local_due(self) -> datetime:
        return moment_of(self.day, self.at, self.place.timezone)

    @property
    def due_at(self) -> datetime:
        return self.local_due.astimezone(UTC) + TRIES_AFTER[self.failed_tries]

    @property
    def lead(self) -> timedelta:
        """How far ahead it looks: a day for an evening briefing, otherwise none."""
        return timedelta(self.at >= EVENING)

    @property
    def is_dormant(self) -> bool:
        """Whether the last one was sent. It is kept until the trip ends, in case it is extended."""
        return self.last_day is not None and self.day > self.last_day

    def falls_on(self, day: date) -> bool:
        is_wanted = not self.weekdays_only or (day + self.lead).weekday() < _SATURDAY
        return is_wanted and day <= (self.last_day or day)

    def place_on(self, day: date, trip: Trip | None) -> Place | None:
        return (trip.place_on(day) if trip and self.follows_trip else None) or self.base

    def upcoming(self, now: datetime, trip: Trip | None) -> "Briefing | None":
        """Return the first briefing due after `now`, or None if it has ended."""
        day = max(self.earliest_day, now.astimezone(UTC).date() - _DAY)
        last_day = None
        if self.base is None:
            if trip is None:
                return None
            day, last_day = max(day, trip.first_day - self.lead), trip.last_day - self.lead
        fresh = replace(self, last_day=last_day, failed_tries=0)
        while subject := self.place_on(day + self.lead, trip):
            candidate = replace(fresh, day=day, place=self.place_on(day, trip) or subject)
            if candidate.falls_on(day) and candidate.due_at > now:
                return candidate
            day += _DAY
        assert trip is not None  # Only a trip's briefing runs out of days.
        return replace(fresh, day=trip.last_day + _DAY)

    def following(self, now: datetime, trip: Trip | None) -> "Briefing | None":
        """Return the briefing after this one, or None if it has ended."""
        if self.is_dormant:
            return None
        return replace(self, earliest_day=self.day + _DAY).upcoming(now, trip)


@dataclass(frozen=True)
class Watch:
    """A standing request to be told of official warnings, and of rain on planned days."""

    checks_at: datetime
    place: Place | None = None
    """Watched when nothing says where the chat is. Without it, the watch ends with the trip."""
    is_named: bool = False
    """Whether the user named `place`, which is then watched wherever they are."""
    language: Language | None = None

    @property
    def due_at(self) -> datetime:
        return self.checks_at


Plan = Briefing | Reminder | Watch


@dataclass(frozen=True)
class Promise:
    """The push budget under which a schedule was accepted."""

    made_at: float = 0
    """Earlier promises are kept first."""
    monthly_pushes: int | None = None
    chat_share: float = 1


@dataclass(frozen=True)
class Schedule:
    id: int
    chat_id: str
    plan: Plan
    recipients: int
    promise: Promise = Promise()

    @property
    def is_dormant(self) -> bool:
        return isinstance(self.plan, Briefing) and self.plan.is_dormant

    @property
    def event_id(self) -> str:
        """The id of the event for its next turn, which is the same on every instance."""
        due_ms = round(self.plan.due_at.timestamp() * 1000)
        prefix = "check-" if isinstance(self.plan, Watch) else PROMISED_PREFIX
        return f"{prefix}{self.id}-{due_ms}-{self.recipients}"

    def count_between(self, first: date, last: date, today: date) -> int:
        """Count the times that it will be sent, by UTC dates. An overdue one counts for today."""
        if isinstance(plan := self.plan, Watch) or self.is_dormant:
            return 0
        due = plan.due_at.astimezone(UTC).date()
        count = int(first <= max(due, today) <= last)
        if isinstance(plan, Reminder) and plan.repeat == "once":
            return count
        start, to_local = max(first, due + _DAY, today), plan.local_due.date() - due
        days = range((last - start).days + 1)
        return count + sum(plan.falls_on(start + to_local + n * _DAY) for n in days)


def schedule_id_of(event_id: str) -> int:
    return int(event_id.split("-")[1])


def recipients_of(event_id: str) -> int:
    """Return what an event's push will cost. Events queued by older releases do not say."""
    return int([*event_id.split("-"), "1"][3])
