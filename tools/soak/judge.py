"""Compares what the device's witness reports with what is on its flash. A method an event."""

from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path
from typing import Any

from pocketdice.entry import ROLL, Entry
from pocketdice.game.ledger import Waiting
from pocketdice.rules import SYSTEMS
from pocketdice.store import reading
from pocketdice.store.journal import Journal
from pocketdice.store.segments import FOLDER
from tests.support.littlefs import LittleFiles
from tools.soak import rules
from tools.soak.deed import Deed
from tools.soak.ledger import Ledger
from tools.soak.scene import Scene, State

KINDS = "roll", "fix", "undo", "change of counters", "new game", "clock", "blow", "scene"
KINDS += "healing", "decline", "sheet", "removal", "wait"
THEIRS = {one.name for system in SYSTEMS for one in system.INPUTS if one.theirs}


class Judge:
    def __init__(self, image: Path) -> None:
        self.image = image
        self.counts: Counter[str] = Counter()
        self.places: set[str] = set()
        self.weights: list[int] = []
        self.presses = self.free = self.most_used = 0
        self._ledger = Ledger(self.counts)
        self._scene = Scene(self._ledger, self.counts)
        self._sheets: dict[str, Any] = {}
        self._meddlers: set[int] = set()  # who has ever changed a target's numbers by hand
        self._segments: dict[int, bytes] = {}  # the log at the last check
        self._number = self._power_ons = 0
        self._cut = False
        # Since the last check:
        self._entries: list[Deed] = []
        self._stored = 0  # how many of those a power cut may no longer take
        self._shown: dict[int, tuple[int, list[list[int]]]] = {}
        self._versions: dict[str, list[Any]] = defaultdict(lambda: [None])

    def entry(self, digits: str, saved: bool, now: int, *circumstances: Any) -> None:
        data = bytes.fromhex(digits)
        entry = reading.decode(data)
        group, meddled = (self._power_ons, now), entry.who.id in self._meddlers
        self._entries.append(
            Deed(entry, data, saved, group, *circumstances, sheets=self._sheets, meddled=meddled)
        )

    def changed(self, character: int, name: str | None) -> None:
        """They have pressed up or down on the field of this input."""
        if name in THEIRS:
            self._meddlers.add(character)

    def shown(self, number: int, total: int, throws: list[list[int]]) -> None:
        self._shown[number] = total, throws

    def _last_rolls(self) -> list[Entry]:
        """Those that the last press made."""
        group = self._entries[-1].group
        return [d.entry for d in self._entries if d.group == group and d.entry.kind == ROLL]

    def ranked(self, totals: list[tuple[int, int]]) -> None:
        """The order of turns is on the screen, with each character's total but not their dice."""
        for roll in self._last_rolls():
            self.shown(roll.number, dict(totals)[roll.who.id], roll.throws)

    def listed(self, rows: list[tuple[str, str]]) -> None:
        """So are the names, totals and verdicts of Everyone rolls."""
        for roll, (name, result) in zip(self._last_rolls(), rows, strict=True):
            total, _, verdict = result.partition(": ")
            due = roll.who.name, {None: "", True: "passes", False: "fails"}[roll.success]
            assert (name, verdict) == due, f"the list has {name} {result}, not {due}"
            self.shown(roll.number, int(total), roll.throws)

    def passives(self, choice: str, total: int, rows: list[tuple[str, str]]) -> None:
        sheets = {sheet.get("name"): sheet for sheet in self._sheets.values() if sheet}
        for name, result in rows:
            passive = rules.passive(sheets.get(name) or sheets[name.rpartition(" ")[0]], choice)
            due = f"{passive}: {'beaten' if total >= passive else 'not beaten'}"
            assert result == due, f"{name}'s passive {choice} reads {result}, not {due}"
            self.counts["passive result"] += 1

    def gave_up(self, word: str, screen: str) -> None:
        self.counts["errand given up"] += 1

    def idle(self) -> None:
        self._stored = len(self._entries)

    def edit(self, name: str, value: object) -> None:
        self._versions[name].append(value)
        self._sheets = self._sheets | {name: value}
        self.counts["setting" if name == "settings" else "sheet edit"] += 1

    def written(self) -> None:
        for versions in self._versions.values():
            del versions[:-1]

    def reached(self, place: str) -> None:
        self.places.add(place)

    def spare(self, free: int) -> None:
        self.free = free

    def heap(self, presses: int, used: int) -> None:
        self.presses = presses
        self.most_used = max(self.most_used, used)

    def weighed(self, used: int) -> None:
        self.weights.append(used)

    def crash(self, trace: str) -> None:
        raise AssertionError(f"the app crashed:\n{trace}")

    def off(self, presses: int, cut: str) -> None:
        self.counts["press"] += presses
        self._power_ons += 1
        self._cut = bool(cut)
        if cut:
            self.counts[f"cut in {cut}"] += 1
            flying = {KINDS[deed.entry.kind] for deed in self._entries[self._stored :]}
            groups = Counter(deed.group for deed in self._entries[self._stored :])
            flying |= {"group of entries" for size in groups.values() if size > 1}
            for name, versions in self._versions.items():
                if len(versions) > 1:
                    flying.add("setting" if name == "settings" else "sheet edit")
            self.counts.update(f"cut with this in flight: {kind}" for kind in flying)

    def check(self, problems: list[str], *believed: Any) -> None:
        """The device stands still, and says what it believes."""
        assert not problems, f"the device reports {problems}"
        journal = Journal(LittleFiles(self.image.read_bytes()), bytes, int)
        assert not journal.problems, journal.problems
        for _, group in groupby(self._logged(self._read(journal)), lambda deed: deed.group):
            self._follow_group(list(group))
        assert len(self._shown) <= self._cut * len(self._entries), f"lost rolls: {self._shown}"
        self._compare(*believed)
        for name, versions in self._versions.items():
            stored = journal.documents.load(name)
            allowed = versions if self._cut else versions[-1:]
            assert stored in allowed, f"{name} is {stored}, not one of {allowed}"
            versions[:] = [stored]
        self._sheets = {name: versions[0] for name, versions in self._versions.items()}
        self._entries, self._shown = [], {}
        self._stored, self._cut = 0, False

    def _compare(self, counters: list[Any], scene: dict[str, Any], waiting: list[Any]) -> None:
        believed = {character: rules.named(held) for character, held in counters}
        due = {one: held for one, held in self._ledger.counters.items() if any(held.values())}
        assert believed == due, f"the device has counters {believed}, and the log gives {due}"
        state = State(*(scene[name] for name in State._fields))
        now = self._scene.now, self._scene.cast, self._scene.totals
        assert (state, set(scene["cast"]), dict(scene["totals"])) == now, f"the scene is not {now}"
        waits = self._ledger.waiting
        blow = waits and (waits[0], waits[1][0], waits[1][2])
        held = Waiting(*waiting) if waiting else None
        assert blow == (held and (held.roll, held.victim, held.amount)), f"{waits} is waiting"
        self.counts["blow waiting after a cut"] += bool(waits and self._cut)

    def _read(self, journal: Journal) -> bytes:
        """The bytes added to the log since the last check. The earlier ones must be unchanged."""
        segments: dict[int, bytes] = defaultdict(bytes)
        last, offset = divmod(journal.shelved, 1 << 16)
        for number in range(journal.segments.first, last + 1):
            segments[number] = journal.files.read(f"{FOLDER}/{number}") or b""
        segments[last] = segments[last][:offset] + journal.tail
        for number, old in self._segments.items():
            if number >= journal.segments.first and segments[number]:
                assert segments[number].startswith(old), f"segment {number} has changed"
            else:
                dropped = journal.pulled >> 16 > number or "Log full" in self.places
                assert dropped or not old, f"segment {number} has gone without being pulled"
                self.counts["segment reclaimed"] += bool(old)
        new = b"".join(data[len(self._segments.get(n, b"")) :] for n, data in segments.items())
        self._segments = segments
        return new

    def _logged(self, new: bytes) -> list[Deed]:
        """Take the entries that count out of those witnessed: `new` must be exactly those."""
        deeds, at = [], 0
        for deed in self._entries:
            if deed.saved and not new.startswith(deed.data, at):
                break
            at += len(deed.data) * deed.saved
            self.counts["entry marked as not saved"] += not deed.saved
            deeds.append(deed)
        assert at == len(new), f"the log has bytes that nobody put there: {new[at:][:80].hex()}"
        del self._entries[: len(deeds)]
        if self._entries:
            lost = self._entries[0]
            about = vars(lost.entry)
            assert self._cut and len(deeds) >= self._stored, f"the log has lost {about}"
            assert not deeds or deeds[-1].group != lost.group, f"a cut split a group at {about}"
            self.counts["entry cut off before it was stored"] += len(self._entries)
        return deeds

    def _follow_group(self, deeds: list[Deed]) -> None:
        deed = deeds[0]
        try:
            self._scene.check_everyone(deeds)
            for deed in deeds:
                self._follow(deed)
            self._ledger.settle()
        except AssertionError as error:
            raise AssertionError(f"{error}: on {deed.screen!r}, {vars(deed.entry)}") from None

    def _follow(self, deed: Deed) -> None:
        entry = deed.entry
        self.counts[KINDS[entry.kind]] += 1
        if entry.kind == ROLL:
            self._number += 1
            assert entry.number == self._number, f"roll {self._number} was due"
            shown = self._shown.pop(entry.number, None)
            assert shown == (entry.total, entry.throws), f"the screen had {shown}"
            self.counts[f"roll of {entry.system.KEY}"] += 1
        self._scene.apply(deed)
        self._ledger.apply(deed)
