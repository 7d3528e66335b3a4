"""The mirror of CWA's open data. Quiet until a test raises something."""

from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from domain.clock import Clock
from simulator.standins.base import Request, Response, StandIn
from tools.alerts.sources.cwa import COUNTIES


class Cwa(StandIn):
    name = "cwa"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._hazards: dict[str, list[dict[str, Any]]] = {}
        self._quake: dict[str, Any] | None = None

    def warns(
        self, county: str, phenomenon: str = "豪雨", significance: str = "特報", hours: float = 6
    ) -> None:
        """Issue a warning for `county`, written as CWA does, such as 花蓮縣."""
        self._hazards.setdefault(county, []).append(
            {
                "info": {"phenomena": phenomenon, "significance": significance},
                "validTime": {"startTime": self._ago(20), "endTime": self._ago(-60 * hours)},
            }
        )

    def shakes(
        self,
        latitude: float,
        longitude: float,
        magnitude: float,
        intensities: dict[str, str] | None = None,
        minutes_ago: float = 5,
    ) -> None:
        """Report an earthquake. `intensities` are by county: {"花蓮縣": "5強"}."""
        self._quake = self._report(latitude, longitude, magnitude, intensities or {}, minutes_ago)

    def answer(self, request: Request) -> Response:
        content: dict[str, Any]
        if request.path == "/Warning/W-C0033-001.json":
            counties = [self._county(name.local) for name in COUNTIES.values()]
            content = {"dataset": {"location": counties}}
        elif request.path == "/Earthquake/E-A0015-005.json":
            # The real file always holds the last one, however old.
            content = {"Earthquake": self._quake or self._report(24, 121.7, 4.5, {}, 5000)}
        else:
            return Response("<Error><Code>NoSuchKey</Code></Error>", 404)
        return Response({"cwaopendata": {"sent": self._ago(20), **content}})

    def _county(self, name: str) -> dict[str, Any]:
        hazards = self._hazards.get(name)
        conditions = hazards and {"hazards": hazards[0] if len(hazards) == 1 else hazards}
        return {"locationName": name, "hazardConditions": conditions}

    def _report(
        self, north: float, east: float, magnitude: float, felt: dict[str, str], minutes_ago: float
    ) -> dict[str, Any]:
        counties = [{"CountyName": name, "CountyMaxIntensity": most} for name, most in felt.items()]
        return {
            "OriginTime": self._ago(minutes_ago),
            "EpicenterLatitude": str(north),
            "EpicenterLongitude": str(east),
            "Magnitude": {"MagnitudeValue": str(magnitude)},
            "Intensity": {"County": counties},
        }

    def _ago(self, minutes: float) -> str:
        moment = self.clock() - timedelta(minutes=minutes)
        return moment.astimezone(ZoneInfo("Asia/Taipei")).isoformat(timespec="seconds")
