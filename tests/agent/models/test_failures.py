import socket
import threading
from contextlib import suppress

import pytest

from agent.models import retries
from agent.models.errors import RequestFailed
from domain.clock import Deadline
from domain.dialogue import ModelError
from tests.support.models import KEY, STYLES, asking


def error_of(model, seconds=10):
    with pytest.raises(ModelError) as caught:
        model.complete(asking("my secret plans"), Deadline.after(seconds))
    return caught.value


@pytest.mark.parametrize(
    ("status", "code", "fault", "tries"),
    [
        (429, "rate_limit_exceeded", "rate_limited", 4),
        (429, "insufficient_quota", "no_credit", 1),
        (429, "project_spend_limit_exceeded", "no_credit", 1),
        (402, None, "no_credit", 1),
        (503, "server_is_overloaded", "server_error", 4),
        (400, "tool_use_failed", "server_error", 4),
        (400, "content_filter", "filtered", 1),
        (400, None, "refused_request", 1),
        (403, None, "bad_key", 1),
    ],
)
def test_only_passing_failures_are_tried_again(server, connect, status, code, fault, tries):
    server.fails(status, code)
    error = error_of(connect())
    assert (error.fault, len(server.requests)) == (fault, tries)
    assert f"HTTP {status}" in error.cure


def test_a_passing_failure_is_survived(server, connect):
    server.fails(429, "slow_down", times=2).then_says("Dry.")
    assert connect().complete(asking(), Deadline.after(10)).message.text == "Dry."


def test_a_long_retry_after_is_not_waited_for(server, connect):
    server.replies({}, 429, headers={"Retry-After": "8"})
    assert (error_of(connect(), seconds=20).fault, len(server.requests)) == ("rate_limited", 1)


@pytest.mark.parametrize("seconds_to_fail", [0, 1, 2, 3, 3.6, 6])
def test_retries_end_within_seven_seconds(monkeypatch, seconds_to_fail):
    waits = []
    monkeypatch.setattr("tenacity.nap.time", clock := type("Clock", (), {}))
    monkeypatch.setattr("domain.clock.time", clock)
    clock.monotonic, clock.sleep = lambda: sum(waits), waits.append

    def attempt():
        waits.append(seconds_to_fail)
        raise RequestFailed(500)

    with pytest.raises(RequestFailed):
        retries.with_retries(attempt, Deadline.after(20))
    assert sum(waits) <= 7


@pytest.mark.parametrize("key", ["sk-wrong-key", "sk-wrong-鍵"])
def test_a_bad_key_is_named_but_not_shown(connect, key):
    error = error_of(connect(openai_api_key=key))
    assert (error.fault, "OPENAI_API_KEY" in error.cure) == ("bad_key", True)
    assert "sk-wrong" not in str(error)


def test_a_server_that_echoes_the_request_leaks_nothing(server, connect):
    echo = f"my secret plans {KEY}"
    server.replies({"error": {"message": echo, "code": echo, "param": KEY}}, 400)
    error = error_of(connect())
    assert "secret" not in str(error) and KEY not in str(error)
    assert error.__cause__ is None and error.__suppress_context__


@pytest.mark.parametrize("name", ["gpt-5-mini", "gpt-5.1-mini"])
def test_a_retired_or_unknown_model(connect, name):
    error = error_of(connect(openai_model=name))
    assert (error.fault, "OPENAI_MODEL" in error.cure) == ("unknown_model", True)


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
@pytest.mark.parametrize(
    "body",
    [
        "<html>Bad gateway</html>",
        "",
        "[" * 5000,
        [],
        {"choices": None, "output": None},
        {"choices": [{"message": 5}], "output": [5]},
        {"error": {"code": 502, "message": "Upstream failed"}},
        'data: {"choices":[{"delta":{}}]}\n\n',
    ],
    ids=range(8),
)
def test_a_garbled_reply_is_a_server_error(server, connect, style, body):
    server.replies(body)
    assert error_of(connect(**style)).fault == "server_error"


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_a_filtered_answer(server, connect, style):
    server.says("Well").cut_off("content_filter")
    assert error_of(connect(**style)).fault == "filtered"


def test_a_trickle_ends_at_the_deadline(connect):
    has_returned, has_run_out = threading.Event(), threading.Event()

    def trickle(listener):
        with suppress(OSError), listener.accept()[0] as peer:
            peer.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n")
            for _ in range(500):
                peer.sendall(b" ")
                if has_returned.wait(0.02):
                    return
            has_run_out.set()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        model = connect(openai_base_url=f"http://127.0.0.1:{listener.getsockname()[1]}")
        (thread := threading.Thread(target=trickle, args=[listener])).start()
        assert error_of(model, seconds=0.2).fault == "timeout"
        assert not has_run_out.is_set()
        has_returned.set()
        thread.join()


def test_a_server_that_is_not_listening(connect):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        error = error_of(connect(openai_base_url=f"http://127.0.0.1:{unused.getsockname()[1]}"))
    assert (error.fault, "OPENAI_BASE_URL" in error.cure) == ("server_error", True)
