"""Help, a chat's settings, and "delete my data"."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import Field

from domain.chat import Units
from domain.language import Language
from domain.results import BadArguments
from tools.chat_settings.card import change_lines
from tools.chat_settings.queries import ChosenPreferences
from tools.chat_settings.results import ChatSettings, Erased, Help
from tools.context import PlaceName, ToolContext
from tools.tool import Arguments, tool
from views.wording import translatable

LISTENING_TIME = timedelta(hours=24)


def about_the_bot(context: ToolContext) -> Help:
    settings = context.settings
    return Help(
        settings.bot_name,
        context.chat.is_private,
        settings.has_model,
        has_staff=bool(settings.staff_user_ids),
        has_location=bool(settings.bot_location),
        is_for_staff=context.is_staff,
        greeting=settings.bot_greeting,
        suggestions=settings.bot_suggestions,
    )


@tool(needs_chat=True, is_offered=False, default_for="mention")
def show_help(context: ToolContext) -> Help:
    """What the bot can do."""
    return about_the_bot(context)


def _new_values(context: ToolContext, call: Arguments) -> dict[str, Any]:
    """Return the fields of Preferences that a call sets."""
    values: dict[str, Any] = {}
    if language := call["language"]:
        values["chosen_language"] = None if language == "auto" else language
    if call["units"]:
        values["units"] = call["units"]
    if call["home"]:
        values["home"] = context.places.resolve(call["home"])
    if call["listen"] is not None and not context.chat.is_private:
        values["listening_until"] = context.now() + LISTENING_TIME if call["listen"] else None
    if not values:
        raise BadArguments("Give a setting to change. Only a group has `listen`.")
    return values


def _describe(context: ToolContext, call: Arguments) -> list[str]:
    values = _new_values(context, call) if call["action"] == "set" else {}
    return change_lines(replace(context.chat.preferences, **values), values, context.words)


@tool(
    needs_chat=True,
    changes=lambda call: call["action"] != "show",
    needs_tap=lambda call: call["action"] == "delete_data",
    # Listening keeps other people's words, which Undo could not make unheard.
    is_undoable=lambda call: call["action"] == "set" and call["listen"] is None,
    describe=_describe,
    may_end_turn=True,
    is_never_refused=True,
    confirm_title={
        "set": translatable("Change the settings"),
        "delete_data": translatable(
            "Erase everything I hold about this chat: history, places, settings, trip, lists, "
            "reminders, and the notebook with its bookings. This cannot be undone."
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
    values: dict[str, Any] = {}
    if action == "set":
        call = {"language": language, "units": units, "home": home, "listen": listen}
        values = _new_values(context, call)
        lasting = {name: value for name, value in values.items() if name != "listening_until"}
        context.rows.set_preferences(**lasting)
        if "listening_until" in values:
            until = values["listening_until"]
            store.chats.remember(
                chat.id, context.message_id, lifetime=LISTENING_TIME, listening_until=until
            )
        if listen is False:
            store.short_lived.drop(chat.id, "overheard")
    return ChatSettings(
        replace(chat.preferences, **values),
        chat.is_private,
        chat.user_id,
        context.settings.history_days,
        tuple(values),
        store[ChosenPreferences].has_units(chat.id),
    )
