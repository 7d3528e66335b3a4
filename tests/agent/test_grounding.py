"""A live figure comes from a tool, and nothing but the answer reaches the user."""

import random

import pytest

from agent.grounding.cleaning import without_reasoning
from agent.grounding.evidence import KnownFigures
from agent.instructions import RULES
from language.numerals import with_digits

WEATHER = '{"place":"Lyon","days":{"2027-01-03 Sun":"rain 14:00–17:00, -2 to 9°, chance 63%"}}'
RATE = '{"date":"2027-01-02","amount":10000,"result":"2,087.4 TWD","rate":"1 JPY = 0.20874 TWD"}'
ZONES = '{"Portland":"04:00 UTC-05:00","Taipei":"17:00 UTC+08:00"}'
HAT = {"action": "add", "items": ["hat"]}


@pytest.mark.parametrize(
    ("result", "text"),
    [
        (WEATHER, "Take an umbrella on Jan 3: rain from 2pm, −2 to 9°C, a 60% chance."),
        (WEATHER, "It reaches 48°F, and is 11 degrees warmer than at night."),
        (WEATHER, "里昂1月3日零下2度到9度，下午兩點開始下雨，降雨機率六成。多穿一點。"),
        (WEATHER, "リヨンは15時ごろ雨、最高９℃です。3時間ほど続きます。もう一度確認してください。"),
        (WEATHER, "ฝนตกเวลา 14.00 น. อุณหภูมิ ๙ องศา"),
        (WEATHER, "Днём около +10°, дождь с 14:00, вероятность 63 %."),
        (WEATHER, "Shops add 10% tax. There is no warning."),
        (RATE, "10,000 yen is about 2,100 TWD, and 100 JPY is 20.87 TWD."),
        (RATE, "三萬五日圓約7,306台幣。"),
        (RATE, "10 000 иен — это 2 087,4 TWD."),
        (ZONES, "Not yet. Try 22:00 in Taipei, which is 09:00 there."),
    ],
)
def test_figures_that_follow_from_a_result_pass(result, text):
    assert KnownFigures([result], ["那三萬五呢"], []).supports(text)


@pytest.mark.parametrize(
    ("result", "text"),
    [
        (WEATHER, "It is 25C in Lyon."),
        (WEATHER, "Expect twenty-five degrees."),
        (WEATHER, "Lows of -9."),
        (WEATHER, "From 2 to 9°C."),
        (WEATHER, "里昂明天二十五度。"),
        (WEATHER, "降水確率は２０％です。"),
        (WEATHER, "Rain starts at 10:00."),
        (WEATHER, "大雨警報が出ています。"),
        (WEATHER, "Будет 20 градусов."),
        (WEATHER, "อุณหภูมิ 31 องศา"),
        (WEATHER, "現在は3時3分です。"),
        (WEATHER, "It is 15:30 there now."),
        (WEATHER, "早上2點開始下雨"),
        (RATE, "10,000 yen is 2,300 TWD."),
        (ZONES, "It is now 22:00 in Taipei and 09:00 there."),
        ('{"status":"unavailable"}', "1 USD = 150 JPY."),
    ],
)
def test_figures_that_do_not_follow_are_caught(result, text):
    assert not KnownFigures([result], [], []).supports(text)


def test_any_temperature_passes_only_if_it_is_near_one_in_the_result():
    rng = random.Random(12)
    forms = ["{}°C", "{} ℃", "{}度", "{} degrees", "{} องศา", "{} градусов", "{}C", "{}°"]
    frames = ["It is {} there.", "明天{}。", "明日は{}です", "พรุ่งนี้ {}", "Завтра {}.", "**{}**"]
    for _ in range(600):
        low, said = rng.randint(-25, 30), rng.randint(-30, 31)
        high = low + rng.randint(0, 12)
        text = rng.choice(frames).format(rng.choice(forms).format(said))
        known = [low, high, low * 1.8 + 32, high * 1.8 + 32]
        is_near = any(abs(said - each) <= 1 for each in known[: 2 if text.count("C") else 4])
        if is_near or not any(abs(said - each) <= 1 for each in known):
            assert KnownFigures([f"{low} to {high}°"], [], []).supports(text) == is_near, (
                text,
                low,
            )


@pytest.mark.parametrize(
    ("spelt", "digits"),
    [
        ("三万五", "35000"),
        ("一百零五", "105"),
        ("二十五", "25"),
        ("3.5万", "35000"),
        ("2万3000", "23000"),
        ("1,234.5", "1234.5"),
        ("forty two", "42"),
    ],
)
def test_numerals(spelt, digits):
    assert with_digits(spelt) == digits


