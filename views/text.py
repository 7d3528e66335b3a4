"""Measures and cuts text in LINE's UTF-16 units, and turns Markdown into plain text."""

import re
import unicodedata

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

MAX_TEXT_UNITS = 5000

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
# CommonMark leaves `**「雨」**です` alone, because of the punctuation inside the stars.
_BOLD_BESIDE_CJK = re.compile(r"\*\*(?=\S)([^*\n]+?)(?<=\S)\*\*")
_MAY_HOLD_MARKUP = re.compile(r"[*_`#\[<>|~\\&]|^\s*[-+=]", re.MULTILINE)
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


def split(text: str, limit: int = MAX_TEXT_UNITS) -> list[str]:
    """Split text into pieces within `limit`, at the strongest break in each one's second half."""
    pieces = []
    text = text.strip()
    while text:
        piece = _head(text, limit)
        if len(piece) < len(text):
            ends = (piece.rfind(mark, len(piece) // 2) + len(mark) for mark in _BREAKS)
            piece = piece[: next((end for end in ends if end > len(piece) // 2 + 1), len(piece))]
        pieces.append(piece.rstrip())
        text = text[len(piece) :].lstrip()
    return pieces


def flatten_markdown(text: str) -> str:
    if not _MAY_HOLD_MARKUP.search(text):
        return text.strip()
    return _blocks(SyntaxTreeNode(_MARKDOWN.parse(text)), "\n\n").strip()


def _blocks(node: SyntaxTreeNode, gap: str) -> str:
    return gap.join(filter(None, map(_flatten, node.children)))


def _flatten(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return _BOLD_BESIDE_CJK.sub(r"\1", node.content)
        case "code_inline" | "fence" | "code_block":
            return node.content.strip("\n")
        case "softbreak" | "hardbreak":
            return "\n"
        case "link" | "image":
            label, url = _blocks(node, ""), str(node.attrs.get("href") or node.attrs.get("src", ""))
            return url if label in ("", url) else f"{label} ({url})"
        case "em" if node.markup == "*" and _blocks(node, "")[:1].isdigit() and _after_digit(node):
            return f"*{_blocks(node, '')}*"  # 2*3*4 is a product.
        case "list_item":
            marker = f"{node.info}. " if node.info else "• "
            return marker + _blocks(node, "\n").replace("\n", "\n  ")
        case "bullet_list" | "ordered_list" | "blockquote" | "table" | "thead" | "tbody":
            return _blocks(node, "\n")
        case "tr":
            return _blocks(node, " · ")
        case _:
            return _blocks(node, "")


def _after_digit(node: SyntaxTreeNode) -> bool:
    before = node.previous_sibling
    return before is not None and before.type == "text" and before.content[-1:].isdigit()
