"""Each dice system on the screen. Its module here is named after its rules, and has a LOOK."""

from ... import const
from ...rules import provided
from ..drawing.canvas import HEART

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.character import Character
    from ...rules.sheet import Facts
    from ...rules.system import System
    from .hits import Hits
    from .look import Look


def module_of(system: "System") -> str:
    return system.__module__.replace(".rules.", ".ui.games.")


def look_of(system: "System") -> "Look":
    return provided(module_of(system), "LOOK")


def hits_of(system: "System") -> "Hits":
    return provided("%s.%s" % (__name__, look_of(system).HITS), "HITS")


def counter_label(who: "Character", at: int) -> str:
    label = who.system.COUNTERS[at].label
    return HEART if label == "Health" else label


def mine(facts: "Facts") -> "Facts":
    """The same, for a screen that also has a target on it."""
    return [("My " + label if label else "I am", value) for label, value in facts[:1]] + facts[1:]


def state(who: "Character | None", counters: "list[int] | None" = None, stake: int = 0) -> "Facts":
    """A character's counters, or these instead: the one at `stake`, then any that are set."""
    if not who:
        return []
    counters = counters or who.counters
    if who.is_dead(counters):
        return [("", "Dead")]
    special, facts, elsewhere = who.rules.status(who.sheet, counters), [], []
    for at, counter in enumerate(who.system.COUNTERS):
        value = who.shown(at, counters) if counters[at] or at in (0, stake) else None
        value = special.pop(counter.label, value)
        if value is not None:
            fact = counter_label(who, at), "" if counter.most == 1 else value
            if at == stake:
                facts.insert(0, fact)
            else:  # Composure matters little in a fight
                (elsewhere if counter.left and at else facts).append(fact)
    fought = any(kind.counter == stake for kind in who.conflict.SCENES)
    if fought and counters[stake] and who.defeated(stake, counters):
        facts[0] = "", "Defeated"
    return facts + [fact for fact in special.items() if fact[1] is not None] + elsewhere
