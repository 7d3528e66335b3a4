import random
from dataclasses import asdict
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from domain.dialogue import compact_json
from domain.language import LANGUAGES
from domain.notebook import Moment
from domain.results import AmbiguousPlace, BadArguments, LocationNeeded, UnknownPlace
from places.saved import saved_place
from scripts.support.cards import assert_valid, texts
from simulator.standins.photon import PhotonStandIn
from tools.notebook.drafts import MAX_DETAILS, MAX_TITLE
from tools.notebook.results import MAX_INDEX_LENGTH
from tools.notebook.store import MAX_ENTRIES
from tools.notebook.tool import manage_notebook
from views.view import present

OUT = {
    "kind": "flight",
    "title": "CI156",
    "location": "Taipei (TPE) Terminal 2",
    "to_location": "KIX",
    "start": "2027-01-16 08:10",
    "end": "2027-01-16 11:40",
    "reference": "K7Q2XP",
}
BACK = OUT | {"title": "CI157", "location": "KIX", "to_location": "TPE"}
BACK |= {"start": "2027-01-20 12:50", "end": "15:00"}
INN = {"kind": "hotel", "title": "Sample Inn", "start": "2027-01-16", "end": "2027-01-18"}
ADDRESS = "2-10-70 Nambanaka, Naniwa-ku, Osaka 556-0011"
KANSAI = {"stays": [{"location": "Osaka", "first_day": "2027-01-16"}], "last_day": "2027-01-20"}


@pytest.fixture
def save(run):
    return lambda **arguments: run("manage_notebook", action="save", **arguments)


def saved(kit):
    return kit.chat.preferences.notebook


def photon_finds(standins, *spots):
    features = [
        {"geometry": {"coordinates": [135.5, north]}, "properties": tags} for north, tags in spots
    ]
    standins[PhotonStandIn].replies({"features": features})


def test_the_schema_keeps_to_its_budget():
    assert len(compact_json(asdict(manage_notebook.spec))) <= 700


def test_each_end_of_a_flight_is_on_its_own_clock(kit, save):
    save(**OUT)
    [flight] = saved(kit)
    assert flight.start == Moment(date(2027, 1, 16), time(8, 10), "Asia/Taipei")
    assert flight.end == Moment(date(2027, 1, 16), time(11, 40), "Asia/Tokyo")
    assert (flight.origin.kind, flight.origin_address) == ("airport", "Taipei (TPE) Terminal 2")


@pytest.mark.parametrize(
    ("route", "start", "end", "arrival"),
    [
        (("DMK", "KIX"), "2027-01-16T23:55", "07:10", "17 07:10"),
        (("NRT", "LAX"), "2027-01-16 17:00", "10:00", "16 10:00"),
        (("HND", "HNL"), "2027-01-16 00:30", "2027-01-15 12:30", "15 12:30"),
        (("TPE", "KIX"), "2027-01-16T08:10:00+08:00", "2027-01-16T11:40+09:00", "16 11:40"),
        (("TPE", "KIX"), "1月16日 早上8點", "下午1點", "16 13:00"),
        (("TPE", "Xqzzyv"), "２０２７－０１－１６ ０８：１０", "3pm", "16 15:00"),
    ],
)
def test_arrivals_overnight_and_over_the_date_line(save, route, start, end, arrival):
    fields = {"location": route[0], "to_location": route[1], "start": start, "end": end}
    moment = save(**OUT | fields).entries[0].end
    assert f"{moment.day:%d} {moment.clock:%H:%M}" == arrival


def test_an_arrival_with_no_day_is_the_next_such_time(save):
    rng = random.Random(3)
    zones = {"TPE": "Asia/Taipei", "DMK": "Asia/Bangkok", "LAX": "America/Los_Angeles"}
    for _ in range(25):
        origin, destination = rng.sample(sorted(zones), 2)
        leaves = datetime(2027, 3, 10, tzinfo=UTC) + timedelta(minutes=5 * rng.randrange(2000))
        lands = leaves + timedelta(minutes=5 * rng.randrange(6, 230))
        start = leaves.astimezone(ZoneInfo(zones[origin]))
        end = lands.astimezone(ZoneInfo(zones[destination]))
        times = {"start": f"{start:%Y-%m-%d %H:%M}", "end": f"{end:%H:%M}"}
        page = save(kind="flight", title="X1", location=origin, to_location=destination, **times)
        assert page.entries[0].end.day == end.date()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"end": "2027-01-16 08:30"}, "before `start`"),
        ({"start": "2026-01-16 08:10", "end": ""}, "has passed"),
        ({"start": "08:10", "end": ""}, "has no day"),
        ({"start": "2027-01-16T00:10Z"}, "local time"),
        ({"title": "x" * (MAX_TITLE + 1)}, "at most"),
        ({"details": "x" * (MAX_DETAILS + 1)}, "at most"),
        (INN | {"location": "", "to_location": "", "end": "2027-01-15"}, "before `start`"),
        ({"id": 99}, "No such entry"),
    ],
)
def test_a_doubtful_booking_is_refused_with_the_cause(kit, save, change, cause):
    refusal = save(**OUT | change)
    assert isinstance(refusal, BadArguments)
    assert cause in str(refusal)
    assert not saved(kit)


