"""The text answers the question and says all that is urgent. The rest is on the card."""

import pytest

from simulator.standins.jma import Jma


@pytest.fixture
def jma(standins):
    return standins[Jma]


@pytest.fixture
def lines(ask, kit):
    def lines(question):
        kit.question = question
        return ask("Osaka").summary.splitlines()[:-1]

    return lines


def test_it_answers_only_the_hazard_asked_about(lines, jma):
    jma.shakes(34.8, 135.6, 3.1, {"27": "1"})
    assert lines("Osaka typhoon") == ["Nothing reported so far: tropical cyclones."]
    quake, tsunami = lines("Was that an earthquake in Osaka?")
    assert "M3.1" in quake
    assert tsunami == "Nothing reported so far: tsunami alerts."


def test_advisories_are_only_named(lines, jma):
    jma.warns("Osaka", "21")
    assert lines("Osaka weather warnings") == ["⚠️ In force: Dry air advisory."]


def test_a_warning_is_not_followed_by_a_list_of_what_is_quiet(lines, jma):
    jma.warns("Osaka")
    assert lines("Osaka alerts") == ["⚠️ Heavy rain warning: Osaka."]


@pytest.mark.parametrize(
    "question", ["", "typhoon", "any earthquake today", "tsunami in Osaka", "volcano", "特報"]
)
def test_nothing_urgent_is_dropped_whatever_was_asked(lines, jma, question):
    jma.warns("Osaka", "33")
    jma.warns_of_tsunami("510", "Osaka Prefecture")
    jma.tracks_typhoon((30, 133), (34, 135))
    jma.shakes(34.8, 135.6, 6.8, {"27": "6-"})
    said = "\n".join(lines(question))
    for urgent in (
        "high ground",
        "Tsunami warning",
        "emergency warning",
        "M6.8",
        "Forecast to pass",
    ):
        assert urgent in said
