import random
from datetime import UTC, datetime

import pytest

from domain.dialogue import ToolCall
from domain.events import without_cards
from places.map_links import search_link
from scripts.support.cards import assert_valid, texts
from views import actions, flex
from views.answer import compose
from views.messages import pack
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
