"""What is heard as a cry for help, and whose number it gets. All messages are model-written."""

import random

import pytest

from agent.matcher.emergency import match_emergency
from domain.chat import Chat, Preferences
from domain.language import LANGUAGES
from domain.place import Point
from language.folding import fold
from language.lexicon import read_vocabulary
from places.gazetteer import Gazetteer
from scripts.place_tables import read_rows
from tests.support.nonsense import nonsense
from tools.emergency.needs import NEED_WORDS
from tools.emergency.results import EmergencyHelp

CRIES = {
    "zh-TW": ["救命", "我爸昏倒了", "朋友噎到了", "失火了", "緊急", "救護車"],
    "zh-CN": ["救命啊", "妈妈叫不醒", "着火了", "我被抢了", "紧急求助"],
    "ja": ["助けて", "友達が倒れた", "息をしていない", "火事です", "救急車"],
    "th": ["ช่วยด้วย", "แม่หมดสติ", "ไฟไหม้", "โดนปล้น", "ฉุกเฉิน"],
    "en": ["emergency", "my son is not breathing", "it's an emergency", "help me!", "SOS"],
    "ru": ["помогите", "срочно нужна помощь", "папа не дышит", "пожар", "спасите"],
}
IN = {"zh-TW": "在{}", "zh-CN": "在{}", "ja": "{}で", "th": "ที่{}", "en": "in {}", "ru": "в {}"}


@pytest.fixture
def hear(kit, clock):
    gazetteer = kit.context.providers[Gazetteer]
    return lambda text: match_emergency(text, Chat("", "en"), gazetteer, clock())


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_place_or_an_unknown_word_leaves_a_cry_heard_and_the_pin_leading(kit, hear, language):
    chance = random.Random(language)
    pin = kit.context.places.at(Point(25.04, 121.55))
    kit.change_chat(language=language, preferences=Preferences(pin=pin))
    for row in chance.sample(read_rows(), 80):
        name = row.names[LANGUAGES.index(language)]
        unknown = nonsense(chance, language, chance.randint(2, 6))
        parts = [
            chance.choice(CRIES[language]),
            chance.choice([name, IN[language].format(name), unknown, f"{name} {unknown}"]),
        ]
        kit.question = chance.choice([" ", ", "]).join(chance.sample(parts, 2))
        match = hear(kit.question)
        assert match, kit.question
        assert match.calls, kit.question
        result = kit.run("show_emergency", **match.calls[0].values)
        leading = result.country if isinstance(result, EmergencyHelp) else result.likely[0]
        assert leading == "TW", kit.question


@pytest.mark.parametrize(
    "text",
    [
        *("emergency help", "help help", "Help! my friend fell off the bike", "help, fire"),
        *("he's not breathing and we have no insurance", "my dad collapsed, he fell last year"),
        *("he has a history of asthma and now he can't breathe", "ＳＯＳ", "韓國緊急電話"),
        *("what is the emergency number for my trip", "help! I lost my passport on the bus"),
    ],
)
def test_a_real_cry_or_a_request_for_numbers_is_urgent(hear, text):
    assert hear(text).calls[0].name == "show_emergency"


@pytest.mark.parametrize(
    "text",
    [
        *("does insurance cover a heart attack", "心臟病發保險會賠嗎", "I need help"),
        *("help me brainstorm", "how much is an ambulance ride these days", "помогите придумать"),
        "I lost my passport last night so can I still fly tomorrow",
    ],
)
def test_what_may_be_a_cry_is_left_to_the_model_with_the_card_as_fallback(hear, text):
    match = hear(text)
    assert not match.calls
    assert match.without_model[0].name == "show_emergency"


@pytest.mark.parametrize(
    "text",
    [
        *("help", "Help!", "help me buy a ticket", "where is the emergency exit", "緊急地震速報"),
        *("emergency travel insurance", "police station near me", "fire festival in Kyoto"),
        *("助けてくれてありがとう", "票被搶光了", "ทางออกฉุกเฉินอยู่ไหน", "помогите купить билет"),
        *("not an emergency but the heater is broken", "need help, the heater is broken"),
        *("do I need a passport", "911 USD to JPY", "台灣有地震嗎"),
    ],
)
def test_a_mere_mention_is_no_emergency(hear, text):
    assert hear(text) is None


@pytest.mark.parametrize(
    "text",
    ["tsunami! emergency", "地震 救命", "津波 助けて", "แผ่นดินไหว ช่วยด้วย", "цунами, помогите"],
)
def test_a_cry_in_a_disaster_also_checks_the_alerts(hear, text):
    assert [call.name for call in hear(text).calls] == ["show_emergency", "get_alerts"]


def test_no_phrase_has_two_meanings_across_both_files():
    meanings = {}
    matchers = NEED_WORDS.parents[2] / "agent/matcher/vocabulary/emergency.toml"
    for phrase, meaning in read_vocabulary(NEED_WORDS, matchers):
        assert meanings.setdefault(fold(phrase), meaning) == meaning, phrase
