from dataclasses import replace

import pytest

from places.operator_place import OperatorPlace
from simulator.webhooks import group, user
from tests.support.bot import ALICE, BOB, FAMILY, InlineBot, Person
from tools.facts.recommendations import Recommendations

LONG = "\n\n## Notes\n\n" + "Lorem ipsum dolor sit amet.\n\n" * 250


def test_a_change_is_shown_confirmed_and_undone(either_database, staff, asks, guests_get):
    original = guests_get()
    proposed = asks(old="for 800 yen", new="for 900 yen")
    assert "Before: Served from 07:00 in the lounge, for 800 yen.\n" in proposed.card.text
    assert "After: Served from 07:00 in the lounge, for 900 yen.\n" in proposed.card.text
    assert guests_get() == original

    staff.taps("Confirm")
    changed = guests_get()
    assert "for 900 yen" in changed and "for 800 yen" not in changed
    assert guests_get() == changed

    assert "Undone" in staff.taps("Undo").text
    assert guests_get() == original


def test_the_old_figure_elsewhere_is_pointed_out(asks):
    card = asks(old="for 800 yen", new="for 900 yen").card.text
    assert "料金は８００円です。" in card and "lost key" not in card


def test_a_quote_in_two_places_or_none_goes_back_to_the_model(asks, model):
    assert not asks(old="800", new="900").cards
    assert "several places" in model.prompts[-1].tool_results[-1]["detail"]
    assert "Please quote it" in asks(old="breakfast is 800", new="900").text
    assert "in the lounge, for 800 yen" in model.prompts[-1].tool_results[-1]["detail"]


@pytest.mark.parametrize(
    ("new", "conflict"),
    [("Breakfast is now 900 yen.", "800 yen"), ("朝食は900円", "８００円"), ("Pets OK", "No pets")],
)
def test_an_addition_is_first_checked_against_what_it_may_contradict(asks, model, new, conflict):
    assert not asks(new=new).cards
    assert conflict in model.prompts[-1].tool_results[-1]["detail"]


def test_an_added_fact_can_be_changed_removed_and_brought_back(staff, asks, guests_get):
    asks(new="Bikes are 500 yen a day.", topic="Bikes", conflicts_checked=True)
    added = staff.taps("Confirm")
    asks(old="500 yen a day. [new]", new="600 yen a day. [new]")
    staff.taps("Confirm")
    assert "## Bikes\nBikes are 600 yen a day. [new]\n" in guests_get()
    assert "changed again since" in staff.taps("Undo", on=added).text

    asks(old="bikes are 600 yen a day")
    removed = staff.taps("Confirm")
    assert "Bikes" not in guests_get()
    staff.taps("Undo", on=removed)
    assert "nothing left" in staff.taps("Undo", on=removed).text
    assert guests_get().count("600 yen") == 1


def test_a_fact_of_the_file_can_be_removed(staff, asks, guests_get):
    asks(old="- No pets")
    staff.taps("Confirm")
    assert "## Rules\n\n- A lost key" in guests_get()


def test_confirming_twice_saves_once(staff, asks, guests_get):
    proposed = asks(new="Umbrellas: gratis", conflicts_checked=True)
    staff.taps("Confirm")
    staff.taps("Confirm", on=proposed)
    assert guests_get().count("gratis") == 1


def test_another_instance_has_the_change_at_once(
    either_database, staff, asks, guests_get, make_settings, clock, line
):
    other = InlineBot(make_settings, clock, line)
    guest = Person(other, user(ALICE))
    assert "No pets" in guests_get(guest)
    asks(old="No pets", new="Dogs are welcome")
    staff.taps("Confirm")
    assert "No pets" not in guests_get(guest)
    other.restart()


def test_changes_outlast_history_and_a_file_that_is_wrapped_anew(
    bot, staff, asks, guests_get, facts_file, clock
):
    asks(old="the evening before", new="by noon")
    staff.taps("Confirm")
    facts_file.write_text(facts_file.read_text("utf-8").replace("the\n", "the "), "utf-8")
    clock.advance(days=400)
    bot.components.store.erasure.erase_expired()
    bot.restart()
    assert "Order by noon." in guests_get() and "evening before" not in guests_get()


def test_long_facts_are_searched_with_the_changes(chat, staff, asks, model, facts_file):
    facts_file.write_text(facts_file.read_text("utf-8") + LONG, "utf-8")
    asks(old="for 800 yen", new="for 900 yen")
    staff.taps("Confirm")
    asks(new="Not on Mondays.", topic="Breakfast", conflicts_checked=True)
    staff.taps("Confirm")
    model.calls("search_facts", query="lounge").then_says("It is in the lounge.")
    chat.says("what do you serve in the lounge")
    found = str(model.prompts[-1].tool_results[-1])
    assert "900 yen" in found and "Not on Mondays" in found and "for 800 yen" not in found


