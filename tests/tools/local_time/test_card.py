import pytest

from domain.language import LANGUAGES
from domain.taps import decode_tap
from scripts.support.cards import assert_valid, texts
from views.view import present
from views.wording import Words

CONVERSION = {"location": "Tokyo", "time": "10:00", "day": "monday", "to_location": "New York"}
SKIPPED = {"location": "New York", "time": "02:30", "day": "2027-03-14", "to_location": "Tokyo"}
REPEATED = SKIPPED | {"time": "01:30", "day": "2027-11-07"}


def view_of(kit, tool="get_current_time", **arguments):
    return present(kit.run(tool, **arguments), Words(kit.chat.language, kit.context.now()))


@pytest.mark.parametrize("language", LANGUAGES)
def test_line_takes_every_card(kit, language):
    kit.change_chat(language=language)
    for arguments in ({"location": "Bangkok"}, CONVERSION, SKIPPED, REPEATED):
        view = view_of(kit, **arguments)
        assert view.card
        assert_valid(view)
    assert_valid(view_of(kit, "check_darkness", location="Taipei"))


def test_the_summary_names_the_place_the_date_and_the_zone(kit):
    view = view_of(kit, location="Tokyo")
    assert view.summary == "It is 18:00 on Sat, Jan 2 in Tokyo, Japan (JST, UTC+9)."
    assert "Coming of Age Day" in texts(view.card)


def test_a_conversion_leads_with_the_place_asked_for(kit):
    view = view_of(kit, **CONVERSION)
    title, _zone, time, day, *rest = texts(view.card)
    assert (title[:8], time, day) == ("New York", "20:00", "Sun, Jan 3")
    assert any(text.startswith("14 hours ahead of New York") for text in rest)
    assert all("New York" in decode_tap(button["data"]).arguments for button in view.buttons)


def test_clock_changes_are_told_whatever_the_model_says(kit):
    assert "skip 02:30" in view_of(kit, **SKIPPED).notice
    assert "01:30 comes twice. The second is Sun, Nov 7 15:30" in view_of(kit, **REPEATED).notice


def test_darkness_is_told_in_words(kit):
    assert view_of(kit, "check_darkness", location="Tokyo").summary.startswith(
        "It is dark in Tokyo"
    )
    assert "Polar night" in view_of(kit, "check_darkness", location="78.22,15.64").summary


def test_two_places_now_say_how_far_apart_they_are(kit):
    summary = view_of(kit, location="Tokyo", to_location="Bangkok").summary
    assert summary.endswith("That is 2 hours behind Tokyo.")


@pytest.mark.parametrize(("name", "shown"), [("GMT", "09:00"), ("utc-5", "04:00")])
def test_universal_time_has_a_clock_and_is_no_place(kit, name, shown):
    view = view_of(kit, location=name)
    assert view.summary.startswith(f"It is {shown} on Sat, Jan 2 in UTC")
    assert not view.buttons
    assert kit.run("get_current_time", location=name).places() == ()
    assert_valid(view)


def test_two_places_on_one_clock_say_so(kit):
    summary = view_of(kit, location="Tokyo", to_location="Seoul").summary
    assert summary.endswith("There is no time difference.")


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "That is 2 h 15 min behind Taipei."),
        ("zh-TW", "慢 2 小時 15 分鐘。"),
        ("zh-CN", "慢2小时15分钟。"),
        ("ja", "より2時間15分遅れています。"),
        ("th", "2 ชั่วโมง 15 นาที"),
        ("ru", "впереди на 2 ч 15 мин."),
    ],
)
@pytest.mark.parametrize("when", [{}, {"time": "10:00"}])
def test_a_difference_is_told_in_hours_and_minutes(kit, language, said, when):
    kit.change_chat(language=language)
    assert view_of(kit, location="Taipei", to_location="Kathmandu", **when).summary.endswith(said)


def test_a_difference_under_an_hour_is_in_minutes(kit):
    summary = view_of(kit, location="New Delhi", to_location="Kathmandu").summary
    assert "That is 15 minutes ahead of" in summary


@pytest.mark.parametrize(("day", "hours"), [("2027-03-13", 14), ("2027-03-15", 13)])
def test_a_conversion_gives_the_difference_on_its_own_day(kit, day, hours):
    summary = view_of(kit, **CONVERSION | {"day": day}).summary
    assert summary.endswith(f"That is {hours} hours behind Tokyo.")


def test_a_conversion_on_one_clock_says_so(kit):
    summary = view_of(kit, location="Tokyo", time="10:00", to_location="Seoul").summary
    assert summary.endswith("There is no time difference.")


@pytest.mark.parametrize("other", ["Tokyo", "London, UK"])
def test_a_place_compared_is_not_called_the_users(kit, other):
    kit.change_chat(language="ru")
    assert "у вас" not in view_of(kit, location="Moscow, Russia", to_location=other).summary


def test_the_holidays_name_their_country(kit):
    assert "Public holidays ahead: United States" in texts(view_of(kit, **CONVERSION).card)


def test_a_date_names_the_country_of_its_holiday(kit):
    summary = view_of(kit, location="Taipei", day="2027-02-05").summary
    assert summary.endswith("📅 Taiwan: Chinese New Year's Eve")


def test_the_list_does_not_stop_at_a_holidays_eve(kit, clock):
    clock.set("2027-01-01T12:00+08:00")
    kit.change_chat(language="zh-TW")
    shown = texts(view_of(kit, location="Taipei").card)
    assert "2月5日" in shown[shown.index("農曆除夕") - 1]
    assert "2月6日" in shown[shown.index("春節") - 1]


def test_todays_date_with_no_place_gets_its_weekday_and_no_clock(kit):
    view = view_of(kit, location="UTC", day="January 2")
    assert view.summary == "Saturday, January 2, 2027"
    assert not view.card
