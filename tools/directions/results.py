"""The directions between two places, and what the model is told of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from domain.place import Place
from domain.results import Facts, ToolResult, given
from places.local_script import lacks_local_script
from places.map_links import TravelMode, directions_link
from tools.directions.estimate import RoughTime
from tools.directions.timetable import Journey, Ride
from tools.notebook.results import TOWN_FOR_HOTEL

_MAX_NAME = 50
# Most railways are shut between these hours.
_LAST_TRAINS, _FIRST_TRAINS = 23, 6
_LAST_BOATS = 19
_FARTHEST_TAXI_KM = 150


@dataclass(frozen=True)
class Directions(ToolResult):
    start: Place | None
    """None if only the phone knows where the user is."""
    end: Place
    now: datetime
    moment: datetime
    """When to leave, or with `arrive_by` when to be there, in that place's time."""
    arrive_by: bool = False
    for_driver: tuple[str, ...] = ()
    """The destination's name in the local script, and its address."""
    status_url: str = ""
    journey: Journey | None = None
    rough: RoughTime | None = None
    is_across_water: bool = False
    """The way is short enough for a boat, and has no known bridge or is timetabled by ferry."""
    is_on_other_land: bool = False
    """No road is known between the two, however far apart they are."""
    is_from_transitous: bool = False
    starts_at_phone: bool = False
    """Whether the map link leaves the start to the phone, since `start` is only the town."""
    starts_at_operator: bool = False
    starts_at_hotel: bool = False
    """The chat has shared no location, so its hotel stands for "here"."""
    has_explained_here: bool = False
    hotel_address: str = ""
    """What the map link starts from, if `start` is the town of a hotel with no position."""

    @property
    def km(self) -> float | None:
        return self.start.distance_km(self.end) if self.start else None

    @property
    def is_far(self) -> bool:
        return (self.km or 0) > _FARTHEST_TAXI_KM

    @property
    def is_drivable(self) -> bool:
        return not (self.is_far or self.is_across_water or self.is_on_other_land)

    @property
    def may_take_a_train(self) -> bool:
        if self.is_across_water:
            rides = self.journey.rides if self.journey else ()
            return any(ride.mode not in ("FERRY", "BUS", "COACH") for ride in rides)
        return not self.is_on_foot

    @property
    def may_have_no_boats(self) -> bool:
        is_daytime = _FIRST_TRAINS <= self.moment.hour < _LAST_BOATS
        return self.is_across_water and not (self.journey or is_daytime)

    @property
    def is_on_foot(self) -> bool:
        if self.journey:
            return not self.journey.rides
        return bool(self.rough and self.rough.is_on_foot)

    def link(self, mode: TravelMode) -> str:
        start = None if self.starts_at_phone else self.hotel_address or self.start
        return directions_link(self.end, mode, start=start)

    def at_start(self, moment: datetime) -> datetime:
        return moment.astimezone((self.start or self.end).zone)

    def at_end(self, moment: datetime) -> datetime:
        return moment.astimezone(self.end.zone)

    @property
    def rough_leave_by(self) -> datetime | None:
        if not (self.rough and self.arrive_by):
            return None
        leave = self.at_start(self.moment - timedelta(minutes=self.rough.most_minutes))
        return leave.replace(minute=leave.minute // 5 * 5)

    @property
    def may_have_no_trains(self) -> bool:
        if self.journey or self.is_on_foot or self.is_across_water:
            return False
        return not _FIRST_TRAINS <= (self.rough_leave_by or self.moment).hour < _LAST_TRAINS

    def facts(self) -> Facts:
        instead = "; suggest a taxi" if self.is_drivable else ""
        return given(
            start=self.start.title if self.start else "Unknown; the link starts from the phone.",
            assumed="No location is shared, so timed from the hotel."
            if self.starts_at_hotel
            else None,
            start_is=TOWN_FOR_HOTEL if self.hotel_address else None,
            to=self.end.title,
            to_is="The town centre, not a venue or airport." if self.end.kind == "city" else None,
            straight_line_km=None if self.km is None else round(self.km, 1),
            be_there_by=_stamp(self.moment) if self.arrive_by else None,
            **(self._journey_facts(self.journey) if self.journey else self._rough_facts()),
            night=f"Trains may not run then{instead}." if self.may_have_no_trains else None,
            boats="May not run at that hour." if self.may_have_no_boats else None,
            card=_card_fact(self.for_driver if self.is_drivable else (), self.end.country_code),
            unknown="Fares, delays and last trains.",
        )

    def _journey_facts(self, journey: Journey) -> Facts:
        return {
            "leave_by" if self.arrive_by else "leave": _stamp(self.at_start(journey.leaves)),
            "arrive": _stamp(self.at_end(journey.arrives)),
            "minutes": journey.minutes,
            "timetable": [self._ride_fact(ride) for ride in journey.rides] or "Walk.",
        }

    def _ride_fact(self, ride: Ride) -> str:
        service = " ".join(filter(None, (ride.operator, ride.line)))[:_MAX_NAME]
        return (
            f"{self.at_start(ride.departs):%H:%M} {ride.board_at[:_MAX_NAME]} > "
            f"{self.at_end(ride.arrives):%H:%M} {ride.leave_at[:_MAX_NAME]}: {service}"
            f"{' (TIGHT change)' if ride.is_tight else ''}"
        )

    def _rough_facts(self) -> Facts:
        if not self.rough:
            return given(
                time="Unknown. Give no travel time; the link has it.",
                water="Lies between; a boat may be needed." if self.is_across_water else None,
            )
        leave = self.rough_leave_by
        return {
            "rough_estimate_minutes": f"{self.rough.least_minutes}-{self.rough.most_minutes}",
            "by": "foot" if self.rough.is_on_foot else "public transport",
            "rough_leave_by": leave and ("NOW; may be late" if leave < self.now else _stamp(leave)),
            "time": "From distance alone, assuming no ferry. Say it is a rough estimate.",
        }

    def places(self) -> Sequence[Place]:
        return (self.end,)


@dataclass(frozen=True)
class WrittenAddress:
    """A saved address that could not be located, which the map app may still find."""

    name: str
    address: str


@dataclass(frozen=True)
class AddressDirections(ToolResult):
    """Directions with a written address at either end, so with no distance or time."""

    start: Place | WrittenAddress | None
    end: Place | WrittenAddress
    for_driver: tuple[str, ...]
    now: datetime
    moment: datetime
    arrive_by: bool

    @property
    def country_code(self) -> str:
        return self.end.country_code if isinstance(self.end, Place) else ""

    @property
    def link(self) -> str:
        start, end = self.start, self.end
        return directions_link(
            end.address if isinstance(end, WrittenAddress) else end,
            "transit",
            start=start.address if isinstance(start, WrittenAddress) else start,
        )

    def facts(self) -> Facts:
        return {
            "start": self.start.name if self.start else "The phone's location.",
            "to": self.end.name,
            **given(be_there_by=_stamp(self.moment) if self.arrive_by else None),
            "time": "Unknown, as is the distance. Give neither; the link has them.",
            "card": _card_fact(self.for_driver, self.country_code),
        }


def _card_fact(for_driver: tuple[str, ...], country_code: str) -> str:
    if not for_driver:
        return "Has the route link."
    if lacks_local_script("".join(for_driver), country_code):
        return "Has the route link, and the destination's name, but not in the local script."
    return "Has the route link, and the destination to show a taxi driver."


def _stamp(moment: datetime) -> str:
    return f"{moment:%a %Y-%m-%d %H:%M}"
