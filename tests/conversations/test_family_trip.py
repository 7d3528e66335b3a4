"""A family's five days in Kansai, from the pasted booking to the train back to the airport."""

from datetime import date

import pytest

from simulator.standins.short_links import ShortLinksStandIn
from tests.support.bot import BOB
from tests.support.travellers import NARA, links
from tests.support.weather import NO_RAIN

OUT = {
    "kind": "flight",
    "title": "CI156",
    "location": "TPE",
    "to_location": "KIX",
    "start": "2027-01-16 08:10",
    "end": "2027-01-16 11:40",
    "reference": "K7Q2XP",
}
BACK = OUT | {"title": "CI173", "location": "KIX", "to_location": "TPE"}
BACK |= {"start": "2027-01-20 19:05", "end": "2027-01-20 21:15"}
INN = {
    "kind": "hotel",
    "title": "Sample Inn",
    "location": "2-10-70 Nambanaka, Naniwa-ku, Osaka",
    "start": "2027-01-16 15:00",
    "end": "2027-01-18 11:00",
    "reference": "88120417",
}
RYOKAN = {"kind": "hotel", "title": "Sample Ryokan", "start": "2027-01-18", "end": "2027-01-20"}
INN_LINK = "https://www.google.com/maps/place/Sample+Inn/data=!3d34.6627!4d135.5019"
RYOKAN_LINK = "https://maps.apple.com/?ll=34.9901,135.7612&q=Sample%20Ryokan"
TEA_LINK = "https://www.google.com/maps/place/Tea+House+Hana/data=!3d35.0037!4d135.7788"


def stays(**first_days):
    return [{"location": at, "first_day": f"2027-01-{day}"} for at, day in first_days.items()]


KANSAI = {"stays": stays(Osaka=16, Kyoto=18), "last_day": "2027-01-20"}


@pytest.fixture
def asks(family, model):
    """Someone says something that the model turns into one call, whose card is the answer."""

    def asks(text, tool, by=family, **arguments):
        model.calls(tool, card_is_enough=True, **arguments)
        return by.mentions(text)

    return asks


@pytest.fixture
def saves(asks):
    return lambda **entry: asks("keep this", "manage_notebook", action="save", **entry)


@pytest.fixture
def in_view(family, model):
    """Everything that the model is given with a new question."""

    def in_view():
        model.says("Yes.")
        family.mentions("are we all set, do you think")
        return str(model.prompts[-1].messages)

    return in_view


def test_from_the_booking_to_the_train_back_to_the_airport(
    either_database, bot, family, model, clock, sky, configure, asks, saves, told
):
    configure["history_days"] = 3
    sky.set_weather(rain=NO_RAIN)
    sky.set_weather(NARA, date(2027, 1, 17), low=-3, high=4)
    model.calls("manage_notebook", action="save", **OUT)
    model.and_calls("manage_notebook", action="save", **BACK).then_says("Both are saved.")
    out, back = family.mentions("Booking K7Q2XP: CI156 16JAN TPE 0810, CI173 20JAN KIX 1905").cards
    assert "08:10, Taipei time" in out.text
    assert "11:40, Tokyo time" in out.text
    assert "K7Q2XP" in back.text
    asks("Osaka from the 16th, Kyoto from the 18th", "manage_trip", action="set", **KANSAI)
    assert "send me its map link" in saves(**INN).text
    saves(kind="hotel", title="Sample Inn", location=INN_LINK)
    saves(**RYOKAN, location=RYOKAN_LINK)

    clock.set("2027-01-15T20:00+08:00")
    bot.restart()
    model.says("CI156 leaves at 08:10.")
    assert family.mentions("what time is our flight?").text == "CI156 leaves at 08:10."
    assert "Booking K7Q2XP" not in str(model.prompts[-1].messages)
    assert "leaves TPE Sat 2027-01-16 08:10 Asia/Taipei" in model.prompts[-1].user_text

    model.calls("get_travel_guide", location="trip", topic="airport").then_says("Take the train.")
    assert "Sample Express" in family.mentions("how do we get into town?").card.text
    assert "Sample Express" in str(told())

    clock.set("2027-01-16T12:30+09:00")
    family.mentions("help")
    family.pins(34.4347, 135.2441)
    seen = asks("to the hotel", "get_directions", location="here", to_location="hotel")
    assert any("destination=34.66270" in link for link in links(seen))
    assert INN["location"] in str(seen.messages)

    nara = [{"location": "Nara", "first_day": "tomorrow"}]
    card = asks("Nara tomorrow", "manage_trip", action="day_trip", stays=nara).card
    assert "Osaka, Japan\nSat, Jan 16 – Sun, Jan 17" in card.text
    in_order = ["08:10 CI156", "15:00 Check-in", "Nara · Day trip", "-3°", "Check-out", "CI173"]
    assert sorted(in_order, key=card.text.replace("−", "-").index) == in_order

    clock.set("2027-01-18T21:00+09:00")
    bot.restart()
    seen = asks("back to the hotel", "get_directions", location="here", to_location="hotel")
    assert any("destination=34.99010" in link for link in links(seen))

    clock.set("2027-01-20T09:00+09:00")
    bot.restart()
    route = {"location": "hotel", "to_location": "KIX", "day": "17:00", "arrive_by": True}
    seen = asks("which train for the flight home?", "get_directions", **route)
    assert "leaves KIX Wed 2027-01-20 19:05" in model.prompts[-1].user_text
    assert any("origin=34.99010" in link and "transit" in link for link in links(seen))
    assert "Kansai Airport" in seen.cards[0].text

    clock.set("2027-01-24T12:00+08:00")
    bot.components.store.erasure.erase_expired()
    assert "K7Q2XP" not in bot.everything_stored()
    assert "Nambanaka" not in bot.everything_stored()


