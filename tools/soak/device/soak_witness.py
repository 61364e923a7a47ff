"""Tells the judge what the player saw, and what the app took on to store."""

from binascii import hexlify

from soak_board import tell

from pocketdice.keys import LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Witness:
    app: "Any"
    screen = 0
    busy = edited = False
    visit = 0  # it moves on whenever the cursor may have

    def __init__(self) -> None:
        self.places: set[str] = set()
        self.added: list[Any] = []

    def attach(self, app: "Any") -> None:
        from pocketdice.store import record  # not before the firmware has chosen to load it

        self.app = app
        self.number = app.journal.number
        self.watch_presses(app.screens, app.table)
        journal, roster = app.journal, app.table.roster
        add, put, remove, set_ = journal.add, roster.put, roster.remove, roster.set

        def adding(entry: "Any", always: bool = False) -> None:
            self.added.append(entry)  # before add(), which may add the time of day behind it
            add(entry, always)
            self.busy = True
            top = app.screens.top
            screen = type(top).__name__
            typed = top.values if screen in ("Struck", "Called", "Use") else None
            while self.added:
                entry = self.added.pop(0)
                digits = hexlify(record.encode(entry)).decode()
                tell("entry", digits, entry.saved, app.board.now, screen, typed, self.visit)

        def putting(character: int, sheet: object, *more: object) -> None:
            self.edit("c%d" % character, sheet)
            put(character, sheet, *more)

        def removing(character: int) -> None:
            self.edit("c%d" % character, None)
            remove(character)

        def setting(name: str, value: int) -> None:
            set_(name, value)
            self.edit("settings", roster.settings)

        journal.add, roster.put, roster.remove, roster.set = adding, putting, removing, setting

    def watch_presses(self, screens: "Any", table: "Any") -> None:
        press, redraw = screens.press, screens.redraw

        def pressing(key: int, repeat: bool) -> None:
            self.visit += key < LEFT
            press(key, repeat)
            field = getattr(screens.top, "picked", None)
            if key < LEFT and field:
                tell("changed", table.seat.id, field.key)

        def redrawing() -> None:
            self.visit += 1
            redraw()

        screens.press, screens.redraw = pressing, redrawing

    def edit(self, name: str, value: object) -> None:
        self.edited = True
        tell("edit", name, value)

    def reached(self, place: str) -> None:
        if place not in self.places:
            self.places.add(place)
            tell("reached", place)

    def unloading(self, names: "list[str]") -> None:
        """These modules are about to be unloaded."""

    def look(self) -> None:
        screen = self.app.screens.top
        name = type(screen).__name__
        if hash(screen) != self.screen:
            # The screen would keep its code in memory, and so would its address from id().
            self.screen = hash(screen)
            self.reached(name)
            if name == "Passives":
                everyone = self.app.screens.stack[-2]
                rows = [row[:2] for row in screen.results]
                tell("passives", everyone.what, everyone.last.entry.total, rows)
        if self.app.journal.number > self.number:
            self.number = self.app.journal.number
            if name == "Order":
                tell("ranked", list(screen.totals.items()))
            elif name == "Rolls":
                tell("listed", [row[:2] for row in screen.rows[: len(screen.rolls)]])
            elif name == "Result":
                play = screen.play
                tell("shown", play.number, play.outcome["total"], play.entry.throws)

    def idle(self) -> None:
        """An app that goes idle has stored its entries, and after a while its edits too."""
        app = self.app
        if self.busy:
            self.busy = False
            tell("idle")
            self.reached(app.screens.warning or "no warning")
        if self.edited and not app.table.roster.unwritten:
            self.edited = False
            tell("written")
