"""`pocketdice info`: what the device says about itself."""

import argparse
from typing import Any

from pocketdice_host.client import add_port, connect
from pocketdice_host.output import clean, counted, print_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Show the firmware, board, log use, RNG health, battery and any faults."
    parser.epilog = "examples:\n  pocketdice info\n  pocketdice info --json"
    add_port(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _log(log: dict[str, Any]) -> list[str]:
    room = {
        "roomy": f"room for about {log['rolls_left']:,} more rolls",
        "low": f"room for only about {log['rolls_left']:,} more rolls: run `pocketdice log`",
        "full": "FULL, so rolls are not being saved: run `pocketdice log`",
    }
    return [
        f"last roll #{log['number']}, game {log['game']}, id {log['id'] or 'not drawn yet'}",
        f"{log['used']:,} bytes used, {log['unpulled']:,} of them not pulled",
        room[log["level"]],
    ]


def _rng(rng: dict[str, Any]) -> list[str]:
    return [
        "healthy" if rng["healthy"] else f"FAILED: {rng['failure']}",
        f"since power-on: {counted(rng['samples'], 'sample')} tested, {rng['ones']}% of them ones,"
        f" {counted(rng['failures'], 'failure')}",
    ]


def _rows(info: dict[str, Any]) -> dict[str, list[str]]:
    millivolts, heap, display = info["battery_mv"], info["heap"], info["display"]
    crash: str = info["crash"] or ""
    return {
        "Port": [info["port"]],
        "Firmware": [info["firmware"]],
        "Board": [info["board"]],
        "Log": _log(info["log"]),
        "RNG": _rng(info["rng"]),
        "Battery": [f"{millivolts / 1000:.2f} V" if millivolts else "not measured"],
        "Power": ["USB" if info["usb"] else "battery"],
        "Display": ["answering" if display else "NOT ANSWERING"],
        "Free heap": [f"{heap:,} bytes" if heap else "not measured"],
        "Problems": info["problems"] or ["none"],
        "Set aside": info["set_aside"],
        "Last crash": crash.splitlines(),
    }


def run(args: argparse.Namespace) -> None:
    with connect(args.port) as device:
        info = device.call("info")
        info |= {"port": device.port, "set_aside": sorted(device.call("damaged")["files"])}
    if args.json:
        print_json(info)
        return
    for title, lines in _rows(info).items():
        for index, line in enumerate(lines):
            print(clean(f"{'' if index else title:11} {line}"))
