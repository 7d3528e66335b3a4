"""Trouble told in plain words, with no model. All messages are model-written."""

import pytest

from tools.emergency.needs import needs_in

BANGKOK, TOKYO, TAIPEI = (13.75, 100.5), (35.68, 139.76), (25.04, 121.55)


@pytest.mark.parametrize(
    "text",
    [
        *("crashed my scooter, lots of blood", "a dog bit my son", "I think her leg snapped"),
        *("騎車摔倒流很多血", "阿嬤從樓梯跌下來", "孩子被开水烫到", "バイクで転んで足が動かない"),
        *("รถล้ม หัวแตก", "ลูกหายใจไม่ออก", "ลูกไม่หายใจ", "разбился на байке, много крови"),
        *("муж сломал ногу", "we had an accident on the way to the waterfall", "胸口很痛快來"),
    ],
)
def test_an_injury_gets_the_ambulance_number(chat, text):
    chat.pins(*BANGKOK)
    assert "1669" in chat.says(text).text


@pytest.mark.parametrize(
    "text",
    [
        *("my phone was stolen", "I can't find my daughter", "our little boy has disappeared"),
        *("小孩走丟了怎麼辦", "手机被偷了", "找不到我兒子", "子供が迷子になった", "財布をすられた"),
        *("息子がいなくなった", "ลูกหาย", "หาลูกไม่เจอ", "โดนล้วงกระเป๋า", "украли телефон"),
        *("не могу найти дочку", "сын пропал на пляже"),
    ],
)
def test_a_theft_or_a_missing_person_gets_the_police_number(chat, text):
    chat.pins(*TOKYO)
    assert "110" in chat.says(text).text.splitlines()[0]


@pytest.mark.parametrize(
    "text",
    ["my son lost his hat", "媽媽找不到飯店", "ลูกหายป่วยแล้ว", "сын потерял шапку", "ลูกค้าหาย"],
)
def test_a_lost_thing_is_no_missing_person(text):
    assert needs_in(text) == []


def test_a_working_model_still_answers_a_theft_itself(chat, model):
    model.says("Block the SIM first.")
    assert chat.says("my phone was stolen").text == "Block the SIM first."


def test_a_word_for_a_symptom_in_a_weather_question_is_no_emergency(chat):
    assert not chat.says("how much snow fell in Sapporo today?").cards


@pytest.mark.parametrize("pin", [None, BANGKOK])
@pytest.mark.parametrize(
    "text",
    [
        *("я не в Таиланде, а во Вьетнаме, нужна скорая", "我不在泰國 在越南 叫救護車"),
        *("not in Thailand, Vietnam! need an ambulance", "タイじゃなくてベトナム 救急車を呼んで"),
        "ไม่ได้อยู่ไทย อยู่เวียดนาม เรียกรถพยาบาล",
    ],
)
def test_a_denied_country_never_leads(chat, text, pin):
    if pin:
        chat.pins(*pin)
    before, number, _ = chat.says(text).text.partition("115")
    assert number
    assert "1669" not in before


def test_saying_where_you_are_leads_over_the_pin(chat):
    chat.pins(*TOKYO)
    text = chat.says("I am in Thailand now, need an ambulance").text
    assert text.index("1669") < text.index("119")


@pytest.mark.parametrize(
    "text",
    [
        *("我女兒在美國 要打幾號叫救護車", "my mom in Canada collapsed", "娘がアメリカで倒れた"),
        *("ลูกอยู่อเมริกา หมดสติ", "дочь в Канаде, нужна скорая", "my son in Boston fainted"),
    ],
)
def test_another_persons_country_is_shown_too(chat, text):
    chat.pins(*TAIPEI)
    ours, theirs, *_ = chat.says(text).text.splitlines()
    assert "119" in ours
    assert "911" in theirs


def test_a_restaurant_named_after_a_country_adds_no_number(chat):
    chat.pins(*TAIPEI)
    assert "1669" not in chat.says("我爸在泰國餐廳昏倒了").text


def test_laos_has_numbers(chat):
    assert "1195 for an ambulance, 1191 for police" in chat.says("Laos emergency number").text
