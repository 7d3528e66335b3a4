"""JMA's disaster files. Quiet until a test raises something; one sample town for each office."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from domain.clock import Clock
from simulator.standins.base import Request, Response, StandIn

# District code, town, latitude, longitude, and the office's code where it differs.
_SEATS = """
011000 Wakkanai 45.42 141.67; 012010 Asahikawa 43.77 142.37 012000;
013010 Abashiri 44.02 144.27 013000; 014030 Obihiro 42.92 143.20;
014020 Kushiro 42.98 144.38 014100; 015010 Muroran 42.32 140.97 015000;
016010 Sapporo 43.06 141.35 016000; 017010 Hakodate 41.77 140.73 017000;
020000 Aomori 40.82 140.75; 030000 Morioka 39.70 141.15; 040000 Sendai 38.27 140.87;
050000 Akita 39.72 140.10; 060000 Yamagata 38.24 140.36; 070000 Fukushima 37.75 140.47;
080000 Mito 36.37 140.47; 090000 Utsunomiya 36.56 139.88; 100000 Maebashi 36.39 139.06;
110000 Saitama 35.86 139.65; 120000 Chiba 35.61 140.12; 130010 Tokyo 35.69 139.69 130000;
130030 Hachijo 33.11 139.79 130000; 130040 Ogasawara 27.09 142.19 130000;
140000 Yokohama 35.45 139.64; 150000 Niigata 37.90 139.02; 160000 Toyama 36.70 137.21;
170000 Kanazawa 36.56 136.66; 180000 Fukui 36.06 136.22; 190000 Kofu 35.66 138.57;
200000 Nagano 36.65 138.18; 210000 Gifu 35.42 136.76; 220000 Shizuoka 34.98 138.38;
230000 Nagoya 35.18 136.91; 240000 Tsu 34.73 136.51; 250000 Otsu 35.02 135.87;
260000 Kyoto 35.02 135.76; 270000 Osaka 34.69 135.50; 280000 Kobe 34.69 135.18;
290000 Nara 34.69 135.83; 300000 Wakayama 34.23 135.17; 310000 Tottori 35.50 134.24;
320000 Matsue 35.47 133.05; 330000 Okayama 34.66 133.93; 340000 Hiroshima 34.40 132.46;
350000 Yamaguchi 34.19 131.47; 360000 Tokushima 34.07 134.56; 370000 Takamatsu 34.34 134.04;
380000 Matsuyama 33.84 132.77; 390000 Kochi 33.56 133.53; 400000 Fukuoka 33.59 130.40;
410000 Saga 33.25 130.30; 420000 Nagasaki 32.75 129.87; 430000 Kumamoto 32.79 130.74;
440000 Oita 33.24 131.61; 450000 Miyazaki 31.91 131.42; 460010 Kagoshima 31.60 130.56 460100;
460040 Amami 28.38 129.49; 471010 Naha 26.21 127.68 471000; 472000 Minamidaito 25.83 131.23;
473000 Miyakojima 24.81 125.28; 474010 Ishigaki 24.34 124.16 474000
"""
_HALF_BOX = 0.04
_NOTHING = [{"status": "発表警報・注意報はなし"}]


class Jma(StandIn):
    name = "jma"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._seats = [seat.split() for seat in _SEATS.split(";")]
        self._kinds: dict[str, list[dict[str, str]]] = {}
        self._quakes: list[dict[str, Any]] = []
        self._tsunamis: list[dict[str, Any]] = []
        self._cyclones: list[dict[str, str]] = []
        self._files: dict[str, Any] = {}

    def warns(self, town: str, code: str = "03", status: str = "発表") -> None:
        """Issue a warning for a town in `_SEATS`. `code` is JMA's: 03 is heavy rain."""
        district = next(seat[0] for seat in self._seats if seat[1] == town)
        self._kinds.setdefault(district, []).append({"code": code, "status": status})

    def shakes(
        self,
        latitude: float,
        longitude: float,
        magnitude: float,
        intensities: dict[str, str] | None = None,
        minutes_ago: float = 5,
    ) -> None:
        """Report an earthquake. `intensities` are by prefecture: {"27": "5-"}."""
        self._quakes.append(
            self._row(minutes_ago, str(len(self._quakes)))
            | {
                "anm": "サンプル沖",
                "en_anm": "Sample Offshore",
                "cod": f"{latitude:+.1f}{longitude:+.1f}-10000/",
                "mag": f"{magnitude:.1f}",
                "int": [{"code": key, "maxi": most} for key, most in (intensities or {}).items()],
            }
        )

    def warns_of_tsunami(self, coast: str, name: str, kind: str = "51", event: str = "1") -> None:
        """Issue a tsunami notice for a coast (Osaka's is 510).

        Kinds: 52 major warning, 51 warning, 62 advisory, 50 lifted.
        """
        number = len(self._tsunamis)
        file = f"{number}_{event}_VTSE41_0.json"
        self._tsunamis.insert(0, self._row(0, event) | {"ctt": f"{number:014}", "json": file})
        item = {
            "Area": {"Name": name, "Code": coast, "enName": name.upper()},
            "Category": {"Kind": {"Code": kind}},
        }
        self._files[f"tsunami/data/{file}"] = {
            "Control": {"Status": "通常"},
            "Body": {"Tsunami": {"Forecast": {"Item": [item]}}},
        }

    def tracks_typhoon(self, *positions: tuple[float, float]) -> None:
        """Add a typhoon, with its centre now and on each following day."""
        number = f"TC{2701 + len(self._cyclones)}"
        about = {"typhoonNumber": number[2:], "category": "TY", "issue": self._ago(0).isoformat()}
        self._cyclones.append({"tropicalCyclone": number, **about})
        name = {"jp": "サンプル", "en": "Sample"}
        self._files[f"typhoon/data/{number}/specifications.json"] = [
            {"part": "title", "issue": {"UTC": self._ago(0).isoformat()}, "name": name},
            *(
                {"position": {"deg": at}, "validtime": {"UTC": self._ago(-1440 * day).isoformat()}}
                for day, at in enumerate(positions)
            ),
        ]

    def answer(self, request: Request) -> Response:
        path = request.path.removeprefix("/bosai/")
        content = self._files.get(path) or self._content(path)
        return Response("Not Found", 404) if content is None else Response(content)

    def _content(self, path: str) -> Any:
        match path:
            case "common/const/area.json":
                return self._hierarchy()
            case "common/const/class20relm.json":
                return {f"{seat[0]}0": _box(float(seat[2]), float(seat[3])) for seat in self._seats}
            case "warning/data/r8/map.json":
                return [report for seat in self._seats for report in self._warnings([seat[0]])]
            case "warning/data/r8/map_time.json":
                return {"latestControlDatetime": self._ago(3).isoformat()}
            case "quake/data/list.json":
                # The real list is never empty.
                return [*self._quakes[::-1], self._row(30 * 60, "old")]
            case "tsunami/data/list.json":
                return self._tsunamis
            case "typhoon/data/targetTc.json":
                return self._cyclones
        districts = [s[0] for s in self._seats if path == f"warning/data/r8/{_office(s)}.json"]
        return self._warnings(districts) if districts else None

    def _hierarchy(self) -> dict[str, Any]:
        def level(suffix: str, is_top: bool = False) -> dict[str, Any]:
            return {
                seat[0] + suffix: {
                    "name": seat[1],
                    "enName": seat[1],
                    "parent": _office(seat) if is_top else seat[0],
                }
                for seat in self._seats
            }

        offices = {
            _office(seat): {"name": seat[1], "enName": seat[1], "parent": "010000"}
            for seat in reversed(self._seats)
        }
        towns = {"class15s": level(""), "class20s": level("0")}
        return {"offices": offices, "class10s": level("", is_top=True), **towns}

    def _warnings(self, districts: list[str]) -> list[dict[str, Any]]:
        items = {
            key: [
                {"areaCode": code + suffix, "kinds": self._kinds.get(code, _NOTHING)}
                for code in districts
            ]
            for key, suffix in (("class10Items", ""), ("class20Items", "0"))
        }
        issued = self._ago(20).isoformat()
        return [{"reportDatetime": issued, "dataTypeCode": "VPWW55", "warning": items}]

    def _row(self, minutes_ago: float, event: str) -> dict[str, Any]:
        at = self._ago(minutes_ago)
        stamp = at.isoformat()
        return {"eid": event, "ctt": f"{at:%Y%m%d%H%M%S}", "rdt": stamp, "at": stamp, "ift": "発表"}

    def _ago(self, minutes: float) -> datetime:
        return (self.clock() - timedelta(minutes=minutes)).astimezone(ZoneInfo("Asia/Tokyo"))


def _office(seat: list[str]) -> str:
    return seat[4] if len(seat) > 4 else seat[0]


def _box(north: float, east: float) -> dict[str, list[float]]:
    return {
        "sw": [north - _HALF_BOX, east - _HALF_BOX],
        "ne": [north + _HALF_BOX, east + _HALF_BOX],
    }
