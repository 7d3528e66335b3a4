"""Reads questions about the calendar that have no word for "date": "is the 22nd a Tuesday?"."""

from dataclasses import replace

from agent.matcher.background import Background
from agent.matcher.reading import Piece, Reading
from language.day_calendar import FEASTS
from language.written_dates import DATES

_ASKS_THE_DATE = frozenset({"time", "date", "asks"})
_SMALL_WORDS = frozenset(
    {"asks", "grammar", "filler", "topic", "joiner", "located", "greeting", "copula", "instead"}
)
_DATED = (*DATES, "day_of_month", "nth_weekday", "final_weekday", *FEASTS)
_NEAR_DAYS = ("today", "tomorrow", "day_after", "yesterday")


def as_calendar_question(reading: Reading, background: Background) -> Reading:
    """Return the reading with the words that ask for a day's date marked so, if it has them."""
    last = background.last
    if not reading.days or (last and last.answer.rstrip().endswith(("?", "？"))):
        return reading
    others = [piece for piece in reading.pieces if piece not in reading.days]
    rest = [piece for piece in others if not piece.meanings <= _SMALL_WORDS]
    if not rest:
        asking = _supposed_day(reading)
    elif len(rest) == 1 and rest[0].means("when") and reading.has_day(*_DATED):
        # After other talk, "when on the 25th?" is about that.
        asking = rest if not last or reading.has_day(*FEASTS) else []
    else:
        return reading
    pieces = (replace(p, meanings=_ASKS_THE_DATE) if p in asking else p for p in reading.pieces)
    return Reading(reading.written, tuple(pieces)) if asking else reading


def _supposed_day(reading: Reading) -> list[Piece]:
    """Return "Monday" in "is today Monday?", which the true date confirms or corrects."""
    if len(reading.days) != 2:
        return []
    day, supposed = reading.days
    opens = any(
        piece.text.casefold() in ("is", "is the") for piece in reading.pieces[: day.position]
    )
    between = reading.pieces[day.position + 1 : supposed.position]
    is_linked = reading.is_question and any(each.means("copula", "topic") for each in between)
    if day.means(*_NEAR_DAYS):
        fits = supposed.means("weekday", *DATES, "day_of_month")
    else:
        fits = day.means(*_DATED) and supposed.means("weekday", "weekend")
    is_bare = all(len(each.meanings) == 2 for each in reading.days)  # Not "tonight", "next Monday".
    return [supposed] if fits and is_bare and (opens or is_linked) else []
