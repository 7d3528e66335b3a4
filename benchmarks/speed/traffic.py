"""Sends signed webhooks on a timetable, whatever the bot does, and times the replies."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from benchmarks.speed.cases import Case
from benchmarks.speed.model import SUMMARY_MARK
from benchmarks.speed.stage import Bot, Stage
from domain.dialogue import compact_json
from simulator.standins.line import Sent
from simulator.webhooks import Event, EventBuilder, Source, chat_id_of, signed, user

PATIENCE_SECONDS = 20.0
_WEBHOOK_SECONDS = 15


def chat(number: int) -> Source:
    return user(f"U{number:032x}")


@dataclass(frozen=True)
class Tap:
    data: str

    def event(self, events: EventBuilder, source: Source) -> Event:
        return events.postback(source, self.data)


@dataclass
class Trial:
    case: Case | Tap
    source: Source
    event_id: str = ""
    sent_at: float = 0.0
    lateness: float = 0.0
    """How far behind its timetable the generator was."""
    status: int = 0
    ack_seconds: float = float("inf")
    seconds: float = float("inf")
    """From the webhook until LINE has accepted the reply."""
    messages: list[dict[str, Any]] = field(default_factory=list)
    report: dict[str, Any] = field(default_factory=dict)

    @property
    def route(self) -> str:
        """The logged route, or `overridden` for a guess that saved no model call."""
        route = str(self.report.get("route", "model"))
        return "overridden" if route == "guessed" and self.report["model_calls"] > 1 else route

    @property
    def is_answered(self) -> bool:
        """Whether the reply has figures for the right place, rather than an apology."""
        if not self.messages or self.report.get("failures"):
            return False
        if isinstance(self.case, Tap):
            tools = self.report.get("tools")
            return bool(tools) and all(tool.endswith(":ok") for tool in tools)
        said = compact_json(self.messages)
        if self.route == "direct":
            return "°" in said and self.case.town.is_named_in(said)
        return SUMMARY_MARK in said


def send(
    stage: Stage,
    bot: Bot,
    trials: Sequence[Trial],
    per_second: float | None = None,
    patience: float = PATIENCE_SECONDS,
) -> Sequence[Trial]:
    """Send the trials and record their results. With no rate, each waits for the last reply."""
    asyncio.run(_Sender(stage, bot, patience).run(trials, per_second))
    return trials


def add_reports(bot: Bot, trials: Sequence[Trial]) -> None:
    time.sleep(0.3)  # The bot logs an answer after it has sent and stored it.
    reports = bot.reports()
    for trial in trials:
        trial.report = reports.get(trial.event_id, {})


class _Sender:
    def __init__(self, stage: Stage, bot: Bot, patience: float) -> None:
        self._line = stage.line
        self._url = f"{bot.url}/callback"
        self._patience = patience
        self._waiting: dict[str, dict[str, asyncio.Future[Sent]]] = {}

    async def run(self, trials: Sequence[Trial], per_second: float | None) -> None:
        loop = asyncio.get_running_loop()
        self._line.listener = lambda call: (
            isinstance(call, Sent) and loop.call_soon_threadsafe(self._arrived, call)
        )
        connector = aiohttp.TCPConnector(limit=0)
        timeout = aiohttp.ClientTimeout(_WEBHOOK_SECONDS)
        try:
            async with (
                aiohttp.ClientSession(connector=connector, timeout=timeout) as http,
                asyncio.TaskGroup() as tasks,
            ):
                start = time.monotonic()
                for number, trial in enumerate(trials):
                    if per_second:
                        due = start + number / per_second
                        await asyncio.sleep(due - time.monotonic())
                        trial.lateness = time.monotonic() - due
                        tasks.create_task(self._try(http, trial))
                    elif not await self._try(http, trial):
                        break
        finally:
            self._line.listener = lambda _: None

    async def _try(self, http: aiohttp.ClientSession, trial: Trial) -> bool:
        event = trial.case.event(self._line.events, trial.source)
        body, headers = signed([event], self._line.channel_secret)
        reply = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(chat_id_of(trial.source), {})[event["replyToken"]] = reply
        trial.event_id, trial.sent_at = event["webhookEventId"], time.monotonic()
        with suppress(aiohttp.ClientError, TimeoutError):
            async with http.post(self._url, data=body, headers=headers) as response:
                trial.status, trial.ack_seconds = response.status, time.monotonic() - trial.sent_at
            if trial.status == 200:
                sent = await asyncio.wait_for(reply, self._patience)
                trial.seconds = sent.at + self._line.delay - trial.sent_at
                trial.messages = sent.messages
        return bool(trial.messages)

    def _arrived(self, sent: Sent) -> None:
        """Hand a reply to its waiting trial. A push has no token, so it answers the oldest."""
        waiting = self._waiting.get(sent.chat_id, {})
        reply = waiting.pop(sent.reply_token or next(iter(waiting), ""), None)
        if reply and not reply.done():
            reply.set_result(sent)
