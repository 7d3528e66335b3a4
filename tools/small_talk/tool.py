"""What the matcher answers with when there is no model. The model is never offered these."""

from collections.abc import Sequence

from domain.dialogue import ToolCall
from tools.context import PlaceName, ToolContext
from tools.small_talk.results import BarePlace, Courtesy, CourtesyKind, NotUnderstood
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
) -> NotUnderstood:
    """Name the words that were not read, and offer the lookup for those that were."""
    understood = ToolCall(lookup, lookup_arguments) if lookup else None
    return NotUnderstood(tuple(unread), understood, lacks_day, context.settings.has_model)
