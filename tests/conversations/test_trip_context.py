"""What the model and the family are told when a trip is only partly known."""

import json
from datetime import date

import pytest

from agent.situation import conversation
from domain.notebook import Moment, NotebookEntry
from domain.results import BadArguments, UnknownPlace
from scripts.support.cards import assert_valid
from tools.catalogue import TOOLS
from tools.notebook.wording import on_day
from views.view import present

OUT = {"kind": "flight", "title": "BR198", "location": "台北桃園", "to_location": "東京成田"}
OUT |= {"start": "2027-01-20 08:50", "end": "2027-01-20 12:55"}
BACK = {"kind": "flight", "title": "BR195", "location": "NRT", "to_location": "TPE"}
BACK |= {"start": "2027-01-24 20:20", "end": "2027-01-24 23:20"}
HOTEL = {"kind": "hotel", "title": "Sample Inn", "location": "Sample Inn @35.7137,139.7822"}
HOTEL |= {"start": "2027-01-20 15:00", "end": "2027-01-24 11:00"}
TOKYO = {"stays": [{"location": "Tokyo", "first_day": "2027-01-20"}], "last_day": "2027-01-24"}
KAMAKURA = {"action": "day_trip", "stays": [{"location": "Kamakura", "first_day": "2027-01-22"}]}
MARKET = "Tsukiji Outer Market @35.6655,139.7707"


@pytest.fixture
def run(kit):
    def run(name, /, **arguments):
        result = kit.run(name, **arguments)
        kit.change_chat(preferences=kit.context.store.chats.load(kit.chat.id)[0])
        return result

    return run


@pytest.fixture
def save(run):
    return lambda **arguments: run("manage_notebook", action="save", **arguments)


def told(kit):
    return "\n".join(line for tool in TOOLS for line in tool.tells_model(kit.context))


@pytest.mark.parametrize("bookings", [[OUT, BACK], [OUT, BACK, HOTEL], [HOTEL]])
def test_a_day_trip_with_only_bookings_is_told_the_call_that_works(kit, run, save, bookings):
    for booking in bookings:
        assert "manage_trip set" in save(**booking).facts()["trip"]
    error = run("manage_trip", **KAMAKURA)
    assert isinstance(error, BadArguments)
    detail = str(error)
    run("manage_trip", **json.loads(detail[detail.index("{") : detail.rindex("}") + 1]))
    trip = run("manage_trip", **KAMAKURA).trip
    assert (trip.first_day, trip.last_day) == (date(2027, 1, 20), date(2027, 1, 24))
    assert trip.stops[0].place.distance_km(kit.context.places.resolve("Tokyo")) < 15
    assert trip.place_on(date(2027, 1, 22)).name == "Kamakura"
    assert "manage_trip set" not in told(kit)


@pytest.mark.parametrize("has_trip", [True, False])
def test_with_no_pin_directions_start_at_the_hotel_and_say_so(kit, run, save, clock, has_trip):
    save(**HOTEL)
    if has_trip:
        run("manage_trip", action="set", **TOKYO)
    assert not run("get_directions", location="here", to_location="Tokyo Skytree").start
    clock.set("2027-01-20T15:40+09:00")
    way = run("get_directions", location="here", to_location="Tokyo Skytree")
    assert (way.start.name, bool(way.rough)) == ("Sample Inn", True)
    assert "origin=" not in way.link("transit")
    assert "from your hotel" in present(way, kit.context.words).notice
    assert not run("get_directions", location="here", to_location="hotel").starts_at_hotel


def test_on_a_day_trip_the_hotel_is_not_the_start(run, save, clock):
    save(**HOTEL)
    run("manage_trip", action="set", **TOKYO)
    run("manage_trip", **KAMAKURA)
    clock.set("2027-01-22T12:00+09:00")
    assert not run("get_directions", location="here", to_location="Yokohama").starts_at_hotel


