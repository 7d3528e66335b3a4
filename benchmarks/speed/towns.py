"""The places that the messages are about, labelled apart from the bot's own gazetteer."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from domain.place import Point
from language.folding import fold

_COORDINATES = re.compile(r"@(-?\d+\.\d+),(-?\d+\.\d+)")


@dataclass(frozen=True)
class Town(Point):
    english: str
    country_code: str
    radius_km: float
    aliases: tuple[str, ...]

    @property
    def reference(self) -> str:
        return f"{self.english} @{self.latitude:.4f},{self.longitude:.4f}"

    @property
    def is_ambiguous(self) -> bool:
        return "?" in self.aliases

    def argument(self, written: str) -> str:
        """Return the `location` that a model following the instructions would write."""
        name = self.english if f"~{written}" in self.aliases else written
        return f"{name} ({self.english}, {self.country_code})"

    def is_in(self, text: str) -> bool:
        """Whether the text is about this place: by its coordinates if it has any, else by name."""
        if points := _COORDINATES.findall(text):
            distances = (self.distance_km(Point(*map(float, point))) for point in points)
            return min(distances) <= self.radius_km
        folded = fold(text)
        return any(name in folded for name in self._names)

    @cached_property
    def _names(self) -> list[str]:
        return [fold(name) for name in (self.english, *self.aliases) if name[0] not in "~?"]


@cache
def towns() -> list[Town]:
    found = []
    for line in Path(__file__).with_name("towns.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            english, country, north, east, radius, others = map(str.strip, line.split(","))
            aliases = tuple(filter(None, others.split(" | ")))
            found.append(Town(float(north), float(east), english, country, float(radius), aliases))
    return found


@cache
def town_called(name: str) -> Town | None:
    wanted = {name.lower(), f"~{name}"}
    return next((t for t in towns() if wanted & {t.english.lower(), *t.aliases}), None)


def known_town(name: str) -> Town:
    if not (town := town_called(name)):
        raise LookupError(f"towns.txt has no {name}.")
    return town
