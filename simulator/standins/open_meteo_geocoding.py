"""Open-Meteo's geocoder, knowing a few real villages too small for the gazetteer."""

from language.folding import fold
from simulator.standins.base import Request, Response, StandIn

_FIELDS = ("name", "latitude", "longitude", "country_code", "admin1", "timezone", "population")
_VILLAGES = (
    ("Bibury", 51.7587, -1.8324, "GB", "England", "Europe/London", 627),
    ("Cairo", 37.0053, -89.1765, "US", "Illinois", "America/Chicago", 2467),
    ("Gimmelwald", 46.5467, 7.8925, "CH", "Bern", "Europe/Zurich", 130),
    ("Monhegan", 43.762, -69.3203, "US", "Maine", "America/New_York", 64),
    ("Paris", 44.2598, -70.5006, "US", "Maine", "America/New_York", 5179),
    ("Perth", -41.5723, 147.171, "AU", "Tasmania", "Australia/Hobart", 2965),
)


class GeocodingStandIn(StandIn):
    name = "open_meteo_geocoding"
    villages = _VILLAGES

    def answer(self, request: Request) -> Response:
        query = request.query
        if request.path != "/v1/search":
            return Response({"error": True, "reason": "Not Found"}, 404)
        count = query.get("count", "10")
        if "name" not in query or not count.isdecimal() or not 1 <= int(count) <= 100:
            return Response({"error": True, "reason": "Invalid name or count."}, 400)
        name = fold(query["name"])
        alike = [each for each in self.villages if len(name) > 2 and fold(each[0]).startswith(name)]
        # Like the real service, it cuts the list to `count` before it filters by country.
        results = [
            dict(zip(_FIELDS, village, strict=True), feature_code="PPL")
            for village in sorted(alike, key=lambda each: -each[-1])[: int(count)]
            if query.get("countryCode", village[3]) == village[3]
        ]
        return Response({"generationtime_ms": 0.5} | ({"results": results} if results else {}))