def test_only_staff_in_private_have_the_tools(bot, chat, staff, asks, model, guests_get):
    asks(old="No pets", new="Dogs are welcome")
    saved = staff.taps("Confirm")
    assert "not allowed" in chat.taps("Undo", on=saved).text
    assert "Dogs" in guests_get() and "edit_facts" not in model.prompts[-1].tools
    Person(bot, group(FAMILY, BOB)).mentions("cats are welcome from now on")
    assert "edit_facts" not in model.prompts[-1].tools


def test_the_limit_refuses_more_but_not_a_removal(staff, asks, monkeypatch):
    monkeypatch.setattr("tools.staff.changes.MAX_ENTRIES", 1)
    asks(new="Umbrellas: gratis", conflicts_checked=True)
    staff.taps("Confirm")
    assert "no room" in asks(new="Towels too", conflicts_checked=True).text
    assert "Before: No pets." in asks(old="No pets.").card.text


def recommended(bot, category="food", **changes):
    providers = bot.components.providers
    place = replace(providers[OperatorPlace].place, **changes)
    return providers[Recommendations].near(place, category)


def test_a_recommendation_is_added_by_a_pin_changed_and_removed(bot, staff, asks, guests_get):
    asked = asks("recommend_place", action="set", name="Taro", category="food", location="here")
    assert not asked.cards
    assert "Taro" in staff.pins(34.9950, 135.7645).card.text
    assert "500 m from you" in staff.taps("Confirm").card.text

    asks("recommend_place", action="set", name="ＴＡＲＯ", note="Try the miso ramen")
    staff.taps("Confirm")
    (place,) = recommended(bot)
    assert (place.note, place.point.latitude) == ("Try the miso ramen", 34.995)
    assert "miso ramen" in guests_get()
    assert recommended(bot, "cafe") == recommended(bot, latitude=34.69) == []

    asks("recommend_place", action="remove", name="taro")
    staff.taps("Confirm")
    assert recommended(bot) == []
    staff.taps("Undo")
    assert recommended(bot) == [place]


def test_a_recommendation_is_located_by_a_map_link(bot, staff, asks):
    link = "https://www.google.com/maps/place/Taro/@34.99,135.76,17z/data=!3d34.9951!4d135.7612"
    asks("recommend_place", action="set", name="Taro", category="food", location=link)
    staff.taps("Confirm")
    assert recommended(bot)[0].point.latitude == 34.9951


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"location": "Kyoto"}, "share a location"),
        ({"location": "34.99,135.76", "url": "javascript:alert(1)"}, "must start with https"),
        ({"action": "remove"}, "not among your recommendations"),
    ],
)
def test_a_faulty_recommendation_is_refused_with_the_cause(asks, arguments, said):
    seen = asks(
        "recommend_place", **{"action": "set", "name": "Taro", "category": "food"} | arguments
    )
    assert said in seen.text and not seen.cards


@pytest.mark.parametrize("words", ["Recommend", "おすすめに追加", "推薦這間", "แนะนำร้านนี้"])
def test_a_few_words_from_staff_beside_a_map_link_reach_the_model(staff, model, words):
    link = "https://www.google.com/maps/place/Taro/@34.99,135.76,17z/data=!3d34.9951!4d135.7612"
    model.calls("recommend_place", action="set", name="Taro", category="food", location=link)
    model.then_says("Please check.")
    staff.says(f"{words} {link}")
    assert model.prompts[0].user_text.endswith(f"{words} {link}")


@pytest.mark.parametrize("words", ["", "Taro", "Cafe Taro\n1-2 Sample Street\n"])
def test_a_map_link_from_staff_with_only_its_name_needs_no_model(staff, model, words):
    link = "https://www.google.com/maps/place/Taro/@34.99,135.76,17z/data=!3d34.9951!4d135.7612"
    assert "Taro" in staff.says(f"{words} {link}").card.text
    assert model.call_count == 0


def test_a_later_change_in_the_file_holds_and_staff_can_see_that(
    bot, staff, asks, guests_get, facts_file
):
    asks(old="for 800 yen", new="for 900 yen")
    staff.taps("Confirm")
    facts_file.write_text(facts_file.read_text("utf-8").replace("r 800", "r 950"), "utf-8")
    bot.restart()
    assert "for 950 yen" in guests_get()
    assert "for 900 yen" not in guests_get()
    assert "Not in use" in asks("show_entries").card.text
