"""Looks up place names and nearby towns in the bundled file, with no network."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

from domain.place import PlaceKind, Point
from places.gazetteer_file import PATH, Entry, SortedLines, Spelling, band_of, cell
from places.spelling import UNIT, name_key, unit_key
from providers.base import Provider, Providers

MAX_SENTENCE_CHARACTERS = 500
# One character names a place only by accident (津, 光), and Thai has many two-letter words.
MIN_MENTION_CHARACTERS = 2
SAME_POINT_KM = 0.02
_SPELT_BY_SOUND = re.compile("[ァ-ヺก-๎а-я]")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


@dataclass(frozen=True)
class NameMatch:
    entry: Entry
    spelling: Spelling


@dataclass(frozen=True)
class Mention:
    """A place name at `folded_text[start:end]`, described by the best-known place so named."""

    start: int
    end: int
    prominence: float
    """3 is a village of a thousand, 6 a city of a million. Curated places have 5 or more."""
    kind: PlaceKind
    spelling: Spelling


class Gazetteer(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._lines = SortedLines(PATH)

    def named(self, name: str) -> list[NameMatch]:
        """Return the places with exactly this name, best known first."""
        key = name_key(name)
        # GeoNames gives most Japanese readings in hiragana only.
        found = self._matches(key) or self._matches(key.translate(_TO_HIRAGANA))
        return self._with_namesakes(found) if _SPELT_BY_SOUND.search(key) else found

    def _with_namesakes(self, found: list[NameMatch]) -> list[NameMatch]:
        """Add larger towns that sound the same, since GeoNames may spell only a small one out."""
        foreign = [
            match.entry
            for match in found
            if match.spelling == Spelling.ALIAS and match.entry.country_code not in ("JP", "TH")
        ]
        larger = {
            other.entry: NameMatch(other.entry, Spelling.ALIAS)
            for entry in foreign
            for other in self._matches(name_key(entry.names[0]))
            if (other.entry.names, other.entry.country_code) == (entry.names, entry.country_code)
            and other.entry.prominence > entry.prominence
            and all(other.entry != match.entry for match in found)
        }
        if not larger:
            return found
        return sorted([*found, *larger.values()], key=lambda match: -match.entry.prominence)

    def coded(self, code: str) -> list[Entry]:
        """Return the countries and divisions that a code may mean: "JP", "US-ME" or "ME"."""
        return [match.entry for match in self._matches(f"#{code.upper()}")]

    def mentions(self, folded_text: str) -> list[Mention]:
        """Find every name in a sentence, overlapping ones too, by start and then longest first."""
        units = list(UNIT.finditer(folded_text[:MAX_SENTENCE_CHARACTERS]))
        keys = [unit_key(unit[0]) for unit in units]
        found = []
        for first, opening in enumerate(units):
            key = ""
            for last in range(first, len(units)):
                key += keys[last]
                if len(key) < MIN_MENTION_CHARACTERS:
                    continue
                line = self._lines.at(self._lines.seek(wanted := key.encode()))
                if not line.startswith(wanted):
                    break
                if line.startswith(wanted + b"\t"):
                    best = self._match(line.split(b"\t", 2)[1])
                    found.append(_mention(best, folded_text, opening.start(), units[last].end()))
        return sorted(found, key=lambda mention: (mention.start, -mention.end))

    def around(self, point: Point, radius_km: float) -> list[Entry]:
        """Return the places within the radius, nearest first."""
        found = map(Entry.of, self._lines_near(point, radius_km))
        measured = sorted(((point.distance_km(entry), entry) for entry in found), key=itemgetter(0))
        return [entry for distance, entry in measured if distance <= radius_km]

    def entry_at(self, point: Point, name: str) -> Entry | None:
        """Find the entry with this point and name. A region shares its town's point."""
        entries = sorted(
            self.around(point, SAME_POINT_KM), key=lambda entry: bool(entry.seat_names)
        )
        key = name_key(name[:40])
        for entry in entries:
            if any(name_key(each[:40]) == key for each in entry.names):
                return entry
        written = {match.entry for match in self.named(name)}
        return next((entry for entry in entries if entry in written), None)

    def is_all_in_zone(self, point: Point, radius_km: float, timezone: str) -> bool:
        """Whether every place within the radius is in this time zone."""
        # Parse only the lines of other zones, since a large city has hundreds in its own.
        field = f"\t{timezone}\t".encode()
        others = (
            Entry.of(line) for line in self._lines_near(point, radius_km) if field not in line
        )
        return all(point.distance_km(entry) > radius_km for entry in others)

    def _lines_near(self, point: Point, radius_km: float) -> Iterator[bytes]:
        west, south, east, north = point.box(radius_km)
        for band in range(band_of(south), band_of(north) + 1):
            for line in self._lines.between(cell(band, west), cell(band, east)):
                # Most of a band's lines are too far north or south to be worth parsing.
                if south <= float(line.split(b"\t", 2)[1]) <= north:
                    yield line

    def _matches(self, key: str) -> list[NameMatch]:
        opening = key.encode() + b"\t"
        line = self._lines.at(self._lines.seek(opening))
        references = line.split(b"\t")[1:] if line.startswith(opening) else []
        return [self._match(reference) for reference in references]

    def _match(self, reference: bytes) -> NameMatch:
        offset, spelling = int(reference[:-1]), int(reference[-1:])
        return NameMatch(Entry.of(self._lines.at(offset)), Spelling(spelling))


def _mention(match: NameMatch, text: str, start: int, end: int) -> Mention:
    entry, spelling = match.entry, match.spelling
    # Keys have no spaces, so "to be" finds Tobe, which is hardly how that town is spelt.
    is_one_word = not any(" " in name or "-" in name for name in entry.names)
    if spelling == Spelling.MAIN and is_one_word and " " in text[start:end]:
        spelling = Spelling.ALIAS
    return Mention(start, end, entry.prominence, entry.kind, spelling)
