"""The tools that hand a chat to staff, and back to the bot."""

import logging
from datetime import timedelta
from typing import Annotated

from pydantic import Field

from config.settings import Settings
from domain.events import pseudonym
from domain.results import NotAllowed
from providers.line import Line
from providers.line_sender import LineSender, Undelivered
from store.counters import Charge
from tools.context import ToolContext
from tools.handoff.card import staff_notice
from tools.handoff.results import HandoffEnded, StaffCalled, StaffUnreachable
from tools.tool import tool
from views.messages import pack
from views.wording import Words, translatable

# Each call costs a push for every member of staff.
CALLS_PER_DAY = 5
_PUSH_SECONDS = 1.5

log = logging.getLogger(__name__)


def _has_staff(settings: Settings) -> bool:
    return bool(settings.staff_user_ids)


@tool(
    is_configured=_has_staff,
    changes=True,
    needs_chat=True,
    confirm_title=translatable("Call the staff"),
)
def call_staff(
    context: ToolContext, reason: Annotated[str, Field(max_length=500)] = ""
) -> StaffCalled:
    """Hand this chat to a member of staff, when the user asks for a person."""
    chat, store, minutes = context.chat, context.store, context.settings.handoff_minutes
    if chat.preferences.handoff_until:
        return StaffCalled(minutes)
    if store.counters.take(Charge(f"handoffs:{pseudonym(chat.id)}", "day", CALLS_PER_DAY)):
        raise StaffUnreachable
    name = context.providers[Line].profile(chat.user_id)[0] if chat.user_id else ""
    told = [_tell(context, staff_id, name, reason) for staff_id in context.settings.staff_user_ids]
    if not any(told):  # Going quiet now would leave the guest with nobody.
        raise StaffUnreachable
    lifetime = timedelta(minutes=minutes)
    store.chats.remember(chat.id, None, lifetime=lifetime, handoff_until=context.now() + lifetime)
    return StaffCalled(minutes)


def _tell(context: ToolContext, staff_id: str, guest_name: str, reason: str) -> bool:
    preferences, _turns = context.store.chats.load(staff_id)
    words = Words(preferences.language or context.settings.default_language, context.now())
    view = staff_notice(context.chat, guest_name, reason, words)
    sender = LineSender(
        context.providers[Line], context.store.counters, context.settings.monthly_pushes
    )
    try:
        sender.charge(staff_id)
        sender.push(staff_id, pack([], [view]), context.event_id, _PUSH_SECONDS)
    except Undelivered as error:
        log.error("staff not told", extra={"cause": error.cause, "cure": error.cure})
        return False
    return True


@tool(is_configured=_has_staff, changes=True, needs_chat=True, is_offered=False)
def end_handoff(context: ToolContext, chat_id: str = "") -> HandoffEnded:
    """Let the bot answer again: in this chat, or for staff, in a guest's."""
    if chat_id and context.chat.user_id not in context.settings.staff_user_ids:
        raise NotAllowed("Only staff can do that.")
    context.store.chats.remember(chat_id or context.chat.id, None, handoff_until=None)
    return HandoffEnded()
