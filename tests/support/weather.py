"""Places and hand-made forecasts for the weather tests."""

from datetime import UTC, datetime, timedelta

from domain.place import Place
from tools.weather.forecast import Forecast, ForecastSource, Hour, Sky, pack

OSAKA = Place(34.6937, 135.5023, "Osaka", "Asia/Tokyo", "JP", "JP-27", "Japan")
KYOTO = Place(35.0116, 135.7681, "Kyoto", "Asia/Tokyo", "JP", "JP-26", "Japan")
TAIPEI = Place(25.033, 121.5654, "Taipei", "Asia/Taipei", "TW", "TW-TPE", "Taiwan")
DELHI = Place(28.6139, 77.209, "Delhi", "Asia/Kolkata", "IN", area="India")
TORONTO = Place(43.7, -79.4, "Toronto", "America/Toronto", "CA", area="Canada")
TROMSO = Place(69.6492, 18.9553, "Tromsø", "Europe/Oslo", "NO", area="Norway")
NO_RAIN = range(0)

_MILD = {
    "sky": Sky.CLEAR,
    "temperature": 18,
    "feels_like": 18,
    "rain_mm": 0,
    "rain_chance": 0,
    "wind_kmh": 5,
    "humidity": 50,
    "uv": 2,
}


def forecast_from(start, length=72, **changes):
    """Mild and dry, but for `changes`: a value for every hour, or {hours from start: value}."""
    columns = []
    for name in Hour._fields[1:]:
        given = changes.get(name, {})
        column = given if isinstance(given, dict) else dict.fromkeys(range(length), given)
        columns.append([column.get(index, _MILD[name]) for index in range(length)])
    start = start.astimezone(UTC)
    return Forecast(
        ForecastSource("Open-Meteo", start), start + timedelta(1), start, pack(length, *columns)
    )


def local(place, text):
    return datetime.fromisoformat(text).replace(tzinfo=place.zone)
