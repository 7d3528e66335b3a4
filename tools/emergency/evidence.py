"""Works out which country the user is in. A name inside a sentence is not evidence."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

from domain.chat import Turn
from domain.place import Place
from language.folding import fold
from places.borders import countries_across_border
from places.gazetteer import Gazetteer
from places.link_reading import parse_map_link
from places.named import places_named
from places.query import PlaceSearch
from places.spelling import name_key
from places.whereabouts import USUAL_COUNTRIES
from tools.context import ToolContext
from tools.emergency.candidates import Candidates, candidates_at, candidates_named, countries_of
from tools.emergency.numbers import NUMBERS
from tools.emergency.results import COUNTRY_PREFIX, EMERGENCY, CountryNeeded, EmergencyHelp
from tools.emergency.scenes import PlaceInCry, places_in_cry
from tools.notebook.map_links import find_map_link

MAX_LIKELY = 4
STATEMENT_LASTS = timedelta(hours=4)
STORY_LASTS = timedelta(minutes=30)
_WHERE_LINE_IS_USED = ("JP", "TW", "TH")


@dataclass(frozen=True)
class Evidence:
    context: ToolContext
    location: str
    """The call's argument, which may be only a model's guess."""

    @property
    def is_new_pin(self) -> bool:
        """Whether the call is being repeated for a location that was shared just now."""
        return bool(self._pin) and self.location == "here" and not self.context.question

    def verdict(self) -> EmergencyHelp | CountryNeeded:
        """Return the one country that the evidence shows, or else every candidate."""
        if self.location.startswith(COUNTRY_PREFIX) and self._given and not self.context.question:
            return self._given[0]  # The user tapped it.
        candidates = self._candidates()
        if denied := self._denied:
            candidates = [each for each in candidates if each.country not in denied]
        countries = countries_of(candidates)
        elsewhere = self._scenes_outside(countries)[:MAX_LIKELY]
        if len(countries) == 1 and not self._denied_pin:
            others = [code for code in self._mentioned if code not in countries][:MAX_LIKELY]
            return replace(candidates[0], mentioned=tuple(others), elsewhere=tuple(elsewhere))
        guesses = elsewhere if countries else self._guesses()
        likely = [*countries, *(code for code in guesses if code not in denied)]
        # A denial may have been misread, so the pin's country stays on the list, last.
        likely = likely[: MAX_LIKELY - 1] + held if (held := self._denied_pin) else likely
        return CountryNeeded(tuple(likely[:MAX_LIKELY]), has_pin=bool(self._pin))

    def _candidates(self) -> Candidates:
        if self.is_new_pin:
            return self._pinned
        chat, now = self.context.chat, self.context.now()
        trip = chat.preferences.trip
        planned = candidates_at(trip.place_at(now) if trip else None, "trip")
        said = self._said_now or self._said_before()
        known = [*self._pinned, *said, *planned] or candidates_at(chat.default_place, "operator")
        if any(place.is_stated_outright for place in self._named):
            known = [*said, *known]  # Their words are newer than the pin.
        if self._is_answer(self.context.question, chat.turns[-1:]):
            known = [*said, *self._pinned]  # They were asked, or are correcting the card.
        if known:
            # "Songshan" agrees with a pin in Taiwan, although Japan has one too.
            agrees = not set(countries_of(known)).isdisjoint(countries_of(self._given))
            return known if agrees else [*known, *self._given]
        return self._given if self._is_given_borne_out() else []

    @property
    def _pin(self) -> Place | None:
        return self.context.chat.preferences.pin

    @property
    def _gazetteer(self) -> Gazetteer:
        return self.context.providers[Gazetteer]

    @cached_property
    def _pinned(self) -> Candidates:
        if not self._pin:
            return []
        across = countries_across_border(self._gazetteer, self._pin)
        return candidates_at(self._pin, "pin") + [
            EmergencyHelp(code) for code in across if code in NUMBERS
        ]

    @cached_property
    def _given(self) -> Candidates:
        return self._resolved(self.location)

    @cached_property
    def _mentioned(self) -> list[str]:
        """The countries of the places in the story, with those after "in" first."""
        return self._worth_listing(sorted(self._told, key=lambda place: not place.follows_in))

    def _worth_listing(self, places: Iterable[PlaceInCry]) -> list[str]:
        """Return their countries. One with no number must be a scene, or be named itself."""
        return countries_of(
            each
            for place in places
            for each in self._resolved(place.name)
            if each.country in NUMBERS
            or (each.place and (place.is_scene or each.place.kind == "country"))
        )

    def _scenes_outside(self, countries: list[str]) -> list[str]:
        """Return the other countries where it may be happening. A local namesake wins."""
        scenes = (self._worth_listing([place]) for place in self._told if place.is_scene)
        abroad = (code for each in scenes if set(each).isdisjoint(countries) for code in each)
        return list(dict.fromkeys(abroad))

    @cached_property
    def _story(self) -> str:
        """The question or, if it names no place ("SOS"), the message just before it."""
        turns = self.context.chat.turns
        if self._named or self.is_new_pin or not turns:
            return self.context.question
        last = turns[-1]
        was_lookup = last.places and not any(call.name == EMERGENCY for call in last.calls)
        is_recent = self.context.now() - last.at <= STORY_LASTS
        return last.question if is_recent and not was_lookup else self.context.question

    @cached_property
    def _told(self) -> list[PlaceInCry]:
        return [each for each in places_in_cry(self._story, self._gazetteer) if not each.is_denied]

    @cached_property
    def _named(self) -> list[PlaceInCry]:
        return places_in_cry(self.context.question, self._gazetteer)

    @cached_property
    def _denied(self) -> list[str]:
        """The countries that the user says they are not in. "Not in Bangkok" denies none."""
        found = (each for p in self._named if p.is_denied for each in self._resolved(p.name))
        return countries_of(each for each in found if each.place and each.place.kind == "country")

    @property
    def _denied_pin(self) -> list[str]:
        return [code for code in countries_of(self._pinned) if code in self._denied]

    @property
    def _said_now(self) -> Candidates:
        return self._said(self.context.question, self.context.chat.turns[-1:])

    def _said_before(self) -> Candidates:
        """Return the country last stated or tapped, if that was recent and since the pin."""
        turns, since = self.context.chat.turns, self.context.now() - STATEMENT_LASTS
        pinned_at = next((at for at, turn in enumerate(turns) if self._pin in turn.places), 0)
        for at in reversed(range(pinned_at, len(turns))):
            turn = turns[at]
            if turn.at < since:
                break
            if said := self._resolved(_tapped(turn)) or self._said(turn.question, turns[:at]):
                return said
        return []

    def _said(self, text: str, earlier: tuple[Turn, ...]) -> Candidates:
        is_answer = self._is_answer(text, earlier)
        named = places_named(text, self._gazetteer)
        stated = [place.name for place in named if place.is_where_they_are or is_answer]
        if point := parse_map_link(find_map_link(text) or "").point:
            stated.append(f"{point.latitude},{point.longitude}")  # A link sent with the cry.
        found = [each for name in stated for each in self._resolved(name)]
        agreeing = [each for each in found if self._pin and each.country == self._pin.country_code]
        return agreeing or found

    def _is_answer(self, text: str, earlier: tuple[Turn, ...]) -> bool:
        """Whether the text follows an emergency card and is little more than one place."""
        if not earlier or not any(call.name == EMERGENCY for call in earlier[-1].calls):
            return False
        named = places_named(text, self._gazetteer)
        if len(named) != 1:
            return False
        written = fold(text)[named[0].start : named[0].end]
        return named[0].is_where_they_are or name_key(written) == name_key(text)

    def _is_given_borne_out(self) -> bool:
        """Whether the user named the call's location, or another place in its country."""
        question = self.context.question
        name = name_key(PlaceSearch(self._gazetteer).parse(self.location).name)
        is_quoted = not question or name in name_key(question)
        return is_quoted or not set(self._mentioned).isdisjoint(countries_of(self._given))

    def _resolved(self, location: str) -> Candidates:
        return candidates_named(location, self.context)

    def _guesses(self) -> list[str]:
        """Return the countries to list when there is no evidence, likeliest first."""
        chat = self.context.chat
        saved = chat.preferences
        stops = [stop.place for stop in saved.trip.stops] if saved.trip else []
        talked_of = dict.fromkeys(place.country_code for place in (*chat.recent_places, *stops))
        towns = self._worth_listing(each for each in self._told if each.is_scene)
        likely = (
            *[code for code in countries_of(self._given) if code in NUMBERS],
            *[code for code in self._mentioned if code in towns],
            # Few enough that home is not crowded out by places merely asked about.
            *[code for code in talked_of if code in NUMBERS][:2],
            saved.home.country_code if saved.home else "",
            USUAL_COUNTRIES.get(chat.language, ""),
            *_WHERE_LINE_IS_USED,
        )
        codes = [code for code in dict.fromkeys(likely) if code in NUMBERS or code in towns]
        # A street or a shop named after a city is a weak clue, so it takes the last place.
        venues = [code for code in self._mentioned if code in NUMBERS and code not in codes][:1]
        return codes[: MAX_LIKELY - len(venues)] + venues


def _tapped(turn: Turn) -> str:
    """Return the location of the country button that began this turn, if one did."""
    calls = () if turn.message_ids else turn.calls
    locations = (str(call.values.get("location")) for call in calls if call.name == EMERGENCY)
    return next((each for each in locations if each.startswith(COUNTRY_PREFIX)), "")
