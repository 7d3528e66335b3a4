"""What a day's weather means for someone going out: umbrella, rain spells, best hours, ice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from statistics import median_low
from typing import Literal

from domain.place import Place
from tools.alerts.results import WarningCheck
from tools.weather.daylight import Daylight, daylight_on
from tools.weather.forecast import HOUR, LIKELY_PERCENT, Falls, Forecast, ForecastSource, Hour, Sky
from tools.weather.outings import POSSIBLE_PERCENT, best_hours
from tools.weather.spells import (
    UMBRELLA_MM,
    Period,
    Spell,
    falls_in,
    is_passing,
    spells_in,
    wet_sky,
)

Verdict = Literal["wet", "maybe", "dry", "unknown"]

WAKING_HOUR = 6
LESS_CERTAIN_DAYS = 7
COAT_FEEL = 5
_STILL_OUT_HOURS = 3
_HALF_A_DAY = 12
_ADVISORY_LASTS = 24 * HOUR
_KNOWN_SHARE = 0.75
_GROUND_STAYS_WET_HOURS = 12


@dataclass(frozen=True)
class Outlook:
    """One day at one place.

    A whole day's temperatures are for all of it; all else is for the hours left.
    """

    place: Place
    day: date
    asked_hours: range | None
    part: Period | None
    """The period covered, or None for the whole day."""
    hours: tuple[Hour, ...]
    """The hours not yet over, in the place's zone. Never empty."""
    verdict: Verdict
    """Whether to take an umbrella. Ignores the small hours, unless they were asked about."""
    falls: Falls
    """What the verdict is about. Every word for it, in text, cards and facts, follows this."""
    waking_feels: tuple[float, ...]
    """How warm each hour that the verdict covers feels. Never empty."""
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
    is_less_certain: bool = False
    are_warnings_unchecked: bool = False
    """Whether the check of official warnings for this place failed."""
    is_warned: bool = False
    """Whether an official warning is in force at the place."""
    advised: frozenset[str] = frozenset()
    """The hazards of official advisories now in force, if these hours begin within a day."""

    def under(self, check: WarningCheck, now: datetime) -> "Outlook":
        """Apply the check of official warnings. A warning withdraws the best hours outdoors."""
        if check == WarningCheck():
            return self
        return replace(
            self,
            is_warned=bool(check.alerts),
            best_hours=None if check.alerts else self.best_hours,
            are_warnings_unchecked=check.has_failed,
            advised=check.hazards if self.hours[0].start - now < _ADVISORY_LASTS else frozenset(),
        )

    @property
    def is_overruled(self) -> bool:
        """Whether the verdict would reassure despite a warning, and so must not be told."""
        return self.is_warned and self.verdict in ("dry", "maybe")

    @property
    def calls_for_shelter(self) -> bool:
        return self.is_warned or self.verdict == "wet"

    @property
    def first_date(self) -> date:
        """The date of the first hour left, which is after `day` once its night passes 00:00."""
        return self.hours[0].start.date()

    @property
    def needs_coat(self) -> bool:
        return round(min(self.waking_feels)) <= COAT_FEEL

    @property
    def has_snow(self) -> bool:
        return any(hour.is_wet and "snow" in hour.falls for hour in self.hours)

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
    covered = left if hours else covered
    awake = _awake(left, hours)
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
        falls=falls_in(awake),
        waking_feels=tuple(_known(map(_feel, awake)) or known_left),
        sky=_sky(awake, verdict),
        low=min(temperatures),
        high=max(temperatures),
        feels_low=min(feels, default=None),
        feels_high=max(feels, default=None),
        rain_mm=_total_rain(left),
        rain_chance=_most(hour.rain_chance for hour in left),
        wind_kmh=_most(hour.wind_kmh for hour in left),
        uv=_most(hour.uv for hour in left),
        spells=spells_in(left, forecast),
        best_hours=best_hours(left, daylight, now),
        may_be_icy=_may_be_icy(forecast, left),
        daylight=daylight,
        source=forecast.source,
        is_rough=forecast.rough_from is not None and end > forecast.rough_from,
        is_less_certain=(day - now.astimezone(place.zone).date()).days >= LESS_CERTAIN_DAYS,
    )


def _awake(hours: list[Hour], asked: range | None) -> list[Hour]:
    """Drop the small hours unless asked about, since rain at 03:00 needs no umbrella."""
    if asked and len(asked) < _HALF_A_DAY:
        return hours
    first_date = hours[0].start.date()
    return [
        hour
        for index, hour in enumerate(hours)
        if hour.start.hour >= WAKING_HOUR
        or (asked and (hour.start.date() == first_date or index <= _STILL_OUT_HOURS))
    ] or hours


def _feel(hour: Hour) -> float | None:
    return hour.temperature if hour.feels_like is None else hour.feels_like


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
    if is_passing(hours):
        return "maybe"
    if chance >= LIKELY_PERCENT or amount >= UMBRELLA_MM or (wet and len(wet) * 2 >= len(hours)):
        return "wet"
    if wet or chance >= POSSIBLE_PERCENT:
        return "maybe"
    return "unknown" if _total_rain(hours) is None else "dry"


def _sky(hours: Sequence[Hour], verdict: Verdict) -> Sky | None:
    if not (skies := [hour.sky for hour in hours if hour.sky]):
        return None
    worst = max(skies)
    if verdict != "wet" or not worst.is_wet:
        return max(median_low(skies), Sky.MOSTLY_CLEAR if worst.is_wet else Sky.CLEAR)
    is_mixed = falls_in(hours) == "rain and snow" and worst < Sky.FREEZING_RAIN
    return wet_sky(hours) if is_mixed else worst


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
