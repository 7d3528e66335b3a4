"""Shared locations."""


def test_a_pin_with_no_title_at_sea_is_here_for_a_few_hours(chat, clock):
    assert chat.pins(0.0, -150.0).card
    clock.advance(hours=5)
    assert "share your location" in chat.taps("Food nearby").text


def test_a_pin_answers_the_question_that_needed_it(chat, model):
    model.calls("find_places", location="here", category="food").then_says("Where are you?")
    assert "location" in [each["type"] for each in chat.says("I could eat a horse").actions]
    assert len(chat.pins(34.6659, 135.5013).card.bubbles) >= 3


def test_a_pin_beside_a_border_gets_its_own_sides_emergency_number(chat):
    chat.pins(22.21, 113.55)  # Macao, 700 m from the mainland.
    assert "999" in chat.says("emergency").text
