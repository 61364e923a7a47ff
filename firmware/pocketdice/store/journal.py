"""The log of everything rolled. docs/formats.md has its files.

An entry waits in a queue, then goes into one small file, the tail. When the tail fills, its
records are copied to their place in a segment, and it is emptied. All of that is done by step(),
one file-system call at a time, so that a press never waits for more.
"""

from binascii import hexlify

from pocketdice import const
from pocketdice.entry import CLOCK, GAME, ROLL, Entry
from pocketdice.store import header, record
from pocketdice.store.documents import Documents
from pocketdice.store.files import INLINE
from pocketdice.store.segments import FOLDER, SEGMENT, SPARE_HEADER, Segments
from pocketdice.store.states import States

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pocketdice.store.files import Files

ROOMY = 0
LOW = 1
FULL = 2

TAIL = "log/tail"
_LOW = const(6)  # segments: the warning comes about 2,000 rolls ahead
_TYPICAL = const(40)  # bytes in a roll
_TAIL_ROOM = INLINE - header.SIZE
_PACKED = Entry(ROLL)  # holds the place of a queued entry of which only the record is kept


class Journal:
    level = ROOMY

    def __init__(
        self, files: "Files", token: "Callable[[], bytes]", seconds: "Callable[[], int]"
    ) -> None:
        """`token()` draws the id of a new log, and `seconds()` counts from power-on."""
        self.files = files
        self.documents = Documents(files)
        self.problems = self.documents.problems
        self.report = self.documents.report
        self.states = States(self.documents, self._since)
        self.queue: list[Entry] = []
        self._token = token
        self._seconds = seconds
        self._chore: Iterator[None] | None = None
        self._changed = False  # the header needs writing
        self._blocked = False  # a write failed; nothing is tried again until there is news
        self._power_on = self._logged_power_on = 0  # seconds since 1970, if a host has said
        self._played = False
        self._encoded: list[bytes] = []  # the first entries of the queue
        self._tries = 0
        self._limit = _TAIL_ROOM - _TYPICAL  # a longer tail has no room for another record
        self._replay: list[Entry] | None = None

        self._open()
        self._this_boot = self.boot + 1
        self.gauge()
        if self.level == FULL:
            self._chore = self._survey()  # someone may have made room

    def _open(self) -> None:
        files = self.files
        files.mend()
        data = files.read(TAIL) or b""
        found = header.unpack(data)
        if found or not (data or files.names(FOLDER)):
            self._adopt(found or header.NEW, data[header.SIZE :])
            return
        from pocketdice.store.repair import rebuild

        self._adopt(*rebuild(files, data, self.report))
        self.report("the log's header was lost and has been rebuilt")
        try:
            if data:
                files.write("damaged-log-tail-%d" % ((self.shelved >> 16) - 1), data)
            self._write_tail(self.shelved, self._tail)
        except OSError:
            self.report("%s is damaged, and there is no room to mend it" % TAIL)

    def _adopt(self, found: header.Header, tail: bytes) -> None:
        self.id = found.id  # zeros until the first entry is stored
        self.segments = Segments(self.files, found.first)
        self.shelved = found.shelved  # the place of the tail's first record
        self.pulled = found.pulled  # a computer has everything before this place
        self.room = found.room  # segments that may still be filled, the current one included
        self.number, self.last_step = found.number, found.step
        self.game, self.boot = found.game, found.boot
        if found.size != len(tail):
            self.report("the newest log file has the wrong length")
        tail += bytes(max(0, found.size - len(tail)))  # a computer may know these places
        self._tail, self._size = [tail], len(tail)  # in pieces: a group's rolls may fit in no gap

    @property
    def tail(self) -> bytes:
        return b"".join(self._tail)

    def _header(self, shelved: int, size: int) -> bytes:
        places = self.segments.first, shelved, self.pulled
        counts = self.number, self.last_step, self.game, self.boot
        return header.pack(header.Header(self.id, *places, self.room, size, *counts))

    def _write_tail(self, shelved: int, tail: "list[bytes]") -> None:
        size = sum(map(len, tail))
        self.files.write(TAIL, self._header(shelved, size), tail)
        self.shelved, self._tail, self._size = shelved, tail, size

    # Adding

    def add(self, entry: Entry, always: bool = False) -> None:
        """Number an entry and queue it. A full log takes it only if `always`.

        Entries added with no step() between them reach flash in one write: all of them or none.
        """
        if entry.kind == ROLL:
            self.number += 1
            self.last_step = 0
        else:
            self.last_step += 1
            self.game += entry.kind == GAME
        entry.number = self.number
        entry.step = self.last_step
        entry.game = self.game
        entry.boot = self.boot = self._this_boot
        entry.seconds = entry.seconds if entry.kind == CLOCK else self._seconds()
        taken = always or self.level != FULL
        entry.saved = taken and not self._blocked
        if taken:
            self.queue.append(entry)
            self._played = True
            self._log_clock(entry.seconds)
        else:
            self._changed = True
        if self._blocked and not self._chore:
            self._chore = self._survey()

    def pack(self) -> None:
        """Keep only the records of the queued entries, which take a tenth of the memory."""
        while len(self._encoded) < len(self.queue):
            self._encode_next()
        self.queue[:] = [_PACKED] * len(self.queue)

    def set_clock(self, now: int) -> None:
        """Take the time, in seconds since 1970. It is logged only where it dates something."""
        seconds = self._seconds()
        self._power_on = now - seconds
        if self._played:
            self._log_clock(seconds)

    def _log_clock(self, seconds: int) -> None:
        if self._power_on and abs(self._power_on - self._logged_power_on) > 60:
            self._logged_power_on = self._power_on
            entry = Entry(CLOCK)
            entry.seconds = seconds
            entry.amount = self._power_on + seconds
            self.add(entry, always=True)  # it dates the rolls that a full log already holds

    # Reading

    def newest(self) -> "Iterator[Entry | None]":
        """Every entry, newest first. None is a pause, where the reader may do something else."""
        from pocketdice.store import reading

        queue, tail, shelved = self.queue[len(self._encoded) :], self.tail, self.shelved
        encoded = b"".join(self._encoded)
        yield from reversed(queue)
        yield from reading.walk(encoded, self.report)
        yield from reading.walk(tail, self.report)
        yield from reading.newest(self.segments, shelved, self.report)

    def _since(self, number: int, step: int) -> "list[Entry]":
        from pocketdice.store import reading

        if (number, step) > (self.number, self.last_step):  # a state has outlived its log
            self.number, self.last_step = number, step
        if self._replay is None:  # decoded once for all the states
            self._replay = list(filter(None, reading.walk(self.tail, self.report, dice=False)))
            self._replay.reverse()
        return [e for e in self._replay + self.queue if (e.number, e.step) > (number, step)]

    def start(self) -> int:
        """The place of the oldest record."""
        return self.segments.first << 16

    def end(self) -> int:
        """The place after the newest stored record."""
        return self.shelved + self._size

    def log_id(self) -> "str | None":
        return hexlify(self.id).decode() if any(self.id) else None

    def status(self) -> dict:
        segment, current = divmod(self.end(), 0x10000)
        used = (segment - self.segments.first) * SEGMENT + current
        unpulled = (segment - (self.pulled >> 16)) * SEGMENT + current - (self.pulled & 0xFFFF)
        free = (self.room + self._droppable()) * SEGMENT - current
        free = 0 if self.level == FULL else max(0, free)
        return {
            "id": self.log_id(),
            "number": self.number,
            "game": self.game,
            "level": ("roomy", "low", "full")[self.level],
            "used": used,
            "unpulled": max(0, min(used, unpulled)),
            "free": free,
            "rolls_left": free // _TYPICAL,
        }

    # Writing

    def flush(self) -> None:
        while self.step():
            pass

    def step(self) -> bool:
        """Make at most one file-system call. False when there is nothing to do."""
        self._replay = None
        try:
            return self._step()
        except OSError as error:
            self.report("cannot write to storage (error %s)" % error.errno)
            # Try again only if dropping rolls that a computer has could mend it.
            self._chore = self._drop() if self._droppable() and not self._blocked else None
            self._blocked = True
            self._changed = False
            self.states.postpone()
            for entry in self.queue:
                entry.saved = False
            self.gauge()
            return True

    def _step(self) -> bool:
        size = self._size
        # Rolls go first, unless they come so fast that the tail would never be emptied.
        if self.queue and not self._blocked and size < 4 * INLINE:
            if len(self._encoded) < len(self.queue):
                self._encode_next()
            else:
                self._write_queue()
        elif self._changed:
            self._write_tail(self.shelved, self._tail)
            self._changed = False
        elif self.states.due:
            self.states.write_one(self.number, self.last_step)
        elif self._chore:
            if next(self._chore, True):
                self._chore = None
        elif self._blocked:
            return False
        elif self.end() and not any(self.id):
            self._chore = self._begin()
        elif size > max(0, self._limit):
            self._chore = self._move_tail()
        else:
            return False
        return True

    def _encode_next(self) -> None:
        at = len(self._encoded)
        try:
            self._encoded.append(record.encode(self.queue[at]))
        except Exception:
            self._tries += 1
            if self._tries >= 3:  # or it would stop every later roll too
                self.queue.pop(at).saved = False
                self._tries = 0
            raise
        self._tries = 0

    def _write_queue(self) -> None:
        self._write_tail(self.shelved, self._tail + self._encoded)
        self._limit = _TAIL_ROOM - max(_TYPICAL, len(self._encoded[-1]) + 4)
        for entry in self.queue:
            entry.saved = True
        del self.queue[:], self._encoded[:]

    # Room

    def gauge(self) -> None:
        """Set `level` from the room there is."""
        spare = self.room + self._droppable()
        self.level = FULL if self._blocked or not spare else LOW if spare < _LOW else ROOMY
        self.states.logging = self.level != FULL

    def _droppable(self) -> int:
        """How many whole segments a computer has."""
        return max(0, (self.pulled >> 16) - self.segments.first)

    def _measure(self) -> int:
        return self.segments.room(self.shelved >> 16)

    def mark_pulled(self, place: int) -> None:
        """A computer has everything before `place`, so those rolls may make way for new ones."""
        if place > self.pulled:
            self.pulled = place
            self._changed = not self._blocked
            self.gauge()
        if self._blocked and not self._chore:
            self._chore = self._drop() if self._droppable() else self._survey()

    def drop_oldest(self) -> None:
        """Give up the oldest segment, about 400 rolls, whether or not it was pulled."""
        self.flush()
        self._chore = self._drop() if self.segments.first < self.shelved >> 16 else self._survey()
        self.flush()

    # Chores. Each makes one file-system call between yields, and may be cut short and run again.

    def _begin(self) -> "Iterator[None]":
        """Give a new log its id."""
        token = self._token()
        self.id = token if any(token) else b"\x01" * 8
        yield
        yield from self._note_room(self._measure())

    def _survey(self) -> "Iterator[None]":
        room = self._measure()
        if room != self.room or self._blocked:
            yield from self._note_room(room)

    def _drop(self) -> "Iterator[None]":
        self.segments.drop_first()
        yield
        yield from self._note_room(max(1, self._measure()))

    def _note_room(self, room: int) -> "Iterator[None]":
        """Record the room there is, in the header and in its spare copy."""
        self.room = room
        self._blocked = self._blocked and not room
        self._changed = True
        self.gauge()
        yield
        self.files.write(SPARE_HEADER, self._header(self.shelved, 0))

    def _reclaim(self) -> "Iterator[None]":
        """Drop pulled segments until there is room for a new one."""
        room, dropped = self._measure(), 0
        yield
        while not room and self._droppable():
            self.segments.drop_first()
            yield
            room, dropped = self._measure(), 1
            yield
        yield from self._note_room(max(room, dropped))

    def _move_tail(self) -> "Iterator[None]":
        """Copy the tail to its place, then empty it. Rolls may be added meanwhile."""
        size, count = self._size, len(self._tail)
        self.states.hasten()  # step() writes these before it comes back here
        yield
        if not self.room:
            yield from self._reclaim()
            yield
        self.segments.put(self.shelved, self._tail[:count])
        yield
        segment, offset = divmod(self.shelved, 0x10000)
        filled = offset + size + _TAIL_ROOM > SEGMENT
        # Rolls added meanwhile have their places in this segment, which stays open for them.
        if filled and (size == self._size or offset > SEGMENT):
            self._write_tail(segment + 1 << 16, self._tail[count:])
            yield
            yield from self._note_room(self._measure())
        else:
            self._write_tail(self.shelved + size, self._tail[count:])
