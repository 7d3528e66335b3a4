"""Taiwan's Central Weather Administration, through its keyless mirror."""

import threading
from collections import defaultdict
from datetime import datetime, timedelta
from typing import Annotated, Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, AliasPath, BaseModel, BeforeValidator, Field

from domain.clock import Deadline
from domain.place import Point
from providers.base import Provider, Providers
from tools.alerts.results import QUAKE_HOURS, Alert, Level, Name, Quake, strongest
from tools.alerts.scope import Scope
from tools.alerts.sources.feeds import Feeds, Incomplete, Limited

WARNINGS_PAGE = "https://www.cwa.gov.tw/V8/C/P/Warning/FIFOWS.html"
QUAKES_PAGE = "https://www.cwa.gov.tw/V8/C/E/index.html"
# Both files change only when something happens, so a long calm reads as "cannot check".
LONGEST_WITHOUT_WARNINGS = timedelta(days=3)
LONGEST_WITHOUT_QUAKES = timedelta(days=60)

COUNTIES = {
    "TW-CHA": Name("彰化縣", "Changhua County"),
    "TW-CYI": Name("嘉義市", "Chiayi City"),
    "TW-CYQ": Name("嘉義縣", "Chiayi County"),
    "TW-HSQ": Name("新竹縣", "Hsinchu County"),
    "TW-HSZ": Name("新竹市", "Hsinchu City"),
    "TW-HUA": Name("花蓮縣", "Hualien County"),
    "TW-ILA": Name("宜蘭縣", "Yilan County"),
    "TW-KEE": Name("基隆市", "Keelung City"),
    "TW-KHH": Name("高雄市", "Kaohsiung City"),
    "TW-KIN": Name("金門縣", "Kinmen County"),
    "TW-LIE": Name("連江縣", "Lienchiang County"),
    "TW-MIA": Name("苗栗縣", "Miaoli County"),
    "TW-NAN": Name("南投縣", "Nantou County"),
    "TW-NWT": Name("新北市", "New Taipei City"),
    "TW-PEN": Name("澎湖縣", "Penghu County"),
    "TW-PIF": Name("屏東縣", "Pingtung County"),
    "TW-TAO": Name("桃園市", "Taoyuan City"),
    "TW-TNN": Name("臺南市", "Tainan City"),
    "TW-TPE": Name("臺北市", "Taipei City"),
    "TW-TTT": Name("臺東縣", "Taitung County"),
    "TW-TXG": Name("臺中市", "Taichung City"),
    "TW-YUN": Name("雲林縣", "Yunlin County"),
}
HAZARDS = {
    "大雨": "heavy rain",
    "豪雨": "extremely heavy rain",
    "大豪雨": "torrential rain",
    "超大豪雨": "extreme torrential rain",
    "陸上強風": "strong wind",
    "濃霧": "dense fog",
    "低溫": "low temperature",
    "颱風": "typhoon",
    "海上陸上颱風": "typhoon",
    "陸上颱風": "typhoon",
    "海上颱風": "typhoon at sea",
}
_PARTS = {"山區": "mountains", "平地": "lowlands", "恆春半島": "Hengchun Peninsula"}
_INTENSITY_SIGNS = str.maketrans({"級": "", "弱": "-", "強": "+"})


def _as_list(value: Any) -> Any:
    """Wrap a value in a list. Converted from XML, a list of one is a bare object, of none null."""
    return [] if value is None else value if isinstance(value, list) else [value]


def _in_taiwan(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo("Asia/Taipei"))


Item = TypeVar("Item")
Many = Annotated[list[Item], BeforeValidator(_as_list)]
Time = Annotated[datetime, AfterValidator(_in_taiwan)]


class _Part(BaseModel):
    name: str = Field(alias="locationName")


class _Detail(BaseModel):
    phenomenon: str = Field(validation_alias=AliasPath("info", "phenomena"))
    parts: Many[_Part] = Field([], validation_alias=AliasPath("info", "affectedAreas", "location"))


class _Hazard(_Detail):
    """A warning, named after the worst in all Taiwan. `details` give this county's own."""

    significance: str = Field(validation_alias=AliasPath("info", "significance"))
    starts: Time = Field(validation_alias=AliasPath("validTime", "startTime"))
    ends: Time | None = Field(None, validation_alias=AliasPath("validTime", "endTime"))
    details: Many[_Detail] = Field([], alias="hazard")


class _Conditions(BaseModel):
    hazards: Many[_Hazard]


class _County(BaseModel):
    name: str = Field(alias="locationName")
    conditions: _Conditions | None = Field(alias="hazardConditions")


