"""The stress that a Fate character takes."""

from ..kit.field import Field
from .hits import Hits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...game.character import Character


class FateHits(Hits):
    def absorbers(self, victim: "Character", counters: "list[int]", counter: int) -> "list[Field]":
        return [Field("Fate points", "points", 0, 9, about="Each takes off 2")]


HITS = FateHits()
