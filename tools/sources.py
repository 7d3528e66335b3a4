"""Finds the earlier messages that a call draws on."""

import re
from collections.abc import Iterator
from typing import Any

from domain.dialogue import ToolCall
from language.folding import fold
from store.provenance import Provenance, fingerprints
from tools.context import ToolContext

# The model words these itself, so a match with an earlier message would be chance.
_IS_REWORDED = re.compile("action|kind|list_name|units?|language|.*day|time")
# A place's English hint, its coordinates, and dates.
_ADDED_BY_US = re.compile(r" \([^()]*, [A-Z]{2}\)$| @-?[\d.]+,-?[\d.]+$|\d{4}-\d\d-\d\d")


def sources_of(call: ToolCall, context: ToolContext) -> tuple[str, ...]:
    """Return the ids of the messages whose unsending must take this call's changes back."""
    chat, provenance = context.chat, context.store[Provenance]
    texts = [_ADDED_BY_US.sub("", text) for text in _texts(call.values)]
    pointers = {fold(text) for text in texts} & {"here", "there", "trip", "home", "hotel"}
    texts = [text for text in texts if fold(text) not in pointers]
    sources = {*context.sources, *provenance.sources_of(chat.id, texts, context.question)}
    if "here" in pointers:
        sources |= provenance.pin_message(chat.id)
    if "there" in pointers:
        sources |= set(next((t.message_ids[:1] for t in chat.turns[::-1] if t.places), ()))
    # This may complete a request that had to ask which place was meant.
    for turn in reversed(chat.turns):
        is_open = turn.offered_places or turn.calls_awaiting_pin
        if not (is_open and any(each.name == call.name for each in turn.calls)):
            break
        sources |= set(turn.message_ids[:1])
    if not context.question and (words := fingerprints(" ".join(texts))):  # A tap, on some card.
        shown = (t for t in chat.turns[::-1] if t.message_ids and words <= fingerprints(t.answer))
        sources |= set(next((turn.message_ids[:1] for turn in shown), ()))
    return tuple(sorted(sources))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [item for name, item in value.items() if not _IS_REWORDED.fullmatch(name)]
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, str):
        yield value
