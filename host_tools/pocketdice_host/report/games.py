"""Each game's scenes and balances, and who rolled against whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from pocketdice.entry import FIX, REMOVAL, ROLL, SCENE
from pocketdice_host.log.event import Change, Character, Event
from pocketdice_host.log.story import Story
from pocketdice_host.report.luck import Record


def period(times: Iterable[int]) -> str:
    """The day or days that these times span, or "" for none."""
    times = list(times)
    days = [date.fromtimestamp(end(times)).isoformat() for end in (min, max) if times]
    return " to ".join(dict.fromkeys(days))


@dataclass(eq=False)
class Scene:
    number: int
    kind: str = ""  # such as "Fight"
    rounds: int = 0
    members: dict[int, Character | None] = field(default_factory=dict)  # by id; None if unnamed

    @property
    def title(self) -> str:
        return f"Scene {self.number}: {self.kind}" if self.kind else f"Scene {self.number}"

    @property
    def people(self) -> list[Character]:
        return list(dict.fromkeys(filter(None, self.members.values())))

    @property
    def unnamed(self) -> int:
        return list(self.members.values()).count(None)


class Scenes:
    """A scene is one through a new game, and has all who were ever in it."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._scenes: dict[tuple[int, int], Scene] = {}

    def meet(self, event: Event) -> Scene | None:
        """The event's scene, if any. Call it for each event in turn."""
        entry, key = event.entry, (event.log, event.entry.scene)
        if not entry.scene:
            return None
        if key not in self._scenes:
            self._scenes[key] = Scene(entry.scene)
            if entry.kind != SCENE and (earlier := self._story.scene_before(event)):
                self.meet(earlier)
        scene = self._scenes[key]
        if entry.kind == SCENE:
            scene.kind, scene.rounds = entry.what, entry.round
            members = dict(zip(entry.order, event.members, strict=True))
            scene.members = members | scene.members
        for number, character in (entry.who.id, event.who), (event.other_side.id, event.other):
            if number in scene.members:
                scene.members[number] = character
        return scene


@dataclass
class Ledger:
    """One character's balance of a pool such as Resolve, through one game."""

    who: Character
    balances: list[int]
    from_start: bool  # False if the archive lacks what came before the first change
    removed: bool = False


class Game:
    def __init__(self, device: str, number: int) -> None:
        self.device, self.number = device, number
        self.rolls = 0
        self.times: list[int] = []  # of its rolls, where known
        self.scenes: Counter[Scene] = Counter()  # how many rolls each had
        self.ledgers: defaultdict[str, list[Ledger]] = defaultdict(list)  # by the counter's label
        self._open: defaultdict[Character, dict[str, Ledger]] = defaultdict(dict)

    def add(self, event: Event, scene: Scene | None, changes: list[Change]) -> None:
        kind = event.entry.kind
        if kind == ROLL:
            self.rolls += 1
            if event.time is not None:
                self.times.append(event.time)
        if scene and kind in (ROLL, SCENE):
            self.scenes[scene] += kind == ROLL
        if kind == REMOVAL:
            for ledger in self._open.pop(event.who, {}).values():
                ledger.removed = True
        elif event.stands and kind != FIX:  # a roll's changes include those of its fixes
            for counter, before, after, _ in changes:
                if counter.spendable:
                    self._ledger(event.who, counter.label, before).balances.append(after)

    def _ledger(self, who: Character, label: str, balance: int | None) -> Ledger:
        own = self._open[who]
        if label not in own:
            own[label] = Ledger(who, [] if balance is None else [balance], balance is not None)
            self.ledgers[label].append(own[label])
        return own[label]


@dataclass
class Fared:
    """How one character did against another."""

    rolls: Record = field(default_factory=Record)
    dealt: Counter[str] = field(default_factory=Counter)  # by kind, such as "damage"