def test_a_photo_of_a_booking_is_confirmed_in_the_users_language(chat, model):
    chat.says("東京天氣")
    model.calls("manage_notebook", action="save", **OUT).then_says("請確認。")
    asked = chat.shows().card.text
    assert all(part in asked for part in ("存到記事本", "08:10（台北時間）", "預訂編號：K7Q2XP"))
    assert "flight" not in asked
    assert "已記下「CI156」" in chat.taps("確認").text


def test_a_pasted_link_is_saved_and_reached_with_no_model(chat, standins):
    standins[ShortLinksStandIn].targets["maps.app.goo.gl/Ab12"] = TEA_LINK
    offer = chat.says("Tea House Hana\nhttps://maps.app.goo.gl/Ab12?g_st=il")
    assert offer.card.title == "📍 Tea House Hana"
    assert any("destination=35.00370" in link for link in links(chat.taps("Directions", on=offer)))
    assert "Saved Tea House Hana" in chat.taps("Save", on=offer).text
    assert "already in the notebook" in chat.taps("Save", on=offer).text
    chat.taps("Notebook")
    assert "Remove from the notebook" in chat.taps("Remove").card.text
    chat.taps("Confirm")
    assert "Nothing is saved" in chat.taps("Notebook").text


def test_a_link_that_cannot_be_read_asks_for_a_location(chat):
    assert "share it as a location" in chat.says("https://maps.app.goo.gl/gone").text


def test_a_link_in_a_question_reaches_the_model_as_a_location(chat, model):
    model.says("It is close.")
    chat.says(f"is this far from Gion? {TEA_LINK}")
    assert "Tea House Hana @35.0037,135.7788" in model.prompts[-1].user_text


def test_a_plan_prefers_saved_places_and_is_saved_as_shown(family, clock, sky, asks, saves):
    sky.set_weather(rain=NO_RAIN)
    clock.set("2027-01-15T20:00+09:00")
    asks("our trip is this", "manage_trip", action="set", **KANSAI)
    saves(kind="place", location=TEA_LINK)
    plan = asks("fill Sunday for us", "plan_day", location="Kyoto", day="2027-01-17")
    stop = next(line for line in plan.messages[-1]["altText"].splitlines() if "Hana" in line)
    assert stop in family.taps("Save this plan").card.text
    trip = family.mentions("my trip")
    assert "Day trip to Kyoto on Sun, Jan 17" in trip.text
    assert stop in trip.card.text
    another = asks("and Tuesday", "plan_day", location="Kyoto", day="2027-01-19")
    assert "Tea House Hana" not in another.card.text

    asks("forget Sunday", "manage_notebook", action="remove", kind="plan")
    family.taps("Confirm")
    assert "Day trip" not in family.mentions("my trip").text


def test_a_plan_saved_as_it_is_made_replaces_that_days_earlier_one(family, asks):
    day = {"location": "Kyoto", "day": "2027-01-09", "save": True}
    assert "Save this plan" not in asks("fill Saturday", "plan_day", **day).labels
    easy = asks("gentler", "plan_day", little_walking=True, **day).messages[-1]["altText"]
    assert easy.startswith("Plan saved.")
    assert asks("what have we got", "manage_notebook").card.text.count(":") == 3


