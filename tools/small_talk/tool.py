"""What the matcher answers with when there is no model. The model is never offered these."""

from collections.abc import Sequence
from dataclasses import replace

from domain.clock import Deadline
from domain.dialogue import ToolCall
from domain.results import AmbiguousPlace, ToolError
from tools.context import PlaceName, ToolContext
from tools.facts.service import OperatorFacts
from tools.small_talk.results import BarePlace, Courtesy, CourtesyKind, NotUnderstood
from tools.staff.unanswered import note_unanswered
from tools.tool import tool


@tool(needs_chat=True, is_offered=False)
def return_courtesy(context: ToolContext, kind: CourtesyKind) -> Courtesy:
    """Answer a greeting or thanks."""
    return Courtesy(kind)


@tool(needs_chat=True, is_offered=False)
def offer_place(context: ToolContext, location: PlaceName) -> BarePlace:
    """Offer what can be looked up for a place."""
    return BarePlace(context.places.resolve(location))


@tool(needs_chat=True, is_offered=False)
def say_not_understood(
    context: ToolContext,
    unread: Sequence[str] = (),
    lookup: str = "",
    lookup_arguments: str = "{}",
    lacks_day: bool = False,
    is_about_a_place: bool = False,
) -> NotUnderstood:
    """Name the words that were not read, and offer the lookup for those that were."""
    call = ToolCall(lookup, lookup_arguments) if lookup else None
    has_model = context.settings.has_model
    result = NotUnderstood(tuple(unread), call, lacks_day, has_model, is_about_a_place)
    result = replace(
        result,
        quote=context.providers[OperatorFacts].edition.quote_for(context.question),
        for_staff=context.question if context.settings.staff_user_ids else None,
        is_from_staff=context.is_staff,
    )
    if result.for_staff and not (call or result.quote or context.is_staff):
        note_unanswered(context)
    return _labelled(result, call, context) if call else result


def _labelled(result: NotUnderstood, call: ToolCall, context: ToolContext) -> NotUnderstood:
    """Add the place's own name and the dates, since the words typed may be inflected."""
    offline, now = replace(context, deadline=Deadline.after(0)), context.now()
    try:
        place = offline.places.resolve(str(call.values.get("location", "")))
        result, now = replace(result, place_name=place.name), now.astimezone(place.zone)
        if day := call.values.get("day"):
            result = replace(result, days=context.days(day, now))
    except AmbiguousPlace as error:
        return replace(result, place_name=error.candidates[0].name)
    except ToolError:
        pass  # The button then names the subject, and tapping it explains.
    return result
