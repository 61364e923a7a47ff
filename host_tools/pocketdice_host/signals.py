"""Stopping tidily, however a command is told to stop."""

import signal
import threading
from collections.abc import Callable, Generator
from contextlib import contextmanager

# Ctrl-C, `kill`, a closed terminal, Ctrl-\ and Ctrl-Break, where the system has them.
NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"


@contextmanager
def one_interrupt(stop: Callable[[], object] | None = None) -> Generator[None]:
    """The first such signal calls `stop`, or without one raises KeyboardInterrupt.

    Only Ctrl-C interrupts the tidying, because a terminal that closes often sends two signals.
    A signal that was ignored, as by nohup, still is.
    """
    armed = True

    def interrupt(number: int, _: object) -> None:
        nonlocal armed
        if armed or number == signal.SIGINT:
            armed = False
            if not stop:
                raise KeyboardInterrupt
            stop()

    known = [getattr(signal, name) for name in NAMES if hasattr(signal, name)]
    before = {
        number: signal.signal(number, interrupt)
        for number in known
        if threading.current_thread() is threading.main_thread()
        and signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def suspension_deferred() -> Generator[None]:
    """Ctrl-Z takes effect when the block has ended. Only the main thread can arrange that."""
    if not hasattr(signal, "SIGTSTP") or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    before = signal.signal(signal.SIGTSTP, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, before)
        if pressed:
            signal.raise_signal(signal.SIGTSTP)
