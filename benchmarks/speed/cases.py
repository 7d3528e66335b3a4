"""The messages that the benchmark sends, each with what a good answer is about."""

import itertools
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from domain.dialogue import ToolCall
from domain.place import Point
from domain.taps import encode_tap
from language.folding import fold
from simulator.webhooks import Event, EventBuilder, Source

KINDS = ("keyword", "tap", "pin", "sentence", "unread", "another_place", "another_day")


@dataclass(frozen=True)
class Town(Point):
    name: str
    in_sentence: str
    english: str
    country_code: str

    @property
    def reference(self) -> str:
        return f"{self.name} @{self.latitude:.4f},{self.longitude:.4f}"

    def is_named_in(self, text: str) -> bool:
        folded = fold(text)
        return fold(self.name) in folded or fold(self.english) in folded


@dataclass(frozen=True)
class Case:
    kind: str
    language: str
    town: Town
    day: str
    """Blank for the weather now."""
    phrasing: str = ""

    @property
    def call(self) -> ToolCall:
        """The call that a model following the instructions would make."""
        town = self.town
        location = f"{town.name} ({town.english}, {town.country_code})"
        if self.kind in ("tap", "pin"):
            location = town.reference
        if self.day:
            return ToolCall.of("get_weather_forecast", location=location, day=self.day)
        return ToolCall.of("get_current_weather", location=location)

    @property
    def text(self) -> str:
        """The message as a model reads it. Only the baselines show it taps and pins."""
        if self.kind == "tap":
            return f"(tapped a button) {encode_tap(self.call)}"
        if self.kind == "pin":
            return f"(shared a location) {self.town.reference}"
        return self.phrasing.format(self.town.in_sentence)

    def event(self, events: EventBuilder, source: Source) -> Event:
        if self.kind == "tap":
            return events.postback(source, encode_tap(self.call))
        if self.kind == "pin":
            return events.location(source, self.town.latitude, self.town.longitude, self.town.name)
        return events.text(source, self.text)


@cache
def _languages() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("messages.toml").read_text("utf-8"))


def towns(language: str) -> list[Town]:
    return [
        Town(latitude, longitude, forms.split("/")[0], forms.split("/")[-1], english, country)
        for forms, english, country, latitude, longitude in _languages()[language]["places"]
    ]


def _case(kind: str, language: str, variant: int, town: Town) -> Case:
    day = "tomorrow" if variant and kind != "pin" else ""
    phrasing = _languages()[language].get(kind, ["", ""])[variant]
    return Case(
        kind, language, town, "day after tomorrow" if kind == "another_day" else day, phrasing
    )


def cases(kind: str, *, is_reworded: bool = False) -> list[Case]:
    """Return twelve cases, with the languages in turn. `another_day` uses `keyword`'s places."""
    first = 0 if kind == "another_day" else 2 * KINDS.index(kind)
    swaps = is_reworded and kind != "another_day"  # Its words name no place to tell them apart by.
    return [
        _case(kind, language, variant ^ swaps, towns(language)[first + variant])
        for variant in range(2)
        for language in _languages()
    ]


def sentences() -> list[Case]:
    """Return both sentences about every place, with the languages in turn."""
    return [
        _case("sentence", language, variant, towns(language)[place])
        for variant in range(2)
        for place in range(12)
        for language in _languages()
    ]


def warm_up_cases() -> list[Case]:
    """Return cases that warm a process up, about a place that nothing measures."""
    vienna = Town(48.21, 16.37, "Vienna", "Vienna", "Vienna", "AT")
    return [_case("keyword", "en", 0, vienna), _case("sentence", "en", 1, vienna)]


def every_case() -> list[Case]:
    by_kind = (cases(kind, is_reworded=again) for kind in KINDS for again in (False, True))
    return [*warm_up_cases(), *sentences(), *itertools.chain(*by_kind)]
