"""Whose emergency number a chat is given."""

import pytest

from tests.support.travellers import links

TAIPEI, OSAKA, BANGKOK = (25.05, 121.54), (34.67, 135.5), (13.75, 100.5)


def dialled(seen):
    return [link.removeprefix("tel:") for link in links(seen) if link.startswith("tel:")]


@pytest.mark.parametrize(
    ("pin", "cry"),
    [
        (TAIPEI, "我爸在南京東路昏倒了"),
        (TAIPEI, "我們在泰國餐廳，朋友噎到了"),
        (TAIPEI, "we're in Austin's room and he is not breathing"),
        (OSAKA, "アメリカ村で友達が倒れた"),
        (OSAKA, "my son Austin is not breathing"),
        (OSAKA, "แม่หมดสติที่ร้านอาหารไทย"),
        (OSAKA, "друг из Москвы не дышит"),
    ],
)
def test_a_name_inside_a_sentence_does_not_move_the_pin(chat, pin, cry):
    chat.pins(*pin)
    assert dialled(chat.says(cry)) == ["119", "110"]


@pytest.mark.parametrize(
    ("cry", "labelled"),
    [
        ("我們從台北來曼谷玩，媽媽叫不醒", ["泰國 1669", "台灣 119"]),
        ("คนไทยหมดสติที่โตเกียว", ["ญี่ปุ่น 119", "ไทย 1669"]),
    ],
)
def test_with_no_evidence_each_named_country_is_listed(chat, cry, labelled):
    lines = chat.says(cry).text.splitlines()
    assert [line.partition(" · ")[0] for line in lines[1:3]] == labelled


def test_a_model_that_makes_no_call_leaves_no_card_for_a_guessed_country(chat, model):
    model.says("請打 1669。")
    seen = chat.says("我們從台北來曼谷玩，媽媽叫不醒")
    assert seen.card.title == "緊急電話"
    assert dialled(seen)[:2] == ["1669", "119"]


def test_the_model_may_choose_among_the_places_named(chat, model):
    model.calls("show_emergency", location="曼谷 (Bangkok, TH)", ambulance_now=True)
    assert dialled(chat.says("我們從台北來曼谷玩，媽媽叫不醒")) == ["1669", "191", "199"]


@pytest.mark.parametrize("location", ["USA", "country:US"])
def test_a_country_that_the_model_made_up_is_only_a_candidate(chat, model, location):
    model.calls("show_emergency", location=location)
    assert chat.says("my dad looks very grey").card.title == "Emergency numbers"


def test_a_models_location_that_conflicts_with_the_pin_shows_both(chat, model):
    chat.pins(*TAIPEI)
    model.calls("show_emergency", location="南京", ambulance_now=True)
    assert dialled(chat.says("我爸在南京東路昏倒了")) == ["119", "120"]


@pytest.mark.parametrize(
    "cry",
    [
        *("I'm in Vietnam and my dad collapsed", "我在越南，媽媽昏倒了", "我们在越南，妈妈晕倒了"),
        *("ベトナムにいます。父が倒れた", "อยู่เวียดนาม แม่หมดสติ", "мы во Вьетнаме, папа не дышит"),
    ],
)
def test_saying_where_one_is_counts_and_a_pin_elsewhere_is_shown_too(chat, cry):
    assert dialled(chat.says(cry)) == ["115", "113", "114"]
    chat.pins(*TAIPEI)
    assert dialled(chat.says("he is not breathing")) == ["119", "110"]
    assert set(dialled(chat.says(cry))) == {"119", "115"}


@pytest.mark.parametrize(
    ("reply", "numbers"),
    [
        *((reply, ["119", "112"]) for reply in ("Korea", "韓國", "ソウルです", "เกาหลี", "в Корее")),
        ("I'm in Vietnam", ["115", "113", "114"]),
        ("im in the us", ["911", "911"]),
    ],
)
def test_a_typed_country_answers_the_card(chat, reply, numbers):
    chat.says("emergency")
    assert dialled(chat.says(reply)) == numbers


def test_the_need_outlasts_the_question_and_the_country_outlasts_the_answer(chat, clock):
    chat.says("the hotel is on fire")
    assert chat.says("Vietnam").text.startswith("Get out, then call 114 now")
    assert chat.says("my dad collapsed").text.startswith("Call 115 now")
    clock.advance(hours=5)
    assert chat.says("emergency").card.title == "Emergency numbers"


def test_a_tapped_country_is_remembered(chat):
    chat.says("emergency")
    chat.taps("Thailand")
    assert dialled(chat.says("my dad collapsed")) == ["1669", "191", "199"]


def test_another_question_after_the_card_is_not_taken_for_a_country(chat):
    chat.says("emergency")
    assert dialled(chat.says("Seoul weather")) == []


@pytest.mark.parametrize(
    ("cry", "number"),
    [("แม่หมดสติ", "1669"), ("โดนปล้น", "191"), ("ไฟไหม้", "199"), ("พาสปอร์ตหาย ทำไงดี", "191")],
)
def test_each_need_leads_with_its_own_number(chat, cry, number):
    chat.pins(*BANGKOK)
    seen = chat.says(cry)
    assert dialled(seen)[0] == number
    assert number in seen.messages[0]["text"]


def test_a_lost_passport_leads_to_the_police_and_a_consulate_whatever_the_model_passes(chat, model):
    chat.pins(*OSAKA)
    model.calls("show_emergency")
    seen = chat.says("พาสปอร์ตหายตั้งแต่เมื่อวาน พรุ่งนี้ต้องบินกลับ")
    assert dialled(seen)[0] == "110"
    assert "สถานกงสุล" in seen.messages[0]["text"]
    assert "パスポートをなくしました。" in seen.card.text


@pytest.mark.parametrize(
    ("pin", "numbers"),
    [
        ((22.101, 113.536), {"999", "120"}),  # Hengqin, across the water from Macao.
        ((47.56, 7.59), {"144", "112"}),  # Basel.
        ((1.29, 103.85), {"995", "999"}),  # Central Singapore, which is far from Johor.
    ],
)
def test_near_a_border_both_countries_are_shown(chat, pin, numbers):
    chat.pins(*pin)
    assert set(dialled(chat.says("my dad collapsed"))) == numbers


def test_the_operators_country_counts_below_what_the_guest_tells_us(chat, configure):
    configure["bot_location"] = "Kyoto"
    assert chat.says("my son Austin is not breathing").text.startswith("Call 119 now")
    assert dialled(chat.says("I'm in Vietnam")) == ["115", "113", "114"]
    chat.pins(*BANGKOK)
    assert dialled(chat.says("emergency")) == ["1669", "191", "199"]
