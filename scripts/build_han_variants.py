"""Rebuilds language/han_variants.txt from OpenCC's character tables (Apache-2.0).

The gazetteer's keys are folded with this table, so run build_gazetteer.py afterwards.
"""

from pathlib import Path

import opencc

TARGET = Path(__file__).parents[1] / "language/han_variants.txt"
# Variants that are common in place names and that OpenCC keeps apart.
EXTRA = dict(
    zip("﨑嵜嶋嶌舘冨邨峯澁曽姫渕淵龍竜祗", "崎崎岛岛馆富村峰涩曾姬渊渊龙龙祇", strict=True)
)


def main() -> None:
    han = [chr(code) for code in range(0x4E00, 0xA000)]
    traditional = opencc.OpenCC("jp2t").convert(" ".join(han))
    simplified = opencc.OpenCC("t2s").convert(traditional).split(" ")
    table = dict(zip(han, simplified, strict=True)) | EXTRA
    for _ in range(2):  # Follow chains to their end, so that folding twice changes nothing.
        table = {old: table.get(new, new) for old, new in table.items()}
    pairs = sorted((old, new) for old, new in table.items() if old != new)
    lines = ["# From OpenCC (Apache-2.0). Each character of line 2 folds to the one below it."]
    lines += ["".join(side) for side in zip(*pairs, strict=True)]
    TARGET.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
