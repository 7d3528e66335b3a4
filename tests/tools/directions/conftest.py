import pytest

from scripts.support.cards import assert_valid
from views.view import present


@pytest.fixture
def go(kit):
    return lambda start, end, **more: kit.run(
        "get_directions", location=start, to_location=end, **more
    )


@pytest.fixture
def show(kit):
    def show(result):
        view = present(result, kit.context.words)
        assert_valid(view)
        return view

    return show
