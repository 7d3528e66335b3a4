from datetime import date

import pytest

from tests.support.bot import BOB, FAMILY
from tests.support.travellers import NAMBA, NARA
from tests.support.weather import KYOTO, NO_RAIN

TUESDAY, WEDNESDAY = date(2027, 1, 5), date(2027, 1, 6)


def test_each_day_of_the_trip_is_forecast_for_its_own_city(bot, family, sky, plans_trip, told):
    sky.set_weather(NAMBA, low=5, high=12)
    sky.set_weather(KYOTO, low=1, high=7)
    card = plans_trip(family.mentions).card
    stays = ("難波\n1月4日週一 – 1月5日週二", "京都\n1月6日週三 – 1月8日週五", "阿嬤")
    assert all(part in card.text for part in stays)

    family.mentions("那幾天天氣適合出門嗎")
    assert {day: line.split(", ")[1] for day, line in told()["days"].items()} == {
        "2027-01-04 Mon 難波": "5 to 12°",
        "2027-01-05 Tue 難波": "5 to 12°",
        "2027-01-06 Wed 京都": "1 to 7°",
        "2027-01-07 Thu 京都": "1 to 7°",
        "2027-01-08 Fri 京都": "1 to 7°",
    }

    bot.restart()
    seen = family.mentions("第三天勒")
    assert all(part in seen.text for part in ("京都 1月6日週三", "1～7°C", "厚外套"))


def chatter(family):
    dad = family.with_(BOB)
    return [
        family.says("明天去奈良好不好"),
        dad.says("好啊 可是怕下雨"),
        dad.sends(dad.events.sticker(dad.source)),
    ]


def test_a_listening_bot_is_silent_until_asked_and_then_knows_the_topic(
    family, model, sky, clock, told
):
    clock.set("2027-01-04T19:00+09:00")
    sky.set_weather(NARA, TUESDAY, rain=range(10, 13))
    family.mentions("settings")
    family.taps("Listen")
    assert not any(chatter(family))
    assert model.call_count == 0

    model.calls("get_weather_forecast", location="奈良", day="tomorrow")
    card = family.mentions("會嗎").card
    assert "明天去奈良好不好" in model.prompts[0].user_text
    assert "可是怕下雨" in model.prompts[0].user_text
    assert "rain 10:00–13:00" in told()["days"]["2027-01-05 Tue"]
    assert card.title == "日本・奈良"


def test_without_listening_the_model_has_nothing_to_go_on(bot, family, model):
    assert not any(chatter(family))
    assert not family.mentions("會嗎").cards
    assert "奈良" not in str(model.prompts[-1].messages) + bot.everything_stored()


@pytest.fixture
def rain_plan(family, model, sky, clock, plans_trip, told):
    """On Tuesday evening the family plans a Wednesday that turns wet at 14:00."""

    def rain_plan():
        sky.set_weather(rain=NO_RAIN)
        sky.set_weather(KYOTO, WEDNESDAY, rain=range(14, 24))
        plans_trip(family.mentions)
        clock.set("2027-01-05T19:00+09:00")
        stops = ["清水寺", "伏見稻荷"]
        model.calls(
            "plan_day", location="京都", day="tomorrow", must_see=stops, little_walking=True
        )
        return family.mentions("明天想去清水寺跟伏見稻荷"), told()

    return rain_plan


def asks_for_shelter(family, model):
    model.calls("find_places", location="清水寺", indoor=True, day="2027-01-06")
    return family.mentions("下雨的話有備案嗎 阿嬤不能走太多")


def test_outdoor_stops_come_before_the_rain_with_a_word_on_steps(rain_plan, model):
    seen, plan = rain_plan()
    outdoors = [stop for stop in plan["stops"].values() if stop["indoor"] is False]
    assert {stop["name"] for stop in outdoors} == {"清水寺", "伏見稻荷大社"}
    assert all(stop["time"][-5:] <= "14:00" for stop in outdoors)
    assert plan["date"] == "Wed 2027-01-06"
    assert "階梯" in seen.card.text
    assert "阿嬤" in model.prompts[-1].user_text.partition("</chat>")[0]


def test_indoor_places_are_checked_for_that_days_opening(family, model, configure, rain_plan, told):
    configure["google_places_api_key"] = "key"
    rain_plan()
    seen = asks_for_shelter(family, model)
    cards = list(told()["cards"].values())
    assert all(card["indoor"] and card["km"] < 3 and "open_now" not in card for card in cards)
    assert cards[0]["Wed 2027-01-06"] == ["11:00–22:00"]
    assert "Sample Place 2" not in seen.card.text  # It rests on Wednesdays.
    assert "1月6日週三 11:00–22:00" in seen.card.text


def test_with_no_source_of_hours_that_days_opening_is_unknown(family, model, rain_plan, told):
    rain_plan()
    seen = asks_for_shelter(family, model)
    cards = told()["cards"].values()
    assert {(card["indoor"], card["Wed 2027-01-06"]) for card in cards} == {(True, "unknown")}
    assert "請先確認 1月6日週三" in seen.text
    assert "營業時間不明" in seen.card.text


def test_one_briefing_at_japan_time_follows_the_trip_and_ends_with_it(
    family, model, clock, plans_trip, told
):
    plans_trip(family.mentions)
    clock.set("2027-01-04T19:00+09:00")
    model.calls("manage_schedule", action="briefing", time="07:00")
    family.mentions("每天早上七點跟我們說天氣")
    model.calls("manage_schedule", action="briefing", time="07:30")
    seen = family.mentions("改7點半")
    assert len(told()["schedules"]) == 1
    assert "07:30（東京時間）" in seen.card.text
    assert any("停止" in label for label in seen.labels)
    model.calls("manage_schedule", action="show")
    assert "1月8日週五" in family.mentions("回台灣就不用了").card.text

    sent = {}
    for day in range(5, 11):
        for time in ("07:00", "07:30", "08:30"):
            clock.set(f"2027-01-{day:02}T{time}+09:00")
            if briefing := family.gets_what_is_due():
                sent[day, time] = briefing.card.title[-2:]
    assert sent == {(5, "07:30"): "難波"} | {(day, "07:30"): "京都" for day in (6, 7, 8)}


def test_a_briefing_that_the_push_allowance_cannot_cover_says_so(
    family, model, line, clock, configure, plans_trip
):
    configure.update(monthly_pushes=10, chat_share=1)
    line.member_counts[FAMILY] = 5
    plans_trip(family.mentions)
    clock.set("2027-01-04T19:00+09:00")
    model.calls("manage_schedule", action="briefing", time="07:00").then_says("好")
    warning = family.mentions("每天早上七點跟我們說天氣").text
    assert all(part in warning for part in ("⚠️", "2", "4"))
