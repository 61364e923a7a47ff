"""Rolls that several characters make at one press: Everyone rolls, and initiative.

Each comes from the character's own sheet and counters, and leaves their set-up as it is. The
caller has made sure of the noise for all of them.
"""

from collections import namedtuple

from .. import const
from ..store import record
from . import scenes
from .past import Group
from .seat import Seat

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..entry import Entry
    from ..rules.system import Setup
    from .character import Character
    from .table import Table

# What a list says of one roll, and the record that has the rest.
Rolled = namedtuple("Rolled", ("name", "total", "success", "record"))

_LOT = [range(256)] * 3  # the dice that settle a tie which the sheets do not


def _seat(table: "Table", member: "Character", choice: str) -> Seat:
    """For a plain test, whatever kind of roll the choice usually is."""
    system = member.system
    shape: Setup = {"action": system.usual["action"]} if "action" in system.usual else {}
    return Seat(system, member, table.roster.settings, member.nearest(choice), shape)


def _roll(table: "Table", seat: Seat, initiative: bool) -> "Entry":
    entry = table.upcoming(seat).entry
    table.cup.take(seat.system, seat.setup)
    entry.together, entry.initiative = True, initiative
    if initiative:
        entry.round = 0
    table.ledger.add(entry)
    table.journal.pack()  # sixteen whole entries would not fit
    return entry


def _test(
    table: "Table", number: int, choice: str, vs: "int | None", group: Group
) -> "Rolled | None":
    """One character's roll, if they make one."""
    member = table.target(number)  # nobody rolls a favourite here
    if not member or scenes.is_out(table.ledger.scene, member):
        return None
    if member.nearest(choice) not in member.rules.choices(member.sheet):
        return None
    seat, before = _seat(table, member, choice), member.counters
    if vs is not None:
        seat.set("vs", vs)
    entry = _roll(table, seat, False)
    group.saved = entry.saved
    group.rollers.append((number, before if entry.counters else None))
    return Rolled(entry.who.name, entry.total, entry.success, record.encode(entry))


def everyone(table: "Table", numbers: "list[int]", choice: str, vs: "int | None") -> "list[Rolled]":
    """The defeated are left out, and so is anyone who lacks the ability."""
    group = Group(table.journal.number + 1, choice)
    rolls = list(filter(None, [_test(table, number, choice, vs, group) for number in numbers]))
    if rolls:
        table.remember(group)
        table.seat.refresh()
    return rolls


def _initiative_seat(table: "Table", member: "Character") -> Seat:
    return _seat(table, member, member.scene_kind(table.ledger.scene.name).initiative)


def _ranks(seat: Seat) -> "list[int]":
    """What settles a tie: the rank, and then the specialty."""
    return [seat.setup[one.name] for one in seat.system.INPUTS if one.adds]


def _initiative_of(table: "Table", member: "Character") -> "list[int]":
    """Log one character's roll. Returns what they rank by."""
    seat = _initiative_seat(table, member)
    return [_roll(table, seat, True).total] + _ranks(seat) + table.cup.rng.draw(_LOT)


def _roll_initiative(table: "Table", numbers: "list[int]") -> "list[tuple[list[int], int]]":
    """The same for each of them, with their id, the highest first."""
    table.past.clear()
    ranked, member = [], None
    for number in numbers:
        if member := table.target(number, member):
            ranked.append((_initiative_of(table, member), number))
    return sorted(ranked, reverse=True)


def initiative(table: "Table") -> None:
    """Roll for everyone, and begin a round in the new order."""
    scene = table.ledger.scene
    order = [number for _, number in _roll_initiative(table, scene.order)]
    fresh = scene.round + 1 if scene.acted else max(1, scene.round)  # a round that nobody has begun
    scenes.log(table, scenes.as_entry(table, order, fresh, 0))


def slot_in(table: "Table") -> None:
    """Roll for the latecomers. One whose place has passed first acts in the next round.

    One who has been given a turn already stays where that put them.
    """
    scene, late = table.ledger.scene, scenes.latecomers(table.ledger.scene)
    acted = scene.acted
    order = [n for at, n in enumerate(scene.order) if n not in late or at < acted]
    for rank, number in _roll_initiative(table, late):
        if number not in order:
            at = _place([_goes_before(table, rank, other) for other in order])
            order.insert(at, number)
            if at < acted:
                acted += 1
    from .cast import rearrange

    rearrange(table, order, acted, scene.turn)


def _place(beats: "list[bool]") -> int:
    """Where the fewest are on the wrong side, since the table may have changed the order."""
    wrong = [beats[:at].count(True) + beats[at:].count(False) for at in range(len(beats) + 1)]
    return wrong.index(min(wrong))


def _goes_before(table: "Table", rank: "list[int]", other: int) -> bool:
    total = dict(table.ledger.scene.totals).get(other)
    member = table.character(other) if total == rank[0] else None
    if not member:
        return total is None or rank[0] > total
    return rank >= [rank[0]] + _ranks(_initiative_seat(table, member)) + [128]  # an even lot
