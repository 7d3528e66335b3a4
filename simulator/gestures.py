"""What a person can do on the chat page, and the webhook event that LINE makes of each."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, Field, TypeAdapter

from simulator import webhooks
from simulator.standins.line import LineStandIn
from simulator.webhooks import Event, Source

SPEAKERS = {"You": "U" + "a1" * 16, "Mei": "U" + "a2" * 16, "Ken": "U" + "a3" * 16}
CHATS = {"private": SPEAKERS["You"], "staff": "U" + "b1" * 16, "group": "C" + "c1" * 16}

# Staff read these, as in "Guest is asking for a person".
_PROFILE_NAMES = {user_id: name for name, user_id in SPEAKERS.items()} | {
    CHATS["private"]: "Guest",
    CHATS["staff"]: "Staff",
}
_MessageId = Annotated[str, Field(pattern=r"^[0-9]{1,20}$")]


class Gesture(BaseModel):
    chat: Literal["private", "staff", "group"]
    speaker: Literal["You", "Mei", "Ken"] = "You"

    @property
    def source(self) -> Source:
        if self.chat != "group":
            return webhooks.user(CHATS[self.chat])
        return webhooks.group(CHATS["group"], SPEAKERS[self.speaker])

    def perform(self, line: LineStandIn) -> Event:
        raise NotImplementedError


class Text(Gesture):
    type: Literal["text"]
    text: str = Field(min_length=1, max_length=10_000)
    quoting: _MessageId | None = None

    def perform(self, line: LineStandIn) -> Event:
        name = f"@{line.bot_info['displayName']}"
        is_mention = self.chat == "group" and name in self.text
        mentions = {name: webhooks.BOT_USER_ID} if is_mention else None
        return line.events.text(self.source, self.text, mentions=mentions, quoting=self.quoting)


class Tap(Gesture):
    type: Literal["tap"]
    data: str = Field(max_length=300)
    text: str = Field("", max_length=300)

    def perform(self, line: LineStandIn) -> Event:
        return line.events.postback(self.source, self.data)


class Pin(Gesture):
    type: Literal["pin"]
    latitude: float = Field(ge=-90, le=90)
    longitude: float = Field(ge=-180, le=180)
    title: str | None = Field(None, max_length=100)

    def perform(self, line: LineStandIn) -> Event:
        return line.events.location(self.source, self.latitude, self.longitude, self.title)


class Sticker(Gesture):
    type: Literal["sticker"]
    text: str = Field(max_length=10)
    keyword: str = Field(max_length=40)

    def perform(self, line: LineStandIn) -> Event:
        return line.events.sticker(self.source, [self.keyword])


class Photo(Gesture):
    type: Literal["photo"]
    jpeg: Base64Bytes = Field(max_length=2_000_000)

    def perform(self, line: LineStandIn) -> Event:
        event = line.events.image(self.source)
        line.add_content(event["message"]["id"], self.jpeg, "image/jpeg")
        return event


class Voice(Gesture):
    type: Literal["voice"]
    text: str = Field(max_length=300)
    content: Base64Bytes = Field(exclude=True)
    mime_type: str = Field(pattern=r"^audio/[a-z0-9.+-]{1,40}$")

    def perform(self, line: LineStandIn) -> Event:
        event = line.events.audio(self.source)
        line.add_content(event["message"]["id"], self.content, self.mime_type)
        return event


class Unsend(Gesture):
    type: Literal["unsend"]
    target: _MessageId

    def perform(self, line: LineStandIn) -> Event:
        line.unsend_content(self.target)
        return line.events.unsend(self.source, self.target)


class Add(Gesture):
    type: Literal["add"]
    language: str = Field(max_length=35)

    def perform(self, line: LineStandIn) -> Event:
        was_blocked = CHATS[self.chat] in line.blocked
        line.blocked.discard(CHATS[self.chat])
        for user_id, name in _PROFILE_NAMES.items():
            line.profiles[user_id] = {"displayName": name, "language": self.language}
        if self.chat == "group":
            return line.events.join(self.source)
        return line.events.follow(self.source, is_unblocked=was_blocked)


class Remove(Gesture):
    type: Literal["remove"]

    def perform(self, line: LineStandIn) -> Event:
        line.blocked.add(CHATS[self.chat])
        return (line.events.leave if self.chat == "group" else line.events.unfollow)(self.source)


GESTURES: TypeAdapter[Gesture] = TypeAdapter(
    Annotated[
        Text | Tap | Pin | Sticker | Photo | Voice | Unsend | Add | Remove,
        Field(discriminator="type"),
    ]
)
