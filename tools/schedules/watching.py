"""Looks for what a watching chat has not been told: official warnings, and newly wet days."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from domain.place import Place
from domain.results import Unavailable
from places.whereabouts import whereabouts
from tools.alerts.results import Alert
from tools.alerts.service import Alerts
from tools.context import ToolContext
from tools.schedules.languages import renamed
from tools.schedules.plans import Schedule, Watch
from tools.schedules.push_budget import PushLedger
from tools.schedules.shown_rain import day_key, wet_day_told
from tools.schedules.store import Told, WarningsTold, told_key
from tools.weather.lookup import PlaceDay, outlooks_for
from tools.weather.outlook import Outlook

WAKING_HOURS = range(7, 22)
WARNING_DAYS = 2
RAIN_DAYS = 3
MOST_PLACES = 4
FORECASTS_EVERY = timedelta(hours=3)
# A warning that is lifted and issued again within this time is the same one, unless it is severe.
_SAME_WARNING = timedelta(hours=3)
_FORECASTS = "forecasts"

log = logging.getLogger(__name__)


@dataclass
class News:
    alerts: dict[Place, list[Alert]] = field(default_factory=dict)
    wet_days: list[Outlook] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.alerts or self.wet_days)

    def in_language(self, context: ToolContext) -> "News":
        return News(
            {renamed(context, place): alerts for place, alerts in self.alerts.items()},
            [replace(day, place=renamed(context, day.place)) for day in self.wet_days],
        )


def planned_days(context: ToolContext, days: int | None = None) -> list[PlaceDay]:
    """Return the trip's days and the notebook's day plans, from today and within `days`."""
    saved = context.chat.preferences
    planned = [
        (entry.place, entry.start.day)
        for entry in saved.notebook
        if entry.kind == "plan" and entry.place and entry.start
    ]
    if trip := saved.trip:  # On a trip day, the trip says where a plan is.
        planned = [(place, day) for place, day in planned if not trip.place_on(day)]
        length = (trip.last_day - trip.first_day).days + 1
        dates = (trip.first_day + timedelta(n) for n in range(length))
        planned += [(place, day) for day in dates if (place := trip.place_on(day))]

    def is_near(place: Place, day: date) -> bool:
        ahead = (day - context.now_at(place).date()).days
        return ahead >= 0 and (days is None or ahead < days)

    return sorted((each for each in planned if is_near(*each)), key=lambda each: each[1])


def present_places(context: ToolContext, watch: Watch) -> list[Place]:
    """Return where the chat is, then any place that it asked about by name."""
    here = whereabouts(context.chat, context.now())
    places = [here, watch.place] if watch.is_named else [here or watch.place]
    return list(dict.fromkeys(filter(None, places)))


class Lookout:
    """One check for one chat. What it finds counts as told once `remember` is called."""

    def __init__(self, context: ToolContext, watch: Watch) -> None:
        self._context = context
        self._present = present_places(context, watch)
        self._stored = context.store[WarningsTold].load(context.chat.id)
        # After a crash, this event has not really told them.
        told = {
            key: each for key, each in self._stored.items() if each.event_id != context.event_id
        }
        self._told, self._found = told, dict[str, Told]()
        self.news = News()

    @property
    def is_severe(self) -> bool:
        """Whether lives may be at risk where the chat is now."""
        return any(a.is_urgent for place in self._present for a in self.news.alerts.get(place, ()))

    @property
    def is_night(self) -> bool:
        places = self._present or [place for place, _ in planned_days(self._context)]
        return bool(places) and self._context.now_at(places[0]).hour not in WAKING_HOURS

    def look_for_warnings(self) -> None:
        context, now = self._context, self._context.now()
        coming = (place for place, _ in planned_days(context, WARNING_DAYS))
        places = list(dict.fromkeys([*self._present, *coming]))[:MOST_PLACES]
        started = {place: context.providers[Alerts].start_check(place) for place in places}
        checks = {place: finish(context.deadline.within(7)) for place, finish in started.items()}
        in_force = set()
        for place, alert in ((p, each) for p, check in checks.items() for each in check.alerts):
            area = place.region_code or [each.english for each in alert.areas]
            if (key := told_key(area, alert.hazard)) in in_force:
                continue
            in_force.add(key)
            until = now + (timedelta(minutes=30) if alert.is_urgent else _SAME_WARNING)
            if (told := self._told.get(key)) and told.level >= alert.level:
                self._told[key] = replace(told, until=until, level=alert.level)
            else:
                self._found[key] = Told(context.event_id, until, alert.level)
                self.news.alerts.setdefault(place, []).append(alert)
        # While a feed is down, nothing is known to have been lifted.
        if not any(check.has_failed for check in checks.values()):
            told_now = self._told.items()
            self._told = {key: each for key, each in told_now if each.until > now}

    def look_for_rain(self, is_asked: bool = False) -> None:
        """Look at the planned days' forecasts, unless that was done in the last few hours."""
        context, now = self._context, self._context.now()
        wanted = planned_days(context, RAIN_DAYS)[:MOST_PLACES]
        last = self._told.get(_FORECASTS)
        if not wanted or (last and last.until > now and not is_asked):
            return
        wait = FORECASTS_EVERY / 6
        with suppress(Unavailable):
            outlooks = outlooks_for(context, wanted)
            wait = wait if outlooks.gaps else FORECASTS_EVERY
            for day in outlooks.days:
                self._note_if_wet(day, is_asked)
        self._told[_FORECASTS] = Told(context.event_id, now + wait)

    def _note_if_wet(self, day: Outlook, is_asked: bool) -> None:
        key, found = day_key(day), wet_day_told(day, self._context.event_id)
        is_new = is_asked or key not in self._told or self._told[key].level < found.level
        if day.verdict == "wet" and not day.source.is_stale and is_new:
            self._found[key] = found
            self.news.wet_days.append(day)

    def remember(self, was_told: bool) -> None:
        told = self._told | (self._found if was_told else {})
        if told != self._stored:
            self._context.store[WarningsTold].save(self._context.chat.id, told)


def news_to_push(context: ToolContext, schedule: Schedule, watch: Watch) -> News | None:
    """Check once, and return what is worth a push now. What is held back is found again later."""
    lookout = Lookout(context, watch)
    lookout.look_for_warnings()
    if not lookout.is_night and not lookout.is_severe:
        lookout.look_for_rain()
    is_wanted = bool(lookout.news) and (lookout.is_severe or not lookout.is_night)
    if is_wanted:
        ledger = PushLedger(context.store, context.settings.monthly_pushes)
        if ledger.spare(context.chat.id, context.settings, lookout.is_severe) < schedule.recipients:
            cure = "raise MONTHLY_PUSHES if your LINE plan allows, or CHAT_SHARE"
            log.error("warning held back", extra={"cause": "budget", "cure": cure})
            is_wanted = False
    lookout.remember(is_wanted)
    return lookout.news.in_language(context) if is_wanted else None
