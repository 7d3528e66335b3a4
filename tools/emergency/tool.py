"""The emergency card, which needs no network and no model."""

from dataclasses import replace
from typing import Literal

from domain.dialogue import ToolCall
from places.nearness import is_same_town
from tools.alerts.hazards import hazards_in
from tools.context import PlaceName, ToolContext
from tools.emergency.evidence import Evidence
from tools.emergency.needs import NEEDS, needs_in
from tools.emergency.patterns import has_laughter
from tools.emergency.results import CountryNeeded, EmergencyHelp, hospitals_call
from tools.tool import Arguments, tool

_ON_THE_PREMISES_KM = 0.15


def hospitals_nearby(arguments: Arguments) -> list[ToolCall]:
    """Return the search that the card promised for a shared location, if it promised one."""
    return [hospitals_call()] if arguments.get("ambulance_now") or not arguments.get("need") else []


@tool(is_urgent=True, is_never_refused=True, after_pin=hospitals_nearby)
def show_emergency(
    context: ToolContext,
    location: PlaceName = "",
    ambulance_now: bool = False,
    need: Literal["police", "fire", "gas", "passport"] | None = None,
) -> EmergencyHelp | CountryNeeded:
    """Numbers to dial. location: only where user says they are."""
    evidence, turns = Evidence(context, location), context.chat.turns
    # Models often leave the need out, so the user's own words count too.
    text = turns[-1].question if evidence.is_new_pin and turns else context.question
    told = needs_in(text)
    if need == "fire" and "gas" in told:  # Both go to the fire brigade, but gas is no fire.
        need = None
    needed = {need, "ambulance" if ambulance_now else None, *told}
    needs = tuple(each for each in NEEDS if each in needed)
    result = replace(
        evidence.verdict(),
        needs=needs,
        hazards=hazards_in(text),
        may_be_a_joke=has_laughter(context.question),
    )
    if isinstance(result, EmergencyHelp) and _is_at_operators(context, result):
        has_staff = (
            bool(context.settings.staff_user_ids and context.chat.id) and not context.is_staff
        )
        return replace(result, address=context.settings.bot_address, offers_staff=has_staff)
    return result


def _is_at_operators(context: ToolContext, result: EmergencyHelp) -> bool:
    """Whether the operator's place is the evidence, or the evidence agrees with it."""
    own, place = context.chat.default_place, result.place
    if not (own and place) or place.kind in ("region", "country"):
        return False
    if place.kind == "city":
        return is_same_town(own, place)
    return own.distance_km(place) <= _ON_THE_PREMISES_KM
