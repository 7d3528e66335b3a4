"""The bot in this process, behind signed webhooks, talking to the stand-ins over HTTP.

Only the queue is replaced: an event is handled before its webhook returns.
"""

from functools import cached_property

import sqlalchemy as sa

from runtime.components import Components
from runtime.factory import build_app, build_job
from scripts.support.cards import assert_valid
from scripts.support.seen import Seen
from simulator.webhooks import BOT_USER_ID, chat_id_of, group, signed
from tools.schedules.due import enqueue_due

ALICE, BOB = "U" + "a" * 32, "U" + "b" * 32
FAMILY = "C" + "f" * 32


class InlineBot:
    def __init__(self, make_settings, clock, line):
        self._make_settings = make_settings
        self._clock = clock
        self.line = line
        self.reports = []

    @cached_property
    def components(self):
        return Components(self._make_settings(), self._clock)

    @cached_property
    def job(self):
        return build_job(self.components, lambda _id, report: self.reports.append(report))

    @cached_property
    def client(self):
        return build_app(self.components, self.enqueue).test_client()

    def store_only(self, events):
        store = self.components.store
        with store.engine.begin() as connection:
            return [event.id for event in events if store.inbox.add(connection, event)]

    def enqueue(self, events):
        for event_id in self.store_only(events):
            self.job(event_id)

    def post(self, *events):
        body, headers = signed(events, self.line.channel_secret)
        return self.client.post("/callback", data=body, headers=headers)

    def send_what_is_due(self):
        enqueue_due(
            self.components.store, self.components.providers.settings.monthly_pushes, self.enqueue
        )

    def restart(self):
        if "components" in vars(self):
            self.components.close()
        for name in ("components", "job", "client"):
            vars(self).pop(name, None)

    def everything_stored(self):
        return dump_database(self.components.store.engine)


def dump_database(engine):
    """Every value of every table, the queue's included, as one string."""
    with engine.connect() as connection:
        inspector = sa.inspect(connection)
        schemas = set(inspector.get_schema_names()) - {"information_schema"}
        tables = [f'"{s}"."{t}"' for s in schemas for t in inspector.get_table_names(s)]
        rows = [
            row for table in tables for row in connection.exec_driver_sql(f"SELECT * FROM {table}")
        ]
    return "\n".join(map(str, rows))


class Person:
    """Someone in a chat. Each method returns what the bot sent back."""

    def __init__(self, bot, source):
        self._bot = bot
        self.source = source
        self.id = chat_id_of(source)
        self.events = bot.line.events
        self.last_message_id = None

    @property
    def latest(self):
        return Seen(self._bot.line.sent_to(self.id)[-1:])

    def _seen_after(self, act):
        before = len(self._bot.line.sent_to(self.id))
        act()
        seen = Seen(self._bot.line.sent_to(self.id)[before:])
        for sent in seen.sent:
            assert_valid(sent.messages)
        return seen

    def sends(self, *events):
        self.last_message_id = events[-1].get("message", {}).get("id", self.last_message_id)

        def post():
            assert self._bot.post(*events).status_code == 200

        return self._seen_after(post)

    def says(self, text, **details):
        return self.sends(self.events.text(self.source, text, **details))

    def mentions(self, text):
        return self.says(f"@bot {text}", mentions={"@bot": BOT_USER_ID})

    def taps(self, label, on=None):
        buttons = (on or self.latest).actions
        matching = [each for each in buttons if "data" in each and label in each.get("label", "")]
        assert matching, f"no {label!r} among {(on or self.latest).labels}"
        return self.sends(self.events.postback(self.source, matching[0]["data"]))

    def pins(self, latitude, longitude, title=None):
        return self.sends(self.events.location(self.source, latitude, longitude, title))

    def speaks(self, content=b"\x00\x00\x00\x1cftypM4A sample", duration_ms=3000, **options):
        event = self.events.audio(self.source, duration_ms)
        self._bot.line.add_content(event["message"]["id"], content, "audio/x-m4a", **options)
        return self.sends(event)

    def shows(self, content=b"\xff\xd8\xff\xe0 sample photo"):
        event = self.events.image(self.source)
        self._bot.line.add_content(event["message"]["id"], content, "image/jpeg")
        return self.sends(event)

    def unsends(self, message_id=None):
        return self.sends(self.events.unsend(self.source, message_id or self.last_message_id))

    def gets_what_is_due(self):
        return self._seen_after(self._bot.send_what_is_due)

    def with_(self, user_id):
        """Another member of the same group."""
        return Person(self._bot, group(self.id, user_id))


def crowd(count):
    return [f"U{number:032x}" for number in range(count)]
