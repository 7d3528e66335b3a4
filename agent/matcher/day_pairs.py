"""Tells when two days are asked about together: "Saturday and Sunday"."""

from collections.abc import Callable, Sequence

from agent.matcher.reading import Piece, Reading
from language.dates import DayRange

_SINGLE_DAYS = ("weekday", "today", "tomorrow", "day_after", "third_day")


def is_run_of_days(
    reading: Reading, days: Sequence[Piece], resolve: Callable[[str], DayRange]
) -> bool:
    """Return whether these are one day and the next, with only "and" or "or" between them."""
    if len(days) != 2 or not all(day.means(*_SINGLE_DAYS) for day in days):
        return False
    between = reading.pieces[days[0].position + 1 : days[1].position]
    links = [piece for piece in between if not piece.means("joiner", "located")]
    if len(links) != 1 or not links[0].means("and", "either"):
        return False
    first, second = (resolve(day.text) for day in days)
    return not (first.hours or second.hours) and (second.last - first.last).days == 1
