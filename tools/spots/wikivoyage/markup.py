"""Turns a piece of wikitext into plain text."""

import re
from collections.abc import Callable
from typing import Any

_HIDDEN_LINK = re.compile(
    r"\s*(?:file|image|category|文件|檔案|档案|图像|分类|分類|ファイル|画像|файл|категория)\s*:",
    re.I,
)
_HIDDEN_TAGS = ("ref", "table", "gallery", "mapframe", "maplink", "imagemap")
_BOXES = ("warningbox", "cautionbox")
# Templates whose first value is a pointer or a picture, not a word of the sentence.
_SILENT = re.compile(
    r"#.*|.*banner|see ?also|main|label|flag|rint|geo|map.*|ispartof|infobox|anchor|about|other.*"
)
_NUMBER = re.compile(r"[-−]?\d[\d.,–-]*")
_MARKUP = re.compile(r"[{\[<&]")
_QUOTES = re.compile(r"'{2,}|__[A-Z]+__")


def parse(wikitext: str) -> Any:
    import mwparserfromhell  # Only a new city needs it.

    return mwparserfromhell.parse(wikitext, skip_style_tags=True)


def template_name(template: Any) -> str:
    return str(template.name).strip().lower()


def plain_line(code: Any) -> str:
    """Return a template's value on one line."""
    text = str(code)
    return " ".join((plain(code) if _MARKUP.search(text) else _QUOTES.sub("", text)).split())


def plain(code: Any, expand: Callable[[Any], str | None] = lambda _template: None) -> str:
    """Return the text that a reader sees. `expand` may give a template's text."""
    return _QUOTES.sub("", "".join(_node(node, expand) for node in code.nodes))


def _node(node: Any, expand: Callable[[Any], str | None]) -> str:
    match type(node).__name__:
        case "Text":
            return str(node)
        case "HTMLEntity":
            return str(node.normalize())
        case "Wikilink" if not _HIDDEN_LINK.match(str(node.title)):
            return plain(node.text or node.title, expand)
        case "ExternalLink":
            return plain(node.title, expand) if node.title else ""
        case "Tag" if node.tag == "br":
            return " "
        case "Tag" if str(node.tag).lower() not in _HIDDEN_TAGS:
            return plain(node.contents, expand)
        case "Template":
            text = expand(node)
            return _template(node) if text is None else text
    return ""


def _template(template: Any) -> str:
    """Write a template by its shape, so that an unknown unit or currency keeps its figure."""
    name = template_name(template)
    values = [plain_line(each.value) for each in template.params if not each.showkey]
    if not values or _SILENT.fullmatch(name):
        return ""
    if name in _BOXES or name == "lang":
        return values[-1]
    if name == "convert":
        return " ".join(values[: 4 if _NUMBER.fullmatch("".join(values[2:3])) else 2])
    if _NUMBER.fullmatch(values[0]) and name != "phone":
        figures = "–".join(filter(_NUMBER.fullmatch, values[:2]))
        return f"{figures} {str(template.name).strip()}"
    return values[0]
