import random
from itertools import pairwise

import pytest

from domain.place import Point
from tools.day_plan.legs import EASY_PACE, USUAL_PACE
from tools.day_plan.order import LUNCH_MINUTES, arrange
from tools.day_plan.slots import Conditions
from tools.spots.kinds import KINDS
from tools.spots.spot import Spot

KIND = {kind.name: kind for kind in KINDS}
DAY = (9 * 60, 21 * 60)


def spot(name, kind, north_km, east_km=0):
    return Spot(name, Point(35 + north_km / 111, 135 + east_km / 91), kind=KIND.get(kind))


def names(visits):
    return [visit.spot.name for visit in visits]


def scattered(chance, count, prefix, kinds=tuple(KIND)):
    return [
        spot(f"{prefix}{n}.", chance.choice(kinds), chance.uniform(-5, 5), chance.uniform(-5, 5))
        for n in range(count)
    ]


TOWN = [
    spot("Museum", "museum", 0),
    spot("Castle", "castle", 1),
    spot("Aquarium", "aquarium", 1, 1),
    spot("Garden", "park", 0, 1),
]


@pytest.mark.parametrize(
    ("rain", "indoors"),
    [(range(13, 24), [False, False, True, True]), (range(13), [True, True, False, False])],
)
def test_outdoors_while_dry_and_indoors_while_wet(rain, indoors):
    visits = arrange([], TOWN, Conditions(*DAY, frozenset(rain)))
    assert [visit.spot.is_indoor for visit in visits] == indoors


def test_a_named_garden_waits_for_the_rain_to_stop():
    [visit] = arrange([TOWN[3]], [], Conditions(*DAY, frozenset(range(14))))
    assert (visit.start, visit.wet_minutes) == (14 * 60, 0)


def test_with_nothing_indoors_a_wet_day_is_planned_and_marked():
    visits = arrange([], [TOWN[1]], Conditions(*DAY, frozenset(range(24))))
    assert [visit.wet_minutes for visit in visits] == [90]


def test_a_castle_and_its_park_are_one_stop():
    famous = [spot("Osaka Castle", "castle", 0), spot("Osaka Castle Park", "park", 0.4)]
    assert names(arrange([], famous, Conditions(*DAY))) == ["Osaka Castle"]


def test_an_evening_has_only_what_is_open_late_or_named_for_it():
    famous = [*TOWN, spot("Night Market", "night_market", 2)]
    visits = arrange([spot("Canal", None, 3)], famous, Conditions(18 * 60, 22 * 60))
    assert set(names(visits)) == {"Canal", "Night Market"}


def test_parks_end_at_dusk():
    assert arrange([], [TOWN[3]], Conditions(15 * 60, 21 * 60, dusk=15 * 60 + 30)) == []


@pytest.mark.parametrize("seed", range(30))
def test_stops_along_a_road_are_taken_in_one_direction(seed):
    chance = random.Random(seed)
    road = [spot(f"Gate {km}.", "monument", km / 2) for km in chance.sample(range(12), 8)]
    visits = arrange([], road, Conditions(*DAY))
    latitudes = [visit.spot.point.latitude for visit in visits]
    assert len(visits) >= 3
    assert latitudes in (sorted(latitudes), sorted(latitudes, reverse=True))


@pytest.mark.parametrize("seed", range(100))
def test_any_day_is_possible_dry_and_keeps_the_named_stops(seed):
    chance = random.Random(seed)
    named = scattered(chance, chance.randrange(3), "Named", ("temple", "museum", None))
    famous = [*scattered(chance, chance.randrange(30), "Sight"), spot("Hall", "tower", 6)]
    rain_from = chance.randrange(24)
    rain = frozenset(range(rain_from, rain_from + chance.randrange(12)))
    pace = chance.choice((USUAL_PACE, EASY_PACE))
    day = Conditions(chance.choice((540, 555, 600)), 21 * 60, rain, pace=pace)
    visits = arrange(named, famous, day)

    assert 1 <= len(visits) <= pace.max_stops
    assert len(set(names(visits))) == len(visits)
    assert set(named) <= {visit.spot for visit in visits}
    for visit in visits:
        assert day.start <= visit.start < visit.end <= day.end
        wet = sum(minute // 60 in rain for minute in range(visit.start, visit.end))
        assert visit.wet_minutes == (0 if visit.spot.is_indoor else wet)
        assert visit.spot in named or not visit.wet_minutes
    for before, after in pairwise(visits):
        lunch = LUNCH_MINUTES if after.lunch_before else 0
        assert after.start >= before.end + after.leg.minutes + lunch
        assert not after.leg.is_walk or after.leg.kilometres <= pace.longest_walk_km
