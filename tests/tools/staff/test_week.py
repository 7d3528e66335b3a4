import random
from collections import Counter
from datetime import UTC, date, timedelta
from zoneinfo import ZoneInfo

import pytest

from scripts.support.cards import texts
from store.counters import PUSHES, SPEND, Charge
from tools.staff.activity import read_activity
from tools.staff.unanswered import QUESTIONS_PER_DAY


@pytest.fixture
def stumps(chat, model):
    def stumps(question, why="not_in_facts"):
        model.calls("offer_staff", why=why).then_says("I do not know.")
        return chat.says(question)

    return stumps


@pytest.fixture
def week(staff):
    def week():
        staff.says("help")
        return staff.taps("The week")

    return week


def test_the_week_has_each_day_and_the_budgets(bot, week, clock):
    counters = bot.components.store.counters
    counters.add_later("stat:route:model", "day", 99)
    clock.advance(days=7)
    counters.add_later("stat:route:model", "day", 30)
    counters.add_later("stat:route:direct", "day", 10)
    clock.advance(days=1)
    counters.take(Charge(SPEND, "month", 10, 2.5), Charge(PUSHES, "month", 200, 20))
    seen = week()
    assert "answered, 40;" in seen.text
    assert {"40", "$2.50 / $10.00", "20 / 200"} <= set(texts(seen.card.json))


@pytest.mark.parametrize(
    ("location", "day", "note"),
    [
        ("Kyoto", "Tue, Feb 2", "Days are counted in Tokyo time, and months in UTC."),
        ("", "Mon, Feb 1", "Days and months are counted in UTC."),
    ],
)
def test_the_days_are_the_businesss_own(configure, bot, week, clock, location, day, note):
    configure["bot_location"] = location
    clock.set("2027-02-02T01:50+09:00")
    bot.components.store.counters.add_later("stat:route:model", "day", 40)
    shown = list(texts(week().card.json))
    assert shown[shown.index("40") - 1] == day
    assert note in shown


@pytest.mark.parametrize("name", ["Asia/Tokyo", "Asia/Kathmandu", "America/New_York", "UTC"])
def test_each_message_counts_on_its_local_day(either_database, bot, clock, name):
    counters, zone, dice = bot.components.store.counters, ZoneInfo(name), random.Random(name)
    clock.set("2027-03-08T00:00+00:00")  # New York's clocks change on the 14th.
    sent = Counter()
    for _ in range(900):
        clock.advance(seconds=dice.randrange(2000))
        counters.add_later(f"stat:route:{dice.choice(['model', 'direct'])}", "day")
        sent[clock().astimezone(zone).date()] += 1
    activity = read_activity(counters, bot.components.providers.settings, 7, zone)
    assert list(activity.messages.items()) == list(sent.items())[-7:]


@pytest.mark.parametrize(
    ("zone", "today"), [(UTC, 1), (ZoneInfo("Asia/Tokyo"), 1), (ZoneInfo("America/Denver"), 0)]
)
def test_counts_stored_by_the_utc_day_are_kept(either_database, bot, clock, zone, today):
    counters, today = bot.components.store.counters, date(2027, 2, 1) + timedelta(today)
    clock.set("2027-01-30T01:00+00:00")
    counters.take(Charge("stat:route:model", "day", 99, 5))
    clock.advance(days=3)
    counters.take(Charge("stat:route:model", "day", 99, 7))
    counters.add_later("stat:route:model", "day")
    messages = read_activity(counters, bot.components.providers.settings, 7, zone).messages
    assert {day: n for day, n in messages.items() if n} == {date(2027, 1, 30): 5, today: 8}


def test_the_budgets_keep_the_utc_month(bot, week, clock):
    clock.set("2027-01-31T12:00+09:00")
    bot.components.store.counters.take(Charge(PUSHES, "month", 200, 20))
    clock.set("2027-02-01T08:00+09:00")
    assert "20 / 200" in texts(week().card.json)


def test_an_unanswered_question_is_listed_and_taught(
    either_database, staff, stumps, week, model, guests_get
):
    stumps("Do you lend bicycles?")
    stumps("do you lend  BICYCLES")
    assert "do you lend BICYCLES ×2" in week().card.text
    assert "Type the answer" in staff.taps("Teach").text

    model.calls("edit_facts", new="We lend bicycles.", conflicts_checked=True, question_id=2)
    model.then_says("Please check.")
    staff.says("yes we do")
    assert "BICYCLES" in model.prompts[-1].user_text
    assert "question_id 2" in model.prompts[-1].user_text
    staff.taps("Confirm")
    assert "We lend bicycles." in guests_get()
    assert "BICYCLES" not in week().card.text


def test_unsending_erases_a_question_that_staff_have_seen(bot, chat, staff, stumps, week, model):
    stumps("Can I keep my ZEBRA here?")
    listed = week()
    staff.taps("Teach")
    staff.says("let me think about that one")
    chat.unsends()
    assert "ZEBRA" not in bot.everything_stored()
    assert "answered or erased" in staff.taps("Teach", on=listed).text


def test_a_question_expires(stumps, week, clock):
    stumps("Is there a sauna?")
    clock.advance(days=7, seconds=1)
    assert "sauna" not in week().card.text


def test_one_guest_cannot_fill_the_list_and_long_questions_fit(stumps, week):
    for number in range(QUESTIONS_PER_DAY + 2):
        stumps(f"第{number}の質問" + "あ" * 400)
    assert week().labels.count("Teach the answer") == QUESTIONS_PER_DAY


def test_a_complaint_offers_staff_and_is_passed_on(chat, staff, stumps, week):
    stumps("The heater in room 3 is broken", why="complaint")
    assert not staff.latest
    chat.taps("Talk to staff")
    assert "heater in room 3" in staff.latest.card.text
    assert "heater" not in week().card.text


def test_without_staff_guests_are_offered_nothing(configure, guests_get, model):
    del configure["staff_user_ids"]
    assert "say you do not know" in guests_get()
    assert "offer_staff" not in model.prompts[-1].tools


def test_with_no_model_a_question_is_listed_and_staff_hear_that_nothing_changed(
    configure, chat, staff, week
):
    configure["openai_api_key"] = ""
    chat.says("Can I bring my dog?")
    assert "Nothing was changed" in staff.says("Breakfast is now 900 yen").text
    listed = week().card.text
    assert "Can I bring my dog?" in listed and "900 yen" not in listed
