"""Facts that hold for a time, and the list of staff's entries."""

from zoneinfo import ZoneInfo

import pytest

from tools.facts.entries import EntryQueries, StaffEntry

JAPAN = ZoneInfo("Asia/Tokyo")


def test_a_fact_for_today_is_dated_and_ends_at_the_guesthouses_midnight(
    staff, asks, guests_get, clock
):
    today = clock().astimezone(JAPAN)
    asked = asks(new="The bath is closed today.", topic="Bath", conflicts_checked=True, day="today")
    assert "Only for" in asked.card.text
    staff.taps("Confirm")
    clock.advance(hours=23 - today.hour)
    assert f"closed today. [new] (📅 {today.date()})" in guests_get()
    clock.advance(hours=1)
    assert "closed" not in guests_get()


def test_what_a_dated_change_stood_in_for_holds_again_after_it(staff, asks, guests_get, clock):
    asks(old="for 800 yen", new="for 900 yen")
    staff.taps("Confirm")
    asks(old="for 900 yen", new="for 500 yen", day="today..friday")
    staff.taps("Confirm")
    assert "for 500 yen" in guests_get()
    asks(old="for 500 yen", new="for 400 yen")
    assert "Only for" in staff.taps("Confirm").card.text
    clock.advance(days=30)
    assert "for 900 yen" in guests_get() and "400" not in guests_get()


@pytest.mark.parametrize(
    "fact",
    [
        *("The bath is closed TODAY.", "No breakfast this weekend.", "今日はお風呂が使えません"),
        *("明天停水", "这周没有早餐", "คืนนี้ปิดห้องอาบน้ำ", "Завтра не будет воды"),
    ],
)
def test_a_fact_that_names_a_passing_day_needs_its_days(asks, fact):
    assert not asks(new=fact, conflicts_checked=True).cards
    assert "Only for" not in asks(new=fact, conflicts_checked=True, day="always").card.text


def test_days_that_are_over_are_refused(asks):
    assert not asks(new="Closed.", conflicts_checked=True, day="2020-01-01").cards


def test_staff_list_their_entries_and_take_one_back(staff, asks, guests_get):
    staff.says("help")
    assert "have not changed any" in staff.taps("Staff’s changes").text
    asks(old="No pets.", new="Cats are welcome.")
    staff.taps("Confirm")
    staff.says("help")
    assert "Cats are welcome." in staff.taps("Staff’s changes").card.text
    assert "After: No pets." in staff.taps("Take this back").card.text
    staff.taps("Confirm")
    assert "No pets." in guests_get()
    assert staff.taps("Undo").text == "Undone.\n➖ Before: No pets.\n➕ After: Cats are welcome."


def test_a_long_list_goes_on_in_pages(bot, staff):
    for number in range(20):
        bot.components.store[EntryQueries].save(StaffEntry(f"{number}番。" + "長" * 300))
    staff.says("help")
    assert "13–15 / 20" in staff.taps("Staff’s changes").card.text
    assert "19–20 / 20" in staff.taps("Older ones").card.text
    assert "Older ones" not in staff.latest.labels


def test_a_recommendation_can_be_checked_on_the_map_before_confirm(asks):
    place = {"name": "Taro", "category": "cafe", "location": "34.988,135.762", "note": "Pudding"}
    seen = asks("recommend_place", action="set", **place)
    assert "query=34.988%2C135.762" in seen.text
    assert "Taro\nPudding\n📍 360 m from you" in seen.card.text


def test_a_quote_with_no_model_has_what_staff_added_on_the_subject(chat, staff, asks, model):
    asks(new="No breakfast today.", topic="Notices", conflicts_checked=True, day="today")
    staff.taps("Confirm")
    model.fails()
    text = chat.says("how much is breakfast").text
    assert "800 yen" in text and "No breakfast today. (📅 20" in text and "[new]" not in text
    assert "７時から" in chat.says("朝食は何時からですか？").text
