"""A real tool call through the model, which also proves the key and the credit."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

from agent.instructions import instructions
from agent.models import ModelClient, catalogue
from agent.models.errors import CURES
from domain.clock import Deadline
from domain.dialogue import ModelError, Prompt, ToolMessage, ToolSpec, UserMessage, compact_json
from providers.base import Providers
from tabibot.doctor.findings import Finding
from tools.tool import Tool

LINK = "Model"
QUESTION = "What time is it in Tokyo? Use get_current_time."
SHUTDOWN_NOTICE = timedelta(days=90)


def check_model(
    providers: Providers, model: ModelClient, tools: list[Tool], deadline: Deadline
) -> Iterator[Finding]:
    settings = providers.settings
    if not settings.has_model:
        text = "There is none, so the bot answers only buttons and plain requests."
        yield Finding("warn", LINK, text, CURES["not_configured"])
        return
    if model.pricing.price is catalogue.CAUTIOUS:
        text = "Its price is not known, so a high one counts against MONTHLY_SPEND_USD."
        yield Finding("warn", LINK, text, "Set OPENAI_INPUT_PRICE and OPENAI_OUTPUT_PRICE.")
    offered = [tool.spec for tool in tools if tool.is_offered]
    try:
        yield _tool_call(providers, model, offered, deadline)
    except ModelError as error:
        text = f"{settings.openai_model} failed: {error.fault.replace('_', ' ')}."
        yield Finding("FAULT", LINK, text, error.cure)


def _tool_call(
    providers: Providers, model: ModelClient, tools: list[ToolSpec], deadline: Deadline
) -> Finding:
    """Ask for a call of the bot's real tools, then send its result: servers may refuse either."""
    name, started = providers.settings.openai_model, time.monotonic()
    prompt = Prompt(instructions(providers.settings, ""), tools, [UserMessage(QUESTION)])
    reply = model.complete(prompt, deadline).message
    if not reply.calls:
        cure = "Choose a model that can call tools, or set OPENAI_API_STYLE=prompted."
        return Finding("FAULT", LINK, f"{name} answers, but did not call a tool.", cure)
    facts = compact_json({"time": f"{providers.clock().astimezone(ZoneInfo('Asia/Tokyo')):%H:%M}"})
    results = [ToolMessage(call, facts) for call in reply.calls]
    model.complete(replace(prompt, messages=[*prompt.messages, reply, *results]), deadline)
    seconds = time.monotonic() - started
    return Finding("ok", LINK, f"{name} made a tool call in {seconds:.1f} s; key and credit work.")


def check_shutdown(
    providers: Providers, model: ModelClient, deadline: Deadline
) -> Iterator[Finding]:
    # The tool call reports whatever is wrong, and a restricted key may not read this page.
    with suppress(ModelError):
        if day := model.shutdown_date(deadline):
            text = f"{providers.settings.openai_model} shuts down on {day}."
            if day - providers.clock().date() > SHUTDOWN_NOTICE:
                yield Finding("ok", LINK, text)
            else:
                yield Finding("warn", LINK, text, "Set OPENAI_MODEL to a newer one before then.")
