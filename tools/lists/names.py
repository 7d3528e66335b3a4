"""The names of lists. The usual three are stored in English, and shown translated."""

import re
from collections.abc import Iterable

from domain.language import LANGUAGES
from places.spelling import name_key
from views.wording import Words, catalogue, translatable

TITLES = {
    "todo": translatable("To-do list"),
    "packing": translatable("Packing list"),
    "shopping": translatable("Shopping list"),
}
_WORD_FOR_LIST = re.compile("^(?:список|รายการ)(?=.)|(?<=.)(?:list|清单|リスト)$")


def list_title(name: str, words: Words) -> str:
    return words(TITLES[name]) if name in TITLES else name


def list_key(written: str, existing: Iterable[str]) -> str:
    """Return the stored name of a list, so that "Shopping list" and 購物清單 are the same one."""
    known = {_core(name): name for name in existing}
    for name, title in TITLES.items():
        titles = (catalogue(language).get(title, title) for language in LANGUAGES)
        known |= dict.fromkeys(map(_core, titles), name)
    return known.get(_core(written), written)


def _core(name: str) -> str:
    return _WORD_FOR_LIST.sub("", name_key(name)) or name
