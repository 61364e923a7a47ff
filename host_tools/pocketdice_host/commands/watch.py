"""`pocketdice watch`: rolls as they happen, in the terminal, on a page and in a chat."""

import argparse

from pocketdice_host.errors import UserError
from pocketdice_host.hub.gm_screen import add_reveal
from pocketdice_host.log.options import count
from pocketdice_host.web.launch import port_number


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Show the rolls of every device as they happen, and archive them. Devices may\n"
        "come and go, and other commands still work meanwhile. Ctrl-C stops."
    )
    parser.epilog = """examples:
  pocketdice watch
  pocketdice watch --json --count 10
  pocketdice watch --page
  pocketdice watch --page --room"""
    add = parser.add_argument
    add(
        "--port",
        action="append",
        metavar="PORT",
        help="serial port or pyserial URL; repeat it for several "
        "(default: POCKETDICE_PORT, else every device and simulator)",
    )
    add("--json", action="store_true", help="one JSON object a line")
    add("--count", type=count, metavar="N", help="stop after N lines")
    add("--page", action="store_true", help="open a page for a television or a call")
    add(
        "--room",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="offer the page to this network too, behind a QR code",
    )
    add("--no-browser", action="store_true", help="do not open the page")
    add("--page-port", type=port_number, metavar="N", help="default 7090, or any free one")
    add("--webhook", metavar="URL", help="post each roll to Discord (default: POCKETDICE_WEBHOOK)")
    add_reveal(parser)


def run(args: argparse.Namespace) -> None:
    if args.page_port is not None and not args.page and args.room is None:
        raise UserError("--page-port needs --page")
    from pocketdice_host.hub import session  # aiohttp is slow to import

    session.run(args)
