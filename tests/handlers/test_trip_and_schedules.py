from datetime import timedelta

import pytest

from tests.support.bot import BOB, FAMILY
from tools.schedules.store import ScheduleBook

KANSAI = {
    "stays": [
        {"location": "Osaka", "first_day": "2027-01-04"},
        {"location": "Kyoto", "first_day": "2027-01-06"},
    ],
    "last_day": "2027-01-08",
}


@pytest.fixture
def asks(family, model):
    """The family says something that the model turns into this one call."""

    def asks(tool, **arguments):
        model.calls(tool, **arguments).then_says("OK.")
        return family.mentions("please see to it")

    return asks


def deliveries(family, clock, hours):
    """Every push over the coming hours, with its UTC time."""
    found = []
    for _ in range(hours * 2):
        clock.advance(minutes=30)
        if seen := family.gets_what_is_due():
            assert len(seen.sent) == 1
            found.append((f"{clock():%m-%d %H:%M}", seen))
    return found


def test_anyone_in_the_chat_can_change_or_drop_the_trip(either_database, family, model, asks):
    card = asks("manage_trip", action="set", party="five of us", **KANSAI).card
    assert all(part in card.text for part in ("Osaka, Japan", "Kyoto, Japan", "five of us", "1/8"))
    model.calls("manage_trip", action="set", last_day="2027-01-09").then_says("Longer.")
    changed = family.with_(BOB).mentions("one more night").card
    assert all(part in changed.text for part in ("Osaka", "five of us", "1/9"))
    asks("manage_trip", action="drop")
    assert "No trip is saved" in family.mentions("my trip").text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"last_day": "2027-01-05"}, "before the last stay"),
        ({"last_day": None}, "Give `last_day`"),
        ({"last_day": "2027-09-01"}, "at most 120 days"),
        ({"stays": []}, "Give `stays`"),
        (
            {"stays": [{"location": "Osaka", "first_day": "2026-12-01"}], "last_day": "2026-12-05"},
            "ended",
        ),
    ],
)
def test_an_impossible_trip_is_refused_with_the_cause(asks, model, change, cause):
    asks("manage_trip", action="set", **KANSAI | change)
    assert cause in model.prompts[-1].tool_results[-1]["detail"]


def test_weekdays_in_a_trip_run_forwards(asks, model):
    asks(
        "manage_trip",
        action="set",
        stays=[{"location": "Osaka", "first_day": "friday"}],
        last_day="monday",
    )
    assert model.prompts[-1].tool_results[-1]["stays"] == [
        "Osaka, Japan: 2027-01-08 Fri to 2027-01-11 Mon"
    ]


def test_the_trip_is_saved_though_the_forecast_is_down(asks, sky, standins):
    sky.replies({}, 503)
    standins.by_name["met_norway"].replies({}, 503)
    seen = asks("manage_trip", action="set", **KANSAI)
    assert "Kyoto" in seen.card.text
    assert "forecast for the trip is unavailable" in seen.text


def test_a_namesake_in_a_trip_is_settled_by_the_other_stays(asks):
    stays = [
        {"location": "Hiroshima", "first_day": "2027-01-04"},
        {"location": "松山", "first_day": "2027-01-06"},
    ]
    assert (
        "Matsuyama"
        in asks("manage_trip", action="set", stays=stays, last_day="2027-01-08").card.text
    )


def test_a_briefing_follows_the_trip_and_ends_with_it(
    either_database, bot, family, clock, model, asks
):
    stays = [KANSAI["stays"][0], {"location": "Bangkok", "first_day": "2027-01-06"}]
    asks("manage_trip", action="set", stays=stays, last_day="2027-01-07")
    asks("manage_schedule", action="briefing", time="07:00")
    bot.restart()
    calls_so_far = model.call_count
    sent = [(at, seen.card.title) for at, seen in deliveries(family, clock, 24 * 7)]
    assert sent == [
        ("01-03 22:00", "Osaka, Japan"),
        ("01-04 22:00", "Osaka, Japan"),
        ("01-06 00:00", "Bangkok, Thailand"),
        ("01-07 00:00", "Bangkok, Thailand"),
    ]
    assert model.call_count == calls_so_far
    assert bot.components.store[ScheduleBook].of_chat(FAMILY) == []


def test_a_briefing_moves_with_a_changed_trip_and_has_a_stop_button(family, clock, asks):
    asks("manage_trip", action="set", **KANSAI)
    family.taps("Daily briefing")
    asks("manage_trip", action="set", stays=[{"location": "Taipei", "first_day": "2027-01-03"}])
    ((at, seen),) = deliveries(family, clock, 24)
    assert (at, seen.card.title) == ("01-02 23:00", "Taipei, Taiwan")
    assert family.taps("Stop briefing").text == "Stopped."
    assert deliveries(family, clock, 48) == []


@pytest.mark.parametrize(
    ("start", "at", "expected"),
    [
        ("2027-03-13T12:00Z", "02:30", ["03-14 07:30", "03-15 06:30"]),  # Skipped by the clocks.
        ("2027-11-06T12:00Z", "01:30", ["11-07 05:30", "11-08 06:30"]),  # Repeated by them.
    ],
)
def test_once_a_day_across_a_clock_change(family, clock, asks, start, at, expected):
    clock.set(start)
    asks("manage_schedule", action="briefing", time=at, location="New York")
    assert [at for at, _ in deliveries(family, clock, 48)] == expected


def test_an_evening_briefing_is_about_tomorrow(family, clock, asks):
    asks("manage_schedule", action="briefing", time="21:00", location="Osaka")
    ((_, seen),) = deliveries(family, clock, 4)
    assert "Sun, Jan 3" in seen.text


