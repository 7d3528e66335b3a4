from dataclasses import replace
from itertools import pairwise

import pytest

from agent.models import ModelClient
from agent.models.catalogue import CAUTIOUS, FAMILIES, FREE, Price
from config.settings import Settings
from domain.clock import Deadline
from domain.dialogue import Media, ModelMessage, UserMessage
from tests.support.models import STYLES, asking

LONG = "Answer from the tools. " * 400


def usage_of(model, prompt):
    return model.complete(prompt, Deadline.after(10)).usage


def test_cached_and_written_tokens_have_their_own_prices(server, connect):
    cache = {"cached_tokens": 2000, "cache_write_tokens": 800}
    usage = {"prompt_tokens": 3000, "completion_tokens": 100, "prompt_tokens_details": cache}
    server.replies({"choices": [{"message": {"content": "Dry."}}], "usage": usage})
    expected = (200 * 0.10 + 800 * 0.125 + 2000 * 0.01 + 100 * 0.50) / 1e6
    assert usage_of(connect(), asking()).cost_usd == pytest.approx(expected)


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_chats_share_the_cached_prefix(connect, style):
    model = connect(**style)
    first, second = (usage_of(model, asking(text, instructions=LONG)) for text in ("A?", "B?"))
    assert first.cached_tokens == 0
    assert second.cached_tokens > 0.99 * second.input_tokens
    assert second.cost_usd < first.cost_usd / 4


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_a_chats_history_is_read_from_the_cache_in_its_next_turn(connect, style):
    model, history, cached = connect(**style), [], []
    for number in range(6):
        question = f"Question {number}? " * 50
        asked = UserMessage(f"<chat>\nNow: 10:0{number}\n</chat>\n{question}")
        prompt = replace(asking(instructions=LONG), messages=[*history, asked])
        cached.append(usage_of(model, prompt).cached_tokens)
        history += [UserMessage(question), ModelMessage("Dry.")]
    assert all(later > earlier + 100 for earlier, later in pairwise(cached[1:]))


def test_a_question_is_not_written_to_the_cache(server, connect):
    model = connect()
    usage_of(model, asking("A?", instructions=LONG))
    written = server.billed.written
    usage_of(model, asking("Another question? " * 100, instructions=LONG))
    assert server.billed.written == written


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_the_longest_answer_stays_under_the_bound(server, connect, style):
    model = connect(**style)
    server.least_output_tokens = model.dialect.output_cap
    photo = UserMessage("這是什麼" * 500, Media(b"jpeg", "image/jpeg"))
    for prompt in (asking(), asking("Hi", ModelMessage("Hello."), photo, instructions=LONG)):
        assert 0 < usage_of(model, prompt).cost_usd <= model.most_it_can_cost(prompt)


def test_missing_usage_is_estimated(server, connect):
    server.replies({"choices": [{"message": {"content": "Dry."}}]})
    usage = usage_of(connect(), asking(instructions=LONG))
    assert len(LONG) / 4 < usage.input_tokens < len(LONG) / 2
    assert usage.output_tokens > 0 and usage.cost_usd > 0


@pytest.mark.parametrize(
    ("host", "settings", "price"),
    [
        ("127.0.0.1:8080", {}, FREE),
        ("[::1]", {}, FREE),
        ("192.168.1.5", {}, CAUTIOUS),
        ("ollama:11434", {}, CAUTIOUS),
        ("host.docker.internal", {}, CAUTIOUS),
        ("models.example", {}, CAUTIOUS),
        ("localhost.example", {}, CAUTIOUS),
        ("localhost", {"openai_input_price": 1, "openai_output_price": 2}, Price(1, 1, 2)),
        ("models.example", {"openai_input_price": 0}, Price(0, 0, CAUTIOUS.output)),
        ("localhost", {"openai_model": "openai/gpt-6-luna"}, FAMILIES["gpt-6-luna"].price),
        ("localhost", {"openai_model": "gpt-5.1-2025-11-13"}, FAMILIES["gpt-5.1"].price),
    ],
)
def test_the_price_of_a_model(host, settings, price):
    given = {"openai_base_url": f"http://{host}/v1", "openai_model": "qwen3"} | settings
    assert ModelClient(Settings(**given)).pricing.price == price
