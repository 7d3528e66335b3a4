"""Rewrites a tool's schema for strict mode, in which the server guarantees valid arguments."""

from collections.abc import Mapping
from typing import Any


def strict_schema(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Return the schema with every property required, and the optional ones nullable."""
    strict = dict(schema)
    if "items" in schema:
        strict["items"] = strict_schema(schema["items"])
    if "properties" in schema:
        required = schema.get("required", ())
        strict["properties"] = {
            name: strict_schema(field) if name in required else _nullable(strict_schema(field))
            for name, field in schema["properties"].items()
        }
        strict["required"] = list(schema["properties"])
    return strict


def _nullable(schema: dict[str, Any]) -> dict[str, Any]:
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [schema["type"], "null"]} | choices
