"""The damage that a binomial d8 character takes."""

from ... import const
from ...rules.d8_sheet import RESOLVE
from ..kit.field import Field
from .hits import Hits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.character import Character
    from ..kit.field import Values


class D8Hits(Hits):
    def absorbers(self, victim: "Character", counters: "list[int]", counter: int) -> "list[Field]":
        def stuck(values: "Values") -> str:
            return (
                "No more is needed" if values["cancel"] < counters[RESOLVE] else "No more Resolve"
            )

        about = "Each point cancels 1 damage"
        return [Field("Spend Resolve", "cancel", 0, 99, about=about, stuck=stuck)]


HITS = D8Hits()
