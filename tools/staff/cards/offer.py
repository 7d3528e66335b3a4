"""What a guest sees when the bot cannot answer, or cannot fix what is wrong."""

from domain.dialogue import ToolCall
from tools.staff.results import StaffOffered
from views import actions
from views.view import View, present
from views.wording import Words


@present.register
def _offered(result: StaffOffered, words: Words) -> View:
    label = words("Talk to staff")
    with_reason = actions.tap(label, ToolCall.of("call_staff", reason=result.question))
    summary = (
        words("I’m sorry about that. Tap below and I will tell the staff.")
        if result.is_complaint
        else words("Sorry, I don’t know that. Tap below to ask the staff.")
    )
    return View(summary, buttons=[with_reason or actions.tap(label, ToolCall.of("call_staff"))])
