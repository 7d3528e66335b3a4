"""The tools that hand a chat to staff, and back to the bot."""

from datetime import timedelta
from functools import partial
from typing import Annotated

from pydantic import Field

from config.settings import Settings
from domain.events import pseudonym
from domain.results import NotAllowed
from providers.line import Line
from store.counters import Charge
from tools.context import ToolContext
from tools.handoff.card import staff_notice
from tools.handoff.pushing import push_to_staff
from tools.handoff.results import HandoffEnded, StaffAlreadyCalled, StaffCalled, StaffUnreachable
from tools.tool import Arguments, tool
from views.wording import translatable

# Each call costs a push for every member of staff.
CALLS_PER_DAY = 5
CALL_AGAIN_AFTER = timedelta(minutes=10)


def has_staff(settings: Settings) -> bool:
    return bool(settings.staff_user_ids)


def _describe(context: ToolContext, call: Arguments) -> list[str]:
    words = context.words
    return [words("I will tell the staff, and stay quiet while they answer."), call["reason"]]


@tool(
    is_configured=has_staff,
    describe=_describe,
    changes=True,
    needs_chat=True,
    confirm_title=translatable("Call the staff"),
)
def call_staff(
    context: ToolContext, reason: Annotated[str, Field(max_length=500)] = ""
) -> StaffCalled | StaffAlreadyCalled:
    """Hand this chat to a member of staff, when the user asks for a person."""
    chat, store, minutes = context.chat, context.store, context.settings.handoff_minutes
    lifetime, until = timedelta(minutes=minutes), chat.preferences.handoff_until
    if until and (waited := context.now() + lifetime - until) < CALL_AGAIN_AFTER:
        return StaffAlreadyCalled(CALL_AGAIN_AFTER - max(waited, timedelta()))
    if store.counters.take(Charge(f"handoffs:{pseudonym(chat.id)}", "day", CALLS_PER_DAY)):
        raise StaffUnreachable
    name = context.providers[Line].profile(chat.user_id)[0] if chat.user_id else ""
    notice = partial(staff_notice, chat, name, reason)
    told = [
        push_to_staff(context.providers, store, staff_id, notice, context.event_id)
        for staff_id in context.settings.staff_user_ids
    ]
    if not any(told):  # Going quiet now would leave the guest with nobody.
        raise StaffUnreachable
    store.chats.remember(chat.id, None, lifetime=lifetime, handoff_until=context.now() + lifetime)
    return StaffCalled(minutes)


@tool(is_configured=has_staff, changes=True, needs_chat=True, is_offered=False)
def end_handoff(context: ToolContext, chat_id: str = "") -> HandoffEnded:
    """Let the bot answer again: in this chat, or for staff, in a guest's."""
    if chat_id and context.chat.user_id not in context.settings.staff_user_ids:
        raise NotAllowed("Only staff can do that.")
    context.store.chats.remember(chat_id or context.chat.id, None, handoff_until=None)
    return HandoffEnded()
