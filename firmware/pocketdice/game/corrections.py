"""Plans for fixing the last roll, and for undoing."""

from .. import const
from ..entry import BLOW, FIX, Span
from ..rules import pool
from ..rules.system import CHOSEN, KEPT
from .past import Change, Group, Roll
from .plan import Plan, span_of
from .seat import Seat
from .table import score

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..entry import Entry
    from ..rules.system import Die, Outcome, Setup, Throws
    from .character import Character
    from .table import Table


def _dealt(entry: "Entry") -> "tuple[int, int, int]":
    """Whom a roll or its blow strikes, on what counter, and for how much."""
    return entry.target.id if entry.kind <= FIX else entry.who.id, entry.counter, entry.amount


def _restate(
    plan: Plan, roll: Roll, change: "Entry", new: "Entry", wanted: "list[Change]"
) -> "list[Change]":
    """Add the `change` after which the roll stands as `new`. Returns what is then booked.

    What was booked is taken back, and what is `wanted` booked afresh, unless it is all the same.
    """
    old, booked, source = roll.entry, roll.booked, (roll.number, new.who)
    on_roller = any(one.entry.who.id == new.who.id for one in booked)
    if (_dealt(old), old.success, booked) == (_dealt(new), new.success, wanted) and not on_roller:
        plan.add(change)
    else:
        for one in reversed(booked):
            plan.take_back(one)
        plan.add(change)
        free = not any(one.entry.who.id == new.target.id and not one.aimed for one in wanted)
        booked = list(filter(None, [_rebook(plan, new, source, one, free) for one in wanted]))
    waits = new.amount > 0 and not booked
    if change is new:
        new.waits = waits
    elif waits:
        plan.wait_again(new.target.id, (new.counter, new.amount), source)
    return booked


def _rebook(plan: Plan, new: "Entry", source: tuple, old: Change, free: bool) -> "Change | None":
    """A blow follows the roll to its new victim and amount. A use of it stands if it succeeds.

    A use on the roll's target moves to the new target, if that one is `free`: the roll has not
    been used on them already.
    """
    kind, struck = old.entry.kind, _dealt(old.entry)
    if old.optional:
        follows = new.success and not new.amount
        if old.aimed and new.target.id and free:
            struck = (new.target.id,) + struck[1:]
    else:
        follows = new.amount and (kind == BLOW or struck == _dealt(new))
        struck = _dealt(new)
    victim = plan.character(struck[0]) if follows else None
    if not victim:
        return None
    wanted = old.taken if victim.id == old.entry.who.id else None
    change = plan.blow(kind, victim, struck[1:], wanted, source)
    change.optional, change.aimed = old.optional, old.aimed
    return change


def fix(
    table: "Table",
    roll: Roll,
    setup: "Setup",
    aim: "tuple[Character | None, str]",
    draw: "Callable[[list[Die]], list[int]]",
) -> "tuple[Plan, Outcome]":
    """The last roll under another set-up, with a target and their answer.

    Its dice stand, and `draw` throws any more that have never been seen.
    """
    old, who, plan = roll.entry, table.seat.character, Plan(table, roll.saved)
    new, system = table.ledger.entry(FIX, who, old.what), old.system
    new.system_number, new.roll, new.setup = old.system_number, roll.number, setup
    new.throws = pool.throw(system, setup, draw, roll.seen)
    new.changed = old.changed | system.bits([n for n in setup if setup[n] != old.setup[n]])
    if aim[0]:
        plan.at_hand = aim[0]
        new.target, new.answer = aim[0].who, aim[1]
        if aim[0].id != old.target.id:  # the numbers that they bring are not the player's changes
            theirs = aim[0].meet(roll.choice, setup, aim[1])[1]
            new.changed &= ~system.bits([n for n in theirs if theirs[n] == setup[n]])
    outcome = system.score(setup, new.throws)
    score(new, who, roll.before, outcome)
    booked = _restate(plan, roll, new, new, roll.booked)

    def then() -> None:
        roll.earlier.append((old, roll.booked))
        roll.seen = _longer(roll.seen, new.throws)
        _stand(table, roll, new, booked)
        table.forget_oldest()

    plan.then = then
    return plan, outcome


def _longer(seen: "Throws", throws: "Throws") -> "Throws":
    return [max(pair, key=len) for pair in zip(seen, throws)]


def _stand(table: "Table", roll: Roll, new: "Entry", booked: "list[Change]") -> None:
    """The roll is now `new`."""
    old, roll.entry, roll.booked = roll.entry, new, booked
    roll.outcome = new.system.score(new.setup, new.throws)
    if table.last_roll():
        carry_over(table, roll, old)
        table.save_setup()


