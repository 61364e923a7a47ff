"""The device's end of the USB link. It never waits, and a step is one small piece of work."""

import json

from pocketdice import VERSION, const
from pocketdice.link import frames
from pocketdice.link.pull import COMMANDS
from pocketdice.store.files import ENOSPC

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from typing import Any

    from pocketdice.board import Board
    from pocketdice.store.journal import Journal

_READ = const(256)
_LONG = const(1024)  # only a request that stores something is longer
_KEPT = const(3)  # the most pieces, its checksum included, of a reply that is kept for a repeat
_PATIENCE = const(2000)  # refused writes before the device stops staying awake for the host


def _storage_fault(error: OSError) -> dict:
    cause = "is full" if error.errno == ENOSPC else "failed (error %s)" % error.errno
    return {"error": "the device's storage " + cause}


class Link:
    def __init__(
        self,
        board: "Board",
        journal: "Journal",
        commands: "dict[str, Callable[[dict], Any]]",
        make_room: "Callable[[], object]" = bool,
    ) -> None:
        """`make_room` is called when a request turns out to be long."""
        self._make_room = make_room
        self._board = board
        self._journal = journal
        self._commands = commands
        self._input: list[bytes] = []  # the line so far, in pieces
        self._length = 0
        self._waiting: list[bytes] = []  # the newest request line not yet looked at
        self._job: Generator[None, None, None] | None = None
        self._tag = b""
        self._reply: list[bytes | memoryview] = []  # kept, so that a repeated request is done once
        self._unsent: bytes | memoryview = b""  # the piece of the reply that is being sent
        self._rest: Iterator[bytes | memoryview] = iter(())
        self._refused = 0
        self._held = None  # the reply is not sent while the log still ends at this place

    def step(self) -> bool:
        """False when there is nothing to do until more input arrives."""
        try:
            return self._step()
        except MemoryError:  # a sheet needs up to 4 kB in one piece; the host will ask again
            self._input, self._length, self._waiting = [], 0, []
            return True

    def sending(self) -> bool:
        return bool(self._unsent) and self._held != self._journal.end()

    def receiving(self) -> bool:
        """Whether a long request has begun and not ended."""
        return _LONG < self._length <= frames.LIMIT

    def _step(self) -> bool:
        # Always drain: the port misses a Ctrl-C while its input ring is full.
        data = self._board.serial.read(_READ)
        if data:
            self._receive(data)
        job = self._job
        if job:
            self._job = None  # stays so if the handler crashes
            if not next(job, True):
                self._job = job
        elif self._waiting:
            self._accept()
        elif self.sending():
            count = self._board.serial.write(self._unsent)
            self._unsent = memoryview(self._unsent)[count:]
            if not self._unsent:
                self._send(self._rest)
            self._refused = 0 if count else self._refused + 1
            return bool(data) or self._refused < _PATIENCE
        else:
            return bool(data)
        return True

    def _receive(self, data: bytes) -> None:
        first, last = data.find(b"\n"), data.rfind(b"\n")
        if first >= 0:
            self._extend(data[:first])
            self._offer(self._input)
            start = data.rfind(b"\n" + frames.REQUEST, first, last) + 1
            if start:
                self._offer([data[start : data.find(b"\n", start)]])
            self._input, self._length = [], 0
        self._extend(data[last + 1 :])

    def _extend(self, data: bytes) -> None:
        if self._length > frames.LIMIT or not data:
            return
        grows_long = self._length <= _LONG < self._length + len(data)
        if grows_long and self._input and self._input[0].startswith(frames.REQUEST):
            self._make_room()
        self._length += len(data)
        if self._input and len(self._input[-1]) < _READ:
            data = self._input.pop() + data
        self._input.append(data)
        if self._length > frames.LIMIT:
            start, self._input = self._input[0], []
            if start.startswith(frames.REQUEST) and not self._job:
                self._held = None
                self._answer(
                    frames.tag(start), {"error": "request is over %d bytes" % frames.LIMIT}
                )

    def _offer(self, line: "list[bytes]") -> None:
        if line and line[0].startswith(frames.REQUEST):
            self._waiting = line

    def _accept(self) -> None:
        line, self._waiting = self._waiting, []
        tag = frames.tag(line[0])
        self._refused, self._held = 0, None
        if tag == self._tag and (self._unsent or self._reply):
            if not self._unsent:
                self._send(iter(self._reply))
            return
        body = frames.body(line)
        if body:
            self._tag, self._reply = b"", []
            self._send(iter(()))
            self._job = self._serve(tag, body)

    def _send(self, pieces: "Iterator[bytes | memoryview]") -> None:
        """Take up the next of these pieces."""
        self._unsent = next(pieces, b"")
        self._rest = pieces if self._unsent else iter(())

    def _answer(self, tag: bytes, answer: dict) -> None:
        """A long reply, or one with data, is not kept. It only reads, so it can be made again."""
        pieces = [] if "data" in answer else list(frames.reply(tag, answer))
        self._tag, self._reply = tag, pieces if len(pieces) <= _KEPT else []
        self._send(iter(pieces) if pieces else self._stream(answer))

    def _stream(self, answer: dict) -> "Iterator[bytes | memoryview]":
        try:
            yield from frames.reply(self._tag, answer)
        except OSError as error:  # the host finds it cut short, and asks again
            self._reply = list(frames.reply(self._tag, _storage_fault(error)))

    def _serve(self, tag: bytes, body: frames.Body) -> "Generator[None, None, None]":
        try:
            _, name, args = json.load(body)
            yield
            answer = self._dispatch(name, args)
            if not isinstance(answer, dict):
                answer = yield from answer
        except ValueError as error:
            answer = {"error": str(error)}
        except OSError as error:
            answer = _storage_fault(error)
        except (LookupError, TypeError, OverflowError, RuntimeError) as error:
            answer = {"error": "malformed request: %r" % error}
        except Exception as error:
            self._answer(tag, {"error": "a fault on the device: %r" % error})
            raise
        yield
        self._answer(tag, answer)

    def _dispatch(self, name: str, args: dict) -> "Any":
        if not isinstance(args, dict):
            raise ValueError("arguments must be an object")
        if name == "hello":
            return self._hello(args)
        if name == "wait":
            self._held = args["at"]
            return {}
        if name in self._commands:
            return self._commands[name](args)
        if name not in COMMANDS:
            raise ValueError("unknown command; the firmware may need `pocketdice flash`")
        return COMMANDS[name](self._journal, args)

    def _hello(self, args: dict) -> dict:
        now = args.get("time")
        if type(now) is int and 1_700_000_000 < now < 10_000_000_000:  # else its clock is unset
            self._journal.set_clock(now)
        return {"protocol": frames.PROTOCOL, "firmware": VERSION, "board": self._board.name}
