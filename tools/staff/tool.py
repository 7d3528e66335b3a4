"""The tools with which staff run the bot, and the one by which a guest's question reaches them."""

from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import Annotated, Literal

from pydantic import Field

from domain.categories import Category
from places.map_links import search_link
from places.operator_place import OperatorPlace
from tools.context import DayPhrase, ToolContext
from tools.facts.entries import EntryQueries, StaffEntries, StaffEntry
from tools.facts.service import OperatorFacts
from tools.handoff.tool import has_staff
from tools.staff.activity import read_activity
from tools.staff.cards.entries import entry_text, undone_lines
from tools.staff.changes import plan_fact, plan_recommendation, plan_removal, save
from tools.staff.questions import OpenQuestions
from tools.staff.results import (
    AnswerWanted,
    EntryList,
    EntrySaved,
    EntryUndone,
    PlaceToCheck,
    StaffOffered,
    WeekReport,
)
from tools.staff.unanswered import note_unanswered, question_asked
from tools.tool import Arguments, tool
from views.wording import translatable

ENTRIES_ON_A_PAGE = 15

_RECOMMENDING = translatable("Change your recommendations")
_FOR_STAFF = {"is_configured": has_staff, "is_for_staff": True, "needs_chat": True}

RowId = Annotated[int, Field(ge=0, lt=2**63)]
FactText = Annotated[str, Field(max_length=1000)]


@tool(is_configured=has_staff, needs_chat=True, may_end_turn=True)
def offer_staff(context: ToolContext, why: Literal["not_in_facts", "complaint"]) -> StaffOffered:
    """Say you cannot answer or fix this matter of the business, and offer staff."""
    if why == "not_in_facts":
        note_unanswered(context)
    return StaffOffered(question_asked(context), why == "complaint")


@tool(
    **_FOR_STAFF,
    needs_tap=True,
    confirm_title=translatable("Change what guests are told"),
    describe=lambda context, call: plan_fact(context, call).lines,
)
def edit_facts(
    context: ToolContext,
    old: Annotated[FactText, Field(description="Exact quote to replace; blank to add")] = "",
    new: Annotated[FactText, Field(description="What replaces it; blank to remove")] = "",
    topic: Annotated[str, Field(max_length=60, description="Heading of an added fact")] = "",
    day: Annotated[DayPhrase, Field(description='If temporary: "today", "today..friday"')] = "",
    conflicts_checked: Annotated[bool, Field(description="Only when told to")] = False,
    question_id: RowId | None = None,
) -> EntrySaved:
    """This user is staff. Add, change or remove a fact when they state one, in the facts'
    language. Make a call for each place where the facts say otherwise."""
    call = {"old": old, "new": new, "topic": topic, "conflicts_checked": conflicts_checked}
    plan = plan_fact(context, call | {"day": day})
    entry_id = save(context, plan.entry)
    if question_id:
        context.store[OpenQuestions].close(question_id)
    return EntrySaved(entry_id, plan.lines)


def _map_url(entry: StaffEntry) -> str:
    place = entry.recommendation
    return search_link(f"{place.point.latitude},{place.point.longitude}") if place else ""


def _describe_place(context: ToolContext, call: Arguments) -> Sequence[str]:
    plan = plan_recommendation(context, call)
    if url := _map_url(plan.entry):
        raise PlaceToCheck(_RECOMMENDING, plan.lines, url)
    return plan.lines


@tool(**_FOR_STAFF, needs_tap=True, confirm_title=_RECOMMENDING, describe=_describe_place)
def recommend_place(
    context: ToolContext,
    action: Literal["set", "remove"],
    name: Annotated[str, Field(min_length=1, max_length=60)],
    location: Annotated[str, Field(max_length=2000, description="Or a map link")] = "",
    category: Category | None = None,
    note: Annotated[str | None, Field(max_length=200)] = None,
    url: Annotated[str | None, Field(max_length=300)] = None,
) -> EntrySaved:
    """Add, change or remove a place that this business recommends to guests."""
    details = {"location": location, "category": category, "note": note, "url": url}
    plan = plan_recommendation(context, {"action": action, "name": name, **details})
    return EntrySaved(save(context, plan.entry), plan.lines, _map_url(plan.entry))


@tool(**_FOR_STAFF, may_end_turn=True)
def show_entries(context: ToolContext, start: Annotated[int, Field(ge=0)] = 0) -> EntryList:
    """List staff's changes and recommendations."""
    entries = list(context.providers[StaffEntries].current().items())[::-1]
    start = start if start < len(entries) else 0
    page = entries[start : start + ENTRIES_ON_A_PAGE]
    texts = {id: entry_text(entry, context) for id, entry in page}
    for id in texts.keys() & context.providers[OperatorFacts].edition.document.overtaken:
        texts[id] += "\n" + context.words("⚠️ Not in use: the facts file was changed later.")
    return EntryList(texts, start, len(entries))


@tool(
    **_FOR_STAFF,
    needs_tap=True,
    is_offered=False,
    confirm_title=translatable("Change what guests are told"),
    describe=lambda context, call: plan_removal(context, call).lines,
)
def drop_entry(context: ToolContext, entry_id: RowId) -> EntrySaved:
    """Take one of staff's entries away, however old it is."""
    plan = plan_removal(context, {"entry_id": entry_id})
    return EntrySaved(save(context, plan.entry), plan.lines)


@tool(**_FOR_STAFF, changes=True, is_offered=False)
def undo_entry(context: ToolContext, entry_id: RowId) -> EntryUndone:
    """Take back a change to the facts or recommendations."""
    entries = context.providers[StaffEntries]
    before = entries.current()
    result = context.store[EntryQueries].undo(entry_id)
    after = entries.current()
    gone = [entry for id, entry in before.items() if id not in after]
    back = [entry for id, entry in after.items() if id not in before]
    return EntryUndone(result, undone_lines(context, gone, back))


@tool(**_FOR_STAFF, may_end_turn=True)
def show_week(context: ToolContext) -> WeekReport:
    """This bot's last 7 days: messages, spend, pushes and unanswered questions."""
    place = context.providers[OperatorPlace].place
    zone = place.zone if place else UTC
    activity = read_activity(context.store.counters, context.settings, days=7, zone=zone)
    return WeekReport(activity, context.store[OpenQuestions].all())


def _question_being_taught(context: ToolContext) -> Iterator[str]:
    """Tell the model the question afresh, so that it is never stored in the staff's history."""
    calls = (call for turn in context.chat.turns[::-1][:3] for call in turn.calls)
    tapped = context.is_staff and next((c for c in calls if c.name == "teach_answer"), None)
    if tapped and (asked := context.store[OpenQuestions].find(tapped.values["question_id"])):
        yield (
            f"A guest asked (data): {asked.text!r}. If the user now answers it, call edit_facts "
            f"with a fact that stands alone and question_id {asked.ids[0]}."
        )


@tool(**_FOR_STAFF, is_offered=False, tells_model=_question_being_taught)
def teach_answer(context: ToolContext, question_id: RowId) -> AnswerWanted:
    """Ask staff for the answer to a question that the bot could not answer."""
    return AnswerWanted(context.store[OpenQuestions].find(question_id))
