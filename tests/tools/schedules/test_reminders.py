import random
from datetime import UTC, date, datetime, time, timedelta

import pytest

from domain.chat import Chat, Preferences
from domain.notebook import Moment, NotebookEntry
from domain.trip import Stop, Trip
from tests.support.weather import OSAKA, TAIPEI
from tools.schedules.clocks import zone_at
from tools.schedules.plans import Reminder, moment_of

OSAKA_TRIP = {"stays": [{"location": "Osaka", "first_day": "2027-01-11"}], "last_day": "2027-01-13"}


@pytest.fixture(autouse=True)
def _at_home(model, lives_in_taipei):
    lives_in_taipei()


def nexts(facts):
    return [each["next"] for each in facts()["schedules"]]


@pytest.mark.parametrize(
    ("day", "at", "expected"),
    [
        ("Friday night", "00:30", "Sat 2027-01-09 00:30"),
        ("tonight", "00:30", "Wed 2027-01-06 00:30"),
        ("明晚", "8點", "Wed 2027-01-06 20:00"),
        ("", "2027-01-08T15:00", "Fri 2027-01-08 15:00"),
        ("", "2027-01-08T15:00+09:00", "Fri 2027-01-08 14:00"),
        ("วันศุกร์นี้", "หกโมงเย็น", "Fri 2027-01-08 18:00"),
        ("", "at 8", "Tue 2027-01-05 20:00"),
        ("", "08:00", "Wed 2027-01-06 08:00"),
        ("tuesday", "09:00", "Tue 2027-01-12 09:00"),
        ("", "2時間後", "Tue 2027-01-05 12:00"),
    ],
)
def test_the_day_and_time_are_read_together(asks, facts, day, at, expected):
    asks("remind", day=day, time=at, text="go")
    assert nexts(facts) == [f"{expected} Asia/Taipei"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"day": "today", "time": "09:00"}, "09:00 has passed"),
        ({"day": "tomorrow evening"}, "At what time"),
        ({"day": "tomorrw", "time": "09:00"}, "could not read “tomorrw”"),
        ({"id": 99, "time": "09:00"}, "which one you mean"),
    ],
)
def test_a_reminder_that_cannot_be_set_says_why(asks, arguments, cause):
    assert cause in asks("remind", text="go", **arguments).text


@pytest.mark.parametrize(
    ("day", "at", "zone"),
    [("monday", "6am", "Taipei"), ("monday", "8pm", "Tokyo"), ("jan 14", "8am", "Taipei")],
)
def test_the_clock_is_that_of_where_they_will_be(asks, day, at, zone):
    asks("set", "manage_trip", **OSAKA_TRIP)
    assert f"{zone} time" in asks("remind", day=day, time=at, text="leave").card.text


def test_a_booked_flight_says_when_the_clock_changes():
    def flight(day, lands, zone):
        return NotebookEntry(0, "flight", "", end=Moment(date(2027, 1, day), time(lands), zone))

    trip = Trip((Stop(OSAKA, date(2027, 1, 11)),), date(2027, 1, 13))
    flights = (flight(11, 10, "Asia/Tokyo"), flight(13, 18, "Asia/Taipei"))
    chat = Chat("U", "en", preferences=Preferences(home=TAIPEI, trip=trip, notebook=flights))
    now = datetime(2027, 1, 5, tzinfo=UTC)
    walls = ["11T06", "11T11", "13T12", "13T20"]
    zones = [zone_at(chat, now, datetime.fromisoformat(f"2027-01-{each}")) for each in walls]
    assert zones == ["Asia/Taipei", "Asia/Tokyo", "Asia/Tokyo", "Asia/Taipei"]


def test_a_pin_or_the_operators_place_gives_the_clock():
    trip = Trip((Stop(OSAKA, date(2027, 1, 11)),), date(2027, 1, 13))
    now, wall = datetime(2027, 1, 11, 1, tzinfo=UTC), datetime.fromisoformat("2027-01-11T12:00")
    arrived = Chat("U", "zh-TW", preferences=Preferences(home=TAIPEI, trip=trip, pin=OSAKA))
    assert zone_at(arrived, now, wall) == "Asia/Tokyo"
    assert zone_at(arrived, now, wall + timedelta(5)) == "Asia/Taipei"
    assert zone_at(Chat("U", "zh-TW", default_place=OSAKA), now, wall) == "Asia/Tokyo"


