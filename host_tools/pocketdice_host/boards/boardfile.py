"""Read and check a board file, and turn it into the configuration that the firmware starts with."""

import argparse
import os
import re
import shlex
import subprocess
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from pocketdice_host.boards import battery
from pocketdice_host.boards.pinout import PLACES
from pocketdice_host.errors import UserError
from pocketdice_host.userfile import fold, match, read_toml

Config = dict[str, Any]

REFERENCE = "pico-ssd1306"
BUTTONS = ("up", "down", "left", "right", "a", "b")
HEADER = tuple(PLACES)
VBUS_PIN, VSYS_PIN = 24, 29
INTERNAL = {
    23: "its regulator",
    VBUS_PIN: "USB sensing",
    25: "its LED",
    VSYS_PIN: "battery sensing",
}
SIGNALS = {"i2c": ("sda", "scl"), "spi": ("sck", "mosi", "cs", "dc")}
# The RP2040's GPIO function table repeats: (period, place in the period, pins a bus before the
# other bus takes over). The other display signals are plain outputs and go anywhere.
FUNCTIONS = {"sda": (2, 0, 2), "scl": (2, 1, 2), "sck": (4, 2, 8), "mosi": (4, 3, 8)}
RATED_HZ = {
    "ssd1306": {"i2c": 400_000, "spi": 10_000_000},
    "sh1106": {"i2c": 400_000, "spi": 4_000_000},
    "sh1107": {"i2c": 400_000, "spi": 4_000_000},
}
SLOWEST_HZ = 100_000
GPIOS = range(30)
SECTIONS = {
    "module": ("image", "pins", "keys"),
    "display": ("controller", "bus", "address", "rotation", "frequency", "reset")
    + SIGNALS["i2c"]
    + SIGNALS["spi"],
    "buttons": BUTTONS,
    "power": ("battery_pin", "battery_divider", "usb_pin", "chemistry", "cells"),
}
TOP_KEYS = "name", "ready_wired"
PLACE_OF = {fold(key): f"under [{section}]" for section, keys in SECTIONS.items() for key in keys}
PLACE_OF |= dict.fromkeys(map(fold, TOP_KEYS), "above the first [section]")


def built_in() -> dict[str, Path]:
    """The boards that come with Pocket Dice, the reference first."""
    paths = Path(str(files("pocketdice_boards"))).glob("*.toml")
    return {p.stem: p for p in sorted(paths, key=lambda p: (p.stem != REFERENCE, p.stem))}


def add_board(parser: argparse.ArgumentParser, default: str) -> None:
    text = f"a name from `pocketdice boards`, or a board file (default: {default})"
    parser.add_argument("--board", metavar="NAME|FILE", help=text)


def recognised(name: str) -> str | None:
    """The name that a device gives for its board, if --board would take it."""
    return name if name in built_in() else None


def flash_command(board: str | None) -> str:
    """The command to advise, with what was given as --board or comes from recognised()."""
    words = ["pocketdice", "flash"]
    if board:
        words += "--board", board
    return f"`{subprocess.list2cmdline(words) if os.name == 'nt' else shlex.join(words)}`"


def locate(board: str | Path) -> Path:
    path, boards = Path(board), built_in()
    if path.is_file() or path.suffix.lower() == ".toml" or len(path.parts) > 1:
        return path
    return boards[match(str(board), boards, "board")]


class _Table:
    """One table of the file. Every complaint names the file and the key."""

    def __init__(self, where: str, values: object, known: tuple[str, ...]) -> None:
        if not isinstance(values, dict):
            raise UserError(f"{where} must be a section: its [heading], then one key a line")
        self.where = where
        self.values: dict[str, Any] = {}
        for key, value in values.items():
            if fold(key) in PLACE_OF and fold(key) not in map(fold, known):
                raise self.error(key, f"belongs {PLACE_OF[fold(key)]}")
            name = match(key, known, where.rstrip(":"))
            if name in self.values:
                raise self.error(name, "is given twice; remove one")
            self.values[name] = value

    def error(self, key: str, problem: str) -> UserError:
        return UserError(f"{self.where} {key} {problem}")

    def get(self, key: str, default: object = None) -> Any:
        value = self.values.get(key, default)
        if value is None:
            raise self.error(key, "is missing; add it")
        return value

    def table(self, key: str) -> "_Table":
        return _Table(f"{self.where} [{key}]", self.values.get(key, {}), SECTIONS[key])

    def choice(self, key: str, known: Iterable[str], default: str | None = None) -> str:
        return match(str(self.get(key, default)), known, f"{self.where} {key}")

    def number(self, key: str, default: int | None = None) -> int:
        return self._parse(key, self.get(key, default), "")

    def pin(self, key: str, value: object) -> int:
        return self._parse(key, value, "gp ?|gpio ?")

    def pins(self, key: str, values: object) -> list[int]:
        if not (isinstance(values, list) and 0 < len(values) <= len(GPIOS)):
            raise self.error(key, "must list from 1 to 30 pins, such as [1, 2, 3]")
        return [self.pin(key, value) for value in values]

    def _parse(self, key: str, value: object, prefix: str) -> int:
        text = str(value).strip().lower()
        found = re.fullmatch(f"(?:{prefix})?(?:(0x[0-9a-f]{{1,8}})|([0-9]{{1,12}}))", text)
        if not found:
            kind = 'a GPIO number, such as 14 or "GP14"' if prefix else "a whole number"
            raise self.error(key, f"must be {kind}, not {str(value)[:40]!r}")
        return int(found[1], 16) if found[1] else int(found[2])