def test_after_an_outage_stale_briefings_are_skipped_and_todays_is_sent(family, clock, asks):
    asks("manage_schedule", action="briefing", time="07:00", location="Osaka")
    clock.set("2027-01-06T07:10+09:00")
    assert ["Wed, Jan 6" in seen.text for _, seen in deliveries(family, clock, 12)] == [True]


def test_a_reminder_is_sent_once_even_if_two_instances_find_it_due(
    either_database, bot, family, clock, asks, monkeypatch
):
    family.mentions("help")
    family.pins(34.67, 135.50)
    asks("manage_schedule", action="remind", time="20:00", text="check in")
    clock.set("2027-01-02T20:00+09:00")
    with monkeypatch.context() as before_it_is_moved:
        before_it_is_moved.setattr(ScheduleBook, "move", lambda *_: None)
        assert family.gets_what_is_due().text == "⏰ Reminder: check in"
    assert deliveries(family, clock, 25) == []


def test_a_late_reminder_is_sent_and_says_when_it_was_due(bot, family, clock, asks):
    asks("manage_schedule", action="remind", time="+10", text="catch the train")
    clock.advance(hours=2)
    assert family.gets_what_is_due().text == (
        "⏰ Reminder: catch the train\nSorry, this is late. It was due Sat, Jan 2 09:10, UTC time."
    )
    assert bot.components.store[ScheduleBook].due_by(clock() + timedelta(9)) == []


def test_a_reminder_for_a_trip_day_is_on_that_citys_clock(model, asks):
    asks("manage_trip", action="set", **KANSAI)
    seen = asks("manage_schedule", action="remind", time="09:00", day="day 3", text="check out")
    assert "Wed, Jan 6 09:00, Tokyo time" in seen.card.text


def test_a_reminder_with_no_known_zone_asks(model, asks):
    asks("manage_schedule", action="remind", time="09:00", text="call home")
    assert model.prompts[-1].tool_results[-1]["status"] == "location_needed"


@pytest.mark.parametrize(
    ("budget", "warning"), [(25, None), (12, "only 2 of the next 5"), (4, "used up")]
)
def test_a_short_push_budget_is_said_as_the_briefing_is_made(
    asks, line, configure, budget, warning
):
    configure.update(monthly_pushes=budget, chat_share=1)
    line.member_counts[FAMILY] = 5
    asks("manage_trip", action="set", **KANSAI)
    said = asks("manage_schedule", action="briefing", time="07:00").text
    assert warning in said if warning else said == "OK."


@pytest.mark.parametrize("location", [None, "Osaka"])
def test_a_trip_and_its_briefing_in_one_message(family, model, location):
    model.calls("manage_trip", action="set", **KANSAI)
    model.and_calls("manage_schedule", action="briefing", location=location).then_says("OK.")
    assert "Follows the trip until Fri, Jan 8" in family.mentions("all of it").cards[1].text


def test_evening_briefings_cover_each_day_of_the_trip_once(family, clock, asks):
    asks("manage_trip", action="set", stays=KANSAI["stays"], last_day="2027-01-06")
    asks("manage_schedule", action="briefing", time="21:00")
    sent = [(at, *seen.card.text.split("\n")[:2]) for at, seen in deliveries(family, clock, 24 * 6)]
    assert sent == [
        ("01-03 12:00", "Osaka, Japan", "Mon, Jan 4"),
        ("01-04 12:00", "Osaka, Japan", "Tue, Jan 5"),
        ("01-05 12:00", "Kyoto, Japan", "Wed, Jan 6"),
    ]


def test_a_trip_extended_on_its_last_day_keeps_its_briefing(family, clock, asks):
    asks("manage_trip", action="set", stays=KANSAI["stays"][:1], last_day="2027-01-04")
    asks("manage_schedule", action="briefing")
    assert len(deliveries(family, clock, 44)) == 1
    assert "no briefing" in family.mentions("my reminders").text
    asks("manage_trip", action="set", last_day="2027-01-05")
    assert [at for at, _ in deliveries(family, clock, 72)] == ["01-04 22:00"]


def test_a_reminder_for_a_later_stop_is_on_that_stops_clock(clock, asks):
    stays = [{"location": "Bangkok", "first_day": "today"}, KANSAI["stays"][1]]
    asks("manage_trip", action="set", stays=stays, last_day="2027-01-08")
    seen = asks("manage_schedule", action="remind", time="08:00", day="2027-01-07", text="go")
    assert "08:00, Tokyo time" in seen.card.text


def test_the_budget_is_checked_in_every_month_of_a_trip(line, configure, asks):
    configure["chat_share"] = 1
    line.member_counts[FAMILY] = 30
    stays = [{"location": "Osaka", "first_day": "2027-01-30"}]
    asks("manage_trip", action="set", stays=stays, last_day="2027-02-14")
    # 1 February at 07:00 in Japan is still January by the budget's clock, which is UTC.
    assert "only 9 of the next 16" in asks("manage_schedule", action="briefing").text


def test_a_later_chat_cannot_spend_a_push_promised_earlier(
    chat, family, model, line, clock, configure, asks
):
    configure["chat_share"] = 1
    line.member_counts[FAMILY] = 100
    model.calls("manage_schedule", action="remind", time="+4320", text="fly home").then_says("OK.")
    chat.says("please see to it")
    asks("manage_schedule", action="briefing", location="Osaka")
    assert len(deliveries(family, clock, 73)) == 1
    assert chat.latest.text == "⏰ Reminder: fly home"
