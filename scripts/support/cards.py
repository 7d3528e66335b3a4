"""Checks that LINE would take a view, and reads a card as a person would."""

from simulator.validation import message_faults
from views.text import clip, split
from views.view import View


def as_messages(shown):
    """Convert a view, card or message, or a list of any of them, to LINE messages."""
    if isinstance(shown, View):
        return _view_messages(shown)
    if not isinstance(shown, dict):
        return [message for each in shown for message in as_messages(each)]
    if shown.get("type") in ("bubble", "carousel"):
        return [{"type": "flex", "altText": "card", "contents": shown}]
    return [shown]


def _view_messages(view):
    said = split(f"{view.summary}\n\n{view.notice}")
    messages = [{"type": "text", "text": text} for text in said]
    if view.card:
        messages.append(
            {"type": "flex", "altText": clip(view.summary, 1500), "contents": view.card}
        )
    items = [{"type": "action", "action": action} for action in view.buttons if action]
    if items and messages:
        messages[-1]["quickReply"] = {"items": items}
    return messages


def assert_valid(view_or_messages):
    """Assert that an answer keeps to LINE's limits, and that the SDK knows its cards' fields."""
    from linebot.v3.messaging import FlexContainer  # Slow to import, so only when needed.

    messages = as_messages(view_or_messages)
    faults = message_faults(messages)
    assert not faults, "\n".join(faults)
    for card in (message["contents"] for message in messages if message["type"] == "flex"):
        dropped = _leaves(card) - _leaves(FlexContainer.from_dict(card).to_dict())
        assert not dropped, f"line-bot-sdk dropped or changed {dropped}"


def _leaves(value, path=""):
    if not isinstance(value, dict | list):
        return {(path, value)}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return set().union(*(_leaves(part, f"{path}/{key}") for key, part in parts))


def texts(card):
    """Return every text and button label of a card or Flex message, from top to bottom."""
    match card["type"]:
        case "text":
            spans = card.get("contents")
            return ["".join(span["text"] for span in spans) if spans else card["text"]]
        case "button":
            return [card["action"]["label"]]
        case "flex":
            return texts(card["contents"])
        case "bubble":
            parts = [card[block] for block in ("header", "hero", "body", "footer") if block in card]
        case _:
            parts = card.get("contents", ())
    return [text for part in parts for text in texts(part)]
