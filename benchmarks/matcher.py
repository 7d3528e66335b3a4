"""How well the matcher routes MASSIVE's requests (Amazon, CC BY 4.0), language by language.

    CONTRACT_DATA=<folder holding cases/massive> python -m benchmarks.matcher [--split train]

The vocabulary is tuned on `train`; figures are reported on `dev`.
"""

import argparse
import json
import os
import re
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from agent.matcher.calls import CURRENT, FORECAST, TIME
from agent.matcher.matcher import Match, Matcher
from config.settings import Settings
from domain.chat import Chat
from domain.clock import utc_now
from domain.language import Language
from domain.place import Place
from places.gazetteer import Gazetteer
from places.spelling import name_key, plainer_names
from providers.base import Providers

TOOLS = (
    *(CURRENT, FORECAST, TIME, "find_places", "get_alerts", "show_emergency", "show_help"),
    *("manage_settings", "manage_trip", "manage_list", "manage_schedule", "call_staff"),
    *("manage_notebook", "return_courtesy", "offer_place", "say_not_understood"),
)
RIGHT_TOOLS = {"weather": (CURRENT, FORECAST), "time": (TIME,)}
# Name, file, language, and whether to remove the spaces that Thai speakers do not type.
SETS: tuple[tuple[str, str, Language, bool], ...] = (
    ("en", "en-US", "en", False),
    ("zh-TW", "zh-TW", "zh-TW", False),
    ("zh-CN", "zh-CN", "zh-CN", False),
    ("ja", "ja-JP", "ja", False),
    ("th", "th-TH", "th", False),
    ("th, no spaces", "th-TH", "th", True),
)
# Most rows name no place, so the chat has one of its own.
OWN_PLACE = Place(25.05, 121.53, "Taipei", "Asia/Taipei", "TW")
_PLACE_SLOT = re.compile(r"\[place_name : ([^\]]+)\]")


@dataclass
class Score:
    """One language's results. `direct`, `wasted` and `missed` hold the texts that went wrong."""

    name: str
    outside_rows: int = 0
    other_rows: int = 0
    named_rows: int = 0
    asked_rows: int = 0
    answered: list[str] = field(default_factory=list)
    direct: list[str] = field(default_factory=list)
    wasted: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    @property
    def wasted_share(self) -> float:
        return len(self.wasted) / self.other_rows

    @property
    def right_share(self) -> float:
        return 1 - len(self.missed) / self.named_rows

    @property
    def direct_share(self) -> float:
        """The share of weather and time requests that need no model."""
        return len(self.answered) / self.asked_rows

    def add(self, text: str, group: str, places: list[str], match: Match | None) -> None:
        if group not in ("weather", "time", "place"):
            self.outside_rows += 1
            self.direct += [text] if match and match.is_whole else []
        if group == "other":
            self.other_rows += 1
            self.wasted += [text] if match and match.calls else []
        if group in RIGHT_TOOLS:
            self.asked_rows += 1
            self.answered += [text] if match and match.is_whole else []
        if group in RIGHT_TOOLS and places:
            self.named_rows += 1
            self.missed += [] if match and _is_right(match, group, places) else [text]


def _is_right(match: Match, group: str, places: list[str]) -> bool:
    """Check that the right tool got every annotated place, ignoring 市, จังหวัด and any area."""
    given = [
        str(value)
        for call in match.calls
        if call.name in RIGHT_TOOLS[group]
        for key, value in call.values.items()
        if key in ("location", "to_location", "compare_with")
    ]
    spellings = set()
    for parts in (location.split(", ") for location in given):
        for name in (*parts, " ".join(parts), " ".join(parts[::-1])):
            spellings |= _keys(name)
    return all(_keys(place) & spellings for place in places)


def _keys(name: str) -> set[str]:
    return set(map(name_key, plainer_names(name)))


def scores(matcher: Matcher, folder: Path, split: str) -> Iterator[Score]:
    for name, file, language, is_unspaced in SETS:
        score, chat = Score(name), Chat("benchmark", language, default_place=OWN_PLACE)
        lines = (folder / "cases/massive" / f"{file}.jsonl").read_text("utf-8").splitlines()
        for row in map(json.loads, lines):
            if row["split"] == split:
                text = row["text"].replace(" ", "") if is_unspaced else row["text"]
                started = time.thread_time()
                match = matcher.match(text, chat)
                score.seconds.append(time.thread_time() - started)
                score.add(text, row["group"], _PLACE_SLOT.findall(row["annot_utt"]), match)
        yield score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("train", "dev"), default="dev")
    parser.add_argument("--faults", action="store_true", help="list the rows that went wrong")
    options = parser.parse_args()
    if not (folder := os.environ.get("CONTRACT_DATA")):
        parser.error("set CONTRACT_DATA to the folder that holds cases/massive")
    matcher = Matcher(Providers(Settings(), utc_now)[Gazetteer], utc_now, TOOLS)
    print(
        "| Language | Answered directly | Direct answers outside | Wasted guesses"
        " | Right guesses | CPU, median / p99 |"
    )
    print("|---|---|---|---|---|---|")
    for score in scores(matcher, Path(folder), options.split):
        centiles = statistics.quantiles(score.seconds, n=100)
        print(
            f"| {score.name} | {score.direct_share:.1%} of {score.asked_rows}"
            f" | {len(score.direct)} of {score.outside_rows}"
            f" | {score.wasted_share:.1%} of {score.other_rows}"
            f" | {score.right_share:.1%} of {score.named_rows}"
            f" | {centiles[49] * 1000:.2f} / {centiles[98] * 1000:.2f} ms |"
        )
        if options.faults:
            for kind in ("direct", "wasted", "missed"):
                print(f"  {kind}:", " | ".join(getattr(score, kind)))


if __name__ == "__main__":
    main()
