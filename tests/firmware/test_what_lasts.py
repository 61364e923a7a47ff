"""In random play, a set-up equals a fresh one but for changes that the screen shows or lists.

The lives of changes are followed here by the fields' labels, from the presses alone.
"""

from collections import defaultdict

import pytest

from pocketdice.game.seat import Seat
from pocketdice.rules import pool
from pocketdice.ui.drawing.canvas import small, text
from pocketdice.ui.drawing.words import labelled
from tests.support.wanderer import CASTS, Wanderer

ONE_ROLL = {"Spend Resolve", "Spend Destiny", "Burn Destiny", "Focus", "Ally's rank"}
ONE_ROLL |= {"They rolled", "Their total"}
CHOSEN = {"Kind of roll", "Technique", "Skilled", "Damage", "Influence", "Piercing"}
QUICK_POOL = {"Test dice", "Bonus dice", "Dice"}
FIRST = ["Kind of roll", "Technique", "They use"]  # the other fields follow from these


def life(label, seat):
    theirs = label.startswith("Their ") or (label == "Cover" and seat.setup["action"] == 1)
    if label in ONE_ROLL:
        return "roll"
    if label == "They use" or (theirs and seat.opponent):
        return "target"
    if theirs or label == "Difficulty" or (label in QUICK_POOL and not seat.character):
        return "kept"
    return "chosen" if label in CHOSEN else "go"


def outcome(system, setup):
    """All that a set-up comes to, with dice that fall on each of their faces in turn."""
    throws = pool.throw(system, setup, lambda dice: [d[n % len(d)] for n, d in enumerate(dice)])
    return system.describe(setup, throws)


