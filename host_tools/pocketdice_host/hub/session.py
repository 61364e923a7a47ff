"""One run of `pocketdice watch`: followers feed the page, the webhook and the terminal.

All of it runs on one event loop. Only waiting for a serial port or the terminal takes a thread.
"""

import asyncio
import gc
import json
import math
import os
import secrets
import socket
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, suppress
from functools import partial

import segno
from anyio import to_thread

from pocketdice_host import output
from pocketdice_host.hub import chat, room, viewers
from pocketdice_host.hub.follow import Evening
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.hub.ports import follow_all
from pocketdice_host.hub.table import Table
from pocketdice_host.hub.webhook import Webhook
from pocketdice_host.log import export
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.event import Event
from pocketdice_host.log.story import Story
from pocketdice_host.signals import one_interrupt
from pocketdice_host.web.launch import browse, listen
from pocketdice_host.web.server import LOOPBACK, serving

PAGE_PORT = 7090


def note(message: str) -> None:
    with suppress(OSError):  # the terminal may have been closed
        output.note(message)


async def open_page(stack: AsyncExitStack, table: Table, args: Namespace) -> None:
    invitation = ""
    if args.room is not None:
        host, secret = room.address(args.room), f"/{secrets.token_urlsafe(16)}/"
        door = listen(stack, lambda port: socket.create_server((host, port)), None, PAGE_PORT + 1)
        url = await stack.enter_async_context(serving(viewers.routes(table), door, secret))
        code = segno.make_qr(url)
        invitation = code.svg_data_uri(light="#fff", omitsize=True)
        code.terminal(out=sys.stderr, compact=True)
        note(f"Room:    {url}")
    door = listen(stack, lambda n: socket.create_server((LOOPBACK, n)), args.page_port, PAGE_PORT)
    address = await stack.enter_async_context(serving(viewers.routes(table, invitation), door))
    note(f"Page:    {address}")
    note(f"Overlay: {address}overlay")
    if not args.no_browser:
        browse(address)


class Outlets:
    """Hands each entry to the webhook and the terminal, in one order for both."""

    def __init__(self, args: Namespace, archive: Archive) -> None:
        self.archive, self.story = archive, Story(archive)
        url = args.webhook if args.webhook is not None else os.environ.get("POCKETDICE_WEBHOOK")
        self.webhook = Webhook(url, note) if url else None
        # Only a webhook that is named beside --reveal gets secrets.
        revealed = args.reveal and args.webhook is not None
        self.screen = GmScreen(revealed)
        if self.webhook:
            note("Posting to the webhook" + (", GM's secrets included." if revealed else "."))
        self.left = math.inf if args.count is None else args.count
        self.unprinted: asyncio.Queue[Event] = asyncio.Queue()

    def tell(self, story: Story, event: Event) -> None:
        self.story = story
        if self.left:
            self.left -= 1
            if self.webhook and any(chat.lines(story, event, self.screen)):
                self.webhook.post(partial(self._words, event))
            self.unprinted.put_nowait(event)

    def _words(self, event: Event) -> str:
        """Less the secrets of anyone who has been marked as the GM's since it happened."""
        if self.story.arrival != self.archive.latest_arrival():
            self.story = Story(self.archive)
        return "\n".join(chat.lines(self.story, self.story.again(event), self.screen))

    async def print(self, as_json: bool) -> None:
        """Until --count is reached. A terminal that is paused holds up nothing else."""
        while self.left or not self.unprinted.empty():
            event = await self.unprinted.get()
            line = json.dumps(export.as_json(event)) if as_json else export.as_text(event)
            await to_thread.run_sync(partial(print, line, flush=True), abandon_on_cancel=True)


async def watch(args: Namespace) -> None:
    named = args.port or list(filter(None, [os.environ.get("POCKETDICE_PORT")]))
    async with AsyncExitStack() as stack:
        archive = stack.enter_context(Archive())
        outlets = Outlets(args, archive)
        table = Table(GmScreen(args.reveal))
        evening = Evening(archive, archive.latest_arrival(), outlets.tell, note, table)
        if outlets.webhook:
            stack.push_async_callback(outlets.webhook.finish)
        if args.page or args.room is not None:
            await open_page(stack, table, args)
        gc.collect()  # starting up has made one due, and the first roll should not wait for it
        async with asyncio.TaskGroup() as tasks:
            following = tasks.create_task(follow_all(evening, named))
            await outlets.print(args.json)
            following.cancel()


def run(args: Namespace) -> None:
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(watch(args))
        try:
            with one_interrupt(lambda: loop.call_soon_threadsafe(task.cancel)):
                loop.run_until_complete(task)
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None
        except ExceptionGroup as group:  # such as a closed pipe, which cli.py knows unwrapped
            raise group.exceptions[0] from None
