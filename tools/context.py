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
from store.rows import ChatRows
from store.store import Store
from views.wording import Words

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
    question: str = ""
    """What the user wrote or said. Empty for a tap, a pin or a schedule."""
    sources: tuple[str, ...] = ()
    """The ids of earlier messages that this call draws on. Unsending one takes the call back."""
    is_hurried: bool = False
    """The reply token is about to expire, so there is no time for the model."""

    @property
    def rows(self) -> ChatRows:
        """Makes changes to the chat's rows in a way that Undo and unsending can take back."""
        return ChatRows(
            self.store.chats, self.chat.id, self.event_id, self.message_id, self.sources
        )

    @property
    def words(self) -> Words:
        return Words(self.chat.language, self.now(), self.chat.preferences.units)

    @property
    def is_staff(self) -> bool:
        return is_staff(self.chat, self.settings)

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


def is_staff(chat: Chat, settings: Settings) -> bool:
    """Whether a member of staff is writing, in a private chat."""
    return chat.is_private and chat.user_id in settings.staff_user_ids