def test_a_day_trip_moves_in_one_call(run):
    run("manage_trip", action="set", **TOKYO)
    run("manage_trip", **KAMAKURA)
    days = {"Tokyo": "2027-01-22", "Kamakura": "2027-01-23"}
    stays = [{"location": town, "first_day": day} for town, day in days.items()]
    trip = run("manage_trip", action="day_trip", stays=stays).trip
    assert [stop.first_day for stop in trip.day_trips] == [date(2027, 1, 23)]


def test_a_renamed_place_keeps_its_own_name(kit, save):
    save(kind="place", title="海鮮市場", location=MARKET)
    assert "place 海鮮市場 (Tsukiji Outer Market)" in told(kit)
    [entry] = save(kind="place", location="Sample Cafe @35.7,139.7").entries
    for title in ("Breakfast", "Brunch"):
        save(id=entry.id, title=title)
        assert f"place {title} (Sample Cafe)" in told(kit)
    assert kit.context.places.resolve("海鮮市場 (Tsukiji Outer Market)").latitude == 35.6655


def test_a_new_departure_says_that_the_arrival_went(kit, save):
    [flight] = save(**BACK).entries
    page = save(id=flight.id, start="2027-01-24 20:40")
    assert "23:20" in page.facts()["arrival"]
    view = present(page, kit.context.words)
    assert_valid(view)
    assert "removed the arrival (Sun, Jan 24 23:20, Taipei time)" in view.notice


@pytest.mark.parametrize("location", ["台北101 (Taipei 101, TW)", "無名大樓 (Nameless Tower, TW)"])
@pytest.mark.parametrize("entry", [{"kind": "work", "title": "職場"}, {"kind": "plan"}])
def test_the_models_hint_is_not_shown(kit, save, location, entry):
    view = present(save(location=location, **entry), kit.context.words)
    assert ", TW)" not in f"{view.summary} {view.card}"


def test_the_models_hint_is_not_in_the_name_that_was_not_found(kit):
    with pytest.raises(UnknownPlace) as error:
        kit.context.places.resolve("無名大樓 (Nameless Tower, TW)")
    assert error.value.name == "無名大樓"


def test_a_plans_row_has_its_title(kit, save):
    day = date(2027, 1, 21)
    [ticket] = save(kind="plan", title="teamLab", start=f"{day} 16:30", details="4 tickets").entries
    assert on_day(ticket, day, kit.context.words) == "🗺️ 16:30 teamLab"
    untimed = NotebookEntry(1, "plan", "Sumo", start=Moment(day), details="4 seats")
    assert on_day(untimed, day, kit.context.words) == "🗺️ Sumo · 4 seats"


def test_the_model_sees_lists_and_schedules(kit, run):
    run("manage_list", action="add", list_name="shopping", items=["tea", "salt", "rice"])
    run("manage_list", action="done", list_name="shopping", items=["tea"])
    run("manage_schedule", action="remind", time="+30", text="pills", location="Tokyo")
    assert "Lists: shopping (2 open)." in told(kit)
    assert '"reminder":"pills"' in told(kit)


def test_the_clock_follows_the_flights_and_not_the_speakers_language(kit, save, clock):
    save(**OUT)
    save(**BACK)
    kit.change_chat(language="th")
    for day, zone in (("19", "Taipei"), ("22", "Tokyo"), ("25", "Taipei")):
        clock.set(f"2027-01-{day}T12:00+09:00")
        assert f"in Asia/{zone}" in conversation(kit.chat, clock(), "", None, (), ())[-1].text


def test_what_to_eat_is_not_led_by_a_guessed_list_of_restaurants(chat, model):
    model.calls("get_travel_guide", location="Tokyo", topic="eat").then_says("試試麵。")
    seen = str(chat.says("東京有什麼必吃的").messages)
    assert "Sample Maple Restaurant" in str(model.prompts[0].tool_results)
    assert "Sample Noodle House" in seen
    assert "Sample Maple Restaurant" not in seen
