"""Serves every stand-in on one loopback port.

It uses aiohttp, which line-bot-sdk brings anyway, so that a simulated delay holds no thread.
"""

import asyncio
import importlib
import pkgutil
import threading
from pathlib import Path
from typing import Self, TypeVar

from aiohttp import web

from domain.clock import Clock, utc_now
from domain.dialogue import compact_json
from simulator.standins.base import Request, StandIn

SomeStandIn = TypeVar("SomeStandIn", bound=StandIn)


def _kinds(parent: type[StandIn] = StandIn) -> list[type[StandIn]]:
    return [kind for child in parent.__subclasses__() for kind in (child, *_kinds(child))]


class StandIns:
    def __init__(self, clock: Clock = utc_now) -> None:
        for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
            importlib.import_module(f"{__package__}.{module.name}")
        ours = [kind for kind in _kinds() if kind.__module__.startswith(str(__package__))]
        self.by_name = {kind.name: kind(clock) for kind in ours if "name" in vars(kind)}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __getitem__(self, kind: type[SomeStandIn]) -> SomeStandIn:
        stand_in = self.by_name[kind.name]
        assert isinstance(stand_in, kind)
        return stand_in

    @property
    def addresses(self) -> dict[str, str]:
        """The settings that point the bot here."""
        usual = (each for each in self.by_name.values() if not each.is_optional)
        addresses = {f"{each.name}_url": each.url for each in usual}
        return addresses | {"tmd_certificate_url": f"{addresses['tmd_url']}/issuer.crt"}

    def __enter__(self) -> Self:
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _start(self) -> None:
        app = web.Application(client_max_size=30_000_000)
        app.router.add_route("*", "/{name:[^/]+}{path:.*}", self._serve)
        self._runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        for name, stand_in in self.by_name.items():
            stand_in.url = f"http://127.0.0.1:{port}/{name}{stand_in.url_suffix}"

    async def _serve(self, incoming: web.Request) -> web.Response:
        stand_in = self.by_name[incoming.match_info["name"]]
        query = incoming.query
        request = Request(
            incoming.method,
            incoming.match_info["path"],
            dict(query),
            {key: query.getall(key) for key in query},
            incoming.headers,
            await incoming.read(),
        )
        response = stand_in.handle(request)
        await asyncio.sleep(stand_in.delay + response.delay)
        if response.trickles and (peer := incoming.transport):
            peer.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            while not peer.is_closing():
                peer.write(b"z")
                await asyncio.sleep(0.1)
        body = response.body
        if not isinstance(body, bytes):
            body = (body if isinstance(body, str) else compact_json(body)).encode()
        headers = {"Content-Type": "application/json", **response.headers}
        return web.Response(body=body, status=response.status, headers=headers)
