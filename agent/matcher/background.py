"""What a message leaves unsaid: the topic that it may follow up, and the place that it implies."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from agent.matcher.fallback import COURTESY, NOT_UNDERSTOOD, offered_lookup
from agent.matcher.reading import request_lexicon, tidy
from domain.chat import Chat, Turn
from domain.place import Place
from language.dates import DayRange
from language.folding import fold
from language.lexicon import best_reading, left_over
from places.nearness import is_same_metro_area
from places.whereabouts import likely_zone, whereabouts

FOLLOW_UP_WINDOW = timedelta(hours=2)
_MAX_COURTESY_CHARACTERS = 40
_SAME_POINT_KM = 0.05
_ASIDES = (COURTESY, NOT_UNDERSTOOD, "show_help", "manage_settings")


@dataclass(frozen=True)
class Background:
    chat: Chat
    now: datetime

    @cached_property
    def last(self) -> Turn | None:
        """The latest recent turn with a topic. Thanks, help and the like do not end one."""
        for turn in reversed(self.chat.turns):
            if self.now - turn.at > FOLLOW_UP_WINDOW:
                break
            if offered := next(filter(None, map(offered_lookup, turn.calls)), None):
                return replace(turn, calls=(offered,))
            if turn.offered_places or not _is_aside(turn):
                return turn
        return None

    @cached_property
    def own_place(self) -> Place | None:
        return whereabouts(self.chat, self.now)

    @property
    def local_now(self) -> datetime:
        return self.now.astimezone(likely_zone(self.chat, self.now))

    @property
    def knows_a_place(self) -> bool:
        return bool(self.own_place or self.chat.recent_places or self.chat.preferences.trip)

    @property
    def is_topic_unknown(self) -> bool:
        """Whether the model last talked about something, perhaps a place, with no lookup of it."""
        last = self.last
        return bool(last and not last.places and (not last.calls or last.has_outside_text))

    @property
    def is_topic_elsewhere(self) -> bool:
        """Whether the last turn was about places, none of them known to be where the user is."""
        own, places = self.own_place, self.last.places if self.last else ()
        return bool(places) and not any(own and is_same_metro_area(own, each) for each in places)

    def on_clock_of(self, turn: Turn) -> datetime:
        """Return when a turn was asked, on the clock of the place that it was about."""
        return turn.at.astimezone(turn.places[0].zone if turn.places else self.local_now.tzinfo)

    def is_at_pin(self, place: Place) -> bool:
        """Whether "here" still means the shared location that this place was."""
        pin = self.chat.preferences.pin
        return bool(pin and pin == self.own_place and pin.distance_km(place) < _SAME_POINT_KM)

    def implied_place(self, days: DayRange | None = None) -> str:
        """Return the place for a message that names none: the topic's, or else the user's own."""
        last, trip = self.last, self.chat.preferences.trip
        if self.is_topic_elsewhere:
            return "there"
        is_later = days and days.last > self.local_now.date()
        if trip and days and is_later and trip.place_on(days.first):
            return "trip"
        calls = last.calls if last and len(last.places) == 1 else ()
        is_named = any("location" in call.values for call in calls)
        return "here" if self.own_place and not is_named else "there"


def _is_aside(turn: Turn) -> bool:
    if turn.calls:
        return all(call.name in _ASIDES for call in turn.calls)
    if len(turn.question) > _MAX_COURTESY_CHARACTERS:
        return False
    folded = fold(tidy(turn.question))
    words = best_reading(request_lexicon().find(folded))
    is_polite = all(word.meaning.startswith(("greeting", "thanks", "filler")) for word in words)
    return is_polite and not left_over(folded, words)
