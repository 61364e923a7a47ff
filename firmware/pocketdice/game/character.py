"""A character in play: a sheet, and the counters that play has left on it."""

from .. import const
from ..entry import Who
from . import sheet as sheets

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..rules.conflict import SceneKind
    from ..rules.sheet import Sheet
    from ..rules.system import Setup


class Character:
    def __init__(self, number: int, sheet: "Sheet", counters: "dict[int, list[int]]") -> None:
        """`counters` is everyone's, by id, so that a change to them shows here at once."""
        self.id = number
        self.sheet = sheet
        self.system = sheets.system_of(sheet["system"])
        self.rules = sheets.rules_of(self.system)
        self.conflict = sheets.conflict_of(self.system)
        self._counters = counters

    @property
    def name(self) -> str:
        return self.sheet["name"]

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.sheet["gm"], self.sheet["person"])

    @property
    def counters(self) -> "list[int]":
        """Those that a system has gained since they were stored are 0."""
        held = self._counters.get(self.id, [])
        return held + [0] * (len(self.system.COUNTERS) - len(held))

    def limits(self, counters: "list[int] | None" = None) -> "list[int]":
        return list(self.rules.limits(self.sheet, counters or self.counters))

    def full(self) -> "list[int]":
        """Full Health, and the same for each other counter that is shown as what is left."""
        return [limit for limit, one in zip(self.limits(), self.system.COUNTERS) if one.left]

    def left(self, at: int, counters: "list[int] | None" = None) -> int:
        """How much more a counter can take."""
        counters = counters or self.counters
        return max(0, self.limits(counters)[at] - counters[at])

    def shown(self, at: int, counters: "list[int] | None" = None) -> int:
        """A counter as players say it."""
        counters = counters or self.counters
        return self.left(at, counters) if self.system.COUNTERS[at].left else counters[at]

    def defeated(self, at: int, counters: "list[int] | None" = None) -> bool:
        """Whether they are out of a conflict that is fought on this counter."""
        counters = counters or self.counters
        return not self.left(at, counters) or self.is_dead(counters)

    def is_dead(self, counters: "list[int]") -> bool:
        fatal = [at for at, counter in enumerate(self.system.COUNTERS) if counter.fatal]
        return any(not self.left(at, counters) for at in fatal)

    def scene_kind(self, name: str) -> "SceneKind":
        return [kind for kind in self.conflict.SCENES if kind.name == name][0]

    def nearest(self, choice: str) -> str:
        """A specialty in whatever letter case the sheet has it, or else its ability."""
        wanted = choice.lower()
        held = [name for name in self.sheet["specialties"] if name.lower() == wanted]
        return held[0] if held else choice.split(":")[0]

    def harms(self, what: str) -> "int | None":
        """The counter that one of their rolls harms, as it stands on the sheet."""
        inputs = sheets.build(self.rules, self.sheet, what, {})[1]
        return self.conflict.harms(dict(self.system.usual, **inputs))

    def answers(self, setup: "Setup") -> "list[str]":
        """What they can meet this roll with, starting with any favourite attacks that apply."""
        defended = setup.get("action") in self.conflict.DEFENCES
        names = [favourite["name"] for favourite in self.sheet["favourites"] if defended]
        return [n for n in names if self.harms(n) is not None] + self.rules.choices(self.sheet)

    def meet(self, choice: str, setup: "Setup", picked: str = "") -> "tuple[str, Setup]":
        """What they answer a roll with, which may have been `picked`, and the inputs they set."""
        sheet, counters, theirs = self.sheet, self.counters, {}
        answer = self.conflict.usual_answer(sheet, choice, setup)
        if answer:
            answers = self.answers(setup)
            if picked in answers:
                answer = picked
            elif sheets.favourite_of(sheet, answers[0]):
                answer = answers[0]
            theirs = self.system.usual.copy()
            plain = {"action": theirs["action"]} if "action" in theirs else {}
            shape = {} if sheets.favourite_of(sheet, answer) else plain
            ability, inputs = sheets.build(self.rules, sheet, answer, shape)
            theirs.update(inputs)
            theirs.update(self.rules.condition(sheet, counters, ability, theirs))
            self.rules.afford(sheet, counters, theirs)
        return answer, self.conflict.aim(sheet, counters, theirs, setup)
