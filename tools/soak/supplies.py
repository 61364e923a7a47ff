"""What the player on the device draws from. It is kept in files, so that it takes no heap."""

from pathlib import Path
from random import Random
from typing import Any

from pocketdice.game import sheet as sheets
from pocketdice.link import frames
from pocketdice.rules import SYSTEMS, d8, sifrp

NAMES = [
    "Arya",
    "Éowyn Ðúnedain",
    "W" * 20,
    "=SUM(A1)",
    "Zoë",
    "Святослав",
    "Αλέξανδρος",
    "Bran",
    "Tom",
    "Ulf",
    "Ysolde",
]
SHEETS = 300
ATTACKS = {"sifrp": {"action": sifrp.ATTACK, "base": 3}, "d8": {"action": d8.ATTACK, "skilled": 1}}


def character(random: Random) -> dict[str, Any]:
    """One in four has stats from their whole ranges. The others can hit one another, and last."""
    system = random.choice([system for system in SYSTEMS if system.COUNTERS])
    rules, wild = sheets.rules_of(system), random.random() < 0.25
    sheet: Any = sheets.blank(system, random.choice(NAMES))
    sheet["gm"] = random.random() < 0.5
    for name, usual, lowest, highest in rules.STATS:
        if not wild:
            lowest, highest = usual, min(highest, usual + (6 if "Base" in name else 2))
        sheet["stats"][name] = random.randint(lowest, highest)
    for ability in rules.SPECIALISED[: random.randrange(20)]:
        sheet["specialties"][ability + ": Long Blades"] = random.randint(1, 7)
    if rules.FLAWED and random.random() < 0.5:
        sheet["flaws"] = dict.fromkeys(random.sample(list(rules.FLAWED), 4), 1)
    for number, roll in enumerate(rules.choices(sheet)[: random.randrange(17)]):
        inputs = random.choice(({}, {}, ATTACKS[system.KEY]))
        sheet["favourites"].append({"name": f"Favourite {number}", "roll": roll, "inputs": inputs})
    return sheet


def cast() -> list[dict[str, Any]]:
    random = Random(1)
    return [character(random) for _ in range(SHEETS)]


def lines(name: str) -> list[str]:
    """Those of a file in this folder, without comments."""
    text = Path(__file__).with_name(name).read_text("utf-8")
    return list(filter(None, (line.partition("#")[0].strip() for line in text.splitlines())))


def errands() -> list[str]:
    """Each as many times as its weight."""
    found = []
    for line in lines("errands.txt"):
        weight, words = line.split(maxsplit=1)
        found += [words] * int(weight)
    return found


def write(folder: Path, name: str, lines: list[bytes]) -> None:
    """The lines are padded to one width, which the first line gives."""
    width = max(map(len, lines)) + 8
    padded = [(line + b"\n").ljust(width) for line in (b"%d" % width, *lines)]
    (folder / name).write_bytes(b"".join(padded))


def push(sheet: object, serial: int = 0) -> bytes:
    return frames.request(serial, "put_character", {"sheet": sheet})[0].strip()


def lay_in(folder: Path, errands: list[str], cast: list[dict[str, Any]]) -> None:
    write(folder, "errands", [errand.encode() for errand in errands])
    write(folder, "sheets", [push(one, serial) for serial, one in enumerate(cast)])
    write(
        folder, "tare", [push(sheets.blank(sifrp.SYSTEM, "Tare"))]
    )  # seated when the heap is weighed
