import pytest

from scripts.support.screenshots import CHROMIUM, browser, new_page


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    with browser() as running:
        yield running


@pytest.fixture
def page(chromium):
    page = new_page(chromium)
    page.set_default_timeout(20_000)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def note_broken_policy(line):
        is_sample_picture = "img-src" in line.text and "https://" in line.text
        if "Content Security" in line.text and not is_sample_picture:
            errors.append(line.text)

    page.on("console", note_broken_policy)
    yield page
    page.close()
    assert errors == []
