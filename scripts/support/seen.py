"""Reads what a chat was sent, as a person would see it."""

import json
from dataclasses import dataclass

from scripts.support.cards import texts


@dataclass
class Card:
    json: dict

    @property
    def bubbles(self):
        return self.json["contents"] if self.json["type"] == "carousel" else [self.json]

    @property
    def title(self):
        return texts(self.json)[0]

    @property
    def text(self):
        return "\n".join(texts(self.json))


@dataclass
class Seen:
    """What a chat was sent for one event. False when that is nothing."""

    sent: list

    def __bool__(self):
        return bool(self.sent)

    @property
    def messages(self):
        return [message for sent in self.sent for message in sent.messages]

    @property
    def text(self):
        return "\n".join(each["text"] for each in self.messages if each["type"] == "text")

    @property
    def cards(self):
        return [Card(each["contents"]) for each in self.messages if each["type"] == "flex"]

    @property
    def card(self):
        (card,) = self.cards
        return card

    @property
    def actions(self):
        found = []

        def collect(node):
            if "action" in node:
                found.append(node["action"])
            return node

        json.loads(json.dumps(self.messages), object_hook=collect)
        return found

    @property
    def labels(self):
        return [action.get("label") for action in self.actions]
