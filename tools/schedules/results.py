"""The result of manage_schedule."""

from dataclasses import dataclass, field

from domain.place import Place
from domain.results import Facts, ToolResult, given
from tools.schedules.plans import Briefing, Reminder, Schedule, Watch
from tools.schedules.push_budget import Shortfall
from tools.schedules.watching import News


@dataclass(frozen=True)
class Schedules(ToolResult):
    """A chat's schedules, after a call has made, changed or stopped one."""

    all: tuple[Schedule, ...]
    made: Schedule | None = None
    stopped: int | None = None
    shortfall: Shortfall | None = None
    is_changed: bool = False
    other_clock: Place | None = None
    """A place whose clock the user may have meant for the reminder."""
    news: News = field(default_factory=News)
    """What a new watch found at once."""
    unwatched: tuple[Place, ...] = ()
    """The new watch's places for which no official warnings can be read."""

    def facts(self) -> Facts:
        facts: dict[str, object] = {"schedules": [facts_of(each) for each in self.all] or "none"}
        if self.made:
            facts["changed" if self.is_changed else "made"] = self.made.id
            facts["to_stop"] = "tap Stop, or just ask"
        if self.stopped is not None:
            facts["stopped"] = self.stopped
        if short := self.shortfall:
            facts["warning"] = f"push allowance covers only {short.covered} of {short.wanted}"
        return facts | dict(
            given(
                in_force_now=[a.facts() for alerts in self.news.alerts.values() for a in alerts],
                already_forecast=[f"{d.falls}, {d.place.name} {d.day}" for d in self.news.wet_days],
                no_official_warnings_for=[place.name for place in self.unwatched],
            )
        )


def facts_of(schedule: Schedule) -> Facts:
    plan = schedule.plan
    if isinstance(plan, Watch):
        return {
            "id": schedule.id,
            "warnings": "official, and new rain on planned days; quiet 22:00-07:00 unless severe",
            "ends": "when stopped" if plan.place else "with the trip",
        }
    facts = {
        "id": schedule.id,
        "next": f"{plan.local_due:%a %Y-%m-%d %H:%M} {plan.local_due.tzinfo}",
    }
    if isinstance(plan, Reminder):
        repeat = "" if plan.repeat == "once" else plan.repeat
        until = plan.last_day and str(plan.last_day)
        return given(**facts, reminder=plan.text[:60], repeat=repeat, until=until)
    return facts | dict(_of_briefing(plan))


def _of_briefing(plan: Briefing) -> Facts:
    return given(
        daily_briefing=plan.place.title,
        ends=f"with the trip, {plan.last_day}" if plan.last_day else "when stopped",
        repeat="weekdays" if plan.weekdays_only else "",
        wet_only=plan.wet_only or None,
    )