def _meet_again(seat: Seat, new: "Entry", first: "Entry") -> None:
    """The target answers as in the `new` roll. The `first` one has any numbers typed for them."""
    if seat.answer != new.answer:
        seat.answer_with(new.answer)
    for at, one in enumerate(seat.system.INPUTS) if new.target.id == first.target.id else ():
        if first.changed >> at & 1 and seat.is_aimed(one.name):
            seat.set(one.name, first.setup[one.name])


def carry_over(table: "Table", roll: Roll, old: "Entry") -> None:
    """Give the set-up the kept values that a fix changed, wherever it still has the `old` ones."""
    seat, new, action = table.seat, roll.entry, roll.entry.setup.get("action")
    moved_on, insists = seat.moved_on, seat.insists
    retargeted = new.target.id != old.target.id == (seat.target.id if seat.target else 0)
    same_roll = (seat.what, seat.setup.get("action")) == (new.what, action)
    if retargeted and (new.target.id or seat.opponent):
        seat.aim(table.target(new.target.id))
        if same_roll:
            _meet_again(seat, new, roll.earlier[0][0] if roll.earlier else new)
    rolled = seat
    if not same_roll:
        rolled, seat.insists = Seat(seat.system, seat.character, table.roster.settings), insists
        memory = {"roll": new.what, KEPT: seat.memory(False).get(KEPT, {})}
        memory[CHOSEN] = {} if action is None else {"action": action}
        rolled.recall(memory, table.target(new.target.id))
    for name, value in new.setup.items() if action == old.setup.get("action") else ():
        if value != old.setup[name] == rolled.setup[name] and rolled.is_kept(name):
            rolled.set(name, value)
    if rolled is not seat:
        memory = seat.memory(True)
        memory[KEPT] = rolled.memory(False).get(KEPT, {})
        seat.recall(memory, seat.target)
    seat.moved_on, table.changed = moved_on, True


def undo(table: "Table") -> Plan:
    """Take back the last fix, roll, group of rolls or change of counters."""
    step = table.past[-1]
    if isinstance(step, Roll) and step.earlier:
        return _undo_fix(table, step)
    if isinstance(step, Roll):
        plan, entry = Plan(table, step.saved), step.entry
        for change in reversed(step.booked):
            plan.take_back(change)
        undone = plan.undo(entry.who.id, entry.what, span_of(entry), step.before)
        undone.system_number, undone.roll = entry.system_number, step.number
    elif isinstance(step, Group):
        plan = Plan(table, step.saved)
        for number, (who, before) in enumerate(step.rollers, step.first):
            undone = plan.undo(who, step.what, Span(number, 0, 0), before)
            undone.roll, undone.together = number, True
    else:
        assert isinstance(step, Change)
        plan, entry = Plan(table, step.entry.saved), step.entry
        plan.take_back(step)
        if step.settled:
            plan.wait_again(entry.who.id, (entry.counter, entry.amount), (entry.roll, entry.dealer))

    def then() -> None:
        table.past.pop()
        if isinstance(step, Roll) and step.moved_on:  # the roll before had another set-up
            table.seat.moved_on = True

    plan.then = then
    return plan


def _undo_fix(table: "Table", roll: Roll) -> Plan:
    """A blow comes back as the victim took it before the fix, unless it has been undone since."""
    plan, (entry, wanted) = Plan(table, roll.saved), roll.earlier[-1]
    if not wanted or (roll.booked and not entry.amount):
        wanted = roll.booked
    who, outcome = table.character(entry.who.id), entry.system.score(entry.setup, entry.throws)
    after = who.rules.book(who.sheet, roll.before, outcome) if who else None
    undone = Plan(table).undo(entry.who.id, entry.what, span_of(roll.entry), after)
    undone.system_number, undone.roll = entry.system_number, roll.number
    booked = _restate(plan, roll, undone, entry, wanted)

    def then() -> None:
        roll.earlier.pop()
        _stand(table, roll, entry, booked)

    plan.then = then
    return plan


def undo_booking(table: "Table", roll: Roll) -> Plan:
    """Take back only the last thing that was booked for a roll. The roll stands."""
    plan, entry = Plan(table, roll.saved), roll.entry
    plan.take_back(roll.booked[-1])
    if entry.amount:
        plan.wait_again(entry.target.id, (entry.counter, entry.amount), (roll.number, entry.who))

    def then() -> None:
        roll.booked.pop()
        roll.earlier = [(old, []) for old, _ in roll.earlier]  # so no undone fix brings it back

    plan.then = then
    return plan
