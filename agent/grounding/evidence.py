"""Decides whether the figures in a model's text follow from what it was given."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from agent.grounding import figures
from agent.grounding.figures import ClockTime

_DAY = 24 * 60
_MORNING = 8 * 60
_MOST_NUMBERS = 150
# Of guests or nights, by which a price may be multiplied.
_MOST_COUNTED = 31
_MOST_ADDED = 8
_ROUNDING = 0.025
_NAMED_TEMPERATURE = re.compile(
    r'(?:temp|high|low|feels|celsius|warmer|colder)[a-z_]*": ?"?(-?[\d.]*\d)'
)
_NAMED_PERCENTAGE = re.compile(r'(?:chance|humid|percent|probab)[a-z_]*": ?"?([\d.]*\d)')
_TIME_RANGE = re.compile(r"(\d\d):(\d\d) ?(?:-|to) ?(\d\d):(\d\d)")
_NOW = re.compile(r"\bnow\b|currently|现在|目前|今は|ตอนนี้|сейчас")
_MENTIONS_WARNING = re.compile(r"(?:warning|advisory|danger|emergency)\b|警报|特报|注意报")


@dataclass(frozen=True)
class KnownFigures:
    results: Sequence[str]
    """This turn's tool results, as the model read them."""
    questions: Sequence[str]
    """What users wrote. Any number in these may be repeated, as any kind of figure."""
    background: Sequence[str]
    """Earlier answers, the chat's facts and the operator's."""

    def supports(self, text: str) -> bool:
        """Whether every temperature, chance, clock time, rate and warning in the text follows."""
        return all(map(self._supports_sentence, figures.sentences(text)))

    def invents_live_data(self, text: str) -> bool:
        """Whether the text states present conditions, as opposed to general knowledge, unaided."""
        return any(
            _sounds_live(sentence) and not self._supports_sentence(sentence)
            for sentence in figures.sentences(text)
        )

    def quotes_times(self, text: str) -> bool:
        """Whether every clock time in the text is one that the model was given, to the minute."""
        for sentence in figures.sentences(text):
            times = list(figures.clock_times(figures.normalised(sentence)))
            may_be_evening = len(times) > 1 or "evening" in figures.cues(sentence)
            for time in times:
                # "Check-in is at 3" means 15:00, but "check-out is at 11" does not mean 23:00.
                is_as_written = time.readings[0] >= _MORNING and not may_be_evening
                if self._times.isdisjoint(time.readings[:1] if is_as_written else time.readings):
                    return False
        return True

    def supports_prices(self, text: str) -> bool:
        """Whether every price in the text was given, or is worked out from ones that were."""
        prices = [
            price
            for sentence in figures.sentences(text)
            if not (self.results and _is_about_a_rate(sentence, set(figures.cues(sentence))))
            for price in figures.prices(figures.normalised(sentence))
        ]
        if not prices:
            return True
        given = set(figures.numbers(self._all))
        counts = {*self._asked_numbers, *figures.numbers(figures.normalised(text))} - set(prices)
        parts = {
            price * count
            for price in figures.prices(self._all)
            for count in (1, *(each for each in counts if each <= _MOST_COUNTED))
        }
        totals = {0.0}
        for part in [each for each in prices if each in parts][:_MOST_ADDED]:
            totals |= {total + part for total in totals}
        known, converted = given | parts | totals, figures.numbers(self._fetched)
        return all(
            price in known or _is_near(price, converted, price * _ROUNDING) for price in prices
        )

    def _supports_sentence(self, sentence: str) -> bool:
        text, cues = figures.normalised(sentence), set(figures.cues(sentence))
        is_warning = "warning" in cues and "negation" not in cues
        if is_warning and not _MENTIONS_WARNING.search(self._all.removesuffix(self._asked)):
            return False
        times = list(figures.clock_times(text))
        chances = figures.percentages(text) if cues & {"chance", "sky"} else ()
        amounts = figures.numbers(text) if _is_about_a_rate(sentence, cues) else ()
        return (
            all(self._has_temperature(each, cues) for each in figures.temperatures(text))
            and all(map(self._has_percentage, chances))
            and all(self._has_time(each, times, bool(_NOW.search(text))) for each in times)
            and all(map(self._has_amount, amounts))
        )

    def _has_temperature(self, degrees: float, cues: set[str]) -> bool:
        slack = 2.0 if "rough" in cues else 1.0
        if _is_near(degrees, self._fetched_temperatures, slack):  # Spares reading all the rest.
            return True
        known = self._temperatures
        if _is_near(degrees, [*known, *self._asked_numbers], slack):
            return True
        converted = [each * 1.8 + 32 for each in known]
        if "°f" in self._all:
            converted += [(each - 32) / 1.8 for each in known]
        gaps = (abs(a - b) for a, b in product(known, known)) if "compared" in cues else ()
        return _is_near(degrees, converted, slack) or _is_near(abs(degrees), gaps, 1)

    def _has_percentage(self, percent: float) -> bool:
        known = [*figures.percentages(self._all), *map(float, _NAMED_PERCENTAGE.findall(self._all))]
        return _is_near(percent, known, 1 if percent % 10 else 5) or percent in self._asked_numbers

    def _has_time(self, time: ClockTime, beside: Sequence[ClockTime], is_now: bool) -> bool:
        """`beside` are the sentence's times, of which one may be this one in another zone."""
        slack = 5 if time.is_exact else 30
        gaps = ((minute - at) % _DAY for minute in time.readings for at in self._times)
        if any(min(gap, _DAY - gap) <= slack for gap in gaps):
            return True
        if is_now or time.is_exact:  # Only a round, suggested time can be worked out.
            return False
        for minute in time.readings:
            for found in _TIME_RANGE.findall(self._fetched):
                start, end = (int(found[at]) * 60 + int(found[at + 1]) for at in (0, 2))
                if (minute - start) % _DAY <= (end - start) % _DAY:
                    return True
            if any((minute - at) % _DAY in self._zone_gaps for t in beside for at in t.readings):
                return True
        return False

    def _has_amount(self, amount: float) -> bool:
        rates = [each for each in figures.numbers(self._fetched or self._all) if each][
            :_MOST_NUMBERS
        ]
        known = [*figures.numbers(self._all), *self._asked_numbers]
        for quantity in (*self._asked_numbers, 1, 10, 100, 1000, 10_000):
            known += [
                quantity,
                *(value for rate in rates for value in (quantity * rate, quantity / rate)),
            ]
        digits = f"{amount:.10g}".replace(".", "").strip("0")
        return _is_near(amount, known, amount * (_ROUNDING if len(digits) <= 2 else 0.005))

    @cached_property
    def _fetched(self) -> str:
        return figures.normalised("\n".join(self.results))

    @cached_property
    def _all(self) -> str:
        return "\n".join(
            (self._fetched, figures.normalised("\n".join(self.background)), self._asked)
        )

    @cached_property
    def _asked(self) -> str:
        return figures.normalised("\n".join(self.questions))

    @cached_property
    def _asked_numbers(self) -> list[float]:
        return figures.numbers(self._asked)[-_MOST_NUMBERS:]

    @cached_property
    def _fetched_temperatures(self) -> set[float]:
        named = map(float, _NAMED_TEMPERATURE.findall(self._fetched))
        return {*figures.temperatures(self._fetched), *named}

    @cached_property
    def _temperatures(self) -> set[float]:
        return {*self._fetched_temperatures, *figures.temperatures(self._all[len(self._fetched) :])}

    @cached_property
    def _times(self) -> set[int]:
        # Results use the 24-hour clock. In "at 9", a user gives a time with no sign of one.
        fetched = {time.readings[0] for time in figures.clock_times(self._fetched)}
        told = figures.clock_times(self._all[len(self._fetched) :])
        hours = (int(each) for each in self._asked_numbers if each <= 24)
        bare = {(hour + half) % 24 * 60 for hour in hours for half in (0, 12)}
        return fetched | bare | {minute for time in told for minute in time.readings}

    @cached_property
    def _zone_gaps(self) -> set[int]:
        """The differences, in minutes, between the time zones that the results name."""
        offsets = [
            int(f"{sign}1") * (int(hours) * 60 + int(minutes or 0))
            for sign, hours, minutes in re.findall(r"utc ?([+-])(\d\d?)(?::(\d\d))?", self._fetched)
        ]
        return {(a - b) % _DAY for a, b in product(offsets, offsets) if a != b}


