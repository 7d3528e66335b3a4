"""The baselines' two working tools: geocode, fetch, and sum up in as few tokens as the bot does."""

import asyncio
import json
import os
import re
import time
from datetime import UTC, datetime, timedelta
from typing import Any

import aiohttp

FRESH_SECONDS = 1800
MOST_CACHED = 2000
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "day after tomorrow": 2}
_SKIES = {0: "clear", 1: "mostly clear", 2: "partly cloudy", 3: "overcast", 73: "snow"}
_FIGURES = "temperature_2m,apparent_temperature,weather_code,wind_speed_10m"

Json = dict[str, Any]


class Weather:
    def __init__(self, http: aiohttp.ClientSession) -> None:
        self._http = http
        self._cache: dict[object, tuple[float, asyncio.Task[Json]]] = {}

    async def run(self, tool: str, arguments: str) -> str:
        if tool not in ("get_current_weather", "get_weather_forecast"):
            return '{"error":"unavailable"}'
        given = json.loads(arguments)
        try:
            facts = await self._facts(given["location"], given.get("day"))
        except (aiohttp.ClientError, TimeoutError, LookupError):
            return '{"error":"unavailable"}'
        return json.dumps(facts, ensure_ascii=False, separators=(",", ":"))

    async def _facts(self, location: str, day: str | None) -> Json:
        name, latitude, longitude = await self._locate(location)
        forecast = await self._get(
            f"{os.environ['OPEN_METEO_URL']}/v1/forecast",
            latitude=latitude,
            longitude=longitude,
            timezone="auto",
            current=f"{_FIGURES},relative_humidity_2m",
            hourly=f"{_FIGURES},precipitation_probability",
        )
        now = datetime.now(UTC) + timedelta(seconds=forecast["utc_offset_seconds"])
        facts = {"place": name, "local_time": f"{now:%Y-%m-%d %a %H:%M}", "units": "°C, mm, km/h"}
        if day:
            date = now + timedelta(_DAYS_AHEAD[day])
            return facts | {"days": {f"{date:%Y-%m-%d %a}": _day(forecast, _DAYS_AHEAD[day])}}
        current = forecast["current"]
        sky = _SKIES.get(current["weather_code"], "rain")
        degrees, feels = current["temperature_2m"], current["apparent_temperature"]
        return facts | {
            "now": f"{sky}, {degrees:.0f}°, feels {feels:.0f}°",
            "humidity": f"{current['relative_humidity_2m']}%",
            "wind": round(current["wind_speed_10m"]),
            "today": _day(forecast, 0),
        }

    async def _locate(self, location: str) -> tuple[str, float, float]:
        """Return a place's name and coordinates, geocoding unless a tap or pin supplied them."""
        if exact := re.fullmatch(r"(.*) @(.+),(.+)", location):
            return exact[1], float(exact[2]), float(exact[3])
        english = re.search(r"\((.+),", location)
        url = f"{os.environ['OPEN_METEO_GEOCODING_URL']}/v1/search"
        found = (await self._get(url, name=english[1] if english else location))["results"][0]
        return found["name"], found["latitude"], found["longitude"]

    async def _fetch(self, url: str, query: Json) -> Json:
        async with self._http.get(url, params=query) as response:
            return dict(await response.json())

    async def _get(self, url: str, **query: Any) -> Json:
        """Return the cached reply to a GET. Callers that come during a fetch share it."""
        key = (url, *query.values())
        expiry, task = self._cache.get(key, (0, None))
        if task is None or expiry < time.monotonic() or (task.done() and task.exception()):
            if len(self._cache) >= MOST_CACHED:
                del self._cache[next(iter(self._cache))]
            task = asyncio.create_task(self._fetch(url, query))
            self._cache[key] = time.monotonic() + FRESH_SECONDS, task
        return await asyncio.shield(task)


def _day(forecast: Json, ahead: int) -> str:
    hours = {name: each[24 * ahead : 24 * ahead + 24] for name, each in forecast["hourly"].items()}
    degrees, feels = hours["temperature_2m"], hours["apparent_temperature"]
    chance = max(hours["precipitation_probability"])
    return (
        f"{_SKIES.get(max(hours['weather_code']), 'rain')}, "
        f"{min(degrees):.0f} to {max(degrees):.0f}°, feels {min(feels):.0f} to {max(feels):.0f}°, "
        f"{'umbrella' if chance >= 50 else 'no umbrella'}, chance {chance}%, "
        f"wind {max(hours['wind_speed_10m']):.0f}"
    )
