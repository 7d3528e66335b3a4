"""A named point on Earth."""

import math
from dataclasses import dataclass
from typing import Literal
from zoneinfo import ZoneInfo

EARTH_RADIUS_KM = 6371.0
KM_PER_DEGREE = 111.0


@dataclass(frozen=True)
class Point:
    latitude: float
    longitude: float

    def distance_km(self, other: "Point") -> float:
        north, other_north = math.radians(self.latitude), math.radians(other.latitude)
        east = math.radians(other.longitude - self.longitude)
        haversine = (
            math.sin((other_north - north) / 2) ** 2
            + math.cos(north) * math.cos(other_north) * math.sin(east / 2) ** 2
        )
        return 2 * EARTH_RADIUS_KM * math.asin(min(1.0, math.sqrt(haversine)))

    def box(self, radius_km: float) -> tuple[float, float, float, float]:
        """Return the west, south, east and north edges around a circle, clamped to the map."""
        tall = radius_km / KM_PER_DEGREE
        wide = tall / max(0.01, math.cos(math.radians(self.latitude)))
        return (
            max(-180, self.longitude - wide),
            max(-90, self.latitude - tall),
            min(180, self.longitude + wide),
            min(90, self.latitude + tall),
        )


PlaceKind = Literal["city", "region", "country", "airport", "landmark", "pin"]


@dataclass(frozen=True)
class Place(Point):
    """A resolved place, named in the language of the chat that asked."""

    name: str
    timezone: str
    country_code: str = ""
    region_code: str = ""
    """ISO 3166-2, such as JP-27 or TW-TPE, for Japan and Taiwan; otherwise empty."""
    area: str = ""
    """The area that tells namesakes apart: "Japan", "Maine, United States", "日本愛媛縣"."""
    kind: PlaceKind = "city"
    measured_at: str = ""
    """For a region or country, the town whose coordinates stand for it. Answers say so."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def title(self) -> str:
        """The display name, as in "Hokkaido (Sapporo), Japan". Han text puts the area first."""
        if _has_han(self.area) and not _has_han(self.name) and not self.measured_at:
            return f"{self.name}（{self.area}）"
        if _has_han(self.area or self.name):
            name = f"{self.name}（{self.measured_at}）" if self.measured_at else self.name
            return f"{self.area}・{name}" if self.area else name
        name = f"{self.name} ({self.measured_at})" if self.measured_at else self.name
        return f"{name}, {self.area}" if self.area else name

    @property
    def reference(self) -> str:
        """Text that resolves to exactly this place; short enough for a button."""
        return f"{self.name[:40]} @{self.latitude:.4f},{self.longitude:.4f}"


def _has_han(text: str) -> bool:
    return any("\u3040" <= character <= "\u9fff" for character in text)
