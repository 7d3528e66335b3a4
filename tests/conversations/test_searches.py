"""Typed searches, answered with no model in the user's own language."""

import pytest


@pytest.mark.parametrize(
    ("text", "dish"),
    [
        ("ramen near me", "ramen"),
        ("附近的拉麵", "拉麵"),
        ("ราเมงใกล้ฉัน", "ราเมง"),
        ("рамен рядом", "рамен"),
    ],
)
def test_a_dish_nearby_needs_no_model(chat, model, text, dish):
    chat.pins(34.667, 135.5)
    seen = chat.says(text)
    assert dish in seen.text
    assert seen.cards
    assert not model.prompts


def test_a_typhoon_at_the_weekend_is_answered_when_the_model_is_down(chat, model):
    chat.pins(34.667, 135.5)
    model.fails()
    seen = chat.says("is a typhoon coming next weekend?")
    assert "Jan 9" in seen.text
    assert "understand" not in seen.text
