"""Whom to call, in the country where the user is."""

from dataclasses import dataclass
from typing import Literal

from domain.place import Place
from domain.results import Facts, ToolResult
from tools.emergency.numbers import NUMBERS
from tools.emergency.sentences import SENTENCES, Sentences

# How a button names a country. A bare code would not do: "LA" and "CA" are places too.
COUNTRY_PREFIX = "country:"
_CALL_NOW = "Say first to call an ambulance now."


def sentences_in(country: str) -> Sentences:
    return SENTENCES[NUMBERS[country].language if country in NUMBERS else "en"]


def _numbers(country: str) -> Facts:
    numbers = NUMBERS[country]
    return {"country": country, "ambulance": numbers.ambulance, "police": numbers.police}


@dataclass(frozen=True)
class EmergencyHelp(ToolResult):
    country: str
    place: Place | None = None
    basis: Literal["named", "pin", "trip"] = "named"
    trip_country: str = ""
    """Today's country on the itinerary, if it differs from the pin, which may be old."""
    ambulance_now: bool = False

    @property
    def sentences(self) -> Sentences:
        return sentences_in(self.country)

    def places(self) -> tuple[Place, ...]:
        return (self.place,) if self.place else ()

    def facts(self) -> Facts:
        if self.country not in NUMBERS:
            return {
                "country": self.country,
                "rule": "No checked number. Give none; say to have someone nearby call now.",
            }
        other = {"if_in_trip_country": _numbers(self.trip_country)} if self.trip_country else {}
        urge = _CALL_NOW if self.ambulance_now else "If life may be at risk, say first to call now."
        return {
            **_numbers(self.country),
            **other,
            "say_for_ambulance": self.sentences.ambulance,
            "rule": f"{urge} Be brief; do not diagnose.",
        }


@dataclass(frozen=True)
class CountryNeeded(ToolResult):
    likely: tuple[str, ...]
    """Codes of countries in NUMBERS, likeliest first."""
    ambulance_now: bool = False

    def facts(self) -> Facts:
        rule = "Country unknown. Ask which; give a number only with its country."
        return {
            "rule": f"{_CALL_NOW} {rule}" if self.ambulance_now else rule,
            "numbers": [_numbers(country) for country in self.likely],
        }
