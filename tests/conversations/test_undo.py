"""Small changes run at once, and can be undone."""

import pytest

from tests.support.bot import BOB

UNDO = "↩️ Undo"


@pytest.fixture
def adds(model):
    def adds(say, *items):
        model.calls("manage_list", action="add", items=items).then_says("Added.")
        return say(f"note down {' and '.join(items)}")

    return adds


def listed(say):
    shown = str(say("my list").messages)
    return [item for item in ("scarf", "gloves", "boots") if item in shown]


def test_undo_takes_back_one_message(either_database, bot, chat, adds):
    adds(chat.says, "scarf")
    added = adds(chat.says, "gloves", "boots")
    bot.restart()
    assert "Undone" in chat.taps("Undo", on=added).text
    assert listed(chat.says) == ["scarf"]


def test_a_second_tap_on_undo_changes_nothing(chat, adds):
    added = adds(chat.says, "scarf")
    first = chat.taps("Undo")
    adds(chat.says, "scarf")
    assert chat.taps("Undo", on=added).text != first.text
    assert listed(chat.says) == ["scarf"]


def test_undo_leaves_a_later_item(chat, adds):
    added = adds(chat.says, "scarf")
    adds(chat.says, "gloves")
    chat.taps("Undo", on=added)
    assert listed(chat.says) == ["gloves"]


def test_any_member_can_undo_a_change_to_what_they_share(family, adds):
    adds(family.mentions, "scarf")
    assert "Undone" in family.with_(BOB).taps("Undo").text
    assert listed(family.mentions) == []


def test_an_undo_button_does_nothing_in_another_chat(chat, family, adds):
    family.taps("Undo", on=adds(chat.says, "scarf"))
    assert listed(chat.says) == ["scarf"]


def test_the_model_is_told_that_a_change_was_undone(chat, model, adds):
    adds(chat.says, "scarf")
    chat.taps("Undo")
    chat.says("so is that sorted")
    assert "undo" in str(model.prompts[-1].messages).lower()


def test_undoing_a_new_trip_leaves_none(chat, plans_trip):
    plans_trip(chat.says)
    chat.taps("復原")
    assert "No trip is saved" in chat.says("my trip").text


@pytest.fixture
def ends_trip_on(chat, model):
    def ends_trip_on(day):
        model.calls("manage_trip", action="set", last_day=f"2027-01-{day}").then_says("Changed.")
        return chat.says(f"we leave on the {day}th instead")

    return ends_trip_on


def test_undoing_a_change_to_the_trip_brings_back_the_trip_before_it(
    chat, plans_trip, ends_trip_on
):
    plans_trip(chat.says)
    ends_trip_on(12)
    chat.taps("Undo")
    shown = chat.says("my trip").card.text
    assert "1/8" in shown
    assert "1/12" not in shown


def test_an_old_undo_does_not_take_a_later_change_to_the_trip_with_it(
    chat, plans_trip, ends_trip_on
):
    plans_trip(chat.says)
    earlier = ends_trip_on(12)
    ends_trip_on(14)
    assert "Undone" not in chat.taps("Undo", on=earlier).text
    assert "1/14" in chat.says("my trip").card.text


def test_two_changes_to_the_trip_are_undone_in_turn(chat, plans_trip, ends_trip_on):
    plans_trip(chat.says)
    for change in reversed([ends_trip_on(12), ends_trip_on(14)]):
        assert "Undone" in chat.taps("Undo", on=change).text
    assert "1/12" not in chat.says("my trip").card.text


def test_the_briefing_follows_a_trip_whose_change_was_undone(chat, model, clock, plans_trip):
    plans_trip(chat.says)
    chat.taps("每日")
    model.calls(
        "manage_trip", action="set", stays=[{"location": "Bangkok", "first_day": "2027-01-07"}]
    )
    chat.says("change of plan, Bangkok from the 7th")
    chat.taps("Undo")
    clock.set("2027-01-04T07:00+09:00")
    assert "Namba" in chat.gets_what_is_due().card.title


def test_a_small_change_after_an_earlier_list_of_sights_runs_at_once(chat, model, adds):
    chat.says("Kyoto sights")
    added = adds(chat.says, "scarf")
    assert "Confirm" not in added.labels
    assert UNDO in added.labels
    assert listed(chat.says) == ["scarf"]


def test_it_waits_for_confirm_after_sights_in_the_same_turn(chat, model, adds):
    model.calls("find_places", location="Kyoto")
    asked = adds(chat.says, "scarf")
    assert UNDO not in asked.labels
    assert listed(chat.says) == []
    chat.taps("Confirm", on=asked)
    assert listed(chat.says) == ["scarf"]


def test_a_deletion_after_an_earlier_list_of_sights_waits_for_confirm(chat, model, adds):
    adds(chat.says, "scarf")
    chat.says("Kyoto sights")
    model.calls("manage_list", action="remove", items=["scarf"]).then_says("Removed.")
    asked = chat.says("I do not need that after all")
    assert listed(chat.says) == ["scarf"]
    chat.taps("Confirm", on=asked)
    assert listed(chat.says) == []


@pytest.mark.parametrize("join", ["and_calls", "then_calls"])
def test_two_list_changes_in_one_message_give_one_card_and_one_undo(chat, model, adds, join):
    adds(chat.says, "scarf")
    model.calls("manage_list", action="add", items=["gloves"])
    getattr(model, join)("manage_list", action="add", items=["boots"]).then_says("Added both.")
    seen = chat.says("gloves too, oh and boots")
    assert all(item in seen.card.text for item in ("scarf", "gloves", "boots"))
    assert seen.labels.count(UNDO) == 1
    chat.taps("Undo")
    assert listed(chat.says) == ["scarf"]


def test_changes_to_two_lists_in_one_message_show_both(chat, model):
    model.calls("manage_list", action="add", list_name="packing", items=["gloves"])
    model.and_calls("manage_list", action="add", list_name="shopping", items=["boots"])
    first, second = chat.says("pack gloves, buy boots").cards
    assert "gloves" in first.text
    assert "boots" in second.text
