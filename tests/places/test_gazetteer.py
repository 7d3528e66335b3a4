import random

import pytest

from domain.place import Point
from language.folding import fold
from places.gazetteer import Gazetteer
from places.gazetteer_file import PATH, Entry, SortedLines, Spelling


@pytest.fixture
def gazetteer(kit):
    return kit.context.providers[Gazetteer]


@pytest.fixture(scope="module")
def lines():
    return PATH.read_bytes().splitlines()


def sure_names(gazetteer, sentence):
    text = fold(sentence)
    sure = (each for each in gazetteer.mentions(text) if each.spelling > Spelling.ALIAS)
    return [text[each.start : each.end] for each in sure if each.prominence >= 5]


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("明天大阪天氣跟臺北比", ["大阪", "台北"]),
        ("Will it rain in New York?", ["new york", "york"]),
        ("a parisian comparison", []),
        ("it has to be led", []),
        ("タイムゾーンとパリの天気", ["パリ"]),
        ("พรุ่งนี้โตเกียวหนาวมั้ย", ["โตเกียว"]),
        ("погода в Казани", ["казани"]),
    ],
)
def test_names_are_found_in_sentences_at_word_boundaries(gazetteer, sentence, names):
    assert sure_names(gazetteer, sentence) == names


def test_the_file_is_within_its_size():
    assert PATH.stat().st_size < 15_000_000


def test_halving_finds_any_key(lines):
    file = SortedLines(PATH)
    names = [line for line in lines if line[:1] not in b" !"]
    for line in [names[0], names[-1], *random.Random(1).sample(names, 1000)]:
        assert file.at(file.seek(line.split(b"\t")[0] + b"\t")) == line
    assert file.at(file.seek(b"\xff")) == b""


def test_every_place_in_japan_and_taiwan_has_its_region(lines):
    entries = [Entry.of(line) for line in lines if b"\tJP\t" in line or b"\tTW\t" in line]
    assert len(entries) > 3000
    assert all(entry.division.startswith(f"{entry.country_code}-") for entry in entries)


def test_around_agrees_with_measuring_every_place(gazetteer, lines):
    entries = [Entry.of(line) for line in lines if b"\tTH\t" in line]
    chance = random.Random(2)
    for _ in range(20):
        point = Point(chance.uniform(13, 18), chance.uniform(99, 103))
        found = {entry for entry in gazetteer.around(point, 40) if entry.country_code == "TH"}
        assert found == {entry for entry in entries if point.distance_km(entry) <= 40}
