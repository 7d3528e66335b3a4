"""Flex components as plain JSON, in the bot's one look.

A builder returns None where LINE would refuse the result (empty text, a bad address), and
containers leave None out, so one bad field never costs the whole reply.
"""

import json
from collections.abc import Iterable
from typing import Any

from views.actions import Action, safe_url
from views.text import clip

Component = dict[str, Any]

INK = "#1F2933"
MUTED = "#66727F"
LINE_COLOUR = "#E4E8EC"
PANEL = "#F3F6F9"
WHITE = "#FFFFFF"
BRAND = "#1769C2"
GREEN = "#1B7F5C"
AMBER = "#B45F06"
RED = "#C62828"

MAX_BUBBLES = 12
# LINE's limits are 30 and 50 KB, by a measure it does not state.
MAX_BUBBLE_BYTES = 28_000
MAX_CAROUSEL_BYTES = 47_000
_MAX_TEXT_UNITS = 1000


def text(content: str | None, size: str = "sm", color: str = INK, **style: Any) -> Component | None:
    if not content or not content.strip():
        return None
    content = clip(content, _MAX_TEXT_UNITS)
    return {"type": "text", "text": content, "size": size, "color": color, "wrap": True, **style}


def caption(content: str | None, **style: Any) -> Component | None:
    """Build small print, for sources, times and labels."""
    return text(content, "xxs", MUTED, **style)


def _box(layout: str, contents: Iterable[Component | None], style: dict[str, Any]) -> Component:
    return {"type": "box", "layout": layout, "contents": list(filter(None, contents)), **style}


def column(*contents: Component | None, **style: Any) -> Component:
    return _box("vertical", contents, style)


def row(*contents: Component | None, **style: Any) -> Component:
    return _box("horizontal", contents, style)


def separator(**style: Any) -> Component:
    return {"type": "separator", "color": LINE_COLOUR, **style}


def image(url: str | None, **style: Any) -> Component | None:
    address = safe_url(url, ("https",), 2000)
    if not address or not address.partition("?")[0].lower().endswith((".jpg", ".jpeg", ".png")):
        return None
    return {"type": "image", "url": address, "size": "full", "aspectMode": "cover", **style}


def button(action: Action | None, style: str = "link", color: str = BRAND) -> Component | None:
    if action is None:
        return None
    return {"type": "button", "action": action, "style": style, "color": color, "height": "sm"}


def banner(
    title: str, subtitle: str = "", *more: Component | None, color: str = BRAND
) -> Component:
    """Build a card's coloured header."""
    return column(
        text(title, "lg", WHITE, weight="bold"),
        text(subtitle, "xs", "#FFFFFFDD"),
        *more,
        backgroundColor=color,
        paddingAll="16px",
    )


def credit(content: str, url: str = "") -> Component | None:
    """Build the line that ends a card, usually its source and time."""
    link = {"action": {"type": "uri", "label": "source", "uri": url}} if url else {}
    return caption(content, margin="lg", **link)


def bubble(
    *body: Component | None,
    header: Component | None = None,
    hero: Component | None = None,
    buttons: Iterable[Component | None] = (),
    size: str = "mega",
) -> Component:
    footer = column(*buttons, spacing="xs", paddingAll="8px")
    blocks = {
        "header": header,
        "hero": hero,
        "body": column(*body, spacing="sm", paddingAll="16px"),
        "footer": footer if footer["contents"] else None,
    }
    return {"type": "bubble", "size": size} | {name: box for name, box in blocks.items() if box}


def carousel(bubbles: Iterable[Component]) -> Component:
    """Build a carousel of as many leading bubbles as fit LINE's limits."""
    card: Component = {"type": "carousel", "contents": list(bubbles)[:MAX_BUBBLES]}
    while len(card["contents"]) > 1 and not fits(card):
        card["contents"].pop()
    return card


def fits(card: Component) -> bool:
    limit = MAX_CAROUSEL_BYTES if card["type"] == "carousel" else MAX_BUBBLE_BYTES
    return len(json.dumps(card)) <= limit  # Measured with escapes, as the SDK sends it.


def title_of(card: Component | None) -> str:
    """Return the first text of a card's header, or "" if it has none."""
    first = (card or {}).get("header", {}).get("contents", [{}])[0]
    return str(first.get("text", ""))
