from datetime import date

import pytest

from simulator.standins.jma import Jma
from store.counters import PUSHES
from tests.support.weather import KYOTO
from tools.schedules.store import ScheduleBook

KANSAI = {
    "stays": [
        {"location": "Osaka", "first_day": "2027-01-02"},
        {"location": "Kyoto", "first_day": "2027-01-03"},
    ],
    "last_day": "2027-01-05",
}


@pytest.fixture
def jma(standins):
    return standins[Jma]


@pytest.fixture
def watches(asks, sky, clock):
    """It is 09:00 on the first day of a dry trip."""

    def watches():
        clock.set("2027-01-02T09:00+09:00")
        asks("set", "manage_trip", **KANSAI)
        return asks("warnings")

    sky.set_weather(rain=range(0), cloud=0, low=8, high=14)
    return watches


def test_a_quiet_day_costs_no_push_no_history_and_few_lookups(bot, chat, sky, watches, pushes):
    watches()
    store, lookups = bot.components.store, len(sky.requests)
    turns = store.chats.load(chat.id)[1]
    assert pushes(12, every=10) == []
    assert store.chats.load(chat.id)[1] == turns
    assert store.counters.used(PUSHES, "month") == 0
    assert len(sky.requests) - lookups <= 2 * 4


def test_a_warning_is_told_once_across_a_restart(either_database, bot, jma, watches, pushes):
    watches()
    jma.warns("Osaka")
    ((_, seen),) = pushes(1, every=10)
    assert "Osaka, Japan\n⚠️ Heavy rain warning" in seen.text
    bot.restart()
    assert pushes(8) == []


def test_a_warning_that_grows_worse_is_told_again(jma, watches, pushes):
    watches()
    jma.warns("Kyoto")
    assert len(pushes(1)) == 1
    jma.warns("Kyoto", "33")
    ((_, seen),) = pushes(2)
    assert "emergency warning" in seen.text


def test_a_failing_feed_does_not_make_an_old_warning_new(jma, watches, pushes):
    watches()
    jma.warns("Osaka")
    assert len(pushes(1)) == 1
    jma.replies({}, 503)
    assert pushes(5) == []
    jma.recovers()
    assert pushes(2) == []


def test_two_instances_that_find_a_check_due_push_once(
    chat, clock, jma, watches, pushes, monkeypatch
):
    watches()
    jma.warns("Osaka")
    clock.advance(minutes=20)
    with monkeypatch.context() as before_it_is_moved:
        before_it_is_moved.setattr(ScheduleBook, "move", lambda *_: False)
        assert chat.gets_what_is_due()
    assert pushes(1, every=10) == []


def test_a_crash_before_the_push_does_not_lose_the_warning(
    bot, chat, clock, jma, watches, monkeypatch
):
    class Killed(BaseException):
        pass

    def die(*_):
        raise Killed

    watches()
    jma.warns("Osaka")
    clock.advance(minutes=20)
    (schedule,) = bot.components.store[ScheduleBook].of_chat(chat.id)
    with monkeypatch.context() as patched, pytest.raises(Killed):
        patched.setattr("handlers.scheduled.respond", die)
        bot.send_what_is_due()
    bot.job(schedule.event_id)
    assert "Heavy rain warning" in chat.latest.text


def test_the_night_is_quiet_unless_it_is_severe(clock, jma, watches, pushes):
    watches()
    clock.set("2027-01-03T23:00+09:00")
    jma.warns("Kyoto")
    assert [at for at, _ in pushes(9)] == ["01-03 22:00"]
    clock.set("2027-01-04T23:00+09:00")
    jma.warns("Kyoto", "33")
    assert [at for at, _ in pushes(9)] == ["01-04 14:30"]


