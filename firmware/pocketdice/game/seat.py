"""Who is about to roll, what, and against whom.

A set-up is worked out afresh from the sheets, the counters, the chosen roll and the target. The
player's changes lie over that base, each for as long as its input declares, and set() is the only
way to make one.
"""

from .. import const
from ..rules.system import CHOSEN, GIVEN, KEPT, ONE_GO, ONE_ROLL
from . import sheet as sheets

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from ..rules.conflict import SceneKind
    from ..rules.system import Setup, System
    from .character import Character

AIMED = "aimed"  # the life of a change to a target's numbers: one go, and it ends with that target
_LIVES = ONE_ROLL, AIMED, ONE_GO, CHOSEN, KEPT, GIVEN


class Seat:
    """Quick rolls in one system, or a character's."""

    changed: "dict[str, str]"  # the inputs that a change now lies over, with its life
    what: str  # a favourite, an ability or a specialty
    choice = ""  # the ability or specialty behind it
    target: "Character | None" = None  # kept through rolls that take none: see `opponent`
    opponent: "Character | None" = None  # the target, if this roll takes one
    answer = ""  # what the opponent meets the roll with, where there is a choice
    picked_answer = ""  # the same, if the player picked it
    insists = False  # a target was picked for this go, so it opposes even an unopposed favourite
    moved_on = True  # something was changed since the last roll
    entered: object = None  # the point in a scene at which the roll was last made to suit it

    def __init__(
        self,
        system: "System",
        character: "Character | None" = None,
        settings: "Mapping[str, int] | None" = None,
        what: str = "",
        chosen: "Setup | None" = None,
    ) -> None:
        """`what` and `chosen` are as for choose(). Without them it is the first roll."""
        self.system = system
        self.character = character
        self.id = character.id if character else 0
        self._settings = {} if settings is None else settings
        self._changes: dict[str, Setup] = {life: {} for life in _LIVES}
        self.what, self._changes[CHOSEN] = what, dict(chosen or {})
        self._last: dict[str, list[Any]] = {}  # by a counter's key: the last roll that harmed it
        self.choices = [""]
        self.setup: Setup = {}  # to be read only
        self.refresh()

    def set(self, name: str, value: "int | None") -> None:
        life, key, relative = self._filing(name)
        changes, shapes = self._changes[life], self.system.inputs[name].shapes
        self.moved_on = True
        changes.pop(key, None)
        if shapes:
            self._build()
        if value != self._base[name] and not (relative and value is None):
            changes[key] = value - self._base[name] if relative else value
        if shapes and key in changes:
            self._build()
        else:
            self._lay()

    def preview(self, changes: "Setup") -> "Setup":
        """The set-up with these values too, as far as the rules and the character allow."""
        setup = self.setup.copy()
        for name, value in changes.items():
            if value is not None or name not in self._aimed:
                setup[name] = value
        self._settle(setup)
        return setup

    def _settle(self, setup: "Setup") -> None:
        """Take out what cannot be paid for, and then what is void."""
        if who := self.character:
            who.rules.afford(who.sheet, who.counters, setup)
        self.system.settle(setup)

    def choose(self, what: str, chosen: "Setup | None" = None) -> None:
        self._end_go()
        self.what, self._changes[CHOSEN] = what, dict(chosen or {})
        self._build()

    def aim(self, target: "Character | None") -> None:
        self.target, self.insists, self.moved_on = target, True, True
        self.answer_with("")

    def answer_with(self, answer: str) -> None:
        self.picked_answer, self._changes[AIMED] = answer, {}
        self._build()

    def refresh(self) -> None:
        """Call when a sheet, the settings or anyone's counters may have changed."""
        if self.character:
            self.choices = sheets.choices(self.character.rules, self.character.sheet)
        if self.what in self.choices:
            self._build()
        else:
            self.choose(self.choices[0])

    def rolled(self) -> None:
        """End the changes that were for one roll. A kept value that was cut down stays so."""
        for name, value in list(self._changes[KEPT].items()):
            one = self.system.inputs.get(name)
            if one and not one.theirs and value != self.setup[name]:
                self.set(name, self.setup[name])
        harmed = self.character.conflict.harms(self.setup) if self.character else None
        if harmed is not None:
            self._last[self.system.COUNTERS[harmed].key] = [self.what, self._changes[CHOSEN].copy()]
        if self._changes[ONE_ROLL]:
            self._changes[ONE_ROLL] = {}
            self._lay()
        self.moved_on = False

    def enter(self, kind: "SceneKind") -> None:
        """Take up a roll that does harm in such a scene: the last, the first or the usual one."""
        who = self.character
        assert who
        last = self._last.get(self.system.COUNTERS[kind.counter].key)
        picked = self.what != self.choices[0] or self._changes[CHOSEN] or self.entered or last
        if picked and who.conflict.harms(self.setup) == kind.counter:
            return
        if last and last[0] in self.choices:
            self.choose(*last)
        else:
            best = [one["name"] for one in who.sheet["favourites"]] + sorted(
                who.sheet["specialties"]
            )
            harming = (what for what in best + self.choices if who.harms(what) == kind.counter)
            self.choose(next(harming, kind.opening))
        if who.conflict.harms(self.setup) != kind.counter:
            self.set("action", kind.action)

    def is_aimed(self, name: str) -> bool:
        """Whether the target's sheet gives this input."""
        return name in self._aimed

    def is_kept(self, name: str) -> bool:
        """Whether a fix of this input holds for later rolls too."""
        life = self._filing(name)[0]
        return life == KEPT or (life == CHOSEN and self.system.inputs[name].lasts == KEPT)

    def memory(self, holding: bool) -> "dict[str, Any]":
        """What recall() needs, as JSON. One go goes on only for someone still `holding` it."""
        memory = {"roll": self.what, "last": self._last, "entered": self.entered}
        for life in (AIMED, ONE_GO, CHOSEN, KEPT) if holding else (CHOSEN, KEPT):
            memory[life] = self._changes[life]
        if holding:
            memory.update(answer=self.picked_answer, insists=self.insists)
        return {key: value for key, value in memory.items() if value}

    def recall(self, memory: "dict[str, Any]", target: "Character | None") -> None:
        what = memory.get("roll", "")
        self.target, self.entered = target, memory.get("entered")
        self._last = dict(memory.get("last", {}))
        lives = [KEPT]
        if what in self.choices:
            self.what = what
            lives += [ONE_GO, CHOSEN, AIMED] if target else [ONE_GO, CHOSEN]
            self.picked_answer, self.insists = memory.get("answer", ""), memory.get("insists")
        for life in lives:
            self._changes[life] = dict(memory.get(life, {}))
        self._build()

    def _end_go(self) -> None:
        self.picked_answer, self.insists, self.moved_on = "", False, True
        for life in ONE_ROLL, AIMED, ONE_GO:
            self._changes[life] = {}

    def _filing(self, name: str) -> "tuple[str, str, bool]":
        """How long a change to this input lasts now, its key, and whether it is a difference."""
        one = self.system.inputs[name]
        key = "%s %d" % (name, self._base["action"]) if one.per_kind else name
        if name in self._aimed:
            return AIMED, key, True
        if one.adds and not self.character:  # a quick roll has no sheet to return to
            return KEPT, key, False
        life = self.system.lasts(one, self._base)
        if life == KEPT and name in self._own:  # a favourite's own number stands in for it
            life = CHOSEN
        return life, key, one.adds and bool(self.choice)

    def _build(self) -> None:
        """Work the base out afresh."""
        system, who, target = self.system, self.character, self.target
        base = self._base = dict(system.usual, **system.configured(self._settings))
        chosen = self._changes[CHOSEN]
        self._own = {one.name: chosen[one.name] for one in system.shaping if one.name in chosen}
        self._aimed, self.opponent, self.answer = {}, None, ""
        if who:
            self.choice, self._own = sheets.build(who.rules, who.sheet, self.what, self._own)
            if self._is_unopposed(who) and not (target and self.insists):
                theirs = {one.name: one.usual for one in system.INPUTS if one.theirs}
                self._own, target = dict(theirs, **self._own), None
        base.update(self._own)
        if who:
            base.update(who.rules.condition(who.sheet, who.counters, self.choice, base))
        if target and target.conflict.takes_target(base):
            self.opponent = target
            self.answer, self._aimed = target.meet(self.choice, base, self.picked_answer)
            base.update(self._aimed)
        self._lay()

    def _is_unopposed(self, who: "Character") -> bool:
        favourite = sheets.favourite_of(who.sheet, self.what)
        if not favourite or favourite.get("opposed"):
            return False
        return who.conflict.opposed(self._own) is False

    def _lay(self) -> None:
        """Put over the base the changes that apply to it."""
        base, setup, who = self._base, self.setup, self.character
        setup.update(base)
        self.changed = {}
        for life, changes in self._changes.items():
            for key, value in changes.items():
                name = key.split(" ")[0]
                present, present_key, relative = self._filing(name)
                if (present, present_key) == (life, key):
                    one = self.system.inputs[name]
                    setup[name] = one.within(base[name] + value) if relative else value
                    self.changed[name] = life
        self._settle(setup)
        if who and self.choice:
            for name, more in who.rules.BY_HAND.items():
                setup[more] = setup[name] - base[name]
