"""Answers a question on several sides of the weather with no model, one lookup for each."""

from agent.matcher.reading import Piece, Reading
from domain.dialogue import ToolCall

MAX_LOOKUPS = 3
_IN_ANY_SUMMARY = {"rain", "temperature"}


def topics_of(reading: Reading) -> list[str | None]:
    """Return what is asked about, in order. None is the weather, which an air forecast lacks."""
    abouts = reading.abouts
    named = dict.fromkeys(a for piece in reading.pieces for a in abouts if piece.means(a))
    is_plain = any(piece.meanings == {"weather"} for piece in reading.pieces)
    has_both = abouts == ["air"] and is_plain and not reading.has_only_days("now", "today")
    return [None, *named] if has_both else [*named]


def for_each_topic(
    reading: Reading, calls: tuple[ToolCall, ...]
) -> tuple[tuple[ToolCall, ...], list[Piece]]:
    """Return calls that answer every topic, and the words of those that there is no room for."""
    topics = topics_of(reading)
    if len(topics) < 2 or set(topics) <= _IN_ANY_SUMMARY:
        return calls, []
    if len(topics) * len(calls) > MAX_LOOKUPS:
        return calls, [piece for piece in reading.pieces if piece.means(*reading.abouts)]
    asked = (call.values | {"about": a, "air_quality": None} for call in calls for a in topics)
    names = (call.name for call in calls for _ in topics)
    return tuple(ToolCall.of(n, **values) for n, values in zip(names, asked, strict=True)), []
