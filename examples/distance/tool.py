"""The distance tool and its result."""

from dataclasses import dataclass

from domain.results import Facts, ToolResult
from tools.context import PlaceName, ToolContext
from tools.tool import tool


@dataclass(frozen=True)
class Distance(ToolResult):
    start: str
    end: str
    km: float

    def facts(self) -> Facts:
        return {"from": self.start, "to": self.end, "km": round(self.km)}


@tool()
def get_distance(context: ToolContext, location: PlaceName, to_location: PlaceName) -> Distance:
    """The straight-line distance between two places."""
    start, end = context.places.resolve(location), context.places.resolve(to_location)
    return Distance(start.title, end.title, start.distance_km(end))
