"""Notes a guest's question that the bot could not answer, for staff to read."""

from domain.events import pseudonym
from store.counters import Charge
from tools.context import ToolContext
from tools.handoff.card import QUESTION_UNITS
from tools.staff.questions import OpenQuestions
from views.text import clip

# So that one chat cannot push everyone else's questions off the list.
QUESTIONS_PER_DAY = 10


def question_asked(context: ToolContext) -> str:
    return clip(" ".join(context.question.split()), QUESTION_UNITS)


def note_unanswered(context: ToolContext) -> None:
    if (question := question_asked(context)) and context.message_id:
        allowance = Charge(f"unanswered:{pseudonym(context.chat.id)}", "day", QUESTIONS_PER_DAY)
        if not context.store.counters.take(allowance):
            context.store[OpenQuestions].add(context.message_id, question)
