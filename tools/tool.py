"""The `@tool` decorator, which turns a typed function with a docstring into a Tool."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import ValidationError

from config.settings import Settings
from domain.dialogue import CARD_IS_ENOUGH, ToolCall, ToolSpec
from domain.results import BadArguments, ToolResult
from tools.context import ToolContext
from tools.schema import arguments_model, schema_of

Arguments = Mapping[str, Any]
Occasion = Literal["pin", "mention"]
MAX_ARGUMENTS_LENGTH = 8000


def always(_: Any) -> bool:
    return True


def never(_: Any) -> bool:
    return False


@dataclass(frozen=True)
class Tool:
    """A function that the model or a button can call, and what the bot must know about it."""

    spec: ToolSpec
    validate: Callable[[Arguments], Arguments]
    run: Callable[[ToolContext, Arguments], ToolResult]
    is_configured: Callable[[Settings], bool] = always
    """Whether the settings allow it. Otherwise it is not offered."""
    limits: Callable[[Settings], str] = lambda _settings: ""
    """What it cannot do under these settings. The model reads that after its description."""
    changes: Callable[[Arguments], bool] = never
    """Whether a call changes something. It then runs once per event, and never as a guess."""
    needs_tap: Callable[[Arguments], bool] = never
    """Whether the user must confirm the change even when no outside text is in view."""
    confirm_title: str | Mapping[str, str] = ""
    """The heading of its Confirm card, or one heading for each value of `action`."""
    describe: Callable[[ToolContext, Arguments], Sequence[str]] | None = None
    """The lines of its Confirm card, in the user's language. May raise ToolError."""
    is_undoable: Callable[[Arguments], bool] = never
    """Whether the change is small, and made only through `context.rows`. It gets an Undo button,
    and needs a tap only after outside text in this very turn."""
    may_end_turn: Callable[[Arguments], bool] = never
    """Its summary and card can be the whole answer, so the model is offered `card_is_enough`."""
    recognises: Callable[[str, bool], Arguments | None] = lambda _message, _is_from_staff: None
    """The arguments for a message that this tool answers by itself, such as a pasted link."""
    tells_model: Callable[[ToolContext], Iterable[str]] = lambda _context: ()
    """Short lines about the chat that the model sees with every question."""
    is_for_staff: bool = False
    """Only staff, in a private chat, are offered it or can run it."""
    has_outside_text: bool = False
    """Its result holds text that strangers wrote."""
    needs_chat: bool = False
    """It reads or writes a chat's data, so MCP does not serve it."""
    is_offered: bool = True
    """The model may call it. False for one that only buttons and keywords call."""
    subject: str = ""
    """Shared by tools that answer the same question, so that a later call replaces a guess."""
    is_urgent: bool = False
    """It needs no network, never waits behind other calls, and is run again for a new pin."""
    after_pin: Callable[[Arguments], Sequence[ToolCall]] = lambda _arguments: ()
    """More calls to run when a shared location repeats this one."""
    is_never_refused: bool = False
    """It runs even for a user who is flooding the bot or waiting for staff."""
    default_for: Occasion | None = None
    """It answers a shared location, or a mention, that comes with no question."""

    @property
    def is_lookup(self) -> bool:
        """Whether it is a lookup, not a command. A matched command always skips the model."""
        return not (self.needs_chat or self.is_urgent)

    def title_for(self, arguments: Arguments) -> str:
        """Return the untranslated heading of this call's Confirm card, if it has one."""
        titles = self.confirm_title
        return titles if isinstance(titles, str) else titles.get(arguments.get("action", ""), "")

    def parse(self, arguments: str) -> Arguments:
        """Validate a call's JSON and fill in defaults. Raises BadArguments, naming the cause."""
        if len(arguments) > MAX_ARGUMENTS_LENGTH:
            raise BadArguments(f"Arguments are over {MAX_ARGUMENTS_LENGTH} characters.")
        try:
            given = ToolCall(self.spec.name, arguments).parse()
            given.pop(CARD_IS_ENOUGH, None)
            return self.validate(given)
        except ValidationError as error:
            faults = (
                f"{'.'.join(map(str, fault['loc'])) or 'arguments'}: {fault['msg']}"
                for fault in error.errors()[:5]
            )
            raise BadArguments("; ".join(faults)) from None


def tool(*bare: object, **traits: Any) -> Callable[[Callable[..., ToolResult]], Tool]:
    """Turn `def name(context, ...) -> SomeResult` into a Tool.

    `traits` are Tool's fields. Those that are yes-or-no functions also take a bool.
    """
    if bare:
        raise TypeError("Write @tool(), with its brackets.")
    traits.setdefault("changes", traits.get("needs_tap", False))
    for name in ("changes", "needs_tap", "is_undoable", "may_end_turn", "is_configured"):
        if isinstance(traits.get(name), bool):
            traits[name] = always if traits[name] else never

    def define(function: Callable[..., ToolResult]) -> Tool:
        shape = arguments_model(function)
        description = " ".join((function.__doc__ or "").split())
        if not description:
            raise TypeError(f"Tool {function.__name__} needs a docstring, for the model to read.")
        return Tool(
            ToolSpec(function.__name__, description, schema_of(shape)),
            validate=lambda given: dict(shape.model_validate(given)),
            run=lambda context, arguments: function(context, **arguments),
            **traits,
        )

    return define
