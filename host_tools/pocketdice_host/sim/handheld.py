"""The firmware's app on a simulated board, with a thumb to press its buttons."""

import math
import threading
import time
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from pocketdice.app.loop import App
from pocketdice.app.recovery import recover
from pocketdice.keys import NAMES, SETTLE
from pocketdice.store.files import Files
from pocketdice_host.sim.board import SimBoard
from pocketdice_host.sim.port import Line, listen
from pocketdice_host.sim.script import parse, perform

if TYPE_CHECKING:
    from pocketdice.board import Noise

SETTLE_MS = 5000  # how long deferred work may run on after a wait


class Handheld:
    """Dropping one and making another on the same `root` is a power cut."""

    rests: tuple[int, int] = 1, SETTLE + 1
    recovers = False  # whether an exception in the app is met as on the device, or raised

    def __init__(
        self, root: Path, noise: "Noise | None" = None, files: Files | None = None
    ) -> None:
        self.board = SimBoard(root, noise, files)
        self.app = App(self.board)
        self._crashes: list[str] = []
        self._queue = threading.RLock()
        self._turn = threading.RLock()
        self._loop: Future[None] | None = None
        self.wait(0)

    def press(self, presses: str) -> None:
        """Play a script such as "down*2 a", letting the app finish its work after each step."""
        for key, ms in parse(presses):
            with self.paused():
                perform(self, key, ms)

    def hold(self, key: int | str, ms: int) -> None:
        self.press(f"{key if isinstance(key, str) else NAMES[key]}:{ms}")

    def set_key(self, key: int, down: bool) -> None:
        with self.paused():
            self.board.set_key(key, down)

    def wait(self, ms: int, settle: bool = True) -> None:
        """Run for `ms` on the virtual clock and then, to settle, until the app is idle."""
        board = self.board
        with self.paused():
            end = board.horizon = board.now + ms
            while board.now < end + (SETTLE_MS if settle else 0):
                idle = self._work()
                if idle and board.now >= end:
                    break
                self._rest(idle)
            board.horizon = math.inf

    def frame(self) -> bytes:
        if self._loop and self._loop.done():
            self._loop.result()  # raises what stopped the app
        return self.board.display.glass()

    def contrast(self) -> int | None:
        return self.board.display.level if self.board.display.on else None

    def save(self) -> None:
        with self.paused():
            self.app.save()

    @contextmanager
    def paused(self) -> Generator[None]:
        """Have the app to oneself, on the virtual clock, even while it is being served."""
        with self._queue:
            self.board.woken.set()
            with self._turn:
                yield

    @contextmanager
    def serve(self, port: int = 0) -> Generator[str]:
        """Run in real time, with the serial line on a socket. Yields its URL."""
        stop = threading.Event()
        line = Line(self.board.serial.incoming, self.board.serial.attach, self.board.woken.set)
        with listen(line, port) as url, ThreadPoolExecutor(1) as thread:
            self._loop = thread.submit(self._run, stop)
            try:
                yield url
            finally:
                stop.set()
                self.board.woken.set()
                self._loop.result()

    def _run(self, stop: threading.Event) -> None:
        board = self.board
        board.real_time = time.time()
        while not stop.is_set():
            with self._queue:  # Python's locks are not fair: this lets a waiting paused() in
                pass
            with self._turn:
                board.live = True
                self._rest(self._work())
                board.live = False

    def _work(self) -> int:
        try:
            return self.app.turn()
        except Exception as error:
            if not self.recovers:
                raise
            board, crashes = self.app.board, self._crashes
            self.app = recover(board, self.app, error, crashes) or App(board, False)
            self.app.usb.crashes = crashes
            return 0

    def _rest(self, ms: int) -> None:
        if ms:
            self.app.rest(ms)
        else:
            self.board.wait(0)  # the work took time too
