"""The hardware layer in the emulator, under a stand-in app that runs Python sent over USB."""

import ast
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pocketdice_host.boards import boardfile
from pocketdice_host.build import bundle
from pocketdice_host.emulator import Emulator

PARTS = "__init__.py", "main.py", "keys.py", "store/files.py", "ui/drawing/greeting.py"
APP = """
import gc, machine, time

def run(board):
    events, frame = [], bytearray(1024)
    scope = dict(globals(), board=board, display=board.display, events=events, frame=frame)
    scope.update(idle=board.wait, on_key=id)
    line = b""
    print("ready")
    while True:
        board.feed()
        event = board.keys.next(board.ticks())
        if event >= 0:
            scope["on_key"](event)
            events.append(event)
            continue
        line += board.serial.read(512)
        if line.endswith(b"\\n"):
            scope["_"] = None
            exec(line, scope)
            line = b""
            print("<%r>" % (scope["_"],))
        scope["idle"](100_000)
"""


@cache
def firmware(board, changes):
    config = boardfile.load(board) | dict(changes)
    with TemporaryDirectory() as folder:
        source = Path(folder)
        shutil.copytree(bundle.SOURCE / "hardware", source / "hardware")
        for part in PARTS:
            (source / part).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(bundle.SOURCE / part, source / part)
        (source / "app").mkdir()
        (source / "app/run.py").write_text(APP)
        return config, bundle.build(config, source)


class BareBoard(Emulator):
    def __init__(self, image, board="pico-ssd1306", noise=None, before=None, **changes):
        super().__init__(image, *firmware(board, tuple(changes.items())), noise=noise)
        if before:
            before(self)
        self.usb.open()
        self.expect(b"ready\r\n")

    def expect(self, ending, limit=5000):
        """What the device prints up to `ending`."""
        text = bytearray()

        def arrived():
            text.extend(self.usb.read())
            return text.endswith(ending)

        try:
            self.run_until(arrived, limit)
        except TimeoutError as error:
            raise AssertionError(f"no {ending} in {bytes(text)}") from error
        return bytes(text)

    def send(self, code):
        self.usb.write(code.encode() + b"\n")

    def answer(self):
        text = self.expect(b">\r\n").decode()
        return ast.literal_eval(text[text.index("<") + 1 : -3])

    def do(self, code):
        """Run one line of statements, and return what they left in `_`."""
        self.send(code)
        return self.answer()

    def get(self, expression):
        return self.do(f"_ = {expression}")

    def load(self, picture):
        """Put a picture in the device's `frame`."""
        self.do(f"frame[:] = bytes.fromhex('{picture.hex()}')")
