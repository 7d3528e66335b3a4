"""Takes Markdown's emphasis, code and link marks out of a paragraph, in one pass."""

import html
import re
import unicodedata

_MARKS = ("*", "**", "_", "__", "~~")
_TOKEN = re.compile(
    r"""
      (?P<ticks>`{1,3}+)(?P<code>[^`\n]++)(?P=ticks)
    | !?\[(?P<label>(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+)\]
      \(<?(?P<target>(?:[^\s()<>]|\([^\s()]*+\))*+)>?(?:\ "(?P<title>[^"\n]*+)")?\)
    | <(?P<bracketed>(?:https?://|mailto:|tel:)[^\s<>]++|[\w.+-]++@[\w.-]++)>
    | (?P<address>(?:https?://|www\.)(?:[^\s<>`*~、。，「」（）]|~(?!~)|\*(?=[A-Za-z0-9/&=]))++)
    | \\(?P<escaped>[-*_~`\#|\[\]()<>.!+$\n])
    | (?P<entity>&(?:amp|lt|gt|quot|apos|nbsp|deg|yen|[mn]dash|\#\d{1,6}|\#x[0-9A-Fa-f]{1,5});)
    | (?P<line_break><br\ ?/?>)
    | (?P<seam>(?<=[^\x00-@])\*{4}(?=[^\x00-@]))  # One bold phrase ends and the next begins.
    | (?P<run>\*++|_++|~++)
    """,
    re.VERBOSE,
)


def without_marks(text: str) -> str:
    """Remove marks that pair up. Sums (`2*3*4`), ranges (`5~9`) and addresses stay as they are."""
    pieces: list[str] = []
    opened: dict[str, int] = {}  # Where in `pieces` each kind of mark awaits its partner.
    position = 0
    while token := _TOKEN.search(text, position):
        start, end = token.span()
        pieces.append(text[position:start])
        if run := token["run"]:
            before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
            for mark in _marks_in(run):
                _pair(mark, before, after, pieces, opened)
        elif address := token["address"]:
            pieces.append(address.rstrip("_") if opened.keys() & {"_", "__"} else address)
            end = start + len(pieces[-1])
        elif not (token["seam"] and "**" in opened):
            pieces.append(_plain(token))
        position = end
    return "".join(pieces) + text[position:]


def _plain(token: re.Match[str]) -> str:
    if (target := token["target"]) is not None:
        label = without_marks(token["label"]) or token["title"]
        return f"{label} ({target})" if label and target and label != target else label or target
    if token["entity"]:
        return html.unescape(token["entity"])
    return token["code"] or token["bracketed"] or token["escaped"] or token["seam"] or "\n"


def _marks_in(run: str) -> list[str]:
    return [run[:2], run[2]] if run in ("***", "___") else [run]


def _pair(mark: str, before: str, after: str, pieces: list[str], opened: dict[str, int]) -> None:
    """Add a mark to `pieces`, or if it closes an earlier one, take that one out."""
    is_between_digits = before.isdigit() and after.isdigit()
    if mark in opened and _may_close(mark, before, after):
        pieces[opened.pop(mark)] = ""
        pieces.append(" " if is_between_digits else "")  # "~~500~~400" is two numbers.
    elif mark in _MARKS and not is_between_digits and _may_open(mark, before, after):
        opened[mark] = len(pieces)
        # Bold goes at once, since an answer that was cut short never closes it.
        pieces.append("" if mark == "**" and after.isalpha() and before.isspace() else mark)
    else:
        pieces.append(mark)


def _may_open(mark: str, before: str, after: str) -> bool:
    if mark in ("**", "~~"):
        return not after.isspace() or (mark == "**" and before.isspace())
    starts_a_phrase = after.isalnum() or after in "\"'*_~`<-+#"
    starts_a_phrase |= unicodedata.category(after) in ("Ps", "Pi", "Sc", "So")
    return starts_a_phrase and not _is_in_a_word(mark, before)


def _may_close(mark: str, before: str, after: str) -> bool:
    return mark == "**" or not (before.isspace() or _is_in_a_word(mark, after))


def _is_in_a_word(mark: str, neighbour: str) -> bool:
    """Whether a mark belongs to the word beside it. Chinese, Japanese and Thai have no spaces."""
    return mark != "~~" and neighbour.isalnum() and (mark == "_" or neighbour.isascii())
