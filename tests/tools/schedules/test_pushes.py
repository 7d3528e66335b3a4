from datetime import date, time, timedelta

import pytest
import sqlalchemy as sa

from domain.place import Place
from store.counters import PUSHES
from store.tables import schedules
from tests.support.bot import FAMILY
from tools.schedules.due import MOST_LOOKUPS_AT_ONCE, enqueue_due
from tools.schedules.plans import Briefing, Reminder, Schedule
from tools.schedules.push_budget import promised_pushes
from tools.schedules.store import columns_of


def store_many(bot, plans):
    rows = [
        {"chat_id": f"U{number:032x}", **columns_of(Schedule(0, "", plan, 1))}
        for number, plan in enumerate(plans)
    ]
    with bot.components.store.engine.begin() as connection:
        connection.execute(schedules.insert(), rows)


@pytest.fixture
def weather_is_down(sky, standins):
    sources = (sky, standins.by_name["met_norway"])
    for each in sources:
        each.replies({}, 503)
    return lambda: [each.recovers() for each in sources]


def test_unsending_make_it_eight_goes_back_to_seven(either_database, chat, asks, pushes):
    asks("briefing", time="07:00", location="Osaka")
    asks("briefing", time="08:00")
    chat.unsends()
    assert [at for at, _ in pushes(24, every=60)] == ["01-02 22:00"]


def test_a_briefing_on_wet_weekdays_only(asks, sky, pushes):
    sky.set_weather(rain=range(0), cloud=0)
    for wet in (3, 5):
        sky.set_weather(day=date(2027, 1, wet), rain=range(8, 18))
    asks("briefing", time="07:00", location="Osaka", repeat="weekdays")
    card = asks("briefing", wet_only=True).card.text
    assert "weekdays at 07:00" in card
    assert "Only if rain" in card
    assert [at for at, _ in pushes(24 * 4, every=60)] == ["01-04 22:00"]


def test_a_briefing_waits_for_its_forecast(either_database, clock, asks, pushes, weather_is_down):
    asks("briefing", time="07:00", location="Osaka")
    clock.set("2027-01-03T06:59+09:00")
    assert pushes(0.1, every=1) == []
    weather_is_down()
    ((at, seen),) = pushes(2, every=5)
    assert (at, seen.card.title) == ("01-02 22:15", "Osaka, Japan")
    assert [at for at, _ in pushes(23, every=5)] == ["01-03 22:00"]


def test_after_an_hour_of_tries_it_says_that_there_is_none(clock, asks, pushes, weather_is_down):
    asks("briefing", time="07:00", location="Osaka")
    clock.set("2027-01-03T06:55+09:00")
    ((at, seen),) = pushes(3, every=5)
    assert at == "01-02 23:00"
    assert "unavailable" in seen.text


def test_a_crowd_of_briefings_is_spread_out_and_holds_up_no_reminder(bot, clock):
    towns = [Place(35 + n / 100, 135, "Town", "UTC") for n in range(500)]
    briefings = [Briefing(time(8), clock().date(), town, town) for town in towns]
    store_many(bot, [*briefings, Reminder("go", clock(), "UTC")])
    store, events = bot.components.store, []
    enqueue_due(store, 100_000, events.extend)
    assert len(events) == 1 + MOST_LOOKUPS_AT_ONCE
    assert '"go"' in events[0].text
    for _ in range(500 // MOST_LOOKUPS_AT_ONCE):
        enqueue_due(store, 100_000, events.extend)
    assert len({event.id for event in events}) == len(events) == 501


@pytest.mark.parametrize(("budget", "is_covered"), [(1101, True), (1100, False)])
def test_a_new_reminder_is_judged_rightly_among_many(
    bot, clock, configure, asks, budget, is_covered
):
    configure["monthly_pushes"] = budget
    store_many(bot, [Reminder("go", clock() + timedelta(hours=1), "UTC")] * 1100)
    assert (asks("remind", time="+600", text="mine").text == "OK.") == is_covered


def test_no_chat_is_promised_more_than_its_share(either_database, bot, family, line, clock, asks):
    line.member_counts[FAMILY] = 20
    said = asks("briefing", who=family, location="Osaka").text
    assert "only 2 of the next 30" in said
    assert "One chat can have 50 messages a month" in said
    assert promised_pushes(bot.components.store) == 40
    sent = []
    for day in range(3, 7):
        clock.set(f"2027-01-0{day}T07:00+09:00")
        sent.append(bool(family.gets_what_is_due()))
    assert sent == [True, True, False, False]


def test_a_promise_lasts_while_its_reminder_waits_in_the_queue(either_database, bot, clock, asks):
    asks("remind", time="+10", text="go")
    clock.advance(minutes=10)
    store, queued = bot.components.store, []
    enqueue_due(store, 200, lambda events: queued.extend(bot.store_only(events)))
    assert promised_pushes(store) == 1
    clock.advance(hours=3)
    bot.job(*queued)
    assert (promised_pushes(store), store.counters.used(PUSHES, "month")) == (0, 1)


def test_a_reminder_stays_due_if_the_queue_fails(bot, chat, clock, asks):
    def fail(_events):
        raise sa.exc.OperationalError("", {}, Exception("read-only"))

    asks("remind", time="+10", text="go")
    clock.advance(minutes=10)
    with pytest.raises(sa.exc.OperationalError):
        enqueue_due(bot.components.store, 200, fail)
    assert chat.gets_what_is_due().text == "⏰ Reminder: go"


def test_a_damaged_row_holds_up_no_other(bot, chat, clock, asks):
    asks("remind", time="+10", text="go")
    with bot.components.store.engine.begin() as connection:
        connection.execute(
            schedules.insert(), {"chat_id": "U", "due_at": 0, "schedule": {"plan": 1}}
        )
    clock.advance(minutes=10)
    assert chat.gets_what_is_due().text == "⏰ Reminder: go"
