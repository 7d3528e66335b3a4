"""Builds the tool calls that a reading asks for, filling gaps from the turn before."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args

from agent.matcher.asked_days import AskedDays
from agent.matcher.background import Background
from agent.matcher.clock_calls import TIME as TIME
from agent.matcher.clock_calls import time_calls, time_follow_up
from agent.matcher.corrections import AMENDS
from agent.matcher.coverage import Subject
from agent.matcher.kept_hours import with_earlier_hours
from agent.matcher.next_hours import names_a_day, with_earlier_day
from agent.matcher.reading import SUN_EVENTS, Reading
from agent.matcher.searches import Search
from domain.chat import Units
from domain.dialogue import ToolCall
from language.day_calendar import FEASTS
from language.day_words import TIMES_OF_DAY
from places.spelling import name_key

CURRENT, FORECAST = "get_current_weather", "get_weather_forecast"
SPOTS, ALERTS = "find_places", "get_alerts"
MAX_PLACES = 3

Arguments = dict[str, Any]


@dataclass(frozen=True)
class CallBuilder:
    """Builds the calls for each subject. Raises BadArguments for a day that cannot be read."""

    reading: Reading
    background: Background

    @cached_property
    def days(self) -> AskedDays:
        return AskedDays(self.reading, self.background)

    @cached_property
    def search(self) -> Search:
        return Search(self.reading)

    def calls_for(self, subject: Subject) -> list[ToolCall]:
        """Return the calls for the words that were understood, whatever else the message says."""
        calls: list[ToolCall] = getattr(self, subject)()
        return calls

    def is_worth_guessing(self, subject: Subject) -> bool:
        """Return False if the message shows that it wants something that the calls do not give."""
        reading, background = self.reading, self.background
        is_far_off = reading.has("elsewhen") and not reading.has_day("now", "today", "tomorrow")
        is_general = reading.has("general") and not reading.names
        if is_far_off or is_general or reading.has("not_weather", "symptom"):
            return False
        if subject == "spots":  # "Where is the toilet?" may be a guest's question about the house.
            search, earlier = self.search, self._earlier(SPOTS)
            is_remark = search.is_only_a_thing and not (earlier and reading.has("follow", "topic"))
            if is_remark or search.may_name_a_style or reading.has("not_spots"):
                return False
            is_placed = reading.places or background.chat.preferences.pin or earlier
            return bool(is_placed) or search.category in (None, "sights")
        if subject == "time":
            is_remark = reading.has("talk") and not (reading.places or reading.is_question)
            is_event = reading.has_day(*FEASTS) and not reading.has("date")
            return not (is_remark or is_event or reading.has("not_clock"))
        return not self.days.span or self.days.span.last >= background.local_now.date()

    def weather(self) -> list[ToolCall]:
        reading = self.reading
        if reading.has("compare", "either") and (compared := self._comparison()):
            return [compared]
        earlier, implied = self._earlier(CURRENT, FORECAST), self._implied_place()
        is_fresh = any(each.meanings - {"ahead", "asks"} == {"weather"} for each in reading.pieces)
        if not earlier or ((is_fresh or reading.names) and not reading.has("follow", AMENDS)):
            return self._weather([{"location": implied}])
        # A new question about the same place and day: "is it cold?", "hourly".
        if not reading.has("hourly") or self._about():
            earlier = [each | {"about": None, "air_quality": None} for each in earlier]
        return self._weather(earlier)

    def time(self) -> list[ToolCall]:
        return time_calls(self.days, self._own_place())

    def spots(self) -> list[ToolCall]:
        is_errand = self.search.category not in (None, "sights") and not self._earlier(SPOTS)
        location = "here" if is_errand else self.background.implied_place()
        return self._spots([{"location": location, "category": "sights"}])

    def alerts(self) -> list[ToolCall]:
        locations = self.reading.locations or [self._own_place()]
        calls = [ToolCall.of(ALERTS, location=each) for each in locations[:MAX_PLACES]]
        if self.reading.has("storm") and self.days.is_later():  # Warnings tell only of now.
            day = self.days.text()
            calls += [ToolCall.of(FORECAST, **call.values, day=day) for call in calls]
        return calls

    def follow_up(self) -> list[ToolCall]:
        """Repeat the last turn's lookup, with the place or day that the message changes."""
        reading, last = self.reading, self.background.last
        if not last or not last.calls:
            return []
        name = last.calls[-1].name
        if name in (CURRENT, FORECAST):
            is_changed = reading.places or reading.days or self._unit()
            return self._weather(self._earlier(CURRENT, FORECAST), name) if is_changed else []
        if name == TIME and (reading.places or reading.days):
            return time_follow_up(self.days, self._earlier(TIME)[-1])[:MAX_PLACES]
        if not reading.places or reading.days:
            return []
        if name == SPOTS:
            return self._spots(self._earlier(SPOTS))
        return self.alerts() if name == ALERTS else []

    def _weather(self, earlier: list[Arguments], tool: str = CURRENT) -> list[ToolCall]:
        reading = self.reading
        is_trip = not reading.places and reading.has_day("trip", "trip_day", "trip_end")
        is_ongoing = reading.has("ongoing") and reading.has_only_days("now", "today")
        is_now = (self.days.is_now() or is_ongoing) and not reading.has("hourly")
        calls = []
        for arguments in self._for_each_place(earlier):
            location = "trip" if is_trip else arguments.get("location")
            common = {"location": location, "unit": self._unit() or arguments.get("unit")}
            about = self._about() or arguments.get("about")
            about = about or ("air" if arguments.get("air_quality") else None)
            period = self._period(arguments)
            is_ahead = reading.has("ahead", "sky") or tool == FORECAST or any(period.values())
            if about == "air" and (is_now or not is_ahead or self._is_air_today()):
                calls.append(ToolCall.of(CURRENT, **common, air_quality=True))
            elif is_now or not is_ahead:
                calls.append(ToolCall.of(CURRENT, **common, about=about))
            else:
                if reading.has("sky") and not any(period.values()):
                    # Frost comes after midnight, so it gets the next 24 hours.
                    period |= {"hourly": True} if reading.has("frost") else {"day": "today"}
                calls.append(ToolCall.of(FORECAST, **common, **period, about=about))
        return calls

    def _is_air_today(self) -> bool:
        reading = self.reading
        is_today = bool(reading.days) and reading.has_only_days("now", "today")
        return is_today and not reading.has("ahead", "hourly")

    def _comparison(self) -> ToolCall | None:
        """Return a call that compares two places, or one with the forecast just given."""
        names, earlier = self.reading.names, self._earlier(FORECAST)
        before = earlier[-1] if earlier else {}
        if len(names) == 1 and "location" in before and self._is_compared(names[0], before):
            names = [before["location"], *names]
        period = self._period(before)
        if len(names) != 2 or self.days.is_now() or not period["day"]:
            return None
        period["compare_with"] = names[1]
        return ToolCall.of(FORECAST, location=names[0], unit=self._unit(), **period)

    def _is_compared(self, name: str, earlier: Arguments) -> bool:
        """Return whether `name` is compared with the earlier place, and not with another day."""
        is_other = name_key(name) not in name_key(earlier["location"])
        return self.reading.has("compare") and is_other and not self.reading.days

    def _period(self, earlier: Arguments) -> Arguments:
        """Return the forecast's date arguments. An hour with no day keeps the day asked before."""
        period = {key: earlier.get(key) for key in ("day", "days", "hourly", "compare_with")}
        day, before, span = self.days.text(), str(period["day"] or ""), self.days.span
        is_range = self.reading.has_day("bare_number") and bool(span and span.hours)
        is_timed = is_range or self.reading.has_day(*TIMES_OF_DAY)
        if is_timed and not names_a_day(day):
            period["day"] = with_earlier_day(day, before, self.days)
        elif day:
            day = self.days.beside(day, before)
            if is_timed:
                timed = with_earlier_day(day, before, self.days)
            else:
                timed = with_earlier_hours(day, earlier, self.days)
            hourly = period["hourly"] if timed != day else None
            period |= {"day": timed, "days": None, "hourly": hourly}
        return period | ({"hourly": True} if is_timed or self.reading.has("hourly") else {})

    def _spots(self, earlier: list[Arguments]) -> list[ToolCall]:
        changes = self.search.arguments()
        return [
            ToolCall.of(SPOTS, **arguments | changes) for arguments in self._for_each_place(earlier)
        ]

    def _for_each_place(self, earlier: list[Arguments]) -> list[Arguments]:
        """Copy the arguments for each place that the message names, if it names any."""
        kept = {key: value for key, value in earlier[-1].items() if key != "compare_with"}
        topics = [{"about": about} for about in dict.fromkeys(e.get("about") for e in earlier)]
        places = [{"location": each} for each in self.reading.locations]
        moved = [kept | place | topic for topic in topics for place in places]
        return (moved or earlier)[:MAX_PLACES]

    def _earlier(self, *names: str) -> list[Arguments]:
        """Return the last turn's arguments, with each place pinned to what it resolved to."""
        last = self.background.last
        if not last:
            return []
        calls = [call.values for call in last.calls if call.name in names]
        places = last.places * len(calls) if len(last.places) == 1 else last.places
        if len(places) == len(calls):
            for arguments, place in zip(calls, places, strict=True):
                # "Here" moves with the trip, and a place that was named stays.
                if arguments.get("location") in ("here", "trip") and self._is_trip_day(names):
                    arguments["location"] = "trip"
                elif arguments.get("location") == "here" and self.background.is_at_pin(place):
                    continue
                elif arguments.get("location") != "trip" and "to_location" not in arguments:
                    arguments["location"] = place.reference
        return calls

    def _is_trip_day(self, tools: tuple[str, ...]) -> bool:
        return FORECAST in tools and self._implied_place() == "trip"

    def _implied_place(self) -> str:
        return self.background.implied_place(self.days.span)

    def _own_place(self) -> str:
        is_followed_up = self.reading.has("follow") and self.background.is_topic_elsewhere
        return "here" if self.background.own_place and not is_followed_up else "there"

    def _about(self) -> str | None:
        """Return what is asked about. Several things get the general summary, with any air."""
        abouts = self.reading.abouts
        if abouts == ["sun"] and len(events := SUN_EVENTS & self.reading.meanings) == 1:
            return min(events)
        return abouts[0] if len(abouts) == 1 or "air" in abouts else None

    def _unit(self) -> str | None:
        return next((unit for unit in get_args(Units) if self.reading.has(unit)), None)
