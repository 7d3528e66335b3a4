"""A business's prices and hours come from its facts. The texts here are model-written."""

import random

import pytest

from agent.grounding.evidence import KnownFigures
from scripts.support.server import ROOT

QUESTION = "a question about my stay, for 3 of us"


@pytest.fixture(autouse=True)
def inn(configure):
    configure["facts_file"] = ROOT / "examples" / "guesthouse" / "facts.md"


@pytest.mark.parametrize(
    "text",
    [
        "Check-out is by 13:47.",
        "Check-out is by 10:30.",
        "Check-out is usually at 11 am.",
        "チェックアウトは11時です。",
        "เช็กเอาต์ 12.00 น.",
        "Breakfast costs 500 yen.",
        "Breakfast is ¥1,200.",
        "早餐每人六百元。",
        "อาหารเช้า 850 เยน",
        "Завтрак стоит 1 000 иен.",
        "Our rate is 8,000 yen.",
        "A room is 300-8,000 yen.",
    ],
)
def test_a_price_or_time_that_the_facts_lack_is_not_sent(bot, chat, model, text):
    model.says(text)
    assert text not in chat.says(QUESTION).text
    assert bot.reports[-1].catches == ("figure",)


@pytest.mark.parametrize(
    "text",
    [
        "Check-out is by 10:00, and check-in from 3 pm.",
        "チェックインは午後3時から9時までです。朝食は９００円です。",
        "早餐七點到九點，每人九百日圓，三位共2,700日圓。",
        "A wash is ¥300 and the dryer ¥100, so ¥400 in all.",
        "Breakfast for two is 1,800 yen.",
        "Выезд до 10 утра, завтрак 900 иен.",
        "お風呂は夜11時までです。",
        "Заезд с 3 часов.",
        "Children under six stay free. The station is 10 minutes away.",
        "Kyoto in April is usually 10 to 20°C.",
    ],
)
def test_figures_from_the_facts_are_sent(chat, model, text):
    model.says(text)
    assert chat.says(QUESTION).text == text


def test_an_invented_price_is_caught_after_a_lookup_too(chat, model):
    model.calls("get_current_time", location="Kyoto").then_says("Breakfast is 500 yen.")
    assert "500" not in chat.says(QUESTION).text


def test_the_guest_gets_the_section_instead(chat, model):
    model.says("Breakfast is 500 yen.")
    assert "for 900 yen" in chat.says("how much do you charge for breakfast?").text


def test_any_price_passes_only_if_it_is_the_one_given():
    rng = random.Random(16)
    forms = ["{} yen", "¥{}", "{}円", "NT${}", "{} 元", "{} บาท", "{} руб.", "USD {}", "{}€"]
    for _ in range(300):
        price, said = (rng.randrange(10, 14) * rng.choice((10, 100)) for _ in range(2))
        facts, text = (rng.choice(forms).format(f"{each:,}") for each in (price, said))
        assert KnownFigures([], [], [facts]).supports_prices(text) == (price == said), (facts, text)
