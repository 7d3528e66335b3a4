"""Finds the temperatures, percentages, clock times and amounts of money in a sentence."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from language.folding import fold
from language.lexicon import Lexicon, best_reading, read_vocabulary
from language.numerals import with_digits

CURRENCIES = {"yen", "taiwan_dollar", "dollar", "euro", "baht", "yuan", "ruble", "won", "pound"}
CURRENCY_SIGN = re.compile("[$¥€£฿₽₩]")

_DOLLARS = ("dollar", "taiwan_dollar")
_MAY_MEAN = {
    "money": tuple(CURRENCIES),
    "dollar": _DOLLARS,
    "$": _DOLLARS,
    "¥": ("yen", "yuan"),
    "€": ("euro",),
    "£": ("pound",),
    "฿": ("baht",),
    "₽": ("ruble",),
    "₩": ("won",),
}
_NUMBER = r"\d{1,15}(?:\.\d{1,12})?"
_MINUS = r"(?:(?<![\d°cf度])-|minus |零下|マイナス|氷点下|冰点下|ติดลบ ?|ลบ ?|минус )"
_SIGNED = rf"({_MINUS})?\+?(?<![\d.])({_NUMBER})"
_TO = r" ?(?:-|~|〜|/|\.\.\.?|to|and|到|至|から|ถึง|до) ?"
_DEGREES = r" ?(?:°(?![nsew]\b)|[cf](?![a-z])|度(?![目も])|degree|celsius|fahren|องศา|градус)"
_TEMPERATURE = re.compile(rf"(?:{_SIGNED}{_TO})?{_SIGNED}{_DEGREES}")
_TEMPERATURE_AFTER_WORD = re.compile(
    r"(?:(?:highs?|lows?) (?:of|near|around)|temperature (?:is|of)|feels like|気温は|气温は?|อุณหภูมิ"
    rf"|температура) ?(?:{_SIGNED}{_TO})?{_SIGNED}(?![\d:时点月日]|\.\d| ?[a-zа-я°%])"
)
_PERCENT = re.compile(
    rf"(?:({_NUMBER}){_TO})?({_NUMBER}) ?(?:%|per ?cent|パーセント|เปอร์เซ็นต์|процент)"
    rf"|(?:分之|ร้อยละ ?)({_NUMBER})|(?<!\d)(\d)[成割]"
)
_AMOUNTS = re.compile(rf" ?({_NUMBER})(?: ?[-~〜] ?({_NUMBER}))? ?")
_CLOCK = re.compile(
    r"(?:(?P<morning>上午|早上|凌晨|清晨|午前|朝)|(?P<evening>下午|晚上|傍晚|午后|夕方))?の? ?"
    r"(?<!\d)(?<!\d:)(?P<hour>[012]?\d)(?:"
    r":(?P<minute>[0-5]\d)(?!\d)(?::\d\d)? ?(?P<half>[ap](?=\.?m\b))?"
    r"|\.(?P<dotted>[0-5]\d) ?น"
    r"| ?(?P<bare>[ap])\.?m\b"
    r"|(?:[点时](?![间点])| ?(?:o'clock|โมง|นาฬิกา))"
    r"(?:(?P<han>[0-5]?\d)分|(?P<and_a_half>半))?"
    r")"
)
_RUSSIAN_HOUR = re.compile(
    r"\b(?:в|до|с|к|после|около) ([012]?\d)(?= (?:час|утра|вечера|дня|ночи))"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:t(?=\d))?|(?<!\d)\d{1,2}月\d{1,2}[日号]|\d{4}年")
# 一点 is nearly always "a little", and 一度 "once".
_NOT_A_COUNT = re.compile("(?<![十下午晨])一(?=[点度时成割])")
_SENTENCE = re.compile(r".+?(?:[。!?;\n]|\.(?= |$)|$)", re.DOTALL)
_HALF_DAY = 12 * 60


class ClockTime(NamedTuple):
    readings: tuple[int, ...]
    """Minutes after midnight. There are two when it could be morning or evening."""
    is_exact: bool
    """It gives minutes as well as the hour."""


class StatedPrice(NamedTuple):
    amount: float
    unit: str
    """The currency's name or sign, as written."""


@cache
def _cues() -> Lexicon:
    return Lexicon(read_vocabulary(Path(__file__).with_name("cues.toml")))


def normalised(text: str) -> str:
    """Return the text folded, with numbers as digits, one kind of dash, and no dates."""
    lines = (_NOT_A_COUNT.sub("", fold(line)) for line in re.sub("[−–—‐…]", "-", text).splitlines())
    return _DATE.sub(" ", with_digits("\n".join(lines)))


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def cues(sentence: str) -> list[str]:
    """Return the meanings, from cues.toml, of the words in a sentence that is not normalised."""
    return [word.meaning for word in best_reading(_cues().find(fold(sentence)))]


def temperatures(text: str) -> Iterator[float]:
    for pattern in (_TEMPERATURE, _TEMPERATURE_AFTER_WORD):
        for found in pattern.finditer(text):
            for minus, digits in (found.group(1, 2), found.group(3, 4)):
                if digits:
                    yield -float(digits) if minus else float(digits)


def percentages(text: str) -> Iterator[float]:
    for *plain, tenths in _PERCENT.findall(text):
        yield from (float(each) for each in plain if each)
        if tenths:
            yield float(tenths) * 10


def clock_times(text: str) -> Iterator[ClockTime]:
    for found in _CLOCK.finditer(_RUSSIAN_HOUR.sub(r" \1时", text)):
        hour, half = int(found["hour"]), found["half"] or found["bare"]
        if hour < 12 and (found["morning"] or found["evening"]):
            half = "a" if found["morning"] else "p"
        written = found["minute"] or found["dotted"] or found["han"]
        minute = 30 if found["and_a_half"] else int(written or 0)
        if hour > 24:
            continue
        at = (hour % 12 + 12 * (half == "p") if half else hour % 24) * 60 + minute
        is_clear = half or hour > 12 or found["hour"].startswith("0")
        readings = (at,) if is_clear else (at, (at + _HALF_DAY) % (2 * _HALF_DAY))
        yield ClockTime(readings, is_exact=minute % 30 != 0)


def prices(text: str) -> Iterator[StatedPrice]:
    """Yield each number that stands beside a currency's name or sign, and a range's other end."""
    units = list(_units(text))
    after = {start: text[start:end] for start, end, _ in units}
    before = {end: text[start:end] for start, end, _ in units}
    for found in _AMOUNTS.finditer(text):
        if unit := after.get(found.end()) or before.get(found.start()):
            yield from (StatedPrice(float(each), unit) for each in found.groups() if each)


def currencies(text: str) -> set[str]:
    """Return every currency that the text may be naming."""
    return {name for _, _, meaning in _units(text) for name in _MAY_MEAN.get(meaning, (meaning,))}


def _units(text: str) -> Iterator[tuple[int, int, str]]:
    for word in best_reading(_cues().find(text)):
        if word.meaning in CURRENCIES or word.meaning in _MAY_MEAN:
            yield word.start, word.end, word.meaning
    yield from ((*sign.span(), sign[0]) for sign in CURRENCY_SIGN.finditer(text))


def numbers(text: str) -> list[float]:
    return [float(each) for each in re.findall(_NUMBER, text)]
