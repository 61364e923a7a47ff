"""Naming a favourite, and telling whether a name is free."""

from ... import const
from ...game.editing import as_favourite, check_sheet, every_choice
from ...rules.pool import RuleError
from .keyboard import Keyboard, bare

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ...game.table import Table
    from ..kit.screen import Screens


def refuse_alike(name: str, taken: "Iterable[str]") -> None:
    """A character file cannot tell apart names that differ only in case, accents or spacing."""
    wanted = bare(name)
    for other in taken:
        if bare(other) == wanted:
            raise RuleError("%s is taken" % other)


def name_favourite(screens: "Screens", table: "Table") -> Keyboard:
    """Under the name of an existing favourite, the set-up replaces that one."""
    seat = table.seat
    assert seat.character
    sheet, saved = seat.character.sheet, seat.character.rules.saved

    def named(name: str) -> None:
        refuse_alike(name, every_choice(seat.system, sheet))
        new = as_favourite(seat, name)
        favourites = [
            new if bare(old["name"]) == bare(name) else old for old in sheet["favourites"]
        ]
        changed = dict(sheet, favourites=favourites if new in favourites else favourites + [new])
        check_sheet(changed)
        # The set-up goes on as the favourite, with the changes that that does not hold.
        unsaved = [key for key in seat.changed if key not in saved or seat.is_aimed(key)]
        values, answer = {key: seat.setup[key] for key in unsaved}, seat.picked_answer
        table.put(seat.id, changed)
        seat.choose(name)
        seat.answer_with(answer)
        for key, value in values.items():
            seat.set(key, value)
        table.changed = True
        screens.home()

    return Keyboard(
        screens, "Name the favourite", "" if seat.what == seat.choice else seat.what, named
    )
