"""What a system says about characters against each other: targets, blows and scenes.

Here `sheet` and `counters` are always the target's, and `counter` is a place in COUNTERS.
"""

from collections import namedtuple

from .. import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .sheet import Sheet
    from .system import Outcome, Setup, Steps

    Harm = tuple[list[tuple[int, int]], int]  # rising amounts with their ways; the ways in all
    Taken = dict[str, int]  # how many of each thing the victim takes in place of a blow

# A kind of scene: its name, the counter that it is fought on, the choice that is rolled for
# initiative ("" where the table picks who is next), and the counters that its end clears. Someone
# with no roll that harms that counter begins on the choice `opening`, as the kind of roll `action`.
SceneKind = namedtuple(
    "SceneKind", ("name", "counter", "initiative", "clears", "opening", "action")
)

# Something that a roll can be used for afterwards, on anyone: its name, and what it does.
Effect = namedtuple("Effect", ("name", "counter", "heals"))


class Conflict:
    """As it stands, characters never oppose or harm each other."""

    SCENES: "Sequence[SceneKind]" = ()
    EFFECTS: "Sequence[Effect]" = ()
    HARMS_FOES = True  # whether the effect that is offered first for the other side is harm
    DEFENCES: "Sequence[int]" = ()  # the kinds of roll that a target meets with a favourite attack

    def takes_target(self, setup: "Setup") -> bool:
        return self.harms(setup) is not None

    def opposed(self, inputs: "Setup") -> "bool | None":
        """For a roll that may or may not be opposed, whether a favourite of these inputs is."""
        return None

    def usual_answer(self, sheet: "Sheet", choice: str, setup: "Setup") -> str:
        """The choice with which the target meets `choice`, or "" where the rules leave none."""
        return ""

    def aim(
        self, sheet: "Sheet", counters: "list[int]", answer: "Setup", setup: "Setup"
    ) -> "Setup":
        """The inputs that this target sets. `answer` is their own set-up, if they have one."""
        return {}

    def watcher(self, choice: str) -> str:
        """The choice whose passive result usually meets this one."""
        return ""

    def harms(self, setup: "Setup") -> "int | None":
        """The counter that this roll can add to. The outcome has the amount under its key."""
        return None

    def harm(self, setup: "Setup") -> "Steps[Harm | None]":
        """The odds of each amount, for a roll that harms; None to show only its chance."""
        yield

    def effect(self, choice: str, setup: "Setup", outcome: "Outcome") -> "int | None":
        """If this roll can be used for EFFECTS, the amount to start from."""
        return None

    def useful(
        self, sheet: "Sheet", counters: "list[int]", counter: int, amount: int, wanted: "Taken"
    ) -> "Taken":
        """What the victim `wanted` to take in place of a blow, as far as they can and it needs."""
        return {}

    def absorb(
        self, sheet: "Sheet", counters: "list[int]", amount: int, taken: "Taken"
    ) -> "tuple[list[int], int]":
        """The victim's counters once they have `taken` these, and what is left of the blow."""
        return counters, amount


CONFLICT = Conflict()
