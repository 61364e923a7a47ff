"""The table: who holds the device, their rolls, and the changes to everyone's sheets."""

from .. import const
from ..entry import COUNTERS, ROLL, SCENE, SHEET
from ..rules import SYSTEMS
from ..store.journal import FULL
from .character import Character
from .cup import Cup
from .ledger import Ledger
from .past import Change, Roll
from .roster import COPY, as_copy
from .seat import Seat

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from ..entry import Entry, Who
    from ..rng.generator import Generator
    from ..rules.sheet import Sheet
    from ..rules.system import Outcome, System
    from ..store.journal import Journal
    from .ledger import Scene
    from .past import Group, Turn
    from .roster import Roster

_UNDO_DEPTH = const(6)


def seat_file(system: "System", character: int) -> str:
    return "seats/%s" % (character or system.KEY)


def score(entry: "Entry", who: "Character | None", before: "list[int]", outcome: "Outcome") -> None:
    """Give a roll's entry its result, the roller's counters after it, and any blow it deals."""
    entry.total, entry.success = outcome["total"], outcome["success"]
    if who:
        after = who.rules.book(who.sheet, before, outcome)
        if after != before or after != who.counters:
            entry.counters, entry.full = after, who.full()
        counter = who.conflict.harms(entry.setup) if entry.target.id else None
        if counter is not None:
            entry.counter, entry.amount = counter, outcome.get(who.system.COUNTERS[counter].key, 0)
            entry.waits = entry.amount > 0


