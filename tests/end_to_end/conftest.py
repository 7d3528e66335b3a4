"""The whole bot in this process, with its real queue and the tests' clock."""

from functools import cached_property

import pytest

from runtime.factory import start_bot
from scripts.support.seen import Seen
from simulator.webhooks import signed, user
from tests.support.relay import relay_fixture  # noqa: F401


class QueuedBot:
    """Starts at first use. Unlike with `bot`, a webhook returns before its events are answered."""

    def __init__(self, make_settings, clock, line):
        self._make_settings = make_settings
        self._clock = clock
        self._line = line

    @cached_property
    def running(self):
        return start_bot(self._make_settings(), self._clock)

    @property
    def store(self):
        return self.running._components.store

    def post(self, *events):
        body, headers = signed(events, self._line.channel_secret)
        return self.running.app.test_client().post("/callback", data=body, headers=headers)

    def tell(self, user_ids, text):
        events = [self._line.events.text(user(each), text) for each in user_ids]
        assert self.post(*events).status_code == 200

    def answer(self, chat_id, number=1):
        """Wait for the chat's answer of this number, and return it."""
        return Seen([self._line.wait_for_sent(chat_id, number, 40)[number - 1]])

    def health(self):
        return self.running.app.test_client().get("/healthz").status_code


@pytest.fixture
def slow_model(relay, model, configure):
    """Keeps the model's answers back until `release`."""
    held = relay(model.url)
    held.holds_only = b'"usage"'
    held.hold()
    configure.update(openai_base_url=held.url, turn_seconds=50)
    return held


@pytest.fixture
def queued(make_settings, clock, line, slow_model):
    """List it after a database's fixture, so that the bot stops before the database goes."""
    bot = QueuedBot(make_settings, clock, line)
    yield bot
    slow_model.release()
    if "running" in vars(bot):
        bot.running.stop()
