"""The real image and the built firmware, with the controls of a Handheld."""

from pathlib import Path
from typing import TYPE_CHECKING

from pocketdice_host import outfile
from pocketdice_host.boards import boardfile
from pocketdice_host.build.bundle import build
from pocketdice_host.build.image import image_path
from pocketdice_host.emulator import Emulator
from pocketdice_host.output import progress
from pocketdice_host.sim.script import GAP_MS, PRESS_MS

if TYPE_CHECKING:
    from pocketdice.board import Noise


class Emulated:
    rests: tuple[int, int] = PRESS_MS, GAP_MS  # a thumb's pace: flash writes hold off interrupts

    def __init__(self, storage: Path, noise: "Noise | None", board: str, uf2: Path | None) -> None:
        config = boardfile.load(board)
        self._file = storage / "flash.bin"
        self._saved = self._file.read_bytes() if self._file.exists() else None
        self._emulator = Emulator(image_path(uf2), config, build(config), noise, self._saved)
        self.set_key = self._emulator.set_key
        self.frame = self._emulator.frame
        self.serve = self._emulator.serve
        with progress("Starting the emulated RP2040", None):
            self._emulator.settle()

    def wait(self, ms: int, settle: bool = True) -> None:
        self._emulator.run(ms)
        if settle:
            self._emulator.settle()

    def contrast(self) -> int | None:
        panel = self._emulator.panel
        return panel.contrast if panel.on else None

    def save(self) -> None:
        """Keep the flash as it is now. To the next run, that moment was a power cut."""
        flash = self._emulator.flash_image()
        if flash != self._saved:
            outfile.overwrite(self._file, flash)
            self._saved = flash