@pytest.mark.parametrize(
    ("second", "count"),
    [
        (OUT, 1),
        (OUT | {"title": "ｃｉ 156", "reference": ""}, 1),
        (OUT | {"title": "China Airlines CI156"}, 1),
        (OUT | {"start": "2027-01-17 08:10", "end": "11:40"}, 1),
        (BACK, 2),
        (BACK | {"title": "CI156"}, 2),
        (OUT | {"reference": "OTHER1"}, 2),
    ],
)
def test_a_booking_is_not_doubled_and_another_is_not_lost(kit, save, second, count):
    save(**OUT)
    save(**second)
    assert len(saved(kit)) == count
    assert saved(kit)[0].reference == "K7Q2XP"


def test_a_new_departure_time_keeps_the_day_and_drops_the_old_arrival(save):
    [flight] = save(**OUT).entries
    [moved] = save(id=flight.id, start="10:30").entries
    assert moved.start == Moment(date(2027, 1, 16), time(10, 30), "Asia/Taipei")
    assert (moved.end, moved.reference) == (None, "K7Q2XP")


def test_an_address_that_cannot_be_located_is_saved_whole(kit, save):
    page = save(**INN, location=ADDRESS)
    [hotel] = saved(kit)
    assert (hotel.place, hotel.address, hotel.start.timezone) == (None, ADDRESS, "Asia/Tokyo")
    assert "could not find it on the map" in present(page, kit.context.words).notice
    with pytest.raises(UnknownPlace):
        saved_place(saved(kit), "hotel", None)


@pytest.mark.parametrize(
    ("spots", "latitude"),
    [
        ([(34.66, {"name": "SAMPLE INN"}), (34.7, {"name": "Sample Inn Umeda"})], 34.66),
        ([(34.66, {"name": "Sample Inn"}), (34.7, {"name": "Sample Inn"})], None),
        ([(34.66, {"street": "Nambanaka", "housenumber": "2-10-70"})], 34.66),
        ([(34.66, {"street": "Nambanaka", "housenumber": "2-10-7"})], None),
        ([(34.66, {"street": "Nambanaka"})], None),
    ],
)
def test_a_hotel_is_located_only_by_its_very_name_or_number(save, standins, spots, latitude):
    photon_finds(standins, *spots)
    place = save(**INN, location=ADDRESS).entries[0].place
    assert (place and place.latitude) == latitude


def test_a_hotel_is_never_put_in_the_middle_of_its_town(run, save, clock):
    assert save(**INN, location="Osaka").entries[0].place is None
    run("manage_trip", action="set", **KANSAI)
    clock.set("2027-01-16T15:00+09:00")
    assert isinstance(save(kind="hotel", title="Other Inn", location="here"), LocationNeeded)


def test_there_is_one_workplace_and_a_doubtful_one_is_asked_about(kit, save):
    assert isinstance(save(kind="work", location="Springfield"), AmbiguousPlace)
    save(kind="work", location="Shinjuku")
    save(kind="work", location="Taipei 101")
    assert len(saved(kit)) == 1
    for word in ("work", "My office", "公司", "会社", "ที่ทำงาน", "работа"):
        assert saved_place(saved(kit), word, None).country_code == "TW"


@pytest.mark.parametrize("word", ["the hotel", "飯店", "酒店", "ホテル", "โรงแรม", "Отель"])
def test_the_hotel_is_the_one_for_that_night(kit, save, word):
    save(**INN, location="34.66,135.5")
    save(kind="hotel", title="Ryokan", location="35,135.77", start="2027-01-18..2027-01-20")
    names = [saved_place(saved(kit), word, date(2027, 1, day)).name for day in (2, 17, 18, 20, 22)]
    assert names == ["Sample Inn", "Sample Inn", "Ryokan", "Ryokan", "Ryokan"]
    after_midnight = datetime.fromisoformat("2027-01-18T00:30+09:00")
    assert saved_place(saved(kit), word, None, after_midnight).name == "Sample Inn"


def test_no_entry_captures_an_ordinary_name(kit, save):
    save(kind="place", title="Paris", location="34.66,135.5")
    save(kind="place", title="Aunt Mei", location="34.67,135.5")
    save(kind="plan", title="Nara", location="Kyoto")
    save(**INN, location="34.66,135.5")
    for name in ("Paris", "Nara", "Aunt", "Hotel Okura", "Worksop", "新宿"):
        assert saved_place(saved(kit), name, None) is None
    assert saved_place(saved(kit), " ａｕｎｔ MEI", None).latitude == 34.67


