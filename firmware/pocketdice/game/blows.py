"""Plans for what a roll does to a character: its blow, what it is used for, or one called out."""

from .. import const
from ..entry import BLOW, DECLINE, HEAL
from .past import Roll
from .plan import Plan

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..rules.conflict import Effect, Taken
    from .character import Character
    from .table import Table


def called(table: "Table", victim: "Character", dealt: "tuple[int, int]", wanted: "Taken") -> Plan:
    """A blow that was rolled somewhere else."""
    plan = Plan(table)
    change = plan.blow(BLOW, victim, dealt, wanted)
    plan.then = lambda: table.remember(change)
    return plan


def settle(table: "Table", kind: int, victim: "Character", wanted: "Taken") -> Plan:
    """Apply or decline the blow that is waiting. Undo takes it back with its roll, if it can."""
    waiting, roll = table.ledger.waiting, table.past[-1] if table.past else None
    assert waiting
    roll = roll if isinstance(roll, Roll) and roll.number == waiting.roll else None
    plan = Plan(table, not roll or roll.saved)
    dealt = waiting.counter, waiting.amount
    change = plan.blow(kind, victim, dealt, wanted, (waiting.roll, waiting.dealer))
    change.settled = True
    plan.then = lambda: roll.booked.append(change) if roll else table.remember(change)
    return plan


def decline(table: "Table", victim: "Character | None") -> None:
    """Decline the blow that is waiting, even if its victim's sheet has been lost."""
    if victim:
        settle(table, DECLINE, victim, {}).store()
    elif waiting := table.ledger.waiting:
        entry = table.ledger.entry(DECLINE, None, "")
        entry.roll, entry.dealer, _, entry.counter, entry.amount, entry.system_number = waiting
        table.ledger.add(entry, True)


def retake(table: "Table", roll: Roll, victim: "Character", wanted: "Taken") -> Plan:
    """Take a roll's booked blow in another way."""
    plan, entry = Plan(table, roll.saved), roll.entry
    plan.take_back(roll.booked[0])
    change = plan.blow(
        BLOW, victim, (entry.counter, entry.amount), wanted, (roll.number, entry.who)
    )
    plan.then = lambda: setattr(roll, "booked", [change])
    return plan


def use(
    table: "Table", roll: Roll, victim: "Character", effect: "Effect", amount: int, wanted: "Taken"
) -> Plan:
    """Heal or harm anyone by an amount that the table chooses."""
    plan, source = Plan(table, roll.saved), (roll.number, roll.entry.who)
    kind = HEAL if effect.heals else BLOW
    change = plan.blow(kind, victim, (effect.counter, amount), wanted, source)
    change.optional, change.aimed = True, victim.id == roll.entry.target.id
    plan.then = lambda: roll.booked.append(change)
    return plan
