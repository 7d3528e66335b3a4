import pytest

from scripts.support.cards import assert_valid
from views.view import present
from views.wording import Words


@pytest.fixture
def ask(kit, clock):
    def ask(location, language="en"):
        kit.change_chat(language=language)
        view = present(kit.run("get_alerts", location=location), Words(language, clock()))
        assert_valid(view)
        return view

    return ask
