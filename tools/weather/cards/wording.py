"""Weather as words and figures, in a chat's language and units."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from babel import Locale
from babel.dates import format_timedelta
from babel.units import format_unit

from tools.weather.forecast import ForecastSource, Sky
from tools.weather.outlook import STRONG_UV, STRONG_WIND_KMH, Outlook, Spell, Verdict
from tools.weather.results import Gap, Outlooks
from tools.weather.units import degrees, depth, speed
from views.wording import Words, translatable

UNKNOWN = "–"

_SKIES = {
    Sky.CLEAR: ("☀️", translatable("Clear sky")),
    Sky.MOSTLY_CLEAR: ("🌤️", translatable("Mostly clear")),
    Sky.PARTLY_CLOUDY: ("⛅", translatable("Partly cloudy")),
    Sky.OVERCAST: ("☁️", translatable("Overcast")),
    Sky.FOG: ("🌫️", translatable("Foggy")),
    Sky.DRIZZLE: ("🌦️", translatable("Drizzle")),
    Sky.SHOWERS: ("🌦️", translatable("Showers")),
    Sky.RAIN: ("🌧️", translatable("Rain")),
    Sky.HEAVY_RAIN: ("🌧️", translatable("Heavy rain")),
    Sky.SLEET: ("🌨️", translatable("Sleet")),
    Sky.SNOW: ("🌨️", translatable("Snow")),
    Sky.HEAVY_SNOW: ("❄️", translatable("Heavy snow")),
    Sky.FREEZING_RAIN: ("🧊", translatable("Freezing rain")),
    Sky.THUNDERSTORM: ("⛈️", translatable("Thunderstorms")),
}
_NIGHT_ICONS = {
    Sky.CLEAR: "🌙",
    Sky.MOSTLY_CLEAR: "🌙",
    Sky.PARTLY_CLOUDY: "☁️",
    Sky.DRIZZLE: "🌧️",
    Sky.SHOWERS: "🌧️",
}
_SEVERE = (Sky.HEAVY_RAIN, Sky.HEAVY_SNOW, Sky.FREEZING_RAIN, Sky.THUNDERSTORM)
_DECISIONS: dict[Verdict, str] = {
    "wet": translatable("Take an umbrella."),
    "maybe": translatable("A folding umbrella may help."),
    "dry": translatable("No umbrella needed."),
    "unknown": translatable("No rain figures are available."),
}


def icon(sky: Sky | None, is_light: bool = True) -> str:
    if sky is None:
        return "🌡️"
    return _SKIES[sky][0] if is_light else _NIGHT_ICONS.get(sky, _SKIES[sky][0])


def sky_name(sky: Sky | None, words: Words) -> str:
    return words(_SKIES[sky][1]) if sky else ""


def temperature(celsius: float | None, words: Words) -> str:
    return UNKNOWN if celsius is None else f"{degrees(celsius, words.units)}°".replace("-", "−")


def scale(words: Words) -> str:
    return "F" if words.units == "fahrenheit" else "C"


def temperatures(low: float, high: float, words: Words) -> str:
    """Format a range, with an ellipsis below zero: a dash beside a minus sign is hard to read."""
    first, last = temperature(low, words), temperature(high, words)
    if first == last:
        return last
    between = "～" if words.is_han else "…" if "−" in first else "–"
    return first.rstrip("°") + between + last


def percent(share: float | None) -> str:
    return UNKNOWN if share is None else f"{share:.0f}%"


@lru_cache(1024)
def _with_unit(amount: float, unit: str, locale: Locale) -> str:
    return format_unit(
        amount, unit, "narrow" if locale.language == "zh" else "short", locale=locale
    )


def rainfall(millimetres: float | None, words: Words) -> str:
    if millimetres is None:
        return UNKNOWN
    unit = "length-inch" if words.units == "fahrenheit" else "length-millimeter"
    return _with_unit(depth(millimetres, words.units), unit, words.locale)


def rain_unit(words: Words) -> str:
    return rainfall(0, words).lstrip("0").strip()


def wind(kmh: float | None, words: Words) -> str:
    if kmh is None:
        return UNKNOWN
    unit = "speed-mile-per-hour" if words.units == "fahrenheit" else "speed-kilometer-per-hour"
    return _with_unit(speed(kmh, words.units), unit, words.locale)


def dates(first: date, last: date, words: Words) -> str:
    return words.day(first) if first == last else f"{words.day(first)} – {words.day(last)}"


def when(outlook: Outlook, words: Words) -> str:
    day, part = words.day(outlook.day), outlook.part
    if not part:
        return day
    if part.end.date() > outlook.day and part.end.hour:
        end = f"{words.day(part.end.date())} {words.time(part.end)}"
        return f"{day} {words.time(part.start)} – {end}"
    is_one_hour = part.end.hour == (part.start.hour + 1) % 24
    return f"{day} {words.time(part.start) if is_one_hour else part.clock()}"


def span(days: Sequence[Outlook], words: Words) -> str:
    if len(days) == 1:
        return when(days[0], words)
    part = days[-1].part if days[-1].asked_hours else None
    return dates(days[0].day, days[-1].day, words) + (f" {part.clock()}" if part else "")


def extremes(days: Sequence[Outlook], words: Words) -> str:
    low, high = min(day.low for day in days), max(day.high for day in days)
    return temperatures(low, high, words) + scale(words)


def feels_range(outlook: Outlook, words: Words) -> str:
    low, high = outlook.feels_low, outlook.feels_high
    return UNKNOWN if low is None or high is None else temperatures(low, high, words)


def uv_index(index: float | None) -> str:
    return f"{index:.0f}" if index and index >= 1 else UNKNOWN


def decision(outlook: Outlook, words: Words) -> str:
    verdict = outlook.verdict
    if verdict == "wet" and outlook.sky and outlook.sky.is_snow:
        return words("Dress for snow.")
    if outlook.is_wet_only_overnight and outlook.asked_hours:
        return words("No umbrella needed for now.")
    if outlook.is_wet_only_overnight:
        return words("No umbrella needed in the daytime.")
    return words(_DECISIONS[verdict])


def spell_text(spell: Spell, day: date, words: Words) -> str:
    weather = sky_name(spell.sky, words)
    time = words.time(spell.start) if spell.goes_on else spell.clock()
    if spell.start.date() > day:
        time = words("{time} the next day", time=time)
    if spell.is_under_way and spell.goes_on:
        return words("{weather} throughout.", weather=weather)
    if spell.goes_on:
        return words("{weather} from {time}.", weather=weather, time=time)
    if spell.is_under_way:
        return words("{weather} until {time}.", weather=weather, time=spell.end_clock)
    return words("{weather} {hours}.", weather=weather, hours=time)


def rain_times(outlook: Outlook, words: Words) -> list[str]:
    if len(outlook.hours) == 1 and outlook.asked_hours:
        return []
    times = [spell_text(spell, outlook.day, words) for spell in outlook.spells]
    worst = outlook.sky
    if worst in _SEVERE and all(spell.sky != worst for spell in outlook.spells):
        times.append(words("{weather} at times.", weather=sky_name(worst, words)))
    return times


def cautions(outlook: Outlook, words: Words) -> list[tuple[str, str]]:
    """Return the icon and text of each caution that applies."""
    checks = (
        (outlook.needs_coat, "🧥", translatable("Wear a warm coat.")),
        (outlook.may_be_icy, "🧊", translatable("The ground may be icy.")),
        ((outlook.wind_kmh or 0) >= STRONG_WIND_KMH, "💨", translatable("Expect strong wind.")),
        (round(outlook.uv or 0) >= STRONG_UV, "🧴", translatable("UV is strong: use sunscreen.")),
    )
    return [(symbol, words(message)) for applies, symbol, message in checks if applies]


def day_summary(outlook: Outlook, words: Words) -> str:
    """Summarise a day in two lines: the advice, then the place, date and temperatures."""
    figures = extremes([outlook], words)
    if len(outlook.hours) == 1 and outlook.part and outlook.feels_low is not None:
        figures += f" ({feels_like(outlook.feels_low, words)})"
    about = statement(outlook.place.title, when(outlook, words), outlook.sky, figures, words)
    return f"{advice(outlook, words)}\n{about}"


def advice(outlook: Outlook, words: Words) -> str:
    warnings = (text for _, text in cautions(outlook, words))
    return words.sentences(decision(outlook, words), *rain_times(outlook, words), *warnings)


def statement(place: str, time: str, sky: Sky | None, figures: str, words: Words) -> str:
    weather = f"{sky_name(sky, words)} {figures}".strip()
    return words("{place}, {when}: {weather}.", place=place, when=time, weather=weather)


def feels_like(celsius: float, words: Words) -> str:
    return words("feels like {temperature}", temperature=temperature(celsius, words))


def listed(items: list[str], words: Words) -> str:
    return ("、" if words.is_han else "; ").join(items)


def age_notice(source: ForecastSource, words: Words) -> str:
    if not source.is_stale:
        return ""
    age = format_timedelta(
        source.fetched_at - words.now, threshold=1.5, add_direction=True, locale=words.locale
    )
    return words("Weather services are not answering. This forecast was fetched {ago}.", ago=age)


def gap_notice(gap: Gap, words: Words) -> str:
    place, days = gap.place.name, dates(gap.first, gap.last, words)
    if gap.reason == "unavailable":
        return words("The forecast for {place} on {dates} is unavailable.", place=place, dates=days)
    return words("No forecast reaches {dates} yet for {place}.", place=place, dates=days)


def outlooks_notice(outlooks: Outlooks, words: Words) -> str:
    """Say which forecasts are stale or missing."""
    age = age_notice(outlooks.oldest_source, words) if outlooks.days else ""
    return words.sentences(age, *(gap_notice(gap, words) for gap in outlooks.gaps))
