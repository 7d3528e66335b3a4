"""The weather now, and the forecast."""

import logging
from concurrent.futures import Future
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Annotated, get_args

from pydantic import Field, WithJsonSchema

from domain.chat import Units
from domain.clock import Deadline
from domain.place import Place
from domain.results import ToolResult, Unavailable
from language.dates import DayRange, until_morning
from language.folding import fold
from language.holidays import holidays_between
from tools.alerts.results import WarningCheck
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.tool import tool
from tools.weather.air import AirGap, AirQuality
from tools.weather.comparison import comparison_of
from tools.weather.forecast import FORECAST_DAYS, Sky
from tools.weather.history import Climate, PastYears
from tools.weather.lookup import PlaceDay, air_forecast_for, outlooks_for, start_warnings
from tools.weather.outlook import outlook_on
from tools.weather.results import (
    About,
    AirForecast,
    CurrentWeather,
    Gap,
    Outlooks,
    TimeHasPassed,
    WeatherDown,
    WeatherForecast,
    WeatherResult,
)
from tools.weather.sources.air_quality import Air, AirReadings
from tools.weather.sources.archive import WeatherArchive
from tools.weather.sources.forecasts import Forecasts
from tools.weather.unit_choice import remember_fahrenheit

WEEK = 7
HOURS_AHEAD = 12
AIR_SECONDS = 3.0
MAX_CLIMATES = 4
# An average over more than a month says little, and the archive charges by length.
LONGEST_CLIMATE = timedelta(days=30)
# For these, a "tonight" that stopped at midnight would give a false all-clear.
_WORST_BY_DAWN = ("frost", "temperature", "fog", "snow")
# Every model call pays for the schema, and "sun" gives the model both times.
_LISTED = [about for about in get_args(About) if about not in ("sunrise", "sunset")]
_ListedAbout = Annotated[About, WithJsonSchema({"enum": _LISTED, "type": "string"})]

log = logging.getLogger(__name__)


@tool(subject="weather", default_for="pin", may_end_turn=True)
def get_current_weather(
    context: ToolContext,
    location: PlaceName,
    unit: Units | None = None,
    air_quality: bool = False,
    about: _ListedAbout | None = None,
) -> CurrentWeather:
    """Weather now and next hours. Set unit only if asked."""
    place = context.places.resolve(location)
    warnings = start_warnings(context, [place])
    air_deadline = context.deadline.within(AIR_SECONDS)
    air = None
    if air_quality or about == "air":
        air = context.providers.start(partial(context.providers[Air].get, place, air_deadline))
    try:
        forecast = context.providers[Forecasts].get(place, context.deadline)
    except Unavailable as error:
        raise WeatherDown(error, place, warnings()[place]) from None
    check = warnings()[place]
    now = context.now_at(place)
    forecast = forecast.with_observed_rain(now)
    conditions = forecast.at(now)
    ahead = outlook_on(forecast, place, now.date(), now, range(now.hour, now.hour + HOURS_AHEAD))
    if not conditions or not ahead:
        raise _no_figures(place, check)
    if conditions.sky and conditions.sky.is_wet:
        ahead = replace(ahead, verdict="wet", sky=max(conditions.sky, ahead.sky or conditions.sky))
    if about == "fog" and conditions.sky is Sky.FOG:  # The hourly figures can miss it.
        ahead = replace(ahead, hours=(ahead.hours[0]._replace(sky=Sky.FOG), *ahead.hours[1:]))
    today = outlook_on(forecast, place, now.date(), now)
    return CurrentWeather(
        unit or context.chat.preferences.units,
        now,
        conditions,
        ahead.under(check, now),
        today=today.under(check, now) if today else None,
        air=_air_now(context, air, air_deadline) if air else None,
        alerts=check.alerts,
        about=about,
        is_unit_saved=remember_fahrenheit(context, unit),
    )


@tool(subject="weather", may_end_turn=lambda call: not call.get("compare_with"))
def get_weather_forecast(
    context: ToolContext,
    location: PlaceName,
    day: DayPhrase = "",
    days: Annotated[int, Field(ge=1, le=FORECAST_DAYS)] | None = None,
    hourly: bool = False,
    unit: Units | None = None,
    compare_with: PlaceName = "",
    about: _ListedAbout | None = None,
) -> ToolResult:
    """Forecast for a day, part of one, or days from it; by default a week. Far dates give past
    years' figures. Set unit only if asked."""
    place = context.places.resolve(location)
    asked = _days_asked(context, location, place, day, days, hourly)
    if about in _WORST_BY_DAWN:
        asked = until_morning(asked, day, context.now_at(place))
    wanted = _itinerary(context, location, place, asked.dates)
    if compare_with:
        wanted += _itinerary(
            context, compare_with, context.places.resolve(compare_with), asked.dates
        )
    wanted = list(dict.fromkeys(wanted))
    result: AirForecast | WeatherResult | None
    if about == "air":
        result = _air_forecast(context, wanted, asked.hours, are_days_named=bool(day or days))
    elif result := _forecast(context, wanted, asked, hourly, bool(compare_with), unit):
        result = replace(result, about=about, is_unit_saved=remember_fahrenheit(context, unit))
    if result is None:
        raise TimeHasPassed(place, asked.last, context.now_at(place))
    return result


