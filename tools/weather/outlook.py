"""What a day's weather means for someone going out: umbrella, rain spells, best hours, ice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from statistics import median_high, median_low
from typing import Literal

from domain.place import Place
from tools.weather.daylight import Daylight, daylight_on
from tools.weather.forecast import HOUR, LIKELY_PERCENT, Forecast, ForecastSource, Hour, Sky

Verdict = Literal["wet", "maybe", "dry", "unknown"]

WAKING_HOUR = 6
POSSIBLE_PERCENT = 35
UMBRELLA_MM = 1.0
STRONG_WIND_KMH = 39  # Beaufort 6, when an umbrella is hard to use.
STRONG_UV = 6
COAT_FEEL = 5
_STILL_OUT_HOURS = 3
_KNOWN_SHARE = 0.75
_GROUND_STAYS_WET_HOURS = 12
_OUTING_HOURS = range(7, 20)
_IDEAL_FEEL = 20
_BEARABLE_FEEL = (-20, 38)


@dataclass(frozen=True)
class Period:
    start: datetime
    end: datetime

    @property
    def end_clock(self) -> str:
        return f"{self.end:%H:%M}".replace("00:00", "24:00")

    def clock(self) -> str:
        return f"{self.start:%H:%M}–{self.end_clock}"


@dataclass(frozen=True)
class Spell(Period):
    """A stretch of rain or snow. A single dry hour does not end it."""

    sky: Sky
    """What falls for most of it."""
    is_under_way: bool
    """Whether it is already falling in the first hour, so it may have begun before `start`."""
    goes_on: bool
    """Whether no dry hour follows it, so it may last beyond `end`."""


@dataclass(frozen=True)
class Outlook:
    """One day at one place. Temperatures are for all of it; all else is for the hours left."""

    place: Place
    day: date
    asked_hours: range | None
    part: Period | None
    """The period covered, or None for the whole day."""
    hours: tuple[Hour, ...]
    """The hours not yet over, in the place's zone. Never empty."""
    verdict: Verdict
    """Whether to take an umbrella. Ignores the small hours, unless they were asked about."""
    needs_coat: bool
    sky: Sky | None
    """The worst sky on a wet day, otherwise the median."""
    low: float
    high: float
    feels_low: float | None
    feels_high: float | None
    rain_mm: float | None
    rain_chance: float | None
    wind_kmh: float | None
    uv: float | None
    spells: tuple[Spell, ...]
    best_hours: Period | None
    may_be_icy: bool
    daylight: Daylight
    source: ForecastSource
    is_rough: bool
    """Whether it comes from six-hour steps, so times and extremes are approximate."""

    @property
    def is_wet_only_overnight(self) -> bool:
        return self.verdict == "dry" and bool(self.spells)


def outlook_on(
    forecast: Forecast, place: Place, day: date, now: datetime, hours: range | None = None
) -> Outlook | None:
    """Summarise a day, or return None if the forecast lacks it. Clock `hours` may pass 24."""
    now = now.astimezone(UTC)  # Arithmetic in local time would ignore a clock change.
    midnight = datetime.combine(day, time(), place.zone)
    asked = hours or range(24)
    start, end = ((midnight + count * HOUR).astimezone(UTC) for count in (asked[0], asked[-1] + 1))
    covered = forecast.hours(start, end, place.zone)
    hour_ago = now - HOUR
    left = [hour for hour in covered if hour.start > hour_ago] if start < now else covered
    expected = (end - max(start, now)) // HOUR
    known_left = _known(hour.temperature for hour in left)
    if not known_left or len(known_left) < expected * _KNOWN_SHARE:
        return None
    is_whole = hours is None and covered[0].start - start <= HOUR
    awake = _awake(left, day, is_asked=hours is not None)
    temperatures = _known(hour.temperature for hour in covered)
    feels = _known(hour.feels_like for hour in covered)
    verdict = _verdict(awake)
    daylight = daylight_on(place, day)
    return Outlook(
        place=place,
        day=day,
        asked_hours=hours,
        part=None if is_whole else Period(covered[0].start, covered[-1].end),
        hours=tuple(left),
        verdict=verdict,
        needs_coat=any(round(feel) <= COAT_FEEL for feel in _known(h.feels_like for h in awake)),
        sky=_sky(awake, verdict),
        low=min(temperatures),
        high=max(temperatures),
        feels_low=min(feels, default=None),
        feels_high=max(feels, default=None),
        rain_mm=_total_rain(left),
        rain_chance=_most(hour.rain_chance for hour in left),
        wind_kmh=_most(hour.wind_kmh for hour in left),
        uv=_most(hour.uv for hour in left),
        spells=_spells(left),
        best_hours=_best_hours(left, daylight, now),
        may_be_icy=_may_be_icy(forecast, left),
        daylight=daylight,
        source=forecast.source,
        is_rough=forecast.rough_from is not None and end > forecast.rough_from,
    )


