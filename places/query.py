"""Parses a written place into a name and qualifiers, and finds its gazetteer matches."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.place import Place, Point
from places.gazetteer import Gazetteer, NameMatch
from places.gazetteer_file import Entry, Spelling
from places.hints import HINTED, in_same_script, is_misspelling
from places.nearness import area_covers
from places.provinces import names_a_province
from places.spelling import (
    CITY_SUFFIX,
    DISTRICT_SUFFIX,
    SMALL_SUFFIX,
    name_key,
    plainer_names,
    splits,
)

AROUND_CITY_KM = 90
WELL_KNOWN = 5.0
LARGEST_TOWNSHIP = 5.4
MAX_PARTS = 6
_COMMA = re.compile("[,、]")
_POSTCODE = re.compile(r"(?<=[A-Z]{2}) \d{4,5}\b")
_CODE = re.compile("[A-Za-z]{2,3}(?:-[A-Z0-9]{2,3})?")


@dataclass(frozen=True)
class Qualifier:
    """What follows a comma, with every country, state or city that it may mean."""

    text: str
    areas: tuple[Entry, ...]

    def holds(self, point: Point, country_code: str, division: str) -> bool:
        """Whether a point is in one of the areas. A county wins over a city of the same name."""
        regions = [area for area in self.areas if area.seat_names]
        cities = [
            area
            for area in self.areas
            if not area.seat_names and all(area.division != region.division for region in regions)
        ]
        provinces = [(a.country_code, a.division) for a in cities if names_a_province(a)]
        return (country_code, division) in provinces or any(
            area_covers(area, point, country_code, division) for area in regions + cities
        )

    def holds_loosely(self, point: Point, country_code: str) -> bool:
        """Whether a point is in an area as people write it: "Narita, Tokyo", 中国台北."""
        return any(
            (area.kind, area.country_code, country_code) == ("country", "CN", "TW")
            or (not area.seat_names and area.distance_km(point) <= AROUND_CITY_KM)
            for area in self.areas
        )


@dataclass(frozen=True)
class PlaceQuery:
    name: str
    english: str
    """The model's translation of the name, if it gave one."""
    qualifiers: tuple[Qualifier, ...]

    @property
    def country_code(self) -> str:
        """The one country that the qualifiers allow, if there is just one."""
        allowed = [
            {area.country_code for area in each.areas}
            for each in self.qualifiers
            # A small town of that name proves nothing: "Somerset" is rather a county elsewhere.
            if any(area.prominence >= WELL_KNOWN for area in each.areas)
        ]
        codes = set.intersection(*allowed) if allowed else set()
        return codes.pop() if len(codes) == 1 else ""


def _inside(matches: Sequence[NameMatch], qualifiers: Sequence[Qualifier]) -> list[NameMatch]:
    """Keep the matches inside every qualifier. An unknown qualifier rules nothing out."""
    kept = list(matches)
    for each in qualifiers:
        if each.areas:
            kept = [
                match
                for match in kept
                if each.holds(match.entry, match.entry.country_code, match.entry.division)
            ] or [
                match for match in kept if each.holds_loosely(match.entry, match.entry.country_code)
            ]
    return kept


