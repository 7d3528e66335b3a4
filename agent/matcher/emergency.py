"""Recognises a cry for help, or a request for emergency numbers."""

from datetime import datetime

from agent.matcher.calls import SPOTS
from agent.matcher.match import Match
from agent.matcher.reading import Reading, is_plain, read_request, request_lexicon
from domain.chat import Chat
from domain.dialogue import ToolCall
from language.folding import fold
from places.gazetteer import Gazetteer

EMERGENCY = "show_emergency"
_MAX_READ_CHARACTERS = 300


def match_emergency(written: str, chat: Chat, gazetteer: Gazetteer, now: datetime) -> Match | None:
    """Return the calls that an emergency needs, or None if the message is about something else."""
    folded = fold(written)
    if len(folded) > _MAX_READ_CHARACTERS:
        said = {each for word in request_lexicon().find(folded) for each in word.meaning.split()}
        call = ToolCall.of(EMERGENCY, ambulance_now="medical" in said or None)
        return Match((call,), without_model=(call,)) if "crisis" in said else None
    reading = read_request(written, folded, gazetteer)
    calls = tuple(_emergency(reading))
    is_whole = is_plain(reading) and not reading.days and not reading.has("crisis")
    return Match(calls, is_whole, calls) if calls else None


def _emergency(reading: Reading) -> list[ToolCall]:
    location = next(iter(reading.names), None)
    calls = [
        ToolCall.of(EMERGENCY, location=location, ambulance_now=reading.has("medical") or None)
    ]
    if reading.has("hospital") and reading.has("symptom", "crisis", "emergency"):
        return [*calls, ToolCall.of(SPOTS, location=location or "here", category="hospital")]
    is_asked = reading.has("emergency") and (
        not reading.has_unknown or reading.has("symptom", "cry")
    )
    return calls if is_asked or reading.has("crisis") else []
