"""The screen for when a roll cannot be thrown."""

from ... import const
from ..drawing.canvas import PRESS_B
from ..kit.dialogs import page
from ..kit.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...rng.generator import Generator
    from ..kit.background import Task
    from ..kit.screen import Screens


class NoNoise(Screen):
    """Shown instead of a roll. It closes when the noise is back, and rolls nothing itself."""

    def __init__(self, screens: "Screens", rng: "Generator") -> None:
        super().__init__(screens)
        self.rng = rng

    def draw(self) -> None:
        body = "The noise source is %s, so nothing was rolled. Still trying..."
        page(self, "No dice", body % self.rng.failure, PRESS_B + " back")
        self.start(self._wait())

    def _wait(self) -> "Task":
        while self.rng.failure:
            yield 250
        self.screens.home()
