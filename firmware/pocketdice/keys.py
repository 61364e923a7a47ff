"""Button edges in, presses out: debouncing and hold-to-repeat. Times are in milliseconds."""

from . import const

UP, DOWN, LEFT, RIGHT, A, B = range(6)
NAMES = ("up", "down", "left", "right", "a", "b")
REPEAT = 8  # or'ed into an event that comes from holding a pad key

SETTLE = 20  # a contact must stay open this long before it can be pressed again
_DELAY = const(350)
_PERIOD = const(100)
STUCK = 20_000  # a key held this long is jammed, or in a pocket
QUEUE = 16
NEVER = 1 << 29


class Keys:
    """A press fires on its first edge; only the release waits for the contact to settle."""

    def __init__(self, stuck: int = 0) -> None:
        """`stuck` is the mask of keys that are down already. They do nothing until released."""
        self.down = stuck
        self.seen = 0  # a bit for each key pressed since power-on
        self._stuck = stuck
        self._opened: dict[int, int] = {}  # when each key that is still settling came up
        self._pressed = [0] * 6
        self._queue: list[int] = []
        self._repeating = -1
        self._repeat_at = 0

    def edge(self, key: int, down: bool, now: int) -> None:
        bit = 1 << key
        if not down:
            if self.down & bit:
                self._opened[key] = now
        elif not self.down & bit or now - self._opened.pop(key, now) >= SETTLE:
            self.down |= bit
            self.seen |= bit
            self._stuck &= ~bit
            self._pressed[key] = now
            self._repeating = key if key < A else -1
            self._repeat_at = now + _DELAY
            if len(self._queue) < QUEUE:
                self._queue.append(key)

    def interrupt(self, key: int, down: bool, now: int) -> None:
        """The pin changed, perhaps several times while interrupts were off, and now reads `down`.

        A settled key that reads up again was tapped meanwhile. One still settling only bounced.
        """
        if not self.down & 1 << key:
            self.edge(key, True, now)
        elif self._opened.get(key, now) - self._pressed[key] < SETTLE:
            self._opened.pop(key, 0)  # the press itself bounced, however late we hear the rest
        self.edge(key, down, now)

    def next(self, now: int) -> int:
        """The next event, or -1. Repeats that nobody asked for in time are not made up."""
        if self._opened:
            self._release(now)
        if self._queue:
            return self._queue.pop(0)
        key = self._repeating
        if key < 0 or now < self._repeat_at or key in self._opened:
            return -1
        if now - self._pressed[key] >= STUCK:
            self._repeating = -1
            return -1
        self._repeat_at = now + _PERIOD
        return key | REPEAT

    def _release(self, now: int) -> None:
        """Count as up each key whose contact has stayed open for long enough."""
        if now - min(self._opened.values()) < SETTLE:
            return
        for key, opened in list(self._opened.items()):
            if now - opened >= SETTLE:
                del self._opened[key]
                self.down &= ~(1 << key)
                if key == self._repeating:
                    self._repeating = -1

    def forget(self) -> None:
        """Drop the presses so far. A key that is still down does nothing until it is released."""
        if self.pending():
            self._queue.clear()
            self._stuck, self._repeating = self.down, -1

    def pending(self) -> bool:
        return bool(self._queue)

    def held(self, key: int, now: int) -> int:
        """For how long the key has been down (at least 1), or 0 if it is up or began stuck."""
        if not (self.down & ~self._stuck) >> key & 1:
            return 0
        return max(1, self._opened.get(key, now) - self._pressed[key])

    def due(self, now: int) -> int:
        """How long until next() may have something to do, if no edge comes first."""
        if self._queue:
            return 0
        wait = NEVER
        if self._opened:
            wait = min(self._opened.values()) + SETTLE - now
        if self._repeating >= 0 and self._repeating not in self._opened:
            wait = min(wait, self._repeat_at - now)
        return max(0, wait)
