import random
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from domain.dialogue import ToolCall
from domain.events import without_cards
from places.map_links import search_link
from scripts.support.cards import assert_valid, texts
from views import actions, flex
from views.answer import compose
from views.messages import pack
from views.text import units
from views.view import View
from views.wording import Words

WORDS = Words("en", datetime(2027, 1, 2, tzinfo=UTC))
CARD = flex.bubble(flex.text("card"))


def test_an_empty_text_is_left_out_of_its_card():
    card = flex.bubble(flex.text(""), flex.text(" "), flex.text("Temple"))
    assert_valid(card)
    assert texts(card) == ["Temple"]


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/a.apk",
        "example.com/a.png",
        "javascript:alert(1)",
        "https://[",
        None,
        "https://example.com/" + "東" * 120,
    ],
    ids=range(6),
)
def test_an_address_that_line_would_refuse_costs_only_its_button(url):
    card = flex.bubble(
        flex.text("x"), hero=flex.image(url), buttons=[flex.button(actions.link("Go", url))]
    )
    assert card == flex.bubble(flex.text("x"))


def test_a_map_link_for_a_long_chinese_name_still_works():
    assert actions.link("Map", search_link("東" * 120, None))


def test_a_label_of_long_emoji_fits():
    button = actions.tap("👨‍👩‍👧‍👦" * 43, ToolCall.of("show_help"))
    assert_valid(pack(["hello"], [View(buttons=[button])]))


def test_a_card_over_the_size_limit_gives_way_to_its_text():
    card = flex.bubble(*[flex.text("あ" * 1000)] * 11)
    assert compose("", [View("The plan.", card)], None, WORDS) == [
        {"type": "text", "text": "The plan."}
    ]


def test_what_is_urgent_comes_before_the_models_words():
    messages = compose("Stay calm.", [View("Call 119.", CARD, is_urgent=True)], None, WORDS)
    assert [each.get("text", "card") for each in messages] == ["Call 119.", "card", "Stay calm."]


def test_a_rule_starts_a_separate_message():
    messages = compose("Show this:\n\n---\nエビのアレルギーがあります。", [], None, WORDS)
    assert [each["text"] for each in messages] == ["Show this:", "エビのアレルギーがあります。"]


def test_any_answer_fits_one_reply_and_keeps_its_notices():
    for seed in range(60):
        rng = random.Random(seed)
        parts = ["😀" * rng.choice([0, 3, 2400, 2600, 9000]) for _ in range(rng.randrange(8))]
        views = [
            View(
                f"summary {n}",
                rng.choice([None, CARD]),
                [
                    actions.tap(f"b{n}{k}", ToolCall.of("show_help"))
                    for k in range(rng.randrange(6))
                ],
                rng.choice(["", f"notice {n}"]),
                rng.random() < 0.1,
            )
            for n in range(rng.randrange(8))
        ]
        messages = compose("\n---\n".join(parts), views, None, WORDS)
        assert_valid(messages)
        assert_valid(without_cards(messages))
        assert not any("quickReply" in each for each in messages[:-1])
        assert all(view.notice in str(messages) for view in views)
        assert all(view.summary in str(messages) for view in views if view.is_urgent)


def shown(messages):
    return [each.get("text") or texts(each["contents"]) for each in messages]


def view_of(name, size="mega", **fields):
    return View(name, flex.bubble(flex.text(name), size=size), **fields)


def test_two_urgent_results_both_arrive():
    views = [view_of("Storm", is_urgent=True), view_of("Tsunami", is_urgent=True)]
    assert shown(pack(["Go up."], views)) == ["Storm\n\nTsunami", ["Storm"], ["Tsunami"], "Go up."]


def test_cards_share_a_carousel_when_there_are_too_many():
    urgent = [view_of("119", is_urgent=True), view_of("Quake", "kilo", is_urgent=True)]
    messages = pack(["Go up."], [*map(view_of, "abc"), *urgent])
    assert_valid(messages)
    assert shown(messages) == ["119\n\nQuake", ["119", "Quake"], "Go up.", ["a", "b", "c"]]


def test_urgent_results_of_any_size_leave_room_for_the_answer_and_a_confirm_card():
    card = flex.bubble(*[flex.text("あ" * 1000)] * 4)
    urgent = [View(f"Warning {n}. " + "あ" * 4000, card, is_urgent=True) for n in range(8)]
    messages = pack(["Go up."], [view_of("Confirm"), *urgent])
    assert_valid(messages)
    assert all(f"Warning {n}." in str(shown(messages)) for n in range(8))
    assert shown(messages)[-2:] == ["Go up.", ["Confirm"]]


@pytest.mark.parametrize("word", ["あ", "雨です。", "rain ", "😀"])
def test_six_long_parts_and_a_card_are_all_sent(word):
    parts = [word * (3000 // units(word))] * 6
    messages = compose("\n---\n".join(parts), [view_of("card", notice="Note")], None, WORDS)
    assert_valid(messages)
    assert "".join("".join(shown(messages)[:4]).split()) == "".join(parts).replace(" ", "") + "Note"
    assert shown(messages)[4] == ["card"]


def test_text_that_fits_is_never_cut():
    for seed in range(40):
        rng = random.Random(seed)
        words = rng.choices(["雨", "😀", " ", "。", "\n\n"], [200, 50, 5, 1, 0.1], k=16_000)
        cuts = [0, *sorted(rng.sample(range(len(words)), rng.randrange(9))), len(words)]
        parts = ["".join(words[start:end]) for start, end in pairwise(cuts)]
        sent = "".join(shown(pack(parts, [view_of("card")]))[:-1])
        assert "".join(sent.split()) == "".join("".join(parts).split())


def test_an_invisible_answer_becomes_an_apology():
    assert "Sorry" in compose("\u200b", [], None, WORDS)[0]["text"]
