"""Checks a plugin's JSON schemas, and trims them for the model."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from domain.dialogue import compact_json
from domain.results import BadArguments
from language.folding import fold
from tools.tool import Arguments

Schema = Mapping[str, Any]

MAX_SCHEMA_LENGTH = 8000
# OpenAI refuses the whole request over one of these at the top of a schema.
_UNSENT_AT_TOP = {"anyOf", "oneOf", "allOf", "not", "enum", "$schema", "title"}
# Matched against a name's folded letters, so that user_id, userId and USER-ID are one.
_USER_ID = re.compile(
    r"(user|customer|member|guest|account|owner|client|buyer|person|patient|sender|^line"
    r"|用户|使用者|会员|顾客|客户|ユーザー?)(u{0,2}ids?|identifier|编号|番号)$"
    r"|^(line)?(uid|user|username|customer|member)$"
)


def is_like_a_user_id(name: str, user_arguments: Collection[str]) -> bool:
    """Whether an argument seems to say whose data is wanted."""
    letters = _letters(name)
    return bool(_USER_ID.search(letters)) or letters in map(_letters, user_arguments)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def argument_names(schema: Any) -> Iterator[str]:
    """Yield the name of every argument, at any depth."""
    if isinstance(schema, dict):
        if isinstance(properties := schema.get("properties"), dict):
            yield from properties
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from argument_names(part)


def schema_fault(schema: Schema) -> str | None:
    from jsonschema import SchemaError

    if len(compact_json(schema)) > MAX_SCHEMA_LENGTH:
        return f"its schema is over {MAX_SCHEMA_LENGTH} characters"
    try:
        _dialect(schema).check_schema(dict(schema))
    except (SchemaError, RecursionError):
        return "its schema is not valid"
    return None


def _dialect(schema: Schema) -> Any:
    # This comes with the MCP SDK, which is optional.
    from jsonschema import Draft202012Validator, validators

    return validators.validator_for(schema, default=Draft202012Validator)


def validator_of(
    schema: Schema, user_arguments: Collection[str]
) -> Callable[[Arguments], Arguments]:
    """Build the check of a model's arguments. It drops any user ID that was not asked for."""
    from referencing import Registry

    visible = without(schema, user_arguments)
    # With an empty registry, a $ref to a URL is never fetched.
    validator = _dialect(schema)(visible, registry=Registry())

    def check(given: Arguments) -> Arguments:
        # Nulls were dropped in parsing, but a plugin may require an argument that can be null.
        arguments = dict.fromkeys(visible["required"]) | {
            name: value
            for name, value in given.items()
            if name in visible["properties"] or not is_like_a_user_id(name, user_arguments)
        }
        for fault in validator.iter_errors(arguments):
            raise BadArguments(f"{fault.json_path}: {fault.message}"[:300])
        return arguments

    return check


def without(schema: Schema, arguments: Collection[str]) -> dict[str, Any]:
    """Return the schema without these arguments."""
    properties = schema.get("properties", {})
    return dict(schema) | {
        "type": "object",
        "properties": {name: field for name, field in properties.items() if name not in arguments},
        "required": [name for name in schema.get("required", ()) if name not in arguments],
    }


def for_model(schema: Schema, user_arguments: Collection[str]) -> Schema:
    """Return the schema that the model is sent."""
    visible = without(schema, user_arguments)
    return {key: _with_items(value) for key, value in visible.items() if key not in _UNSENT_AT_TOP}


def _with_items(schema: Any) -> Any:
    """Give every array in the schema an `items`, without which OpenAI refuses it."""
    if isinstance(schema, list):
        return [_with_items(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    default: dict[str, Any] = {"items": {}} if schema.get("type") == "array" else {}
    return default | {key: _with_items(value) for key, value in schema.items()}