@pytest.mark.parametrize("by", [{"id": 1}, {"day": "monday", "time": "20:00", "text": "Call mum"}])
def test_i_meant_taiwan_time_changes_the_reminder(asks, facts, model, by):
    asks("set", "manage_trip", **OSAKA_TRIP)
    asks("remind", day="monday", time="20:00", text="call mum")
    asks("remind", location="Taiwan", **by)
    assert 'Newest schedules: [{"id":1,' in str(model.requests[-1].json).replace('\\"', '"')
    assert nexts(facts) == ["Mon 2027-01-11 20:00 Asia/Taipei"]


def test_a_button_moves_a_reminder_to_the_other_clock(chat, asks):
    asks("set", "manage_trip", **OSAKA_TRIP)
    asks("remind", day="monday", time="13:00", text="lunch")
    assert chat.taps("Use Tokyo time").text == (
        "Changed. I will remind you on Mon, Jan 11 13:00, Tokyo time: lunch"
    )


def test_make_it_eight_keeps_the_day_and_can_be_taken_back(chat, asks, facts):
    asks("remind", day="friday", time="7pm", text="dinner")
    asks("remind", id=1, time="8")
    assert nexts(facts) == ["Fri 2027-01-08 20:00 Asia/Taipei"]
    chat.unsends()
    asks("remind", id=1, day="saturday")
    assert nexts(facts) == ["Sat 2027-01-09 19:00 Asia/Taipei"]
    chat.taps("Undo")
    assert "Fri, Jan 8 19:00" in chat.says("my reminders").card.text


def test_unsending_the_first_message_erases_the_changed_reminder(bot, chat, asks):
    asks("remind", day="friday", time="7pm", text="ZEBRA")
    first = chat.last_message_id
    asks("remind", id=1, time="8")
    chat.unsends(first)
    assert "ZEBRA" not in bot.everything_stored()


def test_another_chats_reminder_cannot_be_changed_or_stopped(chat, family, asks):
    asks("remind", time="+60", text="mine")
    asks("remind", who=family, id=1, text="theirs")
    asks("stop", who=family, id=1)
    assert "mine" in chat.says("my reminders").card.text


def test_a_daily_reminder_follows_the_trip_until_it_is_stopped(chat, clock, asks, pushes):
    asks("set", "manage_trip", **OSAKA_TRIP)
    clock.set("2027-01-10T12:00+08:00")
    asks("remind", time="08:00", text="pills", repeat="daily")
    sent = [at for at, _ in pushes(24 * 4, every=60)]
    assert sent == ["01-11 00:00", "01-11 23:00", "01-12 23:00", "01-14 00:00"]
    chat.taps("Stop")
    assert pushes(48, every=240) == []


@pytest.mark.parametrize(
    ("arguments", "days"),
    [
        ({"repeat": "weekdays"}, [6, 7, 8, 11, 12, 13]),
        ({"repeat": "weekly", "day": "wednesday"}, [6, 13]),
        ({"repeat": "daily", "day": "2027-01-07..2027-01-09"}, [7, 8, 9]),
    ],
)
def test_a_reminder_repeats_on_its_days(asks, pushes, arguments, days):
    asks("remind", time="08:00", text="go", **arguments)
    assert [int(at[3:5]) for at, _ in pushes(24 * 8, every=240)] == days


def test_repeats_keep_their_wall_time_and_their_day():
    rng = random.Random(8)
    for _ in range(100):
        first = datetime.combine(date(2027, 1, 1) + timedelta(rng.randrange(365)), time(9, 30))
        repeat, zone = rng.choice(["daily", "weekly", "monthly"]), "America/New_York"
        reminder = Reminder("go", moment_of(first.date(), first.time(), zone), zone, repeat, first)
        for count in range(1, 8):
            reminder = reminder.upcoming(first.date(), reminder.due_at, lambda _wall: None)
            due = reminder.local_due.replace(tzinfo=None)
            if repeat == "monthly":
                assert (due.month - first.month) % 12 == count
                assert due.day == first.day or (due + timedelta(1)).day == 1
            else:
                assert due == first + count * timedelta(1 if repeat == "daily" else 7)


def test_a_confirm_card_says_what_will_change(chat, model, asks):
    asks("remind", day="friday", time="7pm", text="dinner")
    model.calls("find_places", location="Osaka").then_says("Some.")
    chat.says("please look for something")
    assert "Undo" in str(asks("remind", time="+30", text="hat").labels)
    card = asks("stop", id=1).card.text
    assert "⏰ dinner\nFri, Jan 8 19:00, Taipei time" in card
