"""The loop: a press if there is one, else one slice of deferred work, else sleep."""

import sys

from .. import const
from ..game.roster import Roster
from ..game.table import Table
from ..keys import REPEAT
from ..power import ASLEEP, DOZE_MS, Power
from ..rng.generator import Generator
from ..status import Status
from ..store.documents import DAMAGED
from ..store.journal import Journal
from ..ui.kit.dialogs import notice
from ..ui.kit.screen import Screen, Screens
from .autosave import Autosave
from .modules import Modules
from .usb import Usb

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..board import Board
    from ..ui.play.setup import Setup

_BUSY_MS = const(100)  # the longest that deferred work keeps the timers waiting
_WATCH_MS = const(4000)  # half the watchdog's time
_RESIDENT = set(sys.modules)  # what the loop itself has imported


class App:
    pressing = False  # True while a screen has a press, so that a crash then is always announced
    _setup: "Setup | None" = None
    _made_for: tuple = ()  # the system, the holder and the point in a scene of the last set-up
    _cursor = 0  # the place of its picked field, while it is put away
    _timers_at = 0
    _untidy = False  # there may be garbage

    def __init__(self, board: "Board", resume: bool = True) -> None:
        self.board = board
        self.rng = Generator(board.noise)
        self.journal = Journal(board.files, self.rng.token, lambda: board.ticks() // 1000)
        self.table = table = Table(self.journal, Roster(self.journal.documents), self.rng, resume)
        if table.ledger.unsaved and self.journal.documents.names(DAMAGED + "tracks"):
            notice(board, "A file was damaged.", "Reading the log...")
            table.ledger.reread(table.roster.everyone(), board.feed)
        self.screens = Screens(board, self._home, self._put_away)
        self.power = Power(self.screens, table.roster.settings, self.rng)
        self.status = Status(self.screens, self.power, self.journal, self.rng)
        self.autosave = Autosave(table)
        self.modules = Modules(self.screens, table, _RESIDENT)
        self.usb = Usb(self.power, table, self.modules, self._put_away)
        self.screens.home()
        self.screens.finish()
        board.keys.forget()  # a press made before the set-up showed would roll blind
        self.modules.release()
        board.collect()  # until then, whatever lives is scattered over the whole heap
        if board.hung():
            self.journal.report("the app hung, and the watchdog restarted it")

    def _home(self) -> Screen:
        seat = self.table.seat
        last, self._made_for = self._made_for, (seat.system.KEY, seat.id, seat.entered)
        was_put_away = not self.modules.has_setup
        setup = self._present_setup(last == self._made_for)
        if setup:
            return setup
        self.modules.has_setup = True
        if last and (was_put_away or last[0] != seat.system.KEY):
            self.modules.make_way_for_setup()
        from ..ui.play.setup import Setup

        setup = self._setup = Setup(self.screens, self.table, self._menu)
        if was_put_away and last == self._made_for:
            setup.picked = setup.all[self._cursor]
            if setup.picked not in setup.fields:
                setup.picked = setup.fields[0]
        return setup

    def _present_setup(self, suits: bool) -> "Setup | None":
        """The one that there is, if it still `suits` and is the holder's. If not, it is freed."""
        if not (suits and self._setup and self._setup.seat is self.table.seat):
            self._setup, self.screens.top = None, Screen(self.screens)
        return self._setup

    def _put_away(self) -> None:
        """Free the set-up, which another screen covers."""
        if self._setup:
            self._cursor, self._setup = self._setup.all.index(self._setup.picked), None
            self.modules.has_setup = False
            self.modules.release()

    def shed(self) -> None:
        """Free every screen and the link. What has yet to be stored is kept."""
        screens = self.screens
        screens.stack.clear()
        screens.background.start(None)
        screens.top = screens.cover or Screen(screens)
        self.usb.link, self.modules.linked = None, False
        self._put_away()
        self.modules.make_way()

    def _release(self) -> bool:
        """Free what is not in use, and if need be a covered set-up. False if all is as it was."""
        changed = self.modules.release()
        if changed and self._setup and self.screens.stack and self.modules.is_short():
            self._put_away()
        return changed

    def _menu(self) -> Screen:
        from ..ui.play.main_menu import MainMenu

        return MainMenu(self.screens, self.table, self.status)

    def turn(self) -> int:
        """Do one thing. Returns how many milliseconds the board may then idle."""
        board, background = self.board, self.screens.background
        now = board.ticks()
        event = board.keys.next(now)
        if event >= 0:
            if self.power.touch(now, event >= REPEAT):
                if self.usb.link:  # a request may have left code behind, even another game's
                    self._release()
                self.pressing = self._untidy = True
                holder = self.table.seat.id
                self.screens.press(event & ~REPEAT, event >= REPEAT)
                if self.table.seat.id != holder:  # a list can hand the device on and stay open
                    self.screens.end_gesture()
                self.pressing = False
                self._release()
            return 0
        if self.journal.queue and self.journal.step():
            return 0
        background.raise_fault()
        working = background.task and self.power.state != ASLEEP
        if working and now >= background.due:
            self.screens.work()
            self._untidy |= not background.task
            if background.due <= board.ticks() and self._timers_can_wait(now):
                return 0
        busy = self._defer()
        self._untidy |= busy
        if busy and self._timers_can_wait(now):
            return 0
        wait = self._timers(now)
        if working:
            wait = min(wait, background.due - board.ticks())
        return 0 if busy or wait <= 0 else self._tidy(now, wait)

    def _defer(self) -> bool:
        """One slice of the work that can wait. False if there is none."""
        return (
            self.rng.step()
            or self.journal.step()
            or self.modules.step()
            or self._read_a_sheet()
            or self.usb.step()
        )

    def _read_a_sheet(self) -> bool:
        """One that the log has yet to be told of needs room, and perhaps another game's rules."""
        roster = self.table.roster
        if roster.unlogged and self.screens.stack:
            return roster.step()
        if roster.unlogged and not roster.unwritten:
            self.modules.make_way()
        return self.table.step()

    def _timers_can_wait(self, now: int) -> bool:
        return now < self._timers_at or self.board.keys.pending()

    def _timers(self, now: int) -> int:
        """Whatever waits for a time. Returns how long until the next of them."""
        self._timers_at = now + _BUSY_MS
        power = self.power
        wait = min(_WATCH_MS, power.step(now))
        saving = self.autosave.step(now, power, self.screens.top.playing)
        return min(wait, saving, self.status.step(now))

    def _tidy(self, now: int, wait: int) -> int:
        """Free memory before idling, so that the next press will not have to."""
        self._untidy |= self.usb.hang_up(now)
        if self._untidy:
            if now < self.usb.busy_until:
                return min(wait, self.usb.busy_until - now)
            if self._release():
                return 0
            self._untidy = False
            self.board.collect()
        return wait

    def rest(self, ms: int) -> None:
        """Idle. Once the presses have stopped, and with no host to answer, at the lowest power."""
        if self.board.ticks() - self.power.touched >= DOZE_MS and not self.board.on_usb():
            self.board.sleep(ms)
            self.rng.retest()
        else:
            self.board.wait(ms)

    def save(self) -> None:
        self.autosave.flush()
