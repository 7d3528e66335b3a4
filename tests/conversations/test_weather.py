from datetime import date

import pytest

from domain.place import Point
from tests.support.travellers import NAMBA, NARA, links
from tests.support.weather import KYOTO, NO_RAIN, OSAKA, TAIPEI

SUNDAY, MONDAY, TUESDAY = (date(2027, 1, day) for day in (3, 4, 5))
JIUFEN = Point(25.11, 121.844)


def test_typos_then_a_follow_up_then_a_comparison_on_the_same_day(chat, model, sky, told):
    sky.set_weather(OSAKA, MONDAY, low=1, high=8)
    sky.set_weather(TAIPEI, MONDAY, low=13, high=18)
    model.calls("get_weather_forecast", location="大阪", day="tomorrow")
    card = chat.says("大版明天天汽如何").card
    assert (card.title, "1月3日週日" in card.text) == ("日本・大阪", True)

    seen = chat.says("後天ㄋ")
    assert "日本・大阪 1月4日週一" in seen.text
    assert "厚外套" in seen.text

    card = chat.says("要帶羽絨衣ㄇ 跟台北比差幾度").card
    assert told()["high"] == "台灣・台北 is 10° warmer"
    assert told()["low"] == "台灣・台北 is 12° warmer"
    assert all(part in card.text for part in ("大阪 · 台北", "1月4日", "1～8°C", "13～18°C"))


def test_a_namesake_is_asked_about_and_the_choice_settles_its_airport(chat, model):
    assert chat.says("松山天氣").labels == ["台灣台北市・松山", "日本愛媛縣・松山"]
    assert chat.says("日本那個").card.title == "日本愛媛縣・松山"
    model.calls("get_current_weather", location="松山機場")
    assert chat.says("那機場呢").card.title == "日本愛媛縣・松山機場"


def test_lunar_new_year_is_beyond_the_forecast_and_gets_past_years(chat, model, told):
    for message in ("過年去北海道天氣怎樣", "農曆的啦 初一到初五", "所以會下雪齁"):
        seen = chat.says(message)
        assert "札幌" in seen.card.title
        assert "往年平均，不是預報" in seen.card.text
        assert "2月6日週六 – 2月10日週三 還太遠" in seen.text
    assert "days_with_snow" in told()["places"][0]["past_years"]


@pytest.mark.parametrize(("overnight_rain", "is_icy"), [(NO_RAIN, False), (range(4), True)])
def test_a_voice_note_then_an_hour_with_ice_only_after_rain(
    chat, model, sky, clock, overnight_rain, is_icy
):
    clock.set("2027-01-06T20:00+09:00")
    sky.set_weather(low=-3, high=5, wind=15, rain=NO_RAIN)
    sky.set_weather(day=date(2027, 1, 7), rain=overnight_rain)
    model.hears("啊明天金閣寺那邊會不會很冷")
    assert chat.speaks().text.startswith("🎤 我聽到：「啊明天金閣寺那邊會不會很冷」")

    seen = chat.says("早上八點")
    assert "金閣寺 1月7日週四 08:00" in seen.text
    assert "−1°C (體感 −5°)" in seen.text
    assert "−5°" in seen.card.text
    assert ("結冰" in seen.text) is is_icy


def test_japanese_follow_ups_keep_the_day_and_move_the_place_and_hours(chat, model, sky, told):
    sky.set_weather(rain=NO_RAIN)
    sky.set_weather(JIUFEN, MONDAY, rain=range(18, 21))
    seen = chat.says("あさっての台北の天気おしえて")
    assert seen.text.startswith("傘はいりません。")
    assert "台北 1月4日(月)" in seen.text

    seen = chat.says("九份は？")
    assert seen.text.startswith("傘が必要です。")
    assert "九份 1月4日(月)" in seen.text

    card = chat.says("夕方から行くけど傘いる？").card
    assert list(told()["hours"]) == ["17:00", "18:00", "19:00", "20:00", "21:00"]
    assert "rain 18:00–21:00" in told()["days"]["2027-01-04 Mon"]
    assert "九份" in card.title
    assert "Language: Japanese" in model.prompts[-1].user_text


def test_thai_slang_keeps_the_day_and_takes_snow_from_the_forecast(chat, model, sky, told):
    sky.set_weather(day=MONDAY, low=-6, high=-1, rain=range(9, 12))
    assert "อาทิตย์ 3 ม.ค." in chat.says("พรุ่งนี้โตเกียวหนาวมั้ยย").card.text
    seen = chat.says("มะรืนล่ะ")
    assert all(part in seen.text for part in ("โตเกียว", "จันทร์ 4 ม.ค.", "−6…−1°C"))
    chat.says("มีหิมะเยอะป่าว 555")
    assert "snow 09:00–12:00" in told()["days"]["2027-01-04 Mon"]


@pytest.mark.parametrize(
    ("rain_in_kyoto", "verdict"), [(range(10, 15), "Nara"), (NO_RAIN, "A tie")]
)
def test_fahrenheit_is_kept_for_a_later_comparison(chat, model, sky, told, rain_in_kyoto, verdict):
    sky.set_weather(low=0, high=10, rain=NO_RAIN, cloud=0)
    sky.set_weather(KYOTO, TUESDAY, rain=rain_in_kyoto)
    sky.set_weather(NARA, TUESDAY, high=15)
    seen = chat.says("wether in kyoto tmrw")
    assert "Kyoto, Japan, Sun, Jan 3: Clear sky 0–10°C." in seen.text
    assert "32–50°F" in chat.says("in F pls").card.text

    card = chat.says("kyoto or nara, which is drier tue?").card
    title, when, decision, *_ = (line for line in card.text.splitlines() if len(line) > 2)
    assert (title, when) == ("Kyoto · Nara", "Tue, Jan 5 · °F")
    assert decision.startswith(verdict)
    assert told()["high"] == "Nara, Japan is 9° warmer"


def test_with_the_forecast_down_there_is_a_link_and_no_figure(chat, model, sky, standins, told):
    sky.replies({}, 503)
    standins.by_name["met_norway"].replies({}, 503)
    seen = chat.says("will it really rain in taroko tomorrow")
    assert told()["status"] == "unavailable"
    assert "unavailable" in seen.text
    assert links(seen) == ["https://www.cwa.gov.tw/"]
    assert not seen.cards

    assert not chat.says("just guess").cards
    assert "unavailable" in model.prompts[-1].messages[1].text

    model.calls("search_web", query="Taroko National Park trail closures")
    chat.says("are the trails open?")
    assert "cannot confirm" in told()["note"]


@pytest.mark.parametrize(
    ("rain", "decision"),
    [(range(3, 6), "No umbrella needed for now."), (range(6, 9), "Take an umbrella.")],
)
def test_rain_while_everyone_sleeps_needs_no_umbrella_at_dinner(chat, sky, clock, rain, decision):
    clock.set("2027-01-04T20:40+09:00")
    sky.set_weather(rain=NO_RAIN)
    sky.set_weather(day=TUESDAY, rain=rain)
    assert chat.pins(NAMBA.latitude, NAMBA.longitude).text.startswith(decision)


@pytest.mark.parametrize(("low", "is_advised"), [(2, True), (15, False)])
def test_a_coat_is_advised_only_when_it_feels_cold(chat, sky, low, is_advised):
    sky.set_weather(day=SUNDAY, low=low, high=low + 6)
    assert ("warm coat" in chat.says("Osaka weather tomorrow").text) is is_advised
