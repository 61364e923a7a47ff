"""`pocketdice watch` as its own process, with simulators, viewers and the emulated chip."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, Generator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from unittest.mock import patch

import aiohttp
import psutil

from pocketdice.keys import SETTLE, A
from pocketdice.rules import plain
from pocketdice_host.hub.table import CARDS
from pocketdice_host.sim.handheld import Handheld
from pocketdice_host.sim.noise import SeededNoise
from tests.support.entries import roll
from tests.support.hub import Cable, Discord, Watch, eventually, stalled_viewer

from . import stock
from .device import contended, to_total
from .figures import Figure, spread

SIMULATORS, VIEWERS, SAMPLES = 4, 10, 200
EVENING = 100_000


@contextmanager
def watching(*urls: str, webhook: str = "") -> Generator[tuple[Watch, str]]:
    """A `watch --page` with an archive of its own. Yields it and its page's address."""
    options = "--page", "--no-browser", "--page-port=0", *(f"--port={url}" for url in urls)
    with Watch(*options, POCKETDICE_HOME=str(stock.scratch()), POCKETDICE_WEBHOOK=webhook) as watch:
        watch.says("Watching", len(urls), patience=600)
        yield watch, watch.says("Page:")


def simulators(stack: ExitStack, count: int) -> list[Cable]:
    handhelds = [Handheld(stock.scratch(), SeededNoise(seed)) for seed in range(count)]
    return [stack.enter_context(Cable(handheld)) for handheld in handhelds]


@asynccontextmanager
async def viewers(
    address: str, count: int
) -> AsyncGenerator[list[aiohttp.ClientWebSocketResponse]]:
    async with aiohttp.ClientSession() as session, AsyncExitStack() as stack:
        sockets = [session.ws_connect(f"{address}socket", max_msg_size=0) for _ in range(count)]
        yield [await stack.enter_async_context(socket) for socket in sockets]


async def shown(tab: aiohttp.ClientWebSocketResponse, cable: Cable, number: int) -> float:
    """When this roll reached the tab as the latest."""
    while True:
        parts = json.loads(await tab.receive_str(timeout=60))["parts"]
        name = (cable.handheld.app.journal.log_id() or "")[:8]
        if f'"{name}#{number}.0"' in parts.get("latest", ""):
            return time.perf_counter()


async def delay(cable: Cable, tabs: list[aiohttp.ClientWebSocketResponse]) -> float:
    """Press A. Milliseconds from the write that stores the roll to the last viewer's message."""
    handheld, writes = cable.handheld, []
    files, number = handheld.board.files, handheld.app.journal.number + 1

    def timed(name: str, *data: bytes) -> None:
        type(files).write(files, name, *data)
        writes.append(time.perf_counter())

    with patch.object(files, "write", timed):
        handheld.set_key(A, True)
        arrivals = await asyncio.gather(*(shown(tab, cable, number) for tab in tabs))
    await asyncio.sleep(2 * SETTLE / 1000)
    handheld.set_key(A, False)
    return (max(arrivals) - writes[0]) * 1000


async def delays(address: str, cables: list[Cable], clog: bool) -> list[float]:
    async with viewers(address, VIEWERS) as tabs:
        cable = cables[0]
        for _ in range(6 * CARDS // 5 if clog else 0):  # more than a stalled socket can hold
            cable.store(*(roll(n, plain, {"count": 100}) for n in range(5)))
            number = cable.handheld.app.journal.number
            await asyncio.gather(*(shown(tab, cable, number) for tab in tabs))
        return [await delay(cables[n % len(cables)], tabs) for n in range(SAMPLES)]


def live_page() -> Iterator[Figure]:
    with ExitStack() as stack:
        cables = simulators(stack, SIMULATORS)
        _, address = stack.enter_context(watching(*(cable.url for cable in cables)))
        what = f"Stored roll to the page's message, {SIMULATORS} simulators and {VIEWERS} viewers"
        yield spread(what, asyncio.run(delays(address, cables, False)), "", 50)
        with stalled_viewer(address):
            times = asyncio.run(delays(address, cables, True))
            yield spread("The same, with one more viewer who has stalled", times, "", 50)


async def sizes(watch: Watch, address: str, cable: Cable) -> list[float]:
    """Megabytes in use after each tenth of the evening."""
    found = []
    async with viewers(address, 1) as (tab,):
        for count in range(20, EVENING + 1, 20):
            cable.store(*map(roll, range(count - 20, count)))
            await shown(tab, cable, count)
            if not count % (EVENING // 10):
                found.append(psutil.Process(watch.process.pid).memory_info().rss / 1e6)
    return found


def long_evening() -> Iterator[Figure]:
    """With a viewer who reads, one who has stalled, and a webhook that never answers."""
    with ExitStack() as stack:
        (cable,) = simulators(stack, 1)
        channel = stack.enter_context(Discord())
        channel.answering.clear()
        watch, address = stack.enter_context(watching(cable.url, webhook=channel.url))
        stack.enter_context(stalled_viewer(address))
        first, *_, last = asyncio.run(sizes(watch, address, cable))
    yield Figure(
        f"Memory of `watch` after {EVENING:,} rolls",
        f"{last:.1f} MB",
        f"{first:.1f} MB after {EVENING // 10:,}",
        "flat, within 10%",
        last < 1.1 * first,
    )


def watched() -> Iterator[Figure]:
    """Presses at a player's pace, then at each moment of the pull that follows a roll."""
    chip = stock.emulator(stock.used(100))
    chip.settle()
    chip.press("a")
    with chip.serve() as url, watching(url) as (watch, _):

        def rest() -> None:
            eventually(lambda: len(watch.out) == len(paced) + 2 * len(hurried), 600)
            chip.run(300)

        paced, hurried = [], []
        for _ in range(8):
            rest()
            paced.append(to_total(chip))
        for gap in range(SETTLE + 2, 300, 19):
            rest()
            to_total(chip)
            chip.run(gap)
            hurried.append(to_total(chip))
        rest()
        start, asleep = chip.now, chip.asleep
        chip.run(10_000)
        share = (chip.asleep - asleep) / (chip.now - start)
    yield from contended("while watched", paced)
    yield from contended("while `watch` pulls the last roll", hurried)
    yield Figure("Idle while watched", f"CPU asleep {share:.2%}")
