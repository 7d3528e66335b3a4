"""Searching the web."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from language.detection import detect_language
from store.counters import Charge
from tools.context import ToolContext
from tools.tool import tool
from tools.web_search.results import WebResults
from tools.web_search.service import WebSearch


def _limits(context: ToolContext) -> Iterator[str]:
    if context.providers[WebSearch].has_only_wikipedia:
        yield "search_web has only Wikipedia: no news, closures or hours."


@tool(has_outside_text=True, tells_model=_limits)
def search_web(
    context: ToolContext, query: Annotated[str, Field(min_length=1, max_length=400)]
) -> WebResults:
    """Search the web for what no other tool gives: closures, events, fares, news."""

    def may_pay(service: str) -> bool:
        charge = Charge(service.lower(), "month", context.settings.monthly_paid_lookups)
        return context.store.counters.take(charge) is None

    # The model often searches in the destination's language, not the chat's.
    language = detect_language(query, context.chat.language) or context.chat.language
    return context.providers[WebSearch].search(query, language, context.deadline, may_pay)
