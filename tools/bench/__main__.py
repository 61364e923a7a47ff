import argparse
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context

from . import device, host, hub, link, stock
from .figures import HEADER, refresh_manual

# Device time does not depend on how busy this computer is, so these may run side by side.
# The longest come first, so that the processes finish together.
EMULATED = (
    *(device.presses, hub.watched, link.pulls, link.interrupted, device.long_sums),
    *(device.group_rolls, device.hurried, device.start_up, device.idle),
    *(device.erases, device.first_heap),
)
TIMED = (
    *(host.exact_odds, host.commands, host.archives, host.backups),
    *(hub.live_page, hub.long_evening),
)
FAILED = "FAILED: "
PARTS = {part.__name__: part for part in (*EMULATED, *TIMED)}


def rows(name: str) -> str:
    """A part that fails says why, and does not cost the others their figures."""
    start, busy = time.monotonic(), time.process_time()
    try:
        lines = [f"{figure}{figure.worst(args.slowest)}" for figure in PARTS[name]()]
    except Exception:
        traceback.print_exc()
        lines = [f"{FAILED}{name}"]
    taken = f"{time.monotonic() - start:.0f} s, {time.process_time() - busy:.0f} s of it working"
    print(f"{name} took {taken}", file=sys.stderr, flush=True)
    return "\n".join(lines)


def measured() -> Iterator[str]:
    """Each part's rows, as soon as it has them."""
    emulated = [name for name in args.only if PARTS[name] in EMULATED]
    if emulated:
        stock.used()  # once, for every process
        with ProcessPoolExecutor(args.jobs, get_context("fork")) as processes:
            for part in as_completed([processes.submit(rows, name) for name in emulated]):
                yield part.result()
    yield from (rows(name) for name in args.only if name not in emulated)


parser = argparse.ArgumentParser(prog="python -m tools.bench")
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--jobs", type=int, default=1, help="emulated parts to run at once")
parser.add_argument("--slowest", type=int, default=0, help="presses to list under each row")
parser.add_argument("--write", action="store_true", help="refresh the rows of docs/speed.md")
args = parser.parse_args()
failed = False
with tempfile.TemporaryDirectory() as tempfile.tempdir:
    print(HEADER, flush=True)
    for figures in measured():
        print(figures, flush=True)
        if args.write:
            refresh_manual(figures)
        failed |= figures.startswith(FAILED)
sys.exit(failed)
