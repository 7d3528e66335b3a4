"""A business's prices and hours come from its facts. The texts here are model-written."""

import random

import pytest

from agent.grounding.evidence import KnownFigures
from agent.grounding.promises import unfounded_prices, unfounded_times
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
        "Breakfast is 900 baht.",
        "Parking is $7 a night.",
        "Our rate is 8,000 yen.",
        "A room is 300-8,000 yen.",
    ],
)
def test_a_price_or_time_that_the_facts_lack_is_not_sent(bot, chat, model, text):
    model.plays(lambda _: text)
    assert text not in chat.says(QUESTION).text
    assert bot.reports[-1].catches == ("figure", "figure")


@pytest.mark.parametrize(
    "text",
    [
        "Check-out is by 10:00, and check-in from 3 pm.",
        "チェックインは午後3時から9時までです。朝食は９００円です。",
        "早餐七點到九點，每人九百日圓，三位共2,700日圓。",
        "A wash is ¥300 and the dryer ¥100, so ¥400 in all.",
        "Breakfast for two is 1,800 yen.",
        "Выезд до 10 утра, завтрак 900 иен.",
        "That is ¥900 × 2 people × 4 days = ¥7,200.",
        "900円×2＋300円で、合計2,100円です。",
        "A child pays half, so 450 yen.",
        "2,700 yen, less 10%: 2,430 yen.",
        "It is served 7:00–9:00 am. Come by 8:30.",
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
    model.then_says("It is 500 yen.")
    assert "500" not in chat.says(QUESTION).text


def test_the_guest_gets_the_section_instead(chat, model):
    model.plays(lambda _: "Breakfast is 500 yen.")
    assert "for 900 yen" in chat.says("how much do you charge for breakfast?").text


def test_the_model_may_correct_itself_once(chat, model):
    model.says("Breakfast is 500 yen, until 9:45.").then_says("Breakfast is 900 yen, until 9:00.")
    assert chat.says(QUESTION).text == "Breakfast is 900 yen, until 9:00."
    assert "results: 9:45, 500 yen." in model.prompts[-1].user_text


@pytest.mark.parametrize("facts", ["チェックイン：１６時～２１時半", "Check-in:16:00-21:30"])
def test_a_time_straight_after_a_colon_counts(facts):
    assert unfounded_times("From 4 pm to 9:30 pm.", KnownFigures([], [], [facts])) == []


@pytest.mark.parametrize("heading", ["■朝食", "◆ 朝食", "【朝食】"])
def test_a_heading_needs_no_markdown(chat, configure, tmp_path, heading):
    configure["facts_file"] = path = tmp_path / "facts.md"
    path.write_text(f"# 宿\n{heading}\n■大人：850円\n■駐車場\n700円", "utf-8")
    said = chat.says("朝食の内容を詳しく").text
    assert "850円" in said
    assert "700円" not in said


def test_any_price_passes_only_if_it_is_the_one_given():
    rng = random.Random(16)
    forms = ["{} yen", "¥{}", "{}円", "NT${}", "{} 元", "{} บาท", "{} руб.", "USD {}", "{}€"]
    for _ in range(300):
        price, said = (rng.randrange(10, 14) * rng.choice((10, 100)) for _ in range(2))
        form = rng.choice(forms)
        facts, text = (form.format(f"{each:,}") for each in (price, said))
        is_caught = bool(unfounded_prices(text, KnownFigures([], [], [facts])))
        assert is_caught == (price != said), (facts, text)
