"""Every kind of card, through LINE's validation endpoints, which send nothing."""

import ast
import json
import sys
from pathlib import Path
from typing import get_args

import pytest

from domain.language import Language
from providers.line import Line, LineError
from scripts.support.server import ROOT
from tests.contracts.gallery import Gallery, gallery_settings
from tests.contracts.services import LINE
from views import flex
from views.rich_menu import rich_menu
from views.view import View
from views.wording import Words

LANGUAGES = get_args(Language)
MOST_REPLIES = 200
DRAWING_FOLDERS = ("agent", "handlers", "places", "runtime", "tools", "views")


@pytest.fixture
def draw(bot, model, standins, configure, clock):
    """Draws the gallery with a bot of its own, which knows only the stand-ins, even when live."""

    def draw(language):
        configure.update(gallery_settings(standins, language))
        return Gallery(bot, standins, clock).draw(language)

    return draw


@pytest.fixture
def refusal(providers, traffic):
    """Returns why LINE would refuse a message or a menu, or None if it would not."""

    def refusal(*, messages=None, menu=None):
        traffic.count()
        try:
            if menu:
                providers[Line].call("POST", "richmenu/validate", menu)
            else:
                providers[Line].call("POST", "message/validate/reply", {"messages": messages})
        except LineError as error:
            if error.fault != "bad_request":
                raise
            return str(error)
        return None

    return refusal


@pytest.mark.contract(LINE)
def test_line_refuses_a_broken_card_and_names_the_field(refusal):
    card = flex.bubble(flex.text("Sample", size="enormous"))
    assert "size" in str(
        refusal(messages=[{"type": "flex", "altText": "Sample", "contents": card}])
    )


@pytest.mark.contract(LINE, requests=MOST_REPLIES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_line_takes_every_card_and_the_menu(draw, refusal, traffic, clock, language):
    for step, messages in draw(language):
        if fault := refusal(messages=messages):
            traffic.differs("LINE", f"{step}: {fault}")
    assert refusal(menu=rich_menu(Words(language, clock())) | {"name": "Sample"}) is None


def places_that_draw():
    """Yield each call in the source that builds a bubble, a carousel, or a View with a card."""
    for path in (path for folder in DRAWING_FOLDERS for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call):
                name = ast.unparse(node.func).rpartition(".")[2]
                has_card = len(node.args) > 1 or "card" in [each.arg for each in node.keywords]
                if name in ("bubble", "carousel") or (name == "View" and has_card):
                    yield name, f"{path.relative_to(ROOT)}:{node.lineno}"
            elif path.name != "flex.py" and _is_written_out(node):
                yield "a card not built by views.flex", f"{path}:{node.lineno}"


def _is_written_out(node):
    values = node.values if isinstance(node, ast.Dict) else ()
    return any(getattr(each, "value", None) in ("bubble", "carousel") for each in values)


def test_the_gallery_has_every_card(draw, monkeypatch):
    drawn = []

    def spy_on(owner, attribute, name, card_of):
        build = getattr(owner, attribute)

        def spy(*arguments, **options):
            result, caller = build(*arguments, **options), sys._getframe(1)
            path = Path(caller.f_code.co_filename).resolve()
            if path.is_relative_to(ROOT) and (card := card_of(result, *arguments[:1])):
                drawn.append(((name, f"{path.relative_to(ROOT)}:{caller.f_lineno}"), card))
            return result

        monkeypatch.setattr(owner, attribute, spy)

    for name in "bubble", "carousel":
        spy_on(flex, name, name, lambda card, *_: card)
    spy_on(View, "__init__", "View", lambda _, view: view.card)
    sent = json.dumps(draw("en"))
    reached_line = {place for place, card in drawn if json.dumps(card) in sent}
    forgotten = sorted(set(places_that_draw()) - reached_line)
    assert not forgotten, f"add steps to tests/contracts/gallery.py that draw {forgotten}"
