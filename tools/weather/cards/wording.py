"""Weather as words and figures, in a chat's language and units."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from babel import Locale
from babel.units import format_unit

from tools.weather.cards.phrases import DECISIONS, NIGHT_ICONS, SKIES
from tools.weather.forecast import Sky
from tools.weather.outings import STRONG_UV, STRONG_WIND_KMH
from tools.weather.outlook import Outlook
from tools.weather.spells import Spell, wet_sky
from tools.weather.units import degrees, depth, speed
from views.wording import Words

UNKNOWN = "–"

_MOST_SPELLS_NAMED = 2


def icon(sky: Sky | None, is_light: bool = True) -> str:
    if sky is None:
        return "🌡️"
    return SKIES[sky][0] if is_light else NIGHT_ICONS.get(sky, SKIES[sky][0])


def has_light(outlook: Outlook) -> bool:
    """Whether the sun is up in any of the hours shown: not at night, nor in a polar night."""
    if not outlook.part:
        return outlook.daylight.is_light_at_noon
    return any(outlook.daylight.is_light(hour.end) for hour in outlook.hours)


def day_icon(outlook: Outlook) -> str:
    return icon(outlook.sky, has_light(outlook))


def chance_label(days: Sequence[Outlook], words: Words) -> str:
    kinds = {day.falls for day in days}
    if kinds == {"rain"}:
        return words("Chance of rain")
    return words("Chance of snow") if kinds == {"snow"} else words("Chance of rain or snow")


def sky_name(sky: Sky | None, words: Words) -> str:
    return words(SKIES[sky][1]) if sky else ""


def temperature(celsius: float | None, words: Words) -> str:
    return UNKNOWN if celsius is None else f"{degrees(celsius, words.units)}°".replace("-", "−")


def scale(words: Words) -> str:
    return "F" if words.units == "fahrenheit" else "C"


def temperatures(low: float, high: float, words: Words) -> str:
    """Format a range, with an ellipsis below zero: a dash beside a minus sign is hard to read."""
    first, last = temperature(low, words), temperature(high, words)
    if first == last:
        return last
    if words.language == "ru" and degrees(low, words.units) < 0 < degrees(high, words.units):
        last = f"+{last}"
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
    day, part = words.day(outlook.first_date), outlook.part
    if not part:
        return day
    if part.end.date() > outlook.first_date and part.end.hour:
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
    if outlook.is_overruled:
        return ""
    if not outlook.is_wet_only_overnight:
        message = DECISIONS[outlook.falls].get(outlook.verdict)
        return words(message) if message else words("No rain figures are available.")
    if outlook.falls == "snow":
        return words("Dry for now.") if outlook.asked_hours else words("Dry in the daytime.")
    if outlook.asked_hours:
        return words("No umbrella needed for now.")
    return words("No umbrella needed in the daytime.")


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
    spells = outlook.spells
    times = [spell_text(spell, outlook.first_date, words) for spell in spells]
    named = {spell.sky for spell in spells}
    if len(spells) > _MOST_SPELLS_NAMED:
        named = {sky := wet_sky(outlook.hours)}
        time = _start_time(spells[0], outlook.first_date, words)
        times = [
            words("{weather} on and off from {time}.", weather=sky_name(sky, words), time=time)
        ]
    worst = max((hour.sky for hour in outlook.hours if hour.sky), default=Sky.CLEAR)
    if worst.is_severe and worst not in named:
        times.append(words("{weather} at times.", weather=sky_name(worst, words)))
    return times


def _start_time(spell: Spell, day: date, words: Words) -> str:
    time = words.time(spell.start)
    return words("{time} the next day", time=time) if spell.start.date() > day else time


def ice_caution(outlook: Outlook, words: Words) -> str:
    is_untold = outlook.may_be_icy and outlook.falls != "ice"
    return words("The ground may be icy.") if is_untold else ""


def cautions(outlook: Outlook, words: Words) -> list[tuple[str, str]]:
    """Return the icon and text of each caution that applies, gravest first."""
    is_windy = (outlook.wind_kmh or 0) >= STRONG_WIND_KMH
    is_burning = round(outlook.uv or 0) >= STRONG_UV
    texts = (
        ("💨", words("Expect strong wind.") if is_windy else ""),
        ("🧊", ice_caution(outlook, words)),
        ("🧥", words("Wear a warm coat.") if outlook.needs_coat else ""),
        ("🧴", words("UV is strong: use sunscreen.") if is_burning else ""),
    )
    return [(symbol, text) for symbol, text in texts if text]


def statement(place: str, time: str, sky: Sky | None, figures: str, words: Words) -> str:
    weather = f"{sky_name(sky, words)} {figures}".replace(" （", "（").strip()
    return words("{place}, {when}: {weather}.", place=place, when=time, weather=weather)


def labelled(label: str, sentence: str, words: Words) -> str:
    return f"{label}{'：' if words.is_han else ': '}{sentence}"


def feels_like(celsius: float, words: Words) -> str:
    return words("feels like {temperature}", temperature=temperature(celsius, words))


def listed(items: list[str], words: Words) -> str:
    return ("、" if words.is_han else "; ").join(items)


def unchecked_notice(words: Words) -> str:
    return words("⚠️ I could not check the official warnings.")
