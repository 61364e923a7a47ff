"""The firmware's own `run()`, on a simulated board with real littlefs, in step with a test."""

import threading
from queue import SimpleQueue
from unittest import mock

import pytest

from pocketdice.app import run as firmware
from pocketdice.rules import d8
from pocketdice_host.sim.board import SimBoard
from pocketdice_host.sim.noise import SeededNoise, SwitchedNoise
from pocketdice_host.sim.script import parse, perform
from tests.support.littlefs import LittleFiles, PowerCut
from tests.support.player import Player, character

WATCHDOG_MS = 8000
SETTLE_MS = 1000


class Board(SimBoard):
    """The app's thread runs only inside play(). A turn of its loop takes a millisecond."""

    def __init__(self, *args):
        super().__init__(*args)
        self.crashes = []
        self.fed = self.longest_unfed = self.turns = self.horizon = self.limit = 0
        self.powered = True
        self.go, self.stopped = SimpleQueue(), SimpleQueue()

    def play(self, ms, settle):
        self.horizon = self.now + ms
        self.limit = self.horizon + SETTLE_MS * settle
        self.go.put(None)
        self.stopped.get(timeout=60)

    def hand_back(self):
        if self.powered:
            self.stopped.put(None)
            self.go.get()
        if not self.powered:
            raise PowerCut

    def feed(self):
        self.longest_unfed = max(self.longest_unfed, self.now - self.fed)
        self.turns += 1
        self.fed = self.now = self.now + 1
        if self.now >= self.limit:
            self.hand_back()

    def wait(self, ms):
        if self.now >= self.horizon and not self.serial.incoming:
            self.hand_back()
        else:
            super().wait(ms)

    def traceback(self, error):
        self.crashes.append(error)
        return super().traceback(error)


class Running:
    """Like a Handheld. `ended` is the exception that left run(), if one has."""

    app = ended = None

    def __init__(self, root, noise, files):
        self.board = Board(root, noise, files)
        self.thread = threading.Thread(target=self._run, daemon=True)
        self.thread.start()

    def _run(self):
        make = firmware.App

        def noted(*args):
            self.app = make(*args)
            return self.app

        self.board.go.get()
        try:
            with mock.patch.object(firmware, "App", noted):
                firmware.run(self.board)
        except BaseException as error:
            self.ended = error
        self.board.stopped.put(None)

    def wait(self, ms, settle=True):
        if not self.ended:
            self.board.play(ms, settle)
        assert not isinstance(self.ended, Exception), f"{self.ended!r} ended the app"

    def set_key(self, key, down):
        self.board.set_key(key, down)

    def press(self, script):
        for key, ms in parse(script):
            perform(self, key, ms)

    def frame(self):
        return self.board.display.glass()

    def stop(self):
        self.board.powered = False
        self.board.go.put(None)
        self.thread.join()


class Owner(Player):
    """A player whose device can be broken. No exception passes unless `expects_crashes`."""

    expects_crashes = False
    device = None

    def __init__(self, root):
        self.root = root
        self.noise = SwitchedNoise(SeededNoise(1))
        self.files = LittleFiles()
        self.presses = 0
        self.faces = None

    app = property(lambda self: self.device.app)
    board = property(lambda self: self.device.board)

    def switch_off(self):
        """At once: whatever the app writes after this goes to a flash that is thrown away."""
        if self.device:
            self.files, board = self.files.reboot(), self.board
            self.device.stop()
            self.device = None
            assert self.expects_crashes or not board.crashes
            assert board.longest_unfed < WATCHDOG_MS

    def switch_on(self, before=None, **board):
        self.switch_off()
        self.device = Running(self.root, self.noise, self.files)
        vars(self.board).update(board)
        if before:
            before(self.board)
        self.wait(0)

    def wait(self, ms):
        self.device.wait(ms)

    def rolls(self):
        return [(entry.number, entry.throws) for entry in self.log("roll")]

    def state(self):
        """All that an owner could lose."""
        table, roster = self.app.table, self.app.table.roster
        return {
            "rolls": self.rolls(),
            "characters": {key: self.call("character", id=key) for key in roster.everyone()},
            "settings": dict(roster.settings),
            "set-up": (table.seat.id, table.seat.what, dict(table.seat.setup)),
        }

    def rolls_once(self):
        """A rolls: the total is on the glass, and the log has that roll and all before it."""
        before = self.rolls()
        self.press("a")
        assert self.on == "Result"
        play = self.screen.play
        assert self.sees_total(play.outcome["total"])
        assert self.rolls() == [*before, (play.number, play.entry.throws)]
        return True

    def loses_nothing(self):
        """Everything is still there after a power cut."""
        before = self.state()
        self.switch_on()
        assert self.state() == before
        return True


@pytest.fixture
def owner(tmp_path):
    """Mira, who fails her checks, has earned 3 Resolve and is looking at her third result."""
    owner = Owner(tmp_path)
    owner.switch_on()
    owner.call("put_character", sheet=character(d8, "Mira"))
    owner.menu("Settings")
    owner.set(Brightness=4)
    owner.sit("Mira")
    owner.set(Difficulty=3)
    owner.press("a a a")
    assert owner.call("character", id=1)["tracks"] == [0, 3, 0]
    yield owner
    owner.switch_off()
