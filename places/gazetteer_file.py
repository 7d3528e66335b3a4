"""The gazetteer's file: sorted lines of text, mapped into memory and binary-searched.

Nothing is parsed at opening, and a lookup takes no lock. After a line of credits come
- places, `!<cell> <fields>`, in order of cell, so that neighbours lie together;
- codes and names, `<key> <offset of a place><spelling> ...`, in order of key.
"""

import mmap
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import cast

from domain.language import LANGUAGES, Language
from domain.place import PlaceKind, Point

PATH = Path(__file__).parent / "data/gazetteer.txt"
BANDS_PER_DEGREE = 10


class Spelling(IntEnum):
    ALIAS = 0
    """One of GeoNames' other names, which may be archaic or in any language."""
    MAIN = 1
    CURATED = 2


@dataclass(frozen=True)
class Entry(Point):
    kind: PlaceKind
    country_code: str
    division: str
    """The state or province: ISO 3166-2 where the tables name it, else GeoNames' number."""
    timezone: str
    prominence: float
    """The base-10 logarithm of the population, or of what the place's fame is worth."""
    names: tuple[str, ...]
    """In the order of LANGUAGES where any are known; otherwise only the English one."""
    seat_names: tuple[str, ...] = ()
    """The names of the town that stands for a region or country."""
    reach_km: int = 0
    """How far a region extends from its town. Zero for a country or a whole division."""
    local_name: str = ""
    """The name in its country's script, where `names` lacks it and GeoNames leaves no doubt."""

    def line(self) -> bytes:
        fields = (
            f"{self.latitude:.4f}",
            f"{self.longitude:.4f}",
            "" if self.kind == "city" else self.kind,
            self.country_code,
            self.division,
            self.timezone,
            f"{self.prominence:.1f}",
            "|".join(self.names),
            "|".join(self.seat_names),
            str(self.reach_km or ""),
            self.local_name,
        )
        return cell(band_of(self.latitude), self.longitude) + "\t".join(("", *fields)).encode()

    @classmethod
    def of(cls, line: bytes) -> "Entry":
        _, north, east, kind, country, division, zone, prominence, names, seat, reach, local = (
            line.decode().split("\t")
        )
        return cls(
            float(north),
            float(east),
            cast(PlaceKind, kind or "city"),
            country,
            division,
            zone,
            float(prominence),
            tuple(names.split("|")),
            tuple(seat.split("|")) if seat else (),
            int(reach or 0),
            local,
        )


def name_in(names: tuple[str, ...], language: Language) -> str:
    return names[LANGUAGES.index(language)] if len(names) > 1 else names[0]


def band_of(latitude: float) -> int:
    return int((latitude + 90) * BANDS_PER_DEGREE)


def cell(band: int, longitude: float) -> bytes:
    return b"!%04d%04d" % (band, (longitude + 180) * 20)


class SortedLines:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        # Cached, since sentences are mostly the same everyday words.
        self.seek = lru_cache(4096)(self._seek)

    def at(self, offset: int) -> bytes:
        return self._text[offset : self._text.find(b"\n", offset)]

    def _seek(self, key: bytes) -> int:
        """Return the offset of the first line that does not sort before `key`."""
        text, size = self._text, len(key)
        low, high = 0, len(text)
        while low < high:
            start = text.rfind(b"\n", 0, (low + high) // 2) + 1
            if text[start : start + size] < key:
                low = text.find(b"\n", start) + 1
            else:
                high = start
        return low

    def between(self, first: bytes, last: bytes) -> Iterator[bytes]:
        """Yield the lines with keys from `first` to `last` inclusive, all of one length."""
        offset = self.seek(first)
        while (line := self.at(offset)) and line[: len(last)] <= last:
            yield line
            offset += len(line) + 1