class Table:
    seat: Seat
    changed = False  # the set-up differs from the saved one

    def __init__(
        self, journal: "Journal", roster: "Roster", rng: "Generator", resume: bool = True
    ) -> None:
        self.journal = journal
        self.roster = roster
        self.ledger = Ledger(journal)
        self.cup = Cup(rng)
        self.past: list[Roll | Group | Change | Turn] = []
        self._resume(*(journal.states.restore("setup") if resume else (None, [])))

    def _resume(self, saved: "Any", later: "list[Entry]") -> None:
        """Seat whoever held the device, from the saved set-up and the entries made after it."""
        roll = None
        if isinstance(saved, list) or (not saved and later and later[0].format == 1):
            from .old_documents import holder_of

            saved, roll = holder_of(saved, later, self.journal)
        saved = saved or {"system": 0, "holder": 0}
        system, who = SYSTEMS[saved["system"]], self._read(saved["holder"])
        self.seat = Seat(
            system, who if who and who.system is system else None, self.roster.settings
        )
        if self.seat.id == saved["holder"]:
            self._recall(saved)
            if roll and roll.what in self.seat.choices:
                self.repeat(roll)
        # The power may have gone between the passing of a turn and the saving of the set-up.
        passed = any(entry.kind == SCENE for entry in later)
        turn = self.character(self.ledger.scene.turn) if passed else None
        if turn:
            self.sit(turn.system, turn)

    def step(self) -> bool:
        """Read a sheet's name, or tell the log of a sheet that it has never been told of."""
        roster = self.roster
        if roster.unwritten or not roster.unlogged:
            return roster.step()
        number = min(roster.unlogged)
        sheet = roster.sheet(number)
        roster.unlogged.remove(number)
        if sheet:
            self.put(number, sheet)
        return True

    # Who is there

    @property
    def scene(self) -> "Scene | None":
        return self.ledger.scene if self.ledger.scene.order else None

    def game(self) -> str:
        """The key of the system in play: the scene's, the holder's, or one that has characters."""
        keys = [self.roster.known(number).system for number in self.ledger.scene.order]
        played = self.roster.systems()
        return ([key for key in keys + [self.seat.system.KEY] + played if key in played] + [""])[0]

    def company(self) -> "list[str]":
        """The names that a shortened name must not be taken for."""
        return [self.roster.name_of(n) for n in self.ledger.scene.order] or self.roster.names()

    def character(self, number: int, at_hand: "Character | None" = None) -> "Character | None":
        """If someone `at_hand` is a copy of the same character, no sheet has to be read."""
        return self.seat.character if number == self.seat.id else self._read(number, at_hand)

    def target(self, number: int, at_hand: "Character | None" = None) -> "Character | None":
        """The same as someone to aim at, who may need no favourites, the bulk of a large sheet."""
        known = self.seat.target
        if known and known.id == number:
            return known
        known = self._read(number, at_hand or known)
        if known and not known.conflict.DEFENCES:
            known.sheet["favourites"] = []
        return known

    def find(self, who: "Who") -> int:
        """The id that someone in the log has now, or 0 if they are gone."""
        for number in list(self.roster.everyone()) + self.ledger.scene.order:
            same_copy = number // COPY == who.id // COPY
            if who.id and same_copy and self.roster.known(number).person == who.person:
                return number
        return 0

    def rivals(self) -> "list[int]":
        """Whom the holder can aim at: the scene if they are in it, with the other side first."""
        seat, roster, order = self.seat, self.roster, self.ledger.scene.order
        ours, ranked = roster.known(seat.id), []
        for number in order if seat.id in order else roster.everyone():
            theirs = roster.known(number)
            present = number in order or not theirs.away
            if theirs.system == ours.system and number != seat.id and present:
                ranked.append((theirs.gm == ours.gm, theirs.name, number))
        return [number for _, _, number in sorted(ranked)]

    def _read(self, number: int, at_hand: "Character | None" = None) -> "Character | None":
        if not number or (number >= COPY and number not in self.ledger.scene.order):
            return None
        if at_hand and number >= COPY and at_hand.id % COPY == number % COPY:
            sheet = dict(at_hand.sheet, name=self.roster.name_of(number))
        else:
            sheet = self.roster.sheet(number)
        return Character(number, sheet.copy(), self.ledger.counters) if sheet else None

    # Seats

    def sit(self, system: "System", character: "Character | None" = None) -> None:
        """Hand the device to a character, or to quick rolls. Each finds their own set-up again."""
        number, old = character.id if character else 0, self.seat
        if (old.system.KEY, old.id) != (system.KEY, number):
            self.roster.write(seat_file(old.system, old.id), self._memory(False))
            self.cup.empty()
            self.seat = Seat(system, character, self.roster.settings)
            memory = self._left_by(number)
            if number >= COPY and not memory:  # a new copy takes up its original's weapon
                memory = dict(self._left_by(number % COPY), target=None, entered=None)
            self._recall(memory)
            self.changed = True

    def _left_by(self, number: int) -> "dict[str, Any]":
        memory = self.roster.read(seat_file(self.seat.system, number)) or {}
        if isinstance(memory, list):
            from .old_documents import seat_of

            memory = seat_of(memory, self.seat.system, number, False)
        return memory

    def _memory(self, holding: bool) -> "dict[str, Any]":
        return dict(self.seat.memory(holding), target=self._mark(self.seat.target))

    def _mark(self, target: "Character | None") -> "list[int] | None":
        """Ids are used again: by a new character, and by the copies in each scene."""
        if not target:
            return None
        return [target.id, target.who.person, self.ledger.scene.number if target.id >= COPY else 0]

    def _recall(self, memory: "dict[str, Any]") -> None:
        mark = memory.get("target")
        target = self.target(mark[0]) if mark else None
        there = target and target.system is self.seat.system and not target.sheet["away"]
        self.seat.recall(memory, target if there and self._mark(target) == mark else None)
        self.fit_to_scene()

    def fit_to_scene(self) -> None:
        """Someone in the scene aims only within it, and comes to it and their first turn armed."""
        seat, scene = self.seat, self.ledger.scene
        if seat.character and seat.id in scene.order:
            point = [scene.number, scene.turn == seat.id or seat.entered == [scene.number, True]]
            if seat.entered != point:
                seat.enter(seat.character.scene_kind(scene.name))
                seat.entered, self.changed = point, True
            if seat.target and seat.target.id not in scene.order:
                seat.aim(None)
                self.changed = True

    def save_setup(self) -> None:
        def state() -> "dict[str, Any]":
            system = SYSTEMS.index(self.seat.system)
            return dict(self._memory(True), system=system, holder=self.seat.id)

        self.changed = False
        self.journal.states.save("setup", state)

    # Rolls

    def upcoming(self, seat: Seat) -> Roll:
        """The roll that this seat would make now. Nobody may see it until it is taken."""
        who, system = seat.character, seat.system
        before = who.counters if who else []
        throw = self.cup.peek(system, seat.setup)
        entry = self.ledger.entry(ROLL, who, seat.what)
        entry.system_number, entry.changed = SYSTEMS.index(system), system.bits(seat.changed)
        entry.setup, entry.throws = throw.setup, throw.throws
        entry.number, entry.saved = self.journal.number + 1, self.journal.level != FULL
        if seat.opponent:
            entry.target, entry.answer = seat.opponent.who, seat.answer
        score(entry, who, before, throw.outcome)
        return Roll(entry, throw.outcome, before, seat.choice)

    def is_upcoming(self, roll: Roll) -> bool:
        return roll.outcome is self.cup.peek(self.seat.system, self.seat.setup).outcome

    def roll(self) -> Roll:
        assert not self.ledger.waiting
        seat, roll = self.seat, self.upcoming(self.seat)
        self.cup.take(seat.system, seat.setup)
        self.ledger.add(roll.entry)
        self.remember(roll)
        roll.moved_on = seat.moved_on
        if self.changed or seat.moved_on:
            self.save_setup()
        seat.rolled()
        if roll.entry.counters:
            seat.refresh()
        return roll

    def repeat(self, entry: "Entry") -> None:
        """Set a logged roll up again for the holder."""
        from .repeat import repeat

        number = self.find(entry.target)
        repeat(
            self.seat, entry, self.target(number) if number and number in self.rivals() else None
        )
        self.changed = True

    def remember(self, step: "Roll | Group | Change | Turn") -> None:
        self.past.append(step)
        self.forget_oldest()

    def forget_oldest(self) -> None:
        """Keep as many steps of Undo as _UNDO_DEPTH. A fix is a step, but goes with its roll."""
        steps = [1 + len(step.earlier) if isinstance(step, Roll) else 1 for step in self.past]
        while sum(steps[1:]) >= _UNDO_DEPTH:
            del self.past[0], steps[0]

    def last_roll(self) -> "Roll | None":
        """The holder's roll, while it can still be fixed: nothing has happened since."""
        roll, seat = self.past[-1] if self.past else None, self.seat
        if not isinstance(roll, Roll):
            return None
        whose = roll.entry.who.id, roll.entry.system_number
        return roll if whose == (seat.id, SYSTEMS.index(seat.system)) else None

    # Characters

    def set_counters(
        self, who: Character, counters: "list[int]", why: str, visit: object = None
    ) -> None:
        """Changes with the same `visit` are undone together."""
        if counters != who.counters:
            entry = self.ledger.entry(COUNTERS, who, why, counters)
            change = self.past[-1] if self.past else None
            if not (visit and isinstance(change, Change) and change.visit is visit):
                change = Change(entry, who.counters)
                self.remember(change)
            change.visit, change.last = visit, entry
            self.ledger.add(entry)
            self.seat.refresh()

    def put(self, number: int, sheet: "Sheet", now: bool = False) -> Character:
        """Store a changed sheet, or with number 0 a new one."""
        roster = self.roster
        if number:
            known = roster.known(number)
            sheet = dict({"person": known.person, "away": known.away}, **sheet)
        else:
            sheet = dict({"person": roster.new_person(sheet["name"]), "away": False}, **sheet)
            struck = [self.ledger.waiting.victim] if self.ledger.waiting else []
            number = roster.vacancy(list(self.ledger.counters) + self.ledger.scene.cast + struck)
            roster.erase("seats/%d" % number)  # a power cut may have left it behind
        if sheet["gm"]:
            sheet["away"] = False  # only a player can be
        roster.put(number, sheet, now)
        for known in self.seat.character, self.seat.target:
            if known and known.id % COPY == number:
                known.sheet = as_copy(sheet, known.id)
                self.seat.refresh()
        who = Character(number, sheet, self.ledger.counters)
        self.announce(who)
        return who

    def announce(self, who: Character) -> None:
        """Log what the computer needs of a sheet. Even a full log takes that, for its secrets."""
        entry = self.ledger.entry(SHEET, who, "", who.counters)
        entry.full, entry.away = who.limits(), who.sheet["away"]
        self.ledger.add(entry, True)
