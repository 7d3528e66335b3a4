import pytest

from agent.matcher.match import Match
from agent.matcher.matcher import Matcher
from benchmarks.matcher import TOOLS
from config.settings import Settings
from domain.chat import Chat, Preferences
from language.detection import detect_language
from places.gazetteer import Gazetteer
from providers.base import Providers
from tests.support.clock import TestClock


@pytest.fixture(scope="module")
def gazetteer():
    providers = Providers(Settings(), TestClock())
    yield providers[Gazetteer]
    providers.close()


@pytest.fixture
def read(gazetteer):
    """The Match for a message after these turns."""

    def run(text, *turns, tools=TOOLS, default_place=None, **preferences):
        language, saved = detect_language(text, "en"), Preferences(**preferences)
        chat = Chat("U1", language, preferences=saved, turns=turns, default_place=default_place)
        return Matcher(gazetteer, TestClock(), tools).match(text, chat) or Match()

    return run


@pytest.fixture
def match(read):
    """("whole" or "guess", then each call), or None if there are no calls."""

    def run(*message, **chat):
        found = read(*message, **chat)
        calls = [(call.name, call.values) for call in found.calls]
        return ("whole" if found.is_whole else "guess", *calls) if calls else None

    return run
