"""After an unexpected exception: keep the traceback, tell the player, and carry on."""

from .. import const
from ..store.documents import Documents
from ..ui.kit.dialogs import Message, notice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..board import Board
    from .loop import App

_PAUSE_MS = const(500)  # so that a fault which keeps coming back cannot spin
MOST = 3  # different faults that are announced and written to the flash in one power-on


def recover(
    board: "Board", app: "App | None", error: Exception, crashes: "list[str]"
) -> "App | None":
    """Returns the app if it can go on with what it holds in memory, or None to start afresh."""
    if app:
        _attempt(app.journal.flush)
    trace = board.traceback(error)[-1500:]
    news = trace not in crashes and len(crashes) < MOST
    if news:
        crashes.append(trace)
        try:
            documents = Documents(board.files)
            if documents.load("crash") != trace:
                documents.save("crash", trace)
        except OSError:
            pass
    elif trace not in crashes:
        crashes[-1] = trace
    if app:
        try:
            if news or app.pressing or isinstance(error, MemoryError):  # it has shed its screens
                app.pressing = False
                body = "%s. Your rolls are kept. 'pocketdice info' has the details."
                screens = app.screens
                screens.home()  # this fails too if the set-up cannot be shown
                screens.open(Message(screens, "Something broke", body % type(error).__name__))
                screens.finish()
            app.rng.restart()  # the exception may have cut its work short
        except Exception:
            _attempt(app.save)
        else:
            _pause(board, _PAUSE_MS, app.usb.step, True)
            return app
    notice(board, "Something broke.", "Starting again...")
    from .services import rescue

    _pause(board, 6 * _PAUSE_MS, rescue(board, crashes).step, False)
    return None


def _attempt(work: "Callable[[], object]") -> object:
    try:
        return work()
    except Exception:
        return None


def _pause(board: "Board", ms: int, serve: "Callable[[], bool]", playable: bool) -> None:
    """Wait, with the link still answering. A press ends the wait if there is an app to take it."""
    end = board.ticks() + ms
    while board.ticks() < end and not (playable and board.keys.pending()):
        board.feed()
        if not playable:
            board.keys.next(board.ticks())
        busy = _attempt(serve)
        if busy is None:
            board.serial.read(256)  # a broken link must not keep Ctrl-C out
        board.wait(1 if busy else end - board.ticks())
