"""The baselines' tools: the quickest that would work, with a chat's state in memory.

Each asks one service at most, after geocoding, where the bot may ask several.
"""

import asyncio
import json
import math
import re
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import aiohttp

from benchmarks.baselines.forecasts import days_ahead, local_now, weather_now, weather_on
from benchmarks.baselines.services import Json, Services

_TAGS = {
    "sights": "tourism:attraction",
    "food": "amenity:restaurant",
    "supermarket": "shop:supermarket",
    "shopping": "shop",
}
_EMERGENCY_NUMBERS = {"JP": "119, police 110", "TW": "119, police 110", "TH": "1669, police 191"}


class NoLocation(Exception):
    """The call needs a location that the chat has not shared."""


class ChatTools:
    """One chat's tools. Each public coroutine is the tool of that name."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.places: dict[str, Json] = {}
        """What "here", "there" and "#2" stand for."""
        self._saved: Json = {}

    async def run(self, tool: str, arguments: str) -> str:
        try:
            facts = await getattr(self, tool)(**json.loads(arguments))
        except NoLocation:
            facts = {"status": "location_needed"}
        except (aiohttp.ClientError, TimeoutError, LookupError, AttributeError):
            facts = {"status": "unavailable"}
        return json.dumps(facts, ensure_ascii=False, separators=(",", ":"))

    async def get_current_weather(self, location: str, **_: Any) -> Json:
        facts, forecast = await self._weather(location)
        return facts | weather_now(forecast)

    async def get_weather_forecast(
        self, location: str, day: str = "", days: int = 0, compare_with: str = "", **_: Any
    ) -> Json:
        if compare_with:
            both = (self.get_weather_forecast(each, day, days) for each in (location, compare_with))
            return {"places": await asyncio.gather(*both)}
        if location == "trip":
            location, day, days = self._trip_days(day)
        facts, forecast = await self._weather(location)
        ahead = days_ahead(day or "today", local_now(forecast).date())
        if ahead and (days or not day):
            ahead = range(ahead.start, ahead.start + (days or 7))
        return facts | {"days": weather_on(forecast, ahead)}

    async def get_current_time(
        self, location: str, time: str = "", day: str = "today", to_location: str = ""
    ) -> Json:
        places = await asyncio.gather(*map(self._locate, filter(None, (location, to_location))))
        zones = [await self._zone(place) for place in places]
        moment = datetime.now(zones[0])
        moment += timedelta(days_ahead(day, moment.date()).start)
        if time:
            moment = moment.replace(hour=int(time[:2]), minute=int(time[3:]))
        return {
            place["name"]: {"time": f"{moment.astimezone(zone):%A %Y-%m-%d %H:%M}"}
            for place, zone in zip(places, zones, strict=True)
        }

    async def find_places(
        self, location: str, category: str = "sights", query: str = "", **_: Any
    ) -> Json:
        place = await self._locate(location)
        if location.startswith("#"):
            return {"name": place["name"], "hours": "unknown"}
        tag = _TAGS.get(category, f"amenity:{category}")
        found = await self._services.nearby(place, tag, query.partition(",")[0])
        cards = {}
        for number, feature in enumerate(found, 1):
            east, north = feature["geometry"]["coordinates"]
            spot = {"name": feature["properties"]["name"], "latitude": north, "longitude": east}
            self.places[f"#{number}"] = spot
            cards[f"#{number}"] = f"{spot['name']}, {_km(place, spot):.1f} km"
        return {"near": place["name"], "cards": cards}

    async def plan_day(self, location: str, day: str = "today", **wishes: Any) -> Json:
        return await self.get_weather_forecast(location, day) | {"order": wishes.get("must_see")}

    async def get_directions(self, location: str, to_location: str, **_: Any) -> Json:
        start, end = await asyncio.gather(self._locate(location), self._locate(to_location))
        return {"to": end["name"], "estimated_walk_minutes": round(_km(start, end) * 16)}

    async def get_alerts(self, location: str) -> Json:
        place, quakes = await asyncio.gather(self._locate(location), self._services.earthquakes())
        return {"place": place["name"], "earthquakes": [q["properties"]["place"] for q in quakes]}

    async def show_emergency(self, location: str = "here", **_: Any) -> Json:
        country = self.places.get(location, {}).get("country_code")
        return {"dial": _EMERGENCY_NUMBERS.get(country, _EMERGENCY_NUMBERS)}

    async def search_web(self, query: str) -> Json:
        return {page["title"]: page["extract"] for page in await self._services.articles(query)}

    async def convert_currency(self, amount: float, source: str, target: str) -> Json:
        rate = {each["quote"]: each for each in await self._services.rates(source)}[target]
        return {source: amount, target: round(amount * rate["rate"], 2), "date": rate["date"]}

    async def manage_trip(self, **trip: Any) -> Json:
        self._saved["trip"] = trip
        return {"status": "done"}

    async def manage_schedule(self, **schedule: Any) -> Json:
        self._saved["schedule"] = schedule
        return {"status": "done"}

    async def manage_settings(self, action: str, **settings: Any) -> Json:
        self._saved = {} if action == "delete_data" else self._saved | settings
        return {"status": "done"}

    def _trip_days(self, day: str) -> tuple[str, str, int]:
        """Return the trip's city, first day and number of days, for "trip" or "day 3"."""
        trip, today = self._saved["trip"], datetime.now(UTC).date()
        stays = {days_ahead(s["first_day"], today).start: s["location"] for s in trip["stays"]}
        first, last = min(stays), days_ahead(trip["last_day"], today).start
        if day != "trip":
            first = last = first + int(day.removeprefix("day ")) - 1
        city = stays[max(start for start in stays if start <= first)]
        return city, f"in {first} days", last - first + 1

    async def _weather(self, location: str) -> tuple[Json, Json]:
        place = await self._locate(location)
        forecast = await self._services.forecast(place)
        clock = f"{local_now(forecast):%Y-%m-%d %a %H:%M}"
        return {"place": place["name"], "local_time": clock, "units": "°C, mm, km/h"}, forecast

    async def _zone(self, place: Json) -> ZoneInfo:
        """Return a place's time zone. A pin has none, but its cached forecast does."""
        known = place if "timezone" in place else await self._services.forecast(place)
        return ZoneInfo(known["timezone"])

    async def _locate(self, location: str) -> Json:
        if location in self.places:
            return self.places[location]
        if location in ("here", "there"):
            raise NoLocation
        if exact := re.fullmatch(r"(.*) @(.+),(.+)", location):
            return {"name": exact[1], "latitude": float(exact[2]), "longitude": float(exact[3])}
        english = re.search(r"\((.+),", location)
        self.places["there"] = await self._services.geocode(english[1] if english else location)
        return self.places["there"]


def _km(start: Json, end: Json) -> float:
    east = (end["longitude"] - start["longitude"]) * math.cos(math.radians(start["latitude"]))
    return 111 * math.hypot(end["latitude"] - start["latitude"], east)
