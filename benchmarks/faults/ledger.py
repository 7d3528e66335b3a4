"""What LINE knows of a run: the events that got a 200, and the messages that it carried."""

import re
import statistics
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from domain.clock import utc_now
from domain.dialogue import compact_json
from domain.language import LANGUAGES
from providers.line_sender import retry_key
from simulator.standins.line import LineStandIn, Sent
from simulator.webhooks import Event, chat_id_of
from views.failures import apology, model_trouble
from views.wording import Words

EMERGENCY, QUICK, ORDINARY = "emergency", "quick", "ordinary"
REMINDER = "Errand {} is due"


@dataclass
class Entry:
    chat_id: str
    kind: str
    posted_at: float
    event_id: str
    is_pin: bool
    answers: list[Sent] = field(default_factory=list)


class Ledger:
    def __init__(self, line: LineStandIn) -> None:
        self.entries: list[Entry] = []
        """In each chat's order."""
        self.reminders: dict[str, int] = {}
        """How many times each promised reminder has arrived, by its text."""
        self._line = line
        self._by_key: dict[str, Entry] = {}
        line.listener = self._note

    def add(self, event: Event, kind: str) -> None:
        is_pin = event.get("message", {}).get("type") == "location"
        chat_id, event_id = chat_id_of(event["source"]), event["webhookEventId"]
        entry = Entry(chat_id, kind, time.monotonic(), event_id, is_pin)
        keys = event["replyToken"], retry_key(event_id, chat_id)
        self._by_key |= dict.fromkeys(keys, entry)
        self.entries.append(entry)

    def _note(self, sent: Any) -> None:
        if not isinstance(sent, Sent):
            return
        key = sent.reply_token or self._line.requests[-1].headers["X-Line-Retry-Key"]
        if entry := self._by_key.get(key):
            entry.answers.append(sent)
        elif found := re.search(REMINDER.format(r"\d+"), compact_json(sent.messages)):
            self.reminders[found[0]] += 1

    def is_settled(self) -> bool:
        return all(each.answers for each in self.entries) and all(self.reminders.values())

    def broken(self) -> dict[str, int]:
        """Count the breaches of each guarantee."""
        counts = [*(len(each.answers) for each in self.entries), *self.reminders.values()]
        return {
            "Accepted and unanswered": sum(not each.answers for each in self.entries),
            "Answered twice": sum(count > 1 for count in counts),
            "Answered out of order, emergencies aside": len(self._overtaken()),
            "Reminders lost": sum(not count for count in self.reminders.values()),
            "Requests that LINE finds invalid": len(self._line.invalid),
        }

    def _overtaken(self) -> list[Entry]:
        """Return the events answered after their chat's next. A pin after a cry may overtake."""
        chats, in_danger = defaultdict(list), set()
        for each in self.entries:
            if each.kind == EMERGENCY:
                in_danger.add(each.chat_id)
            elif each.answers and not (each.is_pin and each.chat_id in in_danger):
                chats[each.chat_id].append(each)
        pairs = (pair for chat in chats.values() for pair in pairwise(chat))
        return [a for a, b in pairs if a.answers[0].at > b.answers[0].at]

    def ids_to_look_up(self) -> list[str]:
        """Return the ids, as the logs have them, of the events that broke a guarantee."""
        not_once = [each for each in self.entries if len(each.answers) != 1]
        return [each.event_id for each in (*self._overtaken(), *not_once)]

    def figures(self) -> dict[str, object]:
        answers = [each.answers[0] for each in self.entries if each.answers]
        texts = Counter(compact_json(each.messages) for each in answers)
        wordings = [Words(language, utc_now()) for language in LANGUAGES]
        busy = [model_trouble("busy", True, False, words).notice for words in wordings]
        sorry = [apology(words).summary for words in wordings]

        def saying(sentences: list[str]) -> int:
            return sum(n for text, n in texts.items() if any(each in text for each in sentences))

        return {
            "Told that the bot is busy": saying(busy),
            "Given an apology for a fault of our own": saying(sorry),
            "Answered by push": sum(each.kind == "push" for each in answers),
            "Wait: median, p99, longest": self._waits(ORDINARY),
            "The same, of an emergency": self._waits(EMERGENCY),
            "The same, of another chat's tap or direct answer": self._waits(QUICK),
        }

    def _waits(self, kind: str) -> str:
        answered = [each for each in self.entries if each.kind == kind and each.answers]
        if len(waits := [each.answers[0].at - each.posted_at for each in answered]) < 2:
            return "too few"
        cuts = statistics.quantiles(waits, n=100, method="inclusive")
        return f"{cuts[49]:.2f} s, {cuts[98]:.2f} s, {max(waits):.2f} s (of {len(waits):,})"
