"""Keeping the app going, whatever goes wrong in it."""

from .. import const
from .loop import App

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..board import Board


def run(board: "Board") -> None:
    """Play until Ctrl-C. An exception is shown and stored, and the app carries on."""
    app = None
    crashes: list[str] = []
    failed = 0
    try:
        while True:
            try:
                if not app:
                    failed += 1
                    # If the last set-up cannot be shown, the third try starts without it.
                    app = App(board, failed < 3)
                    app.usb.crashes, failed = crashes, 0
                while True:
                    board.feed()
                    ms = app.turn()
                    if ms:
                        app.rest(ms)
            except Exception as error:
                try:
                    if app and isinstance(error, MemoryError):
                        app.shed()  # or there may be no room for the code that recovers
                    from .recovery import recover

                    app = recover(board, app, error, crashes)
                except Exception:
                    app = None  # which frees its memory, the likeliest thing to be lacking
                    board.serial.read(256)
                    board.wait(100)
    finally:
        if app:
            app.save()
