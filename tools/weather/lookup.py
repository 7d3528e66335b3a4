"""Outlooks for any list of places and dates: a week, a trip, a comparison or a briefing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from domain.place import Place
from domain.results import Unavailable
from tools.alerts.agencies import weather_agency_url
from tools.alerts.results import Alert
from tools.alerts.service import Alerts
from tools.context import ToolContext
from tools.weather.forecast import FORECAST_DAYS, Forecast
from tools.weather.outlook import Outlook, outlook_on
from tools.weather.results import Gap, GapReason, Outlooks
from tools.weather.sources.forecasts import Forecasts

PlaceDay = tuple[Place, date]

# A missing day nearer than this is reported as a failure, not replaced by past years' averages.
_EVERY_SERVICE_REACHES = timedelta(days=7)


def serious_alerts(context: ToolContext, places: Iterable[Place]) -> tuple[Alert, ...]:
    """Return cached serious alerts without waiting. Call it before a fetch too, to refresh them."""
    alerts = context.providers[Alerts]
    return tuple(dict.fromkeys(alert for place in places for alert in alerts.serious_now(place)))


def outlooks_for(
    context: ToolContext, wanted: Sequence[PlaceDay], hours: range | None = None
) -> Outlooks:
    """Return outlooks in the order given, skipping days that are over. Each place is fetched once.

    Days out of reach, or whose place failed, become gaps. Raises Unavailable if every place did.
    """
    wanted = [(place, day) for place, day in wanted if not _is_over(context, place, day, hours)]
    reach = timedelta(FORECAST_DAYS)
    near = [place for place, day in wanted if day - reach < context.now_at(place).date()]
    places = list(dict.fromkeys(near))
    serious_alerts(context, places)
    forecasts = _forecasts(context, places)
    days: list[Outlook] = []
    gaps: list[Gap] = []
    now = context.now()
    for place, day in wanted:
        forecast = forecasts.get(place)
        if isinstance(forecast, Forecast) and (
            outlook := outlook_on(forecast, place, day, now, hours)
        ):
            days.append(outlook)
        elif isinstance(forecast, Unavailable) or day - now.date() < _EVERY_SERVICE_REACHES:
            _add_gap(gaps, place, day, "unavailable")
        else:
            _add_gap(gaps, place, day, "beyond the forecast")
    return Outlooks(tuple(days), tuple(gaps), serious_alerts(context, places))


def _is_over(context: ToolContext, place: Place, day: date, hours: range | None) -> bool:
    now = context.now_at(place)
    return (now.date() - day).days * 24 + now.hour >= (hours.stop if hours else 24)


def _forecasts(context: ToolContext, places: list[Place]) -> dict[Place, Forecast | Unavailable]:
    get = partial(context.providers[Forecasts].get, deadline=context.deadline)
    if len(places) < 2:
        return {place: get(place) for place in places}
    found = context.providers.gather((partial(get, place) for place in places), context.deadline)
    failures = [each for each in found if isinstance(each, Unavailable)]
    if len(failures) == len(found):
        link = weather_agency_url(places[0].country_code)
        raise Unavailable(failures[0].service, failures[0].reason, link)
    return dict(zip(places, found, strict=True))


def _add_gap(gaps: list[Gap], place: Place, day: date, reason: GapReason) -> None:
    last = gaps[-1] if gaps else None
    if last and (last.place, last.reason, (day - last.last).days) == (place, reason, 1):
        gaps[-1] = replace(last, last=day)
    else:
        gaps.append(Gap(place, day, day, reason))
