"""The scene in progress, followed through the log: who rolls together, turns and recovery."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from pocketdice.entry import CLOCK, COUNTERS, ROLL, SCENE, Entry
from pocketdice.game.roster import COPY
from tools.soak import rules
from tools.soak.deed import Deed, Group
from tools.soak.ledger import Ledger
from tools.soak.rules import Counters


class State(NamedTuple):
    number: int
    name: str
    round: int
    order: list[int]
    turn: int
    acted: int


class Scene:
    def __init__(self, ledger: Ledger, counts: Counter[str]) -> None:
        self.now = State(0, "", 0, [], 0, 0)
        self.cast: set[int] = set()  # everyone who has been in it
        self.totals: dict[int, int] = {}  # of initiative
        self._ledger = ledger
        self._counts = counts
        self._earlier: dict[tuple[int, int], State] = {}  # before each entry, by number and step
        self._initiative: dict[int, Entry] = {}
        self._left_in: Group | None = None  # the group in which someone last left

    def apply(self, deed: Deed) -> None:
        """Call before the ledger has the entry."""
        entry, now = deed.entry, self.now
        if entry.kind == SCENE:
            self._move_on(deed)
        elif entry.kind != CLOCK:
            due = (now.number, 0 if entry.initiative else now.round) if now.order else (0, 0)
            assert (entry.scene, entry.round) == due, f"the scene and round are {due}"
        if entry.initiative:
            self._initiative[entry.who.id] = entry
        if entry.kind == COUNTERS and entry.what.startswith("End of"):
            due = self._recovered(deed, entry.who.id)
            assert rules.named(entry.counters or []) == due, f"recovery leaves {due}"
            self._counts["recovery"] += 1

    def check_everyone(self, deeds: list[Deed]) -> None:
        """Call before the ledger has a group. Everyone rolls is for one whole side."""
        rolls = [one.entry for one in deeds if one.entry.kind == ROLL and one.entry.together]
        if not rolls or rolls[0].initiative:
            return
        deed, key = deeds[0], rolls[0].system.KEY
        for roll in rolls:
            due = rules.pool(deed.sheet(roll.who.id), roll.what)
            assert due.items() <= roll.setup.items(), f"their own dice are {due}"

        def able(one: int) -> bool:
            sheet, counters = deed.sheet(one), self._ledger.counters[one]
            scenes = [name for system, name in rules.RECOVERY if system == key]
            scenes = [self.now.name] if one in self.now.order else scenes
            if not sheet or any(rules.defeated(sheet, counters, name) for name in scenes):
                return False
            return bool(rules.pool(sheet, rolls[0].what))

        present = list(filter(able, self.now.order))
        sides = [{one for one in present if deed.sheet(one)["gm"] == gm} for gm in (False, True)]
        sides.append(set(filter(able, deed.players(key))))
        assert {roll.who.id for roll in rolls} in sides, f"the sides are {sides}"
        self._counts["roll of everyone"] += 1

    def _move_on(self, deed: Deed) -> None:
        entry, old = deed.entry, self.now
        order = list(entry.order)
        new = State(entry.scene, entry.what, entry.round, order, entry.who.id, entry.acted)
        assert new.number == old.number + (not old.order), "the scene has the wrong number"
        assert len(set(order)) == len(order), "someone is in the scene twice"
        assert not new.turn or order[new.acted - 1] == new.turn, "the turn is out of place"
        if not old.order:
            what = "begun"
            self._check_beginning(deed, new)
        elif not order:
            what = "ended"
            self._check_end(deed)
        elif self._initiative:
            what = self._check_initiative(deed, new)
        elif entry.undoes:
            what, due = "turn undone", self._earlier[entry.undoes.number, entry.undoes.first]
            assert new == due or not deed.sheet(due.turn), f"before the turn it was {due}"
        elif set(order) != set(old.order):
            what, self._left_in = "joined" if len(order) > len(old.order) else "left", deed.group
        elif deed.screen in ("Result", "MainMenu") or (deed.group == self._left_in and new.turn):
            what = "next turn"
            self._check_turn(deed, new)
        else:
            what = "turn picked or order changed"
        self._earlier[entry.number, entry.step] = old
        self._counts[f"scene: {what}"] += 1
        self.now = new
        self.cast = self.cast.union(order) if order else set()
        self.totals = {one: total for one, total in self.totals.items() if one in order}

    def _check_beginning(self, deed: Deed, new: State) -> None:
        key = deed.entry.system.KEY
        players = deed.players(key)
        assert not players or set(new.order) <= players, f"only {players} are there to play"
        assert len(new.order) == min(16, max(1, len(players))), f"{players} are there to play"
        away = any(one and one.get("away") and one["system"] == key for one in deed.sheets.values())
        self._counts["scene: begun without someone who is away"] += away
        self._earlier = {}

    def _check_initiative(self, deed: Deed, new: State) -> str:
        rolls, self._initiative = self._initiative, {}
        old, present = self.now, {one for one in self.now.order if deed.sheet(one)}
        late = present - set(self.totals)
        self.totals |= {one: roll.total for one, roll in rolls.items()}
        if set(rolls) == present:
            assert set(new.order) == present, "initiative is not everyone's"
            ranks = [
                (roll.total, roll.setup["test"], roll.setup["bonus"])
                for roll in map(rolls.__getitem__, new.order)
            ]
            assert ranks == sorted(ranks, reverse=True), f"initiative is out of order: {ranks}"
            return "initiative"
        assert set(rolls) == late, f"initiative is neither everyone's nor that of {late}"
        others = [[one for one in state.order if one in present - late] for state in (old, new)]
        assert others[0] == others[1], "a latecomer has changed the others' order"
        assert (old.turn, old.round) == (new.turn, new.round), "a latecomer has moved the turn"
        for first, second in pairwise(one for one in new.order if one in self.totals):
            slotted = {first, second} & (late - set(old.order[: old.acted]))
            assert not slotted or self.totals[first] >= self.totals[second], (
                f"a latecomer is out of place among {self.totals}"
            )
        return "latecomer"

    def _check_turn(self, deed: Deed, new: State) -> None:
        old = self.now
        assert not self._ledger.waiting or deed.group == self._left_in, "a blow was waiting"
        for at, one in list(enumerate(old.order * 2))[old.acted :]:
            sheet = deed.sheet(one)
            if sheet and not rules.defeated(sheet, self._ledger.counters[one], old.name):
                rounds, place = divmod(at, len(old.order))
                due = old._replace(turn=one, round=max(1, old.round + rounds), acted=place + 1)
                assert new == due, f"the next turn is {due}"
                return
        raise AssertionError("the next turn is nobody's")

    def _recovered(self, deed: Deed, character: int) -> Counters:
        cleared = rules.RECOVERY[deed.sheet(character)["system"], self.now.name]
        held = self._ledger.counters[character]
        return Counter({key: value for key, value in held.items() if key not in cleared})

    def _check_end(self, deed: Deed) -> None:
        for one in filter(deed.sheet, self.cast):
            due = Counter() if one >= COPY else self._recovered(deed, one)
            assert self._ledger.counters[one] == due, f"character {one} has not recovered"