class _Pins:
    """Hands out each GPIO once."""

    def __init__(self, module: Config | None) -> None:
        self.on_pico = not module
        self.offered = tuple(module["pins"]) if module else HEADER
        self.users: dict[int, str] = {}

    def take(
        self, table: _Table, key: str, able: Sequence[int] | None = None, why: str = ""
    ) -> int:
        pin = table.pin(key, table.get(key))
        able = self.offered if able is None else able
        if pin in self.users:
            problem = f"is also used for {self.users[pin]}"
        elif pin in able:
            self.users[pin] = key
            return pin
        elif pin in self.offered:
            problem = f"cannot serve as {why}"
        elif not self.on_pico:
            problem = "is not among the pins under [module]"
        elif pin in INTERNAL:
            problem = f"is wired inside the Pico, to {INTERNAL[pin]}"
        else:
            problem = "does not exist (give the GP number, not the pin's place on the header)"
        free = ", ".join(f"GP{p}" for p in able if p not in self.users)
        fix = f"use one of {free}" if free else "no free pin can"
        raise table.error(key, f"= GP{pin} {problem}; {fix}")

    def sensing(self, inside: int) -> tuple[int, ...]:
        """The pins that can sense the supply, with the one that does so inside a Pico."""
        return (*self.offered, inside) if self.on_pico else self.offered


def _module(file: _Table) -> Config | None:
    """What a board that is not a Pico says about itself."""
    if "module" not in file.values:
        return None
    table = file.table("module")
    image = str(table.get("image")).strip().upper()
    if not re.fullmatch("[A-Z0-9_-]{1,64}", image):
        fix = 'such as "ADAFRUIT_FEATHER_RP2040"'
        raise table.error("image", f"must be the start of its file's name, before the date, {fix}")
    pins = sorted(set(table.pins("pins", table.get("pins"))))
    if pins[-1] not in GPIOS:
        raise table.error("pins", f"has GP{pins[-1]}, but the RP2040's last is GP29")
    rows = table.get("keys", [])
    if not (isinstance(rows, list) and all(isinstance(row, list) for row in rows)):
        raise table.error("keys", "must be a list of rows, such as [[1, 2, 3], [4, 5, 6]]")
    keys = [table.pins("keys", row) for row in rows]
    placed = [pin for row in keys for pin in row]
    if len(set(pins).intersection(placed)) != len(placed):
        raise table.error("keys", "must each be one of the pins, and appear once")
    return {"image": image, "pins": pins, "keys": keys}


def _bus_id(signal: str, pin: int) -> int:
    return pin // FUNCTIONS[signal][2] % 2


