"""What the commands that read the archive share: pulling first, and choosing rolls."""

import argparse
import sys

from pocketdice_host.client import NoDevice, add_port, connect
from pocketdice_host.errors import UserError
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.pull import pull, warn
from pocketdice_host.output import counted, note
from pocketdice_host.systems.common import whole

count = whole(0, (1 << 32) - 1)


def add_source(parser: argparse.ArgumentParser) -> None:
    add_port(parser)
    parser.add_argument("--offline", action="store_true", help="do not look for a device")


def add_filters(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    only = parser.add_argument_group("filters")
    only.add_argument("--game", type=count, metavar="N", help="one game")
    only.add_argument(
        "--character",
        metavar="NAME",
        help="one character: that very name, or else any spelling of it",
    )
    only.add_argument("--device", metavar="NAME", help="one device, by the name that log shows")
    return only


def _pull(archive: Archive, port: str | None) -> None:
    try:
        with connect(port, older=True) as device:
            pulled = pull(archive, device)
    except NoDevice as error:
        note(f"Showing the archive only: {error}")
        return
    warn(pulled)
    if sys.stderr.isatty():
        note(f"Pulled {counted(pulled.rolls, 'new roll')}.")


def refresh(archive: Archive, args: argparse.Namespace) -> None:
    """Pull from the device, if there is one, and then check that `--device` names a log."""
    if not args.offline:
        _pull(archive, args.port)
    names = [log.name for log in archive.logs()]
    if args.device and args.device not in names:
        raise UserError(f"no device {args.device}; the archive has {', '.join(names) or 'none'}")
