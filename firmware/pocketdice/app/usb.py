"""The USB link's place in the loop. It takes memory only while a host is talking."""

from .. import const
from ..ui.kit.dialogs import Message

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..game.table import Table
    from ..link.server import Link
    from ..power import Power
    from .modules import Modules

PULL_MS = 100  # a host that has been quiet this long is not in the middle of a pull
_GONE_MS = const(60_000)  # twice as long as a host waits before it repeats a request
_PIECES = const(8)  # of a reply, in one turn of the loop: about 30 ms


class Usb:
    link: "Link | None" = None
    crashes: "list[str] | tuple[()]" = ()  # tracebacks since power-on, the newest last
    busy_until = 0
    _notice: "Message | None" = None  # it stands in for the set-up while a sheet needs the room

    def __init__(
        self, power: "Power", table: "Table", modules: "Modules", put_away: "Callable[[], None]"
    ) -> None:
        self._put_away = put_away
        self._power = power
        self._table = table
        self._modules = modules

    def step(self) -> bool:
        board = self._power.board
        busy = self._serve(self.link) if self.link else board.serial.waiting()
        if busy:
            self.busy_until = board.ticks() + PULL_MS
            if not self.link:
                self._connect()
        elif self._notice and not (self.link and self.link.receiving()):
            notice, self._notice = self._notice, None
            if self._power.screens.stack == [notice]:
                self._show()
        return busy

    def _show(self) -> None:
        """The computer has changed a character or the settings, which any menu may be showing."""
        self._power.light()
        self._power.screens.home(self._notice)
        self._power.screens.finish()

    def _make_room(self, storing: bool = False) -> None:
        """Storing a sheet needs all the room that there is. Receiving one needs less."""
        modules, screens = self._modules, self._power.screens
        if modules.is_short(any_game=storing) or not modules.has_setup:
            self._notice = self._notice or Message(screens, "One moment", "A computer is sending.")
        elif not storing:
            return
        self._show()
        if self._notice:
            self._put_away()
        modules.make_way()

    def _serve(self, link: "Link") -> bool:
        """One step of the link, or several while it is sending a reply and no press is waiting.

        A turn of the loop costs as much as sending one piece, so a piece a turn would be slow.
        """
        busy = link.step()
        for _ in range(_PIECES):
            if not (busy and link.sending()) or self._power.board.keys.pending():
                break
            busy = link.step()
        return busy

    def _connect(self) -> None:
        """Ask for the link's code. The loop comes back here once it has all been loaded."""
        if not self._modules.linked:
            self._modules.linked = True
            self._modules.release()
            return
        from .services import link

        self.link = link(self._power, self._table, self.crashes, self._show, self._make_room)

    def hang_up(self, now: int) -> bool:
        """Drop the link if its host has gone. True if so."""
        gone = self.link is not None and now - self.busy_until >= _GONE_MS
        if gone:
            self.link, self._modules.linked = None, False
        return gone
