"""The pocket lock."""

from ...keys import DOWN, UP, B
from ..drawing.canvas import ABOVE, BELOW, PRESS_B, centre, tall, text
from ..kit.screen import Screen


class Locked(Screen):
    """Three presses in order, which a pocket is unlikely to make."""

    CODE = (UP, DOWN, B)
    typed = 0

    def draw(self) -> None:
        for row in range(8):
            self.line(row)
        for row, columns in enumerate(tall("LOCKED")):
            self.line(2 + row, centre(columns))
        self.line(5, centre(text("Press " + " then ".join((ABOVE, BELOW, PRESS_B)[self.typed :]))))

    def press(self, key: int, repeat: bool) -> None:
        if not repeat:
            self.typed = self.typed + 1 if key == self.CODE[self.typed] else int(key == UP)
            if self.typed == len(self.CODE):
                self.screens.cover = None
                self.screens.change()
            else:
                self.draw()
