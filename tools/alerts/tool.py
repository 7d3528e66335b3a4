"""Official warnings, typhoons and earthquakes."""

from dataclasses import replace

from domain.results import LocationNeeded
from tools.alerts.advice import AlarmWithoutPlace
from tools.alerts.hazards import hazards_in, is_alarm
from tools.alerts.report import AlertReport
from tools.alerts.service import Alerts
from tools.alerts.sources.feeds import Feeds
from tools.alerts.sources.tmd import latest_bulletin
from tools.context import PlaceName, ToolContext
from tools.tool import tool


@tool(may_end_turn=True)
def get_alerts(context: ToolContext, location: PlaceName) -> AlertReport:
    """Official weather warnings, typhoons, earthquakes and tsunami alerts now."""
    asked, is_happening = hazards_in(context.question), is_alarm(context.question)
    try:
        place = context.places.resolve(location)
    except LocationNeeded as error:
        raise (AlarmWithoutPlace(error.name, asked) if is_happening else error) from None
    report = context.providers[Alerts].report(place, context.deadline)
    if place.country_code == "TH":
        report = report.as_of(latest_bulletin(context.providers[Feeds]))
    return replace(report, asked=asked, is_alarm=is_happening)
