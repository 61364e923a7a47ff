"""`pocketdice watch` as a process, simulators with cables, and a stand-in for Discord."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, asynccontextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from anyio.from_thread import start_blocking_portal

from pocketdice.entry import ROLL
from pocketdice_host.hub import ports
from pocketdice_host.hub.follow import Evening
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.hub.table import Table
from pocketdice_host.log.archive import Archive

TOKEN = "s3cret-t0ken"
PATIENCE = 120  # seconds: only a fault takes so long, however busy the machine


def eventually(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


class Cable(ExitStack):
    """A simulator's serial line, which comes back at the same address. It starts plugged in."""

    def __init__(self, handheld):
        super().__init__()
        self.handheld = handheld
        self.url = self.enter_context(handheld.serve())

    def unplug(self):
        self.close()

    def plug(self):
        self.enter_context(self.handheld.serve(urlsplit(self.url).port))

    def store(self, *entries):
        """Put hand-made entries in the log."""
        with self.handheld.paused():
            for entry in entries:
                self.handheld.app.journal.add(entry)
            self.handheld.app.journal.flush()


class Hub(ExitStack):
    """The followers of a `watch` that began half a minute ago, in a thread of this process."""

    def __init__(self, *named):
        super().__init__()
        self.told, self.notes = [], []
        self.table = Table(GmScreen())
        self.loop = self.enter_context(start_blocking_portal())
        self.enter_context(self.loop.wrap_async_context_manager(self.following(list(named))))

    @asynccontextmanager
    async def following(self, named):
        with Archive() as archive:
            outlets = self.tell, self.notes.append, self.table
            evening = Evening(archive, archive.latest_arrival(), *outlets, time.time() - 30)
            self.task = asyncio.create_task(ports.follow_all(evening, named))
            try:
                yield
            finally:
                self.task.cancel()
                with suppress(asyncio.CancelledError):
                    await self.task

    def tell(self, story, event):
        self.told.append(event)

    def says(self, start, times=1):
        eventually(
            lambda: self.task.done() or sum(n.startswith(start) for n in self.notes) >= times
        )

    def rolls(self, count):
        def numbers():
            return [event.entry.number for event in self.told if event.entry.kind == ROLL]

        eventually(lambda: self.task.done() or len(numbers()) >= count)
        return numbers()

    def view(self):
        return self.loop.call(self.table.view)

    def party(self):
        return [member.name for member in self.view().party]


class Watch:
    """`out` and `err` are the lines that it has printed so far."""

    def __init__(self, *options, **environment):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "pocketdice_host", "watch", *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYTHONUTF8": "1"} | environment,
        )
        self.out, self.err = [], []
        pipes = (self.process.stdout, self.out), (self.process.stderr, self.err)
        self._readers = [threading.Thread(target=self._read, args=pipe) for pipe in pipes]
        for reader in self._readers:
            reader.start()

    def _read(self, pipe, lines):
        with pipe:
            for line in pipe:
                lines.append(line.rstrip("\n"))

    def says(self, start, times=1, patience=PATIENCE):
        """Wait for so many lines on stderr that start so. Returns the last word of the first."""

        def lines():
            return [line for line in self.err if line.startswith(start)]

        eventually(lambda: len(lines()) >= times or self.process.poll() is not None, patience)
        assert len(lines()) >= times, self.err
        return lines()[0].split()[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join()
        assert not any("Traceback" in line for line in self.err), "\n".join(self.err)


def stalled_viewer(address):
    """A socket that asks for the page's messages and never reads them."""
    where = urlsplit(address)
    viewer = socket.socket()
    viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    viewer.connect((where.hostname, where.port))
    viewer.sendall(
        f"GET /socket HTTP/1.1\r\nHost: {where.netloc}\r\nConnection: Upgrade\r\n"
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    viewer.recv(1, socket.MSG_PEEK)
    return viewer


class _Post(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, message))
        server.agent = self.headers["User-Agent"]
        server.answering.wait()
        status, headers, body = server.answers.pop(0) if server.answers else (200, {}, {})
        if not 0 < len(message["content"]) <= 2000:
            status = 400
        if status == 200:
            server.lines += message["content"].split("\n")
        if status:  # 0 hangs up
            self.send_response(status)
            for header in ({"Content-Type": "application/json"} | headers).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def handle(self):
        with suppress(ConnectionError):  # the poster has given up
            super().handle()

    def log_message(self, *_):
        pass


class Discord(ThreadingHTTPServer):
    """Give it `answers` of (status, headers, body), or clear `answering`; read its `lines`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Post)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/api/webhooks/1/{TOKEN}"
        self.requests, self.lines, self.answers = [], [], []
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()
