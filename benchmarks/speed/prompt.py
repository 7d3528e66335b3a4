"""The size of the fixed prompt, and what strict schemas would add to the model's calls."""

from collections.abc import Sequence
from statistics import fmean

from benchmarks.speed.cases import Case
from benchmarks.speed.conversations import conversations
from benchmarks.speed.massive import typed_cases
from benchmarks.speed.report import Report, ms
from benchmarks.speed.stage import TOKENS_PER_SECOND, fixed_prompt
from domain.dialogue import CARD_IS_ENOUGH, ToolCall, compact_json
from simulator.standins.openai_usage import output_tokens, tokens_in

MOST_TOKENS = 2600


def plain_and_strict(cases: Sequence[Case]) -> list[tuple[ToolCall, ToolCall]]:
    """Return each call as it is written, and with a null for every argument that it leaves out."""
    tools = fixed_prompt(lets_calls_end_turns=True)["tools"]
    names = {tool["name"]: tool["parameters"]["properties"] for tool in tools}
    pairs = []
    for case in cases:
        for call in case.calls:
            if CARD_IS_ENOUGH in names[call.name] and not case.needs_summary:
                call = call.with_values(**{CARD_IS_ENOUGH: True})
            filled = dict.fromkeys(names[call.name]) | call.values
            pairs.append((call, ToolCall(call.name, compact_json(filled))))
    return pairs


def run(report: Report, _is_short: bool) -> None:
    prompt = fixed_prompt(lets_calls_end_turns=True)
    tools = [{"type": "function", "function": tool} for tool in prompt["tools"]]
    rules, schemas = tokens_in(prompt["instructions"]), tokens_in(compact_json(tools))
    report.say(
        f"## Prompt\n\nThe instructions are {rules:,} tokens, and the {len(tools)} default tools "
        f"{schemas:,} as the JSON that is sent. Strict schemas would make the model write a null "
        "for each argument that it leaves out:"
    )
    turns = [case for each in conversations() for case in each.turns if case.is_typed]
    rows = []
    for label, cases in (("Typed messages", typed_cases()), ("Conversations", turns)):
        pairs = plain_and_strict(cases)
        plain, strict = (fmean(output_tokens("", [pair[n]]) for pair in pairs) for n in (0, 1))
        extra = ms((strict - plain) / TOKENS_PER_SECOND)
        rows.append([label, len(pairs), f"{plain:.1f}", f"{strict:.1f}", extra])
    report.table(["Calls in", "Calls", "Mean tokens", "If strict", "Extra time"], rows)
    total = rules + schemas
    report.headline(
        f"Fixed prompt: at most {MOST_TOKENS:,} tokens", f"{total:,}", total <= MOST_TOKENS
    )
