"""MET Norway's compact forecast, with sample weather and its rules for clients."""

import re
from datetime import UTC, timedelta
from email.utils import format_datetime
from typing import Any

from domain.place import Point
from simulator.standins.base import Request, Response
from simulator.standins.sample_weather import SampleHour, WeatherStandIn
from tools.weather.forecast import HOUR

_SYMBOLS = {
    0: "clearsky_day",
    1: "fair_day",
    2: "partlycloudy_day",
    3: "cloudy",
    61: "rain",
    65: "heavyrain",
    73: "snow",
}
_HOURLY_STEPS = 54
_REACH_HOURS = 9 * 24


def _period(hours: list[SampleHour]) -> dict[str, Any]:
    return {
        "summary": {"symbol_code": _SYMBOLS[max(hour.code for hour in hours)]},
        "details": {"precipitation_amount": round(sum(hour.rain for hour in hours), 1)},
    }


class MetNorwayStandIn(WeatherStandIn):
    name = "met_norway"

    def answer(self, request: Request) -> Response:
        if request.path != "/weatherapi/locationforecast/2.0/compact":
            return Response("Not found", 404)
        coordinates = [request.query.get(name, "") for name in ("lat", "lon")]
        if not all(re.fullmatch(r"-?\d{1,3}(\.\d+)?", each) for each in coordinates):
            return Response("lat and lon must be numbers", 400)
        is_anonymous = request.headers.get("User-Agent", "python").lower().startswith("python")
        if is_anonymous or any(len(each.partition(".")[2]) > 4 for each in coordinates):
            return Response("Forbidden by the terms of service", 403)
        now = self.clock().astimezone(UTC)
        start = now.replace(minute=0, second=0, microsecond=0)
        headers = {
            "Last-Modified": format_datetime(start, usegmt=True),
            "Expires": format_datetime(now + timedelta(minutes=32), usegmt=True),
        }
        if request.headers.get("If-Modified-Since") == headers["Last-Modified"]:
            return Response(b"", 304, headers)
        moments = [start + index * HOUR for index in range(_REACH_HOURS + 6)]
        hours = self.hours_at(Point(*map(float, coordinates)), moments)
        six_hourly = [i for i in range(_HOURLY_STEPS, _REACH_HOURS) if moments[i].hour % 6 == 0]
        steps = []
        for index in [*range(six_hourly[0]), *six_hourly]:
            details = {
                "air_temperature": hours[index].temperature,
                "relative_humidity": hours[index].humidity,
                "wind_speed": round(hours[index].wind / 3.6, 1),
            }
            data: dict[str, Any] = {"instant": {"details": details}}
            if index < six_hourly[0]:
                data["next_1_hours"] = _period(hours[index : index + 1])
            if index < six_hourly[-1]:
                data["next_6_hours"] = _period(hours[index : index + 6])
            steps.append({"time": f"{moments[index]:%Y-%m-%dT%H}:00:00Z", "data": data})
        return Response({"type": "Feature", "properties": {"timeseries": steps}}, headers=headers)
