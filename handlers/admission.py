"""Decides which events the bot handles, before anything is stored."""

import re
import threading
import unicodedata
from dataclasses import replace

from cachetools import TTLCache

from config.settings import Settings
from domain.events import Event
from domain.place import Point
from handlers.parsing import Received
from store.store import Store
from tools.notebook.map_links import find_map_link

QUOTABLE_SECONDS = 3600


class Admission:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._store = store
        # LINE says only which message was quoted, and cannot be asked for a pin or a text.
        self._quotable: TTLCache[tuple[str, str], tuple[str, Point | None]] = TTLCache(
            5000, QUOTABLE_SECONDS
        )
        self._lock = threading.Lock()
        names = sorted({settings.bot_name, *settings.wake_words}, key=len, reverse=True)
        choices = "|".join(re.escape(unicodedata.normalize("NFKC", name)) for name in names)
        # A word in a spaced script must end there: "bot" does not wake on "bottle".
        word_end = r"(?:(?<![a-zа-яё0-9])|(?![a-zа-яё0-9]))"
        self._wake_word = re.compile(rf"@?(?:{choices}){word_end}[\s,:、!。]*", re.IGNORECASE)

    def admit(self, received: Received) -> Event | None:
        """Return the event as it should be stored, or None to ignore it."""
        event = self._with_quoted(received.event)
        if event.kind in ("farewell", "unsend"):
            return event
        if received.is_redelivery and self._store.inbox.is_stale(event):
            return None
        if not received.is_standby and event.reply_token:
            if woken := self._without_wake_word(event):
                return woken
            if event.is_private or received.mentions_bot or self._follows_the_bot(event):
                return event
            if event.kind == "text" and self._is_listening(event.chat_id):
                return replace(
                    event,
                    kind="overheard",
                    reply_token=None,
                    user_id=None,
                    quoted_text="",
                    point=None,
                )
        if event.is_edit:  # What it replaced must go even though the new text is not for us.
            return replace(event, kind="overheard", text="", reply_token=None)
        return None

    def _with_quoted(self, event: Event) -> Event:
        """Hold a pin or map link in memory, and add one that this event replies to."""
        link = find_map_link(event.text) if event.kind == "text" else None
        with self._lock:
            key = (event.chat_id, event.message_id or "")
            if link or event.kind == "pin":
                self._quotable[key] = (link or event.text, event.point)
            elif event.kind == "unsend" or event.is_edit:
                self._quotable.pop(key, None)
            text, point = self._quotable.get(
                (event.chat_id, event.quoted_message_id or ""), ("", None)
            )
        return replace(event, quoted_text=text, point=point) if text or point else event

    def _without_wake_word(self, event: Event) -> Event | None:
        if event.kind != "text" or event.is_private:
            return None
        text = unicodedata.normalize("NFKC", event.text)
        found = self._wake_word.match(text)
        return replace(event, text=text[found.end() :]) if found else None

    def _follows_the_bot(self, event: Event) -> bool:
        short_lived = self._store.short_lived
        # A pin cannot carry a mention, so it counts when we have just offered to take theirs.
        if event.kind == "pin":
            askers = short_lived.all(event.chat_id, "pin_wanted")
            return any(not asker or event.user_id in (None, asker) for asker in askers)
        if event.quoted_message_id:
            return event.quoted_message_id in short_lived.all(event.chat_id, "sent_message")
        return event.kind in ("tap", "greeting")

    def _is_listening(self, chat_id: str) -> bool:
        preferences, _turns = self._store.chats.load(chat_id)
        return preferences.listening_until is not None
