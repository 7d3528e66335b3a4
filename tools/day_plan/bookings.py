"""What the notebook has already fixed on a day. Times are minutes since the local midnight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from domain.notebook import JOURNEYS, Moment, NotebookEntry
from domain.place import Place
from places.spelling import name_key
from tools.day_plan.legs import ride_minutes
from tools.day_plan.slots import NAMED_STOP_MINUTES
from tools.day_plan.stops import DAY_TRIP_KM, spot_at
from tools.spots.spot import Spot, is_exact

_DAY = 24 * 60
_SAME_DOOR_KM = 0.05
_UNKNOWN_RIDE = 45
_LONGEST_RIDE = 120
# Minutes needed at the terminal before leaving, and after arriving.
_ABROAD, _DOMESTIC, _TRAIN = (180, 75), (90, 30), (20, 10)


@dataclass(frozen=True)
class Booking:
    entry: NotebookEntry
    minutes: range
    spot: Spot | None = None
    """None for a journey, and for what is not on the map. Its minutes are only kept free."""

    def is_at(self, spot: Spot) -> bool:
        place = self.entry.place
        if self.entry.kind in JOURNEYS:
            return False
        if place and self.spot:
            same_name = name_key(spot.name) == name_key(place.name)
            return same_name or place.distance_km(spot.point) <= _SAME_DOOR_KM
        return self.is_called(spot.name)

    def is_called(self, name: str) -> bool:
        key, entry = name_key(name.partition("(")[0]), self.entry
        is_named = len(key.encode()) > 3 and key in name_key(entry.title)
        return entry.kind not in JOURNEYS and (is_named or key == name_key(entry.address) != "")

    @property
    def kept_free(self) -> range:
        """Its minutes, with time to get there and back if it is an event."""
        margin = 0 if self.entry.kind in JOURNEYS else _UNKNOWN_RIDE
        return range(self.minutes.start - margin, self.minutes.stop + margin)


def bookings_on(
    entries: Sequence[NotebookEntry], city: Place, day: date, famous: Sequence[Spot]
) -> list[Booking]:
    found = [*_events(entries, city, day, famous), *_time_away(entries, city, day)]
    return sorted(found, key=lambda each: each.minutes.start)


def _events(
    entries: Sequence[NotebookEntry], city: Place, day: date, famous: Sequence[Spot]
) -> Iterator[Booking]:
    for entry in entries:
        start, place = _minute(entry.start, day), entry.place
        if entry.kind not in ("plan", "place") or start is None:
            continue
        if place and not is_exact(place) and entry.title == place.name:
            continue  # The plan for a whole town, which this one is to replace.
        end = _minute(entry.end, day) or 0
        minutes = range(start, end if end > start else min(start + NAMED_STOP_MINUTES, _DAY))
        if place and is_exact(place) and city.distance_km(place) <= DAY_TRIP_KM:
            yield Booking(entry, minutes, spot_at(place, entry.title, famous))
        else:
            yield Booking(entry, minutes)


def _time_away(entries: Sequence[NotebookEntry], city: Place, day: date) -> Iterator[Booking]:
    """Yield the time before each arrival and after each departure, up to the journey back."""
    moves = [
        (*move, entry)
        for entry in entries
        if entry.kind in JOURNEYS and (move := _move(entry, city, day))
    ]
    moves.sort(key=lambda move: move[0])
    for at, (_, is_arrival, minute, entry) in enumerate(moves):
        if is_arrival:
            since = moves[at - 1][0] if at else 0
            yield Booking(entry, range(since, minute))
        else:
            until = moves[at + 1][0] if at + 1 < len(moves) else _DAY
            yield Booking(entry, range(minute, until))


def _move(entry: NotebookEntry, city: Place, day: date) -> tuple[int, bool, int] | None:
    """Return a journey's time here, whether it arrives, and when sightseeing starts or ends."""
    origin, goal = entry.origin, entry.place
    from_km, to_km = (city.distance_km(end) if end else DAY_TRIP_KM for end in (origin, goal))
    if min(from_km, to_km) > DAY_TRIP_KM:
        return None
    is_arrival = to_km < from_km
    moment = entry.end if is_arrival and entry.end and entry.end.clock else entry.start
    if (minute := _minute(moment, day)) is None:
        return None
    is_domestic = origin and goal and origin.country_code == goal.country_code
    before, after = _TRAIN if entry.kind == "train" else _DOMESTIC if is_domestic else _ABROAD
    is_located = goal if is_arrival else origin
    ride = min(ride_minutes(min(from_km, to_km)), _LONGEST_RIDE) if is_located else _UNKNOWN_RIDE
    return minute, is_arrival, minute + after + ride if is_arrival else minute - before - ride


def _minute(moment: Moment | None, day: date) -> int | None:
    if moment and moment.day == day and moment.clock is not None:
        return moment.clock.hour * 60 + moment.clock.minute
    return None
