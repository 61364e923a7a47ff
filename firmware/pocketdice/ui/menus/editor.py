"""Making a character with the buttons, and changing their sheet."""

from ... import const
from ...game import sheet as sheets
from ...game.editing import check_free, check_sheet, edited
from ...game.roster import COPY, MOST_CHARACTERS
from ...rules.system import YES_NO
from ..kit.dialogs import Message
from ..kit.field import Field, switch
from ..kit.menu import Menu, row
from .hold import Hold

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ...game.character import Character
    from ...game.table import Table
    from ..kit.menu import Row
    from ..kit.screen import Screen, Screens

_FLAW = const("Flaw in ")


def _keyboard(
    screens: "Screens", prompt: str, name: str, done: "Callable[[str], None]"
) -> "Screen":
    from .keyboard import Keyboard

    return Keyboard(screens, prompt, name, done)


def name_character(screens: "Screens", table: "Table", key: str) -> "Screen":
    def named(name: str) -> None:
        check_free(table, name)
        who = table.put(0, sheets.blank(sheets.system_of(key), name), True)
        table.sit(who.system, who)
        screens.home(Editor(screens, table, who))

    if len(table.roster.everyone()) < MOST_CHARACTERS:
        return _keyboard(screens, "Name the character", "", named)
    body = "The device holds %d characters. Remove one first." % MOST_CHARACTERS
    return Message(screens, "No room", body)


class Editor(Menu):
    def __init__(self, screens: "Screens", table: "Table", who: "Character") -> None:
        super().__init__(screens, table)
        self.who = who

    def build(self) -> "list[Row]":
        screens, sheet, rules = self.screens, self.who.sheet, self.who.rules
        self.heading = sheet["name"]
        self.values = dict(sheet["stats"], gm=int(sheet["gm"]))
        self.values.update(sheet["specialties"])
        rows = []
        for name, _, low, high in rules.STATS:
            names = rules.NAMES.get(name, YES_NO if high == 1 else ())
            rows.append(row(name, Field(name, name, low, high, names=names)))
        ask = self._ask_to_forget
        for name in sorted(sheet["specialties"]):
            rows.append(row(name, Field(name, name, 1, sheets.BEST_SPECIALTY), ask))
        for name, dice in sorted(sheet.get("flaws", {}).items()):
            self.values[_FLAW + name] = dice
            field = Field(name, _FLAW + name, 0, sheets.WORST_FLAW, show=lambda n: "%dD" % -n)
            rows.append(row(_FLAW + name, field))
        rows += [row(favourite["name"], "remove", ask) for favourite in sheet["favourites"]]
        if rules.FLAWED:
            rows.append(
                row("Add a flaw", "", lambda: Abilities(self, rules.FLAWED, self._add_flaw))
            )
        rows += [
            row("GM's character", switch("", "gm")),
            row("Rename", "", lambda: _keyboard(screens, "A new name", self.heading, self._rename)),
            row("Remove character", "", self._ask_to_remove),
        ]
        if rules.SPECIALISED:
            choose = self._name_specialty
            rows.append(
                row("Add a specialty", "", lambda: Abilities(self, rules.SPECIALISED, choose))
            )
        return rows

    def _store(self, **parts: object) -> None:
        self.who.sheet = edited(self.who.system, self.who.sheet, parts)
        self.table.put(self.who.id, self.who.sheet)

    def _store_number(self, part: str, name: str, value: int) -> None:
        numbers = self.who.sheet.get(part, {}).copy()
        numbers[name] = value
        if part == "flaws" and not value:
            del numbers[name]
        self._store(**{part: numbers})

    def on_change(self, field: Field) -> None:
        key, value = field.key, self.values[field.key]
        if key == "gm":
            self._store(gm=bool(value))
        elif key.startswith(_FLAW):
            self._store_number("flaws", field.label, value)
        else:
            self._store_number(
                "stats" if key in self.who.sheet["stats"] else "specialties", key, value
            )

    def _show(self, label: str) -> None:
        self.at = [one.label for one in self.build()].index(label)
        self.screens.home(self)

    def _rename(self, name: str) -> None:
        check_free(self.table, name, self.who.id)
        self._store(name=name)
        self.screens.back()

    def _add_flaw(self, ability: str) -> None:
        self._store_number("flaws", ability, self.who.sheet.get("flaws", {}).get(ability, 1))
        self._show(_FLAW + ability)

    def _name_specialty(self, ability: str) -> "Screen":
        def add(name: str) -> None:
            from .naming import refuse_alike

            sheet = self.who.sheet
            refuse_alike(name, sheet["stats"])
            name = "%s: %s" % (ability, name)
            refuse_alike(name, sheet["specialties"])
            specialties = sheet["specialties"].copy()
            specialties[name] = 1
            check_sheet(dict(sheet, specialties=specialties))
            self._store(specialties=specialties)
            self._show(name)

        return _keyboard(self.screens, "Name the specialty", "", add)

    def _ask_to_forget(self) -> "Screen":
        name, sheet = self.rows[self.at].label, self.who.sheet

        def forget() -> None:
            self._store(
                specialties={key: n for key, n in sheet["specialties"].items() if key != name},
                favourites=[old for old in sheet["favourites"] if old["name"] != name],
            )
            self.screens.back()

        used = any(favourite["roll"] == name for favourite in sheet["favourites"])
        body = name + ". Favourites that roll it keep their dice." if used else name
        return Hold(self.screens, "Remove it?", body, forget)

    def _ask_to_remove(self) -> "Screen":
        def remove() -> None:
            from ...game import cast

            cast.remove(self.table, self.who)
            self.screens.home()

        waiting, rest = self.table.ledger.waiting, "Their rolls stay in the log."
        if waiting and waiting.victim % COPY == self.who.id:
            rest = "The waiting blow is declined."
        body = "%s and their sheet go. %s" % (self.heading, rest)
        return Hold(self.screens, "Remove?", body, remove)


class Abilities(Menu):
    heading = "Of which ability?"

    def __init__(
        self, editor: Editor, names: "Sequence[str]", chosen: "Callable[[str], object]"
    ) -> None:
        super().__init__(editor.screens, editor.table)
        self.names = names
        self.chosen = chosen

    def build(self) -> "list[Row]":
        choose = self._choose
        return [row(name, "", choose) for name in self.names]

    def _choose(self) -> object:
        return self.chosen(self.names[self.at])
