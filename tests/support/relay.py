"""A loopback relay in front of a server. It can hold traffic back, go silent, or add TLS."""

import asyncio
import contextlib
import threading
from urllib.parse import urlsplit

import pytest


class Relay:
    def __init__(self, url, tls=None):
        self._port = urlsplit(url).port
        self._is_open = asyncio.Event()
        self._is_open.set()
        self._tasks, self._silenced = set(), set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(
            asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=tls, backlog=512)
        )
        url = url.replace(f":{self._port}", f":{self._server.sockets[0].getsockname()[1]}", 1)
        self.url = url.replace("http:", "https:", 1) if tls else url
        self.holds_only = b""
        """If set, only replies that contain this are held."""

    def hold(self):
        """Pass requests on, but keep their replies until `release`."""
        self._loop.call_soon_threadsafe(self._is_open.clear)

    def release(self):
        self._loop.call_soon_threadsafe(self._is_open.set)

    def go_silent(self):
        """Keep the present connections open, and never forward on them again. New ones work."""
        self._silenced = set(self._tasks)

    def close(self):
        async def close():
            self._server.close()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

        self._run(close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _serve(self, from_client, to_client):
        self._tasks.add(task := asyncio.current_task())

        async def forward(source, target):
            with contextlib.suppress(OSError):
                while data := await source.read(65536):
                    if target is to_client and self.holds_only in data:
                        await self._is_open.wait()
                    if task not in self._silenced:
                        target.write(data)
            if task not in self._silenced:
                target.close()

        with contextlib.closing(to_client), contextlib.suppress(asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            with contextlib.closing(to_server):
                await asyncio.gather(
                    forward(from_client, to_server), forward(from_server, to_client)
                )


@pytest.fixture(name="relay")
def relay_fixture():
    """`relay(url)` is a relay to that address."""
    with contextlib.ExitStack() as stack:
        yield lambda *given: stack.enter_context(contextlib.closing(Relay(*given)))
