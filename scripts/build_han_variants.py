"""Rebuilds language/han_variants.txt and han_scripts.txt from OpenCC's tables (Apache-2.0).

The gazetteer's keys are folded with the first, so run build_gazetteer.py afterwards.
"""

from pathlib import Path

import opencc

from language.han_scripts import TABLE

TARGET = Path(__file__).parents[1] / "language/han_variants.txt"
# Variants that are common in place names and that OpenCC keeps apart.
EXTRA = dict(
    zip("﨑嵜嶋嶌舘冨邨峯澁曽姫渕淵龍竜祗", "崎崎岛岛馆富村峰涩曾姬渊渊龙龙祇", strict=True)
)
# Where one simplified character stands for several, the one that place names mostly mean.
LIKELIEST = "歷鐘復匯壇衝"
HAN = [chr(code) for code in range(0x4E00, 0xA000)]


def write_scripts() -> None:
    """Write tables by character. OpenCC's phrase tables take 44 MB and turn 台北 into 臺北."""
    simplified = dict(zip(HAN, opencc.OpenCC("t2s").convert(" ".join(HAN)).split(), strict=True))
    # Big5 lists Taiwan's everyday characters first.
    everyday = [each for each in HAN if b"" < each.encode("big5", "ignore") < b"\xc6\xa1"]
    traditional = {simplified[each]: each for each in (*everyday[::-1], *LIKELIEST)}
    for each in everyday:
        traditional.pop(each, None)
    lines = ["# From OpenCC (Apache-2.0). A language, characters, and how it writes each of them."]
    for language, table in (("zh-CN", simplified), ("zh-TW", traditional)):
        lines.append(" ".join((language, *_sides(table))))
    TABLE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _sides(table: dict[str, str]) -> list[str]:
    pairs = sorted((old, new) for old, new in table.items() if old != new)
    return ["".join(side) for side in zip(*pairs, strict=True)]


def write_variants() -> None:
    traditional = opencc.OpenCC("jp2t").convert(" ".join(HAN))
    simplified = opencc.OpenCC("t2s").convert(traditional).split(" ")
    table = dict(zip(HAN, simplified, strict=True)) | EXTRA
    for _ in range(2):  # Follow chains to their end, so that folding twice changes nothing.
        table = {old: table.get(new, new) for old, new in table.items()}
    lines = ["# From OpenCC (Apache-2.0). Each character of line 2 folds to the one below it."]
    lines += _sides(table)
    TARGET.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write_variants()
    write_scripts()
