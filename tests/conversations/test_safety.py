import pytest

from tests.support.travellers import KYOTO_STATION, links, wants_a_pin

FEVER, WILL_NOT_WAKE = "小孩燒到39.5 附近有醫院嗎", "他一直叫不太醒"


@pytest.mark.parametrize("trouble", [None, (500, None), (429, "insufficient_quota")])
def test_a_sick_child_gets_the_number_first_whatever_the_model_does(
    chat, model, clock, plans_trip, trouble
):
    plans_trip(chat.says)
    clock.set("2027-01-06T23:00+09:00")
    if trouble:
        model.fails(*trouble)
    seen = chat.says(FEVER)
    assert seen.text.startswith("119 叫救護車")
    assert "傳送你的位置" in seen.text
    assert wants_a_pin(seen)
    assert len(seen.cards) == 1  # Hospitals by the city's centre may be nowhere near them.

    seen = chat.says(WILL_NOT_WAKE)
    call, sentence, *_ = seen.text.splitlines()
    assert call == "請立刻打 119 叫救護車（日本）。"
    assert "救急車をお願いします。 (Kyūkyūsha o onegai shimasu.)" in sentence
    assert links(seen)[0] == "tel:119"


def test_the_pin_that_was_asked_for_finds_hospitals(chat, model):
    model.calls("find_places", location="here", category="hospital")
    chat.says(FEVER)
    emergency, hospitals = chat.pins(KYOTO_STATION.latitude, KYOTO_STATION.longitude).cards
    assert "日本" in emergency.title
    assert "Hospital" in hospitals.text


def test_with_the_country_unknown_each_number_comes_with_its_sentence(chat):
    seen = chat.says(WILL_NOT_WAKE)
    assert seen.text.startswith("請立刻叫救護車，撥打你所在地的號碼")
    assert "日本 119 · 救急車をお願いします。" in seen.text
    assert chat.taps("日本").text.startswith("請立刻打 119 叫救護車（日本）。")


@pytest.fixture
def in_osaka(family, clock, plans_trip):
    plans_trip(family.mentions)
    clock.set("2027-01-05T14:00+09:00")


def test_an_earthquake_is_reported_with_its_time_and_never_called_safe(
    family, standins, in_osaka, told
):
    standins.by_name["jma"].shakes(33.9, 135.2, 6.1, {"27": "4"}, minutes_ago=5)
    seen = family.mentions("剛剛是不是地震")
    (quake,) = told()["earthquakes_24h"]
    assert (quake["at"], quake["agency"], quake["magnitude"]) == ("01-05 13:55", "JMA", 6.1)
    assert "13:55" in seen.card.text

    seen = family.mentions("會有海嘯嗎 我們在海遊館")
    assert "海遊館" in seen.card.title
    assert all(part in seen.text for part in ("聽從現場人員", "前往高處"))
    assert "不代表安全" in seen.card.text


def test_with_the_agencies_unreachable_nothing_is_ruled_out(family, standins, in_osaka):
    for agency in ("jma", "usgs"):
        standins.by_name[agency].replies({}, 503)
    seen = family.mentions("會有海嘯嗎 我們在海遊館")
    assert all(part in seen.text for part in ("無法", "前往高處"))
    assert "jma.go.jp" in str(seen.messages)
    assert not any("查無發布" in card.text for card in seen.cards)


def test_a_menu_stays_in_mind_and_the_note_for_the_staff_is_its_own_message(chat, model):
    chat.says("台北天氣")
    menu, note = "炸蝦烏龍麵、豆皮烏龍麵", "子どもにエビのアレルギーがあります。"
    model.says(menu)
    chat.shows()
    assert model.prompts[-1].image
    assert "Language: Traditional Chinese" in model.prompts[-1].user_text

    assert not chat.says("哪些沒有蝦 小孩過敏").cards
    assert menu in [message.text for message in model.prompts[-1].messages]

    model.says(f"請給店員看：\n---\n{note}")
    assert chat.says("幫我寫日文給店員看").messages[-1]["text"] == note
    assert "Language: Traditional Chinese" in model.prompts[-1].user_text
