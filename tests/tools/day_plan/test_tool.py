from dataclasses import asdict
from datetime import date
from itertools import pairwise

import pytest

from domain.chat import Preferences, Turn
from domain.dialogue import compact_json
from domain.results import BadArguments, Unavailable
from domain.trip import Stop, Trip
from simulator.standins.met_norway import MetNorwayStandIn
from simulator.standins.open_meteo import OpenMeteoStandIn
from simulator.standins.wikimedia import WikidataStandIn, WikipediaStandIn
from tools.day_plan.results import NoTimeLeft
from tools.day_plan.tool import plan_day
from views.view import present

KIYOMIZU = "Kiyomizu-dera @34.9949,135.7850"
FUSHIMI = "Fushimi Inari @34.9671,135.7727"


@pytest.fixture(autouse=True)
def rain_from_two(standins, clock):
    clock.set("2027-01-05T20:00+09:00")
    standins[OpenMeteoStandIn].set_weather(rain=range(14, 24))


def fail(standins, *kinds):
    for kind in kinds:
        standins[kind].replies("Bad gateway", 502)


def names(plan):
    return [visit.spot.name for visit in plan.visits]


def test_the_schema_keeps_to_its_budget():
    assert len(compact_json(asdict(plan_day.spec))) <= 480


def test_two_named_shrines_before_the_rain_on_the_day_of_the_move_to_kyoto(kit):
    osaka, kyoto = map(kit.context.places.resolve, ("Osaka", "Kyoto"))
    trip = Trip((Stop(osaka, date(2027, 1, 4)), Stop(kyoto, date(2027, 1, 6))), date(2027, 1, 8))
    kit.change_chat(preferences=Preferences(trip=trip))
    plan = kit.run(
        "plan_day", location="trip", day="明天", must_see=[KIYOMIZU, FUSHIMI], little_walking=True
    )
    assert (plan.place, plan.day) == (kyoto, date(2027, 1, 6))
    assert set(names(plan)[:2]) == {"Kiyomizu-dera", "Fushimi Inari"}
    assert plan.visits[1].end <= 14 * 60
    assert [visit.spot.is_indoor for visit in plan.visits[2:]] == [True]
    assert plan.facts()["weather"]["wet"] == ["rain 14:00–21:00"]
    assert [card.name for card in plan.shown()] == names(plan)


def test_the_route_link_follows_the_stops(kit):
    plan = kit.run("plan_day", location="Kyoto")
    points = [f"{visit.spot.point.latitude:.5f}" for visit in plan.visits]
    assert len(points) >= 4
    assert sorted(points, key=plan.link.index) == points


def test_a_stop_is_named_in_part_by_its_english_hint_or_by_its_card(kit, clock):
    found = kit.run("find_places", location="Kyoto")
    kit.change_chat(turns=(Turn("", "", clock(), shown=tuple(found.shown())),))
    plan = kit.run("plan_day", location="Kyoto", must_see=["ZOO", "庭園 (Sample Garden, JP)", "#4"])
    assert {"Sample Zoo", "Sample Garden", "Sample Tower"} <= set(names(plan))


def test_stops_that_are_unknown_or_too_far_are_named(kit):
    plan = kit.run("plan_day", location="Kyoto", must_see=["Xqzzyv", "Sapporo"])
    assert plan.facts()["not_found"] == ("Xqzzyv", "Sapporo")


def test_stops_that_do_not_fit_are_named(kit):
    plan = kit.run("plan_day", location="Kyoto", day="tomorrow 15:00", must_see=["zoo", "garden"])
    assert plan.left_out == ("Sample Zoo",)
    assert plan.facts()["stops"]["#1"]["in_the_rain"]


def test_a_day_trip_takes_the_weather_of_where_it_goes(kit, standins):
    kyoto = kit.context.places.resolve("Kyoto")
    standins[OpenMeteoStandIn].set_weather(kyoto, rain=range(0))
    plan = kit.run("plan_day", location="Osaka", must_see=[KIYOMIZU])
    assert plan.outlook.verdict == "dry"
    assert all(kyoto.distance_km(visit.spot.point) < 12 for visit in plan.visits)


