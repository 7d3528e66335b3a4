"""The hint in brackets after a name, as in "九份 (Jiufen, TW)", and whether it spells that name."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from places.spelling import name_key

HINTED = re.compile(r"(?P<name>.+?)\s*\((?P<hint>.*)\)")
_SCRIPTS = tuple(map(re.compile, ("[ぁ-ヺ\u3400-\u9fff]", "[ก-๎]", "[а-я]", "[a-z]")))
_MODELS_HINT = re.compile(r"(?<=\S) ?[(（][^()（）]*[,，] ?[A-Z]{2}[)）]")


def without_hint(location: str) -> str:
    """Drop the model's "(Jiufen, TW)", which is meant for the resolver and not for users."""
    return _MODELS_HINT.sub("", location)


def in_same_script(key: str, names: Iterable[str]) -> list[str]:
    """Return the keys of the names that can be compared with `key` letter by letter."""
    return [each for each in map(name_key, names) if _script(each) == _script(key)]


def _script(key: str) -> int:
    return next((at for at, script in enumerate(_SCRIPTS) if script.search(key)), -1)


def is_misspelling(key: str, known: Sequence[str]) -> bool:
    """Whether a name is another way to write a known one. 大阪某寺 is more than 大阪, so is not."""
    if any(each in key and len(key) - len(each) > 1 for each in known):
        return False
    least = 0.7 if key.isascii() else 0.5
    return any(SequenceMatcher(None, key, each).ratio() >= least for each in known)
