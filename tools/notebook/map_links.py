"""Finds a map link in a message."""

import re
import unicodedata

from places.link_reading import MAP_LINK, MAX_LINK_LENGTH

# Chinese, Japanese and Thai put no space between a link and the words after it.
_WORDS_AFTER = re.compile(r"(?<=[A-Za-z0-9])[^!-~]+[!?.]*$")


def find_map_link(text: str) -> str | None:
    """Return the first map link in the text, beginning with its scheme."""
    return split_map_link(text)[0]


def split_map_link(text: str) -> tuple[str | None, str]:
    """Return the first map link, and the text without it."""
    text = unicodedata.normalize("NFKC", text)
    if "/" not in text or not (found := MAP_LINK.search(text)):
        return None, text
    link = _WORDS_AFTER.sub("", found[0]).rstrip(".,;!?'")
    if "(" not in link:
        link = link.rstrip(")]>")
    rest = f"{text[: found.start()]} {text[found.start() + len(link) :]}"
    link = "https://" + re.sub("(?i)^https?://", "", link)
    return (link, rest) if len(link) <= MAX_LINK_LENGTH else (None, text)
