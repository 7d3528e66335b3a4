"""A sensible model, the same for every bot: it makes a case's calls unless it has the results."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from benchmarks.speed.cases import Case
from domain.clock import utc_now
from domain.dialogue import CARD_IS_ENOUGH, ToolCall, ToolMessage, UserMessage
from domain.results import BadArguments
from language.dates import clock_time, resolve_days
from language.folding import fold
from simulator.standins.openai_prompt import SeenPrompt, functions_of

WEATHER_TOOLS = frozenset({"get_current_weather", "get_weather_forecast"})
APOLOGY = "Sorry, I could not look that up."
# For each language: the words that open one short line, and what a summary adds to it.
WORDING = {
    "en": (
        "Here is what I have for you",
        "That should suit your plans, but bring an extra layer and look again before you leave, "
        "since things can change during the day.",
    ),
    "zh-TW": ("幫你查到的結果是", "照這樣安排應該沒問題，不過建議多帶一件外套，出門前再確認一次。"),
    "zh-CN": ("帮你查到的结果是", "照这样安排应该没问题，不过建议多带一件外套，出门前再确认一次。"),
    "ja": (
        "お調べした結果です",
        "予定どおりで大丈夫そうですが、上着を持って、出発前にもう一度ご確認ください。",
    ),
    "th": ("ข้อมูลที่หาได้คือ", "น่าจะไปตามแผนได้ แต่ควรพกเสื้อคลุมไปด้วย และตรวจสอบอีกครั้งก่อนออกเดินทาง"),
}
# A time that is over, and a change that awaits a tap, are answers too.
_ANSWERS = ("ok", "in_the_past", "not_done_yet")
_QUESTIONS = ("ambiguous_place", "location_needed")
_FAILURES = (
    *_QUESTIONS,
    "unavailable",
    "unknown_place",
    "bad_arguments",
    "nothing_found",
    "error",
    "failed",
)
# These are judged by the result, or only change how the answer is worded.
_LOOSE_ARGUMENTS = ("location", "to_location", "compare_with", "day", "days", "about", "time")
_FIGURE = re.compile(r"-?\d+°|Sample [A-Za-z ]+|(?<=\"time\":\")\w+ [\d-]+ \d\d:\d\d")


def is_good_status(case: Case, status: str) -> bool:
    return status in _ANSWERS or (case.may_ask and status in _QUESTIONS)


class SensibleModel:
    def __init__(self) -> None:
        self.calls = Counter[Case]()
        self._cases: dict[str, Case] = {}

    def expect(self, cases: Iterable[Case]) -> None:
        self._cases |= {fold(case.text): case for case in cases}

    def __call__(self, prompt: SeenPrompt) -> str | Sequence[ToolCall]:
        case = self._cases[fold(prompt.user_text.rpartition("</chat>\n")[2])]
        self.calls[case] += 1
        results = _results(prompt)
        if prompt.tool_choice == "required" and not case.calls:
            return [ToolCall.of("get_current_time", location="here")]
        missing = [call for call in case.calls if not any(_fits(case, call, r) for r in results)]
        if not missing:
            return _answer(case, results)
        if any(_is_own(call, result) for call in missing for result in results):
            return APOLOGY
        return [_with_card_choice(call, case, prompt) for call in missing]


def _results(prompt: SeenPrompt) -> list[ToolMessage]:
    asked = max(n for n, each in enumerate(prompt.messages) if isinstance(each, UserMessage))
    return [each for each in prompt.messages[asked:] if isinstance(each, ToolMessage)]


def _with_card_choice(call: ToolCall, case: Case, prompt: SeenPrompt) -> ToolCall:
    tool = next(each for each in functions_of(prompt.body) if each["name"] == call.name)
    if case.needs_summary or CARD_IS_ENOUGH not in tool["parameters"]["properties"]:
        return call
    return call.with_values(**{CARD_IS_ENOUGH: True})


def _answer(case: Case, results: Sequence[ToolMessage]) -> str:
    """Write a line or a summary, quoting a figure from the latest result that has one."""
    opening, advice = WORDING[case.language]
    figures = (found[0] for each in results[::-1] if (found := _FIGURE.search(each.content)))
    facts = [*(town.english for town in case.towns), next(figures, "")]
    line = f"{opening}: {', '.join(filter(None, facts))}."
    return f"{line} {advice}" if case.needs_summary else line


def _is_own(wanted: ToolCall, result: ToolMessage) -> bool:
    return result.call.with_values(**{CARD_IS_ENOUGH: None}) == wanted


def _fits(case: Case, wanted: ToolCall, result: ToolMessage) -> bool:
    """Whether a result answers this call. One that was handed over must match in every way."""
    facts, call = json.loads(result.content), result.call
    if (status := facts.get("status")) in _FAILURES and not is_good_status(case, status):
        return False
    if _is_own(wanted, result):
        return status == "in_the_past" or _is_about(case, result)
    if call.name != wanted.name and not {call.name, wanted.name} <= WEATHER_TOOLS:
        return False
    asked, given = wanted.values, call.values
    strict = (asked.keys() | given.keys()) - {*_LOOSE_ARGUMENTS, "query"}
    return (
        all(asked.get(name) == given.get(name) for name in strict)
        and all(name in given for name in asked.keys() & {"query", "compare_with", "to_location"})
        and _is_about(case, result)
        and (status in _QUESTIONS or _is_the_time(wanted, result))
    )


def _is_about(case: Case, result: ToolMessage) -> bool:
    has_points = "@" in result.call.arguments
    return all(
        town.is_in(result.content) or (has_points and town.is_in(result.call.arguments))
        for town in case.towns
    )


def _is_the_time(wanted: ToolCall, result: ToolMessage) -> bool:
    """Whether the result covers every day asked for, and the same hours."""
    asked, given, facts = wanted.values, result.call.values, json.loads(result.content)
    if asked.get("day") in ("trip", "day 3", "lunar new year"):
        return all(asked.get(name) == given.get(name) for name in ("day", "days"))
    stamp = re.search(r"(\d{4}-\d\d-\d\d) (?:\w+ )?(\d\d:\d\d)", facts.get("local_time", ""))
    now = datetime.fromisoformat(" ".join(stamp.groups())) if stamp else utc_now()
    try:
        days, theirs = (resolve_days(each.get("day", ""), now) for each in (asked, given))
        if wanted.name not in WEATHER_TOOLS:
            clocks = [clock_time(each.get("time", "")) for each in (asked, given)]
            return days == theirs and clocks[0] == clocks[1]
    except BadArguments:
        return False
    dates = {*days.dates, *(days.first + timedelta(n) for n in range(asked.get("days", 0)))}
    if "now" in facts:
        return dates == {now.date()} and not days.hours
    told = " ".join(facts.get("days", ()))
    return days.hours == theirs.hours and all(date.isoformat() in told for date in dates)
