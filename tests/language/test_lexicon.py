import random
from itertools import pairwise

import pytest

from language.lexicon import Lexicon, Word, best_reading, left_over

PHRASES = ("rain", "in # days", "погод*", "วันนี้", "จ้า", "バス", "今天", "天气", "气温")


def read(text):
    lexicon = Lexicon(((each, each) for each in PHRASES), {"#": Lexicon([("two", "2")])})
    return [(word.meaning, *word.numbers) for word in best_reading(lexicon.find(text))]


@pytest.mark.parametrize(
    "text", ["train", "rainbow", "ra in", "เจ้า", "バスケット", "in 12345 days"]
)
def test_a_phrase_is_not_found_inside_a_word(text):
    assert read(text) == []


def test_slots_endings_and_idle_spaces():
    assert read("in two days, in 10 days") == [("in # days", 2), ("in # days", 10)]
    assert read("погоду วัน นี้") == [("погод*",), ("วันนี้",)]


def test_the_reading_that_explains_most_wins():
    assert read("今天气温") == [("今天",), ("气温",)]


def test_what_is_left_over_leaves_out_punctuation():
    assert left_over("rain, or not?", [Word(0, 4, "rain")]) == [Word(6, 12, "")]


def test_a_reading_never_overlaps_and_is_no_worse_than_its_longest_word():
    rng = random.Random(1)
    for _ in range(300):
        words = [Word(at, at + rng.randint(1, 6), "") for at in rng.choices(range(20), k=8)]
        reading = best_reading(words)
        assert all(one.end <= other.start for one, other in pairwise(reading))
        assert sum(w.end - w.start for w in reading) >= max(w.end - w.start for w in words)