class Watcher(Wanderer):
    def __init__(self, *args):
        self.changes = defaultdict(set)  # by holder: each (label, life) that may be in force
        self.rolled_with = defaultdict(set)  # the same, by a roll's number
        self.rolls = {}  # the roll that each holder has chosen
        self.compared = set()  # the lives of the differences that were met
        super().__init__(*args)

    @property
    def seat(self):
        return self.app.table.seat

    def holder(self):
        return self.seat.system.KEY, self.seat.id

    def end(self, holder, *lives):
        self.changes[holder] = {one for one in self.changes[holder] if one[1] not in lives}

    def tap(self, key):
        screen, on, holder, number = self.screen, self.on, self.holder(), self.app.journal.number
        target = self.seat.target and self.seat.target.id
        repeated = None
        if on == "History" and screen.opened and key == "right":
            repeated = screen.rows[screen.at - screen.first].number
        elif on == "Result" and screen.earlier and key == "a":
            repeated = screen.play.number
        if key in ("up", "down") and on == "Fix":
            self.fixed(screen.picked.label, screen.play.number)
        super().tap(key)

        if self.holder() != holder:
            self.end(holder, "roll", "target", "go")
        elif target != (self.seat.target and self.seat.target.id):
            self.end(holder, "target")
        self.follow_the_chosen_roll()
        changes = self.changes[self.holder()]
        if key in ("up", "down") and on in ("Setup", "Result") and self.on == "Setup":
            label = self.screen.picked.label
            if self.holder() == holder:
                changes.add((label, life(label, self.seat)))
        if repeated and (on == "History" or self.app.journal.number > number):
            self.repeated(repeated, on == "History")
        if self.app.journal.number > number and self.on == "Result":
            self.end(holder, "roll")
            self.rolled_with[self.app.journal.number] = set(self.changes[holder])
        self.check()

    def follow_the_chosen_roll(self):
        holder, seat = self.holder(), self.seat
        if self.rolls.get(holder) != seat.what:
            self.end(holder, "roll", "target", "go", "chosen")
        self.rolls[holder] = seat.what
        if seat.id in self.app.table.ledger.scene.order:  # they may begin on their last attack
            self.changes[holder] |= {(label, "chosen") for label in CHOSEN}
            original = self.changes[seat.system.KEY, seat.id % 100]
            self.changes[holder] |= {one for one in original if one[1] == "kept"}

    def fixed(self, label, number):
        """A kept value stays kept. Any other change is for that roll alone."""
        change = label, life(label, self.seat)
        self.rolled_with[number].add(change)
        if change[1] == "kept":
            self.changes[self.holder()].add(change)

    def repeated(self, number, afresh):
        holder, seat = self.holder(), self.seat
        if afresh:
            self.end(holder, "roll", "target", "go", "chosen")
        labels = {label for label, _ in self.rolled_with[number]} | set(FIRST)
        for field in self.app._home().all:
            if life(field.label, seat) == "kept" or not seat.character:
                labels.add(field.label)
        self.changes[holder] |= {(label, life(label, seat)) for label in labels - ONE_ROLL}

    def push(self):
        super().push()
        self.follow_the_chosen_roll()
        self.check()

    def restart(self):
        """Switching off ends nothing but a one-roll change."""
        before, holder = self.lasting(), self.holder()
        lossless = all(lasts != "roll" for _, lasts in self.changes[holder])
        super().restart()
        assert self.lasting() == before or not lossless, self.story()
        self.end(holder, "roll")
        self.check()

    def lasting(self):
        seat = self.seat
        return self.holder(), seat.what, seat.target and seat.target.id, seat.setup.copy()

    def fresh(self):
        table, seat = self.app.table, self.seat
        fresh = Seat(seat.system, table._read(seat.id), table.roster.settings)
        fresh.choose(seat.what)
        if seat.opponent:
            fresh.aim(table._read(seat.opponent.id))
        return fresh

    def copy(self, field, fresh):
        for name, value in field.changes(field.value(self.seat.setup)).items():
            fresh.set(name, value)

    def check(self):
        if self.on != "Setup":
            return
        seat, fresh = self.seat, self.fresh()
        fields = [field for field in self.screen.fields if field.label not in ("Target", "Roll")]
        fields.sort(key=lambda field: [*FIRST, field.label].index(field.label))
        for field in fields:
            if field.label == "They use" and fresh.answer != seat.answer:
                self.account_for(field)
                fresh.answer_with(seat.answer)
            elif field.label != "They use" and field.value(seat.setup) != field.value(fresh.setup):
                self.account_for(field)
                self.copy(field, fresh)
        ours, theirs = (outcome(seat.system, one.setup) for one in (seat, fresh))
        assert ours == theirs, f"a change has no field\n{self.story()}"

    def account_for(self, field):
        lasts = life(field.label, self.seat)
        self.compared.add(lasts)
        made = (field.label, lasts) in self.changes[self.holder()]
        assert made, f"{field.label} was not changed, or should have ended\n{self.story()}"
        assert lasts == "kept" or self.shows(field), f"{field.label} is hidden\n{self.story()}"

    def row(self, at):
        return self.device.frame()[128 * at : 128 * at + 128]

    def shows(self, field):
        """Whether the picture marks or names this field. A list that is too long takes turns."""
        label, value = field.label, field.text(self.seat.setup)
        places = [(2, small(label + "*")), (5, labelled([(label, value)], 128))]
        if label == "Kind of roll":
            places += [(1, small(value + "*")), (1, text(value))]
        if field.names and value not in ("Yes", "No", "None"):  # it speaks for itself
            places.append((5, text(value)))
        if value == "Yes":
            places.append((5, text(label)))
        for _ in self.screen.fields:
            if any(columns.strip(b"\0") in self.row(at) for at, columns in places):
                return True
            self.device.wait(1500)
        return False


@pytest.mark.parametrize("game", CASTS)
def test_a_set_up_is_a_fresh_one_but_for_what_the_screen_shows(tmp_path, game):
    compared = set()
    for seed in range(3):
        watcher = Watcher(tmp_path / str(seed), game, seed)
        watcher.wander(200)
        compared |= watcher.compared
    assert compared == {"roll", "target", "go", "chosen", "kept"}
