"""In random play, a press that is doubled or held acts on one screen, for one character."""

from collections import Counter

import pytest

from pocketdice.keys import NAMES
from tests.support.wanderer import CASTS, Wanderer


class Fumbler(Wanderer):
    """Doubles or holds two presses in three."""

    def __init__(self, *args):
        self.judged = Counter()
        super().__init__(*args)

    def place(self):
        """The screen and its holder. A new result is a new screen, and so are dice that land."""
        screen, seat = self.screen, self.app.table.seat
        page = getattr(screen, "tumbling", None), getattr(screen, "opened", None)
        return screen, page, seat.system.KEY, seat.id, self.app.journal.number

    def values(self):
        table, journal = self.app.table, self.app.journal
        seat = table.seat
        return {
            "log": (journal.number, journal.last_step),
            "holder": (seat.system.KEY, seat.id),
            "roll": (seat.what, seat.target and seat.target.id, seat.answer, seat.setup.copy()),
        }

    def shown(self):
        """The values on the screen itself, and its cursor."""
        screen = self.screen
        cursor = getattr(screen, "at", None), getattr(screen, "picked", None)
        return dict(getattr(screen, "values", {})), cursor

    def key(self, key, down, ms):
        self.device.set_key(NAMES.index(key), down)
        self.device.wait(ms, settle=False)

    def gesture(self, key):
        self.chance.choice([self.tap, self.double, self.hold])(key)

    def hold(self, key):
        self.note("hold " + key)
        before = self.place()
        self.key(key, True, 60)
        place, values, shown = self.place(), self.values(), self.shown()
        self.device.wait(1200, settle=False)
        self.key(key, False, 300)
        if place != before:
            self.judged["held"] += 1
            after = self.screen, self.values(), self.shown()
            assert after == (place[0], values, shown), self.story()

    def double(self, key):
        self.note("double " + key)
        before, gap = self.place(), self.chance.randint(30, 170)
        self.key(key, True, 50)
        self.key(key, False, gap)
        on, place, values, shown = self.on, self.place(), self.values(), self.shown()
        untargeted = place[-1] > before[-1] and on == "Result" and not self.app.table.seat.opponent
        self.key(key, True, 50)
        self.key(key, False, 300)
        exempt = key == "a" and (on == "Struck" or untargeted)
        if place != before and not exempt:
            self.judged["doubled"] += 1
            assert self.values() == values, self.story()
            assert self.screen is not place[0] or self.shown()[0] == shown[0], self.story()


@pytest.mark.parametrize("tumble", [0, 1])
@pytest.mark.parametrize("game", CASTS)
def test_a_doubled_or_held_press_acts_on_one_screen(tmp_path, game, tumble):
    fumbler = Fumbler(tmp_path, game, tumble)
    fumbler.app.table.roster.set("tumble", tumble)
    fumbler.wander(300)
    assert fumbler.judged["held"] > 30 and fumbler.judged["doubled"] > 30
