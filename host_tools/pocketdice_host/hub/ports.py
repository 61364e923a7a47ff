"""Keeping a follower on every port, through plugging and unplugging."""

import asyncio
import time
from contextlib import ExitStack, suppress

from anyio import to_thread

from pocketdice_host import client, paths
from pocketdice_host.device import Device
from pocketdice_host.errors import UserError
from pocketdice_host.hub.follow import Evening, Follower
from pocketdice_host.hub.relay import share

SCAN = 0.5  # seconds between looks for a device
LEAVE_ALONE = 30  # seconds, for a board that opens but is not a Pocket Dice: it may be in use


class _Port:
    def __init__(self, evening: Evening, name: str) -> None:
        self.evening = evening
        self.name = name
        self.task: asyncio.Task[None] | None = None
        self.retry_at = 0.0
        self.refusals = 0
        self.said = ""  # the last thing reported, which is not reported again

    def say(self, words: str) -> None:
        gist = words.partition(" (")[0]  # one pulled cable can fail in several ways
        if gist != self.said:
            self.said = gist
            self.evening.note(words)

    def ready(self) -> None:
        self.refusals = 0
        self.say(f"Watching {self.name}. Ctrl-C stops.")

    async def follow(self, named: bool, late: bool) -> None:
        """Returns when the device is lost, or cannot be had."""
        stack = ExitStack()
        try:
            device, plug = await to_thread.run_sync(self.open, stack, abandon_on_cancel=True)
            async with share(device) as shared:
                await Follower(self.evening, shared, plug, late).run(self.ready)
        except client.CannotOpen as error:
            if not named and self.name in paths.ports_in(paths.simulators()):  # it was killed
                paths.port_file(paths.simulators(), self.name).unlink(missing_ok=True)
            elif not self.said:
                self.say(f"Waiting: {error}")
        except (UserError, OSError) as error:
            self.retry_at = time.monotonic() + min(2**self.refusals - 1, LEAVE_ALONE)
            self.refusals += 1
            where = "" if self.name in str(error) else f" for {self.name}"
            self.say(f"Waiting{where}: {error}")
        finally:
            with suppress(OSError):
                await to_thread.run_sync(stack.close, abandon_on_cancel=True)

    def open(self, stack: ExitStack) -> tuple[Device, str]:
        """The device and its plug. A cable pulled meanwhile is only a port that will not open."""
        try:
            device = stack.enter_context(client.connect(self.name))
            return device, device.plug
        except UserError:
            raise
        except Exception as error:  # termios.error too, which only some systems have
            raise client.CannotOpen(f"cannot open {self.name}: {error}") from None


def _attached() -> list[str]:
    simulators = paths.ports_in(paths.simulators())
    try:
        return client.find_ports() + simulators
    except (OSError, TypeError, ValueError):  # on Linux, if a board is unplugged at that moment
        return simulators


async def follow_all(evening: Evening, named: list[str]) -> None:
    """Follow the `named` ports or, with none, whatever is attached, until cancelled."""
    named = list({paths.true_name(port): port for port in named}.values())
    ports: dict[str, _Port] = {}
    late, idle = False, _Port(evening, "")
    async with asyncio.TaskGroup() as followers:
        while True:
            attached = named or await to_thread.run_sync(_attached)
            if not (attached or any(port.said for port in ports.values())):
                idle.say("Waiting for a device: plug one in, or run `pocketdice sim`.")
            for name in ports.keys() - attached:
                ports[name].retry_at = ports[name].refusals = 0
            for name in attached:
                port = ports.setdefault(name, _Port(evening, name))
                if time.monotonic() >= port.retry_at and (not port.task or port.task.done()):
                    port.task = followers.create_task(port.follow(bool(named), late))
            late = True
            await asyncio.sleep(SCAN)
