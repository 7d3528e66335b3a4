"""JMA's tsunami warnings, which are issued by stretch of coast."""

from collections import defaultdict
from datetime import timedelta

from pydantic import AliasPath, AwareDatetime, BaseModel, Field, RootModel

from domain.clock import Deadline
from domain.place import Point
from domain.results import Unavailable
from tools.alerts.results import Alert, Level, Name
from tools.alerts.scope import Scope
from tools.alerts.sources.feeds import Feeds, Incomplete
from tools.alerts.sources.jma_areas import prefectures_of

PAGE = "https://www.jma.go.jp/bosai/map.html#contents=tsunami"
FRESH = timedelta(seconds=15)
# The alerts of March 2011 lasted a little over two days.
LONGEST_ALERT = timedelta(days=5)
MAX_EVENTS = 8

_WARNING_BULLETIN = "VTSE41"
_KINDS = {
    "52": ("major tsunami", Level.WARNING),
    "53": ("major tsunami", Level.WARNING),
    "51": ("tsunami", Level.WARNING),
    "62": ("tsunami", Level.ADVISORY),
}
# None, lifted, or a slight change in sea level. A code in neither table counts as a warning.
_HARMLESS = {"00", "50", "60", "71", "72", "73"}
# Prefecture: JMA's codes for its coasts. Inland prefectures have none.
COASTS = {
    "01": "100 101 102 110 111 120", "02": "200 201 202", "03": "210", "04": "220", "05": "230",
    "06": "240", "07": "250", "08": "300", "12": "310 311 312", "13": "312 320 321",
    "14": "312 330", "15": "340 341", "16": "350", "17": "360 361", "18": "370", "22": "380",
    "23": "390 391", "24": "391 400", "26": "500", "27": "510", "28": "520 521 522", "30": "530",
    "31": "540", "32": "550 551", "33": "560", "34": "570", "35": "700 701", "36": "580",
    "37": "590", "38": "600 601", "39": "610", "40": "710 711 712", "41": "712 720",
    "42": "712 730 731", "43": "712 740", "44": "750 751", "45": "760", "46": "770 771 772 773",
    "47": "800 801 802",
}  # fmt: skip
_KNOWN_COASTS = frozenset(" ".join(COASTS.values()).split())
# Coasts far from the rest of their prefecture: a centre, and a reach in kilometres.
_ISLANDS = {
    "320": (Point(33.6, 139.6), 170),  # Izu
    "321": (Point(27.1, 142.2), 400),  # Ogasawara
    "771": (Point(30.45, 130.7), 100),  # Tanegashima and Yakushima
    "772": (Point(28.5, 129.3), 250),  # Amami and Tokara
    "800": (Point(26.4, 127.7), 160),  # Okinawa Island
    "801": (Point(25.85, 131.25), 160),  # Daito
    "802": (Point(24.5, 124.2), 160),  # Miyako and Yaeyama
}


class _Row(BaseModel):
    event: str = Field(alias="eid")
    created: str = Field(alias="ctt")
    issued: AwareDatetime = Field(alias="rdt")
    action: str = Field(alias="ift")
    file: str = Field(alias="json", pattern=r"^[\w-]+\.json$")


class _Coast(BaseModel):
    code: str = Field(validation_alias=AliasPath("Area", "Code"))
    name: str = Field(validation_alias=AliasPath("Area", "Name"))
    english: str = Field("", validation_alias=AliasPath("Area", "enName"))
    kind: str = Field(validation_alias=AliasPath("Category", "Kind", "Code"))


class _Bulletin(BaseModel):
    status: str = Field(validation_alias=AliasPath("Control", "Status"))
    coasts: list[_Coast] = Field(validation_alias=AliasPath("Body", "Tsunami", "Forecast", "Item"))


class _Rows(RootModel[list[_Row]]):
    pass


def jma_tsunami(feeds: Feeds, scope: Scope, deadline: Deadline | None) -> list[Alert]:
    rows = feeds.read("JMA", "/bosai/tsunami/data/list.json", _Rows, deadline, FRESH).root
    latest = {
        row.event: row
        for row in sorted(rows, key=lambda row: row.created)
        if _WARNING_BULLETIN in row.file and feeds.clock() - row.issued < LONGEST_ALERT
    }
    standing = [row for row in reversed(latest.values()) if row.action != "取消"]
    failure = "too many events" if len(standing) > MAX_EVENTS else ""
    alerts: list[Alert] = []
    for row in standing[:MAX_EVENTS]:
        path = f"/bosai/tsunami/data/{row.file}"
        try:
            # A bulletin never changes; a new one gets a new name.
            bulletin = feeds.read("JMA", path, _Bulletin, deadline, LONGEST_ALERT)
            alerts += _alerts(row, bulletin, scope)
        except Unavailable as error:
            failure = error.reason
    if failure:
        raise Incomplete("JMA", failure, alerts)
    return alerts


def _alerts(row: _Row, bulletin: _Bulletin, scope: Scope) -> list[Alert]:
    if bulletin.status in ("訓練", "試験"):  # A drill or a test.
        return []
    found: dict[tuple[str, Level, bool], list[Name]] = defaultdict(list)
    for coast in bulletin.coasts:
        if coast.kind not in _HARMLESS:
            hazard, level = _KINDS.get(coast.kind, _KINDS["51"])
            name = Name(coast.name, coast.english.title() or coast.name)
            found[hazard, level, not _may_concern(coast.code, scope)].append(name)
    issued = row.issued.astimezone(scope.place.zone)
    return [
        Alert(hazard, level, tuple(names), issued, "JMA", PAGE, is_elsewhere=is_elsewhere)
        for (hazard, level, is_elsewhere), names in found.items()
    ]


def _may_concern(coast: str, scope: Scope) -> bool:
    place, prefectures = scope.place, prefectures_of(scope)
    if not prefectures or place.kind == "country" or coast not in _KNOWN_COASTS:
        return True
    if not any(coast in COASTS.get(prefecture, "").split() for prefecture in prefectures):
        return False
    if coast in _ISLANDS and place.kind != "region":
        centre, reach_km = _ISLANDS[coast]
        return place.distance_km(centre) <= reach_km
    return True
