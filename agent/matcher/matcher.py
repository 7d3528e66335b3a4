"""Recognises plain requests, to answer them with no model or to run their tools ahead of it.

Code answers only a message whose every word the calls account for. It guesses only when no
unknown word touches the place or the day, and a guess is never the answer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from agent.matcher.adjacent_days import with_adjacent_day
from agent.matcher.background import Background
from agent.matcher.calendar_questions import as_calendar_question
from agent.matcher.calls import CallBuilder
from agent.matcher.certainty import is_certain
from agent.matcher.commands import read_command
from agent.matcher.corrections import corrected
from agent.matcher.coverage import is_in_doubt, safe_offer, subject_of, unread_pieces
from agent.matcher.dish_names import with_dish_names
from agent.matcher.doubtful_times import without_doubtful_times
from agent.matcher.emergency import calls_for_trouble, match_emergency
from agent.matcher.fallback import NOT_UNDERSTOOD, not_understood, offered_lookup, small_talk
from agent.matcher.live_data import asks_for_live_data
from agent.matcher.match import Match
from agent.matcher.reading import read_request, tidy
from agent.matcher.searches import Search
from agent.matcher.topics import for_each_topic
from domain.chat import Chat, Turn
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


class Matcher:
    def __init__(self, gazetteer: Gazetteer, clock: Clock, tool_names: Iterable[str]) -> None:
        self._gazetteer = gazetteer
        self._clock = clock
        self._tool_names = frozenset(tool_names)

    def match(self, text: str, chat: Chat) -> Match | None:
        """Return what the message asks for, in calls of the tools that are configured."""
        written = tidy(text[:MAX_CHARACTERS])
        now = self._clock()
        if emergency := match_emergency(written, chat, self._gazetteer, now):
            return emergency
        match = self._read(written, Background(chat, now))
        if not match.is_whole:
            match = replace(match, without_model=self._or_emergency(match, written))
        calls, without_model = self._usable(match.calls), self._usable(match.without_model)
        is_whole = match.is_whole and set(calls) == set(match.calls)
        if not (calls or without_model or match.asks_for_live_data):
            return None
        return replace(match, calls=calls, is_whole=is_whole, without_model=without_model)

    def _or_emergency(self, match: Match, written: str) -> tuple[ToolCall, ...]:
        """Give the emergency card, and not an apology, to a message that tells of trouble."""
        replies = match.without_model
        if not replies or replies[0].name != NOT_UNDERSTOOD:
            return replies
        is_request = match.asks_for_live_data or offered_lookup(replies[0]) is not None
        return calls_for_trouble(written, self._gazetteer, is_request) or replies

    def _usable(self, calls: Sequence[ToolCall]) -> tuple[ToolCall, ...]:
        return tuple(dict.fromkeys(call for call in calls if call.name in self._tool_names))

    def _read(self, written: str, background: Background) -> Match:
        folded, last = fold(written), background.last
        if len(folded) > MAX_REQUEST_CHARACTERS:
            return Match(without_model=(ToolCall.of(NOT_UNDERSTOOD),))
        command = read_command(folded)
        if command and command.name in self._tool_names:
            return Match((command,), True, (command,))
        if last and last.offered_places and (call := _with_choice(last, written, self._gazetteer)):
            return Match((call,), True, (call,), asks_for_live_data=True)
        expects_place = bool(last and last.calls_awaiting_pin)
        read = partial(read_request, written, folded, self._gazetteer, expects_place)
        reading = read()
        if reading.has_search_words and not Search(reading).is_meant:
            plain = read(may_be_search=False)
            # The plainer reading must not lose a word that spoils a search: "outside Kyoto".
            reading = reading if plain.has("spots") and reading.unknown else plain
        reading = without_doubtful_times(reading)
        reading = with_dish_names(corrected(with_adjacent_day(reading, background)))
        reading = as_calendar_question(reading, background)
        try:
            return _lookup(CallBuilder(reading, background))
        except BadArguments:
            match = _lookup(CallBuilder(reading.without_days(), background))
            is_live = asks_for_live_data(reading, subject_of(reading), background)
            return replace(match, asks_for_live_data=is_live)


def _with_choice(last: Turn, written: str, gazetteer: Gazetteer) -> ToolCall | None:
    """Repeat the call that asked which place was meant, with the place that the message picks."""
    search, offered = PlaceSearch(gazetteer), last.offered_places
    query = search.parse(written)
    names = {name_key(search.parse(last.unclear_name).name), *(name_key(p.name) for p in offered)}
    if len(query.qualifiers) == 1 and name_key(query.name) in names:
        query = search.parse(query.qualifiers[0].text)  # "Portland, Maine" says what "Maine" does.
    labelled = [place for place in offered if name_key(place.title) == name_key(written)]
    chosen = labelled[0] if len(labelled) == 1 else picked(query, offered, search)
    if chosen is None or not last.unclear_name:
        return None
    repeated = (call.replacing(last.unclear_name, chosen.reference) for call in last.calls)
    changed = [
        new for new, old in zip(repeated, last.calls, strict=True) if new.values != old.values
    ]
    return changed[0] if len(changed) == 1 else None


def _lookup(builder: CallBuilder) -> Match:
    """Return the lookups that a message asks for. Raises BadArguments for an unclear day."""
    reading, background = builder.reading, builder.background
    subject = subject_of(reading)
    calls = tuple(builder.calls_for(subject))
    unread = unread_pieces(reading, subject, calls)
    is_live = asks_for_live_data(reading, subject, background)
    if not calls or (unread and subject == "follow_up"):
        reply = small_talk(reading) or not_understood(reading, unread, None)
        return Match(without_model=(reply,), asks_for_live_data=is_live)
    fallback = calls
    if subject == "weather" and not unread:
        fallback, unread = for_each_topic(reading, calls)
    if unread:
        fallback = (not_understood(reading, unread, safe_offer(reading, subject, calls)),)
    if is_in_doubt(reading, subject) or not builder.is_worth_guessing(subject):
        return Match(without_model=fallback, asks_for_live_data=is_live)
    is_whole = not unread and is_certain(builder, subject)
    is_placed = bool(reading.names or background.knows_a_place)
    return Match(calls, is_whole, fallback, is_live or (is_whole and is_placed))
