"""Whom to call, in the country where the user is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from domain.dialogue import ToolCall
from domain.place import Place
from domain.results import Facts, ToolResult
from tools.emergency.needs import Need
from tools.emergency.numbers import NUMBERS
from tools.emergency.sentences import SENTENCES, Sentences

EMERGENCY = "show_emergency"
# How a button names a country. A bare code would not do: "LA" and "CA" are places too.
COUNTRY_PREFIX = "country:"
Basis = Literal["named", "pin", "trip", "operator"]

_ADVICE: dict[Need | None, str] = {
    None: "If life may be at risk, say first to call now.",
    "fire": "Say first to get out and call the fire number now.",
    "gas": "Say first: no flames or switches, get out, then call the fire number.",
    "ambulance": "Say first to call an ambulance now.",
    "police": "Give the police number first.",
    "passport": "Say to get a report at a police station, then contact their own consulate.",
}
_NO_NUMBERS = "None checked: say so. Have someone there call. 112 on a mobile may not work."
_MAY_BE_A_JOKE = "They may be joking: put it as 'if this is an emergency'."


def emergency_call(location: str | None, needs: Sequence[Need]) -> ToolCall:
    other = next((need for need in needs if need != "ambulance"), None)
    return ToolCall.of(
        EMERGENCY, location=location, ambulance_now="ambulance" in needs or None, need=other
    )


def hospitals_call(location: str = "here") -> ToolCall:
    return ToolCall.of("find_places", location=location, category="hospital")


def language_in(country: str) -> str:
    return NUMBERS[country].language if country in NUMBERS else "en"


def sentences_in(country: str) -> Sentences:
    return SENTENCES[language_in(country)]


def _advice(needs: Sequence[Need], may_be_a_joke: bool) -> str:
    advice = _ADVICE[next(iter(needs), None)]
    return f"{advice} {_MAY_BE_A_JOKE}" if may_be_a_joke else advice


def _numbers(country: str) -> Facts:
    if country not in NUMBERS:
        return {"country": country, "numbers": _NO_NUMBERS}
    ambulance, police, fire, *_ = NUMBERS[country]
    return {"country": country, "ambulance": ambulance, "police": police, "fire": fire}


@dataclass(frozen=True)
class EmergencyHelp(ToolResult):
    """The numbers of the one country that all the evidence points to."""

    country: str
    place: Place | None = None
    basis: Basis = "named"
    needs: tuple[Need, ...] = ()
    """The most pressing first. Empty when the user has not said."""
    mentioned: tuple[str, ...] = ()
    """Other countries that the message names. They get a button."""
    elsewhere: tuple[str, ...] = ()
    """Those of them where the emergency may be: "my daughter is in Canada". They get a line too."""
    may_be_a_joke: bool = False
    hazards: frozenset[str] = frozenset()
    """The natural hazards that the cry names."""
    address: str = ""
    """The operator's, if the user seems to be there."""
    offers_staff: bool = False

    def places(self) -> tuple[Place, ...]:
        return (self.place,) if self.place else ()

    def facts(self) -> Facts:
        need = next(iter(self.needs), None)
        advice = _advice(self.needs, self.may_be_a_joke)
        return {
            **_numbers(self.country),
            **({"if_it_is_in": list(map(_numbers, self.elsewhere))} if self.elsewhere else {}),
            **({"our_address": self.address} if self.address else {}),
            "say_to_locals": getattr(sentences_in(self.country), need or "ambulance"),
            "rule": f"{advice} Give no other number. Be brief; do not diagnose.",
        }


@dataclass(frozen=True)
class CountryNeeded(ToolResult):
    """Each candidate's numbers, when the evidence conflicts or there is none."""

    likely: tuple[str, ...]
    """Country codes, likeliest first."""
    needs: tuple[Need, ...] = ()
    has_pin: bool = False
    may_be_a_joke: bool = False
    hazards: frozenset[str] = frozenset()

    def facts(self) -> Facts:
        advice = _advice(self.needs, self.may_be_a_joke)
        return {
            "rule": f"{advice} Country unsure. Give a number only with its country.",
            "numbers": [_numbers(country) for country in self.likely],
        }
