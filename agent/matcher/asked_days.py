"""The days and hours that a message asks about, as a phrase that a tool can read."""

from calendar import THURSDAY
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from agent.matcher.background import Background
from agent.matcher.day_pairs import is_run_of_days
from agent.matcher.reading import DAY, Piece, Reading
from domain.results import BadArguments
from language.dates import DayRange, clock_time, resolve_days
from language.day_calendar import FEASTS
from language.day_words import TIMES_OF_DAY, read_sides, without_times
from language.written_dates import DATES, RECENT


@dataclass(frozen=True)
class AskedDays:
    """Raises BadArguments for a day that cannot be read."""

    reading: Reading
    background: Background

    @cached_property
    def span(self) -> DayRange | None:
        now, trip = self.background.local_now, self.background.chat.preferences.trip
        return resolve_days(self._phrase, now, trip) if self._phrase else None

    @property
    def is_one_day(self) -> bool:
        """Whether the message names a single day, and no time of it."""
        return bool(self.span and self.span.first == self.span.last and not self.span.hours)

    @property
    def is_named_date(self) -> bool:
        """Whether it is one date, or a feast, which falls on the same weekday everywhere."""
        return self.is_one_day and self.reading.has_day(*DATES, *FEASTS, "day_of_month")

    def is_now(self) -> bool:
        return bool(self.reading.days) and self.reading.has_only_days("now")

    def is_later(self) -> bool:
        """Whether the message asks about a time to come, and not only now or today."""
        is_over = not self.span or self.span.last < self.background.local_now.date()
        return not is_over and not self.reading.has_only_days("now", "today")

    def text(self) -> str:
        return self._phrase if self.span else ""

    def beside(self, day: str, earlier: str) -> str:
        """Read a bare weekday as the one nearest the day asked before: "and Tuesday?"."""
        named = {meaning for piece in self.reading.days for meaning in piece.meanings}
        if not earlier or not self.span or named - {DAY, *TIMES_OF_DAY} != {"weekday"}:
            return day
        now, trip = self.background.local_now, self.background.chat.preferences.trip
        before = resolve_days(earlier, now, trip, self.background.chat.language).first
        if "next_week" in read_sides(earlier)[0]:  # Measure from that week's middle, to stay in it.
            before += timedelta(THURSDAY - before.weekday())
        weeks = round((before - self.span.first).days / 7)
        return f"{self.span.first + timedelta(weeks=weeks)} {day}" if weeks > 0 else day

    def time_arguments(self) -> dict[str, str]:
        phrase = self.text()
        clock = clock_time(phrase)
        when = {"time": f"{clock:%H:%M}" if clock else "", "day": without_times(phrase)}
        return {key: value for key, value in when.items() if value}

    @cached_property
    def _phrase(self) -> str:
        days = [day for day in self.reading.days if not day.means("now")]
        now, trip = self.background.local_now, self.background.chat.preferences.trip
        is_run = is_run_of_days(self.reading, days, lambda text: resolve_days(text, now, trip))
        texts = [self._day_text(day) for day in days]
        if self.reading.has_day(*DATES) and not self.reading.has_day("this_year"):
            with suppress(BadArguments):
                texts = self._in_its_tense(days) or texts
        return (" - " if is_run else " ").join(texts)

    def _in_its_tense(self, days: list[Piece]) -> list[str] | None:
        """Return the texts with the year that the tense needs, if a tool would pick another."""
        reading, now, language = (
            self.reading,
            self.background.local_now,
            self.background.chat.language,
        )
        phrase, today = " ".join(day.text for day in days), now.date()
        span = resolve_days(phrase, now, language=language)
        # It may still be yesterday at the place asked about.
        is_over = span.last < today - timedelta(bool(reading.places or not reading.has("date")))
        if reading.has("past"):
            shift = -timedelta(365) + RECENT if span.first > today else None
        else:
            is_last_year = reading.has("date") and span.last.year < today.year
            shift = RECENT if is_last_year or (is_over and reading.is_future) else None
        if not shift or (moved := resolve_days(phrase, now + shift, language=language)) == span:
            return None
        if moved.first < moved.last:
            return None if moved.hours else [f"{moved.first}..{moved.last}"]
        first = resolve_days(without_times(phrase), now + shift, language=language).first
        return [str(first) if day.means(*DATES) else day.text for day in days]

    def _day_text(self, day: Piece) -> str:
        """Return a day's text, with "1/4" as an ISO date, since the tool lacks its language."""
        if day.meanings.isdisjoint(("slashed", "year_month_day")):
            return day.text
        now, language = self.background.local_now, self.background.chat.language
        return str(resolve_days(day.text, now, language=language).first)
