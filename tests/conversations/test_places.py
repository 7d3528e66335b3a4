import pytest

from tests.support.travellers import KYOTO_STATION, NAMBA, SHINJUKU, links, wants_a_pin


def pins(chat, point):
    return chat.pins(point.latitude, point.longitude)


@pytest.mark.parametrize(("key", "hours"), [(None, "營業時間不明"), ("key", "22:00")])
def test_food_near_a_pin_then_the_second_cards_hours_and_way(
    chat, model, clock, configure, told, key, hours
):
    configure["google_places_api_key"] = key
    clock.set("2027-01-04T20:40+09:00")
    pins(chat, NAMBA)
    listed = chat.says("附近有啥吃的 阿嬤不吃牛")
    cards = told()["cards"]
    assert len(listed.card.bubbles) == len(cards) == 5
    assert [card["km"] for card in cards.values()] == sorted(card["km"] for card in cards.values())

    for message in ("第二間開到幾點", "怎麼走"):
        model.calls("find_places", location="#2")
        seen = chat.says(message)
        assert seen.card.title == f"2. {cards['#2']['name']}"
        assert hours in seen.card.text
    assert "travelmode=walking" in links(seen)[0]
    assert links(seen)[0] in links(listed)


def test_closures_that_cannot_be_confirmed_are_not_passed_off_as_known(chat, model, told):
    for venue, message in (
        ("大阪城天守閣", "禮拜一大阪城天守閣有開嗎 過年會不會休"),
        ("海遊館", "海遊館呢"),
    ):
        model.calls("search_web", query=f"{venue} 休館日 2027年1月4日")
        seen = chat.says(message)
        assert len(model.prompts[-1].tool_results) == 1
        assert "cannot confirm" in told()["note"]
        assert links(seen)
    assert not chat.says("哪個比較適合下雨天").cards


@pytest.mark.parametrize(
    ("day", "fact", "shown"),
    [
        ("禮拜一", {"Mon 2027-01-04": ["11:00–22:00"]}, "1月4日週一 11:00–22:00"),
        ("禮拜三", {"Wed 2027-01-06": "CLOSED"}, "1月6日週三休息"),
        ("2027-02-06", {"Sat 2027-02-06": "unknown"}, "營業時間不明"),
    ],
)
def test_a_named_venues_hours_are_those_of_the_date_and_never_the_usual(
    chat, model, configure, told, day, fact, shown
):
    configure["google_places_api_key"] = "key"
    model.calls("find_places", location="大阪", query="小林商店", day=day)
    seen = chat.says(f"{day}小林商店有開嗎")
    assert fact.items() <= told()["cards"]["#2"].items()
    assert shown in seen.card.text
    model.calls("find_places", location="#2", day=day)
    assert shown in chat.says("第二個確定嗎").card.text


@pytest.mark.parametrize("has_trip", [False, True])
def test_two_needs_are_met_at_once_and_the_third_waits_for_a_pin(
    chat, model, clock, plans_trip, told, has_trip
):
    if has_trip:
        plans_trip(chat.says)
    clock.set("2027-01-06T11:00+09:00")
    model.calls("convert_currency", amount=10000, source="JPY", target="TWD")
    model.and_calls("find_places", location="here", category="lockers")
    seen = chat.says("京都現在幾度 一萬日幣多少台幣 還有最近的置物櫃")
    _, money, lockers = model.prompts[-1].tool_results
    weather_card, money_card = seen.cards
    assert weather_card.title == "日本・京都"
    assert "2027年1月5日" in money_card.text
    assert lockers["status"] == "location_needed"
    assert wants_a_pin(seen)

    seen = pins(chat, KYOTO_STATION)
    assert "置物櫃" in seen.text
    assert "步行約" in seen.card.text

    model.calls("convert_currency", amount=35000, source="JPY", target="TWD")
    chat.says("那三萬五呢")
    first, second = (float(each["converted"].split()[0]) for each in (money, told()))
    assert (told()["rate"], second) == (money["rate"], first * 3.5)


def asks_for_halal(chat, model):
    pins(chat, SHINJUKU)
    search = {"location": "here", "category": "food", "query": "halal, ハラール"}
    model.calls("find_places", **search)
    assert "โปรดสอบถามทางร้าน" in chat.says("แถวนี้มีร้านฮาลาลมั้ยคับ").text
    model.calls("find_places", **search, open_now=True, max_walk_minutes=10)
    return chat.says("เอาที่ยังเปิดอยู่ เดินไม่เกิน10นาที")


def test_halal_is_only_listed_and_what_is_open_is_checked_at_local_time(
    chat, model, configure, told
):
    configure["google_places_api_key"] = "key"
    seen = asks_for_halal(chat, model)
    assert "no certification" in told()["query"]
    assert told()["local_time"] == "Sat 2027-01-02 18:00"
    assert all(c["open_now"] and c["walk_min_estimate"] <= 10 for c in told()["cards"].values())
    assert "เดินราว" in seen.card.text


def test_with_no_source_of_hours_open_now_is_said_to_be_unchecked(chat, model, told):
    assert "ตรวจสอบไม่ได้" in asks_for_halal(chat, model).text
    assert told()["open_now"].startswith("NOT checked")


def test_when_nothing_fits_there_is_no_card_but_a_map_link(chat, model, configure, standins, told):
    configure["google_places_api_key"] = "key"
    pins(chat, SHINJUKU)
    standins.by_name["google_places"].replies({})
    model.calls("find_places", location="here", category="food", query="halal", open_now=True)
    seen = chat.says("เอาที่ยังเปิดอยู่ เดินไม่เกิน10นาที")
    assert (told()["status"], seen.cards) == ("nothing_found", [])
    assert "halal" in links(seen)[0]


def test_two_messages_that_arrive_together_are_answered_in_order_once_each(chat, model):
    assert "新加坡现在是 1月2日周六 17:00（UTC+8）" in chat.says("xinjiapo现在几点").text
    texts = ("那边这周末适合出门吗 会下雨吗", "顺便推荐俩室内的 带娃")
    events = [chat.events.text(chat.source, text) for text in texts]
    seen = chat.sends(*events)
    (weather,), (places,) = (prompt.tool_results for prompt in model.prompts)
    assert list(weather["days"]) == ["2027-01-02 Sat", "2027-01-03 Sun"]
    assert places["near"] == "新加坡"
    assert [card["name"] for card in places["cards"].values()] == ["范例水族馆", "范例科学馆"]
    assert seen.cards[0].title == "新加坡"
    assert len(seen.sent) == 2
    assert "距中心" in seen.cards[1].text
    assert not chat.sends(*events)


def test_weather_after_my_trip_is_for_todays_stop(chat, clock, plans_trip):
    plans_trip(chat.says)
    clock.set("2027-01-06T10:00+09:00")
    chat.says("my trip")
    assert "Kyoto" in chat.says("weather").card.title