def test_new_rain_on_a_planned_day_is_told_once_and_again_if_it_turns_to_snow(sky, watches, pushes):
    watches()
    sky.set_weather(KYOTO, date(2027, 1, 4), rain=range(9, 17))
    ((_, seen),) = pushes(7)
    assert seen.text == "☔ Mon, Jan 4: rain is forecast for Kyoto."
    sky.set_weather(KYOTO, date(2027, 1, 4), low=-8, high=-3)
    ((_, seen),) = pushes(24)
    assert "snow is forecast" in seen.text


def test_what_is_already_known_comes_with_the_free_reply(jma, sky, watches, pushes):
    jma.warns("Osaka")
    sky.set_weather(KYOTO, date(2027, 1, 4), rain=range(9, 17))
    said = watches().text
    assert "Heavy rain warning" in said
    assert "rain is forecast for Kyoto" in said
    assert pushes(6) == []


def test_a_day_plan_is_watched_with_no_trip(asks, sky, pushes):
    sky.set_weather(rain=range(0), cloud=0, low=8, high=14)
    asks("warnings", location="Taipei")
    asks(
        "save",
        "manage_notebook",
        kind="plan",
        title="Temples",
        location="Kyoto",
        start="2027-01-04",
    )
    sky.set_weather(KYOTO, date(2027, 1, 4), rain=range(9, 17))
    assert ["Kyoto" in seen.text for _, seen in pushes(4)] == [True]


def test_the_stop_button_ends_it(chat, jma, watches, pushes):
    watches()
    jma.warns("Osaka")
    pushes(1)
    assert chat.taps("Stop warnings").text == "Stopped."
    jma.warns("Osaka", "33")
    assert pushes(1) == []


def test_it_ends_with_the_trip(bot, chat, clock, watches, pushes):
    watches()
    clock.set("2027-01-06T09:00+09:00")
    assert pushes(1) == []
    assert bot.components.store[ScheduleBook].of_chat(chat.id) == []


def test_a_warning_cannot_spend_what_another_chat_was_promised(
    family, line, configure, asks, jma, watches, pushes
):
    configure.update(monthly_pushes=3, chat_share=1)
    line.member_counts[family.id] = 3
    asks("remind", who=family, time="+4320", text="fly home")
    assert "allowance is used up" in watches().text
    jma.warns("Osaka", "33")
    assert pushes(1) == []


def test_a_place_with_no_feed_is_said_to_have_none(asks):
    assert "cannot read official warnings for Paris" in asks("warnings", location="Paris").text


def test_rain_that_the_trip_card_showed_is_not_pushed_as_a_change(
    either_database, chat, clock, sky, asks, pushes
):
    clock.set("2027-01-02T09:00+09:00")
    sky.set_weather(rain=range(0), cloud=0, low=8, high=14)
    sky.set_weather(KYOTO, date(2027, 1, 12), rain=range(9, 17))
    asks("set", "manage_trip", **KANSAI | {"last_day": "2027-01-13"})
    asks("warnings")
    clock.set("2027-01-11T09:00+09:00")
    assert pushes(4) == []
    sky.set_weather(KYOTO, date(2027, 1, 13), rain=range(9, 17))
    assert [seen.text for _, seen in pushes(4)] == ["☔ Wed, Jan 13: rain is forecast for Kyoto."]


def test_rain_is_news_again_after_the_trip_card_showed_the_day_dry(
    chat, clock, sky, watches, pushes
):
    sky.set_weather(KYOTO, date(2027, 1, 4), rain=range(9, 17))
    watches()
    sky.set_weather(rain=range(0))
    clock.advance(hours=1)
    chat.says("my trip")
    sky.set_weather(KYOTO, date(2027, 1, 4), rain=range(9, 17))
    assert len(pushes(4)) == 1


def test_rain_that_a_forecast_showed_is_not_pushed_either(chat, clock, sky, watches, pushes):
    watches()
    sky.set_weather(KYOTO, date(2027, 1, 4), rain=range(9, 17))
    clock.advance(hours=1)
    assert "umbrella on Mon, Jan 4" in chat.says("Kyoto weather this week").text
    assert pushes(6) == []