@dataclass(frozen=True)
class PlaceSearch:
    gazetteer: Gazetteer

    def parse(self, location: str) -> PlaceQuery:
        text = " ".join(unicodedata.normalize("NFKC", location).split())
        text = _POSTCODE.sub("", text.encode(errors="ignore").decode())
        hinted = HINTED.fullmatch(text)
        name, *after = _parts(hinted["name"] if hinted else text) or [""]
        hints = _parts(hinted["hint"]) if hinted else []
        english = hints.pop(0) if hints and self._is_translation(hints[0], name) else ""
        return PlaceQuery(name, english, tuple(map(self.qualifier, (*after, *hints))))

    def qualifier(self, text: str) -> Qualifier:
        code = text.replace(".", "")
        areas = self.gazetteer.coded(code) if _CODE.fullmatch(code) else []
        matches = self._named(text)
        best = max((match.spelling for match in matches), default=Spelling.ALIAS)
        # "Texas" means the state, and no village that shares its name.
        areas += [
            match.entry for match in matches if match.spelling == best and (best or not areas)
        ]
        return Qualifier(text, tuple(areas))

    def matches(self, query: PlaceQuery) -> list[NameMatch]:
        written = self._within(query.name, query.qualifiers)
        if not query.english:
            return written or self._largest_first(query)
        translated = self._within(query.english, query.qualifiers)
        same = tuple(match.entry for match in translated)
        if agreed := [match for match in written if match.entry in same]:
            return agreed
        if not translated:  # Then an obscure alias is too little to go on.
            return [match for match in written if match.spelling > Spelling.ALIAS]
        curated = [match for match in written if match.spelling == Spelling.CURATED]
        # The hint may name what the place is in: "清水寺 (Kyoto, JP)".
        return _inside(written, [Qualifier(query.english, same)]) or curated + translated

    def with_area_split_off(self, query: PlaceQuery) -> PlaceQuery | None:
        """Split an unlisted district or village from the area before it, as in 大阪市北区."""
        for head, tail in reversed(list(splits(query.name))):
            if len(tail) > 1 and (DISTRICT_SUFFIX.search(f"..{tail}") or SMALL_SUFFIX.search(tail)):
                outer = self.qualifier(head)
                if any(area.prominence >= WELL_KNOWN for area in outer.areas):
                    # Services know the name as written, not folded.
                    return PlaceQuery(query.name[-len(tail) :], "", (outer, *query.qualifiers))
        return None

    def is_in(self, place: Place, area: Entry) -> bool:
        """Whether the place lies in the area, going by the division of the nearest listed town."""
        division = next((entry.division for entry in self.gazetteer.around(place, 3)), "")
        return area_covers(area, place, place.country_code, division)

    def _is_translation(self, hint: str, name: str) -> bool:
        """Whether the hint is a translation, "九份 (Jiufen)", or an area, "Portland (Maine)"."""
        hint_key, key = name_key(hint), name_key(name)
        if not hint_key.isascii() or (len(hint_key) <= 3 and hint.isupper()):
            return False
        areas = self.qualifier(hint).areas
        named = [match.entry for match in self._named(name) or self._compound(name)]
        # Only what is wide or well known is ever given as the area around another place.
        wide = [a for a in areas if a.seat_names or (a.kind == "city" and len(a.names) > 1)]
        if not wide or any(area in named and area.kind != "country" for area in areas):
            return True
        if comparable := in_same_script(key, (each for area in wide for each in area.names)):
            return is_misspelling(key, comparable)
        return all(area.kind != "country" for area in wide)

    def _within(self, name: str, qualifiers: Sequence[Qualifier]) -> list[NameMatch]:
        for matches in self._readings(name):
            if found := _inside(matches, qualifiers):
                airports = [match for match in found if match.entry.kind == "airport"]
                return airports if airports and name.isupper() else found
        return _inside(self._compound(name), qualifiers)

    def _named(self, name: str) -> list[NameMatch]:
        return next(filter(None, self._readings(name)), [])

    def _readings(self, name: str) -> Iterator[list[NameMatch]]:
        """Yield the matches for the name as written, then for each plainer form of it."""
        longer: list[str] = []
        for plainer in plainer_names(name):
            found = self.gazetteer.named(plainer)
            if f"{plainer}町" in longer:  # In Japan a town and a city of one name are two places.
                listed = self.gazetteer.named(f"{plainer}市")  # Every curated town has this form.
                cities = [match.entry for match in listed if match.spelling == Spelling.MAIN]
                found = [match for match in found if match.entry not in cities]
            yield [each for each in found if not any(_is_wider(each.entry, n) for n in longer)]
            longer.append(plainer)
        if len(name) == 1:  # 津 and 呉 are listed only in full.
            yield self.gazetteer.named(f"{name}市")

    def _largest_first(self, query: PlaceQuery) -> list[NameMatch]:
        """Match a query that puts the larger area first, such as "日本, 大阪"."""
        if not query.qualifiers or name_key(query.name).isascii():
            return []
        *between, last = query.qualifiers
        outer = self.qualifier(query.name)
        found = self._within(last.text, [outer, *between]) if outer.areas else []
        return [match for match in found if match.entry.kind not in ("region", "country")]

    def _compound(self, name: str, depth: int = 2) -> list[NameMatch]:
        """Match a name run together with its area: 北京市海淀区, 大阪難波, Portland Maine."""
        readings = list(splits(name))[::-1]
        if " " in name:
            readings = [(tail, head) for head, tail in readings] + readings
        for outer, inner in readings:
            areas = [area for area in self.qualifier(outer).areas if area.prominence >= WELL_KNOWN]
            if not areas:
                continue
            found = self._named(inner) or self._named(DISTRICT_SUFFIX.sub("", inner))
            if not found and depth:
                found = self._compound(inner, depth - 1)
            largest = max(math.inf if area.seat_names else area.prominence for area in areas)
            found = [
                match
                for match in found
                if match.entry.kind != "country" and match.entry.prominence <= largest
            ]
            if found := _inside(found, [Qualifier(outer, tuple(areas))]):
                return found
        return []


def _is_wider(entry: Entry, name: str) -> bool:
    """Whether the entry is more than a name with this ending can mean: 山梨市 is not 山梨県."""
    if SMALL_SUFFIX.search(name):
        return bool(entry.seat_names) or entry.prominence > LARGEST_TOWNSHIP
    return bool(entry.seat_names and CITY_SUFFIX.search(name))


def _parts(text: str) -> list[str]:
    return [part.strip() for part in _COMMA.split(text) if name_key(part)][:MAX_PARTS]
