"""A network between the browser and the app, on loopback, that can be slowed down and cut."""

import asyncio
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url, prefix=""):
        """With a `prefix`, it is a proxy that serves the app under that path, and strips it."""
        self._prefix = prefix
        self.round_trip, self._port, self._writers = 0.0, urlsplit(url).port, set()

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever)
        self._thread.start()
        listening = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}{self._prefix}"
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self):
        """Drop every connection. New ones are accepted."""
        self._loop.call_soon_threadsafe(self._cut)

    def _cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _close(self):
        self._server.close()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            self._cut()
            await asyncio.wait(others, timeout=0.1)

    async def _connect(self, from_browser, to_browser):
        from_app, to_app = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers |= {to_browser, to_app}
        await asyncio.gather(self._carry(from_browser, to_app), self._carry(from_app, to_browser))

    async def _carry(self, reader, writer):
        def deliver(chunk):
            if not writer.is_closing():
                writer.write(chunk.replace(f"GET {self._prefix}/".encode(), b"GET /", 1))

        with suppress(ConnectionError):
            while chunk := await reader.read(2**16):
                self._loop.call_later(self.round_trip / 2, deliver, chunk)
        await asyncio.sleep(self.round_trip)
        writer.close()
