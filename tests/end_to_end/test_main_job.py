"""Questions through real gunicorn, signed webhooks and the stand-ins."""

import json
import uuid

import pytest
import requests

from scripts.support.seen import Seen
from scripts.support.server import Server
from simulator.standins.line import LineStandIn
from simulator.standins.openai import OpenAIStandIn
from simulator.standins.server import StandIns
from simulator.webhooks import signed, user

pytestmark = pytest.mark.xdist_group("one_server")


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with StandIns() as standins:
        line, model = standins[LineStandIn], standins[OpenAIStandIn]
        settings = standins.addresses | {
            "line_channel_secret": line.channel_secret,
            "line_channel_access_token": line.access_token,
            "openai_base_url": model.url,
            "openai_api_key": "sk-test-key",
            "metrics_token": "metrics-token",
            "direct_answers": "false",  # These tests are about the way through the model.
            "contact": "https://example.com",
            "log_level": "debug",
        }
        server = Server(settings, tmp_path_factory.mktemp("server")).start()
        yield standins, server
        server.kill()


@pytest.fixture
def standins(world):
    yield world[0]
    for each in world[0].by_name.values():
        each.recovers()


@pytest.fixture
def server(world):
    return world[1]


@pytest.fixture
def ask(server, line, model):
    asker = "U" + uuid.uuid4().hex
    model.prompts.clear()

    def ask(text):
        count = len(line.sent_to(asker)) + 1
        assert server.post(line.events.text(user(asker), text)) == 200
        sent = line.wait_for_sent(asker, count, 30)[-1]
        assert sent.kind == "reply"
        assert not model.script
        return Seen([sent])

    ask.user_id = asker
    return ask


def results(model):
    return model.prompts[-1].tool_results


def test_current_weather(ask, model, line):
    model.calls("get_current_weather", location="Boston").then_says("**Mild** in Boston.")
    answer = ask("What is the weather like in Boston?")
    assert answer.text == "Mild in Boston."
    assert answer.card.title == "Boston, Massachusetts, United States"
    assert "Open-Meteo" in answer.card.text
    assert results(model)[-1]["place"] == answer.card.title
    assert ask.user_id in [each.chat_id for each in line.loading]


def test_time(ask, model):
    model.calls("get_current_time", location="Boston").then_says("It is morning in Boston.")
    assert "Boston" in ask("What time is it in Boston?").card.text
    assert "Boston" in json.dumps(results(model)[-1])


def test_weather_then_advice(ask, model):
    model.calls("get_current_weather", location="北京").then_says("适合去公园散步。")
    answer = ask("北京天气怎么样?推荐些适合的户外活动吧")
    assert answer.text == "适合去公园散步。"
    assert "北京" in answer.cards[-1].title
    assert "Simplified Chinese" in model.prompts[-1].user_text


def test_forecast_with_advice_per_day(ask, model):
    model.calls("get_weather_forecast", location="北京", days=5).then_says(
        "- 周六：爬山\n- 周日：骑车"
    )
    answer = ask("北京未来几天的天气怎么样?根据每天的天气情况推荐一些适合的户外活动吧")
    assert answer.text == "• 周六：爬山\n• 周日：骑车"
    assert len(results(model)[-1]["days"]) == 5
    assert "北京" in answer.cards[-1].title


def test_places(ask, model):
    model.calls("find_places", location="台北").then_says("這幾個最有名。")
    carousel = ask("台北好玩地方在哪裡?").card
    assert len(carousel.bubbles) >= 3
    assert "https://www.google.com/maps/" in json.dumps(carousel.json)


def test_places_with_an_empty_result(ask, model, standins):
    for name in ("wikidata", "wikipedia"):
        standins.by_name[name].replies({"batchcomplete": True})
    standins.by_name["photon"].replies({"type": "FeatureCollection", "features": []})
    model.calls("find_places", location="斗六").then_says("推薦去我編出來的公園。")
    answer = ask("斗六好玩地方在哪裡?")
    assert results(model)[-1]["status"] == "nothing_found"
    assert "沒有找到" in answer.text
    assert not answer.cards


def test_no_tool(ask, model):
    model.says("主要靠数值天气预报。")
    answer = ask("目前的天气预报是基于什么原理做的预测呢？")
    assert (answer.text, answer.cards) == ("主要靠数值天气预报。", [])
    assert [prompt.tool_results for prompt in model.prompts] == [[]]


def test_follow_up_from_memory_after_a_restart(ask, model, server):
    model.calls("get_current_weather", location="无锡").then_says("无锡多云。")
    assert "无锡" in ask("无锡天气怎么样?").card.title
    assert server.terminate() == 0
    server.start()
    assert "苏州" in ask("那苏州呢?").card.title
    model.says("都不错。")
    ask("你更推荐去哪个")
    assert [each.text for each in model.prompts[-1].messages[:2]] == [
        "无锡天气怎么样?",
        "无锡多云。",
    ]


def test_two_calls_at_once(ask, model):
    model.calls("get_weather_forecast", location="京都", day="tomorrow")
    model.and_calls("get_weather_forecast", location="奈良", day="tomorrow").then_says("奈良。")
    card = ask("京都和奈良哪裡比較不會下雨?").card
    assert "京都" in card.text
    assert "奈良" in card.text
    assert [result["place"][-2:] for result in results(model)[-2:]] == ["京都", "奈良"]


def test_the_200_does_not_wait_for_the_model_and_chats_run_side_by_side(server, line, model):
    slow, quick = ("U" + uuid.uuid4().hex for _ in range(2))
    model.replies({}, 400, times=1, delay=3)
    first, second = (line.events.text(user(slow), text) for text in ("tell a joke", "Paris time"))
    assert server.post(first, second) == 200
    assert server.post(line.events.text(user(quick), "Rome time")) == 200
    (other,) = line.wait_for_sent(quick)
    in_order = line.wait_for_sent(slow, 2, 30)
    assert [each.reply_token for each in in_order] == [first["replyToken"], second["replyToken"]]
    assert other.at < in_order[0].at


def test_a_chunked_body_over_the_limit_gets_413(server, line):
    body, headers = signed([{"padding": "x" * 1_100_000}], line.channel_secret)
    assert requests.post(f"{server.url}/callback", iter([body]), headers=headers).status_code == 413


def test_metrics_need_the_token(ask, server):
    ask("Lisbon time")
    assert requests.get(f"{server.url}/metrics").status_code == 401
    page = requests.get(f"{server.url}/metrics", headers={"Authorization": "Bearer metrics-token"})
    assert "tabibot_model_spend_usd_total" in page.text


def test_logs_are_json_with_no_text_or_secret(ask, model, server, line):
    model.says("A confidential answer.")
    ask("a confidential question")
    ask("Lisbon time")
    lines = [json.loads(each) for each in server.log.splitlines() if each.startswith("{")]
    assert any(each["message"] == "answered" and each["event_id"] for each in lines)
    for secret in (
        "confidential",
        "sk-test-key",
        line.access_token,
        line.channel_secret,
        ask.user_id,
    ):
        assert secret not in server.log
