"""Reads the tables in scripts/places, whose README gives their layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import opencc

from domain.place import PlaceKind, Point
from places.spelling import DISTRICT_SUFFIX, SMALL_SUFFIX, plainer_names

FOLDER = Path(__file__).with_name("places")
TOWNSHIPS = FOLDER / "townships.tsv"
KINDS = ("city", "airport", "landmark", "division", "region", "country")
_WHERE = re.compile(
    r"(?P<code>[A-Z]{2}(?:-\w+)?)(?: (?P<north>-?[\d.]+),(?P<east>-?[\d.]+))?"
    r"(?: (?P<zone>\w+/[\w/]+))?(?: (?P<reach>\d+)km)?(?: \*(?P<prominence>[\d.]+))?"
    r"(?: (?P<seat>\D+))?"
)


@dataclass(frozen=True)
class Row:
    kind: str
    country_code: str
    division: str
    point: Point | None
    timezone: str
    reach_km: int
    prominence: float
    seat: str
    english: str
    names: tuple[str, ...]
    """In the order of LANGUAGES."""
    aliases: tuple[str, ...]

    @property
    def place_kind(self) -> PlaceKind:
        return cast(PlaceKind, self.kind)

    @property
    def spellings(self) -> set[str]:
        names = {*self.names, *self.aliases}
        if self.kind in ("city", "division"):
            # 府中町 is not 府中, nor 羊角村 羊角.
            kept_whole = bool(SMALL_SUFFIX.search(self.names[0]))
            plain = {plainer_names(name)[-1] for name in self.names if not kept_whole}
            names |= {DISTRICT_SUFFIX.sub("", name) for name in plain}
        if self.kind == "city" and self.country_code in ("TW", "JP", "CN"):
            names.add(f"{self.names[0]}市")
        if self.kind == "division":
            names |= {re.sub("(?<=..)州$", "", name) for name in self.names}
        return names


@dataclass(frozen=True)
class Township:
    division: str
    chinese: str
    english: str
    villages: int
    points: tuple[Point, ...]
    """Its centre, then points that keep a pin near a county's edge on the right side."""


def read_townships() -> Iterator[Township]:
    for line in TOWNSHIPS.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            division, chinese, english, villages, pairs = line.split("\t")
            points = (Point(*map(float, pair.split(","))) for pair in pairs.split())
            yield Township(division, chinese, english, int(villages), tuple(points))


def read_rows() -> list[Row]:
    simplify = opencc.OpenCC("tw2s")
    return [row for path in sorted(FOLDER.glob("*.txt")) for row in _rows(path, simplify)]


def _rows(path: Path, simplify: opencc.OpenCC) -> Iterator[Row]:
    kind = ""
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        if heading := re.fullmatch(r"\[(\w+)\]", line.strip()):
            kind = heading[1]
        elif line.strip() and not line.startswith("#"):
            cells = [cell.strip() for cell in line.split("|")]
            where = _WHERE.fullmatch(cells[0])
            if not where or len(cells) > 7 or kind not in KINDS:
                raise ValueError(f"{path.name}, line {number}: see README.md for the layout")
            _, english, chinese, japanese, thai, russian, aliases = cells + [""] * (7 - len(cells))
            traditional, _, simplified = chinese.partition("/")
            simplified = simplified or simplify.convert(traditional)
            names = (traditional, simplified, japanese or traditional, thai, english, russian)
            yield Row(
                kind,
                where["code"][:2],
                where["code"] if "-" in where["code"] else "",
                Point(float(where["north"]), float(where["east"])) if where["north"] else None,
                where["zone"] or "",
                int(where["reach"] or 0),
                float(where["prominence"] or 0),
                where["seat"] or "",
                english,
                tuple(name or english for name in names),
                tuple(filter(None, map(str.strip, aliases.split(",")))),
            )
