"""The words for days and hours, which date resolution and the matcher share."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

from domain.results import BadArguments
from language.folding import fold
from language.lexicon import NUMBER, Lexicon, best_reading, left_over, read_vocabulary

VOCABULARY = Path(__file__).with_name("vocabulary")
MAX_PHRASE_LENGTH = 100
# "The second" may pick from a list, but "the twentieth" is a date.
_LONGEST_LIST = 6
_BETWEEN = re.compile(r"(?:between|между|ระหว่าง)(.+?)(?: and | и |กับ|และ|ถึง)")
_A_BIT_LATER = re.compile(fold("(?<![今明昨傍])晚 ?一點(?![半鐘])"))
_UNTIL_A_NUMBER = re.compile(r"\b(?:until|till|до) (?:1?\d|2[0-4])$")
_DAYS_OF_MONTHS = frozenset({"day_month", "month_day", "day_of_month"})

PARTS_OF_DAY = {
    "dawn": range(7),
    "morning": range(6, 12),
    "noon": range(11, 14),
    "afternoon": range(12, 18),
    "by_day": range(12, 18),
    "evening": range(17, 22),
    "night": range(18, 24),
    "overnight": range(20, 30),
    "late_night": range(22, 30),
    "daytime": range(8, 18),
}
NIGHTS = frozenset({"night", "overnight", "late_night", "of_night"})
CLOCK_TIMES = frozenset({"clock", "hour", "after_dawn", "after_six", "twelve"})
TIMES_OF_DAY = frozenset(
    {*PARTS_OF_DAY, *CLOCK_TIMES, "am", "pm", "of_night", "half", "to_hour", "night_before"}
)

Meanings = dict[str, tuple[int, ...]]
"""The meanings on one side of "to", each with its numbers."""
DayFault = Literal[
    "unread", "impossible", "conflict", "two_ways", "no_trip", "off_trip", "too_far", "lunar"
]


class UnclearDay(BadArguments):
    """A phrase names no one day or time. Its view words `fault` for the user."""

    def __init__(self, fault: DayFault, detail: str, phrase: str = "") -> None:
        how = "Write the day as YYYY-MM-DD or YYYY-MM-DD..YYYY-MM-DD, and the time as HH:MM."
        super().__init__(f"{detail} {how}")
        self.fault = fault
        self.phrase = phrase


def _han_numeral(number: int) -> str:
    tens, ones = divmod(number, 10)
    digits = ("", *"一二三四五六七八九")
    return (digits[tens] if tens > 1 else "") + ("十" if tens else "") + digits[ones]


@cache
def number_lexicon() -> Lexicon:
    numerals = [(_han_numeral(number), str(number)) for number in range(1, 60)]
    return Lexicon([*numerals, *read_vocabulary(VOCABULARY / "numbers.toml")])


@cache
def day_lexicon() -> Lexicon:
    ordinals = list(read_vocabulary(VOCABULARY / "ordinals.toml"))
    slots = {
        NUMBER: number_lexicon(),
        "%": Lexicon(ordinals),
        "^": Lexicon(pair for pair in ordinals if int(pair[1]) > _LONGEST_LIST),
        "@": Lexicon(read_vocabulary(VOCABULARY / "months.toml")),
        "&": Lexicon(read_vocabulary(VOCABULARY / "weekdays.toml")),
    }
    return Lexicon(read_vocabulary(VOCABULARY / "days.toml"), slots)


def read_sides(phrase: str) -> list[Meanings]:
    """Return the meanings before and after "to", or just one set. Every word must be read."""
    if len(phrase) > MAX_PHRASE_LENGTH:
        raise UnclearDay("unread", f"A day is at most {MAX_PHRASE_LENGTH} characters.", phrase)
    text = _BETWEEN.sub(r"\1 .. ", fold(phrase.replace(",", " ").replace("_", " ")))
    text = " ".join(text.split())
    reading = best_reading(day_lexicon().find(text))
    sides: list[Meanings] = [{}]
    is_clear = not left_over(text, reading) and not _A_BIT_LATER.search(text)
    for word in reading:
        if word.meaning == "to":
            sides.append({})
        elif word.meaning == "until":  # Japanese puts it last.
            sides = sides if len(sides) > 1 else [{}, *sides]
        elif word.meaning != "joiner":
            for meaning in word.meaning.split():
                numbers = word.numbers if _takes_numbers(meaning) else ()
                is_clear &= sides[-1].setdefault(meaning, numbers) == numbers
    if any(sides) and not sides[0]:  # "Until Friday"
        sides[0] = {"now": ()}
        if _may_start_that_day(sides[-1]):
            raise UnclearDay("conflict", "Say when the range starts: now, or on that day.", phrase)
    sides = list(filter(None, sides))
    if not is_clear or len(sides) > 2 or (text and not sides):
        raise UnclearDay("unread", f"{phrase!r} was not understood.", phrase)
    is_dated = len(sides) == 2 and sides[0].keys() & _DAYS_OF_MONTHS and not has_time(sides[0])
    if is_dated and "bare_number" not in sides[0] and _UNTIL_A_NUMBER.search(text):
        raise UnclearDay("conflict", "The last number could be a date or an hour.", phrase)
    return sides or [{}]


def _may_start_that_day(end: Meanings) -> bool:
    """Return whether "until" this could mean that day alone, as "until 6pm on Saturday" could."""
    is_coming_night = end.keys() - {"morning", "dawn"} == {"tomorrow"}
    is_another_day = bool(end.keys() - TIMES_OF_DAY - {"today", "now", "bare_number"})
    is_timed = has_time(end) or "bare_number" in end
    return is_timed and is_another_day and not is_coming_night


def has_time(said: Meanings) -> bool:
    return not said.keys().isdisjoint(TIMES_OF_DAY)


def _takes_numbers(meaning: str) -> bool:
    return meaning in CLOCK_TIMES or meaning not in TIMES_OF_DAY


def without_times(phrase: str) -> str:
    """Remove the time of day from a phrase such as "tomorrow evening" or "明晚"."""
    folded = fold(phrase)
    kept: list[str] = []
    was_time = False
    for word in best_reading(day_lexicon().find(folded)):
        first, *rest = word.meaning.split()
        if first in TIMES_OF_DAY or (was_time and first in ("to", "until")):
            was_time = True
        elif first != "joiner":
            was_time = False
            kept.append(first if TIMES_OF_DAY.intersection(rest) else folded[word.start : word.end])
    return " ".join(kept)
