"""Typed messages: the weather, time and place requests in the dev rows of Amazon's MASSIVE.

The rows are parallel, so the day and subject come from the English row's slots. Places were
localised, so they come from each row's own.
"""

import json
import random
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any

from benchmarks.speed.cases import Case, data_folder
from benchmarks.speed.towns import known_town, town_called, towns
from domain.dialogue import ToolCall
from language.folding import fold

SEED = 1
# For each language: its file, and the location shared by chats whose message names no place.
LANGUAGES = {
    "en": ("en-US", "London"),
    "zh-TW": ("zh-TW", "Taipei"),
    "zh-CN": ("zh-CN", "Shanghai"),
    "ja": ("ja-JP", "Tokyo"),
    "th": ("th-TH", "Bangkok"),
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# In each table, the first pattern that is found wins.
_DAYS = {
    "tomorrow": {"day": "tomorrow"},
    "day after": {"day": "day after tomorrow"},
    "weekend": {"day": "weekend"},
    "(next|coming) week": {"day": "next week"},
    "(this|the) week": {"day": "this week"},
    "week": {"days": 7},
    "ten day": {"days": 10},
    "month": {"days": 16},
    "seventh": {"day": "7th"},
    **{name: {"day": name} for name in _WEEKDAYS},
    "tonight|sunset": {"day": "today night"},
    "afternoon": {"day": "today afternoon"},
    "today|ten am": {"day": "today"},
}
_PAST = re.compile("two thousand seventeen|monday this week")
_SUBJECTS = {
    "rain|umbrella": "rain",
    "snow": "snow",
    "jacket|shorts|layers|gloves|flip flop": "clothes",
    "temperature|hot|cold|warm|ninety": "temperature",
    "wind": "wind",
    "sunblock": "sun",
}
_CLOCKS = {"eight p": "20:00", "ten p": "22:00", "twelve p": "12:00", "nine am": "09:00"}
_CATEGORIES = {
    r"\b(bars?|pub|drinks)\b": "bar",
    "grocery|beer|beef|wheat": "supermarket",
    r"restaurant|food|\beat\b": "food",
    "shop|store|sells": "shopping",
    "": "sights",
}
_ADVICE = re.compile(
    r"\b(should|wear|dress|necessary|get away|recommend|best|good|which|differen\w+|\w+[pt]test"
    r"|cheapest)\b|\bneed (to|a|of|\[weather)"
)

Row = Mapping[str, Any]


@cache
def typed_cases(each_language: int | None = None) -> list[Case]:
    """Return a seeded sample of each language's rows, or all of them, in a seeded order."""
    english, dice, cases = _rows("en-US"), random.Random(SEED), {}
    for language, (file, _) in LANGUAGES.items():
        rows = list(_rows(file).values())
        dice.shuffle(rows)
        for row in rows[:each_language]:
            case = case_of(row, english[row["id"]], language)
            cases.setdefault(fold(case.text), case)  # The model tells cases apart by their text.
    return dice.sample(list(cases.values()), len(cases))


def case_of(row: Row, english: Row, language: str) -> Case:
    """Derive from a row's slots the call that a model would make."""
    slots = _slots(english)
    written = _slots(row)["place_name"] or slots["time_zone"] or _unlabelled_places(row["text"])
    named = {name: town for name in written if (town := town_called(name))}
    locations = [town.argument(name) for name, town in named.items()] or ["here"]
    when = " ".join(slots["date"] + slots["time"] + slots["timeofday"])
    if row["group"] == "weather":
        call = _weather_call(locations[0], when, " ".join(slots["weather_descriptor"]))
    elif row["group"] == "place":
        category = _first(_CATEGORIES, english["annot_utt"])
        query = next(iter(slots["food_type"]), None)
        call = ToolCall.of("find_places", location=locations[0], category=category, query=query)
    elif not named and (slots["date"] or slots["event_name"]):
        call = None  # A question about the calendar, and every bot's prompt holds the date.
    else:
        ends = dict(zip(("location", "to_location"), locations, strict=False))
        call = ToolCall.of("get_current_time", **ends, time=_first(_CLOCKS, when))
    home = known_town(LANGUAGES[language][1])
    return Case(
        row["group"],
        language,
        # MASSIVE's Thai has spaces between words, which people do not type.
        re.sub("(?<=[ก-๙]) (?=[ก-๙])", "", row["text"]),
        (call,) if call else (),
        (tuple(named.values()) or (home,)) if call else (),
        is_advice=bool(_ADVICE.search(english["annot_utt"])),
        may_ask=any(town.is_ambiguous for town in named.values()),
        pin=None if named else home,
    )


def _unlabelled_places(text: str) -> list[str]:
    """Return a place that a translator added with no slot. Only Han names are safe to look for."""
    names = (name for town in towns() for name in town.aliases if "一" <= name[0] <= "鿿")
    return [name for name in names if name in text][:1]


def _weather_call(location: str, when: str, descriptor: str) -> ToolCall | None:
    if _PAST.search(when):
        return None
    days = _first(_DAYS, when)
    name = "get_weather_forecast" if days else "get_current_weather"
    return ToolCall.of(name, location=location, **days or {}, about=_first(_SUBJECTS, descriptor))


def _first(table: Mapping[str, Any], text: str) -> Any:
    return next((value for pattern, value in table.items() if re.search(pattern, text)), None)


def _slots(row: Row) -> dict[str, list[str]]:
    slots = defaultdict(list)
    for name, value in re.findall(r"\[(\w+) : ([^\]]+)\]", row["annot_utt"]):
        slots[name].append(value)
    return slots


def _rows(file: str) -> dict[str, Row]:
    folder = data_folder()
    assert folder, "CONTRACT_DATA is not set."
    rows = map(json.loads, (folder / "massive" / f"{file}.jsonl").read_text("utf-8").splitlines())
    groups = ("weather", "time", "place")
    return {row["id"]: row for row in rows if row["split"] == "dev" and row["group"] in groups}
