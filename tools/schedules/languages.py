"""Which language a push is in, and saved places named in a reply's language."""

from dataclasses import replace

from domain.chat import Chat
from domain.place import Place
from tools.context import ToolContext
from tools.schedules.plans import Plan


def chat_for_push(chat: Chat, plan: Plan) -> Chat:
    """Put a group in the language that a schedule was set in, not that of whoever spoke last."""
    if chat.is_private or chat.preferences.chosen_language or not plan.language:
        return chat
    return replace(chat, language=plan.language)


def renamed(context: ToolContext, place: Place) -> Place:
    """Name a saved place in the chat's present language. A name with no translation stays."""
    found = context.places.resolve(place.reference)
    if found.kind != place.kind or found.country_code != place.country_code:
        return place
    name = place.name if place.name.startswith(found.name) else found.name
    return replace(place, name=name, area=found.area, measured_at=found.measured_at)