def test_what_belongs_to_a_trip_goes_after_it_and_a_workplace_stays(kit, run, save, clock):
    def kinds_on(day):
        clock.set(f"{day}T12:00Z")
        return {entry.kind for entry in kit.context.store.chats.load(kit.chat.id)[0].notebook}

    save(**OUT)
    save(kind="work", location="Taipei 101")
    run("manage_trip", action="set", **KANSAI)
    save(kind="note", details="Locker 12")
    run("manage_trip", action="set", last_day="2027-01-25")
    assert kinds_on("2027-02-24") == {"flight", "work", "note"}
    assert kinds_on("2027-02-25") == {"work"}


def test_another_chat_can_neither_see_nor_change_an_entry(kit, run, save):
    [flight] = save(**OUT).entries
    kit.change_chat(id="C" + "2" * 32)
    run("manage_notebook")
    assert run("manage_notebook", id=flight.id).change == "gone"
    assert isinstance(save(id=flight.id, title="x"), BadArguments)


def test_the_fullest_notebook_fits_its_card_its_index_and_the_trip_card(kit, run, save):
    run("manage_trip", action="set", **KANSAI)
    for number in range(MAX_ENTRIES - 1):
        day = f"2027-01-{17 + number % 4}"
        save(kind="note", title=f"{number}".ljust(MAX_TITLE, "字"), details="字" * 900, start=day)
    save(**OUT)
    assert "Remove one first" in save(kind="note", details="one more").for_user
    index = list(manage_notebook.tells_model(kit.context))
    assert "CI156" in index[1]
    assert sum(map(len, index[1:-1])) <= MAX_INDEX_LENGTH
    card = present(run("manage_notebook"), kit.context.words).card
    assert sum(text[0] in "📝✈" for text in texts(card)) == MAX_ENTRIES
    trip = present(run("manage_trip", action="show"), kit.context.words)
    assert_valid(trip)
    assert "CI156" in str(trip.card)


@pytest.mark.parametrize("language", LANGUAGES)
def test_line_takes_every_view(kit, run, save, language):
    kit.change_chat(language=language)
    results = [
        run("manage_notebook"),
        save(**OUT),
        save(**INN, location=ADDRESS),
        save(kind="note", title="Bare"),
        save(kind="train", title="Haruka"),
        run("manage_notebook"),
        run("read_map_link", url="https://maps.apple.com/?ll=34.68,135.52"),
        run("read_map_link", url="https://maps.apple.com/?q=Xqzzyv"),
        run("read_map_link", url="https://map.naver.com/p/entry/place/1"),
    ]
    for result in results:
        assert not isinstance(result, Exception)
        assert_valid(present(result, kit.context.words))


@pytest.mark.parametrize("location", ["trip", "Japan", "KIX", "Kiyomizu-dera @34.9949,135.7850"])
def test_a_plan_that_goes_nowhere_else_is_no_day_trip(kit, run, save, location):
    stays = [*KANSAI["stays"], {"location": "Kyoto", "first_day": "2027-01-18"}]
    run("manage_trip", action="set", **KANSAI | {"stays": stays})
    assert save(kind="plan", location=location, start="day 4", details="Temples").change == "saved"
    assert kit.chat.preferences.trip.day_trips == ()


def test_on_a_day_trip_here_is_the_stay_again_by_night(kit, run):
    run("manage_trip", action="set", **KANSAI)
    run("manage_trip", action="day_trip", stays=[{"location": "Nara", "first_day": "day 2"}])
    moments = (datetime.fromisoformat(f"2027-01-17T{hour}:00+09:00") for hour in ("02", "12", "22"))
    names = [kit.chat.preferences.trip.place_at(moment).name for moment in moments]
    assert names == ["Osaka", "Nara", "Osaka"]


def test_a_card_that_was_never_shown_is_not_saved_as_a_place(save):
    assert isinstance(save(kind="place", title="That one", location="#4"), UnknownPlace)


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("東京成田 (Narita Airport, JP)", "NRT"),
        ("成田", "NRT"),
        ("台北松山", "TSA"),
        ("上海浦東 T2", "PVG"),
        ("Fukuoka", "FUK"),
        ("Tokyo (HND) Terminal 3", "HND"),
    ],
)
def test_the_model_reads_a_flights_end_in_a_form_that_resolves_to_it(kit, save, written, code):
    page = save(**OUT | {"to_location": written})
    airport = kit.context.places.resolve(code)
    assert saved(kit)[0].place == airport
    shown = page.facts()["entries"][0].partition("arrives ")[2].partition(" Sat ")[0]
    assert shown.startswith(code)
    assert kit.context.places.resolve(shown) == airport
    assert ", JP)" not in str(present(page, kit.context.words))