def _forecast(
    context: ToolContext,
    wanted: list[PlaceDay],
    asked: DayRange,
    hourly: bool,
    compares: bool,
    unit: Units | None,
) -> WeatherResult | None:
    """Return the forecast, a comparison or past years' figures, or None if the time is over."""
    units = unit or context.chat.preferences.units
    outlooks = outlooks_for(context, wanted, asked.hours)
    if not outlooks.days:
        return _past_years(context, outlooks, units) if outlooks.gaps else None
    now = context.now_at(outlooks.days[0].place)
    forecast = WeatherForecast(units, now, outlooks)
    if compares and (comparison := comparison_of(*_by_place(forecast))):
        return comparison
    return replace(
        forecast,
        is_hourly=len(outlooks.days) == 1 and (len(asked.hours) > 1 if asked.hours else hourly),
        holidays=_holidays(context, outlooks, now.date()),
        has_past_years=context.providers[WeatherArchive].is_allowed,
    )


def _air_forecast(
    context: ToolContext, wanted: list[PlaceDay], hours: range | None, are_days_named: bool
) -> AirForecast | None:
    result = air_forecast_for(context, wanted, hours)
    if result.days and not are_days_named:  # The default week is longer than any air forecast.
        return replace(result, gaps=tuple(g for g in result.gaps if g.reason == "unavailable"))
    return result if result.days or result.gaps else None


def _no_figures(place: Place, warnings: WarningCheck) -> WeatherDown:
    return WeatherDown(Unavailable("weather", "no figures"), place, warnings)


def _air_now(
    context: ToolContext, air: Future[AirReadings], deadline: Deadline
) -> AirQuality | AirGap:
    try:
        return air.result(deadline.remaining).current or "unavailable"
    except (Unavailable, TimeoutError):
        return context.providers[Air].gap


def _days_asked(
    context: ToolContext, location: str, place: Place, day: str, days: int | None, hourly: bool
) -> DayRange:
    now, trip = context.now_at(place), context.chat.preferences.trip
    today = now.date()
    if day or days:
        asked = context.days(day, now)
        if days and asked.first == asked.last:
            return replace(asked, last=asked.first + timedelta(days - 1))
        return asked
    if hourly:
        return DayRange(today, today, range(now.hour, now.hour + 24))
    if trip and fold(location) == "trip" and trip.last_day >= today:
        return DayRange(trip.first_day, trip.last_day)
    return DayRange(today, today + timedelta(WEEK - 1))


def _itinerary(
    context: ToolContext, location: str, place: Place, dates: list[date]
) -> list[PlaceDay]:
    varies = context.places.varies_by_day(location)
    return [(context.places.resolve(location, on=day) if varies else place, day) for day in dates]


def _by_place(forecast: WeatherForecast) -> tuple[WeatherForecast | None, WeatherForecast | None]:
    """Split a two-place forecast into one per place, keeping only the dates that both have."""
    if len(forecast.places()) != 2:
        return None, None
    one, other = ({d.day: d for d in forecast.days if d.place == p} for p in forecast.places())
    if not (shared := [day for day in one if day in other]):
        return None, None
    first = replace(forecast.outlooks, days=tuple(one[day] for day in shared))
    second = Outlooks(tuple(other[day] for day in shared))
    return replace(forecast, outlooks=first), replace(forecast, outlooks=second)


def _holidays(context: ToolContext, outlooks: Outlooks, today: date) -> dict[str, dict[date, str]]:
    last = max(today + timedelta(WEEK), outlooks.days[-1].day)
    countries = (place.country_code for place in outlooks.places)
    return {code: holidays_between(code, today, last, context.chat.language) for code in countries}


def _past_years(context: ToolContext, outlooks: Outlooks, units: Units) -> PastYears:
    for gap in outlooks.gaps:
        if gap.reason == "unavailable":
            raise _no_figures(gap.place, WarningCheck(outlooks.alerts))
    gaps = [replace(gap, last=min(gap.last, gap.first + LONGEST_CLIMATE)) for gap in outlooks.gaps]
    is_offered = context.providers[WeatherArchive].is_allowed
    climates = [_climate(context, gap) for gap in gaps[:MAX_CLIMATES] if is_offered]
    climates += [None] * (len(gaps) - len(climates))
    return PastYears(units, tuple(zip(gaps, climates, strict=True)), is_offered)


def _climate(context: ToolContext, gap: Gap) -> Climate | None:
    archive = context.providers[WeatherArchive]
    try:
        return archive.climate(gap.place, gap.first, gap.last, context.deadline)
    except Unavailable as error:
        log.warning("past weather failed", extra={"service": error.service, "cause": error.reason})
        return None
