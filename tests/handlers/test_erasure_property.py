"""Whatever a chat does with a secret, erasing it leaves no trace and takes nothing else."""

import random

import pytest

from domain.dialogue import ToolCall
from simulator.webhooks import BOT_USER_ID, group, user
from tests.support.bot import ALICE, BOB, FAMILY, Person
from tests.support.traces import CHINESE, LATIN, files_holding, is_in_prompt, rows_holding

TOWNS = ("Seattle", "Chicago", "Denver", "Boston", "Portland")


def trip(party, *towns):
    stays = [{"location": to, "first_day": f"2027-01-1{n}"} for n, to in enumerate(towns)]
    return ToolCall.of("manage_trip", action="set", stays=stays, last_day="2027-01-19", party=party)


SAVES = {
    "list": lambda text: ToolCall.of("manage_list", action="add", items=[text]),
    "note": lambda text: ToolCall.of("manage_notebook", action="save", kind="note", title=text),
    "reminder": lambda text: ToolCall.of(
        "manage_schedule", action="remind", time="+9000", text=text
    ),
    "trip": lambda text: trip(f"friends of {text}", "Osaka"),
}


class Conversation:
    """Random moves in one chat, with a model that knows the secret only while it is shown it."""

    def __init__(self, bot, model, clock, secret, is_group, seed):
        self.bot, self.model, self.clock, self.secret = bot, model, clock, secret
        self.random = random.Random(seed)
        self.is_group = is_group
        self.teller = Person(bot, group(FAMILY, ALICE) if is_group else user(ALICE))
        self.other = self.teller.with_(BOB) if is_group else self.teller
        self.moves, self.kept, self.plan = [], [], []
        model.plays(self._play)

    def _play(self, prompt):
        is_seen = is_in_prompt(prompt, self.secret) or prompt.image
        known = self.secret if is_seen else "nothing"
        return self.plan.pop(0)(known) if self.plan else f"I know of {known}."

    def say(self, text, *plan, by=None, **details):
        person = by or self.random.choice([self.teller, self.other])
        self.plan = list(plan)
        self.clock.advance(seconds=10)  # Slowly enough for the rate limit.
        if self.is_group:
            text, details = f"@bot {text}", {"mentions": {"@bot": BOT_USER_ID}, **details}
        seen = person.says(text, **details)
        self.plan = []
        if confirm := [each for each in seen.labels if each.endswith(("Confirm", "確認", "确认"))]:
            person.taps(confirm[0])
        return seen

    def any_save(self):
        self.moves.append(name := self.random.choice(list(SAVES)))
        return SAVES[name]

    def tell(self, way):
        """Give the secret away, and return the id of the message that held it."""
        teller, text = self.teller, f"our word is {self.secret}"
        if way == "typed":
            self.say(text, by=teller)
        elif way == "saved":
            self.say(text, self.any_save(), by=teller)
        elif way == "confirmed":
            search = ToolCall.of("find_places", location="Kyoto")
            self.say(text, lambda _: search, self.any_save(), by=teller)
        elif way == "overheard":
            self.say("settings", by=teller)
            teller.taps("Listen")
            teller.says(text)
        elif way in ("namesake", "long button", "typed namesake"):
            towns = TOWNS if way == "long button" else TOWNS[-1:]
            self.say(text, lambda known: trip(known, *towns), by=teller)
        else:
            self._send_media(way, text)
        told = teller.last_message_id
        if way == "typed namesake":
            self.say("Portland, Oregon", by=teller)
        elif way in ("namesake", "long button"):
            teller.taps(self.teller.latest.labels[0])
        elif self.is_group and way in ("pin", "photo", "voice"):
            self.say("what about this one", quoting=told)
        return told

    def _send_media(self, way, text):
        if way == "pin":
            self.teller.pins(34.67, 135.5, f"{self.secret} House")
        elif way == "photo":
            self.teller.shows()
        else:
            self.model.hears(text)
            self.teller.speaks()

    def copy(self):
        self.say("put that down please", self.any_save())

    def save_something_else(self):
        self.kept.append(text := f"umbrella {len(self.kept)}")
        save = SAVES[self.random.choice(["list", "note", "reminder"])]
        self.say(f"keep {text} for me", lambda _: save(text))

    def use_the_place(self):
        call = self.random.choice(
            [
                ToolCall.of("manage_settings", action="set", home="here"),
                ToolCall.of("manage_notebook", action="save", title="Base", location="here"),
                ToolCall.of("manage_schedule", action="briefing", location="here"),
                ToolCall.of("get_current_weather", location="here"),
            ]
        )
        self.moves.append(call.name)
        self.say("use this spot please", lambda _: call)

    def extend_the_trip(self):
        call = ToolCall.of("manage_trip", action="set", last_day="2027-01-21")
        self.say("we stay on a bit", lambda _: call)

    def look(self):
        self.say(self.random.choice(["my list", "my trip", "my reminders", "Lisbon weather"]))

    def tap(self):
        harmless = ("Hourly", "Tomorrow", "Daily briefing", "Food nearby", "This week")
        if labels := [each for each in self.teller.latest.labels if each in harmless]:
            self.other.taps(self.random.choice(labels))

    def chatter(self):
        for _ in range(self.random.choice([1, 1, 11])):
            self.say("go on then")

    def wait(self):
        self.clock.advance(minutes=self.random.choice([5, 45, 3000]))
        self.bot.components.store.erasure.erase_expired()

    def restart(self):
        self.bot.restart()

    def wander(self, count):
        moves = [self.copy, self.copy, self.save_something_else, self.save_something_else]
        moves += [self.use_the_place, self.extend_the_trip, self.look, self.tap]
        for move in self.random.choices([*moves, self.chatter, self.wait, self.restart], k=count):
            self.moves.append(move.__name__)
            move()

    def erase(self, way, told):
        teller, events = self.teller, self.teller.events
        if way == "unsend":
            teller.unsends(told)
        elif way == "edit":
            teller.sends(events.edited(teller.source, told, "never mind"))
        elif way == "delete my data":
            self.say(way)
        else:
            teller.sends((events.leave if self.is_group else events.unfollow)(teller.source))

    def everything_saved(self):
        show = ToolCall.of("manage_notebook", action="show")
        notebook = self.say("what have we got", lambda _: show)
        return str(
            [notebook.messages, *(self.say(f"my {x}").messages for x in ("list", "reminders"))]
        )


