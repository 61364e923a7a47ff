"""A scene in progress: who is in it, and whose turn comes next.

Each change is one SCENE entry, which holds the whole scene as it then stands.
"""

from .. import const
from ..entry import SCENE, Span
from ..rules import SYSTEMS
from .past import Turn
from .sheet import conflict_of, system_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..entry import Entry
    from ..rules.conflict import SceneKind
    from .character import Character
    from .ledger import Scene
    from .table import Table


def members(table: "Table", numbers: "Iterable[int]") -> "Iterator[Character]":
    """The characters with these ids, read one at a time. A lost sheet is passed over."""
    member = None
    for number in numbers:
        if member := table.character(number, member):
            yield member


def kinds(key: str) -> "Iterable[SceneKind]":
    return conflict_of(system_of(key)).SCENES if key else ()


def has_initiative(table: "Table") -> bool:
    name = table.ledger.scene.name
    return any(kind.initiative for kind in kinds(table.game()) if kind.name == name)


def next_step(table: "Table") -> str:
    """What to call whatever moves the scene on."""
    if table.ledger.scene.round:
        return "Next turn"
    return "Roll initiative" if has_initiative(table) else "First turn"


def is_out(scene: "Scene", member: "Character") -> bool:
    """Whether they are defeated in this scene or, if they are not in it, in any kind of scene."""
    kinds = [member.scene_kind(scene.name)] if member.id in scene.order else member.conflict.SCENES
    return any(member.defeated(kind.counter) for kind in kinds)


def defeated(table: "Table") -> "list[int]":
    """The ids of those who are out. Only the sheets of the hurt need be read."""
    scene = table.ledger.scene
    hurt = [number for number in scene.order if number in table.ledger.counters]
    hurt.sort(key=table.roster.name_of)  # which puts copies side by side
    return [member.id for member in members(table, hurt) if is_out(scene, member)]


def latecomers(scene: "Scene") -> "list[int]":
    """Those who have joined since initiative was rolled."""
    placed = [number for number, _ in scene.totals]
    return [number for number in scene.order if number not in placed] if placed else []


def from_next(scene: "Scene") -> "list[int]":
    """Everyone, from the next in the order round to whoever has the turn."""
    return scene.order[scene.acted :] + scene.order[: scene.acted]


def up_next(table: "Table") -> "Character | None":
    """The next in the order who is not defeated, from the top again if need be."""
    scene = table.ledger.scene
    standing = (one for one in members(table, from_next(scene)) if not is_out(scene, one))
    return next(standing, None)


def owed_turn(table: "Table") -> "Character | None":
    """Whoever has the turn, if the device has left them before they rolled."""
    scene = table.ledger.scene
    member = None if scene.rolled or scene.turn == table.seat.id else table.character(scene.turn)
    return member if member and not is_out(scene, member) else None


def as_entry(
    table: "Table", order: "list[int]", round_: int, acted: int, turn: "Character | None" = None
) -> "Entry":
    """The scene in another state, for log()."""
    scene, key = table.ledger.scene, table.game()
    entry = table.ledger.entry(SCENE, turn, scene.name)
    entry.scene, entry.round, entry.order, entry.acted = scene.number, round_, order, acted
    entry.system_number = SYSTEMS.index(system_of(key)) if key else -1
    if turn and (turn.id, round_) == (scene.turn, scene.round):
        entry.rolled = scene.rolled
    return entry


def log(table: "Table", entry: "Entry") -> None:
    table.ledger.add(entry)
    table.fit_to_scene()
    table.save_setup()  # who holds the device, as of this entry


def give_turn(table: "Table", member: "Character", picked: bool = False) -> None:
    """Hand the device on. A turn for someone who has had one begins the next round.

    Someone `picked` out of order moves up, so that those they pass keep their turns.
    """
    scene = table.ledger.scene
    order, anew = scene.order[:], member.id in scene.order[: scene.acted]
    if picked:
        order.remove(member.id)
        order.insert(0 if anew else scene.acted, member.id)
    round_ = scene.round + 1 if anew else max(1, scene.round)
    entry = as_entry(table, order, round_, order.index(member.id) + 1, member)
    table.remember(Turn(entry, (scene.order, scene.round, scene.acted, scene.turn, scene.rolled)))
    log(table, entry)
    table.sit(member.system, member)


def go_back(table: "Table") -> None:
    """Undo the last step, which is a turn."""
    step = table.past.pop()
    assert isinstance(step, Turn)
    order, round_, acted, number, rolled = step.before
    turn = table.character(number)
    entry = as_entry(table, order, round_, acted, turn)
    entry.rolled, entry.undoes = rolled, Span(step.entry.number, step.entry.step, step.entry.step)
    log(table, entry)
    if turn:
        table.sit(turn.system, turn)
