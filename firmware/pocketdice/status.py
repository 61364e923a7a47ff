"""What is wrong with the device: the warning to show, and retrying whatever has failed."""

from . import const
from .keys import NEVER
from .power import ASLEEP
from .store.journal import FULL, LOW

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .power import Power
    from .rng.generator import Generator
    from .store.journal import Journal
    from .ui.kit.screen import Screens

_NOISE_MS = const(500)  # between tries of a failed noise source
_DISPLAY_MS = const(2000)  # and of a display that does not answer


class Status:
    acknowledged = 0  # how many of the journal's problems the player has seen
    _noise_at = _display_at = 0

    def __init__(
        self, screens: "Screens", power: "Power", journal: "Journal", rng: "Generator"
    ) -> None:
        self.power = power
        self._screens = screens
        self._journal = journal
        self._rng = rng
        self._post()

    def step(self, now: int) -> int:
        """Returns how long until there may be more to do."""
        screens, display, wait = self._screens, self._screens.board.display, NEVER
        if self.power.state == ASLEEP:
            return wait
        if self._rng.failure:
            if now >= self._noise_at:
                self._noise_at = now + _NOISE_MS
                self._rng.retry()
                return 0
            wait = self._noise_at - now
        if not display.ok:
            if now >= self._display_at:
                self._display_at = now + _DISPLAY_MS
                if display.revive():
                    screens.show()
            wait = min(wait, self._display_at - now)
        if self._post() and screens.top.playing:
            screens.redraw()
            screens.finish()
            return 0
        return wait

    def _post(self) -> bool:
        """Give the screens the warning and the battery's sign. True if either has changed."""
        screens, now = self._screens, (self._warning(), self.power.charge)
        changed = now != (screens.warning, screens.charge)
        screens.warning, screens.charge = now
        return changed

    def _warning(self) -> str:
        journal = self._journal
        if self._rng.failure:
            return "No noise"
        if journal.level == FULL:
            return "Log full"
        if self.power.charge == 0:
            return "Battery low"
        if len(journal.problems) > self.acknowledged:
            return "See Device"
        return "Log nearly full" if journal.level == LOW else ""
