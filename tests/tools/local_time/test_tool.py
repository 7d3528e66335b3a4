import random
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

import pytest

from domain.chat import Preferences
from domain.dialogue import compact_json
from domain.place import Place
from domain.results import AmbiguousPlace, BadArguments
from tools.local_time.darkness import Darkness
from tools.local_time.tool import check_darkness, get_current_time
from views.view import present

TAIPEI = Place(25.05, 121.53, "Taipei", "Asia/Taipei", "TW")
LONGYEARBYEN = "78.22,15.64"


def convert(kit, location, time, day, to_location):
    return kit.run(
        "get_current_time", location=location, time=time, day=day, to_location=to_location
    )


def test_singapore_now(kit):
    facts = kit.run("get_current_time", location="Singapore").facts()
    assert (facts["time"], facts["zone"]) == ("Saturday 2027-01-02 17:00", "UTC+8")
    assert facts["public_holidays"]["Sat 2027-02-06"] == "Chinese New Year"


def test_ok_to_call_portland(kit):
    kit.change_chat(preferences=Preferences(home=TAIPEI))
    assert isinstance(kit.run("get_current_time", location="portland"), AmbiguousPlace)
    facts = kit.run("get_current_time", location="Portland, Maine").facts()
    assert (facts["time"], facts["most_people_asleep"]) == ("Saturday 2027-01-02 04:00", True)
    assert facts["at_the_users_home"]["hours_ahead"] == 13
    later = kit.run("get_current_time", location="Portland, Maine", time="09:00").facts()
    assert later["at_the_users_home"]["time"] == "Saturday 2027-01-02 22:00"


@pytest.mark.parametrize(
    ("day", "time", "zone"),
    [
        ("月曜", "Sunday 2027-01-03 20:00", "EST, UTC-5"),
        ("3月15日", "Sunday 2027-03-14 21:00", "EDT, UTC-4"),
    ],
)
def test_ten_in_japan_in_new_york(kit, day, time, zone):
    there = convert(kit, "日本", "10時", day, "New York").facts()["same_moment_at"]
    assert (there["time"], there["zone"]) == (time, zone)


def test_a_skipped_time_is_said_to_be_so(kit):
    facts = convert(kit, "New York", "02:30", "2027-03-14", "Tokyo").facts()
    assert "02:30 does not exist" in facts["say"]
    assert facts["time"].endswith("03:30")
    assert facts["same_moment_at"]["time"].endswith("16:30")


def test_a_repeated_time_gives_both(kit):
    facts = convert(kit, "New York", "01:30", "2027-11-07", "Tokyo").facts()
    assert facts["same_moment_at"]["time"].endswith("14:30")
    assert facts["second_time"].endswith("15:30 JST")


def test_a_coming_clock_change_is_named(kit, clock):
    clock.set("2027-03-20T12:00+00:00")
    facts = kit.run("get_current_time", location="London, UK").facts()
    assert facts["clocks_change"] == "2027-03-28 by +1 h"


def test_tomorrow_is_the_calendars_even_at_one_in_the_morning(kit, clock):
    clock.set("2027-01-02T01:00-05:00")
    facts = convert(kit, "New York", "10am", "tomorrow", "Kathmandu").facts()
    assert facts["time"] == "Sunday 2027-01-03 10:00"
    assert facts["same_moment_at"]["zone"] == "UTC+5:45"


def test_the_time_may_come_with_the_day(kit):
    facts = kit.run("get_current_time", location="Tokyo", day="monday 9:15pm").facts()
    assert facts["time"] == "Monday 2027-01-04 21:15"


@pytest.mark.parametrize("time", ["25:00", "soon", "evening", "10:61"])
def test_a_bad_time_is_refused(kit, time):
    assert isinstance(kit.run("get_current_time", location="Tokyo", time=time), BadArguments)


