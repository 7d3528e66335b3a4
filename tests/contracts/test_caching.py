"""Prompt caching over a chat's first three turns.

OpenAI promises no hit, so a miss is only a note. The rest does not depend on luck, and fails:
refused or ignored breakpoints, missing counts, and caching too little or too much.
"""

import uuid

import pytest

from agent.models import wire
from domain.chat import Turn
from tests.contracts.fields import paths_in
from tests.contracts.services import MODEL, is_openai

QUESTIONS = ("Hello, my booking is {code}.", "Thank you.", "Good night.")
PARAMETERS = {"prompt_cache_breakpoint", "prompt_cache_options"}
# More than the markers around a message, and fewer than the chat's facts before a question.
FRAMING_TOKENS = 20


@pytest.mark.contract(MODEL, requests=len(QUESTIONS))
def test_later_turns_read_the_instructions_and_then_the_history_from_the_cache(
    watched, kit, prompt_for, settings, traffic, clock, deadline, unproven
):
    client = watched.client
    if not client.dialect.has_breakpoints:
        pytest.skip("this model has no cache breakpoints, so the bot sends none")
    # The code keeps an earlier run's history from passing for this one's.
    questions = [each.format(code=uuid.uuid4().hex) for each in QUESTIONS]
    prompts, bodies = [], []
    for question in questions:
        prompts.append(prompt_for(question))
        watched.complete(prompts[-1], deadline)
        bodies.append(watched.bodies[-1])
        kit.change_chat(turns=(*kit.chat.turns, Turn(question, "Noted.", clock())))
        if refused := PARAMETERS & client.dialect.unsent:
            assert not is_openai(settings), f"The model: it refused `{min(refused)}`"
            unproven(f"prompt caching, since the model server refuses `{min(refused)}`")
            return

    names = ("input", "output") if client.dialect.style == "responses" else ("prompt", "completion")
    details = f"usage.{names[0]}_tokens_details"
    counts = [f"{details}.cached_tokens", f"{details}.cache_write_tokens"]
    traffic.require("The model", counts, set(paths_in(bodies)))
    if traffic.differences():
        return
    first, second, third = turns = [wire.tokens_in(body, *names) for body in bodies]
    assert any(turn.cached or turn.written for turn in turns), (
        "The model: it ignored `prompt_cache_breakpoint`: nothing was read or written"
    )
    # No token is shorter than a byte, so the instructions and tools are at least this long.
    fixed = first.input - len(prompts[0].messages[-1].text.encode()) - FRAMING_TOKENS
    for turn in turns:
        assert turn.cached + turn.written <= turn.input - FRAMING_TOKENS, (
            f"The model: it ignored `prompt_cache_options`, and cached the last question: {turn}"
        )
        assert not 0 < turn.cached < fixed, (
            f"The model: `{counts[0]}` is {turn.cached}, and the instructions are {fixed} or more"
        )
    instructions = first.cached + first.written or second.cached
    if not second.cached:
        unproven("reading the instructions from the cache, which missed; try again")
    if not (instructions and third.cached > instructions):
        unproven("reading a chat's history from the cache, which missed; try again")
