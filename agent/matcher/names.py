"""Joins a place to the area written beside it, so that "Town, Country" is always one name."""

import re
from dataclasses import dataclass, field

from language.lexicon import Word
from places.gazetteer import Gazetteer
from places.gazetteer_file import Entry
from places.nearness import area_covers
from places.provinces import names_a_province, signs_of_province
from places.query import AROUND_CITY_KM

PLACE = "place"
GUESSED = f"{PLACE} nuance"
"""A name that is worth looking up, but may be no place at all."""
DOUBTFUL = "doubtful"
NAMED = (PLACE, GUESSED, DOUBTFUL)
POINTERS = ("here", "there", "home")
AREAS = ("country", "region")

_CODE_AFTER = re.compile(r",? ?\b([A-Za-z]{2,3})\b(?!')")
# Orange County is not Orange, nor 日本橋 日本.
_FEATURE_AFTER = re.compile(
    r" (?:county|beach|valley|lake|islands?|falls|heights|bay|hills)\b"
    "|[桥駅驿站寺山岛湖港宫湾塔州区城镇乡]"
)
_BETWEEN_NAMES = re.compile(r"(?:[ ,、の的县省州市府ฯ]|ประเทศ|จังหวัด|จ\.|провинци[яи])*")
_PROVINCE = re.compile("[府省县]|จังหวัด|จ\\.")
_BETWEEN_TOWN_AND_AREA = re.compile(rf"{_BETWEEN_NAMES.pattern}| in |,? the | в ")


