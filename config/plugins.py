"""Reads PLUGINS_FILE, which lists MCP servers in the `mcpServers` form of desktop clients."""

import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    ValidationError,
    model_validator,
)

from config.operator_file import read_operator_file
from config.settings import Settings, SettingsError
from config.spelling import variables_in_file

MAX_FILE_BYTES = 100_000
MAX_PLUGINS = 10

_VARIABLE = re.compile(r"\$\{(\w+)\}")


def _expand_variable(match: re.Match[str]) -> str:
    name = match[1]
    if name.lower() in Settings.model_fields:
        raise ValueError(f"{name} is the bot's own setting; give the plugin a variable of its own")
    value = os.environ.get(name) or variables_in_file().get(name)
    if not value:
        raise ValueError(f"{name} is not set in the environment or .env")
    return value.strip()


def _plugin_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,29}", name):
        raise ValueError("a name is up to 30 of A-Z, 0-9, - and _, and starts with a letter")
    return name


Text = Annotated[str, AfterValidator(lambda text: _VARIABLE.sub(_expand_variable, text))]
# One name, or a list of them.
Names = Annotated[
    list[Annotated[str, Field(min_length=1)]],
    BeforeValidator(lambda names: [names] if isinstance(names, str) else names or []),
]


class PluginEntry(BaseModel):
    # Unknown keys are refused: a misspelt userArgument would leave identity to the model.
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)

    type: Literal["stdio", "http", "streamable-http"] | None = None
    command: Text = ""
    args: list[Text] = []
    env: dict[str, Text] = {}
    cwd: Path = Path()
    url: Text = ""
    headers: dict[str, Text] = {}
    disabled: bool = False
    tools: list[str] | None = None
    """The tools to offer. None offers them all."""
    read_only: bool | Names = Field(False, alias="readOnly")
    """The tools that change nothing, whatever the plugin says. True means all of them."""
    user_arguments: Names = Field([], alias="userArgument")
    """The arguments that the bot fills in with the asking user's LINE ID."""
    model_arguments: Names = Field([], alias="modelArguments")
    """The arguments that look like a user's ID, but that the model may fill in."""

    def is_read_only(self, tool: str) -> bool:
        return self.read_only if isinstance(self.read_only, bool) else tool in self.read_only

    @model_validator(mode="after")
    def _has_one_address(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError('give either "command" or "url"')
        if self.url:
            HttpUrl(self.url)
        return self


class _File(BaseModel):
    servers: dict[Annotated[str, AfterValidator(_plugin_name)], PluginEntry] = Field(
        alias="mcpServers", max_length=MAX_PLUGINS
    )


def read_plugins(path: Path) -> dict[str, PluginEntry]:
    """Return the enabled plugins. Each runs in the file's folder, so paths can be relative."""
    text = read_operator_file("PLUGINS_FILE", path, MAX_FILE_BYTES)
    try:
        servers = _File.model_validate(json.loads(text, object_pairs_hook=_unique_keys)).servers
    except ValidationError as error:
        # Built by hand because pydantic's own message repeats the values, tokens included.
        fault = "; ".join(
            f"{'.'.join(map(str, each['loc'])) or 'the top level'}: {each['msg']}"
            for each in error.errors()[:5]
        )
    except ValueError as error:
        fault = f"it is not valid JSON: {error}"
    except RecursionError:
        fault = "it is nested too deeply"
    else:
        folder = path.expanduser().resolve().parent
        return {
            name: entry.model_copy(update={"cwd": folder / entry.cwd})
            for name, entry in servers.items()
            if not entry.disabled
        }
    raise SettingsError(f"PLUGINS_FILE: {path}: {fault}")


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _value in pairs).items():
        if count > 1:
            raise ValueError(f"{key!r} appears twice")
    return dict(pairs)
