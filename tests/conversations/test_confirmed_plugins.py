"""What a chat is told after it confirms a plugin's change."""

import json
from pathlib import Path

import pytest

SERVER = str(Path(__file__).parents[1] / "support/sample_plugin.py")


@pytest.fixture
def books(chat, model, configure, tmp_path, monkeypatch):
    """Ask for a booking after outside text, so that it waits for Confirm."""
    monkeypatch.setattr("tools.plugins.tool.START_SECONDS", 60)
    configure["plugins_file"] = file = tmp_path / "plugins.json"
    file.write_text(json.dumps({"mcpServers": {"inn": {"command": "python", "args": [SERVER]}}}))

    def books(**arguments):
        model.calls("find_places", location="Kyoto").then_calls("inn__book", **arguments).then_says(
            "Shall I?"
        )
        return chat.says("get us a room if there is one")

    return books


def test_the_model_puts_the_result_into_words(chat, model, books):
    asked = books()
    model.says("Your room is booked.")
    assert chat.taps("Confirm").text == "Your room is booked."
    assert "booked" in str(model.prompts[-1].tool_results)
    calls = model.call_count
    assert chat.taps("Confirm", on=asked).text == "Done."
    assert model.call_count == calls


def test_a_second_confirm_after_a_time_out_does_not_say_done(chat, model, books, monkeypatch):
    asked = books(seconds=30)
    monkeypatch.setattr("tools.runner.TOOL_SECONDS", 0.5)
    assert "check whether it was done" in chat.taps("Confirm").text
    again = chat.taps("Confirm", on=asked).text
    assert "Done." not in again
    assert "check" in again
