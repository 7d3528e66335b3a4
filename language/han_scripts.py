"""Converts Chinese text to the reader's script, since Wikidata's labels come in either."""

from functools import cache

import opencc

from domain.language import Language

# Where one simplified character stands for several, the one that place names mostly mean.
_LIKELIEST = "歷鐘復匯壇衝"


@cache
def _tables() -> dict[Language, dict[int, str]]:
    """Build tables by character. OpenCC's phrase tables take 44 MB and turn 台北 into 臺北."""
    han = [chr(code) for code in range(0x4E00, 0xA000)]
    simplified = dict(zip(han, opencc.OpenCC("t2s").convert(" ".join(han)).split(), strict=True))
    # Big5 lists Taiwan's everyday characters first.
    everyday = [each for each in han if b"" < each.encode("big5", "ignore") < b"\xc6\xa1"]
    traditional = {simplified[each]: each for each in (*everyday[::-1], *_LIKELIEST)}
    for each in everyday:
        traditional.pop(each, None)
    return {
        "zh-CN": {ord(old): new for old, new in simplified.items() if old != new},
        "zh-TW": {ord(old): new for old, new in traditional.items()},
    }


def in_script_of(language: Language, text: str) -> str:
    return text.translate(_tables()[language]) if language.startswith("zh") else text
