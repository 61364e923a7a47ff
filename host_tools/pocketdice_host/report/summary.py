"""One pass over journal entries, gathering everything that the report shows.

Players undo and fix after seeing the dice, so leaving those rolls out, or taking them as
fixed, would bias every figure. Each die therefore counts once, when it was thrown, and each
result counts as first rolled, whatever became of it.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pocketdice.entry import FIX, ROLL, Entry
from pocketdice_host.hub.gm_screen import GmScreen, total_tells_of_target
from pocketdice_host.log.event import Character, Event
from pocketdice_host.log.story import Filter, Story
from pocketdice_host.report.games import Fared, Game, Scenes
from pocketdice_host.report.luck import Record, Results, exact

if TYPE_CHECKING:
    from pocketdice.rules.system import Die, Outcome, System


@dataclass
class Mismatch:
    device: str
    number: int
    fixed: bool
    who: str
    faces: list[list[int]]
    problem: str


def _result(total: int, success: bool | None) -> str:
    return f"{total}" if success is None else f"{total} ({'success' if success else 'failure'})"


def _misfit(entry: Entry, dice: "list[Sequence[Die]]") -> str:
    """What makes these faces impossible for these dice, if anything does."""
    for group, faces in zip(dice, entry.throws, strict=False):
        # A fix may keep dice that were thrown and are no longer called for.
        if len(faces) < len(group) or (len(faces) > len(group) and entry.kind == ROLL):
            return f"{len(faces)} faces for {len(group)} dice"
        for die, face in zip(group, faces, strict=False):
            if face not in die:
                return f"a {face} on a die that has no such face"
    return ""


def _disagreement(entry: Entry, outcome: "Outcome") -> str:
    logged = entry.total, entry.success
    scored = outcome["total"], outcome["success"]
    if logged == scored:
        return ""
    return f"logged as {_result(*logged)}, but the faces give {_result(*scored)}"


def _dice(entry: Entry) -> "list[Sequence[Die]]":
    system = entry.system
    return [system.dice(entry.setup, entry.throws, group) for group in range(system.GROUPS)]


def _by_kind(entry: Entry, dice: "list[Sequence[Die]]") -> "dict[tuple[int, Die], list[int]]":
    """The faces of each kind of die in each group."""
    found = defaultdict(list)
    for at, (group, faces) in enumerate(zip(dice, entry.throws, strict=False)):
        for die, face in zip(group, faces, strict=False):
            found[at, die].append(face)
    return found


class Summary:
    def __init__(self, story: Story, only: Filter, screen: GmScreen) -> None:
        """With `only.character`, what others did is read only for the harm that was dealt them."""
        self.screen = screen
        self.rolls = self.fixed = self.undone = self.without_odds = self.undated = 0
        self.secret = self.against_secret = 0
        self.games: dict[tuple[str, int], Game] = {}  # by device and number, oldest first
        self.faces: defaultdict[tuple[System, Die], Counter[int]] = defaultdict(Counter)
        self.results = Results()
        self.exported = Record()  # as the CSV has them: after fixes, undone rolls included
        self.standing: defaultdict[Character, Record] = defaultdict(Record)  # without those
        self.targets: defaultdict[Character, defaultdict[Character, Fared]]  # by roller and target
        self.targets = defaultdict(lambda: defaultdict(Fared))
        self.mismatches: list[Mismatch] = []
        scenes, wanted = Scenes(story), story.wanted(only)
        for event in story.events(replace(only, character=None)):
            entry, final, scene = event.entry, event.final, scenes.meet(event)
            if final.other and wanted(final.other_side.name):
                for dealer, _, kind, amount in event.harms():
                    if dealer:
                        self.targets[dealer][event.who].dealt[kind] += amount
            if not wanted(entry.who.name):
                continue
            key = event.device, entry.game
            if key not in self.games:
                self.games[key] = Game(*key)
            self.games[key].add(event, scene, screen.changes(event))
            if entry.kind == ROLL:
                self._roll(event)
            elif entry.kind == FIX:
                self._rescore(event, _dice(entry))

    def _roll(self, event: Event) -> None:
        entry, final = event.entry, event.final
        self.rolls += 1
        self.undone += event.undone
        self.undated += event.time is None
        self.fixed += final is not event
        if final.other and event.stands:
            self.targets[event.who][final.other].rolls.add(final.entry.success)
        dice, standing = _dice(entry), self.standing[event.who]
        outcome = self._rescore(event, dice)
        who, target = self.screen.sides(event)
        if who.secret:
            self.secret += 1
            return
        self.against_secret += target.secret
        self.exported.add(final.entry.success)
        standing.add(None if event.undone else final.entry.success)
        if outcome is None:
            return
        self._count_faces(event, dice)
        if not (odds := exact(entry.system, tuple(entry.setup.items()))):
            self.without_odds += 1
        elif not (target.secret and total_tells_of_target(entry)):
            pool, chance = odds[0], None if target.secret else odds[1]
            self.results.add(event.who, pool, chance, outcome["total"], bool(outcome["success"]))

    def _rescore(self, event: Event, dice: "list[Sequence[Die]]") -> "Outcome | None":
        """The outcome that the faces give, unless they are impossible. Notes any mismatch."""
        entry = event.entry
        problem = _misfit(entry, dice)
        outcome = None if problem else entry.system.score(entry.setup, entry.throws)
        if outcome:
            problem = _disagreement(entry, outcome)
        if problem:
            faces = entry.throws
            if any(side.secret for side in self.screen.sides(event)):
                faces, problem = [], "it involves the GM's secrets, which --reveal shows"
            roll = entry.roll or entry.number, entry.kind == FIX
            self.mismatches.append(Mismatch(event.device, *roll, entry.who.name, faces, problem))
        return outcome

    def _count_faces(self, roll: Event, dice: "list[Sequence[Die]]") -> None:
        """A die once seen falls the same way in every fix, so each kind's longest run has all."""
        thrown = _by_kind(roll.entry, dice)
        for fix in roll.fixes:
            if not _misfit(fix.entry, dice := _dice(fix.entry)):
                for kind, faces in _by_kind(fix.entry, dice).items():
                    thrown[kind] = max(thrown[kind], faces, key=len)
        # The first group is the roller's own. Any other may be the target's.
        only_own = any(self.screen.sides(each)[1].secret for each in (roll, *roll.fixes))
        for (group, die), faces in thrown.items():
            if not (group and only_own):
                self.faces[roll.entry.system, die].update(faces)
