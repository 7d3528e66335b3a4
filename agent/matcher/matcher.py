"""Recognises plain requests, to answer them with no model or to run their tools ahead of it."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import get_args

from agent.matcher.calls import CallBuilder
from agent.matcher.emergency import match_emergency
from agent.matcher.match import Match
from agent.matcher.reading import (
    Reading,
    is_plain,
    read_command,
    read_request,
    tidy,
)
from domain.chat import Chat, Turn, Units
from domain.clock import Clock
from domain.dialogue import ToolCall
from domain.results import BadArguments
from language.folding import fold
from places.choice import picked
from places.gazetteer import Gazetteer
from places.query import PlaceSearch
from places.spelling import name_key

MAX_CHARACTERS = 5000
MAX_REQUEST_CHARACTERS = 300
"""A longer message is read only for an emergency, since it asks more than a guess answers."""
MAX_COMMAND_CHARACTERS = 40
FOLLOW_UP_WINDOW = timedelta(hours=2)


class Matcher:
    def __init__(self, gazetteer: Gazetteer, clock: Clock, tool_names: Iterable[str]) -> None:
        self._gazetteer = gazetteer
        self._clock = clock
        self._tool_names = frozenset(tool_names)

    def match(self, text: str, chat: Chat) -> Match | None:
        written = tidy(text[:MAX_CHARACTERS])
        folded = fold(written)
        now = self._clock()
        if emergency := match_emergency(written, chat, self._gazetteer, now):
            return emergency
        if len(folded) > MAX_REQUEST_CHARACTERS:
            return None
        if len(folded) <= MAX_COMMAND_CHARACTERS and (command := read_command(folded)):
            return self._offered([command], is_whole=True)
        reading = read_request(written, folded, self._gazetteer)
        last = next((turn for turn in chat.turns[-1:] if now - turn.at <= FOLLOW_UP_WINDOW), None)
        if last and last.offered_places and (calls := _with_choice(last, written, self._gazetteer)):
            return self._offered(calls, is_whole=True)
        try:
            return self._offered(*_lookup(CallBuilder(reading, chat, now, last)))
        except BadArguments:
            return None

    def _offered(self, calls: Sequence[ToolCall], is_whole: bool) -> Match | None:
        """Return a match of the calls whose tools are configured, or None if there are none."""
        usable = tuple(dict.fromkeys(call for call in calls if call.name in self._tool_names))
        is_whole = is_whole and set(usable) == set(calls)
        return Match(usable, is_whole, usable, asks_for_live_data=True) if usable else None


def _with_choice(last: Turn, written: str, gazetteer: Gazetteer) -> list[ToolCall]:
    """Repeat the call that asked which place was meant, with the place that the message picks."""
    search = PlaceSearch(gazetteer)
    chosen = picked(search.parse(written), last.offered_places, search)
    if chosen is None:
        return []
    slots = [(call, *pair) for call in last.calls for pair in call.values.items()]
    asked = [slot for slot in slots if name_key(chosen.name) in name_key(str(slot[2]))]
    asked = asked or [slot for slot in slots if slot[1] == "location"]
    if len(asked) != 1:
        return []
    call, key, _ = asked[0]
    return [call.with_values(**{key: chosen.reference})]


def _lookup(request: CallBuilder) -> tuple[list[ToolCall], bool]:
    """Return the lookups that a message asks for, and whether they are all that it asks."""
    reading, last = request.reading, request.last
    is_far_off = reading.has("elsewhen") and not reading.has_day("now", "today", "tomorrow")
    if is_far_off or reading.has("not_weather", "symptom"):
        return [], False
    is_whole = is_plain(reading)
    is_undated = all(day.meanings <= {"now", "today"} for day in reading.days)
    if reading.has("alerts"):
        return request.alerts(), is_whole and is_undated
    # An unknown word may be the place, and a guess at another place is worse than none.
    is_unplaced = reading.has_unknown and reading.locations in ([], ["there"])
    if is_unplaced or reading.has_day("yesterday"):
        return [], False
    if reading.has("weather") or (reading.has("sky") and not reading.has("spots")):
        return request.weather(), is_whole and (is_undated or not reading.has("air"))
    if reading.has("spots"):
        return request.spots(), is_whole and is_undated
    if reading.has("not_clock"):
        return [], False
    if reading.has("time"):
        return request.time(), is_whole and is_undated and bool(reading.places or reading.days)
    if reading.has_unknown or not last:
        return [], False
    # A change of unit is a preference too, which is the model's to save.
    is_whole = is_whole and not reading.has(*get_args(Units))
    return request.follow_up(), is_whole and _is_only_a_follow_up(reading, last)


def _is_only_a_follow_up(reading: Reading, last: Turn) -> bool:
    """Return whether this must be a follow-up. A bare "Monday" may answer the model's question."""
    was_asked = bool(last.places) and last.answer.rstrip().endswith(("?", "？"))
    is_one_subject = len({call.name for call in last.calls}) == 1
    return is_one_subject and (reading.has("follow") or not was_asked)
