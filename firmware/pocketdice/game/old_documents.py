"""The scene and the set-ups of formats 1 and 2, as today's. Loaded only when one is met."""

from .. import const
from ..entry import ROLL, Entry, person_named
from ..rules import SYSTEMS
from ..rules.system import CHOSEN, KEPT, ONE_GO
from .roster import COPY
from .seat import AIMED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from ..rules.system import System
    from ..store.journal import Journal


def scene_of(saved: "list[Any]") -> "list[Any]":
    scene: dict[str, Any] = dict(zip(("number", "name", "round", "order", "turn", "cast"), saved))
    scene["acted"] = scene["order"].index(scene["turn"]) + 1 if scene["turn"] else 0
    return [scene, None]


def holder_of(
    saved: "list[Any] | None", later: "list[Entry]", journal: "Journal"
) -> "tuple[dict[str, Any], Entry | None]":
    """Who held the device, and their set-up. Format 1 gives that as a roll to repeat."""
    rolls = [entry for entry in later if entry.kind == ROLL]
    if rolls and rolls[-1].format == 1:  # a set-up that had been rolled was not saved
        roll = next(entry for entry in journal.newest() if entry and entry.kind == ROLL)
        return {"system": roll.system_number, "holder": roll.who.id}, roll
    if not saved:
        return {}, None
    number, holder, *seat = saved
    memory, system = {"system": number, "holder": holder}, SYSTEMS[number]
    if len(seat) > 2:
        return dict(seat_of(seat, system, holder, True), **memory), None
    roll = Entry(ROLL)
    roll.what, roll.setup = seat[0], dict(system.usual, **seat[1])
    roll.changed = system.bits(system.inputs)
    return memory, roll


def seat_of(saved: "list[Any]", system: "System", holder: int, holding: bool) -> "dict[str, Any]":
    """Each change gets the life that its input has today. One go needs them to be `holding` it."""
    target, mark, (what, answer, shape, by_hand, standing, aimed) = saved
    memory, one_go = {"roll": what, CHOSEN: shape, KEPT: standing}, {}
    for key, value in by_hand.items():
        one = system.inputs[key.split(" ")[0]]
        if not holder and (one.adds or one.lasts == KEPT):
            standing[key] = value
        elif one.lasts == ONE_GO:
            one_go[key] = value
        else:  # the chosen roll's, as is a change to a favourite's own Difficulty
            shape[key] = value
    if holding:
        memory.update({ONE_GO: one_go, AIMED: aimed, "answer": answer})
        memory["entered"] = True  # so that a scene leaves them on their attack, as it is
    if target:
        name = mark[0].rpartition(" ")[0] if target >= COPY else mark[0]
        memory["target"] = [target, person_named(name), mark[1]]
    return memory
