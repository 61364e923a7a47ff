"""Random thumbs, and a computer on the cable. Each generator yields the milliseconds to pass."""

import io
import json
import random
from binascii import crc32

from soak_board import tell

from pocketdice.keys import DOWN, LEFT, NAMES, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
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


class Player:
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
        screens = self.board.app.screens
        for word in words.split():
            there = True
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
                    if screens.stack or getattr(screens.top, "browsing", False):
                        yield from self.press(B)
            elif word == b"strike":
                for _ in range(6):
                    if screens.top.playing:
                        yield from self.tap(A)
            elif word in (b"push", b"info", b"screen", b"characters"):
                yield from self.push() if word == b"push" else self.send(word, b"{}")
                yield 1000
                there = not self.board.serial.refused
            elif word.startswith(b"Roll="):
                yield from self.say(b"Roll down")
                for _ in range(40 if getattr(screens.top, "browsing", False) else 0):
                    if screens.top.rolls()[1].encode() not in word[5:].split(b"|"):
                        yield from self.press(DOWN)
                yield from self.tap(B)
            elif word.startswith(b"@"):
                there = type(screens.top).__name__.encode() == word[1:]
            elif word.startswith(b"="):
                top = screens.top
                for _ in range(40 if hasattr(top, "picked") else 0):
                    if top.picked.text(top.values).encode() not in word[1:].replace(
                        b"_", b" "
                    ).split(b"|"):
                        yield from self.press(UP)
            elif word.islower():
                yield from self.tap(NAMES.index(word.decode()))
            else:
                there = yield from self.find(word)
            if not there:
                tell("gave_up", word, type(screens.top).__name__)
                return

    def find(self, word: bytes) -> "Generator[int, None, bool]":
        """Go to a row or field whose label has this word in it; with ?, to any."""
        screen = self.board.app.screens.top
        listed = hasattr(screen, "rows")
        found = [
            at
            for at, one in enumerate(getattr(screen, "rows" if listed else "fields", ()))
            for wanted in word.replace(b"_", b" ").split(b"|")
            if wanted == b"?" or wanted in one.label.encode()
        ]
        goal = random.choice(found) if found else -1
        for _ in range(60 if found else 0):
            places = screen.rows if listed else screen.fields
            if screen is not self.board.app.screens.top or goal >= len(places):
                break
            ahead = (goal - (screen.at if listed else places.index(screen.picked))) % len(places)
            if not ahead:
                return True
            back, on = (UP, DOWN) if listed else (LEFT, RIGHT)
            yield from self.press(on if 2 * ahead <= len(places) else back)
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
