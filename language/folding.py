"""Normalises text for comparison: width, case, accents and Han variants."""

import unicodedata
from functools import cache
from pathlib import Path

_LETTERS = str.maketrans("ёđðøłıħ’‘ʻʼ", "еddolih''''", "\u0301\u0304\u0307\u200b\ufeff")


@cache
def _table() -> dict[int, int | None]:
    _, variants, standards = (
        Path(__file__).with_name("han_variants.txt").read_text("utf-8").splitlines()
    )
    accented = "".join(map(chr, (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))))
    plain = "".join(unicodedata.normalize("NFD", letter)[0] for letter in accented)
    plain = plain.translate(_LETTERS)
    return {**str.maketrans(variants + accented, standards + plain), **_LETTERS}


def fold(text: str) -> str:
    """Normalise text for comparing, never for showing. Han characters come out simplified."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_table()).split())
