"""Cries that no single phrase shows, and laughter. All messages are model-written."""

import random

import pytest

from agent.matcher.emergency import match_emergency
from domain.chat import Chat
from domain.language import LANGUAGES
from places.gazetteer import Gazetteer
from tests.tools.emergency.test_cries import CRIES
from tools.emergency.needs import needs_in
from tools.emergency.patterns import has_laughter

BANGKOK = (13.75, 100.5)
POLICE, FIRE, AMBULANCE = "191", "199", "1669"
HEARD = {
    FIRE: ["fire at Paris Baguette!!", "big fire next door", "kitchen fire 3rd floor!!"],
    POLICE: [
        *("someone is breaking into our airbnb", "a man is trying to break in"),
        *("知らない男につけられてる 怖い", "変な人がついてくる", "有人在撬我們的門"),
        *("有个男的一直跟着我 好怕", "มีคนเดินตาม กลัวมาก", "кто-то ломится в номер"),
        *("за мной идёт какой-то мужик", "some guy won't leave and I'm scared"),
        *("forgot my passport on the train", "護照忘在計程車上", "タクシーにパスポートを忘れた"),
        *("ลืมพาสปอร์ตไว้ในแท็กซี่", "оставил паспорт в такси"),
        *("有人一直跟著我", "which police number do I call"),
    ],
    AMBULANCE: [
        *("朋友被一個人捅了", "เพื่อนโดนแทง", "друга ударили ножом", "who do I call"),
        *("grandpa looks grey, what number should we call", "阿公怪怪的 要打幾號"),
        *("父の様子がおかしい 何番に電話すればいい", "ยายซึมมาก โทรเบอร์อะไร", "куда мне звонить"),
    ],
}


@pytest.mark.parametrize(("text", "number"), [(t, n) for n, each in HEARD.items() for t in each])
def test_it_gets_its_number_with_no_model(chat, text, number):
    chat.pins(*BANGKOK)
    assert number in chat.says(text).text


@pytest.mark.parametrize(
    "text",
    [
        *("can we take a break in Kyoto", "do people take a lunch break in Spain", "被砍價了"),
        *("I'm afraid it will rain", "six months left on my passport", "有人知道天氣嗎"),
        *("how many people visit over spring break in Miami", "กลัวฝนตก"),
        *("有人知道明天天氣嗎 好怕下雨", "I'm afraid the following day will rain"),
    ],
)
def test_ordinary_talk_needs_no_service(text):
    assert needs_in(text) == []


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("this pad thai is fire, call the police lol", "If this is an emergency: Call 191"),
        ("錢包大失血 快叫救護車哈哈", "如果真的是緊急狀況："),
        ("仕事が火の車で助けてほしいわw", "本当に緊急の場合："),
        ("ช่วยด้วย หิวจะตายแล้ว 555", "หากเป็นเหตุฉุกเฉินจริง: 1669"),
        ("спасите, цены просто грабёж)))", "Если это действительно экстренный случай: 1669"),
    ],
)
def test_laughter_makes_the_reply_conditional(chat, text, opening):
    chat.pins(*BANGKOK)
    seen = chat.says(text)
    assert seen.text.startswith(opening)
    assert seen.cards


@pytest.mark.parametrize(
    "text",
    [
        *("ช่วยด้วย ห้อง 555", "help, call 555 0100", "I'm w my dad", "助けて wifiがない"),
        *(
            "помогите (отель (3 этаж))",
            "Lola collapsed",
            "我在哈爾濱 救命",
            "地図はwww.example.com",
        ),
    ],
)
def test_a_number_a_name_or_a_bracket_is_not_laughter(text):
    assert not has_laughter(text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_laughter_leaves_a_cry_its_calls_and_gives_the_model_a_say(kit, clock, language):
    gazetteer, chance = kit.context.providers[Gazetteer], random.Random(language)
    for cry in CRIES[language]:
        text = cry + chance.choice([" lol", " 哈哈哈", ")))", " 😂", " ахаха"])
        plain, laughing = (
            match_emergency(each, Chat("", "en"), gazetteer, clock()) for each in (cry, text)
        )
        assert laughing.calls == laughing.without_model == plain.calls, text
        assert not laughing.is_whole, text
