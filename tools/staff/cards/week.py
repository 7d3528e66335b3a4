"""The week's card: messages a day, the budgets, and the questions that the bot could not answer."""

from collections.abc import Sequence
from datetime import UTC, tzinfo

from babel.dates import get_timezone_location

from domain.dialogue import ToolCall
from tools.staff.activity import Activity, Allowance
from tools.staff.questions import OpenQuestion
from tools.staff.results import AnswerWanted, WeekReport
from views import actions, flex
from views.text import clip
from views.view import View, present
from views.wording import Words

MAX_QUESTIONS = 16
_PER_BUBBLE = 4
_LISTED_UNITS = 100
_NEARLY_SPENT = 0.9


@present.register
def _week(result: WeekReport, words: Words) -> View:
    questions, shown = result.questions, result.questions[:MAX_QUESTIONS]
    pages = (
        _questions(shown[start : start + _PER_BUBBLE], start, len(questions), words)
        for start in range(0, len(shown), _PER_BUBBLE)
    )
    summary = words(
        "Last 7 days: messages answered, {messages}; questions I could not answer, {questions}.",
        messages=words.number(sum(result.activity.messages.values())),
        questions=len(questions),
    )
    return View(summary, flex.carousel([_activity(result.activity, words), *pages]))


def _activity(activity: Activity, words: Words) -> flex.Component:
    messages, spend, pushes = activity.messages, activity.spend, activity.pushes
    most = max(1, *messages.values())
    days = (
        flex.row(
            flex.text(words.day(day), "xs", flex.MUTED, flex=5),
            _bar(count / most, flex.BRAND) | {"flex": 6},
            flex.text(words.number(count), "xs", align="end", flex=2),
            spacing="sm",
            alignItems="center",
        )
        for day, count in messages.items()
    )
    return flex.bubble(
        *days,
        flex.separator(margin="lg"),
        _budget(words("AI spend this month"), f"${spend.used:.2f} / ${spend.limit:.2f}", spend),
        _budget(words("Pushes this month"), f"{pushes.used:.0f} / {pushes.limit:.0f}", pushes),
        flex.credit(_clocks(activity.zone, words)),
        header=flex.banner(words("The week"), words("Messages answered")),
    )


def _clocks(zone: tzinfo, words: Words) -> str:
    if zone is UTC:
        return words("Days and months are counted in UTC.")
    city = get_timezone_location(zone, words.locale, return_city=True)
    return words("Days are counted in {zone} time, and months in UTC.", zone=city)


def _budget(name: str, figures: str, allowance: Allowance) -> flex.Component:
    return flex.column(
        flex.row(
            flex.text(name, "xs", flex.MUTED), flex.text(figures, "xs", weight="bold", flex=0)
        ),
        _bar(allowance.share, flex.RED if allowance.share >= _NEARLY_SPENT else flex.GREEN),
        spacing="xs",
        margin="lg",
    )


def _bar(share: float, color: str) -> flex.Component:
    filled = flex.column(
        width=f"{max(1, round(share * 100))}%", height="10px", backgroundColor=color
    )
    return flex.column(
        filled if share else None, height="10px", backgroundColor=flex.PANEL, cornerRadius="3px"
    )


def _questions(
    questions: Sequence[OpenQuestion], start: int, total: int, words: Words
) -> flex.Component:
    rows = []
    for question in questions:
        times = f" ×{len(question.ids)}" if len(question.ids) > 1 else ""
        teach = ToolCall.of("teach_answer", question_id=question.ids[0])
        rows += [
            flex.text(clip(question.text, _LISTED_UNITS) + times),
            flex.button(actions.tap(words("Teach the answer"), teach)),
            flex.separator(),
        ]
    position = f"{start + 1}–{start + len(questions)} / {total}"
    header = flex.banner(words("I could not answer"), position, color=flex.AMBER)
    return flex.bubble(*rows[:-1], header=header)


@present.register
def _answer_wanted(result: AnswerWanted, words: Words) -> View:
    if not result.question:
        return View(words("That question has been answered or erased."))
    # On a card, since the text of a reply is kept in the staff's history.
    card = flex.bubble(
        flex.text(result.question.text, "md"),
        header=flex.banner(words("I could not answer"), color=flex.AMBER),
    )
    return View(
        words("Type the answer to this question. You can check it before it is saved."), card
    )
