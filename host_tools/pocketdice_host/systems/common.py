"""What the systems share: numbers, names and notation as people type them, and marked dice."""

import re
from argparse import ArgumentTypeError

from pocketdice.rules import pool
from pocketdice_host.errors import UserError
from pocketdice_host.output import styled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import _ActionsContainer
    from collections.abc import Callable, Iterable

    from pocketdice.rules.system import Setup, System

LONGEST = 400  # characters; a hundred d100 faces with their commas fit
NONE = "none"
DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0xFE63, 0xFF0D], "-")


def typed(text: str, what: str) -> str:
    """Lower case, with single spaces, and plain signs that stand alone."""
    tidy = " ".join(text[: 10 * LONGEST].split())
    if len(tidy) > LONGEST or len(text) > 10 * LONGEST:
        raise UserError(f"{what} is longer than the limit of {LONGEST} characters")
    return single_signs(tidy.translate(DASHES).lower())


def single_signs(text: str) -> str:
    """Each run of signs as the one that it comes to: +-5 and -+5 are -5, and --5 is +5."""
    return re.sub(r"[+-]( ?[+-])+", lambda run: "-" if run[0].count("-") % 2 else "+", text)


def number(
    system: "System", name: str, names: "Iterable[tuple[str, int]]" = ()
) -> "Callable[[str], int]":
    """An argparse type for one of the rules' inputs."""
    return whole(system.inputs[name].low, system.inputs[name].high, names)


def difficulty(system: "System", names: dict[str, int]) -> "Callable[[str], int | str]":
    """An argparse type for --vs, which also takes NONE to clear a favourite's."""
    rated = number(system, "vs", names.items())
    return lambda text: NONE if typed(text, "a value") == NONE else rated(text)


def whole(
    lowest: int, highest: int, names: "Iterable[tuple[str, int]]" = ()
) -> "Callable[[str], int]":
    """An argparse type: a number in this range, or one of `names`."""
    known = {label.lower().replace(" ", "-"): value for label, value in names}

    def convert(text: str) -> int:
        word = typed(text, "a value")
        if re.fullmatch("[+-]?[0-9]+", word) and lowest <= int(word) <= highest:
            return int(word)
        for label, value in known.items():
            if label.replace("-", "") == re.sub("[ _-]", "", word):
                return value
        others = f", or one of {', '.join(known)}" if known else ""
        raise ArgumentTypeError(
            f"{text.strip()!r} is not a whole number from {lowest} to {highest}{others}"
        )

    return convert


def numeric(parser: "_ActionsContainer", system: "System") -> "Callable[..., None]":
    """A function that adds a numeric option, whose range is that of the input it `sets`."""

    def add(option: str, help: str, sets: str = "", metavar: str = "N") -> None:
        kind = number(system, sets or option[2:])
        parser.add_argument(option, type=kind, metavar=metavar, help=help)

    return add


def named(parser: "_ActionsContainer", option: str, names: dict[str, int], help: str) -> None:
    """Add an option that takes one of `names`, or the number that it stands for."""
    kind = whole(min(names.values()), max(names.values()), names.items())
    parser.add_argument(option, type=kind, metavar="NAME", help=help)


def first(*values: int | None) -> int | None:
    return next((value for value in values if value is not None), None)


def checked(system: "System", inputs: "Setup") -> "Setup":
    for name, value in inputs.items():
        if value is not None:
            pool.check(name, value, system.inputs[name].low, system.inputs[name].high)
    return inputs


def given(**inputs: int | None) -> "Setup":
    return {name: int(value) for name, value in inputs.items() if value is not None}


def marked(faces: list[int], kept: list[int]) -> str:
    """Faces in the order thrown, the dropped ones in brackets."""
    left = list(kept)
    words = []
    for face in faces:
        if face in left:
            left.remove(face)
            words.append(str(face))
        else:
            words.append(styled(f"({face})", "dim"))
    return " ".join(words)
