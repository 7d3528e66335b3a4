"""The past day's earthquakes worldwide, from the US Geological Survey."""

from datetime import timedelta

from pydantic import AliasPath, AwareDatetime, BaseModel, Field

from domain.clock import Deadline
from domain.place import Point
from tools.alerts.results import Name, Quake
from tools.alerts.scope import Scope
from tools.alerts.sources.feeds import Feeds

PAGE = "https://earthquake.usgs.gov/earthquakes/map/"
# The feed is made anew every minute.
LONGEST_SILENCE = timedelta(minutes=30)
# A state's far islands can be this far from its last town; a namesake abroad is further.
_REMOTEST_KM = 2000


class _Properties(BaseModel):
    time: AwareDatetime
    mag: float | None = None
    place: str | None = None
    url: str | None = None
    type: str = "earthquake"


class _Feature(BaseModel):
    properties: _Properties
    longitude: float = Field(validation_alias=AliasPath("geometry", "coordinates", 0))
    latitude: float = Field(validation_alias=AliasPath("geometry", "coordinates", 1))


class _Feed(BaseModel):
    generated: AwareDatetime = Field(validation_alias=AliasPath("metadata", "generated"))
    features: list[_Feature]


def usgs_quakes(feeds: Feeds, scope: Scope, deadline: Deadline | None) -> list[Quake]:
    feed = feeds.read("USGS", "/earthquakes/feed/v1.0/summary/2.5_day.geojson", _Feed, deadline)
    feeds.require_recent("USGS", feed.generated, LONGEST_SILENCE)
    return [_quake(each, scope) for each in feed.features if each.properties.type == "earthquake"]


def _quake(feature: _Feature, scope: Scope) -> Quake:
    about = feature.properties
    distance_km = scope.distance_km(Point(feature.latitude, feature.longitude))
    if (about.place or "").rpartition(", ")[2] in scope.names and distance_km <= _REMOTEST_KM:
        distance_km = 0
    return Quake(
        about.time.astimezone(scope.place.zone),
        "USGS",
        about.url or PAGE,
        None if about.mag is None else round(about.mag, 1),
        distance_km,
        Name(about.place, about.place) if about.place else None,
    )
