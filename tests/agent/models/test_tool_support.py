"""Finding out that a server would drop the tools without a word."""

import pytest

from domain.clock import Deadline
from domain.dialogue import ModelError
from simulator.standins.base import Response
from simulator.standins.openai import NO_LIVE_DATA
from tests.support.models import NOW, TIME, asking


def complete(model):
    return model.complete(asking(), Deadline.after(10)).message


def test_a_model_with_no_tool_support_is_prompted_from_the_first_call(server, connect):
    server.drops_tools()
    server.calls(NOW, location="Osaka")
    model = connect()
    assert [call.name for call in complete(model).calls] == [NOW]
    complete(model)
    assert [prompt.api for prompt in server.prompts] == ["prompted", "prompted"]
    assert server.props_requests == 1


def test_a_style_that_the_operator_chose_is_kept(server, connect):
    server.drops_tools()
    assert complete(connect(openai_api_style="chat")).text == NO_LIVE_DATA


def test_a_template_that_cannot_write_calls_gets_prompted_tools(server, connect):
    can = {"supports_tools": True, "supports_tool_calls": False}
    server.props = Response({"chat_template_caps": can})
    complete(connect())
    assert server.prompts[-1].api == "prompted"


def test_llama_cpp_is_offered_only_the_chosen_tool_and_must_call_it(server, connect):
    server.props = Response({"chat_template_caps": {"supports_tools": True}})
    connect().complete(asking(tool_choice=TIME), Deadline.after(10))
    assert server.prompts[-1].tools == (TIME,)
    assert server.prompts[-1].body["tool_choice"] == "required"


@pytest.mark.parametrize(
    ("page", "times_asked"),
    [
        (Response({"chat_template_caps": {"supports_tools": True}}), 1),
        (Response({"total_slots": 1}), 1),
        (Response({}, 404), 1),
        (Response({}, 401), 1),
        (Response("<html>Welcome</html>"), 2),
        (Response({"chat_template_caps": []}), 2),
        (Response({}, 500), 2),
    ],
)
def test_any_other_server_keeps_its_tools_and_is_soon_left_alone(
    server, connect, page, times_asked
):
    server.props = page
    model = connect()
    for _ in range(4):
        complete(model)
    assert {prompt.api for prompt in server.prompts} == {"chat"}
    assert server.props_requests == times_asked


def test_a_server_that_was_still_loading_is_asked_again(server, connect):
    server.props = Response({"error": {"code": 503, "message": "Loading model"}}, 503)
    server.fails(503)
    model = connect()
    for _ in range(2):
        with pytest.raises(ModelError):
            complete(model)
    server.drops_tools()
    server.says("Hello.")
    assert complete(model).text == "Hello."


def test_a_page_that_never_comes_leaves_time_for_the_answer(server, connect):
    server.props = Response({}, delay=3600)
    server.says("Hello.")
    assert connect().complete(asking(), Deadline.after(3)).message.text == "Hello."


def test_a_prompted_model_is_shown_examples_of_the_offered_tools_only(server, connect):
    complete(connect(openai_api_style="prompted"))
    shown = server.prompts[0].instructions
    assert '{"tool":"get_current_weather","arguments":{"location":"Oslo"}}' in shown
    assert "find_places" not in shown
