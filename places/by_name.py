"""Resolves a name to one place, or raises AmbiguousPlace with the candidates."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from domain.chat import Chat
from domain.clock import Deadline
from domain.place import Place
from domain.results import AmbiguousPlace, Unavailable, UnknownPlace
from places.aliases import is_borrowed
from places.choice import picked
from places.gazetteer import Gazetteer, NameMatch
from places.gazetteer_file import Entry, Spelling, name_in
from places.labels import PlaceNamer
from places.namesakes import MAX_OFFERED, is_doubtful, is_far_fetched, likeliest
from places.nearness import is_same_metro_area, is_same_town
from places.online import OnlineLookup
from places.query import WELL_KNOWN, PlaceQuery, PlaceSearch
from providers.base import Providers

LABELLING_KM = 60
SHORT_NAME_CHARACTERS = 3
# Where many names that are written differently share one spelling in Latin letters.
_SCRIPTS_WITH_HOMOPHONES = {
    **dict.fromkeys(("JP", "TW", "CN", "HK", "MO"), re.compile("[\u3400-\u9fff]")),
    "TH": re.compile("[ก-๎]"),
}


class FarFetchedPlace(AmbiguousPlace):
    """The one place of that name is obscure and far from the chat, so it needs confirming."""


class PlaceFinder:
    def __init__(self, providers: Providers, chat: Chat, deadline: Deadline) -> None:
        self._chat = chat
        self._gazetteer = providers[Gazetteer]
        self._search = PlaceSearch(self._gazetteer)
        self._namer = PlaceNamer(self._gazetteer, chat.language)
        self._online = OnlineLookup(providers, self._namer, deadline)

    def find(self, location: str) -> Place:
        query = self._search.parse(location)
        if not query.name:
            raise UnknownPlace(location)
        offered = self._chat.turns[-1].offered_places if self._chat.turns else ()
        if choice := picked(query, offered, self._search):
            return choice
        local = self._search.matches(query)
        if local and _has_known_qualifiers(query, local):
            entries = likeliest(local, self._chat, query.name)
            if self._rests_on_an_alias(entries[0], query, local):
                entries = self._borne_out(location, query, entries)
            else:
                entries = self._with_second_opinion(entries, query)
        elif confirmed := self._online_matches(query, local):
            entries = likeliest(confirmed, self._chat)
        elif local:  # The name is known, but nothing confirms the area that came with it.
            raise AmbiguousPlace(location, self._places(likeliest(local, self._chat), query))
        else:
            raise UnknownPlace(location)
        if self._rests_on_the_hint(entries[0], query):
            entries = self._as_written(location, query, entries)
        places = self._places(entries, query)
        # A long name in another script is a translation. A short one may be any word: 環球.
        is_alias = NameMatch(entries[0], Spelling.ALIAS) in local and (
            query.name.isascii() or len(query.name) <= SHORT_NAME_CHARACTERS
        )
        is_bare = not (query.qualifiers or query.english)
        if len(places) > 1:
            raise AmbiguousPlace(location, places)
        if is_bare and is_far_fetched(entries[0], is_alias, self._chat):
            raise FarFetchedPlace(location, places)
        return places[0]

    def _rests_on_an_alias(self, entry: Entry, query: PlaceQuery, local: list[NameMatch]) -> bool:
        """Whether the town fits only by a name that may be another place's."""
        if NameMatch(entry, Spelling.ALIAS) not in local:
            return False
        written = self._search.matches(replace(query, english=""))
        hinted = self._search.matches(replace(query, name=query.english, english=""))
        doubts = [
            is_borrowed(match, name)
            for name, matches in ((query.name, written), (query.english, hinted))
            for match in matches
            if match.entry == entry
        ]
        return bool(doubts) and all(doubts)

    def _borne_out(self, location: str, query: PlaceQuery, listed: list[Entry]) -> list[Entry]:
        """Return the place that is so named online, if it is by the listed one. Otherwise ask."""
        online: list[Entry] = []
        with suppress(Unavailable):
            online = [match.entry for match in self._online.matches(query)]
        if same := next((each for each in online if is_same_town(each, listed[0])), None):
            return [replace(same, prominence=listed[0].prominence), *listed[1:]]
        offered = [*online[:1], *listed][:MAX_OFFERED]
        raise AmbiguousPlace(location, self._places(offered, query))

    def _rests_on_the_hint(self, entry: Entry, query: PlaceQuery) -> bool:
        """Whether a small town fits only the English hint: 神田 and 苅田 are both "Kanda"."""
        script = _SCRIPTS_WITH_HOMOPHONES.get(entry.country_code)
        if not (query.english and script and script.search(query.name)):
            return False
        is_small = entry.kind == "city" and entry.prominence < WELL_KNOWN
        written = self._search.matches(replace(query, english=""))
        is_written_so = any(is_same_town(entry, match.entry) for match in written)
        return is_small and not is_written_so and not script.search(entry.names[0])

    def _as_written(self, location: str, query: PlaceQuery, hinted: list[Entry]) -> list[Entry]:
        """Look the written name up online. If that finds nothing, ask about the hint's places."""
        with suppress(Unavailable):
            if found := self._online.matches(replace(query, english="")):
                countries = {entry.country_code for entry in hinted}
                if found := [match for match in found if match.entry.country_code in countries]:
                    return likeliest(found, self._chat)
        raise AmbiguousPlace(location, self._places(hinted, query))

    def _with_second_opinion(self, entries: list[Entry], query: PlaceQuery) -> list[Entry]:
        is_narrowed = any(
            area.kind != "country" for each in query.qualifiers for area in each.areas
        )
        if is_narrowed or not is_doubtful(entries[0], self._chat, bool(query.qualifiers)):
            return entries
        return entries + [
            match.entry
            for match in self._online.second_opinion(query)
            if not any(is_same_metro_area(match.entry, entry) for entry in entries)
        ]

    def _online_matches(self, query: PlaceQuery, local: list[NameMatch]) -> list[NameMatch]:
        try:
            online = self._online.matches(query)
            if not (online or local) and (split := self._search.with_area_split_off(query)):
                online = self._online.matches(split)
        except Unavailable:
            if not local:
                raise
            online = []
        confirmed = [
            match for match in local if any(is_same_town(match.entry, hit.entry) for hit in online)
        ]
        return confirmed or online

    def _places(self, entries: list[Entry], query: PlaceQuery) -> list[Place]:
        spellings = (query.name, query.name.removesuffix("市"), f"{query.name}市")
        exact_matches = {match.entry for name in spellings for match in self._gazetteer.named(name)}
        places = [
            self._namer.of_entry(entry, query.name if entry in exact_matches else "")
            for entry in entries
        ]
        titles = Counter(place.title for place in places)
        return [
            self._with_nearby_town(place) if titles[place.title] > 1 else place for place in places
        ]

    def _with_nearby_town(self, place: Place) -> Place:
        """Add the main town nearby to the area, for namesakes in the same state and country."""
        around = self._gazetteer.around(place, LABELLING_KM)
        towns = [town for town in around if town.kind == "city" and place.distance_km(town)]
        town = max(
            towns, key=lambda town: town.prominence - place.distance_km(town) / 30, default=None
        )
        label = name_in(town.names, self._chat.language) if town else f"{place.latitude:.1f}°"
        return replace(place, area=self._namer.joined(label, place.area))


def _has_known_qualifiers(query: PlaceQuery, matches: list[NameMatch]) -> bool:
    """Whether every qualifier is known. A famous name needs only its last one to be."""
    known = [bool(qualifier.areas) for qualifier in query.qualifiers]
    is_famous = any(match.spelling == Spelling.CURATED for match in matches)
    return all(known) or (known[-1] and is_famous)
