"""The words for days and hours, which date resolution and the matcher share."""

from functools import cache
from pathlib import Path

from language.folding import fold
from language.lexicon import NUMBER, Lexicon, best_reading, read_vocabulary

VOCABULARY = Path(__file__).with_name("vocabulary")

PARTS_OF_DAY = {
    "dawn": range(7),
    "morning": range(6, 12),
    "noon": range(11, 14),
    "afternoon": range(12, 18),
    "evening": range(17, 22),
    "night": range(18, 24),
    "daytime": range(8, 18),
}
CLOCK_TIMES = frozenset({"clock", "hour", "half_past", "after_six", "twelve"})
TIMES_OF_DAY = frozenset({*PARTS_OF_DAY, *CLOCK_TIMES, "am", "pm"})


def _han_numeral(number: int) -> str:
    tens, ones = divmod(number, 10)
    digits = ("", *"一二三四五六七八九")
    return (digits[tens] if tens > 1 else "") + ("十" if tens else "") + digits[ones]


@cache
def day_lexicon() -> Lexicon:
    numerals = [(_han_numeral(number), str(number)) for number in range(1, 60)]
    slots = {
        NUMBER: Lexicon([*numerals, *read_vocabulary(VOCABULARY / "numbers.toml")]),
        "@": Lexicon(read_vocabulary(VOCABULARY / "months.toml")),
        "&": Lexicon(read_vocabulary(VOCABULARY / "weekdays.toml")),
    }
    return Lexicon(read_vocabulary(VOCABULARY / "days.toml"), slots)


def without_times(phrase: str) -> str:
    """Remove the time of day from a phrase such as "tomorrow evening" or "明晚"."""
    folded = fold(phrase)
    kept = []
    for word in best_reading(day_lexicon().find(folded)):
        first, *rest = word.meaning.split()
        if first not in TIMES_OF_DAY:
            kept.append(first if TIMES_OF_DAY.intersection(rest) else folded[word.start : word.end])
    return " ".join(kept)
