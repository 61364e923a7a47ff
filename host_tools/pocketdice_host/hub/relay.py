"""Lets other commands, its guests, use a device while `watch` has its port.

They speak the usual protocol to a loopback socket, after a key from a file that only this user
can read. A guest holds the device for one request at a time, so one that stalls holds up nobody.
"""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager, closing, suppress
from typing import Any, TypeVar

from anyio import move_on_after, to_thread

from pocketdice.link import frames
from pocketdice_host import paths
from pocketdice_host.device import QUIET, Device
from pocketdice_host.errors import UserError

LINGER = 0.25  # seconds after a guest's request in which it is likely to send another
POLL = 0.03  # how often the log is looked at meanwhile

T = TypeVar("T")


class Shared:
    """A Device that takes one call at a time from `watch` and from its guests."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._wire = asyncio.Lock()
        self._guest_until = 0.0
        self._end = -1  # of the log, as `watch` last saw it

    async def use(self, work: Callable[[Device], T]) -> T:
        """Run `work` in a thread, because a serial port blocks. Ctrl-C does not wait for it."""
        async with self._wire:
            return await to_thread.run_sync(work, self._device, abandon_on_cancel=True)

    async def call(self, command: str, /, **args: Any) -> dict[str, Any]:
        return await self.use(lambda device: device.call(command, **args))

    async def wait(self, end: int) -> None:
        """Like Device.wait(), but it gives way to guests."""
        self._end = end
        if self._has_guest():
            await asyncio.sleep(POLL)
        else:
            await self.use(lambda device: device.wait(end, self._has_guest))

    def _has_guest(self) -> bool:
        return time.monotonic() < self._guest_until

    async def call_for_guest(self, command: str, args: dict[str, Any]) -> dict[str, Any]:
        if command == "wait":  # another `watch`
            with move_on_after(QUIET - 1):
                while self._end == args["at"]:
                    await asyncio.sleep(POLL)
            return {}
        self._guest_until = time.monotonic() + LINGER
        try:
            return await self.call(command, **args)
        except UserError as error:
            return {"error": str(error)}
        finally:
            self._guest_until = time.monotonic() + LINGER


async def _serve(
    shared: Shared, key: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    """One guest, until it leaves, sends nonsense or is cancelled."""
    tag = reply = b""
    with closing(writer), suppress(OSError, ValueError):
        if not secrets.compare_digest((await reader.readline()).strip(), key.encode()):
            return
        async for line in reader:
            if not (body := frames.body([line.rstrip(b"\n")])):
                continue
            if frames.tag(line) != tag:  # as on the device, a repeated request is done once
                _, command, args = json.load(body)
                tag = frames.tag(line)
                reply = b"".join(frames.reply(tag, await shared.call_for_guest(command, args)))
            writer.write(reply)
            await writer.drain()


@asynccontextmanager
async def share(device: Device) -> AsyncGenerator[Shared]:
    """While this lasts, client.connect() reaches the device through the Shared that it yields."""
    shared, key = Shared(device), secrets.token_hex(16)
    if device.relayed:  # an earlier `watch` is sharing it already
        yield shared
        return
    guests: set[asyncio.Task[None]] = set()

    def welcome(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        guest = asyncio.create_task(_serve(shared, key, reader, writer))
        guests.add(guest)
        guest.add_done_callback(guests.discard)

    file = paths.port_file(paths.relays(), device.port)
    with closing(await asyncio.start_server(welcome, "127.0.0.1", 0)) as relay:
        try:
            file.write_text(f"socket://127.0.0.1:{relay.sockets[0].getsockname()[1]} {key}")
            yield shared
        finally:
            file.unlink(missing_ok=True)
            for guest in guests:
                guest.cancel()
