"""What counts as a cry for help."""

import pytest


@pytest.mark.parametrize("cry", ["help me", "помогите", "my dad collapsed"])
def test_a_cry_for_help_gets_emergency_numbers_with_no_model(chat, cry):
    chat.pins(35.68, 139.76)
    assert "119" in chat.says(cry).text


@pytest.mark.parametrize(
    "message",
    ["help me choose a souvenir", "помогите выбрать сувенир"],
)
def test_asking_for_help_with_something_is_no_emergency(chat, model, message):
    model.says("Gladly.")
    assert chat.says(message).text == "Gladly."
