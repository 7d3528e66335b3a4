"""Google Places (New): text search and place details, cut to the field mask."""

import random
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from domain.place import Point
from simulator.standins.base import Request, Response, StandIn
from simulator.standins.sample_sights import scattered

_RESULTS = 8
_MAX_RADIUS_METRES = 50_000
_SEARCH_FIELDS = {"textQuery", "languageCode", "regionCode", "pageSize", "openNow", "locationBias"}
_WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_UNFILLED = {"attributions", "formattedAddress", "googleMapsUri", "regularOpeningHours"}


def _error(code: int, status: str, message: str) -> Response:
    return Response({"error": {"code": code, "message": message, "status": status}}, code)


class GooglePlacesStandIn(StandIn):
    name = "google_places"

    def answer(self, request: Request) -> Response:
        if not request.headers.get("X-Goog-Api-Key"):
            return _error(403, "PERMISSION_DENIED", "An API key is needed.")
        is_search = (request.method, request.path) == ("POST", "/v1/places:searchText")
        prefix = "places." if is_search else ""
        mask = request.headers.get("X-Goog-FieldMask", "").split(",")
        known = {prefix + name for name in (*self._place(0, Point(0, 0), "museum"), *_UNFILLED)}
        if not known.issuperset(mask):
            return _error(400, "INVALID_ARGUMENT", "The field mask is missing or not valid.")
        fields = {name.removeprefix(prefix) for name in mask}
        if is_search:
            return self._search(request.json, fields)
        if request.method != "GET" or not request.path.startswith("/v1/places/sample_"):
            return _error(404, "NOT_FOUND", "There is no such place.")
        _, number, latitude, longitude, kind = request.path.split("_")
        place = self._place(int(number), Point(float(latitude), float(longitude)), kind)
        return Response(_masked(place, fields))

    def _search(self, body: dict[str, Any], fields: set[str]) -> Response:
        circle = body.get("locationBias", {}).get("circle", {})
        radius = circle.get("radius", 0)
        is_valid = body.get("textQuery") and _SEARCH_FIELDS.issuperset(body)
        if not is_valid or not 0 <= radius <= _MAX_RADIUS_METRES:
            return _error(400, "INVALID_ARGUMENT", "The request is not valid.")
        centre = Point(**circle.get("center", {"latitude": 0, "longitude": 0}))
        chance = random.Random(str(centre))
        kind = "museum" if "attractions" in body["textQuery"] else "restaurant"
        places = [
            self._place(number, scattered(centre, min(radius / 1000, 1.2), chance), kind)
            for number in range(1, _RESULTS + 1)
        ]
        if body.get("openNow"):
            places = [each for each in places if each["currentOpeningHours"].get("openNow")]
        page = [_masked(each, fields) for each in places[: body.get("pageSize", 20)]]
        return Response({"places": page} if page else {})

    def _place(self, number: int, point: Point, kind: str) -> dict[str, Any]:
        return {
            "id": f"sample_{number}_{point.latitude}_{point.longitude}_{kind}",
            "displayName": {"text": f"Sample Place {number}", "languageCode": "en"},
            "location": {"latitude": point.latitude, "longitude": point.longitude},
            "primaryType": kind,
            "primaryTypeDisplayName": {"text": f"Sample {kind}", "languageCode": "en"},
            "shortFormattedAddress": f"{number} Sample Street",
            "businessStatus": "OPERATIONAL",
            "rating": round(3.8 + number / 10, 1),
            "userRatingCount": 321 * number,
            "currentOpeningHours": _hours(number, point, self.clock()),
        }


def _hours(number: int, point: Point, now: datetime) -> dict[str, Any]:
    """Make sample opening hours, in a time zone guessed from the longitude.

    Every fourth place has none, every third closes after lunch, and the second shuts on Wednesdays.
    """
    if number % 4 == 0:
        return {}
    opens, closes = 11, 14 if number % 3 == 0 else 22
    offset = timedelta(hours=round(point.longitude / 15))
    local = now.astimezone(UTC) + offset
    day_off = "Wednesday" if number == 2 else ""
    week = (local.date() + timedelta(ahead) for ahead in range(len(_WEEK)))
    days = [day for day in week if _WEEK[day.weekday()] != day_off]
    changes = [datetime.combine(day, time(hour), UTC) for day in days for hour in (opens, closes)]
    change = next(each for each in changes if each > local)
    is_open = change.hour == closes
    return {
        "openNow": is_open,
        "nextCloseTime" if is_open else "nextOpenTime": f"{change - offset:%Y-%m-%dT%H:%M:%SZ}",
        "weekdayDescriptions": [
            f"{day}: " + ("Closed" if day == day_off else f"{opens}:00 – {closes}:00")
            for day in _WEEK
        ],
        "periods": [{"open": _moment(day, opens), "close": _moment(day, closes)} for day in days],
    }


def _moment(day: date, hour: int) -> dict[str, Any]:
    parts = {"year": day.year, "month": day.month, "day": day.day}
    return {"day": day.isoweekday() % 7, "hour": hour, "minute": 0, "date": parts}


def _masked(place: dict[str, Any], fields: set[str]) -> dict[str, Any]:
    return {name: value for name, value in place.items() if name in fields and value}
