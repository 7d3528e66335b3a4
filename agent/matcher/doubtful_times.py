"""Leaves unread the words that look like a day or an hour, but may mean something else."""

from dataclasses import replace

from agent.matcher.reading import DAY, Piece, Reading
from language.day_words import PARTS_OF_DAY
from language.folding import fold

_A_LITTLE, _FOR_A_WHILE = fold("一點"), fold("一時")
_FROM = frozenset(map(fold, ("from", "с", "со", "從", "ตั้งแต่")))
_UNREAD = frozenset({"unknown", "elsewhen"})


def without_doubtful_times(reading: Reading) -> Reading:
    """Return the reading with such words unknown, so that the model decides."""
    if not reading.days:
        return reading
    doubtful = [
        piece
        for piece in reading.pieces
        if (piece.means("hour") and _is_no_hour(piece, reading)) or _is_open_start(piece, reading)
    ]
    if not doubtful:
        return reading
    pieces = (replace(p, meanings=_UNREAD) if p in doubtful else p for p in reading.pieces)
    return replace(reading, pieces=tuple(pieces))


def _is_no_hour(piece: Piece, reading: Reading) -> bool:
    """Whether it may be "a little" (冷一點), "for a while" (一時雨) or "3 hours" (на 3 часа)."""
    text = fold(piece.text)
    before, after = _beside(piece, reading, -1), _beside(piece, reading, 1)
    if after and after.text.casefold() == "to" and text.startswith("at "):
        return True  # "At 10 to 3" is 2:50.
    if "час" in text and (lead := _beside(piece, reading, -3)) and before and before.means("to"):
        return fold(lead.text) == "на"  # "На 2-3 часа"
    if any(each and each.means("to") for each in (before, after)):
        return False  # The ends of a range explain each other.
    if text == _A_LITTLE:  # 下午一點 is an hour, but 晚一點 is "a bit later".
        follows_a_part = before and before.means(*PARTS_OF_DAY) and len(before.text) > 1
        return not follows_a_part or bool(after and after.means("sky"))
    if "час" in text and not text.startswith("в "):
        is_at = before and fold(before.text) == "в"
        return not (is_at or reading.has_day(*PARTS_OF_DAY, "of_night"))
    return text == _FOR_A_WHILE


def _is_open_start(piece: Piece, reading: Reading) -> bool:
    """Whether it is the "from" of "from 6pm", which asks about more than that one hour."""
    if not piece.means("joiner") or fold(piece.text) not in _FROM or reading.has_day("to"):
        return False
    after = _beside(piece, reading, 1)
    # Russian "с утра" is simply "in the morning".
    return bool(
        after and after.means(DAY) and not after.means("now") and fold(after.text) != "утра"
    )


def _beside(piece: Piece, reading: Reading, step: int) -> Piece | None:
    at = piece.position + step
    return reading.pieces[at] if 0 <= at < len(reading.pieces) else None
