"""Rolls that several characters make at one press: Everyone rolls, and initiative.

Each comes from the character's own sheet and counters, and leaves their set-up as it is. If the
noise fails on the way, NoiseError is raised and nothing is logged or shown.
"""

from . import scenes
from .past import Group
from .seat import Seat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..entry import Entry
    from ..rules.system import Setup
    from .character import Character
    from .table import Table

_LOT = [range(256)] * 3  # the dice that settle a tie which the sheets do not


def _seat(table: "Table", member: "Character", choice: str) -> Seat:
    """For a plain test, whatever kind of roll the choice usually is."""
    system = member.system
    shape: Setup = {"action": system.usual["action"]} if "action" in system.usual else {}
    return Seat(system, member, table.roster.settings, member.nearest(choice), shape)


def _throw(table: "Table", seat: Seat) -> "Entry":
    entry = table.upcoming(seat).entry
    table.cup.take(seat.system, seat.setup)
    entry.together = True
    return entry


def _test(table: "Table", number: int, choice: str, vs: "int | None") -> "Entry | None":
    """One character's roll. Their sheet is freed before the next is read."""
    member = table.target(number)  # nobody rolls a favourite here
    if not member or scenes.is_out(table.ledger.scene, member):
        return None
    if member.nearest(choice) not in member.rules.choices(member.sheet):
        return None
    seat = _seat(table, member, choice)
    if vs is not None:
        seat.set("vs", vs)
    return _throw(table, seat)


def everyone(table: "Table", numbers: "list[int]", choice: str, vs: "int | None") -> "list[Entry]":
    """The defeated are left out, and so is anyone who lacks the ability."""
    entries = list(filter(None, (_test(table, number, choice, vs) for number in numbers)))
    rollers = []
    for entry in entries:
        before = table.ledger.counters.get(entry.who.id, [])
        before = before + [0] * (len(entry.counters) - len(before)) if entry.counters else None
        rollers.append((entry.who.id, before))
        table.ledger.add(entry)
    if entries:
        table.remember(Group(entries[0], rollers))
        table.seat.refresh()
    return entries


def _initiative_seat(table: "Table", member: "Character") -> Seat:
    return _seat(table, member, member.scene_kind(table.ledger.scene.name).initiative)


def _ranks(seat: Seat) -> "list[int]":
    """What settles a tie: the rank, and then the specialty."""
    return [seat.setup[one.name] for one in seat.system.INPUTS if one.adds]


def _initiative_of(table: "Table", number: int) -> "tuple[list[int], Entry] | None":
    """What one character ranks by, and their roll."""
    member = table.target(number)
    if not member:
        return None
    seat = _initiative_seat(table, member)
    entry = _throw(table, seat)
    entry.initiative, entry.round = True, 0
    return [entry.total] + _ranks(seat) + table.cup.rng.draw(_LOT), entry


def _roll_initiative(table: "Table", numbers: "list[int]") -> "list[tuple[list[int], int]]":
    """Log each one's roll. Returns what each ranks by, and their id, the highest first."""
    rolls = list(filter(None, (_initiative_of(table, number) for number in numbers)))
    for _, entry in rolls:
        table.ledger.add(entry)
    table.past.clear()
    return sorted([(rank, entry.who.id) for rank, entry in rolls], reverse=True)


def initiative(table: "Table") -> None:
    """Roll for everyone, and begin a round in the new order."""
    scene = table.ledger.scene
    order = [number for _, number in _roll_initiative(table, scene.order)]
    fresh = scene.round + 1 if scene.acted else max(1, scene.round)  # a round that nobody has begun
    scenes.log(table, scenes.as_entry(table, order, fresh, 0))


def slot_in(table: "Table") -> None:
    """Roll for the latecomers. One whose place has passed first acts in the next round."""
    scene, late = table.ledger.scene, scenes.latecomers(table.ledger.scene)
    order = [number for number in scene.order if number not in late or number == scene.turn]
    acted = len([number for number in scene.order[: scene.acted] if number in order])
    for rank, number in _roll_initiative(table, late):
        if number not in order:
            at = 0
            while at < len(order) and not _goes_before(table, rank, order[at]):
                at += 1
            order.insert(at, number)
            if at < acted:
                acted += 1
    from .cast import rearrange

    rearrange(table, order, acted, scene.turn)


def _goes_before(table: "Table", rank: "list[int]", other: int) -> bool:
    total = dict(table.ledger.scene.totals).get(other)
    member = table.character(other) if total == rank[0] else None
    if not member:
        return total is None or rank[0] > total
    return rank >= [rank[0]] + _ranks(_initiative_seat(table, member)) + [128]  # an even lot
