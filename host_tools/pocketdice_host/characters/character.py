"""A character on the host: shown, compared, and written as a file."""

from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any

from pocketdice.game import sheet as sheets
from pocketdice.game.character import Character as InPlay
from pocketdice_host.characters import favourites
from pocketdice_host.characters.values import identity, title
from pocketdice_host.userfile import fold

if TYPE_CHECKING:
    from pocketdice.rules.sheet import Sheet, SheetRules
    from pocketdice.rules.system import System

Facts = dict[str, Any]


@dataclass
class Character:
    sheet: "Sheet"
    counters: list[int] | None = None  # None: the file says nothing about wounds or Resolve
    id: int = 0  # on the device
    stamp: str = ""  # in a pulled file: which version of the sheet it started from

    @property
    def name(self) -> str:
        return self.sheet["name"]

    @property
    def key(self) -> str:
        return identity(self.name)

    @property
    def system(self) -> "System":
        return sheets.system_of(self.sheet["system"])

    @property
    def rules(self) -> "SheetRules":
        return sheets.rules_of(self.system)

    def derived(self) -> dict[str, int]:
        return dict(self.rules.derived(self.sheet["stats"]))

    def in_play(self) -> InPlay:
        """The character as the device holds them. With no [state], they are fresh."""
        return InPlay(self.id, self.sheet, {self.id: self.counters or []})

    def sent(self) -> "Sheet":
        """The sheet without the stats that have their usual value, which the device fills in."""
        usual = {name: value for name, value, _, _ in self.rules.STATS}
        stats = {name: n for name, n in self.sheet["stats"].items() if n != usual[name]}
        return self.sheet | {"stats": stats}

    def fresh_state(self) -> dict[str, int]:
        limits = zip(self.system.COUNTERS, self.in_play().limits(), strict=True)
        return {one.label: limit if one.left else 0 for one, limit in limits}

    def state(self) -> dict[str, int]:
        """The counters as the table speaks of them: Health left, wounds taken.

        Lowering a sheet leaves its counters, so wounds can pass its limits and Health be negative.
        """
        fresh = self.fresh_state()
        state = {}
        for one, n in zip(self.system.COUNTERS, self.counters or (), strict=False):
            shown = fresh[one.label] - n if one.left else n
            state[one.label] = bool(n) if (one.least, one.most) == (0, 1) else shown
        return state

    def condition(self) -> dict[str, int]:
        """What differs from the state of a fresh character, as the device shows it."""
        who = self.in_play()
        counters = enumerate(self.system.COUNTERS)
        return {one.label: who.shown(at) for at, one in counters if who.counters[at]}

    def facts(self) -> Facts:
        """The sheet as one flat table, without the differences that reading a file evens out."""

        def even(choice: str) -> str:
            return ": ".join(map(title, choice.split(": ", 1)))

        facts = {key: self.sheet[key] for key in ("system", "gm")} | self.sheet["stats"]
        facts["name"] = " ".join(self.name.split())
        facts |= {even(name): rank for name, rank in self.sheet["specialties"].items()}
        facts |= {f"flaw in {name}": dice for name, dice in self.sheet.get("flaws", {}).items()}
        for favourite in favourites.tables(self.sheet):
            name = " ".join(favourite.pop("name").split())
            if "roll" in favourite:
                favourite["roll"] = even(favourite["roll"])
            facts[f"favourite {name}"] = ", ".join(f"{k} {v}" for k, v in favourite.items())
        return facts


def told_apart(sheet: "Sheet") -> "Sheet":
    """The sheet, with a number after any specialty whose name a file could not tell from another's.

    The first release's editor allowed Long Blades beside Long blades.
    """
    names: dict[str, str] = {}
    for old in sorted(sheet["specialties"]):
        ability, name = old.split(": ", 1)
        stem = name[: sheets.LONGEST_NAME - len(f" {sheets.MOST_SPECIALTIES}")].strip()
        numbered = (f"{ability}: {stem} {n}" for n in count(2))
        others = {fold(other) for other in sheet["specialties"]}
        taken = {fold(new) for new in names.values()}
        names[old] = old
        if fold(old) in taken:
            names[old] = next(new for new in numbered if fold(new) not in taken | others)
    return sheet | {
        "specialties": {names[old]: rank for old, rank in sheet["specialties"].items()},
        "favourites": [
            favourite | {"roll": names.get(favourite["roll"], favourite["roll"])}
            for favourite in sheet["favourites"]
        ],
    }


def differences(old: Facts, new: Facts) -> list[str]:
    return [key for key in old | new if old.get(key) != new.get(key)]