@pytest.mark.parametrize(
    ("moment", "sky"), [("12:00", "day"), ("17:25", "twilight"), ("18:00", "night")]
)
def test_dusk_in_taipei(kit, clock, moment, sky):
    clock.set(f"2027-01-02T{moment}+08:00")
    facts = kit.run("check_darkness", location="Taipei").facts()
    assert (facts["sky"], facts["is_dark"]) == (sky, sky == "night")


def test_sunset_agrees_with_astrals_own(clock):
    from astral import Observer, sun

    expected = sun.sunset(Observer(TAIPEI.latitude, TAIPEI.longitude), clock().date())
    assert abs(Darkness.at(TAIPEI, clock()).sun_crosses - expected) < timedelta(minutes=1)


def test_polar_night_and_midnight_sun(kit, clock):
    winter = kit.run("check_darkness", location=LONGYEARBYEN).facts()
    assert (winter["is_dark"], winter["next_sunrise"]) == (True, "none: polar night")
    clock.set("2027-06-21T00:00+02:00")
    summer = kit.run("check_darkness", location=LONGYEARBYEN).facts()
    assert (summer["is_dark"], summer["next_sunset"]) == (False, "none: midnight sun")


def test_darkness_changes_when_it_is_said_to():
    rng = random.Random(6)
    for _ in range(40):
        place = Place(rng.uniform(-58, 58), rng.uniform(-180, 180), "", "America/New_York")
        now = Darkness.at(place, datetime(2027, 1, 1, tzinfo=UTC) + timedelta(rng.uniform(0, 365)))
        assert Darkness.at(place, now.changes).is_dark != now.is_dark


def test_the_schemas_stay_small():
    assert len(compact_json(asdict(get_current_time.spec))) <= 520
    assert len(compact_json(asdict(check_darkness.spec))) <= 260


def test_the_hours_for_a_call_are_given_on_both_clocks(kit):
    kit.change_chat(preferences=Preferences(home=TAIPEI))
    facts = kit.run("get_current_time", location="Portland, Maine").facts()
    assert facts["ok_to_call"] is False
    assert facts["good_time_to_call"] == "09:00 there, in 5 h, which is Saturday 22:00 in Taipei"
    assert facts["hours_that_suit_both"] == "18:00-21:00 in Portland = 07:00-10:00 in Taipei"


def test_the_summary_is_a_whole_answer(kit):
    kit.change_chat(preferences=Preferences(home=TAIPEI))
    summary = present(
        kit.run("get_current_time", location="Portland, Maine"), kit.context.words
    ).summary
    assert summary.startswith("It is 04:00 on Sat, Jan 2 in Portland")
    assert summary.endswith("That is 13 hours behind Taipei. Most people there are asleep.")


def test_a_night_and_its_small_hours_are_read_together(kit):
    facts = kit.run("get_current_time", location="Tokyo", day="Friday night", time="00:30").facts()
    assert facts["time"] == "Saturday 2027-01-09 00:30"


def test_the_user_is_told_what_could_not_be_read(kit):
    error = kit.run("get_current_time", location="Tokyo", day="tomorrw")
    assert "could not read “tomorrw”" in present(error, kit.context.words).notice


def test_the_model_gets_a_broken_hour_as_minutes(kit):
    facts = convert(kit, "Taipei", "10:00", "", "Kathmandu").facts()
    assert facts["same_moment_at"]["hours_ahead"] == "-2 h 15 min"


@pytest.mark.parametrize(
    ("saved", "keys"),
    [
        ({}, set()),
        ({"home": TAIPEI}, {"at_the_users_home"}),
        ({"home": TAIPEI, "pin": TAIPEI}, {"where_the_user_is"}),
    ],
)
def test_the_user_is_placed_only_on_evidence(kit, saved, keys):
    kit.change_chat(language="ru", preferences=Preferences(**saved))
    facts = kit.run("get_current_time", location="Tokyo").facts()
    assert facts.keys() & {"at_the_users_home", "where_the_user_is"} == keys
