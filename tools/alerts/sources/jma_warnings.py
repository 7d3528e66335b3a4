"""JMA's weather warnings, in the scheme that began in May 2026."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from pydantic import AwareDatetime, BaseModel, Field, RootModel

from domain.clock import Deadline
from domain.place import Place
from domain.results import Unavailable
from tools.alerts.results import Alert, Level, Name
from tools.alerts.scope import Scope
from tools.alerts.sources.feeds import Feeds, Incomplete
from tools.alerts.sources.jma_areas import Area, prefectures_of, warning_areas

PAGE = "https://www.jma.go.jp/bosai/warning/"
# One office can be silent for days; all of Japan's are not for this long.
LONGEST_SILENCE = timedelta(hours=12)

_LIFTED = "解除"
_NOTHING = "発表警報・注意報はなし"
# Tokachi and Amami count as offices, but some JMA products file them under a neighbour.
_FILED_UNDER = {"014030": "014100", "460040": "460100"}
# Advisory, warning, danger warning, emergency warning.
_CODES = {
    "heavy rain": ("10", "03", "43", "33"),
    "landslide": ("29", "09", "49", "39"),
    "storm surge": ("19", "08", "48", "38"),
    "strong wind": ("15",),
    "storm": ("", "05", "", "35"),
    "wind and snow": ("13",),
    "snowstorm": ("", "02", "", "32"),
    "heavy snow": ("12", "06", "", "36"),
    "high waves": ("16", "07", "", "37"),
    "thunderstorm": ("14",),
    "snowmelt": ("17",),
    "dense fog": ("20",),
    "dry air": ("21",),
    "avalanche": ("22",),
    "low temperature": ("23",),
    "frost": ("24",),
    "icing": ("25",),
    "snow accretion": ("26",),
}
KINDS = {
    code: (hazard, level)
    for hazard, codes in _CODES.items()
    for code, level in zip(codes, Level, strict=False)
    if code
}
_UNKNOWN_KIND = ("other", Level.WARNING)


class _Kind(BaseModel):
    code: str = ""
    status: str


class _Item(BaseModel):
    code: str = Field(alias="areaCode")
    kinds: list[_Kind] = Field(min_length=1)


class _Items(BaseModel):
    districts: list[_Item] = Field(alias="class10Items")
    towns: list[_Item] = Field(alias="class20Items")


class _Report(BaseModel):
    issued: AwareDatetime = Field(alias="reportDatetime")
    warning: _Items

    def items(self, area: Area) -> list[_Item]:
        if not area.code:
            return [item for item in self.warning.districts if item.code[:2] == area.office[:2]]
        everywhere = self.warning.districts + self.warning.towns
        return [item for item in everywhere if item.code == area.code]


class _DistrictItems(_Items):
    """Leaves the towns unread, since all Japan has ten thousand entries for them."""

    towns: list[_Item] = Field([], alias="(not read)")


class _DistrictReport(_Report):
    warning: _DistrictItems


class _AllJapan(RootModel[list[_DistrictReport]]):
    root: list[_DistrictReport] = Field(min_length=1)


class _Reports(RootModel[list[_Report]]):
    """The latest report on each family of hazards."""

    root: list[_Report] = Field(min_length=1)


class _LastUpdate(BaseModel):
    at: AwareDatetime = Field(alias="latestControlDatetime")


def jma_warnings(feeds: Feeds, scope: Scope, deadline: Deadline | None) -> list[Alert]:
    found: dict[tuple[str, Level], list[tuple[Area, datetime]]] = defaultdict(list)
    failure, is_wide = "", len(prefectures_of(scope)) > 1
    for area in warning_areas(feeds, scope, deadline):
        try:
            for kind, issued in _in_force(_reports(feeds, area, is_wide, deadline), area):
                found[kind].append((area, issued))
        except Unavailable as error:
            failure = error.reason
    alerts = [_alert(*kind, where, scope.place) for kind, where in found.items()]
    if failure:
        raise Incomplete("JMA", failure, alerts)
    return alerts


def _reports(feeds: Feeds, area: Area, is_wide: bool, deadline: Deadline | None) -> list[_Report]:
    def read(office: str) -> Sequence[_Report]:
        if is_wide:  # One file, where asking each office would take up to 58.
            return feeds.read("JMA", "/bosai/warning/data/r8/map.json", _AllJapan, deadline).root
        return feeds.read("JMA", f"/bosai/warning/data/r8/{office}.json", _Reports, deadline).root

    try:
        reports = read(area.office)
    except Unavailable:
        if area.office not in _FILED_UNDER:
            raise
        reports = read(_FILED_UNDER[area.office])
    reports = [report for report in reports if report.items(area)]
    if not reports:
        raise Unavailable("JMA", "area missing from the reports")
    if feeds.clock() - max(report.issued for report in reports) > LONGEST_SILENCE:
        last = feeds.read("JMA", "/bosai/warning/data/r8/map_time.json", _LastUpdate, deadline)
        feeds.require_recent("JMA", last.at, LONGEST_SILENCE)
    return reports


def _in_force(reports: list[_Report], area: Area) -> Iterator[tuple[tuple[str, Level], datetime]]:
    for report in reports:
        for item in report.items(area):
            for kind in item.kinds:
                # Any other status, a downgrade included, leaves it in force.
                if kind.status not in (_LIFTED, _NOTHING):
                    yield KINDS.get(kind.code, _UNKNOWN_KIND), report.issued


def _alert(hazard: str, level: Level, where: list[tuple[Area, datetime]], place: Place) -> Alert:
    names: dict[Name, None] = {area.name: None for area, _ in where if area.name}
    issued = max(issued for _, issued in where).astimezone(place.zone)
    url = f"{PAGE}#area_type=offices&area_code={where[0][0].office}"
    return Alert(hazard, level, tuple(names), issued, "JMA", url)
