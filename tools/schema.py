"""Derives a tool's argument model and JSON Schema from its function's signature."""

import inspect
from collections.abc import Callable
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, PydanticUserError, TypeAdapter, create_model

from domain.results import ToolResult

MAX_DEPTH = 5
# These cost tokens. Validation still enforces the limits.
_UNSENT = {
    "title",
    "default",
    "minLength",
    "maxLength",
    "$defs",
    "format",
    "exclusiveMinimum",
    "additionalProperties",
    "maxItems",
}
_SUPPORTED = (
    "str, int, float, bool, date, a Literal, a list or BaseModel of those, or one of them | None"
)


def arguments_model(function: Callable[..., object]) -> type[BaseModel]:
    """Build the model that validates every parameter after `context`.

    Raises TypeError for a parameter that a language model could not fill in.
    """
    hints = get_type_hints(function, include_extras=True)
    signature = list(inspect.signature(function).parameters.values())
    if not signature or signature[0].name.lstrip("_") != "context":
        raise TypeError(f"Tool {function.__name__}: its first parameter must be `context`.")
    returned = hints.get("return")
    if isinstance(returned, type) and not issubclass(returned, ToolResult):
        raise TypeError(f"Tool {function.__name__} must return a ToolResult, such as PlainResult.")
    fields: dict[str, Any] = {}
    for each in signature[1:]:
        is_named = each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
        if not (is_named and _is_supported(hints.get(each.name, Any))):
            raise TypeError(
                f"Tool {function.__name__}: the parameter `{each}` is not supported. "
                f"Give it one of these types: {_SUPPORTED}."
            )
        fields[each.name] = (hints[each.name], ... if each.default is each.empty else each.default)
    config = ConfigDict(extra="forbid", str_strip_whitespace=True, allow_inf_nan=False)
    return create_model(function.__name__, __config__=config, **fields)


def schema_of(annotation: Any) -> dict[str, Any]:
    """Return a compact JSON Schema with no references. Raises TypeError if there is none."""
    schema = TypeAdapter(annotation).json_schema()
    return _compact(schema, schema.get("$defs", {}), MAX_DEPTH)


def _is_supported(annotation: Any) -> bool:
    try:
        schema_of(annotation)
    except (TypeError, PydanticUserError):
        return False
    return True


def _compact(schema: dict[str, Any], definitions: dict[str, Any], depth: int) -> dict[str, Any]:
    schema = dict(schema)
    kinds = [kind for kind in schema.get("anyOf", ()) if kind != {"type": "null"}]
    if len(kinds) == 1:
        del schema["anyOf"]
        schema = kinds[0] | schema
    if reference := schema.pop("$ref", None):
        schema = definitions[reference.rpartition("/")[2]] | schema
    if not depth or not isinstance(schema.get("type"), str) or "uniqueItems" in schema:
        raise TypeError("a union, a set, or a type that is nested too deeply")
    if schema["type"] == "array":
        schema["items"] = _compact(schema.get("items", {}), definitions, depth - 1)
    if schema["type"] == "object":
        if "properties" not in schema:
            raise TypeError("a mapping with no fixed keys")
        schema["properties"] = {
            name: _compact(field, definitions, depth - 1)
            for name, field in schema["properties"].items()
        }
    return {key: value for key, value in schema.items() if key not in _UNSENT}