@dataclass(frozen=True)
class Names:
    """The names in one message. It remembers how each joined name is to be written."""

    gazetteer: Gazetteer
    written: str
    folded: str
    """The folded text, of the same length as `written`."""
    _joined: dict[Word, str] = field(default_factory=dict)

    def of(self, word: Word) -> str:
        return self._joined.get(word) or self.written[word.start : word.end]

    def entries(self, word: Word) -> list[Entry]:
        return [match.entry for match in self.gazetteer.named(self.of(word).partition(",")[0])]

    def best_known(self, word: Word) -> Entry | None:
        """Return the best-known place with this name, if the word is a listed one."""
        return next(iter(self.entries(word)), None) if word.meaning in NAMED else None

    def kind(self, word: Word) -> str:
        return entry.kind if (entry := self.best_known(word)) else ""

    def with_qualifiers(self, words: list[Word], may_be_pair: bool) -> list[Word]:
        """Merge each place with the state or country beside it.

        With `may_be_pair`, as in a time difference, only a place known to lie there is merged.
        """
        result: list[Word] = []
        last: Word | None = None
        for word in words:
            if last and word.start < last.end:
                continue
            if word.meaning in NAMED:
                if last and (joined := self._one_place(last, word, may_be_pair)):
                    del result[result.index(last) :]
                    word = joined
                elif code := self._code_after(word, words):
                    word = self._name(word.start, code.end(), f"{self.of(word)}, {code[1]}", PLACE)
                elif (feature := _FEATURE_AFTER.match(self.folded, word.end)) and not any(
                    each.start < feature.end() < each.end for each in words
                ):
                    word = Word(word.start, feature.end(), GUESSED)
                last = word
            result.append(word)
        return result

    def town_in(self, town: Word, area: Word) -> Word | None:
        """Return "town, area" for any word that stands directly beside an area's name."""
        first, second = sorted((town, area))
        if not _BETWEEN_TOWN_AND_AREA.fullmatch(self.folded, first.end, second.start):
            return None
        return self._join(town, area, PLACE if self._lies_in(town, area) else GUESSED)

    def with_addresses(self, words: list[Word]) -> list[Word]:
        """Merge a name with the joined one after its comma: "Positano, Campania, Italy"."""
        result: list[Word] = []
        for word in words:
            last = result[-1] if result else None
            is_next = last and self.folded[last.end : word.start] == ", " and word in self._joined
            if last and is_next and last.meaning in NAMED and last not in self._joined:
                word = self._join(result.pop(), word, GUESSED)
            result.append(word)
        return result

    def _one_place(self, first: Word, second: Word, may_be_pair: bool) -> Word | None:
        """Join two listed names if one is meant to lie in the other: 英國倫敦, 東京の府中."""
        between = self.folded[first.end : second.start]
        if not _BETWEEN_NAMES.fullmatch(between):
            return None
        if self._signs_of_province(first, second):
            return self._join(first, second, PLACE)
        # The other way round, it may be a list of two places: "Chiang Mai Pai".
        is_marked = bool(_PROVINCE.search(self.folded, first.start, second.start))
        if self._signs_of_province(second, first) + is_marked > 1 and not may_be_pair:
            return self._join(second, first, PLACE)
        orders = (first, second), (second, first)
        for inner, outer in orders:
            if self._lies_in(inner, outer):
                return self._join(inner, outer, PLACE)
        if between.endswith(("の", "的")) and self.kind(second) != "country":
            return self._join(second, first, GUESSED)
        for inner, outer in orders:
            is_listing = (may_be_pair or "、" in between) and inner.meaning == PLACE
            if not is_listing and self._may_lie_in(inner, outer):
                return self._join(inner, outer, GUESSED)
        return None

    def _signs_of_province(self, town: Word, capital: Word) -> int:
        pairs = ((a, b) for b in self.entries(capital)[:1] for a in self.entries(town)[:3])
        return max((signs_of_province(*pair, self.gazetteer) for pair in pairs), default=0)

    def _lies_in(self, inner: Word, outer: Word) -> bool:
        entries = self.entries(inner)
        return any(_holds(area, entry) for area in self.entries(outer)[:3] for entry in entries)

    def _may_lie_in(self, inner: Word, outer: Word) -> bool:
        """Whether this may be an unlisted namesake ("Cairo, Illinois") or a city's suburb."""
        entries, areas = self.entries(inner), self.entries(outer)
        if not entries or not areas or outer.meaning == DOUBTFUL:
            return False
        if areas[0].kind in AREAS:
            if inner.meaning == DOUBTFUL:  # It may be part of a longer name, which `town_in` joins.
                return False
            return entries[0].kind not in AREAS or (
                self.folded[inner.end : outer.start] == ", " and entries[0].kind != areas[0].kind
            )
        return any(
            entry.prominence + 1 < areas[0].prominence
            and entry.distance_km(areas[0]) <= AROUND_CITY_KM
            for entry in entries
        )

    def _join(self, inner: Word, outer: Word, meaning: str) -> Word:
        start, end = min(inner.start, outer.start), max(inner.end, outer.end)
        return self._name(start, end, f"{self.of(inner)}, {self.of(outer)}", meaning)

    def _name(self, start: int, end: int, name: str, meaning: str) -> Word:
        word = Word(start, end, meaning)
        self._joined[word] = name
        return word

    def _code_after(self, place: Word, words: list[Word]) -> re.Match[str] | None:
        """Find the state or country code after a place, as in "paris tx" and "Perth, TAS"."""
        found = _CODE_AFTER.match(self.written, place.end)
        if not found or not self.written[place.start].isascii():
            return None
        there = [word for word in words if word.start == found.start(1)]
        if any(word.meaning in NAMED and word.end > found.end() for word in there):
            return None  # "La Paz" does not start with Louisiana.
        is_a_word = any(word.meaning not in NAMED for word in there)
        stands_out = found[1].isupper() and not self.written.isupper()
        ends_it = found[0].startswith(",") and not self.written[found.end() :].strip(" ?.!")
        is_code = stands_out or ends_it or not is_a_word
        return found if is_code and self.gazetteer.coded(found[1]) else None


def _holds(area: Entry, entry: Entry) -> bool:
    """Return whether `entry` lies in `area`. A town does not hold a larger neighbour."""
    is_wide = area.kind == "country" or (area.kind == "region" and not area.reach_km)
    if not is_wide and (names_a_province(entry) or (entry.kind, area.kind) == ("region", "city")):
        return False
    is_larger = entry.kind != "country" and (is_wide or area.prominence > entry.prominence)
    return (
        is_larger and area != entry and area_covers(area, entry, entry.country_code, entry.division)
    )
