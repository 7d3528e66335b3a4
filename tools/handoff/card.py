"""What a guest and the staff see when a chat passes between the bot and a person."""

import math
from datetime import timedelta

from babel.dates import format_timedelta

from domain.chat import Chat
from domain.dialogue import ToolCall
from tools.handoff.results import HandoffEnded, StaffAlreadyCalled, StaffCalled, StaffUnreachable
from views import actions, flex
from views.menu import emergency_button
from views.text import clip
from views.view import View, present
from views.wording import Words

QUESTION_UNITS = 200


def staff_notice(chat: Chat, guest_name: str, reason: str, words: Words) -> View:
    summary = words("{name} is asking for a person.", name=guest_name or words("A guest"))
    release = actions.tap(words("Hand back to bot"), ToolCall.of("end_handoff", chat_id=chat.id))
    card = flex.bubble(
        flex.text(summary, weight="bold"),
        flex.text(reason),
        None if chat.is_private else flex.text(words("They asked in a group.")),
        flex.credit(words("Answer in LINE Official Account Manager. The bot is quiet meanwhile.")),
        header=flex.banner(words("Staff wanted"), color=flex.AMBER),
        buttons=[flex.button(release)],
    )
    return View(summary, card)


@present.register
def _called(result: StaffCalled, words: Words) -> View:
    wait = format_timedelta(timedelta(minutes=result.minutes), threshold=2, locale=words.locale)
    notice = words("🙋 I have told the staff. I will stay quiet here for up to {wait}.", wait=wait)
    return _waiting(notice, words)


@present.register
def _already_called(result: StaffAlreadyCalled, words: Words) -> View:
    notice = words(
        "🙋 I called the staff a short while ago, so I have not called again. "
        "You can call again in {minutes} min.",
        minutes=math.ceil(result.wait / timedelta(minutes=1)),
    )
    return _waiting(notice, words)


def _waiting(status: str, words: Words) -> View:
    caution = words("They may not answer at once, especially at night. In danger, send “SOS”.")
    buttons = [
        actions.tap(words("Back to the bot"), ToolCall.of("end_handoff")),
        emergency_button(words),
    ]
    return View(notice=f"{status}\n{caution}", buttons=buttons)


def staff_button(question: str, words: Words) -> actions.Action | None:
    """Build the button that calls staff, and passes on the question if that fits."""
    label = words("Talk to staff")
    reason = clip(" ".join(question.split()), QUESTION_UNITS)
    with_reason = actions.tap(label, ToolCall.of("call_staff", reason=reason))
    return with_reason or actions.tap(label, ToolCall.of("call_staff"))


@present.register
def _ended(result: HandoffEnded, words: Words) -> View:
    return View(words("The bot is answering again."))


@present.register
def _unreachable(error: StaffUnreachable, words: Words) -> View:
    return View(notice=words("⚠️ I could not reach the staff. Please contact them another way."))