def _awake(hours: list[Hour], day: date, is_asked: bool) -> list[Hour]:
    """Drop the small hours unless asked about, since rain at 03:00 needs no umbrella."""
    return [
        hour
        for index, hour in enumerate(hours)
        if hour.start.hour >= WAKING_HOUR
        or (is_asked and (hour.start.date() == day or index <= _STILL_OUT_HOURS))
    ] or hours


def _known(figures: Iterable[float | None]) -> list[float]:
    return [figure for figure in figures if figure is not None]


def _most(figures: Iterable[float | None]) -> float | None:
    return max(_known(figures), default=None)


def _total_rain(hours: Sequence[Hour]) -> float | None:
    amounts = _known(hour.rain_mm for hour in hours)
    return round(sum(amounts), 2) if len(amounts) >= len(hours) * _KNOWN_SHARE else None


def _verdict(hours: Sequence[Hour]) -> Verdict:
    chance = _most(hour.rain_chance for hour in hours) or 0
    amount = round(sum(_known(hour.rain_mm for hour in hours)), 2)
    wet = [hour for hour in hours if hour.is_wet]
    if chance >= LIKELY_PERCENT or amount >= UMBRELLA_MM or (wet and len(wet) * 2 >= len(hours)):
        return "wet"
    if wet or chance >= POSSIBLE_PERCENT:
        return "maybe"
    return "unknown" if _total_rain(hours) is None else "dry"


def _wet_sky(hours: Sequence[Hour], pick: Callable[[list[Sky]], Sky]) -> Sky:
    """Pick one of the wet skies. If there is none, tell rain from snow by the temperature."""
    if skies := [hour.sky for hour in hours if hour.sky and hour.sky.is_wet]:
        return pick(skies)
    warmest = _most(hour.temperature for hour in hours)
    return Sky.SNOW if warmest is not None and warmest <= 0 else Sky.SHOWERS


def _sky(hours: Sequence[Hour], verdict: Verdict) -> Sky | None:
    if verdict == "wet":
        return _wet_sky([hour for hour in hours if hour.is_wet], max)
    skies = [hour.sky for hour in hours if hour.sky]
    return median_low(skies) if skies else None


def _spells(hours: Sequence[Hour]) -> tuple[Spell, ...]:
    runs: list[list[int]] = []
    for index in (index for index, hour in enumerate(hours) if hour.is_wet):
        if runs and index - runs[-1][-1] <= 2:
            runs[-1].append(index)
        else:
            runs.append([index])
    return tuple(
        Spell(
            hours[run[0]].start,
            hours[run[-1]].end,
            _wet_sky([hours[index] for index in run], median_high),
            is_under_way=run[0] == 0,
            goes_on=not any(hour.is_dry for hour in hours[run[-1] :]),
        )
        for run in runs
    )


def _discomfort(hour: Hour, daylight: Daylight, now: datetime) -> float | None:
    """Score an hour for going out (lower is better), or return None if it is unsuitable."""
    feel = hour.temperature if hour.feels_like is None else hour.feels_like
    wind, chance = hour.wind_kmh or 0, hour.rain_chance or 0
    if (
        hour.start.hour not in _OUTING_HOURS
        or feel is None
        or not _BEARABLE_FEEL[0] < feel < _BEARABLE_FEEL[1]
        or wind >= STRONG_WIND_KMH
        or chance >= POSSIBLE_PERCENT
        or not hour.is_dry
        or hour.start < now
        or not daylight.is_light(hour.start + timedelta(minutes=30))
    ):
        return None
    return abs(feel - _IDEAL_FEEL) + chance / 10 + wind / 10 + max(0, (hour.uv or 0) - STRONG_UV)


def _best_hours(hours: Sequence[Hour], daylight: Daylight, now: datetime) -> Period | None:
    scores = [_discomfort(hour, daylight, now) for hour in hours]
    for length in (3, 2):
        runs = ((scores[first : first + length], first) for first in range(len(hours) - length + 1))
        if usable := [(sum(_known(run)), first) for run, first in runs if None not in run]:
            _, first = min(usable)
            return Period(hours[first].start, hours[first + length - 1].end)
    return None


def _may_be_icy(forecast: Forecast, hours: Sequence[Hour]) -> bool:
    """Return whether there is freezing rain, or frost soon after rain or snow."""
    if any(hour.sky is Sky.FREEZING_RAIN for hour in hours):
        return True
    frosts = [
        hour.start for hour in hours if hour.temperature is not None and hour.temperature <= 0
    ]
    if not frosts:
        return False
    window = _GROUND_STAYS_WET_HOURS * HOUR
    earlier = forecast.hours(frosts[0] - window, frosts[-1] + HOUR, UTC)
    falls = [hour.start for hour in earlier if hour.rain_mm]
    return any(fall <= frost <= fall + window for fall in falls for frost in frosts)
