"""One run of `pocketdice sim`: its storage, then a script, the page, or both."""

import time
from argparse import Namespace
from collections.abc import Generator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from pocketdice.keys import NAMES
from pocketdice_host import outfile, paths
from pocketdice_host.boards import boardfile
from pocketdice_host.errors import UserError
from pocketdice_host.output import note
from pocketdice_host.signals import one_interrupt
from pocketdice_host.sim import picture, script
from pocketdice_host.sim.handheld import Handheld
from pocketdice_host.sim.noise import SeededNoise
from pocketdice_host.web.launch import browse, listen

if TYPE_CHECKING:
    from pocketdice_host.sim.device import Device

DEVICE_PORT, PAGE_PORT = 7000, 7080
LINGER_MS = 600  # how long a GIF rests after each step
LAST_WRITE_MS = 3000  # the app saves a changed set-up a moment after the change


@contextmanager
def storage(folder: Path | None) -> Generator[Path]:
    """That folder, for this process alone, or else a throw-away one."""
    if folder is None:
        with TemporaryDirectory(prefix="pocketdice-") as name:
            yield Path(name)
        return
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout:
        raise UserError(
            f"another simulator is using {folder}; stop it, or give this one --storage FOLDER"
        ) from None
    with lock:
        yield folder


def _photograph(device: "Device", path: Path) -> None:
    with outfile.writing(path, ".png") as file:
        picture.screen(device.frame(), contrast=device.contrast()).save(file, "PNG")


def play(device: "Device", steps: list[script.Step], args: Namespace) -> None:
    film = script.Film() if args.gif else None
    if args.steps:
        args.steps.mkdir(parents=True, exist_ok=True)
    for number, (key, ms) in enumerate([(None, 0), *steps]):
        script.perform(device, key, ms, film)
        if film:
            film.add(device, None, LINGER_MS)
        if args.steps:
            name = NAMES[key] if key is not None else "wait" if number else "start"
            place = str(number).zfill(max(2, len(str(len(steps)))))
            _photograph(device, args.steps / f"{place}-{name}.png")
    if args.png:
        _photograph(device, args.png)
    if film:
        film.save(args.gif)
    if not (args.png or args.gif or args.steps or args.serve):
        print(picture.text(device.frame()))
        if device.contrast() is None:
            note("The screen is asleep; any press wakes it.")


@contextmanager
def announced(url: str) -> Generator[None]:
    """Tell the other commands where to find us. `watch` follows all; the rest use the latest."""
    file = paths.port_file(paths.simulators(), url)
    file.touch()
    try:
        yield
    finally:
        file.unlink(missing_ok=True)


def show(device: "Device", args: Namespace) -> None:
    from pocketdice_host.sim.server import serve_page

    with ExitStack() as stack, suppress(KeyboardInterrupt):
        url = listen(stack, device.serve, args.port, DEVICE_PORT)
        address = listen(stack, partial(serve_page, device), args.page_port, PAGE_PORT)
        stack.enter_context(announced(url))
        print(f"Page:   {address}\nDevice: {url}\nCtrl-C switches it off.", flush=True)
        if not args.no_browser:
            browse(address)
        while True:
            time.sleep(1)
            device.frame()  # raises whatever has stopped the device
            if args.emulate:  # its flash is in memory
                device.save()


def run(args: Namespace) -> None:
    steps = script.parse(args.press or "")
    scripted = args.press is not None or args.png or args.gif or args.steps
    folder = args.storage
    if not (folder or scripted or args.seed is not None):
        folder = paths.home() / ("emulator" if args.emulate else "simulator")
    noise = None if args.seed is None else SeededNoise(args.seed)
    with one_interrupt(), storage(folder) as root:
        if args.emulate:
            from pocketdice_host.sim.emulated import Emulated

            device = Emulated(root, noise, args.board or boardfile.REFERENCE, args.uf2)
        else:
            device = Handheld(root / "data", noise)
            device.recovers = not scripted or args.serve
        try:
            if scripted:
                play(device, steps, args)
            if args.serve or not scripted:
                show(device, args)
            if folder:
                device.wait(LAST_WRITE_MS, settle=False)
        finally:
            device.save()
