"""The data that a handler is given for one event, and how it is loaded."""

from dataclasses import dataclass, replace
from datetime import timedelta

from agent.assistant import Assistant
from domain.chat import Chat, Preferences
from domain.clock import Deadline
from domain.events import Event
from domain.language import Language
from handlers.loading import LoadingAnimation
from places.operator_place import OperatorPlace
from providers.base import Providers
from store.store import Store
from tools.context import ToolContext
from views.wording import Words

# Older turns stay stored, but their "tomorrow" and "there" would mislead.
RECENT = timedelta(hours=48)


@dataclass(frozen=True)
class Exchange:
    """One event that is being answered, with its chat."""

    event: Event
    context: ToolContext
    assistant: Assistant
    loading: LoadingAnimation
    new_language: Language | None = None
    """Set when the user has switched language, to be stored with the turn."""
    also_read: tuple[str, ...] = ()
    """The ids of other messages that the answer draws on."""

    @property
    def chat(self) -> Chat:
        return self.context.chat

    @property
    def words(self) -> Words:
        return self.context.words


def load_exchange(
    providers: Providers,
    store: Store,
    assistant: Assistant,
    event: Event,
    deadline: Deadline,
    is_blank: bool = False,
) -> Exchange:
    """Read the event's chat from the database, or with `is_blank` take it to be new."""
    preferences, turns = (Preferences(), ()) if is_blank else store.chats.load(event.chat_id)
    now = providers.clock()
    chat = Chat(
        event.chat_id,
        preferences.language or providers.settings.default_language,
        event.is_private,
        event.user_id,
        preferences,
        tuple(turn for turn in turns if now - turn.at < RECENT),
        providers[OperatorPlace].place,
    )
    context = ToolContext(providers, store, chat, deadline, event.id, event.message_id)
    return Exchange(event, context, assistant, LoadingAnimation(event, providers))


def with_chat(exchange: Exchange, chat: Chat) -> Exchange:
    return replace(exchange, context=replace(exchange.context, chat=chat))
