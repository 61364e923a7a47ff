"""What a dice system says about itself on the set-up and result screens."""

from ... import const
from ..drawing.chips import VERSUS, number

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...entry import Entry
    from ...rules.system import Outcome, Setup, System, Throws
    from ..kit.field import Field


class Look:
    """A subclass has to give only FIELDS."""

    FIELDS: "Sequence[Field]"  # the set-up's strip, commonest first
    FIRST = ""  # the key of the one that a quick roll starts on, if not the first
    HITS = "hits"  # the module here that has its Hits as HITS

    def __init__(self, system: "System") -> None:
        self.system = system

    def fields(self) -> "Sequence[Field]":
        """A system with many can import them here from NAME_fields.py, which can be unloaded."""
        return self.FIELDS

    def difficulty(self) -> "Sequence[Field]":
        """The one of them that Everyone rolls asks for, if there is one."""
        return [field for field in self.fields() if field.key == "vs"][:1]

    def summary(self, setup: "Setup") -> str:
        """The pool, such as "4D+2B"."""
        return self.system.notation(setup)

    def goal(self, setup: "Setup") -> str:
        """What it is up against, such as "vs 12", or ""."""
        needed = self.system.difficulty(setup)
        return "" if needed is None else "vs %d" % needed

    def rung(self, setup: "Setup") -> int:
        """The spacing of the totals that odds are given for when there is nothing to beat."""
        return 1

    def chips(self, setup: "Setup", throws: "Throws", outcome: "Outcome") -> "list[int]":
        """Every die, in the codes of drawing/chips.py. One that is not among `kept` is hollow."""
        kept, codes = list(outcome.get("kept", throws[0])), []
        for face in throws[0]:
            codes += number(face, face in kept)
            if face in kept:
                kept.remove(face)
        theirs = [code for faces in throws[1:] for face in faces for code in number(face, True)]
        return codes + [VERSUS] + theirs if theirs else codes

    def remark(self, setup: "Setup", outcome: "Outcome") -> str:
        """Anything that the verdict has no room for, such as "2 degrees", or ""."""
        return ""

    def fixable(self, entry: "Entry") -> "Sequence[Field]":
        """What Fix offers once this roll is thrown. It refuses any value that takes a die away."""
        return self.fields()
