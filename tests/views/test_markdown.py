import random
import tracemalloc

import pytest

from views.markdown import flatten_markdown

WORDS = [
    "rain",
    "「金閣寺」",
    "休館（週一）。",
    "ฝนตก",
    "дождь",
    "25°C",
    "(1)",
    "¥500",
    "晴れ、",
    "☔",
]


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        ("明日は**「雨」**です", "明日は「雨」です"),
        ("**「金閣寺」**と**「銀閣寺」**です", "「金閣寺」と「銀閣寺」です"),
        ("~~休館（週一）。~~改週二", "休館（週一）。改週二"),
        ("~~500~~400円", "500 400円"),
        ("***both*** and **bold *inner***, __สำคัญ__ครับ", "both and bold inner, สำคัญครับ"),
        ("**Note: **go **early\nor late**", "Note: go early\nor late"),
        ("*税込です。**東京****大阪**", "*税込です。東京大阪"),
        ("Take **the train", "Take the train"),
        ("- [大阪]: 晴れ\n- [京都]: 雨", "• [大阪]: 晴れ\n• [京都]: 雨"),
        ("1. one\n2. two\n   - deep", "1. one\n2. two\n  • deep"),
        ("* [x] hat\r\n* [ ] map", "☑ hat\n☐ map"),
        ("##天氣\n> **晴**\n***\nend", "天氣\n\n晴\n\nend"),
        ("| Day | High |\n|--|--|\n| Mon | 9° |", "Day · High\nMon · 9°"),
        ("a | b | c\n-|:-:|-\n1 | | 3 | 4", "a · b · c\n1 · – · 3 · 4"),
        ("| a | b |\n|-|-|\n| - | - |\n| x<br>y | 1\\|2 |", "a · b\n- · -\nx y · 1|2"),
        ("-3°C <b>&amp;", "-3°C <b>&"),
        ("<https://example.com/a_b_c>", "https://example.com/a_b_c"),
        (
            "**https://example.com/_a_**です _https://a.jp_",
            "https://example.com/_a_です https://a.jp",
        ),
        ("[**東京**](https://a.jp/東京_(都))", "東京 (https://a.jp/東京_(都))"),
        ("`a*b*` \\*c\\*", "a*b* *c*"),
        ("```json\n- **a**\n```", "- **a**"),
        ("```\n```", ""),
        ("\u200b", ""),
        ("**\u2060** \ufe0f\u3164\n&#8203;", ""),
    ],
)
def test_flattening(markdown, plain):
    assert flatten_markdown(markdown) == plain


@pytest.mark.parametrize(
    "text",
    [
        "5~9°C, then 6~10°C; 2*3*4; snake_case_name",
        "5~~9°C, 6~~10°C",
        "55cm*40cm*25cm",
        "2人*500円、3人*300円; 2**10",
        "https://example.com/_a_/b?x=1&copy=2 www.example.com/*a*/__b__",
        "Card ****1234, phone 090-****-5678, name ____",
        "1000円*、朝食500円*",
        "(*^_^*) ^_^",
        "> 30°C is hot\n#1 sight\n+81 3 1234 5678",
        "[1]: https://example.com",
        "Osaka | Kyoto",
        "東京_大阪_京都.pdf",
    ],
)
def test_what_is_not_markup_is_unchanged(text):
    assert flatten_markdown(text) == text


def test_marked_up_words_come_out_as_they_went_in():
    for seed in range(500):
        rng = random.Random(seed)
        marked, plain = [], []
        for _ in range(rng.randrange(1, 4)):
            words = rng.choices(WORDS, k=rng.randrange(1, 5))
            marks = rng.choices(["", "*", "**", "***", "__", "~~", "`"], k=len(words))
            gap = rng.choice([" ", "と", "และ", ", "])
            start, shown = rng.choice([("", ""), ("- ", "• "), ("> - ", "• "), ("7. ", "7. ")])
            marked.append(start + gap.join(map("{0}{1}{0}".format, marks, words)))
            plain.append(shown + gap.join(words))
        assert flatten_markdown("\n".join(marked)) == "\n".join(plain), marked


def test_no_word_is_lost_among_any_marks():
    marks = [*"*_~`#>|[]()<-+=:!\\\n ", "**", "\n\n", "\n- ", "\n|-|\n", "]: ", "](", "\n```\n"]
    for seed in range(1000):
        rng = random.Random(seed)
        parts = [rng.choice(marks) if rng.random() < 0.7 else chr(0x4E00 + n) for n in range(60)]
        kept = filter(str.isalpha, flatten_markdown("".join(parts)))
        assert list(kept) == list(filter(str.isalpha, parts)), parts


@pytest.mark.parametrize(
    "text",
    [
        "a" + "\n" * 25_000 + "*b*",
        "|a" * 3000 + "|\n" + "|-" * 3000 + "|\n" + "|b|\n" * 3000,
        ">" * 25_000 + " a",
        "".join(" " * 2 * depth + "- a\n" for depth in range(150)),
        "*a " * 4000 + "b* " * 4000,
        "[" * 12_000 + "a" + "](" * 6000,
    ],
    ids=["blank lines", "wide table", "quotes", "lists", "emphasis", "links"],
)
def test_extreme_text_takes_little_memory_and_keeps_its_words(text):
    tracemalloc.start()
    plain = flatten_markdown(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5_000_000
    assert sum(map(str.isalpha, plain)) == sum(map(str.isalpha, text))
