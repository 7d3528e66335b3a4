"""What both baselines share: an async webhook that sends its 200 first and writes to no disk."""

import asyncio
import base64
import gc
import hmac
import json
import logging
import os
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import aiohttp
from aiohttp import web

from benchmarks.baselines.services import Json, Services
from benchmarks.baselines.tools import ChatTools

MOST_MESSAGES = 20
MOST_ROUNDS = 5

Answerer = Callable[[list[Json], ChatTools], Awaitable[str]]
"""Takes a conversation and its chat's tools, and returns the model's final answer."""
Builder = Callable[[Json], Answerer]
"""Makes an Answerer from Tabibot's model, instructions and tool schemas."""


def system_message(instructions: str, part_type: str) -> Json:
    """Build the system message, with a cache breakpoint like Tabibot's for all chats to share."""
    part = {"type": part_type, "text": instructions}
    return {"role": "system", "content": [part | {"prompt_cache_breakpoint": {"mode": "explicit"}}]}


def _question(event: Json) -> str:
    if event["type"] == "postback":
        return f"(tapped a button) {event['postback']['data']}"
    message = event["message"]
    if message["type"] == "location":
        return "(shared a location) {title} @{latitude:.4f},{longitude:.4f}".format(**message)
    return str(message["text"])


class _Bot:
    def __init__(self, http: aiohttp.ClientSession, answer: Answerer) -> None:
        self._http = http
        self._answer = answer
        self._secret = os.environ["LINE_CHANNEL_SECRET"].encode()
        self._histories = defaultdict[str, deque[Json]](lambda: deque(maxlen=MOST_MESSAGES))
        services = Services(http)
        self._tools = defaultdict[str, ChatTools](lambda: ChatTools(services))
        self._tasks: set[asyncio.Task[None]] = set()

    async def callback(self, request: web.Request) -> web.Response:
        body = await request.read()
        expected = base64.b64encode(hmac.digest(self._secret, body, "sha256"))
        if not hmac.compare_digest(expected, request.headers.get("x-line-signature", "").encode()):
            return web.Response(status=400)
        for event in json.loads(body)["events"]:
            self._start(self._handle(event))
        return web.Response()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _handle(self, event: Json) -> None:
        chat_id, question = event["source"]["userId"], _question(event)
        self._start(self._show_loading(chat_id))
        history, tools = self._histories[chat_id], self._tools[chat_id]
        if (pin := event.get("message", {})).get("type") == "location":
            tools.places["here"] = pin | {"name": pin["title"]}
        facts = f"Now: {datetime.now(UTC):%a %Y-%m-%d %H:%M} in UTC."
        if here := tools.places.get("here"):
            facts += f"\nShared location: {here['name']}."
        asked = {"role": "user", "content": f"<chat>\n{facts}\n</chat>\n{question}"}
        try:
            text = await self._answer([*history, asked], tools)
        except Exception:
            logging.exception("no answer")
            text = "Sorry, something went wrong."
        history += [{"role": "user", "content": question}, {"role": "assistant", "content": text}]
        messages = [{"type": "text", "text": text}]
        await self._line("message/reply", replyToken=event["replyToken"], messages=messages)

    async def _show_loading(self, chat_id: str) -> None:
        with suppress(aiohttp.ClientError):
            await self._line("chat/loading/start", chatId=chat_id)

    async def _line(self, path: str, **body: Any) -> None:
        url = f"{os.environ['LINE_API_URL']}/v2/bot/{path}"
        headers = {"Authorization": f"Bearer {os.environ['LINE_CHANNEL_ACCESS_TOKEN']}"}
        async with self._http.post(url, json=body, headers=headers) as response:
            await response.read()


async def _healthz(_: web.Request) -> web.Response:
    return web.Response()


def serve(build: Builder) -> None:
    async def create_app() -> web.Application:
        http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(10),
            raise_for_status=True,
        )
        prompt = json.loads(Path(os.environ["PROMPT_FILE"]).read_bytes())
        bot = _Bot(http, build(prompt))
        app = web.Application()
        app.add_routes([web.post("/callback", bot.callback), web.get("/healthz", _healthz)])
        gc.freeze()
        return app

    port = int(os.environ["PORT"])
    web.run_app(create_app(), host="127.0.0.1", port=port, access_log=None, backlog=1024)