TYPED = ("typed", "saved", "confirmed", "namesake", "long button", "typed namesake")
SENT = ("pin", "photo", "voice")
CASES = [
    *((way, is_group, "unsend") for way in TYPED + SENT for is_group in (False, True)),
    *((way, True, "edit") for way in ("saved", "namesake", "overheard")),
    ("overheard", True, "unsend"),
    *(("long button", is_group, "delete my data") for is_group in (False, True)),
    ("pin", False, "block"),
    ("voice", True, "leave"),
]


@pytest.mark.parametrize(("seed", "case"), list(enumerate(CASES)), ids=str)
def test_an_erased_secret_is_in_no_row_prompt_or_byte(bot, model, clock, tmp_path, seed, case):
    way, is_group, erasure = case
    secret = random.Random(seed).choice([LATIN, CHINESE])
    talk = Conversation(bot, model, clock, secret, is_group, seed)
    talk.save_something_else()
    told = talk.tell(way)
    assert rows_holding(bot, secret)
    talk.wander(7)
    talk.erase(erasure, told)

    assert not (rows := rows_holding(bot, secret)), "\n".join([" ".join(talk.moves), *rows])
    assert files_holding(tmp_path, secret) == [], " ".join(talk.moves)
    model.prompts.clear()
    saved = talk.everything_saved()
    assert model.prompts
    assert not any(is_in_prompt(prompt, secret) for prompt in model.prompts), talk.moves
    lost = [text for text in talk.kept if text not in saved]
    assert lost == ([] if erasure in ("unsend", "edit") else talk.kept), talk.moves
