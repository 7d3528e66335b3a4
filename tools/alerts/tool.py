"""Official warnings, typhoons and earthquakes."""

from dataclasses import replace

from tools.alerts.hazards import hazards_in
from tools.alerts.report import AlertReport
from tools.alerts.service import Alerts
from tools.context import PlaceName, ToolContext
from tools.tool import tool


@tool(may_end_turn=True)
def get_alerts(context: ToolContext, location: PlaceName) -> AlertReport:
    """Official weather warnings, typhoons, earthquakes and tsunami alerts now."""
    report = context.providers[Alerts].report(context.places.resolve(location), context.deadline)
    return replace(report, asked=hazards_in(context.question))
