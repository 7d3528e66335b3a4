"""Outlooks for any list of places and dates: a week, a trip, a comparison or a briefing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import TypeVar

from domain.clock import Deadline
from domain.place import Place
from domain.results import Unavailable
from tools.alerts.results import WarningCheck
from tools.alerts.service import Alerts
from tools.context import ToolContext
from tools.weather.air import AirDay
from tools.weather.forecast import FORECAST_DAYS, Forecast
from tools.weather.outlook import Outlook, outlook_on
from tools.weather.results import AirForecast, Gap, GapReason, Outlooks, WeatherDown
from tools.weather.sources.air_quality import Air, AirReadings
from tools.weather.sources.forecasts import Forecasts

Value = TypeVar("Value")
PlaceDay = tuple[Place, date]

# A missing day nearer than this is reported as a failure, not replaced by past years' averages.
_EVERY_SERVICE_REACHES = timedelta(days=7)
# How long a card waits for warnings, counted from when its forecast was asked for.
WARNING_SECONDS = 2.5


def start_warnings(
    context: ToolContext, places: Iterable[Place]
) -> Callable[[], dict[Place, WarningCheck]]:
    """Start checking official warnings, beside a fetch. The function returned waits for them."""
    until = context.deadline.within(WARNING_SECONDS)
    started = {place: context.providers[Alerts].start_check(place) for place in places}
    return lambda: {place: finish(until) for place, finish in started.items()}


def joined(checks: Mapping[Place, WarningCheck]) -> WarningCheck:
    alerts = dict.fromkeys(alert for check in checks.values() for alert in check.alerts)
    has_failed = any(check.has_failed for check in checks.values())
    return WarningCheck(tuple(sorted(alerts, key=lambda alert: alert.rank)), has_failed)


def outlooks_for(
    context: ToolContext, wanted: Sequence[PlaceDay], hours: range | None = None
) -> Outlooks:
    """Return outlooks in the order given, skipping days that are over. Each place is fetched once.

    Days out of reach, or whose place failed, become gaps. Raises WeatherDown if every place did.
    """
    wanted = [(place, day) for place, day in wanted if not _is_over(context, place, day, hours)]
    reach = timedelta(FORECAST_DAYS)
    near = [place for place, day in wanted if day - reach < context.now_at(place).date()]
    places = list(dict.fromkeys(near))
    warnings = start_warnings(context, places)
    forecasts = _fetch_all(context, context.providers[Forecasts].get, places)
    checks = warnings()
    failures = [each for each in forecasts.values() if isinstance(each, Unavailable)]
    if failures and len(failures) == len(places):
        raise WeatherDown(failures[0], places[0], joined(checks))
    days: list[Outlook] = []
    gaps: list[Gap] = []
    now = context.now()
    for place, day in wanted:
        forecast = forecasts.get(place)
        if isinstance(forecast, Forecast) and (
            outlook := outlook_on(forecast, place, day, now, hours)
        ):
            days.append(outlook.under(checks[place], now))
        elif isinstance(forecast, Unavailable) or day - now.date() < _EVERY_SERVICE_REACHES:
            _add_gap(gaps, place, day, "unavailable")
        else:
            _add_gap(gaps, place, day, "beyond the forecast")
    return Outlooks(tuple(days), tuple(gaps), joined(checks).alerts)


def air_forecast_for(
    context: ToolContext, wanted: Sequence[PlaceDay], hours: range | None = None
) -> AirForecast:
    """Do for air quality what `outlooks_for` does for the weather. A failure becomes a gap."""
    wanted = [(place, day) for place, day in wanted if not _is_over(context, place, day, hours)]
    places, air = list(dict.fromkeys(place for place, _ in wanted)), context.providers[Air]
    warnings = start_warnings(context, places)
    readings = _fetch_all(context, air.get, places)
    days: list[AirDay] = []
    gaps: list[Gap] = []
    for place, day in wanted:
        found = readings[place]
        if not isinstance(found, AirReadings):
            _add_gap(gaps, place, day, air.gap)
        elif air_day := found.on(place, day, context.now(), hours):
            days.append(air_day)
        else:
            is_near = day <= context.now_at(place).date() + timedelta(1)
            _add_gap(gaps, place, day, "unavailable" if is_near else "beyond the forecast")
    return AirForecast(tuple(days), tuple(gaps), joined(warnings()))


def _is_over(context: ToolContext, place: Place, day: date, hours: range | None) -> bool:
    now = context.now_at(place)
    return (now.date() - day).days * 24 + now.hour >= (hours.stop if hours else 24)


def _fetch_all(
    context: ToolContext, get: Callable[[Place, Deadline], Value], places: list[Place]
) -> dict[Place, Value | Unavailable]:
    if len(places) == 1:  # Usually cached, so not worth a thread.
        try:
            return {places[0]: get(places[0], context.deadline)}
        except Unavailable as error:
            return {places[0]: error}
    fetches = (partial(get, place, context.deadline) for place in places)
    return dict(zip(places, context.providers.gather(fetches, context.deadline), strict=True))


def _add_gap(gaps: list[Gap], place: Place, day: date, reason: GapReason) -> None:
    last = gaps[-1] if gaps else None
    if last and (last.place, last.reason, (day - last.last).days) == (place, reason, 1):
        gaps[-1] = replace(last, last=day)
    else:
        gaps.append(Gap(place, day, day, reason))
