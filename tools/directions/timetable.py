"""Real trains from a MOTIS server, such as Transitous, less the journeys that cannot be made."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from domain.clock import Deadline
from domain.place import Place
from domain.results import Unavailable
from providers.base import Provider, Providers
from providers.probe import TOKYO, Probe
from providers.rate_limit import Busy, RateWindow

SERVICE = "MOTIS"
PER_MINUTE = 30
_WALK_METRES_PER_MINUTE = 80
# Taipei's feed has buses that pass 13 stops in 6 minutes.
_LEAST_SECONDS_PER_BUS_STOP = 40
_FEW_STOPS = 3
_RAIL_ONLY_COUNTRIES = ("TW",)
# Japan's national feed gives internal numbers, such as 9454341, for names.
_LONGEST_LINE_NUMBER = 4


@dataclass(frozen=True)
class Ride:
    mode: str
    line: str
    operator: str
    towards: str
    board_at: str
    leave_at: str
    departs: datetime
    arrives: datetime
    is_tight: bool
    """Whether the walk from the ride before takes longer than the timetable allows."""


@dataclass(frozen=True)
class Journey:
    """A journey from door to door. With no rides, it is a walk."""

    leaves: datetime
    arrives: datetime
    rides: tuple[Ride, ...]

    @property
    def minutes(self) -> int:
        return math.ceil((self.arrives - self.leaves).total_seconds() / 60)


class _Stop(BaseModel):
    name: str = ""


class _Leg(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    mode: str
    start: _Stop = Field(alias="from")
    to: _Stop
    start_time: AwareDatetime
    end_time: AwareDatetime
    distance: float = 0
    cancelled: bool = False
    headsign: str = ""
    agency_name: str = ""
    display_name: str = ""
    route_long_name: str = ""
    route_short_name: str = ""
    intermediate_stops: list[_Stop] | None = None

    @property
    def walking_time(self) -> timedelta:
        """The time that the walk really takes. Some are timed at 16 km/h."""
        on_foot = timedelta(minutes=math.ceil(self.distance / _WALK_METRES_PER_MINUTE))
        return max(on_foot, self.end_time - self.start_time)

    @property
    def is_believable(self) -> bool:
        stops = len(self.intermediate_stops or ()) + 1
        seconds = (self.end_time - self.start_time).total_seconds()
        is_too_fast = stops > _FEW_STOPS and seconds / stops < _LEAST_SECONDS_PER_BUS_STOP
        return not (self.cancelled or (self.mode == "BUS" and is_too_fast))

    @property
    def line(self) -> str:
        names = map(str.strip, (self.route_long_name, self.display_name, self.route_short_name))
        usable = (n for n in names if n and not (n.isdigit() and len(n) > _LONGEST_LINE_NUMBER))
        return next(usable, "")


class _Itinerary(BaseModel):
    legs: list[_Leg] = Field(min_length=1)

    def to_journey(self) -> Journey:
        rides: list[Ride] = []
        leaves, walk = self.legs[0].start_time, timedelta()
        for leg in self.legs:
            if leg.mode == "WALK":
                walk += leg.walking_time
                continue
            if not rides:
                leaves = leg.start_time - walk
            is_tight = bool(rides) and rides[-1].arrives + walk > leg.start_time
            names = (leg.line, leg.agency_name, leg.headsign, leg.start.name, leg.to.name)
            rides.append(Ride(leg.mode, *names, leg.start_time, leg.end_time, is_tight))
            walk = timedelta()
        return Journey(leaves, (rides[-1].arrives if rides else leaves) + walk, tuple(rides))


class _Plan(BaseModel):
    itineraries: list[_Itinerary]
    direct: list[_Itinerary] = []


class Timetable(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._window = RateWindow(PER_MINUTE, 60, lambda: self.clock().timestamp())

    @property
    def is_transitous(self) -> bool:
        host = urlsplit(self.settings.transit_url or "").hostname or ""
        return f".{host}".rstrip(".").endswith(".transitous.org")

    def probes(self) -> Iterator[Probe]:
        def ask(deadline: Deadline) -> object:
            shinjuku = Place(35.69, 139.70, "Shinjuku", TOKYO.timezone, "JP")
            return self.best(TOKYO, shinjuku, self.clock(), False, deadline)

        if self.settings.transit_url:
            yield Probe(SERVICE, ask, "train times", "TRANSIT_URL, CONTACT, COMMERCIAL_USE")

    def best(
        self, start: Place, end: Place, moment: datetime, arrive_by: bool, deadline: Deadline
    ) -> Journey | None:
        """Return the journey that arrives first, or with `arrive_by` the last to leave in time."""
        if reason := self.forbidden_because:
            raise Unavailable(SERVICE, reason)
        if not self._window.take():
            raise Busy(SERVICE)
        params = {
            "fromPlace": f"{start.latitude:.5f},{start.longitude:.5f}",
            "toPlace": f"{end.latitude:.5f},{end.longitude:.5f}",
            "time": f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "arriveBy": str(arrive_by).lower(),
            "detailedLegs": "false",
        }
        if start.country_code in _RAIL_ONLY_COUNTRIES:
            params["transitModes"] = "RAIL,TRAM"
        url = f"{self.settings.transit_url}/api/v6/plan"
        plan = self.http.request(SERVICE, url, deadline, params=params).parse(_Plan)
        journeys = [
            each.to_journey()
            for each in plan.direct + plan.itineraries
            if all(leg.is_believable for leg in each.legs)
        ]
        earliest = (self.clock() if arrive_by else moment).replace(second=0, microsecond=0)
        journeys = [each for each in journeys if each.leaves >= earliest]
        if not arrive_by:
            return min(journeys, key=lambda each: (each.arrives, len(each.rides)), default=None)
        in_time = (each for each in journeys if each.arrives <= moment)
        return max(in_time, key=_safest_then_latest, default=None)

    @property
    def forbidden_because(self) -> str:
        """Why the public server's policy rules it out, if so. An operator's own has no policy."""
        if not self.is_transitous:
            return ""
        if self.settings.commercial_use:
            return "Transitous forbids commercial use; run your own MOTIS"
        return "" if self.settings.contact_address else "Transitous requires CONTACT"


def _safest_then_latest(journey: Journey) -> tuple[bool, datetime, int]:
    is_safe = not any(ride.is_tight for ride in journey.rides)
    return is_safe, journey.leaves, -len(journey.rides)
