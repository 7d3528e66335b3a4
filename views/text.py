"""Measures and cuts text in LINE's UTF-16 units."""

import unicodedata

MAX_TEXT_UNITS = 5000

# These count as letters or symbols, but draw nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
_BREAKS = ("\n\n", "\n", "。", ". ", "！", "？", " ")


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _head(text: str, limit: int) -> str:
    """Return the longest prefix within `limit` units that splits no letter from its marks."""
    end = len(text[:limit].encode("utf-16-le")[: limit * 2].decode("utf-16-le", "ignore"))
    cut = end
    while 0 < cut < len(text) and _continues(text[cut - 1], text[cut]):
        cut -= 1
    return text[: cut or end]


def _continues(before: str, after: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= after <= "\U0001f3ff"
    return "\u200d" in (before, after) or unicodedata.category(after)[0] == "M" or is_skin_tone


def clip(text: str, limit: int) -> str:
    return text if units(text) <= limit else _head(text, limit - 1).rstrip() + "…"


def split(text: str, limit: int = MAX_TEXT_UNITS, *, aim: int = 0) -> list[str]:
    """Split text into pieces within `limit`, at the strongest break in each one's second half.

    With `aim`, take weaker breaks where that is needed to make no more than that many pieces.
    """
    pieces: list[str] = []
    text = text.strip()
    while text:
        piece = _head(text, limit)
        if len(piece) < len(text):
            share = units(text) // (aim - len(pieces)) if aim > len(pieces) else 0
            least = max(len(piece) // 2, len(_head(piece, share)) if share else 0)
            ends = (piece.rfind(mark, least) + len(mark) for mark in _BREAKS)
            piece = piece[: next((end for end in ends if end > least + 1), len(piece))]
        pieces.append(piece.rstrip())
        text = text[len(piece) :].lstrip()
    return pieces


def is_visible(text: str) -> bool:
    """Whether any character would be drawn. Spaces, joiners and lone accents would not."""
    return any(_is_drawn(each) for each in text)


def _is_drawn(character: str) -> bool:
    category = unicodedata.category(character)
    # An unassigned code may be an emoji that is newer than this Python.
    return category == "Cn" or (category[0] not in "CZM" and character not in _FILLERS)
