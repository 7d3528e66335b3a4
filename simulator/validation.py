"""What LINE accepts as the messages of one request.

Where LINE's rule is not known, the strictest reading is taken: lengths are in UTF-16 units,
a blank message is empty, and a field that LINE does not define is a fault. Message types that
the bot never sends (template, imagemap, video, audio, coupon) are refused.
"""

import re
from typing import Any

from simulator.action_rules import action, https_url
from simulator.checks import (
    Fault,
    Rule,
    array,
    by_type,
    degrees,
    in_turn,
    integer,
    record,
    rule,
    string,
    under,
)
from simulator.flex_rules import flex_container

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\w{1,20})\}|[{}]", re.ASCII)
_identifier = string(1000)
_quick_reply_item = record(
    "action", action=action(20, needs_label=True, in_quick_reply=True), imageUrl=https_url
)


def _message(required: str, /, **fields: Rule) -> Rule:
    return record(
        required,
        quickReply=record("items", items=array(by_type({"action": _quick_reply_item}), 1, 13)),
        sender=record(name=string(20), iconUrl=https_url),
        **fields,
    )


def _emojis_are_on_dollars(message: dict[str, Any]) -> bool:
    encoded = message["text"].encode("utf-16-le", "surrogatepass")
    return all(encoded.startswith(b"$\0", 2 * it["index"]) for it in message.get("emojis", ()))


def _placeholders_are_filled(message: dict[str, Any]) -> bool:
    return all(
        found[0] in ("{{", "}}") or found[1] in message.get("substitution", {})
        for found in _PLACEHOLDER.finditer(message["text"])
    )


def _substitutions_fit(substitution: Any) -> bool:
    if not isinstance(substitution, dict):
        return False
    kinds = [isinstance(each, dict) and each.get("type") for each in substitution.values()]
    mentions, emojis = kinds.count("mention"), kinds.count("emoji")
    return mentions + emojis == len(kinds) and max(mentions, emojis) <= 20


_emoji = record(
    "index productId emojiId", index=integer(0), productId=_identifier, emojiId=_identifier
)
_KINDS = {
    "text": in_turn(
        _message("text", text=string(5000), emojis=array(_emoji, 0, 20), quoteToken=_identifier),
        rule(_emojis_are_on_dollars, "each emoji's index must be that of a $"),
    ),
    "textV2": in_turn(
        _message(
            "text",
            text=string(5000),
            substitution=rule(_substitutions_fit, "must be at most 20 mentions and 20 emojis"),
            quoteToken=_identifier,
        ),
        rule(_placeholders_are_filled, "a brace must be doubled, or name a substitution"),
    ),
    "flex": _message("altText contents", altText=string(1500), contents=flex_container),
    "sticker": _message(
        "packageId stickerId", packageId=_identifier, stickerId=_identifier, quoteToken=_identifier
    ),
    "image": _message(
        "originalContentUrl previewImageUrl",
        originalContentUrl=https_url,
        previewImageUrl=https_url,
    ),
    "location": _message(
        "title address latitude longitude",
        title=string(100),
        address=string(100),
        latitude=degrees(90),
        longitude=degrees(180),
    ),
}
_messages = array(by_type(_KINDS), 1, 5)


def find_faults(messages: Any) -> list[Fault]:
    try:
        return under("messages", _messages(messages))
    except RecursionError:
        return [Fault("messages", "boxes are nested too deeply")]


def message_faults(messages: Any) -> list[str]:
    """Return each reason why LINE would refuse these messages, as `path: reason`."""
    return [str(fault) for fault in find_faults(messages)]
