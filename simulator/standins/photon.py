"""Photon: sample shops and services around any point, and no place that it does not know."""

import math
import random
from typing import Any

from domain.clock import Clock
from domain.place import KM_PER_DEGREE, Point
from simulator.standins.base import Request, Response, StandIn

_COMMON = {"lat", "lon", "lang", "limit", "osm_tag", "layer", "include", "exclude", "dedupe"}
_PARAMETERS = {
    "/api": _COMMON | {"q", "bbox", "zoom", "countrycode", "location_bias_scale"},
    "/reverse": _COMMON | {"radius", "distance_sort", "query_string_filter"},
}
_LANGUAGES = ("default", "en", "de", "fr", "it")
_NAMES = ("Maple", "Harbour", "Lantern", "Willow", "Corner", "Garden", "Station", "Riverside")
# Photon omits what has neither a name nor a house number, as most of these have not.
_SELDOM_NAMED = ("toilets", "atm", "locker", "luggage_locker", "left_luggage")
_NAMED_ANYWAY = ("Corner", "Station")


class PhotonStandIn(StandIn):
    name = "photon"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.known: list[tuple[Point, dict[str, str]]] = []
        """Places that a search finds by name, with their properties."""

    def answer(self, request: Request) -> Response:
        query = request.query
        if (allowed := _PARAMETERS.get(request.path.rstrip("/"))) is None:
            return Response({"message": "Not found"}, 404)
        try:
            if unknown := sorted(set(query) - allowed):
                raise ValueError(f"Unknown query parameter '{unknown[0]}'.")
            if query.get("lang", "default") not in _LANGUAGES:
                raise ValueError("Language is not supported.")
            if "q" in allowed and not query.get("q", "").strip():
                raise ValueError("Missing search term 'q'.")
            named = [_feature(*each) for each in self.known if each[1]["name"] == query.get("q")]
            features = named + _samples(request, is_search="q" in allowed)
        except (KeyError, ValueError) as error:
            return Response({"message": str(error)}, 400)
        return Response({"type": "FeatureCollection", "features": features})


def _samples(request: Request, is_search: bool) -> list[dict[str, Any]]:
    query = request.query
    tags = [tag for tag in request.query_lists.get("osm_tag", ()) if "!" not in tag]
    if "bbox" in query:
        west, south, east, north = map(float, query["bbox"].split(","))
        centre = Point((south + north) / 2, (west + east) / 2)
        radius_km = (north - south) / 2 * KM_PER_DEGREE
    elif is_search and not (tags and "lat" in query):
        return []
    else:
        centre = Point(float(query["lat"]), float(query["lon"]))
        radius_km = float(query.get("radius", 1))
    if abs(centre.latitude) > 90 or abs(centre.longitude) > 180 or not 0 < radius_km <= 5000:
        raise ValueError("Invalid position or radius.")
    chance = random.Random(f"{centre.latitude:.3f},{centre.longitude:.3f},{tags},{query.get('q')}")
    features = []
    for index, name in enumerate(_NAMES[: int(query.get("limit", 15))]):
        key, _, value = (tags[index % len(tags)] if tags else "shop:general").partition(":")
        if value in _SELDOM_NAMED and name not in _NAMED_ANYWAY:
            continue
        what = (query.get("q") or value or key).replace("_", " ").title()
        degrees = min(radius_km, 3) * (index + chance.random() + 0.5) / 10 / KM_PER_DEGREE
        bearing = chance.uniform(0, math.tau)
        point = Point(
            round(centre.latitude + degrees * math.cos(bearing), 6),
            round(centre.longitude + degrees * math.sin(bearing), 6),
        )
        properties = {
            "name": f"Sample {name} {what}",
            "osm_key": key or "amenity",
            "osm_value": value or "yes",
            "osm_type": "N",
            "osm_id": chance.randrange(10**9),
            "street": "Sample Street",
            "housenumber": str(chance.randrange(1, 200)),
        }
        features.append(_feature(point, properties))
    return features


def _feature(point: Point, properties: dict[str, Any]) -> dict[str, Any]:
    geometry = {"type": "Point", "coordinates": [point.longitude, point.latitude]}
    return {"type": "Feature", "geometry": geometry, "properties": properties}
