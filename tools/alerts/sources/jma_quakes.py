"""JMA's list of felt earthquakes."""

import re
from collections import defaultdict
from datetime import timedelta

from pydantic import AwareDatetime, BaseModel, Field, RootModel

from domain.clock import Deadline
from domain.place import Point
from tools.alerts.results import QUAKE_HOURS, Name, Quake, strongest
from tools.alerts.scope import Scope
from tools.alerts.sources.feeds import Feeds
from tools.alerts.sources.jma_areas import prefectures_of

PAGE = "https://www.jma.go.jp/bosai/map.html#contents=earthquake_map"
FRESH = timedelta(seconds=30)
# Japan feels several a day.
LONGEST_SILENCE = timedelta(days=3)

# Degrees only: later revisions write degrees and minutes, as in +3729.7+13716.2.
_POSITION = re.compile(r"([+-]\d{1,2}\.\d+)([+-]\d{1,3}\.\d+)")
_MAGNITUDE = re.compile(r"\d\.\d")


class _Shaking(BaseModel):
    prefecture: str = Field(alias="code")
    intensity: str = Field(alias="maxi")


class _Row(BaseModel):
    event: str = Field(alias="eid")
    created: str = Field(alias="ctt")
    issued: AwareDatetime = Field(alias="rdt")
    action: str = Field(alias="ift")
    at: AwareDatetime | str = Field("", union_mode="left_to_right")
    """Blank in notices that are not about a single earthquake."""
    name: str = Field("", alias="anm")
    english: str = Field("", alias="en_anm")
    position: str = Field("", alias="cod")
    magnitude: str = Field("", alias="mag")
    shaking: list[_Shaking] = Field([], alias="int")


class _Rows(RootModel[list[_Row]]):
    root: list[_Row] = Field(min_length=1)


def jma_quakes(feeds: Feeds, scope: Scope, deadline: Deadline | None) -> list[Quake]:
    rows = feeds.read("JMA", "/bosai/quake/data/list.json", _Rows, deadline, FRESH).root
    feeds.require_recent("JMA", max(row.issued for row in rows), LONGEST_SILENCE)
    since = feeds.clock() - timedelta(hours=QUAKE_HOURS)
    events: dict[str, list[_Row]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.created, reverse=True):
        if row.issued > since:
            events[row.event].append(row)
    return [quake for reports in events.values() if (quake := _merge(reports, scope))]


def _merge(reports: list[_Row], scope: Scope) -> Quake | None:
    """Merge an earthquake's reports (newest first), as shaking and epicentre come separately."""
    times = [row.at for row in reports if not isinstance(row.at, str)]
    if reports[0].action == "取消" or not times:
        return None
    at = times[0].astimezone(scope.place.zone)
    shaking = next((row.shaking for row in reports if row.shaking), [])
    here = prefectures_of(scope)
    felt = strongest(each.intensity for each in shaking if each.prefecture in here)
    for row in reports:
        if position := _POSITION.match(row.position):
            return Quake(
                at,
                "JMA",
                PAGE,
                float(row.magnitude) if _MAGNITUDE.fullmatch(row.magnitude) else None,
                scope.distance_km(Point(float(position[1]), float(position[2]))),
                Name(row.name, row.english or row.name),
                felt,
            )
    return Quake(at, "JMA", PAGE, intensity=felt)
