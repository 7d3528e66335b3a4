"""Builds the reply to a message that was not read whole, for when no model can answer it."""

from collections.abc import Sequence

from agent.matcher.misspelt_days import resembles_day
from agent.matcher.reading import Piece, Reading, retyped
from domain.dialogue import ToolCall
from language.folding import fold

COURTESY, NOT_UNDERSTOOD = "return_courtesy", "say_not_understood"
MAX_QUOTES = 3
MAX_QUOTE_CHARACTERS = 60

_SUBJECTS = ("weather", "sky", "time", "spots", "alerts")
_POLITE = ("greeting", "thanks", "filler", "topic")


def small_talk(reading: Reading) -> ToolCall | None:
    """Return the reply to a bare greeting, thanks, place name or unit."""
    rest = [piece for piece in reading.pieces if not piece.means(*_POLITE)]
    if not rest and reading.has("greeting", "thanks"):
        return ToolCall.of(COURTESY, kind="greeting" if reading.has("greeting") else "thanks")
    rest = [piece for piece in rest if not piece.means("located", "joiner", "follow")]
    if len(rest) == 1 and rest[0].means("fahrenheit", "celsius"):
        return ToolCall.of("manage_settings", action="show")
    if len(rest) == 1 and reading.names:
        return ToolCall.of("offer_place", location=reading.names[0])
    return None


def not_understood(reading: Reading, unread: Sequence[Piece], lookup: ToolCall | None) -> ToolCall:
    """Return the reply that quotes the unread words, and offers `lookup` for the rest."""
    quotes = _quotes(reading, unread)
    lacks_day = (
        lookup is not None
        and "weather" in lookup.name
        and (reading.has("elsewhen") or any(resembles_day(fold(each)) for each in quotes))
    )
    return ToolCall.of(
        NOT_UNDERSTOOD,
        unread=quotes,
        lookup=lookup and lookup.name,
        lookup_arguments=lookup and lookup.arguments,
        lacks_day=lacks_day or None,
        is_about_a_place=(lookup is None and reading.has("place", *_SUBJECTS)) or None,
    )


def offered_lookup(call: ToolCall) -> ToolCall | None:
    """Return the lookup that an earlier `not_understood` offered, if this call is one."""
    values = call.values if call.name == NOT_UNDERSTOOD else {}
    return ToolCall(values["lookup"], values["lookup_arguments"]) if "lookup" in values else None


def _quotes(reading: Reading, unread: Sequence[Piece]) -> list[str]:
    """Quote each run of unread words, with any small words inside it, unless it is only those."""
    runs: list[list[Piece]] = []
    for piece in unread:
        between = reading.pieces[runs[-1][-1].position + 1 : piece.position] if runs else ()
        if runs and all(each.means("grammar", "joiner", "located", "topic") for each in between):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    runs = [run for run in runs if not all(piece.means("talk") for piece in run)]
    texts = (reading.written[run[0].start : run[-1].end] for run in runs[:MAX_QUOTES])
    return [retyped(text)[:MAX_QUOTE_CHARACTERS] for text in texts]
