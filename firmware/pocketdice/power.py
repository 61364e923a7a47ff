"""Dimming, sleep, the pocket lock and the battery."""

from . import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .rng.generator import Generator
    from .ui.kit.screen import Screens

_CONTRAST = const((1, 16, 64, 128, 200, 255))  # dimmed, then the five brightness settings
DOZE_MS = 4_000  # on battery the chip then idles in lightsleep, at a twentieth of the current
_DIM_MS = const(30_000)
_LOCKED_MS = const(5_000)
_WAKING_MS = const(150)
_BATTERY_MS = const(60_000)
AWAKE, DIM, ASLEEP = range(3)


class Power:
    state = AWAKE
    millivolts = 0
    _woken = -_WAKING_MS
    charge = -1  # 0 (low) to 3, or -1 on USB and where it is not measured

    def __init__(self, screens: "Screens", settings: "dict[str, int]", rng: "Generator") -> None:
        self.screens = screens
        self.board = screens.board
        self.settings = settings
        self.rng = rng
        self.touched = self.board.ticks()
        self.light()
        self._measure(self.touched)

    def light(self) -> None:
        level = 0 if self.state else self.settings["brightness"]
        self.board.display.brightness(_CONTRAST[level])

    def touch(self, now: int, repeat: bool) -> bool:
        """Note a press. False if it only wakes the screen, as a squeeze or a hold then does too.

        The lock is guard enough, so its presses count even in the dark.
        """
        self.touched = now
        was = self.state
        if was:
            self.state = AWAKE
            self.light()
        if was == ASLEEP:
            self._woken = now
            self.board.display.revive()
            self.screens.redraw()
            self.screens.finish()
            self.board.display.power(True)
            self.rng.restart()
        elif not repeat and now - self._woken >= _WAKING_MS:
            self._woken = -_WAKING_MS
        return self._woken < 0 or bool(self.screens.cover)

    def lock(self) -> None:
        if not self.screens.cover:
            from .ui.menus.locked import Locked

            self.screens.cover = Locked(self.screens)
            self.screens.redraw()

    def step(self, now: int) -> int:
        """Dim or sleep if it is time. Returns how long until it may be."""
        if self.state == ASLEEP:
            return _BATTERY_MS
        if now >= self._measure_at:
            self._measure(now)
        quiet = now - self.touched
        sleep = _LOCKED_MS if self.screens.cover else self.settings["sleep"] * 60_000
        if sleep and quiet >= sleep:
            if self.settings["lock"]:
                self.lock()
            self.state = ASLEEP
            self.board.display.power(False)
        elif quiet >= _DIM_MS and not self.state:
            self.state = DIM
            self.light()
        dues = DOZE_MS, _DIM_MS, sleep, quiet + _BATTERY_MS
        return min(due - quiet for due in dues if due > quiet)

    def _measure(self, now: int) -> None:
        self._measure_at = now + _BATTERY_MS
        self.millivolts = millivolts = 0 if self.board.on_usb() else self.board.battery()
        steps = self.board.charge_steps
        self.charge = sum([millivolts >= step for step in steps]) if millivolts else -1
