import random
import unicodedata

from views.text import clip, split, units

PIECES = ["a", " ", "\n", "。", "雨", "😀", "👨‍👩‍👧‍👦", "👍🏽", "น้ำ", "é", ". ", "\n\n"]


def samples():
    for seed in range(200):
        rng = random.Random(seed)
        yield "".join(rng.choices(PIECES, k=rng.randrange(200))), rng.randrange(12, 80)


def test_splitting_keeps_every_character_within_the_limit():
    for text, limit in samples():
        pieces = split(text, limit)
        assert all(0 < units(piece) <= limit for piece in pieces)
        assert "".join("".join(pieces).split()) == "".join(text.split())
        assert not any(unicodedata.category(piece[0]) in ("Mn", "Cf", "Sk") for piece in pieces)


def test_clipping_stays_within_the_limit():
    for text, limit in samples():
        clipped = clip(text, limit)
        assert units(clipped) <= limit
        assert text.startswith(clipped.removesuffix("…"))


def test_an_emoji_counts_twice():
    assert [units(piece) for piece in split("😀" * 2501)] == [5000, 2]


def test_a_split_prefers_the_end_of_a_paragraph():
    assert split("One two. Three.\n\nFour five. Six.", 28) == ["One two. Three.", "Four five. Six."]


def test_a_split_that_aims_at_a_count_takes_weaker_breaks():
    text = "One two three.\n\nFour five six.\n\nSeven eight."
    assert len(split(text, 26)) == 3
    assert split(text, 26, aim=2) == ["One two three.\n\nFour five", "six.\n\nSeven eight."]
