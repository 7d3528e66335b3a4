"""What a guest sees when the bot cannot answer, or cannot fix what is wrong."""

from tools.handoff.card import staff_button
from tools.staff.results import StaffOffered
from views.view import View, present
from views.wording import Words


@present.register
def _offered(result: StaffOffered, words: Words) -> View:
    summary = (
        words("I’m sorry about that. Tap below and I will tell the staff.")
        if result.is_complaint
        else words("Sorry, I don’t know that. Tap below to ask the staff.")
    )
    return View(summary, buttons=[staff_button(result.question, words)])
