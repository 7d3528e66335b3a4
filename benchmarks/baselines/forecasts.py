"""The baselines' days and weather, summed up in as few tokens as the bot uses."""

import re
from datetime import UTC, date, datetime, timedelta

from benchmarks.baselines.services import Json

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SKIES = {0: "clear", 1: "mostly clear", 2: "partly cloudy", 3: "overcast", 73: "snow"}
_FORECAST_DAYS = 16


def days_ahead(phrase: str, today: date) -> range:
    """Return the days that a phrase names, counted from today. Empty if it is not understood."""
    sunday = 6 - today.weekday()
    spans = {
        "day after tomorrow": (2, 2),
        "tomorrow": (1, 1),
        "today": (0, 0),
        "weekend": (max(0, sunday - 1), sunday),
        "this week": (0, sunday),
        "next week": (sunday + 1, sunday + 7),
        **{name: ((n - today.weekday()) % 7,) * 2 for n, name in enumerate(_WEEKDAYS)},
    }
    for name, (first, last) in spans.items():
        if name in phrase:
            return range(first, last + 1)
    if found := re.fullmatch(r"in (\d+) days", phrase):
        return range(int(found[1]), int(found[1]) + 1)
    for ahead in range(366):
        day = today + timedelta(ahead)
        if phrase in (f"{day.day}th", f"{day:%B} {day.day}".lower()):
            return range(ahead, ahead + 1)
    return range(0)


def local_now(forecast: Json) -> datetime:
    return datetime.now(UTC) + timedelta(seconds=forecast["utc_offset_seconds"])


def weather_now(forecast: Json) -> Json:
    current = forecast["current"]
    sky = _SKIES.get(current["weather_code"], "rain")
    degrees, feels = current["temperature_2m"], current["apparent_temperature"]
    return {
        "now": f"{sky}, {degrees:.0f}°, feels {feels:.0f}°",
        "humidity": f"{current['relative_humidity_2m']}%",
        "wind": round(current["wind_speed_10m"]),
        "today": _day(forecast, 0),
    }


def weather_on(forecast: Json, ahead: range) -> Json | str:
    now = local_now(forecast)
    days = {
        f"{now + timedelta(n):%Y-%m-%d %a}": _day(forecast, n) for n in ahead if n < _FORECAST_DAYS
    }
    return days or "beyond the forecast"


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
