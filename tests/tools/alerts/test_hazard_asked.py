"""An answer that could not cover the hazard asked about says so first."""


def test_an_uncovered_tsunami_comes_before_any_all_clear(chat):
    assert chat.says("Phuket tsunami").text.startswith("I could not check tsunami alerts here.")


def test_a_gap_that_was_not_asked_about_does_not_lead(chat):
    assert not chat.says("Phuket earthquake").text.startswith("I could not check")


def test_a_covered_tsunami_needs_no_such_line(chat):
    assert "could not check" not in chat.says("Tokyo tsunami").text.lower()