def _display(file: _Table, pins: _Pins) -> Config:
    table = file.table("display")
    controller = table.choice("controller", RATED_HZ)
    bus = table.choice("bus", SIGNALS, "spi" if "sck" in table.values else "i2c")
    for key in SIGNALS["spi"] if bus == "i2c" else ("address", *SIGNALS["i2c"]):
        if key in table.values:
            raise table.error(key, f"has no place on {bus}; remove it, or change bus")

    wires: dict[str, int] = {}
    bus_id, why = None, ""
    for signal in SIGNALS[bus] + (("reset",) if "reset" in table.values else ()):
        if signal not in FUNCTIONS:
            wires[signal] = pins.take(table, signal)
            continue
        period, place, _ = FUNCTIONS[signal]
        able = [p for p in pins.offered if p % period == place]
        able = [p for p in able if bus_id in (None, _bus_id(signal, p))]
        wires[signal] = pins.take(table, signal, able, f"{bus} {signal}".upper() + why)
        bus_id = _bus_id(signal, wires[signal])
        why = f" with {signal.upper()} on GP{wires[signal]}"

    rated = RATED_HZ[controller][bus]
    frequency = table.number("frequency", rated)
    if not SLOWEST_HZ <= frequency <= rated:
        limits = f"from {SLOWEST_HZ} to {rated} Hz, the {controller}'s rating on {bus}"
        raise table.error("frequency", f"= {frequency} is out of range; use {limits}")
    rotation = table.number("rotation", 0)
    if rotation not in (0, 180):
        raise table.error("rotation", f"= {rotation} is not possible; use 0 or 180")
    config = {"controller": controller, "rotation": rotation, "bus": bus, "bus_id": bus_id}
    config |= {"frequency": frequency, "pins": wires}
    if bus == "i2c":
        config["address"] = address = table.number("address", 0x3C)
        if address not in (0x3C, 0x3D):
            fix = "use 0x3C (printed on modules as 0x78) or 0x3D (printed as 0x7A)"
            raise table.error("address", f"= 0x{address:02X} is not a display's; {fix}")
    return config


def _sensing(table: _Table, pins: _Pins) -> Config:
    config: Config = {"battery": None, "usb_pin": None}
    if table.values.keys() & {"battery_pin", "battery_divider"}:
        analogue = [pin for pin in pins.sensing(VSYS_PIN) if pin >= 26]
        pin = pins.take(table, "battery_pin", analogue, "an analogue input")
        divider = table.get("battery_divider", 3 if pins.on_pico and pin == VSYS_PIN else None)
        if type(divider) not in (int, float) or not 1 <= divider <= 20:
            raise table.error("battery_divider", "must be a number from 1 to 20, without quotes")
        config["battery"] = {"pin": pin, "divider": divider}
    if "usb_pin" in table.values:
        config["usb_pin"] = pins.take(table, "usb_pin", pins.sensing(VBUS_PIN))
    return config


def _cells(table: _Table, plug_in_display: bool) -> Config:
    chemistry = table.choice("chemistry", battery.CELLS, "alkaline")
    counts = battery.CELLS[chemistry]
    # A plug-in display runs from VSYS, not from the regulator, and two cells are too few for it.
    usual = 3 if plug_in_display and chemistry == "alkaline" else next(iter(counts))
    cells = table.number("cells", usual)
    if cells and cells not in counts:
        fix = f"use {' or '.join(map(str, sorted(counts)))}, or 0 for USB only"
        raise table.error("cells", f"= {cells} of {chemistry} is outside 1.8 to 5.5 V; {fix}")
    return battery.describe(chemistry, cells)


def _open(board: str | Path) -> tuple[_Table, str]:
    path = locate(board)
    return _Table(f"{path}:", read_toml(path), (*TOP_KEYS, *SECTIONS)), path.stem


def ready_wired(board: str | Path) -> set[str]:
    """The parts that come on a plug-in board, and so need no wires in a diagram."""
    file, _ = _open(board)
    parts = file.get("ready_wired", [])
    if not isinstance(parts, list):
        raise file.error("ready_wired", 'must be a list, such as ["display", "a"]')
    return {match(str(part), ("display", *BUTTONS), f"{file.where} ready_wired") for part in parts}


def load(board: str | Path) -> Config:
    """The configuration for a built-in board's name, or for the path of a board file."""
    file, stem = _open(board)
    name = file.get("name", stem)
    if not (isinstance(name, str) and name.isprintable() and 0 < len(name.strip()) <= 64):
        raise file.error("name", "must be text of 1 to 64 characters")
    module = _module(file)
    pins = _Pins(module)
    config = {"name": name.strip(), **_display(file, pins)}
    buttons = file.table("buttons")
    config["buttons"] = tuple(pins.take(buttons, key) for key in BUTTONS)
    power = file.table("power")
    config |= _sensing(power, pins) | _cells(power, "display" in ready_wired(board))
    return config | {"module": module} if module else config


def offered(config: Config) -> Sequence[int]:
    """The GPIOs that the board's module has for buttons and a display."""
    return _Pins(config.get("module")).offered


def from_manifest(stored: Config) -> Config:
    """The configuration that was installed, with the keys that its release did not have yet."""
    like = load(stored["name"] if stored["name"] in built_in() else REFERENCE)
    cells = [stored.get(key, like[key]) for key in ("chemistry", "cells")]
    return stored | battery.describe(*cells)
