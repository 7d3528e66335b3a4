"""Open-Meteo's forecast, air quality and archive, with sample weather."""

from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta, timezone
from typing import Any, ClassVar

from domain.place import Point
from simulator.standins.base import Request, Response
from simulator.standins.sample_weather import WeatherStandIn, zone_at
from tools.weather.forecast import HOUR

_HOURLY = {
    "temperature_2m": "temperature",
    "apparent_temperature": "feels_like",
    "precipitation": "rain",
    "precipitation_probability": "chance",
    "weather_code": "code",
    "wind_speed_10m": "wind",
    "relative_humidity_2m": "humidity",
    "uv_index": "uv",
}
_OF_THE_HOUR_BEFORE = ("rain", "chance", "code")
_AIR = ("us_aqi", "pm2_5")
_AIR_MODEL_HOURS = 5 * 24
_ARCHIVE_START = date(1940, 1, 1)


def _variables(request: Request, block: str, known: Collection[str]) -> list[str]:
    names = list(filter(None, request.query.get(block, "").split(",")))
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"Cannot initialize {block} from invalid String value {unknown[0]}")
    return names


class _OpenMeteoHost(WeatherStandIn):
    path: ClassVar[str]

    def blocks(self, request: Request, point: Point, now: datetime) -> dict[str, Any]:
        raise NotImplementedError

    def answer(self, request: Request) -> Response:
        if request.path != self.path:
            return Response({"error": True, "reason": "Not Found"}, 404)
        try:
            point = Point(float(request.query["latitude"]), float(request.query["longitude"]))
            if not (abs(point.latitude) <= 90 and abs(point.longitude) <= 180):
                raise ValueError("Latitude or longitude is out of range")
            zone = zone_at(point) if request.query.get("timezone") == "auto" else UTC
            # Like the real one, it keeps today's offset for the whole reply.
            offset = self.clock().astimezone(zone).utcoffset() or timedelta()
            blocks = self.blocks(request, point, self.clock().astimezone(timezone(offset)))
        except (KeyError, ValueError) as error:
            return Response({"error": True, "reason": str(error)}, 400)
        seconds = int(offset.total_seconds())
        return Response(
            vars(point) | {"utc_offset_seconds": seconds, "timezone": str(zone)} | blocks
        )

    def runs_out_of_quota(self, quota: str = "Daily") -> None:
        self.replies({"error": True, "reason": f"{quota} API request limit exceeded."}, 429)


class OpenMeteoStandIn(_OpenMeteoHost):
    name = "open_meteo"
    path = "/v1/forecast"

    def blocks(self, request: Request, point: Point, now: datetime) -> dict[str, Any]:
        days = int(request.query.get("forecast_days", 7))
        if not 0 <= days <= 16:
            raise ValueError("Forecast days is invalid. Allowed range 0 to 16.")
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        stamps = [midnight + index * HOUR for index in range(days * 24)]
        present, *hours = self.hours_at(point, [now, midnight - HOUR, *stamps])
        hourly: dict[str, Any] = {"time": [stamp.isoformat()[:16] for stamp in stamps]}
        for name in _variables(request, "hourly", _HOURLY):
            source = hours[:-1] if _HOURLY[name] in _OF_THE_HOUR_BEFORE else hours[1:]
            hourly[name] = [getattr(hour, _HOURLY[name]) for hour in source]
        current = {"time": f"{now:%Y-%m-%dT%H}:{now.minute // 15 * 15:02}", "interval": 900}
        for name in _variables(request, "current", _HOURLY):
            current[name] = getattr(present, _HOURLY[name])
        return {"current": current, "hourly": hourly}


class OpenMeteoAirStandIn(_OpenMeteoHost):
    name = "open_meteo_air"
    path = "/v1/air-quality"

    def blocks(self, request: Request, point: Point, now: datetime) -> dict[str, Any]:
        days = int(request.query.get("forecast_days", 5))
        if not 0 <= days <= 7:
            raise ValueError("Forecast days is invalid. Allowed range 0 to 7.")
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        stamps = [midnight + index * HOUR for index in range(days * 24)]
        current: dict[str, Any] = {"time": f"{now:%Y-%m-%dT%H}:00", "interval": 3600}
        for name in _variables(request, "current", _AIR):
            current[name] = self._figure(name, point, now)
        hourly: dict[str, Any] = {"time": [stamp.isoformat()[:16] for stamp in stamps]}
        for name in _variables(request, "hourly", _AIR):
            known = [self._figure(name, point, stamp) for stamp in stamps[:_AIR_MODEL_HOURS]]
            hourly[name] = known + [None] * (len(stamps) - len(known))
        return {"current": current, "hourly": hourly}

    def _figure(self, name: str, point: Point, at: datetime) -> float:
        """Return a figure that is at its worst at 08:00."""
        index = self.day_at(point, at.date()).us_aqi * (1 - abs(at.hour - 8) / 60)
        return round(index) if name == "us_aqi" else round(index * 0.3, 1)


class OpenMeteoArchiveStandIn(_OpenMeteoHost):
    name = "open_meteo_archive"
    path = "/v1/archive"

    def blocks(self, request: Request, point: Point, now: datetime) -> dict[str, Any]:
        first, last = (date.fromisoformat(request.query[key]) for key in ("start_date", "end_date"))
        if not _ARCHIVE_START <= first <= last <= now.date():
            raise ValueError(
                f"Dates are out of allowed range from {_ARCHIVE_START} to {now.date()}"
            )
        days = [first + timedelta(index) for index in range((last - first).days + 1)]
        samples = [self.day_at(point, day) for day in days]
        rain = [round(len(sample.rain) * sample.mm_an_hour, 1) for sample in samples]
        figures = {
            "temperature_2m_max": [round(sample.high, 1) for sample in samples],
            "temperature_2m_min": [round(sample.low, 1) for sample in samples],
            "precipitation_sum": rain,
            "snowfall_sum": [
                round(mm * 0.7, 1) if sample.low < -2 else 0.0
                for mm, sample in zip(rain, samples, strict=True)
            ],
        }
        daily = {name: figures[name] for name in _variables(request, "daily", figures)}
        return {"daily": {"time": days, **daily}}
