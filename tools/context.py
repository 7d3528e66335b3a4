"""What a tool is given besides its arguments."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import Field

from config.settings import Settings
from domain.chat import Chat
from domain.clock import Deadline
from domain.place import Place
from language.dates import DayRange, resolve_days
from places.resolver import PlaceResolver
from providers.base import Providers
from store.store import Store

# The instructions explain these two once, which is cheaper than a description on every tool.
PlaceName = Annotated[str, Field(max_length=200)]
DayPhrase = Annotated[str, Field(max_length=100)]


@dataclass(frozen=True)
class ToolContext:
    providers: Providers
    store: Store
    chat: Chat
    deadline: Deadline
    event_id: str = ""
    message_id: str | None = None
    """Stored with whatever the call saves, so that unsending the message erases it."""

    @property
    def settings(self) -> Settings:
        return self.providers.settings

    @property
    def places(self) -> PlaceResolver:
        return PlaceResolver(self.providers, self.chat, self.deadline)

    def now(self) -> datetime:
        return self.providers.clock()

    def now_at(self, place: Place) -> datetime:
        return self.now().astimezone(place.zone)

    def days(self, phrase: str, local_now: datetime) -> DayRange:
        """Read a day phrase as this chat means it, counting from `local_now`."""
        return resolve_days(phrase, local_now, self.chat.preferences.trip, self.chat.language)
