"""Typing a name with the pad."""

from ... import const
from ...game.sheet import LONGEST_NAME
from ...keys import DOWN, LEFT, RIGHT, UP, A
from ...rules.pool import RuleError
from ..drawing.alphabet import CAPITALS, SMALL
from ..drawing.canvas import PRESS_A, PRESS_B, centre, glyphs_of, small, text
from ..kit.dialogs import Message, sentence
from ..kit.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..kit.screen import Screens

_MOVES = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}
GRID = ("abcdefghijklm", "nopqrstuvwxyz", "0123456789-'.", ("space", "Aa", "accent", "done"))


def _at(keys: "str | tuple[str, ...]", at: int) -> str:
    """By slice: MicroPython keeps for good each letter that is taken from a string by index."""
    return keys[at : at + 1] if isinstance(keys, str) else keys[at]


def spread(keys: "str | tuple[str, ...]", width: int) -> bytes:
    glyphs = glyphs_of(keys) if isinstance(keys, str) else map(text, keys)
    return b"".join([centre(glyph, width) for glyph in glyphs])


class Keyboard(Screen):
    """Words get their capital by themselves. `Aa` and `accent` change the last letter."""

    def __init__(
        self, screens: "Screens", prompt: str, name: str, done: "Callable[[str], None]"
    ) -> None:
        super().__init__(screens)
        self.prompt = prompt
        self.name = name
        self.done = done
        self.y = 0
        self.x = 0

    def draw(self) -> None:
        for row in range(8):
            self.line(row)
        for y, keys in enumerate(GRID):
            self.put(y + 3, 0, centre(spread(keys, 128 // len(keys))))
        self.line(0, small(self.prompt))
        self.mark()
        self.entry()

    def entry(self) -> None:
        self.line(1, text(self.name + "_")[-128:])
        erase = "erase" if self.name else "cancel"
        self.line(7, small(PRESS_A + " type"), small("%s %s" % (PRESS_B, erase)))

    def mark(self) -> None:
        """Turn the picked key's highlight on or off."""
        width = 128 // len(GRID[self.y])
        self.invert(self.y + 3, (129 - width * len(GRID[self.y])) // 2 + self.x * width, width)

    def takes_second_tap(self, key: int) -> bool:
        return False  # B erases

    def press(self, key: int, repeat: bool) -> None:
        if key < A:
            self.mark()
            keys = len(GRID[self.y])
            across, down = _MOVES[key]
            self.y = (self.y + down) % len(GRID)
            if len(GRID[self.y]) != keys:
                self.x = (2 * self.x + 1) * len(GRID[self.y]) // (2 * keys)
            self.x = (self.x + across) % len(GRID[self.y])
            self.mark()
        elif key != A and not self.name:
            self.screens.back()
        elif key == A and _at(GRID[self.y], self.x) == "done":
            try:
                self.done(self.name.strip())
            except RuleError as error:
                self.screens.open(Message(self.screens, "Not saved", sentence(str(error))))
        else:
            self.name = self.typed(_at(GRID[self.y], self.x)) if key == A else self.name[:-1]
            self.entry()

    def typed(self, key: str) -> str:
        name = self.name
        if key in ("Aa", "accent"):
            return name and name[:-1] + _vary(name[-1:], key == "Aa")
        if key == "space":
            key = " " if name[-1:].strip() else ""
        elif not name[-1:].strip():
            key = key.upper()
        return (name + key)[:LONGEST_NAME]


def bare(name: str) -> bytes:
    """A name without its case, accents and spacing."""
    raw = name.encode()
    if len(raw) > len(name):
        for family in (SMALL + " " + CAPITALS).split():
            for at in range(1, len(family)):
                raw = raw.replace(_at(family, at).encode(), family[:1].encode())
    return raw.lower().replace(b" ", b"").replace(b"-", b"").replace(b"_", b"")


def _vary(char: str, case: bool) -> str:
    """The letter in its other case, or with its next accent. MicroPython's upper() is ASCII."""
    for letters, others in (SMALL, CAPITALS), (CAPITALS, SMALL):
        at = letters.find(char)
        if at >= 0 and char != " ":
            if case:
                return _at(others, at)
            family = letters.split()[letters[:at].count(" ")]
            return _at(family, (family.find(char) + 1) % len(family))
    return char
