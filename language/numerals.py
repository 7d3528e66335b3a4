"""Rewrites numbers that are spelt out, or grouped, as plain digits."""

import re

_HAN_DIGITS = dict(zip("〇一二三四五六七八九两零", (*range(10), 2, 0), strict=True))
_HAN_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10_000}
_HAN = re.compile(
    r"(?:\d[\d.]{0,12}(?=[千万])|[〇一二三四五六七八九两十百千万])(?:\d{1,4}|[〇一二三四五六七八九两十百千万]|零(?!下)){0,12}"
)
_HAN_PIECE = re.compile(r"\d+(?:\.\d+)?|[^.]")
_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH_VALUES = {word: value for value, word in enumerate(_ONES.split())} | {
    word: value * 10 for value, word in enumerate(_TENS.split(), 2)
}
_ENGLISH = re.compile(
    r"\b(?:({tens})(?:[- ]({ones}))?|({ones}))\b".format(
        tens=_TENS.replace(" ", "|"), ones=_ONES.replace(" ", "|")
    )
)
_THAI_DIGITS = str.maketrans("๐๑๒๓๔๕๖๗๘๙", "0123456789")
_GROUPED = re.compile(r"(?<![\d.,:])[1-9]\d{0,2}(?:[, ]\d{3})+(?![\d:])")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,4}(?![\d:,]))")


def with_digits(folded: str) -> str:
    """Return folded text in which 三万五 is 35000, "twenty-five" 25 and "1 234,5" 1234.5."""
    text = _GROUPED.sub(lambda found: re.sub("[, ]", "", found[0]), folded.translate(_THAI_DIGITS))
    text = _DECIMAL_COMMA.sub(".", text)
    text = _HAN.sub(lambda found: f"{_han_value(found[0]):.10g}", text)
    return _ENGLISH.sub(
        lambda found: str(sum(_ENGLISH_VALUES[w] for w in found.groups() if w)), text
    )


def _han_value(numeral: str) -> float:
    total = section = digit = 0.0
    last_unit = 10
    for piece in _HAN_PIECE.findall(numeral):
        if piece not in _HAN_UNITS:
            digit = _HAN_DIGITS[piece] if piece in _HAN_DIGITS else float(piece)
            last_unit = last_unit if digit else 10  # After a zero, the digit counts as itself.
            continue
        last_unit = _HAN_UNITS[piece]
        if last_unit == 10_000:
            total, section = ((section + digit) or 1) * last_unit, 0
        else:
            section += (digit or 1) * last_unit
        digit = 0
    # A lone last digit counts in the next unit down: 三万五 is 35,000.
    return total + section + (digit * last_unit / 10 if digit < 10 else digit)
