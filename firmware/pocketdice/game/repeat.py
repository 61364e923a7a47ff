"""Setting a logged roll up again."""

from .. import const
from ..rules.system import GIVEN, KEPT, ONE_ROLL

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Container

    from ..entry import Entry
    from .character import Character
    from .seat import Seat


def _from_target(seat: "Seat", entry: "Entry") -> "Container[str]":
    """The inputs that a target gives such a roll, which are the same whoever it is."""
    if seat.character:
        return seat.character.meet(seat.choice, entry.setup)[1]
    return [one.name for one in seat.system.INPUTS if one.theirs]


def repeat(seat: "Seat", entry: "Entry", target: "Character | None") -> None:
    """With today's sheets, and whatever the player changed for longer than that one roll."""
    system, who, logged = seat.system, seat.character, entry.setup
    seat.choose(entry.what if who else "")
    for one in system.shaping:
        if one.name == "action" or logged[one.name] != one.usual:
            seat.set(one.name, logged[one.name])
    if who and who.conflict.takes_target(logged) and (target or seat.opponent):
        seat.aim(target)
        seat.answer_with(entry.answer)
    by_hand = who.rules.BY_HAND if who and seat.choice else None
    gone = _from_target(seat, entry) if entry.target.id and not seat.opponent else ()
    for at, one in enumerate(system.INPUTS):
        name, life = one.name, system.lasts(one, logged)
        unused = one.kinds and logged["action"] not in one.kinds
        if life in (ONE_ROLL, GIVEN) or one.shapes or unused:
            continue
        if one.theirs and seat.is_aimed(name):
            if entry.format >= 3 and entry.changed >> at & 1:  # older records do not tell
                seat.set(name, logged[name])
        elif one.adds and by_hand is not None:
            seat.set(name, one.within(seat.setup[name] + logged.get(by_hand.get(name, ""), 0)))
        elif name in gone:
            seat.set(name, one.usual)  # their numbers went with them, as they may be secret
        elif life == KEPT or not who or entry.changed >> at & 1:
            seat.set(name, logged[name])
