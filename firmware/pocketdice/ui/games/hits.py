"""What a dice system asks when a character takes a blow."""

from ... import const
from ..kit.field import Field

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...game.character import Character
    from ..kit.field import Values


class Hits:
    def ask(self, victim: "Character", counter: int) -> "tuple[Values, Sequence[Field]]":
        """The values and fields for a blow that is called out."""
        key = victim.system.COUNTERS[counter].key
        label = key[:1].upper() + key[1:]
        return {"amount": 1}, [Field(label, "amount", 0, 99, about="From a roll made elsewhere")]

    def amount(self, values: "Values") -> int:
        """What those values come to."""
        return values["amount"]

    def absorbers(self, victim: "Character", counters: "list[int]", counter: int) -> "list[Field]":
        """A field for each thing that Conflict.useful() lets them take in place of the blow."""
        return []


HITS = Hits()
