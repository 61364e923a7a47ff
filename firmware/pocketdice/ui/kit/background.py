"""The top screen's background work, such as a long sum, which gives way to presses."""

from ... import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...board import Board

    # A task yields None to go on at once, or else the milliseconds to wait.
    Task = Iterator[int | None]

_SLICE_MS = const(60)  # the longest that a task keeps the picture or the watchdog waiting


class Background:
    task: "Task | None" = None
    due = 0  # when the task wants to go on
    _fault: "Exception | None" = None

    def __init__(self, board: "Board") -> None:
        self._board = board

    def start(self, task: "Task | None") -> None:
        """Take this task in place of any before."""
        self.task, self.due, self._fault = task, 0, None

    def run(self) -> None:
        """Go on until the task waits or ends, a press comes, or the slice is over."""
        task, ticks, pending = self.task, self._board.ticks, self._board.keys.pending
        end = ticks() + _SLICE_MS
        for pause in task or ():
            if pause is not None or pending() or ticks() >= end:
                if task is self.task:
                    self.due = ticks() + (pause or 0)
                return
        if task is self.task:
            self.task = None

    def hurry(self) -> None:
        """Run a new task before the picture is sent. If it fails, the screen must still work."""
        try:
            if not self.due:
                self.run()
        except Exception as error:
            self._fault = error

    def raise_fault(self) -> None:
        fault, self._fault = self._fault, None
        if fault:
            raise fault
