"""A message that the benchmark sends, with what a model should do about it."""

import os
import zlib
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.towns import Town, known_town, towns
from domain.dialogue import ToolCall
from domain.taps import encode_tap
from simulator.webhooks import Event, EventBuilder, Source


@dataclass(frozen=True)
class Case:
    kind: str
    """`tap`, `pin`, `conversation`, or MASSIVE's `weather`, `time` or `place`."""
    language: str
    text: str
    """The message as a model reads it. Only the baselines show it taps and pins."""
    calls: tuple[ToolCall, ...] = ()
    """What a model calls, all in one step, unless it has been handed the results."""
    towns: tuple[Town, ...] = ()
    """The places that a right answer is about."""
    is_advice: bool = False
    """It asks for advice, a comparison or some writing, so it always needs a summary."""
    may_ask: bool = False
    """Asking which place is meant, or for the user's location, is a right answer."""
    pin: Town | None = None
    """The location that the chat must have shared before."""

    @property
    def is_typed(self) -> bool:
        return self.kind not in ("tap", "pin")

    @property
    def needs_summary(self) -> bool:
        """Whether one line or the card is too little, as is assumed of one message in three."""
        return self.is_advice or (self.is_typed and zlib.crc32(self.text.encode()) % 3 == 0)

    def event(self, events: EventBuilder, source: Source) -> Event:
        if self.kind == "tap":
            return events.postback(source, encode_tap(self.calls[0]))
        if self.kind == "pin":
            town = self.towns[0]
            return events.location(source, town.latitude, town.longitude, town.english)
        return events.text(source, self.text)


def data_folder() -> Path | None:
    """Return the folder with MASSIVE and the conversations, which are not part of the project."""
    folder = Path(os.environ.get("CONTRACT_DATA", "")) / "cases"
    return folder if (folder / "massive").is_dir() else None


def pin_case(town: Town, language: str = "en", calls: tuple[ToolCall, ...] = ()) -> Case:
    calls = calls or (ToolCall.of("get_current_weather", location="here"),)
    return Case("pin", language, f"(shared a location) {town.reference}", calls, (town,))


def tap_cases() -> list[Case]:
    """Return taps on the buttons for the weather now and tomorrow, for every fourth town."""
    cases = []
    for number, town in enumerate(towns()[::4]):
        call = ToolCall.of("get_current_weather", location=town.reference)
        if number % 2:
            call = ToolCall.of("get_weather_forecast", location=town.reference, day="tomorrow")
        cases.append(Case("tap", "en", f"(tapped a button) {encode_tap(call)}", (call,), (town,)))
    return cases


def warm_up_cases() -> list[Case]:
    """Return a keyword message and a sentence, about a place that nothing measures."""
    vienna = known_town("Vienna")
    now = ToolCall.of("get_current_weather", location=vienna.argument("Vienna"))
    later = ToolCall.of("get_weather_forecast", **now.values, day="tomorrow")
    sentence = "Is tomorrow a good day to take my parents round Vienna on foot?"
    return [
        Case("weather", "en", "Vienna weather", (now,), (vienna,)),
        Case("weather", "en", sentence, (later,), (vienna,), is_advice=True),
    ]
