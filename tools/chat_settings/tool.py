"""Help, a chat's settings, and "delete my data"."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import Field

from domain.chat import Units
from domain.language import Language
from domain.results import BadArguments
from tools.chat_settings.results import ChatSettings, Erased, Help
from tools.context import PlaceName, ToolContext
from tools.tool import tool
from views.wording import translatable

LISTENING_TIME = timedelta(hours=24)


@tool(needs_chat=True, is_offered=False, default_for="mention")
def show_help(context: ToolContext) -> Help:
    """What the bot can do."""
    settings = context.settings
    return Help(
        settings.bot_name,
        context.chat.is_private,
        settings.has_model,
        bool(settings.staff_user_ids),
    )


@tool(
    needs_chat=True,
    changes=lambda call: call["action"] != "show",
    needs_tap=lambda call: call["action"] == "delete_data",
    is_never_refused=True,
    confirm_title={
        "set": translatable("Change the settings"),
        "delete_data": translatable(
            "Erase everything I hold about this chat: history, places, settings, trip, lists "
            "and reminders. This cannot be undone."
        ),
    },
)
def manage_settings(
    context: ToolContext,
    action: Literal["show", "set", "delete_data"],
    language: Literal["auto", Language] | None = None,
    units: Units | None = None,
    home: PlaceName | None = None,
    listen: Annotated[bool | None, Field(description="Follow a group's talk")] = None,
) -> ChatSettings | Erased:
    """This chat's settings, or erase all its data."""
    chat, store = context.chat, context.store
    if action == "delete_data":
        store.erasure.erase_chat(chat.id)
        return Erased()
    permanent: dict[str, Any] = {}
    temporary: dict[str, Any] = {}
    if action == "set":
        if language:
            permanent["chosen_language"] = None if language == "auto" else language
        if units:
            permanent["units"] = units
        if home:
            permanent["home"] = context.places.resolve(home)
        if listen is not None and not chat.is_private:
            temporary["listening_until"] = context.now() + LISTENING_TIME if listen else None
        if not permanent and not temporary:
            raise BadArguments("Give a setting to change. Only a group has `listen`.")
        context.rows.set_preferences(**permanent)
        store.chats.remember(chat.id, context.message_id, lifetime=LISTENING_TIME, **temporary)
        if listen is False:
            store.short_lived.drop(chat.id, "overheard")
    preferences = replace(chat.preferences, **permanent, **temporary)
    return ChatSettings(
        preferences, chat.is_private, chat.user_id, context.settings.history_days, action == "set"
    )
