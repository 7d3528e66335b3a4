"""The emergency card, which needs no network and no model."""

from dataclasses import replace
from typing import Literal

from domain.dialogue import ToolCall
from tools.context import PlaceName, ToolContext
from tools.emergency.evidence import Evidence
from tools.emergency.needs import NEEDS, needs_in
from tools.emergency.results import CountryNeeded, EmergencyHelp, hospitals_call
from tools.tool import Arguments, tool


def hospitals_nearby(arguments: Arguments) -> list[ToolCall]:
    """Return the search that the card promised for a shared location, if it promised one."""
    return [hospitals_call()] if arguments.get("ambulance_now") or not arguments.get("need") else []


@tool(is_urgent=True, is_never_refused=True, after_pin=hospitals_nearby)
def show_emergency(
    context: ToolContext,
    location: PlaceName = "",
    ambulance_now: bool = False,
    need: Literal["police", "fire", "passport"] | None = None,
) -> EmergencyHelp | CountryNeeded:
    """Numbers to dial. location: only where user says they are."""
    evidence, turns = Evidence(context, location), context.chat.turns
    # Models often leave the need out, so the user's own words count too.
    text = turns[-1].question if evidence.is_new_pin and turns else context.question
    needed = {need, "ambulance" if ambulance_now else None, *needs_in(text)}
    return replace(evidence.verdict(), needs=tuple(each for each in NEEDS if each in needed))
