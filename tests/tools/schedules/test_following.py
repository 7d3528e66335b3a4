"""What a change of trip does to reminders, and what the cards say will happen."""

import pytest

from tools.schedules.store import ScheduleBook

OSAKA = {"stays": [{"location": "Osaka", "first_day": "2027-01-06"}], "last_day": "2027-01-09"}
BANGKOK = OSAKA | {"stays": [{"location": "Bangkok", "first_day": "2027-01-06"}]}
CHECK_OUT = {"time": "09:00", "day": "2027-01-09", "text": "check out"}


@pytest.fixture
def due(bot, chat, lives_in_taipei):
    """When the chat's one reminder is due, on its own clock."""
    lives_in_taipei()

    def due():
        (schedule,) = bot.components.store[ScheduleBook].of_chat(chat.id)
        return f"{schedule.plan.local_due:%m-%d %H:%M%z}"

    return due


def test_a_reminder_set_before_the_trip_takes_its_clock(either_database, chat, clock, asks, due):
    asks("remind", **CHECK_OUT)
    said = asks("set", "manage_trip", **OSAKA).text
    assert "⏰ Now Sat, Jan 9 09:00, Tokyo time: check out" in said
    clock.set("2027-01-09T09:00+09:00")
    assert chat.gets_what_is_due().text == "⏰ Reminder: check out"


@pytest.mark.parametrize("repeat", ["once", "weekly"])
def test_it_follows_a_change_and_its_undo(chat, asks, due, repeat):
    asks("set", "manage_trip", **OSAKA)
    asks("remind", repeat=repeat, **CHECK_OUT)
    asks("set", "manage_trip", **BANGKOK)
    assert due() == "01-09 09:00+0700"
    chat.taps("Undo")
    assert due() == "01-09 09:00+0900"


@pytest.mark.parametrize("when", [{"time": "+4000"}, CHECK_OUT | {"location": "Taipei"}])
def test_a_length_of_time_or_a_chosen_clock_stays(asks, due, when):
    asks("remind", **{"text": "call"} | when)
    before = due()
    assert "⏰" not in asks("set", "manage_trip", **OSAKA).text
    assert due() == before


def test_it_is_not_moved_into_the_past(clock, asks, due):
    asks("remind", **CHECK_OUT)
    clock.set("2027-01-09T08:30+08:00")
    asks("set", "manage_trip", **OSAKA)
    assert due() == "01-09 09:00+0800"


def test_new_dates_leave_its_date_and_say_so(chat, asks, due):
    asks("set", "manage_trip", **OSAKA)
    assert "keeps this date and time" in asks("remind", **CHECK_OUT).card.text
    assert "Reminders keep" not in asks("set", "manage_trip", party="two adults").text
    assert "Reminders keep their dates" in asks("set", "manage_trip", last_day="2027-01-10").text
    assert due() == "01-09 09:00+0900"
    assert "check out" in chat.taps("Reminders").card.text


@pytest.mark.parametrize("call", [{"action": "briefing"}, {"action": "remind", "text": "pills"}])
def test_weekdays_include_holidays_and_the_card_says_so(chat, clock, asks, call):
    clock.set("2027-01-10T12:00+09:00")
    seen = asks(time="07:00", location="Osaka", repeat="weekdays", **call)
    assert "including public holidays" in seen.card.text
    clock.set("2027-01-11T07:00+09:00")  # Coming of Age Day.
    assert chat.gets_what_is_due()