class _Warnings(BaseModel):
    sent: Time = Field(validation_alias=AliasPath("cwaopendata", "sent"))
    counties: list[_County] = Field(
        validation_alias=AliasPath("cwaopendata", "dataset", "location")
    )


class _Shaking(BaseModel):
    county: str = Field(alias="CountyName")
    intensity: str = Field(alias="CountyMaxIntensity")


class _Earthquake(BaseModel):
    at: Time = Field(alias="OriginTime")
    latitude: float = Field(alias="EpicenterLatitude")
    longitude: float = Field(alias="EpicenterLongitude")
    magnitude: float = Field(validation_alias=AliasPath("Magnitude", "MagnitudeValue"))
    shaking: Many[_Shaking] = Field([], validation_alias=AliasPath("Intensity", "County"))


class _LatestQuake(BaseModel):
    quake: _Earthquake = Field(validation_alias=AliasPath("cwaopendata", "Earthquake"))


def _counties(scope: Scope) -> dict[str, Name]:
    return {name.local: name for code, name in COUNTIES.items() if code in scope.divisions}


def cwa_warnings(feeds: Feeds, scope: Scope, deadline: Deadline | None) -> list[Alert]:
    file = feeds.read("CWA", "/Warning/W-C0033-001.json", _Warnings, deadline)
    feeds.require_recent("CWA", file.sent, LONGEST_WITHOUT_WARNINGS)
    names, issued = _counties(scope), file.sent.astimezone(scope.place.zone)
    counties = [county for county in file.counties if county.name in names]
    failure = "" if names and len(counties) >= len(names) else "no county for this place"
    alerts: list[Alert] = []
    for county in counties:
        for hazard in county.conditions.hazards if county.conditions else []:
            if hazard.ends and hazard.ends <= feeds.clock():
                # It ran out without being lifted or extended, so the mirror may be behind.
                failure = "stale feed"
            else:
                alerts += _alerts(hazard, names[county.name], issued)
    if failure:
        raise Incomplete("CWA", failure, alerts)
    return alerts


def _alerts(hazard: _Hazard, county: Name, issued: datetime) -> list[Alert]:
    areas: dict[str, list[Name]] = defaultdict(list)
    for detail in hazard.details or [hazard]:
        areas[detail.phenomenon] += [
            Name(county.local + part.name, f"{county.english} {_PARTS.get(part.name, part.name)}")
            for part in detail.parts
        ] or [county]
    return [
        Alert(
            HAZARDS.get(phenomenon, "other"),
            Level.ADVISORY if hazard.significance == "特報" else Level.WARNING,
            tuple(names),
            issued,
            "CWA",
            WARNINGS_PAGE,
            phenomenon + hazard.significance,
            hazard.starts.astimezone(issued.tzinfo),
            hazard.ends.astimezone(issued.tzinfo) if hazard.ends else None,
        )
        for phenomenon, names in areas.items()
    ]


class CwaQuakes(Provider):
    """CWA's file holds only its latest earthquake, so this keeps the ones that it has seen."""

    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._seen: dict[datetime, _Earthquake] = {}
        self._lock = threading.Lock()

    def past_day(self, latest: _Earthquake) -> list[_Earthquake]:
        since = self.clock() - timedelta(hours=QUAKE_HOURS)
        with self._lock:
            seen = self._seen | {latest.at: latest}
            self._seen = {at: quake for at, quake in seen.items() if at > since}
            return list(self._seen.values())


def cwa_quakes(feeds: Feeds, scope: Scope, deadline: Deadline | None) -> list[Quake]:
    """Return nothing if the latest earthquake is over a day old. Otherwise raise Limited."""
    latest = feeds.read("CWA", "/Earthquake/E-A0015-005.json", _LatestQuake, deadline).quake
    feeds.require_recent("CWA", latest.at, LONGEST_WITHOUT_QUAKES)
    if quakes := feeds.providers[CwaQuakes].past_day(latest):
        raise Limited("CWA", "only the latest", [_quake(quake, scope) for quake in quakes])
    return []


def _quake(quake: _Earthquake, scope: Scope) -> Quake:
    names = _counties(scope)
    felt = {
        each.intensity.translate(_INTENSITY_SIGNS).lstrip("0"): names[each.county]
        for each in reversed(quake.shaking)
        if each.county in names
    }
    intensity = strongest(felt)
    return Quake(
        quake.at.astimezone(scope.place.zone),
        "CWA",
        QUAKES_PAGE,
        quake.magnitude,
        scope.distance_km(Point(quake.latitude, quake.longitude)),
        felt.get(intensity) if scope.is_area else None,
        intensity,
    )
