import pytest

from tests.handlers.conftest import no_crash_goes_unnoticed  # noqa: F401
from tests.support.weather import TAIPEI


@pytest.fixture
def asks(chat, model):
    """The user says something that the model turns into one call."""

    def asks(action, tool="manage_schedule", who=chat, **arguments):
        model.calls(tool, action=action, **arguments).then_says("OK.")
        return who.says("please see to it") if who.id[0] == "U" else who.mentions("see to it")

    return asks


@pytest.fixture
def facts(model):
    return lambda: model.prompts[-1].tool_results[-1]


@pytest.fixture
def lives_in_taipei(bot, chat, clock):
    """It is Tuesday 5 January 2027, 10:00 at home."""

    def lives_in_taipei():
        clock.set("2027-01-05T10:00+08:00")
        bot.components.store.chats.remember(chat.id, None, home=TAIPEI)

    return lives_in_taipei


@pytest.fixture
def pushes(chat, clock):
    """Let time pass, and return every push with its UTC time."""

    def pushes(hours, every=30):
        found = []
        for _ in range(round(hours * 60 / every)):
            clock.advance(minutes=every)
            if seen := chat.gets_what_is_due():
                assert len(seen.sent) == 1
                found.append((f"{clock():%m-%d %H:%M}", seen))
        return found

    return pushes
