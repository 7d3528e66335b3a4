"""Packs text, cards and buttons into one reply within LINE's limits."""

from collections.abc import Iterable, Sequence

from domain.events import LineMessage
from views import flex
from views.actions import Action
from views.text import MAX_TEXT_UNITS, clip, split, units
from views.view import View

MAX_MESSAGES = 5
MAX_QUICK_REPLIES = 13
MAX_ALT_TEXT_UNITS = 1500


def _text_message(text: str) -> LineMessage:
    return {"type": "text", "text": text}


def pack(texts: Sequence[str], views: Sequence[View]) -> list[LineMessage]:
    """Pack an urgent view, text, notices, then cards. Text is cut to fit notices and a card."""
    urgent = [view for view in views if view.is_urgent][:1]
    lead = [_text_message(clip(view.summary, MAX_TEXT_UNITS)) for view in urgent] + _cards(urgent)
    cards = _cards(view for view in views if not view.is_urgent)
    room = MAX_MESSAGES - len(lead) - len(cards[:1])  # The first card may be a Confirm.
    pieces = [piece for text in texts for piece in split(text)]
    if len(pieces) > room:
        pieces = split("\n\n".join(texts))
    if len(pieces) > room:
        pieces[room - 1 :] = [clip("\n".join(pieces[room - 1 :]), MAX_TEXT_UNITS)]
    if notices := "\n".join(dict.fromkeys(view.notice for view in views if view.notice)):
        notices = clip(notices, MAX_TEXT_UNITS // 2)
        first = pieces[0] if pieces else ""
        if units(first) + units(notices) + 2 <= MAX_TEXT_UNITS:
            pieces[:1] = [f"{first}\n\n{notices}".strip()]
        else:
            pieces[room - 1 :] = [notices]
    messages = [*lead, *map(_text_message, pieces), *cards][:MAX_MESSAGES]
    buttons = _distinct(button for view in views for button in view.buttons)
    if messages and buttons:  # LINE shows only the last message's quick replies.
        items = [{"type": "action", "action": button} for button in buttons[:MAX_QUICK_REPLIES]]
        messages[-1]["quickReply"] = {"items": items}
    return messages


def _cards(views: Iterable[View]) -> list[LineMessage]:
    messages: list[LineMessage] = []
    for view in views:
        if view.card is None:
            continue
        summary = clip(view.summary or view.notice, MAX_ALT_TEXT_UNITS)
        message = {"type": "flex", "altText": summary, "contents": view.card}
        if flex.fits(view.card) and summary and message not in messages:
            messages.append(message)
    return messages


def _distinct(buttons: Iterable[Action | None]) -> list[Action]:
    by_label: dict[str, Action] = {}
    for button in filter(None, buttons):
        by_label.setdefault(button["label"], button)
    return list(by_label.values())


def offers_location_button(messages: Sequence[LineMessage]) -> bool:
    items = messages[-1].get("quickReply", {}).get("items", ()) if messages else ()
    return any(item["action"]["type"] == "location" for item in items)
