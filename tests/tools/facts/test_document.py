"""The facts here are model-written."""

import random

import pytest

from domain.results import BadArguments
from tools.facts.document import NEW, FactsDocument, split_statements
from tools.facts.editing import replacement


@pytest.mark.parametrize(
    ("file", "old", "new", "after"),
    [
        ("早餐八百元。退房十點。", "八百", "九百", "早餐九百元。"),
        ("＃早餐\n价格是８００元！请预约。", "800元", "900元", "价格是900元！"),
        ("・ｺｰﾋｰは300円\n・ﾋﾞｰﾙは500円", "ビールは500円", "ビールは600円", "・ビールは600円"),
        ("อาหารเช้า 80 บาท\nซักผ้า 180 บาท", "80 บาท", "90 บาท", "อาหารเช้า 90 บาท"),
        ("Завтрак 800 руб. в день. Ужин 1800.", "800 РУБ", "900 руб", "Завтрак 900 руб. в день."),
        ("| Tea | 80 |\n| Cake | 2.80 |", "80", "90", "| Tea | 90 |"),
        ("## Breakfast 800 yen\nIn the lounge.", "800", "900", "Breakfast 900 yen"),
        ("1. Don’t smoke.\n2. Be quiet.", "Don't smoke", "Smoke outside", "Smoke outside."),
    ],
)
def test_a_quote_changes_its_own_sentence(file, old, new, after):
    assert replacement(FactsDocument(split_statements(file), {}), old, new).entry.text == after


def test_one_of_two_equal_sentences_is_changed():
    file = split_statements("Room A\n800 yen.\nRoom B\n800 yen.")
    entry = replacement(FactsDocument(file, {}), "Room B 800", "Room B 900").entry
    assert FactsDocument(file, {1: entry}).text == f"Room A\n800 yen.\nRoom B 900 yen. {NEW}"


@pytest.mark.parametrize("quote", ["", " ", NEW, "#", "car"])
def test_a_quote_of_nothing_is_refused(quote):
    with pytest.raises(BadArguments):
        replacement(FactsDocument(split_statements("# Inn\nCards only."), {}), quote, "x")


def test_changes_touch_nothing_but_what_was_quoted():
    dice = random.Random(4)
    joints = ["\n# ", "\n## ", "\n\n", "\n- ", "\n", ". ", "。", "! ", ".\n", *[" "] * 10]
    for _ in range(60):
        words = [f"{dice.choice('wW語')}{number}x" for number in range(dice.randrange(2, 40))]
        expected = "".join(dice.choice(joints) + word for word in words).strip()
        file, entries = split_statements(expected), {}
        assert "".join(each.gap + each.text for each in file) == expected
        for entry_id in range(1, 6):
            first = dice.randrange(len(words))
            last = min(first + dice.randrange(3), len(words) - 1)
            end = expected.index(words[last]) + len(words[last])
            old, new = expected[expected.index(words[first]) : end], f"N{entry_id}y"
            entry = replacement(FactsDocument(file, entries), old, new).entry
            entries = {id: each for id, each in entries.items() if id not in entry.previous}
            entries[entry_id] = entry
            words[first : last + 1], expected = [new], expected.replace(old, new)
            assert FactsDocument(file, entries).text.replace(f" {NEW}", "") == expected


FILE = "# Food\nBrekfast costs 1,200 yen.\n# Rules\nPets are welcome."


@pytest.mark.parametrize(
    ("quote", "edit", "told", "untold"),
    [
        (("1,200", "1,500"), ("1,200", "1,800"), "1,800", "1,500"),
        (("1,200", "1,500"), ("Brekfast costs 1,200 yen.", "No meals."), "No meals", "1,500"),
        (("1,200", "1,500"), ("Brekfast costs", "Dinner costs"), "Dinner costs 1,200", "1,500"),
        (("1,200", "1,500"), ("Brekfast", "Breakfast"), "1,500", "1,200"),
        (("1,200", "1,500"), ("1,200 yen.", "１２００ Yen"), "1,500", "１２００"),
        (("1,200", "1,500"), ("# Food", "# Meals"), "Meals\nBrekfast costs 1,500", "1,200"),
        (("Pets", "Dogs"), ("are welcome", "are not welcome"), "Pets are not welcome", "Dogs"),
        (("Pets", "Dogs"), ("welcome.", "welcome!"), "Dogs are welcome", "Pets"),
    ],
)
def test_the_later_change_holds_unless_it_only_retouches_the_file(quote, edit, told, untold):
    entry = replacement(FactsDocument(split_statements(FILE), {}), *quote).entry
    text = FactsDocument(split_statements(FILE.replace(*edit)), {1: entry}).text
    assert told in text
    assert untold not in text
