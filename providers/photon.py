"""Named places from OpenStreetMap, through Photon. Credit: © OpenStreetMap contributors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from pydantic import BaseModel

from domain.clock import Deadline
from domain.place import Point
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.probe import Probe

SERVICE = "Photon"
_SEARCH_RESULTS = 10
_NEARBY_RESULTS = 50
MAX_QUERY_CHARACTERS = 200

Parameters = dict[str, str | int | float | tuple[str, ...]]


@dataclass(frozen=True)
class Feature:
    name: str
    """Empty for a bare address. Photon omits whatever has neither a name nor a house number."""
    point: Point
    osm_key: str
    osm_value: str
    address: str = ""
    country_code: str = ""
    areas: tuple[str, ...] = ()
    """The district, city, county and state, as far as they are known."""


class _Properties(BaseModel):
    name: str = ""
    osm_key: str = ""
    osm_value: str = ""
    housenumber: str = ""
    street: str = ""
    district: str = ""
    city: str = ""
    county: str = ""
    state: str = ""
    countrycode: str = ""


class _Geometry(BaseModel):
    coordinates: tuple[float, float]


class _Feature(BaseModel):
    geometry: _Geometry
    properties: _Properties

    def to_feature(self) -> Feature:
        tags = self.properties
        longitude, latitude = self.geometry.coordinates
        street = f"{tags.street} {tags.housenumber}".strip() if tags.street else ""
        return Feature(
            tags.name,
            Point(latitude, longitude),
            tags.osm_key,
            tags.osm_value,
            ", ".join(filter(None, (street, tags.district, tags.city))),
            tags.countrycode.upper(),
            tuple(filter(None, (tags.district, tags.city, tags.county, tags.state))),
        )


class _Features(BaseModel):
    features: list[_Feature]


class Photon(Provider):
    """Searches OpenStreetMap. Tags are written "amenity:restaurant"."""

    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[tuple[Feature, ...]](SERVICE, self.clock, timedelta(days=1))

    def probes(self) -> Iterator[Probe]:
        ask = partial(self.search, "Taipei")
        yield Probe(SERVICE, ask, "food and shops nearby", "PHOTON_URL", "Google Places")

    def search(
        self,
        query: str,
        deadline: Deadline,
        *,
        near: Point | None = None,
        radius_km: float | None = None,
        tags: Sequence[str] = (),
        country_code: str = "",
        in_english: bool = False,
    ) -> tuple[Feature, ...]:
        """Search by name, best first. `near` biases the results; `radius_km` confines them."""
        parameters: Parameters = {"q": query[:MAX_QUERY_CHARACTERS]}
        if near:
            parameters |= _position(near)
            if radius_km:
                parameters["bbox"] = ",".join(f"{edge:.4f}" for edge in near.box(radius_km))
        if country_code:
            parameters["countrycode"] = country_code
        if in_english:
            parameters["lang"] = "en"
        return self._get("api", parameters, tags, _SEARCH_RESULTS, deadline)

    def nearby(
        self,
        point: Point,
        deadline: Deadline,
        *,
        radius_km: float = 1.5,
        tags: Sequence[str] = (),
    ) -> tuple[Feature, ...]:
        """Return the features that have one of the tags, nearest first."""
        parameters = _position(point) | {"radius": radius_km}
        return self._get("reverse", parameters, tags, _NEARBY_RESULTS, deadline)

    def _get(
        self, path: str, parameters: Parameters, tags: Sequence[str], limit: int, deadline: Deadline
    ) -> tuple[Feature, ...]:
        # "default" gives local names; Photon refuses zh, ja, th and ru.
        query = {"lang": "default", "limit": limit, "osm_tag": tuple(tags), **parameters}

        def fetch() -> tuple[Feature, ...]:
            url = f"{self.settings.photon_url}/{path}"
            reply = self.http.request(SERVICE, url, deadline, params=query)
            return tuple(feature.to_feature() for feature in reply.parse(_Features).features)

        return self._cache.get((path, *query.items()), fetch, deadline)


def _position(point: Point) -> Parameters:
    return {"lat": round(point.latitude, 4), "lon": round(point.longitude, 4)}
