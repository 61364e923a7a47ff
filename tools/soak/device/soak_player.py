"""Random thumbs, and a computer on the cable. Each generator yields the milliseconds to pass."""

import io
import json
import random
from binascii import crc32

from soak_board import tell

from pocketdice.keys import DOWN, LEFT, NAMES, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from typing import Any

CAST = 6  # with fewer characters than this, the computer pushes more
UNLOCK = b"up down b"
GONE_MS = 65_000  # by then the device has dropped the link


def at_line(name: str, number: int = 0) -> "Any":
    """One of the rig's files, which take no heap, open at the line with that `number` or at any."""
    file = open("/soak/" + name, "rb")  # noqa: SIM115
    width = int(file.readline())
    file.seek(width * (number or random.randrange(1, file.seek(0, 2) // width)))
    return file


def errand_at(number: int = 0) -> bytes:
    with at_line("errands", number) as file:
        return file.readline().strip()


def choices(word: bytes) -> "list[bytes]":
    return word.replace(b"_", b" ").split(b"|")


class Glance:
    """What the screen shows. A generator that looked for itself would keep the screen in memory."""

    def __init__(self, screens: "Any") -> None:
        self.screens = screens

    def name(self) -> str:
        return type(self.screens.top).__name__

    def roll(self) -> str:
        """The chosen one, while the list of them is open."""
        top = self.screens.top
        return top.rolls()[1] if getattr(top, "browsing", False) else ""

    def value(self) -> str:
        top = self.screens.top
        return top.picked.text(top.values) if getattr(top, "fields", None) else ""

    def places(self, words: "list[bytes]") -> "list[int]":
        top = self.screens.top
        found = []
        for at, one in enumerate(top.rows if hasattr(top, "build") else getattr(top, "fields", ())):
            if any(word == b"?" or word in one.label.encode() for word in words):
                found.append(at)
        return found

    def way_to(self, goal: int) -> int:
        """The pad key that leads towards a row or field. A if it is picked, B if it has gone."""
        top = self.screens.top
        listed = hasattr(top, "build")
        places = top.rows if listed else top.fields
        if goal >= len(places):
            return B
        ahead = (goal - (top.at if listed else places.index(top.picked))) % len(places)
        back, on = (UP, DOWN) if listed else (LEFT, RIGHT)
        return A if not ahead else on if 2 * ahead <= len(places) else back


class Player:
    glance: Glance
    presses = 0
    last = B  # the key that was pressed last

    def __init__(self, board: "Any", pulls: bool) -> None:
        """Without `pulls`, the computer sometimes stays away until the log is full."""
        self.board = board
        self.always_pulls = pulls

    def press(self, key: int, ms: int = 0, gap: int = 0) -> "Iterator[int]":
        board = self.board
        self.presses += 1
        self.last = key
        board.keys.edge(key, True, board.now)
        yield ms or random.randrange(25, 120)
        board.keys.edge(key, False, board.now)
        bounce = random.random() < 0.1
        yield gap or (random.randrange(2, 25) if bounce else random.randrange(25, 400))

    def tap(self, key: int) -> "Iterator[int]":
        """A press that is not taken for a double tap."""
        if key == self.last:
            yield 260
        yield from self.press(key)

    def say(self, words: bytes) -> "Iterator[int]":
        """Follow an errand, until what it names is not there. errands.txt has the words."""
        for word in words.split():
            if not (yield from self.follow(word)):
                tell("gave_up", word, self.glance.name())
                return

    def follow(self, word: bytes) -> "Generator[int, None, bool]":
        glance = self.glance
        if word == b"*":
            key = random.randrange(4)
            for _ in range(random.randrange(1, 5)):
                yield from self.press(key)
        elif word == b"hold":
            yield 260
            yield from self.press(A, 1200)
        elif word.startswith(b"twice:"):
            for _ in range(2):
                yield from self.press(NAMES.index(word[6:].decode()), 40, 60)
        elif word == b"home":
            for _ in range(30):
                if glance.screens.stack or glance.roll():
                    yield from self.press(B)
        elif word == b"strike":
            for _ in range(6):
                if glance.name() in ("Setup", "Result"):
                    yield from self.tap(A)
        elif word in (b"push", b"info", b"screen", b"characters"):
            yield from self.push() if word == b"push" else self.send(word, b"{}")
            yield 1000
            return not self.board.serial.refused
        elif word.startswith(b"@"):
            return glance.name().encode() == word[1:]
        elif word.startswith(b"Roll="):
            yield from self.say(b"Roll down")
            yield from self.until(glance.roll, word[5:], DOWN)
            yield from self.tap(B)
        elif word.startswith(b"="):
            yield from self.until(glance.value, word[1:], UP)
        elif word.islower():
            yield from self.tap(NAMES.index(word.decode()))
        else:
            return (yield from self.find(word))
        return True

    def until(self, read: "Callable[[], str]", word: bytes, key: int) -> "Iterator[int]":
        """Press a key until what is `read` is one of the word's choices, or comes again."""
        seen = [b""] + choices(word)
        while (text := read().encode()) not in seen:
            seen.append(text)
            yield from self.tap(key)

    def find(self, word: bytes) -> "Generator[int, None, bool]":
        """Go to a row or field whose label has this word in it; with ?, to any."""
        found, name = self.glance.places(choices(word)), self.glance.name()
        goal = random.choice(found) if found else -1
        for _ in range(60 if found else 0):
            key = self.glance.way_to(goal) if self.glance.name() == name else B
            if key >= A:
                return key == A
            yield from self.press(key)
        return False

    def errand(self) -> "Iterator[int]":
        for _ in range(CAST - len(self.board.app.table.roster.everyone())):
            yield from self.push()
        yield from self.say(b"home")
        if self.board.app.table.ledger.waiting and random.random() < 0.8:  # or it bars the way
            yield from self.say(random.choice((b"a a ? up a", b"a a a", b"a right")))
        yield from self.say(errand_at())

    def push(self) -> "Iterator[int]":
        return self.transmit(at_line("sheets"))

    def clear_the_table(self) -> "Iterator[int]":
        """Bring the app to the same state each time: one new character, and no computer."""
        app = self.board.app
        everyone = app.table.roster.everyone
        while everyone():
            yield from self.send(b"remove_character", b'{"id": %d}' % min(everyone()))
            yield 1000
        yield from self.transmit(at_line("tare"))
        yield GONE_MS
        while not app.table.seat.character:  # a press can be lost in the bounce of the last
            yield from self.say(UNLOCK if app.screens.cover else b"home b Dice_and a Tare a")
        yield from self.say(b"Test_dice" + b" up" * 5)  # other sums leave the cache of odds
        yield 3000

    def act(self) -> "Iterator[int]":
        """One thing that a player, a pocket or a computer might do."""
        board, app = self.board, self.board.app
        luck = random.randrange(1000)
        if app.screens.cover and luck < 300:
            yield from self.say(UNLOCK)
        elif luck < 650 or app.screens.cover:
            yield from self.press(random.randrange(6))
        elif luck < 860:
            yield from self.errand()
        elif luck < 920:
            yield from self.press(random.randrange(6), random.randrange(300, 2500))
        elif luck < 926:
            yield from self.say(b"twice:" + random.choice(NAMES).encode())
        elif luck < 930:
            first, second = self.press(random.randrange(6)), self.press(random.randrange(6))
            for ms, _ in zip(first, second):
                yield ms
        elif luck < 965:
            yield random.choice((1000, 3000, 3000, 12_000, 40_000, 400_000, 2_000_000))
        elif luck < 968:
            board.millivolts = random.choice((0, 1900, 2400, 3000))
        elif luck < 970:
            board.noise.stuck = board.display.unplugged = False
            broken = random.choice(((board.noise, "stuck"), (board.display, "unplugged")))
            setattr(broken[0], broken[1], True)
            yield from self.say(b"home a a a a")
            setattr(broken[0], broken[1], False)
        elif luck < 976:
            yield from self.push()
        else:
            yield from self.send(*self.request())

    def send(self, command: bytes, arguments: bytes) -> "Iterator[int]":
        body = b'[%d, "%s", %s]' % (self.board.now, command, arguments)
        return self.transmit(io.BytesIO(b"#PD %08x %s\n" % (crc32(body), body)))

    def transmit(self, request: object) -> "Iterator[int]":
        self.board.serial.incoming.append(request)
        self.board.serial.refused = True
        yield random.randrange(100)

    def request(self) -> "tuple[bytes, bytes]":
        journal = self.board.app.journal
        place = b'{"id": %s, "at": %%d}' % json.dumps(journal.log_id())
        luck = random.randrange(8)
        if luck < 3 and (self.always_pulls or self.presses // 35_000 % 4):
            return b"pulled", place % journal.shelved
        if luck < 5:
            return b"remove_character", b'{"id": %d}' % random.randrange(1, 33)
        if luck < 6:
            return b"hello", b'{"time": %d}' % (1_800_000_000 + self.board.now // 1000)
        if luck < 7:
            return b"read", place % journal.pulled
        return random.choice((b"info", b"screen", b"characters")), b"{}"
