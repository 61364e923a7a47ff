"""The scene and the set-ups of formats 1 and 2, as today's. Loaded only when one is met."""

from ..entry import person_named
from ..rules import SYSTEMS
from ..rules.system import CHOSEN, KEPT, ONE_GO
from .roster import COPY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..rules.system import System


def scene_of(saved: "list[Any]") -> "list[Any]":
    scene: dict[str, Any] = dict(zip(("number", "name", "round", "order", "turn", "cast"), saved))
    scene["acted"] = scene["order"].index(scene["turn"]) + 1 if scene["turn"] else 0
    return [scene, None]


def holder_of(saved: "list[Any]") -> "dict[str, Any]":
    number, holder, *seat = saved
    if len(seat) == 2:  # format 1 kept only the roll's name and its inputs
        what, inputs = seat
        action, typed = inputs.get("action", 0), {}
        for one in SYSTEMS[number].INPUTS:
            if one.name in inputs and not (one.adds and holder):
                typed["%s %d" % (one.name, action) if one.per_kind else one.name] = inputs[one.name]
        seat = [0, [], [what, "", {}, typed, typed, {}]]
    return dict(seat_of(seat, SYSTEMS[number], holder), system=number, holder=holder)


def seat_of(saved: "list[Any]", system: "System", holder: int) -> "dict[str, Any]":
    """Each change gets the life that its input has today."""
    target, mark, (what, _, shape, by_hand, standing, _) = saved
    memory = {"roll": what, ONE_GO: {}, CHOSEN: shape, KEPT: standing}
    for key, value in by_hand.items():
        one = system.inputs[key.split(" ")[0]]
        life = KEPT if one.adds and not holder else one.lasts
        if life in memory:
            memory[life][key] = value
    if target:
        name = mark[0].rpartition(" ")[0] if target >= COPY else mark[0]
        memory["target"] = [target, person_named(name), mark[1]]
    return memory
