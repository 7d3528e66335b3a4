"""Resolves a tool's `location` argument to a Place."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date

from domain.chat import Chat
from domain.clock import Deadline
from domain.place import Place, Point
from domain.results import LocationNeeded, UnknownPlace
from language.folding import fold
from places.airports import Airports, airport_hint
from places.by_name import PlaceFinder
from places.coordinates import parse_point
from places.gazetteer import Gazetteer
from places.gazetteer_file import name_in
from places.hints import without_hint
from places.labels import PlaceNamer
from places.nearness import is_same_town
from places.query import AROUND_CITY_KM
from places.saved import kind_named, operators_place, saved_place, town_for_hotel
from places.whereabouts import base_in, whereabouts
from providers.base import Providers

MAX_CHARACTERS = 200
_SAME_SPOT_KM = 1
_CARD_NUMBER = re.compile(r"# ?(\d{1,3})")


@dataclass(frozen=True)
class PlaceResolver:
    providers: Providers
    chat: Chat
    deadline: Deadline

    def resolve(self, location: str, on: date | None = None) -> Place:
        """Return the place, or raise UnknownPlace, AmbiguousPlace, LocationNeeded or Unavailable.

        Takes a name ("Boston, MA"), a name with the model's hint ("九份 (Jiufen, TW)"),
        a `Place.reference`, "lat,lon", a notebook entry ("hotel"), the operator's name for
        their own place or one that they recommend, or one of these words:
        `here`: the pin, else the trip's city today, else home or the operator's place.
        `there` or blank: the last place talked about, else the trip's city `on` that day, or here.
        If that last place is one of the trip's cities, the trip's city `on` that day replaces it.
        `trip`: the trip's city `on` that day (its first city before it starts). `home`: home.
        `#2`: the second card shown. A saved hotel with no position is the trip's town.
        """
        if len(location) > MAX_CHARACTERS:
            raise UnknownPlace(location)
        text = " ".join(unicodedata.normalize("NFKC", location).split())
        if text.lower() in ("here", "there", "", "trip", "home"):
            if place := self._remembered(text.lower(), on):
                return self._translated(place)
            raise LocationNeeded(location)
        if card := _CARD_NUMBER.fullmatch(text):
            return self._shown(int(card[1]), location)
        position = location.replace("＠", "@").rpartition("@")[2]
        try:
            if point := parse_point(position):
                return self._referenced(point, text.rpartition("@")[0].strip())
        except ValueError:
            raise UnknownPlace(location) from None
        if ours := operators_place(self.providers, self.chat, text, on):
            return self._translated(ours)
        if town := self.hotel_stand_in(text, on):
            return town
        if saved := saved_place(self.chat.preferences.notebook, text, on, self.providers.clock()):
            return saved
        return self.airport(text) or self._by_name(location)

    def hotel_stand_in(self, location: str, on: date | None = None) -> Place | None:
        """Return the town that `resolve` gives for a hotel with no position. Answers say so."""
        town = town_for_hotel(self.chat, location, on, self.providers.clock())
        if not town or operators_place(self.providers, self.chat, location, on):
            return None
        return self._translated(town)

    def airport(self, location: str, is_flight: bool = False) -> Place | None:
        """Return the airport that the text names. At a flight's end, its town's name will do."""
        entry = Airports(self._gazetteer).meant(location, is_flight)
        return self._namer.of_entry(entry) if entry else None

    def _by_name(self, location: str) -> Place:
        finder = PlaceFinder(self.providers, self.chat, self.deadline)
        try:
            place = finder.find(location)
            if place.kind == "city" and (hint := airport_hint(location)):
                # One that is not bundled may be found online. Its town must not stand in for it.
                town, place = place, finder.find(hint)
                if place.kind == "city" or place.distance_km(town) > AROUND_CITY_KM:
                    raise UnknownPlace(location)
        except UnknownPlace:
            name = airport_hint(location).partition(",")[0] or without_hint(location)
            raise UnknownPlace(name) from None
        return place

    def varies_by_day(self, location: str) -> bool:
        """Whether `on` can change what `resolve` gives."""
        if self.chat.preferences.notebook and kind_named(location) == "hotel":
            return True
        return bool(self.chat.preferences.trip) and fold(location) in ("trip", "there", "")

    def at(self, point: Point, name: str = "") -> Place:
        """Return the place for a pin, offline. With no name, it takes the nearest town's."""
        return self._namer.of_point(point, " ".join(name.split()))

    @property
    def _gazetteer(self) -> Gazetteer:
        return self.providers[Gazetteer]

    @property
    def _namer(self) -> PlaceNamer:
        return PlaceNamer(self._gazetteer, self.chat.language)

    def _remembered(self, word: str, on: date | None) -> Place | None:
        saved, now = self.chat.preferences, self.providers.clock()
        if word == "home":
            return saved.home
        if word != "trip" and self.chat.replies_to_unseen:
            return None
        if word == "here":
            return whereabouts(self.chat, now)
        trip = saved.trip
        city = trip and (trip.place_on(on) if on else trip.place_at(now))
        if word == "trip":
            if not trip:
                return None
            has_ended = on > trip.last_day if on else trip.is_over(now)
            return city or trip.stops[-1 if has_ended else 0].place
        turn = next((turn for turn in reversed(self.chat.turns) if turn.places), None)
        if turn is None:
            return base_in(self.chat, city) if city else whereabouts(self.chat, now)
        last = turn.places[0]
        if not trip or not city or _stands_for(last, city):
            return last
        # With no day given, move on only if the trip has left that place since it was talked about.
        followed = trip.places if on else [trip.place_at(turn.at)]
        return city if any(each and _stands_for(last, each) for each in followed) else last

    def _shown(self, number: int, location: str) -> Place:
        spots = self.chat.shown
        if not 1 <= number <= len(spots) or not (point := spots[number - 1].point):
            raise UnknownPlace(location)
        return self._namer.of_point(point, spots[number - 1].name, "landmark")

    def _translated(self, place: Place) -> Place:
        """Rename a remembered place in the chat's current language."""
        if place == self.chat.default_place and place.kind == "pin":
            return self.at(place, self._namer.main_town(place))
        entry = self._gazetteer.entry_at(place, place.name) if place.kind != "pin" else None
        if entry and place.name in set(entry.names) - {name_in(entry.names, self.chat.language)}:
            return self._namer.of_entry(entry)
        return place

    def _referenced(self, point: Point, name: str) -> Place:
        saved = self.chat.preferences
        offered = self.chat.turns[-1].offered_places if self.chat.turns else ()
        reference = Place(point.latitude, point.longitude, name, "UTC").reference
        own = self.chat.default_place
        for place in (saved.pin, own, saved.home, *offered, *self.chat.recent_places):
            if place and unicodedata.normalize("NFKC", place.reference) == reference:
                return self._translated(place)
        if entry := self._gazetteer.entry_at(point, name):
            return self._namer.of_entry(entry, name)
        return self._namer.of_point(point, name, "landmark" if name else "pin")


def _stands_for(place: Place, city: Place) -> bool:
    """Whether a place stands for the city: a pin anywhere in it, or the city itself by name."""
    if place.kind == "pin":
        return is_same_town(place, city)
    return place.distance_km(city) < _SAME_SPOT_KM