@pytest.mark.parametrize(("now", "earliest"), [("06:00", 540), ("11:07", 690), ("18:00", 1095)])
def test_today_never_uses_hours_already_past(kit, clock, now, earliest):
    clock.set(f"2027-01-06T{now}+09:00")
    plan = kit.run("plan_day", location="Kyoto", day="today")
    assert (plan.day, plan.visits[0].start) == (date(2027, 1, 6), earliest)


def test_late_at_night_today_is_over_and_no_day_means_tomorrow(kit, clock):
    clock.set("2027-01-05T22:30+09:00")
    assert isinstance(kit.run("plan_day", location="Kyoto", day="today"), NoTimeLeft)
    assert isinstance(kit.run("plan_day", location="Kyoto", day="yesterday"), BadArguments)
    assert kit.run("plan_day", location="Kyoto").day == date(2027, 1, 6)


def test_a_holiday_monday_is_noted(kit):
    facts = kit.run("plan_day", location="Kyoto", day="2027-01-11").facts()
    assert facts["holiday"] == "Coming of Age Day"
    assert "Mondays" in facts["caution"]


@pytest.mark.parametrize("day", ["tomorrow", "2027-03-01"])
def test_with_no_forecast_the_plan_says_so(kit, standins, day):
    fail(standins, OpenMeteoStandIn, MetNorwayStandIn)
    plan = kit.run("plan_day", location="Kyoto", day=day)
    assert plan.visits
    assert plan.facts()["weather"].startswith("NO FORECAST")


def test_with_no_sights_only_named_stops_are_planned(kit, standins):
    fail(standins, WikidataStandIn, WikipediaStandIn)
    error = kit.run("plan_day", location="Omaha")
    assert isinstance(error, Unavailable)
    assert "google.com/maps" in error.link
    plan = kit.run("plan_day", location="Omaha", must_see=["Old Market @41.2560,-95.9310"])
    assert (names(plan), plan.lacks_sights) == (["Old Market"], True)


def test_a_plan_from_one_spot_is_near_it_not_for_it(kit):
    plan = kit.run("plan_day", location="Our Inn @34.9900,135.7600", day="tomorrow")
    assert present(plan, kit.context.words).summary.startswith("A day out near Our Inn, ")


@pytest.fixture
def restaurants(kit, configure, clock):
    """Cards from Google: #2 shuts on Wednesdays, and #3 opens from 11:00 to 14:00."""
    configure["google_places_api_key"] = "a-key"
    found = kit.run("find_places", location="Kyoto", category="food")
    kit.change_chat(turns=(Turn("", "", clock(), shown=tuple(found.shown())),))
    return found.spots


@pytest.mark.parametrize("wish", ["#3", "#3 13:30"])
def test_a_stop_is_kept_inside_its_listed_hours(kit, restaurants, wish):
    plan = kit.run("plan_day", location="Kyoto", must_see=[wish])
    [visit] = [visit for visit in plan.visits if visit.spot.google_id]
    assert 11 * 60 <= visit.start < visit.end <= 14 * 60


@pytest.mark.parametrize(
    ("wish", "day", "hours"),
    [
        ("#2", "wednesday", "Closed on Wed"),
        ("#3 16:00", "wednesday", "11:00–14:00"),
        ("#3", "wednesday 15:00", "11:00–14:00"),
    ],
)
def test_a_stop_that_is_shut_then_is_left_out_with_its_hours(kit, restaurants, wish, day, hours):
    plan = kit.run("plan_day", location="Kyoto", day=day, must_see=[wish])
    assert not any(visit.spot.google_id for visit in plan.visits)
    assert hours in present(plan, kit.context.words).notice
    assert len(plan.facts()["left_out_for_listed_hours"]) == 1


def test_the_card_says_that_opening_hours_are_not_checked(kit):
    view = present(kit.run("plan_day", location="Kyoto"), kit.context.words)
    assert "I have not checked opening hours" in str(view.card)


def test_a_leg_over_water_is_given_room_and_no_time(kit):
    stops = ["Pier @34.3113,132.3050", "Shrine @34.2960,132.3198"]
    plan = kit.run("plan_day", location="Hiroshima", must_see=stops)
    pairs = [(a, b) for a, b in pairwise(plan.visits) if b.leg.is_across_water]
    assert pairs
    assert all(after.start - before.end >= 60 for before, after in pairs)
    assert "check the boat times" in str(present(plan, kit.context.words).card)
    assert "across_water" in str(plan.facts())
