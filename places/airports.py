"""Finds the airport in what a ticket prints, such as "Tokyo (NRT)" or 台北桃園."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from domain.place import Place, Point
from places.gazetteer import SAME_POINT_KM, Gazetteer
from places.gazetteer_file import Entry, Spelling
from places.query import AROUND_CITY_KM, PlaceSearch
from places.spelling import name_key, plainer_names, splits

AIRPORT_WORD = re.compile(r"(?i)\bairport\b|機場|机场|空港|สนามบิน|аэропорт")
CODE = re.compile(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])")
# The gazetteer finds an airport by its code, but not a code by its airport.
_CODES = (
    "TPE TSA KHH RMQ NRT HND KIX ITM UKB NGO CTS HKD FUK OKA SDJ MYJ HIJ KMJ KOJ KMQ TAK BKK DMK "
    "CNX HKT USM ICN GMP PUS HKG SIN KUL PVG SHA PEK PKX SGN HAN DPS DXB LHR CDG FRA AMS SVO DME "
    "LED JFK LAX SFO"
)
# The city whose name, put before the airport's, can mean nothing else. 上海浦東 is a district too.
_SOLD_UNDER = {
    "Taipei": "TPE",
    "Tokyo": "NRT HND",
    "Osaka": "KIX ITM",
    "Nagoya": "NGO",
    "Sapporo": "CTS",
    "Bangkok": "BKK",
    "Seoul": "ICN GMP",
    "Busan": "PUS",
    "London": "LHR",
    "Paris": "CDG",
    "Amsterdam": "AMS",
    "Moscow": "SVO DME",
    "New York": "JFK",
}
_NEAR = re.compile(r"(?i)\bnear\b|附近")
_REACH_KM = 70
_TERMINAL = re.compile(
    r"(?i)[ ,]*(?:(?:terminal|терминал|อาคาร) ?\w\b|(?<![a-z])T\d\b"
    r"|第?[\d一二三](?:航廈|航厦|航站樓|航站楼|ターミナル))"
)
_BRACKETED = re.compile(r"(?P<name>[^(]*)(?:\((?P<hint>[^)]*)\))?(?P<rest>.*)")


def airport_hint(location: str) -> str:
    """Return what is in brackets if it is an airport's name: "Okayama Airport, JP"."""
    hint = unicodedata.normalize("NFKC", location).partition("(")[2].partition(")")[0]
    return hint if AIRPORT_WORD.search(hint) and not _NEAR.search(hint) else ""


def city_served(gazetteer: Gazetteer, airport: Place) -> Entry | None:
    cities = [
        entry
        for entry in gazetteer.around(airport, _REACH_KM)
        if entry.kind == "city" and entry.country_code == airport.country_code
    ]
    return max(cities, key=lambda c: c.prominence - airport.distance_km(c) / 60, default=None)


@dataclass(frozen=True)
class Airports:
    gazetteer: Gazetteer

    def meant(self, location: str, is_flight: bool = False) -> Entry | None:
        """Return the airport that a code, a hint or a city's prefix names, if there is one.

        At a flight's end, a bare town also means the airport that bears its name.
        """
        text = unicodedata.normalize("NFKC", location)
        parts = _BRACKETED.match(bare := _TERMINAL.sub("", text))
        assert parts
        name, hint = parts["name"].strip(), (parts["hint"] or "").partition(",")[0].strip()
        hint = "" if _NEAR.search(hint) else hint
        if (airport := self._one(hint)) and self._may_stand_for(name, airport):
            return airport
        is_coded = hint and CODE.fullmatch(name)
        if (is_flight or is_coded or bare != text) and (airport := self._one(name)):
            return airport
        if is_flight:
            return self._at_flights_end(name, text)
        if self.gazetteer.named(name):
            return None
        pairs = self._after_a_city(name)
        return next((airport for city, airport in pairs if self._is_sold(airport, city)), None)

    def code_of(self, point: Point) -> str:
        """Return the IATA code of the airport at this point, or "" if it is not a listed one."""
        for code in _CODES.split():
            if (airport := self._one(code)) and airport.distance_km(point) <= SAME_POINT_KM:
                return code
        return ""

    def _at_flights_end(self, name: str, text: str) -> Entry | None:
        # In "SAN FRANCISCO" the first word is no airport's code.
        is_shouted = text.isupper() and re.search("[A-Z]{4}", text)
        codes = re.findall(r"\(([A-Z]{3})\)", text) or ([] if is_shouted else CODE.findall(text))
        if codes:
            return next(filter(None, map(self._one, codes)), None)
        own = self._bearing(name)
        if len(own) == 1 and self._may_stand_for(name, own[0]):
            return own[0]
        return next((airport for _, airport in self._after_a_city(name)), None)

    def _named(self, name: str) -> list[Entry]:
        for each in plainer_names(name):
            found = [
                match.entry
                for match in self.gazetteer.named(each)
                if match.entry.kind == "airport"
                and (match.spelling == Spelling.CURATED or name.isupper())
            ]
            if found:
                return found
        return []

    def _one(self, name: str) -> Entry | None:
        return found[0] if len(found := self._named(name)) == 1 else None

    def _bearing(self, name: str) -> list[Entry]:
        """Return the airports with this name, which may lack the word for airport."""
        forms = ("{}", "{} Airport", "{}機場", "{}空港", "สนามบิน{}", "Аэропорт {}")
        found = (each for form in forms for each in self._named(form.format(name)))
        return list(dict.fromkeys(found))

    def _after_a_city(self, name: str) -> Iterator[tuple[Entry, Entry]]:
        """Yield each reading of the name as a city and then an airport near it."""
        for head, tail in splits(name):
            cities = [m.entry for m in self.gazetteer.named(head) if m.spelling == Spelling.CURATED]
            for airport in self._bearing(tail) if cities else ():
                yield from (
                    (c, airport) for c in cities if c.distance_km(airport) <= AROUND_CITY_KM
                )

    def _is_sold(self, airport: Entry, city: Entry) -> bool:
        codes = (code for name in city.names for code in _SOLD_UNDER.get(name, "").split())
        return airport in map(self._one, codes)

    def _may_stand_for(self, name: str, airport: Entry) -> bool:
        """Whether the name is the airport's or a town's near it: not so in "Paris (FRA)"."""
        if not name_key(name) or airport in self._bearing(name):
            return True
        search = PlaceSearch(self.gazetteer)
        towns = [match.entry for match in search.matches(search.parse(name))]
        return any(found == airport for _, found in self._after_a_city(name)) or any(
            town.kind != "landmark" and town.distance_km(airport) <= AROUND_CITY_KM
            for town in towns
        )
