"""Weather in few tokens, for the model."""

from datetime import date, datetime

from domain.chat import Units
from tools.weather.forecast import Falls, ForecastSource, Hour
from tools.weather.outings import STRONG_WIND_KMH
from tools.weather.outlook import Outlook, Verdict
from tools.weather.spells import Spell
from tools.weather.units import degrees, depth, speed

UNIT_NAMES: dict[Units, str] = {"celsius": "°C, mm, km/h", "fahrenheit": "°F, inches, mph"}
_ADVICE: dict[Falls, dict[Verdict, str]] = {
    "rain": {"wet": "umbrella", "maybe": "maybe umbrella", "dry": "no umbrella"},
    "snow": {"wet": "dress for snow", "maybe": "maybe a little snow", "dry": "no snow"},
    "rain and snow": {"wet": "umbrella for rain and snow", "maybe": "maybe rain or snow"},
    "ice": {"wet": "watch for ice", "maybe": "watch for ice"},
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
    name = spell.sky.label
    if spell.stops == spell.end:
        return f"{name} {spell.clock()}" + " next day" * (spell.start.date() > day)
    start = f"{spell.start:%H:%M}" + " next day" * (spell.start.date() > day)
    if not spell.stops:
        return f"{name} from {start} and on"
    return f"{name} from {start} to {spell.stops:%H:%M}" + " next day" * (spell.stops.date() > day)


def _advice(outlook: Outlook) -> str:
    if outlook.is_overruled:
        return "under a warning"
    until = (" for now" if outlook.asked_hours else " by day") * outlook.is_wet_only_overnight
    return _ADVICE[outlook.falls].get(outlook.verdict, "rain unknown") + until


def rain_line(outlook: Outlook, units: Units) -> str:
    return _listed(
        _advice(outlook),
        *(_spell(spell, outlook.first_date) for spell in outlook.spells),
        outlook.rain_mm and f"total {depth(outlook.rain_mm, units):g}",
        outlook.rain_chance is not None and f"chance {outlook.rain_chance:.0f}%",
        outlook.may_be_icy and "ground may be icy",
    )


def day_line(outlook: Outlook, units: Units, *, is_brief: bool = False) -> str:
    """Describe a day in one line. `is_brief` is for days too far off to trust the details."""
    sky = outlook.sky.label if outlook.sky else ""
    temperatures = _span(outlook.low, outlook.high, units) + "°"
    if is_brief:
        return _listed(sky, temperatures, _advice(outlook))
    low, high, wind, uv = outlook.feels_low, outlook.feels_high, outlook.wind_kmh, outlook.uv
    return _listed(
        outlook.part and f"{len(outlook.hours)} h: {outlook.part.clock()}",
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
        hour.rain_mm and f"amount {depth(hour.rain_mm, units):g}",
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
