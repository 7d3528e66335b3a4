"""The baselines' calls to outside services, pooled and cached."""

import asyncio
import os
import time
from typing import Any

import aiohttp

FRESH_SECONDS = 1800
MOST_CACHED = 2000
_FIGURES = "temperature_2m,apparent_temperature,weather_code,wind_speed_10m"

Json = dict[str, Any]


class Services:
    def __init__(self, http: aiohttp.ClientSession) -> None:
        self._http = http
        self._cache: dict[object, tuple[float, asyncio.Task[Any]]] = {}

    async def geocode(self, name: str) -> Json:
        found = await self._get("OPEN_METEO_GEOCODING", "/v1/search", name=name)
        return dict(found["results"][0])

    async def forecast(self, place: Json) -> Any:
        return await self._get(
            "OPEN_METEO",
            "/v1/forecast",
            latitude=place["latitude"],
            longitude=place["longitude"],
            timezone="auto",
            forecast_days=16,
            current=f"{_FIGURES},relative_humidity_2m",
            hourly=f"{_FIGURES},precipitation_probability",
        )

    async def nearby(self, place: Json, tag: str, query: str) -> list[Json]:
        where = {"lat": place["latitude"], "lon": place["longitude"], "osm_tag": tag, "limit": 5}
        path, search = ("/api", {"q": query}) if query else ("/reverse", {})
        return list((await self._get("PHOTON", path, **where, **search))["features"])

    async def earthquakes(self) -> list[Json]:
        feed = await self._get("USGS", "/earthquakes/feed/v1.0/summary/2.5_day.geojson")
        return list(feed["features"])

    async def rates(self, base: str) -> list[Json]:
        return list(await self._get("FRANKFURTER", "/v2/rates", base=base))

    async def articles(self, query: str) -> list[Json]:
        search = {"generator": "search", "gsrsearch": query, "prop": "extracts"}
        found = await self._get(
            "WIKIPEDIA", "/w/api.php", action="query", format="json", formatversion=2, **search
        )
        return list(found["query"]["pages"])

    async def _fetch(self, url: str, query: Json) -> Any:
        async with self._http.get(url, params=query, headers={"User-Agent": "baseline"}) as reply:
            return await reply.json()

    async def _get(self, service: str, path: str, **query: Any) -> Any:
        """Return the cached reply to a GET. Callers that come during a fetch share it."""
        key = (service, path, *query.values())
        expiry, task = self._cache.get(key, (0, None))
        if task is None or expiry < time.monotonic() or (task.done() and task.exception()):
            if len(self._cache) >= MOST_CACHED:
                del self._cache[next(iter(self._cache))]
            url = os.environ[f"{service}_URL"].format(language="en") + path
            task = asyncio.create_task(self._fetch(url, query))
            self._cache[key] = time.monotonic() + FRESH_SECONDS, task
        return await asyncio.shield(task)
