"""Who is in play: a new game, a scene's beginning and end, joining, leaving and changing places."""

from .. import const
from ..entry import GAME, REMOVAL
from ..rules import SYSTEMS
from ..rules.pool import RuleError
from . import scenes
from .past import Turn
from .roster import COPY
from .scenes import as_entry, log, members
from .sheet import system_of
from .table import seat_file

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..rules.conflict import SceneKind
    from .character import Character
    from .table import Table

MOST = 16  # characters in a scene


def new_game(table: "Table", key: str, answer: int) -> None:
    """Advance the game number, and give the players of the system `key` what `answer` says."""
    entry = table.ledger.entry(GAME, None, "")
    entry.system_number = SYSTEMS.index(system_of(key)) if key else -1
    table.ledger.add(entry)
    for player in members(table, table.roster.players(key)):
        table.set_counters(player, player.rules.new_game(player.counters, answer), "New game")
    table.past.clear()


def begin(table: "Table", key: str, kind: "SceneKind") -> None:
    """Start a scene in the system `key`, with its players in it, or else its first character."""
    roster, system = table.roster, system_of(key)
    first = min(roster.of_system(key), key=lambda number: roster.known(number).away)
    entry = as_entry(table, roster.players(key)[:MOST] or [first], 0, 0)
    entry.scene, entry.what = entry.scene + 1, kind.name
    entry.system_number = SYSTEMS.index(system)
    if table.seat.system is not system:
        table.sit(system)  # or two games would stay in memory
    log(table, entry)


def rearrange(table: "Table", order: "list[int]", acted: int, turn: int) -> None:
    """Change who is in the scene or their order. No earlier turn can be gone back to."""
    log(table, as_entry(table, order, table.ledger.scene.round, acted, table.character(turn)))
    _forget_turns(table)


def _forget_turns(table: "Table") -> None:
    table.past[:] = [step for step in table.past if not isinstance(step, Turn)]


def join(table: "Table", number: int) -> None:
    scene = table.ledger.scene
    if len(scene.order) >= MOST:
        raise RuleError("a scene holds %d characters" % MOST)
    rearrange(table, scene.order + [number], scene.acted, scene.turn)


def add_copy(table: "Table", original: int) -> None:
    """The copy takes the lowest number that the scene has not seen, and that is nobody's name."""
    roster, number = table.roster, original + COPY
    taken = [one.name.lower() for one in roster.everyone().values()]
    while number in table.ledger.scene.cast or roster.name_of(number).lower() in taken:
        number += COPY
    join(table, number)
    table.ledger.counters.pop(number, None)  # whatever a lost scene left under this id
    roster.erase("seats/%d" % number)
    for copy in members(table, [number]):
        table.announce(copy)


def leave(table: "Table", number: int) -> None:
    """A copy is gone for good. Anyone else still recovers when the scene ends."""
    if table.ledger.scene.order == [number]:
        raise RuleError("someone must stay: end the scene instead")
    for copy in members(table, [number] if number >= COPY else []):
        _forget(table, copy)
    _go_on_with(table, [other for other in table.ledger.scene.order if other != number])


def set_away(table: "Table", who: "Character", away: bool) -> None:
    """Someone who goes away leaves the scene, unless they are alone in it."""
    who.sheet = dict(who.sheet, away=away)
    table.put(who.id, who.sheet)
    order = table.ledger.scene.order
    if away and who.id in order and len(order) > 1:
        leave(table, who.id)


def keep_only(table: "Table", order: "list[int]") -> None:
    """Take the others out of the scene, which ends if nobody stays."""
    scene = table.ledger.scene
    acted = len([number for number in scene.order[: scene.acted] if number in order])
    if order:
        rearrange(table, order, acted, scene.turn if scene.turn in order else 0)
    else:
        end(table)


def _go_on_with(table: "Table", order: "list[int]") -> None:
    """If the one who had the turn has left, it passes on, into the next round if need be.

    It waits for anyone who has yet to roll initiative.
    """
    scene = table.ledger.scene
    passes = order and scene.turn and scene.turn not in order
    keep_only(table, order)
    member = scenes.up_next(table) if passes and not scenes.latecomers(scene) else None
    if member and scenes.has_initiative(table):
        scenes.give_turn(table, member)
        _forget_turns(table)
    elif member and member.id in order[: scene.acted]:
        log(table, as_entry(table, order, scene.round + 1, 0))


def move(table: "Table", number: int, way: int) -> None:
    """One place later in the order, or with `way` -1 one earlier. Nobody gains or loses a turn.

    The turn belongs to a place, so whoever is moved into that place is handed the device,
    or if they are defeated, the next who is not.
    """
    scene = table.ledger.scene
    order, at, had_turn = scene.order[:], scene.order.index(number), scene.turn
    if not 0 <= at + way < len(order):
        return
    if table.ledger.waiting:
        raise RuleError("apply or decline the waiting blow first")
    later = max(at, at + way)
    if later == scene.acted - 1 or (later == scene.acted and (scene.rolled or not had_turn)):
        raise RuleError("those who have acted stay ahead until the next round")
    order[at], order[at + way] = order[at + way], number
    rearrange(table, order, scene.acted, order[scene.acted - 1] if had_turn else 0)
    for member in members(table, [scene.turn] if scene.turn != had_turn else []):
        standing = scenes.up_next(table) if scenes.is_out(scene, member) else None
        if standing:
            scenes.give_turn(table, standing)
            _forget_turns(table)
        else:
            table.sit(member.system, member)


def end(table: "Table") -> None:
    """Everyone who took part recovers, and the copies go."""
    scene = table.ledger.scene
    for member in members(table, scene.cast):
        if member.id >= COPY:
            _forget(table, member)
            continue
        counters = member.counters
        for at, counter in enumerate(member.system.COUNTERS):
            if counter.passing or at in member.scene_kind(scene.name).clears:
                counters[at] = 0
        table.set_counters(member, counters, "End of " + scene.name.lower())
    log(table, as_entry(table, [], scene.round, 0))
    table.past.clear()


def remove(table: "Table", who: "Character") -> None:
    """Remove a character from the device, and them and their copies from the scene."""
    order = table.ledger.scene.order
    for copy in members(table, [n for n in order if n >= COPY and n % COPY == who.id]):
        _forget(table, copy)
    # The sheet goes first: a cut in between must not heal a character who is still there.
    table.roster.remove(who.id)
    _forget(table, who)
    staying = [number for number in order if number % COPY != who.id]
    if staying != order:
        _go_on_with(table, staying)


def _forget(table: "Table", who: "Character") -> None:
    """Clear away what play has left of a character or copy who is no longer there."""
    ledger, seat = table.ledger, table.seat
    if ledger.waiting and ledger.waiting.victim == who.id:
        from .blows import decline

        decline(table, who)
    ledger.add(ledger.entry(REMOVAL, who, "", [0] * len(who.counters)), True)
    table.past.clear()
    if seat.target and seat.target.id == who.id:
        seat.aim(None)
    if seat.id == who.id:
        table.sit(seat.system)
    table.roster.erase(seat_file(who.system, who.id))
    table.changed = True
