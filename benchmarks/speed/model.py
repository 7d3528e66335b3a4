"""A sensible model, the same for every bot: it calls the right tool unless it has the result."""

import json
import re
from datetime import datetime

from benchmarks.speed.cases import Case, every_case
from domain.dialogue import ToolCall, ToolMessage, UserMessage
from domain.place import Point
from language.dates import resolve_days
from simulator.standins.openai_prompt import SeenPrompt

SUMMARY_MARK = "From the forecast"
# With the place and figures, about the 60 tokens that a summary is billed as.
_ADVICE = "Dress in layers, and look again before you go out, since it can change during the day."
_SAME_PLACE_KM = 40


class SensibleModel:
    def __init__(self) -> None:
        self._cases = {case.text: case for case in every_case()}

    def __call__(self, prompt: SeenPrompt) -> str | ToolCall:
        case = self._cases[prompt.user_text.rpartition("</chat>\n")[2]]
        wanted = case.call
        for message in reversed(prompt.messages):
            if isinstance(message, UserMessage):
                break
            if isinstance(message, ToolMessage):
                is_own = message.call.arguments == wanted.arguments
                if figures := _fitting_figures(case, message, is_own):
                    return f"{SUMMARY_MARK} for {case.town.name}: {figures}. {_ADVICE}"
                if is_own:
                    return "Sorry, I could not look that up."
        return wanted


def _fitting_figures(case: Case, result: ToolMessage, is_own: bool) -> str:
    """Return the result's weather figures, or blank if it is not for the place and day asked."""
    facts = json.loads(result.content)
    days = facts.get("days", {})
    if not (days or "now" in facts) or not _is_the_place(case, facts["place"], result.call):
        return ""
    if not case.day and "now" in facts:
        return str(facts["now"])
    local_now = datetime.fromisoformat(re.sub(" [A-Za-z]+", "", facts["local_time"]))
    date = resolve_days(case.day, local_now).first.isoformat()
    return next((str(days[day]) for day in days if is_own or (case.day and date in day)), "")


def _is_the_place(case: Case, title: str, call: ToolCall) -> bool:
    if exact := re.search(r"@(-?[\d.]+),(-?[\d.]+)", call.arguments):
        return case.town.distance_km(Point(float(exact[1]), float(exact[2]))) < _SAME_PLACE_KM
    return case.town.is_named_in(title)
