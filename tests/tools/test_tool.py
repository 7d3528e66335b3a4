from typing import Any, Literal

import pytest
from pydantic import BaseModel

from domain.results import BadArguments, PlainResult
from tools import catalogue
from tools.context import PlaceName
from tools.tool import Tool, tool


class Leg(BaseModel):
    city: str
    nights: int = 1


@tool()
def book(
    context,
    location: PlaceName,
    seat: Literal["aisle", "window"] = "aisle",
    legs: list[Leg] | None = None,
) -> PlainResult:
    """Books a
    seat."""
    return PlainResult({})


def test_the_schema_is_compact():
    assert (book.spec.name, book.spec.description) == ("book", "Books a seat.")
    leg = {
        "type": "object",
        "properties": {"city": {"type": "string"}, "nights": {"type": "integer"}},
        "required": ["city"],
    }
    assert book.spec.parameters == {
        "type": "object",
        "properties": {
            "location": {"type": "string"},
            "seat": {"type": "string", "enum": ["aisle", "window"]},
            "legs": {"type": "array", "items": leg},
        },
        "required": ["location"],
    }


def test_null_means_the_default():
    parsed = book.parse('{"location":" Nara ","seat":null,"legs":[{"city":"Uji","nights":null}]}')
    assert parsed == {"location": "Nara", "seat": "aisle", "legs": [Leg(city="Uji")]}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ('{"location": "Na', "Invalid JSON"),
        ("[]", "object"),
        ("", "location: Field required"),
        ('{"location": "Nara", "seat": "roof"}', "seat: Input should be"),
        ('{"location": "Nara", "colour": 1}', "colour: Extra"),
        ("[" * 7000, "Invalid JSON"),
        (" " * 9000, "over 8000"),
    ],
    ids=range(7),
)
def test_bad_arguments_name_the_cause(arguments, cause):
    with pytest.raises(BadArguments, match=cause):
        book.parse(arguments)


def test_an_unknown_tool_is_a_result(kit):
    assert kit.run("teleport").facts()["status"] == "bad_arguments"


class Tree(BaseModel):
    branches: list["Tree"]


@pytest.mark.parametrize(
    "kind", [dict, dict[str, int], int | str, Any, object, set[str], tuple[int, str], Tree, Tool]
)
def test_an_unsupported_parameter_type_is_named(kind):
    def pack(context, luggage: kind):
        """Pack."""

    with pytest.raises(TypeError, match=r"Tool pack: the parameter `luggage.*one of these types"):
        tool()(pack)


@pytest.mark.parametrize("function", [lambda context, luggage: 0, lambda context, *luggage: 0])
def test_a_parameter_with_no_type_is_named(function):
    with pytest.raises(TypeError, match="luggage` is not supported"):
        tool()(function)


@pytest.mark.parametrize("needs_tap", [False, True])
def test_changes_true_makes_the_change_once(bot, chat, model, needs_tap):
    rung = []

    @tool(changes=True, needs_tap=needs_tap)
    def ring_bell(context) -> PlainResult:
        """Ring the bell."""
        rung.append(1)
        return PlainResult({"status": "rung"})

    bot.components.toolbox.add([ring_bell])
    model.calls("ring_bell").then_says("All right.")
    asked = chat.says("ring the bell")
    if needs_tap:
        assert not rung
        chat.taps("Confirm", on=asked)
        chat.taps("Confirm", on=asked)
    assert ("All right." in asked.text) != needs_tap
    assert rung == [1]


def no_docstring(context): ...


def no_context(size: int):
    """Book."""


def returns_a_dict(context) -> dict:
    """Book."""


@pytest.mark.parametrize(
    ("function", "cause"),
    [(no_docstring, "docstring"), (no_context, "`context`"), (returns_a_dict, "ToolResult")],
)
def test_a_slip_in_a_tool_is_named_at_start(function, cause):
    with pytest.raises(TypeError, match=cause):
        tool()(function)


def test_a_tool_that_needs_a_tap_is_a_change():
    @tool(needs_tap=True)
    def ring_bell(context):
        """Ring the bell."""

    assert ring_bell.changes({})


def test_two_tools_cannot_share_a_name(monkeypatch):
    monkeypatch.setattr(catalogue, "TOOLS", (book, book))
    with pytest.raises(TypeError, match="Two tools have the name book"):
        catalogue.configured_tools(None)
