"""Choosing a port and opening a browser. Unlike the server, this is quick to import."""

import argparse
import threading
import webbrowser
from collections.abc import Callable
from contextlib import AbstractContextManager, AsyncExitStack, ExitStack
from typing import TypeVar

from pocketdice_host.errors import UserError

T = TypeVar("T")


def port_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 6 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def listen(
    stack: ExitStack | AsyncExitStack,
    serve: Callable[[int], AbstractContextManager[T]],
    asked: int | None,
    usual: int,
) -> T:
    """Serve on the port that was asked for, or else on the usual one, or else on any."""
    try:
        return stack.enter_context(serve(usual if asked is None else asked))
    except (OSError, UserError):
        if asked is not None:
            raise UserError(f"port {asked} is in use or not allowed; choose another") from None
    return stack.enter_context(serve(0))


def browse(address: str) -> None:
    """In a thread, because opening some browsers waits for them."""
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
