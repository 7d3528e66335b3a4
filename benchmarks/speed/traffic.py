"""Sends signed webhooks on a timetable, whatever the bot does, and times the replies."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import aiohttp

from benchmarks.speed.cases import Case, pin_case, warm_up_cases
from benchmarks.speed.model import APOLOGY, WEATHER_TOOLS, WORDING, is_good_status
from benchmarks.speed.stage import Bot, Stage
from domain.dialogue import compact_json
from simulator.standins.line import Sent
from simulator.webhooks import Event, EventBuilder, Source, chat_id_of, signed, user

PATIENCE_SECONDS = 20.0
_WEBHOOK_SECONDS = 15
_PINS_A_SECOND = 50
_PAUSE_SECONDS = 0.5
_EMERGENCY = "show_emergency"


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
        """The logged route, with the number of model calls if there were any."""
        route, calls = self.report.get("route", "model"), self.report.get("model_calls")
        return f"{route} ({calls})" if calls else str(route)

    @property
    def cause(self) -> str:
        """Why it was not answered."""
        if not self.messages:
            return "no reply"
        asked = self.case.text if isinstance(self.case, Case) else self.case.data
        return " and ".join(self.report.get("failures", ())) or f"wrong for {asked!r}"

    @cached_property
    def is_answered(self) -> bool:
        """Whether the reply is a real answer about the right place. A "busy" reply is not."""
        case, said = self.case, compact_json(self.messages)
        ran = [each.partition(":")[::2] for each in self.report.get("tools", ())]
        if self.messages and _is_emergency(case) and (_EMERGENCY, "ok") in ran:
            return True  # By design, the numbers go out without waiting for the model.
        if not self.messages or self.report.get("failures") or APOLOGY in said:
            return False
        if isinstance(case, Tap):
            return bool(ran) and all(status == "ok" for _, status in ran)
        if case.towns and not any(town.is_in(said) for town in case.towns):
            return False
        if WORDING[case.language][0] in said:  # The model writes this only of results that fit.
            return True
        wanted = {call.name for call in case.calls}
        wanted |= WEATHER_TOOLS if wanted & WEATHER_TOOLS else set()
        is_on_topic = not wanted or case.may_ask or any(name in wanted for name, _ in ran)
        return bool(ran) and is_on_topic and all(is_good_status(case, each) for _, each in ran)


def _is_emergency(case: Case | Tap) -> bool:
    return isinstance(case, Case) and any(call.name == _EMERGENCY for call in case.calls)


def send(
    stage: Stage,
    bot: Bot,
    trials: Sequence[Trial],
    per_second: float | None = None,
    patience: float = PATIENCE_SECONDS,
) -> Sequence[Trial]:
    """Send the trials and record their results. With no rate, each waits for the last reply."""
    threads = [[trial] for trial in trials] if per_second else [trials]
    asyncio.run(_Sender(stage, bot, patience).run(threads, per_second or 1))
    return trials


def converse(stage: Stage, bot: Bot, threads: Sequence[Sequence[Trial]], per_second: float) -> None:
    """Start conversations at this rate. In each, a message follows the last reply after a pause."""
    asyncio.run(_Sender(stage, bot, PATIENCE_SECONDS, _PAUSE_SECONDS).run(threads, per_second))


def prepare(stage: Stage, bot: Bot, trials: Sequence[Trial]) -> None:
    """Load the bot's code, cache its prompt, and share the locations that these trials need."""
    pins = {
        chat_id_of(trial.source): Trial(pin_case(trial.case.pin), trial.source)
        for trial in trials
        if isinstance(trial.case, Case) and trial.case.pin
    }
    had_delays = bool(stage.line.delay)
    stage.set_delays(False)
    send(stage, bot, [Trial(case, chat(0)) for case in warm_up_cases()])
    send(stage, bot, list(pins.values()), _PINS_A_SECOND)
    stage.set_delays(had_delays)


def add_reports(bot: Bot, trials: Sequence[Trial]) -> None:
    time.sleep(0.3)  # The bot logs an answer after it has sent and stored it.
    reports = bot.reports()
    for trial in trials:
        trial.report = reports.get(trial.event_id, {})


class _Sender:
    def __init__(self, stage: Stage, bot: Bot, patience: float, pause: float = 0.0) -> None:
        self._line = stage.line
        self._player = stage.player
        self._pause = pause
        self._url = f"{bot.url}/callback"
        self._patience = patience
        self._waiting: dict[str, dict[str, asyncio.Future[Sent]]] = {}

    async def run(self, threads: Sequence[Sequence[Trial]], per_second: float) -> None:
        self._player.expect(t.case for each in threads for t in each if isinstance(t.case, Case))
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
                for number, thread in enumerate(threads):
                    due = start + number / per_second
                    await asyncio.sleep(due - time.monotonic())
                    tasks.create_task(self._in_turn(http, thread, due))
        finally:
            self._line.listener = lambda _: None

    async def _in_turn(
        self, http: aiohttp.ClientSession, trials: Sequence[Trial], due: float
    ) -> None:
        lateness = time.monotonic() - due
        for trial in trials:
            trial.lateness = lateness
            if not await self._try(http, trial):
                break
            await asyncio.sleep(self._pause)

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
