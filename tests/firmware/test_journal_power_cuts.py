"""On real littlefs, cut the power at every program and erase, cleanly and part way through."""

import itertools
from contextlib import suppress

import pytest

from pocketdice.store.journal import FULL
from pocketdice.store.segments import SEGMENT
from tests.support.entries import open_journal, play, roll, stored
from tests.support.littlefs import LittleFiles, PowerCut


class Evening:
    """Rolls whose counters count them, so that the ledger can be checked against the log."""

    def __init__(self, files):
        self.journal = journal = open_journal(files)
        value, entries = journal.states.restore("tracks")
        self.ledger = entries[-1].counters[0] if entries else value or 0
        self.safe = journal.number
        journal.states.keep("tracks", lambda: self.ledger)

    def roll(self, count):
        for _ in range(count):
            self.ledger += 1
            self.journal.add(roll(self.ledger, counters=[self.ledger]))
            self.journal.states.keep("tracks", lambda: self.ledger)
            self.journal.states.save("setup", lambda: "set-up")
            while self.journal.queue:
                self.journal.step()
            self.safe = self.ledger
            self.journal.flush()


def pull(journal):
    journal.mark_pulled(journal.end())
    journal.flush()


def at_the_end_of_a_segment(evening):
    while evening.journal.shelved < SEGMENT - 900:
        evening.roll(1)


def full(evening):
    while evening.journal.level != FULL:
        evening.roll(1)


SCENES = {
    "first rolls and first move": (lambda evening: None, lambda evening: evening.roll(14)),
    "closing a segment": (at_the_end_of_a_segment, lambda evening: evening.roll(24)),
    "reclaiming": (full, lambda evening: (pull(evening.journal), evening.roll(14))),
    "dropping": (full, lambda evening: (evening.journal.drop_oldest(), evening.roll(2))),
}


@pytest.mark.parametrize("torn", [False, True])
@pytest.mark.parametrize("scene", SCENES)
def test_every_earlier_roll_is_there_exactly_once(scene, torn):
    prepare, act = SCENES[scene]
    start = LittleFiles(blocks=40)
    prepare(Evening(start))
    for cut in itertools.count():
        files = start.reboot()
        evening = Evening(files)
        files.flash.cut_at(cut, torn=cut if torn else None)
        with suppress(PowerCut):
            act(evening)

        after = Evening(files.reboot())
        last = after.journal.number
        assert last in (evening.safe, evening.safe + 1) and after.ledger == last
        after.journal.flush()
        if after.journal.level == FULL:
            pull(after.journal)
        play(after.journal, 13)
        numbers = [entry.number for entry in stored(after.journal)]
        assert numbers == list(range(numbers[0], last + 14))
        assert numbers[0] == 1 or prepare is full and numbers[0] < 900
        assert not after.journal.problems
        if not files.flash.dead:
            break
    assert cut > 5
