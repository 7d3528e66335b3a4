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
# Under three messages, which leaves one for the answer and one for a Confirm card.
_URGENT_UNITS = 14_000


def _text_message(text: str) -> LineMessage:
    return {"type": "text", "text": text}


def pack(texts: Sequence[str], views: Sequence[View]) -> list[LineMessage]:
    """Pack what is urgent, then text and notices, then cards.

    When that is too many messages, cards are joined into carousels, and then texts are joined.
    What still does not fit is lost in this order: later cards, then the end of the text.
    """
    urgent = [view for view in views if view.is_urgent]
    others = [view for view in views if not view.is_urgent]
    notices = clip(_joined((view.notice for view in views), "\n"), MAX_TEXT_UNITS // 2)
    warnings, urgent_cards, cards = _warnings(urgent), _cards(urgent), _cards(others)
    pieces = _pieces(texts, notices)
    if len([*warnings, *urgent_cards, *pieces, *cards]) > MAX_MESSAGES:
        urgent_cards = _as_carousels(urgent_cards)
    if len([*warnings, *urgent_cards, *pieces, *cards]) > MAX_MESSAGES:
        cards = _as_carousels(cards)
    first_card = len(cards[:1])  # It always gets a place, since it may be a Confirm.
    lead = [*warnings, *urgent_cards][: MAX_MESSAGES - len(pieces[:1]) - first_card]
    room = MAX_MESSAGES - len(lead)
    if len(pieces) + len(cards) > room:
        pieces = _squeezed(texts, notices, max(1, room - len(cards)), room - first_card)
    messages = [*lead, *map(_text_message, pieces), *cards][:MAX_MESSAGES]
    buttons = _distinct(button for view in (*urgent, *others) for button in view.buttons)
    if messages and buttons:  # LINE shows only the last message's quick replies.
        items = [{"type": "action", "action": button} for button in buttons[:MAX_QUICK_REPLIES]]
        messages[-1]["quickReply"] = {"items": items}
    return messages


def _joined(texts: Iterable[str], gap: str = "\n\n") -> str:
    return gap.join(dict.fromkeys(filter(None, texts)))


def _warnings(urgent: Sequence[View]) -> list[LineMessage]:
    """Return every urgent summary as text. If they are very long, each is cut equally."""
    share = _URGENT_UNITS // max(1, len(urgent))
    text = _joined(view.summary for view in urgent)
    if units(text) > _URGENT_UNITS:
        text = _joined(clip(view.summary, share) for view in urgent)
    return [_text_message(piece) for piece in split(text, aim=3)]


def _pieces(texts: Sequence[str], notices: str) -> list[str]:
    """Give each text its own messages. Notices join the first, or else come last."""
    pieces = [piece for text in texts for piece in split(text)]
    first = "\n\n".join([*pieces[:1], notices]).strip()
    if units(first) > MAX_TEXT_UNITS:
        return [*pieces, *split(notices)]
    return [first, *pieces[1:]] if first else []


def _squeezed(texts: Sequence[str], notices: str, wanted: int, most: int) -> list[str]:
    """Fit all the text in `wanted` messages, or else in `most`. Notices are never cut."""
    body = "\n\n".join(filter(None, map(str.strip, texts)))
    for count in range(wanted, most + 1):
        if len(pieces := split(f"{body}\n\n{notices}", aim=count)) <= count:
            return pieces
    pieces = split(body, aim=most)
    last = clip("\n".join(pieces[most - 1 :]), MAX_TEXT_UNITS - units(notices) - 2)
    return [*pieces[: most - 1], f"{last}\n\n{notices}".strip()]


def _as_carousels(cards: Sequence[LineMessage]) -> list[LineMessage]:
    """Join neighbouring cards into as few carousels as hold all their bubbles."""
    joined = list(cards[:1])
    for card in cards[1:]:
        bubbles = [*_bubbles(joined[-1]), *_bubbles(card)]
        if len({bubble.get("size") for bubble in bubbles}) > 1:  # LINE refuses mixed sizes.
            bubbles = [bubble | {"size": "mega"} for bubble in bubbles]
        carousel = flex.carousel(bubbles)
        if len(carousel["contents"]) < len(bubbles):
            joined.append(card)
        else:
            summary = clip(_joined([joined[-1]["altText"], card["altText"]]), MAX_ALT_TEXT_UNITS)
            joined[-1] = card | {"altText": summary, "contents": carousel}
    return joined


def _bubbles(message: LineMessage) -> list[flex.Component]:
    card = message["contents"]
    return list(card["contents"]) if card["type"] == "carousel" else [card]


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
