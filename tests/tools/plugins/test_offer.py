import random
import re

import pytest

from config.plugins import PluginEntry
from tools.plugins.offer import offer_of
from tools.plugins.results import RemoteTool


def remote(name, *arguments, **nested):
    properties = {each: {"type": "string"} for each in arguments} | nested
    return RemoteTool(name, "", {"type": "object", "properties": properties}, False, True)


def offer(*tools, **entry):
    return offer_of("shop", PluginEntry(command="x", **entry), tools)


@pytest.mark.parametrize(
    "argument",
    ["userId", "USER-ID", "uid", "line_user_id", "customerIds", "member", "會員編號", "ユーザーID"],
)
def test_a_tool_that_takes_someones_id_waits_for_the_operator(argument):
    tools = remote("orders", "user_id"), remote("points", argument)
    undecided = offer(*tools, userArgument="user_id")
    assert list(undecided.tools) == ["shop__orders"]
    assert argument in undecided.left_out[0].cause
    assert len(offer(*tools, userArgument=["user_id", argument]).tools) == 2
    assert len(offer(*tools, userArgument="user_id", modelArguments=[argument]).tools) == 2


def test_an_id_that_the_bot_cannot_fill_in_is_not_left_to_the_model():
    nested = remote("search", "holder", filter={"properties": {"Holder": {"type": "string"}}})
    assert offer(nested, userArgument="holder").tools == {}


def test_other_arguments_are_left_to_the_model():
    assert offer(remote("book", "order_id", "guests", "owner", "uuid", "airline_id")).tools


@pytest.mark.parametrize(
    ("marked", "read_only"), [(True, 2), (["read"], 1), ("read", 1), (False, 0), (None, 0)]
)
def test_the_operator_can_mark_tools_read_only(marked, read_only):
    tools = offer(remote("read"), remote("write"), readOnly=marked).tools.values()
    assert sum(tool.is_read_only and not tool.is_destructive for tool in tools) == read_only


def test_a_name_that_the_plugin_lacks_is_reported():
    assert [each.tool for each in offer(remote("read"), readOnly=["raed"]).left_out] == ["raed"]


def test_no_two_names_collide_and_a_model_accepts_each():
    for seed in range(30):
        rng = random.Random(seed)
        parts = ["查", "訂", "ก", "я", ".", "_", " ", "a", "long" * 15]
        names = {"".join(rng.choices(parts, k=rng.randrange(1, 4))) for _ in range(12)}
        offered = offer(*map(remote, names)).tools
        assert {tool.name for tool in offered.values()} == names
        assert all(re.fullmatch(r"shop__[\w-]{1,58}", name, re.ASCII) for name in offered)
