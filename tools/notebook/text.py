"""Cleans and measures text that a chat asks to have saved."""

import re

from domain.results import BadArguments
from tools.context import ToolContext
from views.text import clip

_SPACES_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f]+")


def one_line(text: str) -> str:
    return _SPACES_AND_CONTROLS.sub(" ", text).strip()


def check_length(context: ToolContext, argument: str, text: str, limit: int) -> None:
    """Raise BadArguments, with the cause in the user's language, if the text is too long."""
    words = context.words
    if len(text) > limit:
        cause = words(
            "“{text}” is too long to save. The limit is {limit} characters.",
            text=clip(text, 20),
            limit=limit,
        )
        raise BadArguments(f"{argument}: at most {limit} characters. Shorten it.", cause)
