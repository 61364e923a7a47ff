"""The hits that a SIFRP character takes."""

from ... import const
from ...rules import sifrp
from ...rules.sifrp_sheet import DAMAGE, FRUSTRATION, INFLUENCE, INJURIES, WOUNDS
from ..kit.field import Field, switch
from .hits import Hits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...game.character import Character
    from ..kit.field import Values


def _counted(key: str, rank: int, held: int, cost: str) -> Field:

    def stuck(values: "Values") -> str:
        if values.get("wound"):
            return "The wound stops it all"
        return "You can have only %d" % rank if held + values[key] >= rank else "No more are needed"

    return Field(
        "New " + key, key, 0, 99, about="Each stops %d, for %s" % (rank, cost), stuck=stuck
    )


class SifrpHits(Hits):
    def ask(self, victim: "Character", counter: int) -> "tuple[Values, Sequence[Field]]":
        """With no degrees, the number is final. With them it is a base, less the rating."""
        harm, rating = ("Damage", "Armor") if counter == DAMAGE else ("Influence", "Disposition")

        def about(values: "Values") -> str:
            if values["degrees"] is None:
                return "Final, after your " + rating
            return "%d x %d, less %s %d" % (
                values["base"],
                values["degrees"],
                rating,
                values["rating"],
            )

        fields = (
            Field(harm, "base", 0, 99, about=about),
            Field("Degrees", "degrees", 1, 4, start=(1, 2), about=about),
            Field(rating, "rating", 0, 99, about=about, when=lambda values, _: values["degrees"]),
        )
        stat = "Armor Rating" if counter == DAMAGE else "Disposition"
        return {"base": 4, "degrees": None, "rating": victim.sheet["stats"][stat]}, fields

    def amount(self, values: "Values") -> int:
        if values["degrees"] is None:
            return values["base"]
        return sifrp.damage(values["base"], values["degrees"], values["rating"])

    def absorbers(self, victim: "Character", counters: "list[int]", counter: int) -> "list[Field]":
        stats = victim.sheet["stats"]
        if counter == INFLUENCE:
            return [_counted("frustration", stats["Will"], counters[FRUSTRATION], "-1D")]
        endurance = stats["Endurance"]
        spare = endurance - counters[WOUNDS]
        return [
            _counted("injuries", endurance, counters[INJURIES], "-1 to rolls"),
            switch(
                "Wound",
                "wound",
                about="This wound would kill" if spare == 1 else "Stops it all, for -1D to rolls",
                stuck="No wound is needed" if spare > 0 else "Already dead of wounds",
            ),
        ]


HITS = SifrpHits()