@pytest.mark.parametrize(
    "written",
    [
        "reasoning</think>Go in spring.",
        "<thinking>hm</thinking>Go in spring.",
        "[THINK]hm[/THINK]Go in spring.",
        "<think>a</think>Go in <think>b</think>spring.",
        "Go in spring.<think>and then",
        "<chat>\nLanguage: English.\n</chat>\nGo in spring.",
        "<|channel|>analysis<|message|>hm<|end|><|channel|>final<|message|>Go in spring.",
    ],
)
def test_reasoning_is_dropped(written):
    assert without_reasoning(written) == "Go in spring."


def test_an_echo_of_the_prompt_is_dropped(chat, model):
    echoes = [RULES.split("\n")[1], "九份 (Jiufen, TW)"]
    model.plays(lambda seen: "\n".join([seen.user_text.split("\n")[1], *echoes, "Go in spring."]))
    assert chat.says("best season for cherry blossom?").text == "Go in spring."


def test_an_invented_figure_gives_way_to_codes_summary(bot, chat, model):
    model.calls("get_current_weather", location="Lyon").then_says("It is 47°C in Lyon.")
    seen = chat.says("how are things looking over in the city of silk?")
    assert "47" not in seen.text
    assert "Lyon" in seen.text
    assert seen.card
    assert model.call_count == 2
    assert bot.reports[-1].catches == ("figure",)


@pytest.mark.parametrize("text", ["It is 25C.", "It is sunny."])
def test_after_a_failed_lookup_no_weather_is_sent(chat, model, text):
    model.calls("get_current_weather", location="Xqzzyville").then_says(text)
    seen = chat.says("how are things over there in the far north?")
    assert text not in seen.text
    assert "could not find" in seen.text


@pytest.mark.parametrize(
    "question", ["Could you tell me if Lyon has nice weather?", "리옹 날씨 어때?"]
)
def test_with_no_lookup_the_model_is_asked_again_with_a_tool_required(
    chat, model, configure, question
):
    configure["openai_api_style"] = "chat"
    chat.says("hello")
    model.says("It is sunny and 25C in Lyon.").then_calls("get_current_weather", location="Nice")
    model.then_says("See the card.")
    seen = chat.says(question)
    assert "25C" not in seen.text
    assert seen.cards


def test_a_model_that_will_not_look_up_gets_nothing_through(chat, model):
    model.plays(lambda _: "Today it is sunny and 25C in Lyon.")
    seen = chat.says("리옹 날씨 어때?")
    assert [prompt.tool_choice for prompt in model.prompts] == ["auto", "required"]
    assert "25" not in seen.text
    assert "rather not guess" in seen.text


@pytest.mark.parametrize(
    "text",
    [
        "Water boils at 100°C.",
        "Kyoto in April is usually sunny, at 10 to 20°C.",
        "Museums there tend to open at 9:00.",
        "Which city do you mean?",
    ],
)
def test_general_knowledge_passes_with_no_extra_call(chat, model, text):
    model.says(text)
    assert chat.says("tell me something useful").text == text
    assert model.call_count == 1


@pytest.mark.parametrize(
    "form",
    ["{}", "<tool_call>{}</tool_call>", "```json\n{}\n```", "<|tool_call|>[{}]", "One moment. {}"],
)
def test_a_call_written_as_text_is_run(chat, model, form):
    model.says(form.format('{"name": "get_current_time", "arguments": {"location": "Lima"}}'))
    model.then_says("See the card.")
    seen = chat.says("is my cousin awake?")
    assert seen.text == "See the card."
    assert "Lima" in seen.card.title


def test_a_written_call_that_cannot_be_run_is_not_shown(chat, model):
    model.plays(lambda _: 'get_current_time(location="Lima")')
    assert "get_current_time" not in chat.says("is my cousin awake?").text


def test_a_change_that_awaits_a_tap_is_not_claimed(chat, model):
    model.calls("search_web", query="hats").then_calls("manage_list", **HAT).then_says("Added.")
    seen = chat.says("look into it and note it down")
    assert "Added" not in seen.text
    assert "Nothing has changed yet" in seen.text


def test_a_lookup_that_the_model_retried_fails_once(chat, model):
    for name in ("Xqzzy", "Xqzzi", "Xqzy"):
        model.calls("get_current_weather", location=name)
    model.then_says("No luck.")
    assert chat.says("how are things in that village?").text.count("could not find") == 1