def _is_near(value: float, known: Iterable[float], slack: float) -> bool:
    return any(abs(value - each) <= slack for each in known)


def _is_about_a_rate(sentence: str, cues: set[str]) -> bool:
    named = len(cues & figures.CURRENCIES)
    signs = len(set(figures.CURRENCY_SIGN.findall(sentence)))
    is_conversion = max(named, signs) > 1 or (named and signs and bool(re.search("[=≈]", sentence)))
    return bool(is_conversion or ("rate" in cues and named + signs))


def _sounds_live(sentence: str) -> bool:
    text, cues = figures.normalised(sentence), set(figures.cues(sentence))
    if "usual" in cues:
        return False
    has_weather_figure = any(
        True for _ in (*figures.temperatures(text), *figures.percentages(text))
    )
    tells_the_time = _NOW.search(text) and any(figures.clock_times(text))
    return bool(
        (has_weather_figure and cues & {"present", "sky"})
        or {"warning", "present"} <= cues
        or tells_the_time
        or _is_about_a_rate(sentence, cues)
    )


def only_asks(text: str) -> bool:
    """Whether the text is a question back to the user, with no claim about the weather."""
    statements = [each for each in figures.sentences(text.replace("？", "?")) if "?" not in each]
    is_question = (
        "?" in text or "？" in text or re.search(r"(?:ไหน|ไหม|อะไร|ですか|ますか|ください)", text)
    )
    return bool(is_question) and not any(
        {"sky", "warning"} & set(figures.cues(s)) for s in statements
    )


def describes_the_sky(text: str) -> bool:
    """Whether a sentence says what the weather is, even with no figure."""
    said = (set(figures.cues(each)) for each in figures.sentences(text) if each[-1] not in "?？")
    return any("sky" in cues and not cues & {"negation", "usual"} for cues in said)
