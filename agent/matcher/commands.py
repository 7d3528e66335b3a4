"""Recognises a message that is one command and nothing else, such as "my trip"."""

from functools import cache

from agent.matcher.reading import VOCABULARY
from domain.dialogue import ToolCall
from language.lexicon import Lexicon, best_reading, left_over, read_vocabulary

MAX_COMMAND_CHARACTERS = 40
_COMMAND = "command "


@cache
def _lexicon() -> Lexicon:
    commands = read_vocabulary(VOCABULARY / "commands.toml")
    requests = read_vocabulary(VOCABULARY / "requests.toml")
    polite = [pair for pair in requests if pair[1] in ("filler", "filler talk", "greeting")]
    return Lexicon([*polite, *((phrase, _COMMAND + meaning) for phrase, meaning in commands)])


def read_command(folded: str) -> ToolCall | None:
    """Return the tool call, if the message is a command and nothing else."""
    if len(folded) > MAX_COMMAND_CHARACTERS:
        return None
    reading = best_reading(_lexicon().find(folded))
    commands = {word.meaning for word in reading if word.meaning.startswith(_COMMAND)}
    if len(commands) != 1 or left_over(folded, reading):
        return None
    name, *values = commands.pop().removeprefix(_COMMAND).split()
    return ToolCall.of(name, **dict(zip(("action", "list_name"), values, strict=False)))