def test_a_day_trip_changes_one_days_weather_and_can_be_called_off(family, model, clock, asks):
    clock.set("2027-01-15T20:00+09:00")
    asks("our trip is this", "manage_trip", action="set", **KANSAI)
    asks("Kobe on Saturday", "manage_trip", action="day_trip", stays=stays(Kobe=16))
    asks("one more night", "manage_trip", action="set", last_day="2027-01-21")

    def city(day):
        return asks(
            "shall we pack a picnic?", "get_weather_forecast", location="trip", day=day
        ).card.title

    assert [city("saturday"), city("sunday")] == ["Kobe, Japan", "Osaka, Japan"]
    asks("not Kobe after all", "manage_trip", action="day_trip", stays=stays(Osaka=16))
    assert city("saturday") == "Osaka, Japan"
    late = asks("Kobe later", "manage_trip", action="day_trip", stays=stays(Kobe=25))
    assert "not a day of the trip" in late.text


def test_there_is_todays_stop_or_the_one_just_changed(family, clock, asks):
    asks("our trip is this", "manage_trip", action="set", **KANSAI)
    clock.set("2027-01-16T10:00+09:00")
    asks("Change Kyoto to Nara", "manage_trip", action="set", stays=stays(Osaka=16, Nara=18))
    assert "Nara" in family.mentions("weather there").card.title
    clock.set("2027-01-17T10:00+09:00")
    family.mentions("my trip")
    assert "Osaka" in family.mentions("weather").card.title
    clock.set("2027-01-18T10:00+09:00")
    family.mentions("my trip")
    assert "Nara" in family.mentions("weather").card.title


def test_two_stays_on_one_day_are_refused_with_the_cause(family, asks):
    both = KANSAI | {"stays": stays(Osaka=16, Nara=18, Kyoto=18)}
    assert "Nara and Kyoto both start" in asks("so", "manage_trip", action="set", **both).text
    assert "No trip is saved" in family.mentions("my trip").text


def test_a_long_trip_with_a_doubtful_city_gets_buttons(family, asks):
    route = stays(Tokyo=16, Bangkok=17, Springfield=18, London=19)
    asks("our trip is this", "manage_trip", action="set", stays=route, last_day="2027-01-20")
    assert "Springfield, Illinois" in family.taps("Illinois").card.text


@pytest.mark.parametrize(
    ("tool", "arguments", "mark"),
    [
        ("manage_list", {"action": "add", "items": ["sun hat"]}, "sun hat"),
        ("manage_notebook", {"action": "save", **OUT}, "CI156"),
        ("manage_trip", {"action": "set", "party": "five of us", **KANSAI}, "five of us"),
    ],
)
def test_a_small_change_after_sights_runs_at_once_and_can_be_undone(
    family, asks, tool, arguments, mark
):
    family.mentions("Kyoto sights")
    assert mark in asks("note it down", tool, **arguments).card.text
    assert family.taps("Undo").text == "Undone."
    assert mark not in str(asks("what have we got", tool, action="show").messages)


def test_a_confirm_card_names_the_list_and_the_trip_in_words(family, asks):
    family.mentions("京都景點")
    asks("記一下", "manage_list", action="add", list_name="packing", items=["帽子"])
    asked = asks("清空吧", "manage_list", action="clear", list_name="packing").card.text
    assert "帽子" in asked
    assert "行李清單" in asked
    assert "packing" not in asked
    asks("我們要去關西", "manage_trip", action="set", **KANSAI)
    assert "京都 · 1月18日" in asks("不去了", "manage_trip", action="drop").card.text


@pytest.mark.parametrize("first_to_unsend", [0, 1])
@pytest.mark.parametrize(
    ("tool", "arguments", "mark"),
    [
        ("manage_list", {"action": "add", "items": ["passports"]}, "passports"),
        ("manage_notebook", {"action": "save", **OUT}, "K7Q2XP"),
    ],
)
def test_what_two_members_saved_stays_until_both_unsend(
    bot, family, asks, tool, arguments, mark, first_to_unsend
):
    members = [family, family.with_(BOB)]
    for member in members:
        assert asks("keep this", tool, by=member, **arguments).card.text.count(mark) == 1
    members.pop(first_to_unsend).unsends()
    last, message_id = members[0], members[0].last_message_id
    assert mark in asks("what have we got", tool, by=last, action="show").card.text
    last.unsends(message_id)
    assert mark not in bot.everything_stored()


def test_unsending_a_booking_erases_it_with_its_edits_and_nothing_else(bot, family, saves, in_view):
    saves(**OUT)
    saves(**INN)
    booking = family.last_message_id
    saves(kind="hotel", title="Sample Inn", details="Room 512")
    family.unsends(booking)
    assert "CI156" in in_view()
    assert not any(part in bot.everything_stored() for part in ("Nambanaka", "Room 512"))


def test_deleting_the_chats_data_erases_the_notebook(bot, family, saves):
    saves(**INN)
    saves(kind="work", location="Taipei 101")
    family.mentions("delete my data")
    family.taps("Confirm")
    assert not any(part in bot.everything_stored() for part in ("Nambanaka", "Taipei 101"))
