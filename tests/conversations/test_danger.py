"""What someone in danger is told, with no model. All messages are model-written."""

import pytest

from agent.matcher.emergency import match_emergency
from domain.chat import Preferences
from domain.dialogue import compact_json
from domain.place import Place
from places.gazetteer import Gazetteer
from scripts.support.cards import assert_valid, texts
from simulator.standins.jma import Jma
from tests.support.travellers import links
from views.view import present
from views.wording import Words, catalogue

KYOTO = (35.01, 135.77)
INN = Place(34.99, 135.76, "Example Inn", "Asia/Tokyo", "JP", "JP-26", kind="landmark")
ADDRESS = "京都市下京区見本町1-2"
DROP = (
    "If it is shaking: drop, cover your head and hold on. Do not run outside. "
    "Expect aftershocks, and do not use lifts."
)
ALARMS = [
    ("en", "earthquake!"),
    ("en", "Earthquake"),
    ("en", "omg the building is shaking"),
    ("ja", "地震だ"),
    ("ja", "揺れてる！"),
    ("zh-TW", "地震了怎麼辦"),
    ("th", "แผ่นดินไหว"),
    ("ru", "землетрясение! что делать"),
    ("en", "지진이야"),
]


@pytest.mark.parametrize("has_pin", [True, False])
@pytest.mark.parametrize(("language", "alarm"), ALARMS)
def test_an_earthquake_gets_advice_before_any_report(chat, language, alarm, has_pin):
    if has_pin:
        chat.pins(*KYOTO)
    assert chat.says(alarm).text.startswith(catalogue(language).get(DROP, DROP))


def test_a_cry_of_tsunami_is_sent_to_high_ground(chat):
    chat.pins(*KYOTO)
    assert chat.says("津波だ").text.startswith("海や川の近くにいる場合は")


def test_a_question_about_several_hazards_is_understood(chat, model):
    assert "沖縄" in chat.says("沖縄に台風や警報は出てる？").text
    assert not model.requests


@pytest.fixture
def show(kit, clock):
    def show(name, question="", language="en", **arguments):
        kit.question = question
        view = present(kit.run(name, **arguments), Words(language, clock()))
        assert_valid(view)
        return view

    return show


def test_a_strong_near_earthquake_goes_before_a_rain_warning(show, standins):
    standins[Jma].warns("Kyoto")
    standins[Jma].shakes(35.0, 135.7, 6.4)
    view = show("get_alerts", "any warnings?", location="Kyoto")
    quake, advice, rain = view.summary.splitlines()[:3]
    assert "M6.4" in quake
    assert advice == DROP
    assert rain.startswith("⚠️ Heavy rain")
    assert view.is_urgent
    assert texts(view.card["body"])[0].startswith("Earthquake")


def test_a_tsunami_warning_goes_before_the_earthquake(show, standins):
    standins[Jma].warns_of_tsunami("510", "Osaka")
    standins[Jma].shakes(34.5, 135.3, 7.4)
    view = show("get_alerts", location="Osaka")
    assert view.summary.startswith("Leave the coast")
    assert DROP in view.summary
    assert "Tsunami" in texts(view.card["body"])[0]


@pytest.mark.parametrize(
    "quake", [(35.0, 135.7, 3.1), (38.0, 141.0, 6.1), (35, 135.7, 6.4, {}, 600)]
)
def test_a_small_far_or_old_earthquake_does_not_lead(show, standins, quake):
    standins[Jma].shakes(*quake)
    view = show("get_alerts", "any earthquakes in Kyoto?", location="Kyoto")
    assert DROP not in view.summary
    assert DROP in texts(view.card)


@pytest.mark.parametrize(
    ("number", "cry"),
    [
        *(
            ("110", cry)
            for cry in (
                "a man is trying to get into my room",
                "有人想闖進我的房間",
                "有人在撬门",
                "知らない人が部屋に入ろうとしています",
                "มีคนพยายามเข้าห้อง",
                "кто-то ломится в дверь",
                "도둑이야",
            )
        ),
        *(
            ("119", cry)
            for cry in (
                "there's smoke in the corridor",
                "房間有煙",
                "走廊都是烟",
                "部屋から煙が出ています",
                "ควันเต็มห้อง",
                "в номере дым",
                "불이야",
                "살려 주세요",
                "도와주세요",
                "구급차",
            )
        ),
    ],
)
def test_an_intruder_smoke_and_korean_cries_are_heard(chat, number, cry):
    chat.pins(*KYOTO)
    assert links(chat.says(cry))[0] == f"tel:{number}"


@pytest.mark.parametrize(
    "text",
    [
        "can I smoke in the room?",
        "I'm trying to get into my room",
        "房間有煙灰缸嗎",
        "今晚有很多煙火嗎",
        "湯煙が出ている温泉",
        "이불이야",
        "문화재",
        "ห้องมีควันบุหรี่",
    ],
)
def test_their_harmless_neighbours_are_not(kit, clock, text):
    assert not match_emergency(text, kit.chat, kit.context.providers[Gazetteer], clock())


@pytest.mark.parametrize(
    "cry", ["I smell gas", "有瓦斯味", "闻到煤气味", "ガス臭い", "ได้กลิ่นแก๊ส", "пахнет газом"]
)
def test_gas_is_not_called_a_fire(show, kit, cry):
    kit.change_chat(default_place=INN)
    view = show("show_emergency", cry, need="fire")
    assert view.summary.startswith("Use no flames or switches.")
    assert "ガス漏れです" in view.summary
    assert "火事" not in view.summary + compact_json(view.card)


@pytest.mark.parametrize("has_staff", [True, False])
def test_the_operators_guests_get_its_address_and_its_staff(show, kit, configure, has_staff):
    configure.update(bot_address=ADDRESS, staff_user_ids=["U" + "9" * 32] * has_staff)
    kit.change_chat(default_place=INN)
    view = show("show_emergency", "fire!")
    assert ADDRESS in view.summary
    assert ADDRESS in texts(view.card)
    assert ("call_staff" in compact_json(view.card)) == has_staff


def test_a_guest_who_is_elsewhere_is_not_given_the_address(show, kit, configure):
    configure.update(bot_address=ADDRESS)
    pin = Place(35.003, 135.778, "Gion", "Asia/Tokyo", "JP", kind="pin")
    kit.change_chat(default_place=INN, preferences=Preferences(pin=pin))
    view = show("show_emergency", "fire!")
    assert ADDRESS not in view.summary + compact_json(view.card)


def test_only_a_visitor_is_told_what_to_say_and_how_it_sounds(show, kit):
    kit.change_chat(default_place=INN)
    assert "Keisatsu o yonde kudasai." in texts(show("show_emergency", need="police").card)
    local = show("show_emergency", language="ja", need="police")
    assert "警察を呼んでください" not in local.summary + compact_json(local.card)


def test_the_steps_for_a_lost_passport_are_told_once(show, kit):
    kit.change_chat(default_place=INN)
    view = show("show_emergency", need="passport")
    assert (view.summary + compact_json(view.card)).count("Report the passport") == 1


def test_an_alarm_is_answered_while_waiting_for_staff(configure, request):
    configure.update(staff_user_ids=["U" + "9" * 32], bot_location="Kyoto")
    chat = request.getfixturevalue("chat")
    chat.says("staff")
    seen = chat.says("地震だ")
    assert seen.text.startswith(catalogue("ja")[DROP])
    assert "tel:119" in links(seen)
