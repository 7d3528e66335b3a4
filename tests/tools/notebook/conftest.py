import pytest

from simulator.standins.short_links import ShortLinksStandIn


@pytest.fixture
def short_links(standins):
    return standins[ShortLinksStandIn]


@pytest.fixture
def run(kit):
    """Runs a tool, and then reloads the chat as the next message would."""

    def run(name, /, **arguments):
        result = kit.run(name, **arguments)
        kit.change_chat(preferences=kit.context.store.chats.load(kit.chat.id)[0])
        return result

    return run
