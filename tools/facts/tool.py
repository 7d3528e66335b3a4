"""Searching the operator's facts."""

from typing import Annotated

from pydantic import Field

from domain.results import PlainResult
from tools.context import ToolContext
from tools.facts.file import is_long, read_facts
from tools.facts.service import OperatorFacts
from tools.tool import tool


# needs_chat keeps it from `tabibot mcp`: door codes and Wi-Fi passwords are for guests.
@tool(is_configured=lambda settings: is_long(read_facts(settings)), needs_chat=True)
def search_facts(
    context: ToolContext, query: Annotated[str, Field(min_length=1, max_length=200)]
) -> PlainResult:
    """Search this business's own facts by keywords or a heading."""
    facts = context.providers[OperatorFacts].edition
    if not (passages := facts.search(query)):
        return PlainResult({"passages": [], "note": f"No facts matched. {facts.how_to_search}"})
    found = [{"heading": " > ".join(each.headings), "text": each.text} for each in passages]
    return PlainResult({"passages": found})
