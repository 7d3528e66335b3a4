"""Decides whether the figures in a model's text follow from what it was given."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from agent.grounding import figures
from agent.grounding.figures import ClockTime

ROUNDING = 0.025

_DAY = 24 * 60
_MOST_NUMBERS = 150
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

    def _supports_sentence(self, sentence: str) -> bool:
        text, cues = figures.normalised(sentence), set(figures.cues(sentence))
        is_warning = "warning" in cues and "negation" not in cues
        if is_warning and not _MENTIONS_WARNING.search(self.everything.removesuffix(self._asked)):
            return False
        times = list(figures.clock_times(text))
        chances = figures.percentages(text) if cues & {"chance", "sky"} else ()
        amounts = figures.numbers(text) if is_about_a_rate(sentence, cues) else ()
        return (
            all(self._has_temperature(each, cues) for each in figures.temperatures(text))
            and all(map(self._has_percentage, chances))
            and all(self._has_time(each, times, bool(_NOW.search(text))) for each in times)
            and all(map(self._has_amount, amounts))
        )

    def _has_temperature(self, degrees: float, cues: set[str]) -> bool:
        slack = 2.0 if "rough" in cues else 1.0
        if is_near(degrees, self._fetched_temperatures, slack):  # Spares reading all the rest.
            return True
        known = self._temperatures
        if is_near(degrees, [*known, *self._asked_numbers], slack):
            return True
        converted = [each * 1.8 + 32 for each in known]
        if "°f" in self.everything:
            converted += [(each - 32) / 1.8 for each in known]
        gaps = (abs(a - b) for a, b in product(known, known)) if "compared" in cues else ()
        return is_near(degrees, converted, slack) or is_near(abs(degrees), gaps, 1)

    def _has_percentage(self, percent: float) -> bool:
        known = [
            *figures.percentages(self.everything),
            *map(float, _NAMED_PERCENTAGE.findall(self.everything)),
        ]
        return is_near(percent, known, 1 if percent % 10 else 5) or percent in self._asked_numbers

    def _has_time(self, time: ClockTime, beside: Sequence[ClockTime], is_now: bool) -> bool:
        """`beside` are the sentence's times, of which one may be this one in another zone."""
        slack = 5 if time.is_exact else 30
        gaps = ((minute - at) % _DAY for minute in time.readings for at in self.times)
        if any(min(gap, _DAY - gap) <= slack for gap in gaps):
            return True
        if is_now or time.is_exact:  # Only a round, suggested time can be worked out.
            return False
        for minute in time.readings:
            for found in _TIME_RANGE.findall(self.fetched):
                start, end = (int(found[at]) * 60 + int(found[at + 1]) for at in (0, 2))
                if (minute - start) % _DAY <= (end - start) % _DAY:
                    return True
            if any((minute - at) % _DAY in self._zone_gaps for t in beside for at in t.readings):
                return True
        return False

    def _has_amount(self, amount: float) -> bool:
        rates = [each for each in figures.numbers(self.fetched or self.everything) if each][
            :_MOST_NUMBERS
        ]
        known = [*figures.numbers(self.everything), *self._asked_numbers]
        for quantity in (*self._asked_numbers, 1, 10, 100, 1000, 10_000):
            known += [
                quantity,
                *(value for rate in rates for value in (quantity * rate, quantity / rate)),
            ]
        digits = f"{amount:.10g}".replace(".", "").strip("0")
        return is_near(amount, known, amount * (ROUNDING if len(digits) <= 2 else 0.005))

    @cached_property
    def fetched(self) -> str:
        return figures.normalised("\n".join(self.results))

    @cached_property
    def everything(self) -> str:
        return "\n".join(
            (self.fetched, figures.normalised("\n".join(self.background)), self._asked)
        )

    @cached_property
    def _asked(self) -> str:
        return figures.normalised("\n".join(self.questions))

    @cached_property
    def _asked_numbers(self) -> list[float]:
        return figures.numbers(self._asked)[-_MOST_NUMBERS:]

    @cached_property
    def latest_numbers(self) -> list[float]:
        """The numbers in the question being answered."""
        return figures.numbers(figures.normalised("".join(self.questions[-1:])))

    @cached_property
    def _fetched_temperatures(self) -> set[float]:
        named = map(float, _NAMED_TEMPERATURE.findall(self.fetched))
        return {*figures.temperatures(self.fetched), *named}

    @cached_property
    def _temperatures(self) -> set[float]:
        return {
            *self._fetched_temperatures,
            *figures.temperatures(self.everything[len(self.fetched) :]),
        }

    @cached_property
    def times(self) -> set[int]:
        # Results use the 24-hour clock. In "at 9", a user gives a time with no sign of one.
        fetched = {time.readings[0] for time in figures.clock_times(self.fetched)}
        told = figures.clock_times(self.everything[len(self.fetched) :])
        hours = (int(each) for each in self._asked_numbers if each <= 24)
        bare = {(hour + half) % 24 * 60 for hour in hours for half in (0, 12)}
        return fetched | bare | {minute for time in told for minute in time.readings}

    @cached_property
    def _zone_gaps(self) -> set[int]:
        """The differences, in minutes, between the time zones that the results name."""
        offsets = [
            int(f"{sign}1") * (int(hours) * 60 + int(minutes or 0))
            for sign, hours, minutes in re.findall(r"utc ?([+-])(\d\d?)(?::(\d\d))?", self.fetched)
        ]
        return {(a - b) % _DAY for a, b in product(offsets, offsets) if a != b}


def is_near(value: float, known: Iterable[float], slack: float) -> bool:
    return any(abs(value - each) <= slack for each in known)


def is_about_a_rate(sentence: str, cues: set[str]) -> bool:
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
        or is_about_a_rate(sentence, cues)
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
