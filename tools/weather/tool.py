"""The weather now, and the forecast."""

import logging
import re
from concurrent.futures import Future
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from domain.chat import Units
from domain.clock import Deadline
from domain.place import Place
from domain.results import Unavailable
from language.dates import DayRange
from language.folding import fold
from language.holidays import holidays_between
from tools.alerts.agencies import weather_agency_url
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.tool import Arguments, tool
from tools.weather.comparison import comparison_of
from tools.weather.forecast import FORECAST_DAYS
from tools.weather.history import Climate, PastYears
from tools.weather.lookup import PlaceDay, outlooks_for, serious_alerts
from tools.weather.outlook import outlook_on
from tools.weather.results import (
    About,
    AirQuality,
    CurrentWeather,
    Gap,
    Outlooks,
    TimeHasPassed,
    WeatherForecast,
    WeatherResult,
)
from tools.weather.sources.air_quality import Air
from tools.weather.sources.archive import WeatherArchive
from tools.weather.sources.forecasts import Forecasts

WEEK = 7
HOURS_AHEAD = 12
AIR_SECONDS = 3.0
MAX_CLIMATES = 4
# An average over more than a month says little, and the archive charges by length.
LONGEST_CLIMATE = timedelta(days=30)
_NAMES_A_UNIT = re.compile(
    r"(?<![a-z])[cf](?![a-z])|fahren|celsius|centigrade|华氏|摄氏|ฟาเรน|เซลเซียส|фаренгейт|цельси"
)

log = logging.getLogger(__name__)


def _unit_named(question: str, arguments: Arguments) -> dict[str, Units]:
    """Return the call's unit as a preference, if the user named one and not only the model."""
    is_named = arguments.get("unit") and _NAMES_A_UNIT.search(fold(question))
    return {"units": arguments["unit"]} if is_named else {}


@tool(subject="weather", remembers=_unit_named, default_for="pin", may_end_turn=True)
def get_current_weather(
    context: ToolContext,
    location: PlaceName,
    unit: Units | None = None,
    air_quality: bool = False,
    about: About | None = None,
) -> CurrentWeather:
    """Weather now and the next hours. Set unit only if asked."""
    place = context.places.resolve(location)
    serious_alerts(context, [place])
    air_deadline = context.deadline.within(AIR_SECONDS)
    air = None
    if air_quality or about == "air":
        air = context.providers.start(partial(context.providers[Air].get, place, air_deadline))
    forecast = context.providers[Forecasts].get(place, context.deadline)
    now = context.now_at(place)
    forecast = forecast.with_observed_rain(now)
    conditions = forecast.at(now)
    ahead = outlook_on(forecast, place, now.date(), now, range(now.hour, now.hour + HOURS_AHEAD))
    if not conditions or not ahead:
        raise _no_figures(place)
    if conditions.sky and conditions.sky.is_wet:
        ahead = replace(ahead, verdict="wet", sky=max(conditions.sky, ahead.sky or conditions.sky))
    return CurrentWeather(
        unit or context.chat.preferences.units,
        now,
        conditions,
        ahead,
        today=outlook_on(forecast, place, now.date(), now),
        air=_air_or_unavailable(air, air_deadline) if air else None,
        alerts=serious_alerts(context, [place]),
    )


@tool(subject="weather", remembers=_unit_named, may_end_turn=True)
def get_weather_forecast(
    context: ToolContext,
    location: PlaceName,
    day: DayPhrase = "",
    days: Annotated[int, Field(ge=1, le=FORECAST_DAYS)] | None = None,
    hourly: bool = False,
    unit: Units | None = None,
    compare_with: PlaceName = "",
    about: About | None = None,
) -> WeatherResult:
    """Forecast for a day, part of one, or days from it; by default a week. Far dates give past
    years' figures. Set unit only if asked."""
    units = unit or context.chat.preferences.units
    place = context.places.resolve(location)
    asked = _days_asked(context, location, place, day, days, hourly)
    wanted = _itinerary(context, location, place, asked.dates)
    if compare_with:
        wanted += _itinerary(
            context, compare_with, context.places.resolve(compare_with), asked.dates
        )
    outlooks = outlooks_for(context, list(dict.fromkeys(wanted)), asked.hours)
    if not outlooks.days:
        if not outlooks.gaps:
            raise TimeHasPassed(place, asked.last, context.now_at(place))
        return _past_years(context, outlooks.gaps, units)
    now = context.now_at(outlooks.days[0].place)
    forecast = WeatherForecast(units, now, outlooks)
    if compare_with and (comparison := comparison_of(*_by_place(forecast))):
        return comparison
    is_hourly = len(outlooks.days) == 1 and (len(asked.hours) > 1 if asked.hours else hourly)
    return replace(forecast, is_hourly=is_hourly, holidays=_holidays(context, outlooks, now.date()))


def _no_figures(place: Place) -> Unavailable:
    return Unavailable("weather", "no figures", weather_agency_url(place.country_code))


def _air_or_unavailable(
    air: Future[AirQuality], deadline: Deadline
) -> AirQuality | Literal["unavailable"]:
    try:
        return air.result(deadline.remaining)
    except (Unavailable, TimeoutError):
        log.warning("air quality failed")
        return "unavailable"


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


def _holidays(context: ToolContext, outlooks: Outlooks, today: date) -> dict[date, str]:
    found: dict[date, str] = {}
    for place in outlooks.places:
        last = max(today + timedelta(WEEK), outlooks.days[-1].day)
        found |= holidays_between(place.country_code, today, last, context.chat.language)
    return found


def _past_years(context: ToolContext, gaps: tuple[Gap, ...], units: Units) -> PastYears:
    for gap in gaps:
        if gap.reason == "unavailable":
            raise _no_figures(gap.place)
    gaps = tuple(replace(gap, last=min(gap.last, gap.first + LONGEST_CLIMATE)) for gap in gaps)
    climates = [_climate(context, gap) for gap in gaps[:MAX_CLIMATES]]
    climates += [None] * (len(gaps) - len(climates))
    return PastYears(units, tuple(zip(gaps, climates, strict=True)))


def _climate(context: ToolContext, gap: Gap) -> Climate | None:
    archive = context.providers[WeatherArchive]
    try:
        return archive.climate(gap.place, gap.first, gap.last, context.deadline)
    except Unavailable as error:
        log.warning("past weather failed", extra={"service": error.service, "cause": error.reason})
        return None
