"""Weather in few tokens, for the model."""

from datetime import date, datetime

from domain.chat import Units
from tools.weather.forecast import ForecastSource, Hour
from tools.weather.outlook import STRONG_WIND_KMH, Outlook, Spell, Verdict
from tools.weather.units import degrees, depth, speed

UNIT_NAMES: dict[Units, str] = {"celsius": "°C, mm, km/h", "fahrenheit": "°F, inches, mph"}
_UMBRELLA: dict[Verdict, str] = {
    "wet": "umbrella",
    "maybe": "maybe umbrella",
    "dry": "no umbrella",
    "unknown": "rain unknown",
}


def day_name(day: date) -> str:
    return f"{day:%Y-%m-%d %a}"


def day_names(first: date, last: date) -> str:
    return day_name(first) if first == last else f"{day_name(first)} to {day_name(last)}"


def local_time(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %a %H:%M}"


def _listed(*parts: object) -> str:
    return ", ".join(part for part in parts if isinstance(part, str) and part)


def _span(low: float, high: float, units: Units) -> str:
    ends = dict.fromkeys(str(degrees(end, units)) for end in (low, high))
    return " to ".join(ends)


def _spell(spell: Spell, day: date) -> str:
    return f"{spell.sky.label} {spell.clock()}" + " next day" * (spell.start.date() > day)


def rain_line(outlook: Outlook, units: Units) -> str:
    until = " for now" if outlook.asked_hours else " by day"
    return _listed(
        _UMBRELLA[outlook.verdict] + until * outlook.is_wet_only_overnight,
        *(_spell(spell, outlook.day) for spell in outlook.spells),
        outlook.rain_mm and f"total {depth(outlook.rain_mm, units):g}",
        outlook.rain_chance is not None and f"chance {outlook.rain_chance:.0f}%",
        outlook.may_be_icy and "ground may be icy",
    )


def day_line(outlook: Outlook, units: Units, *, is_brief: bool = False) -> str:
    """Describe a day in one line. `is_brief` is for days too far off to trust the details."""
    sky = outlook.sky.label if outlook.sky else ""
    temperatures = _span(outlook.low, outlook.high, units) + "°"
    if is_brief:
        return _listed(sky, temperatures, _UMBRELLA[outlook.verdict])
    low, high, wind, uv = outlook.feels_low, outlook.feels_high, outlook.wind_kmh, outlook.uv
    return _listed(
        outlook.part and f"{len(outlook.hours)} h from {outlook.hours[0].start:%H:%M}",
        sky,
        temperatures,
        low is not None and high is not None and f"feels {_span(low, high, units)}°",
        rain_line(outlook, units),
        wind is not None and f"{'strong ' * (wind >= STRONG_WIND_KMH)}wind {speed(wind, units)}",
        uv and uv >= 1 and f"UV {uv:.0f}",
        outlook.best_hours and f"best outdoors {outlook.best_hours.clock()}",
        outlook.is_rough and "approximate",
    )


def hour_line(hour: Hour, units: Units) -> str:
    return _listed(
        hour.sky and hour.sky.label,
        hour.temperature is not None and f"{degrees(hour.temperature, units)}°",
        hour.feels_like is not None and f"feels {degrees(hour.feels_like, units)}°",
        hour.rain_mm and f"rain {depth(hour.rain_mm, units):g}",
    )


def sun_line(outlook: Outlook) -> str:
    sun = outlook.daylight
    times = _listed(
        sun.sunrise and f"rises {sun.sunrise:%H:%M}", sun.sunset and f"sets {sun.sunset:%H:%M}"
    )
    return times or ("up all day" if sun.is_light_at_noon else "does not rise")


def staleness(source: ForecastSource, now: datetime) -> str:
    minutes = (now - source.fetched_at).total_seconds() // 60
    return f"services are down; forecast is {minutes:.0f} minutes old" if source.is_stale else ""
