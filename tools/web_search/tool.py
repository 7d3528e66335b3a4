"""Searching the web."""

from typing import Annotated

from pydantic import Field

from config.settings import Settings
from language.detection import detect_language
from store.counters import Charge
from tools.context import ToolContext
from tools.tool import tool
from tools.web_search.results import WebResults
from tools.web_search.service import WebSearch


def _limits(settings: Settings) -> str:
    has_engine = settings.tavily_api_key or settings.brave_api_key or settings.searxng_url
    return "" if has_engine else "Here it has only Wikipedia: no news, closures or hours."


@tool(has_outside_text=True, limits=_limits)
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
