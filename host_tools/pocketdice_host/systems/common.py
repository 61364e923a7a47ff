"""What the systems share: numbers, names and notation as people type them, and marked dice."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable

from pocketdice_host.errors import UserError
from pocketdice_host.output import styled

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


def whole(lowest: int, highest: int, names: dict[str, int] | None = None) -> Callable[[str], int]:
    """An argparse type: a number in this range, or one of `names`."""
    known = {label.lower().replace(" ", "-"): value for label, value in (names or {}).items()}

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


def first(*values: int | None) -> int | None:
    return next((value for value in values if value is not None), None)


def given(**inputs: int | None) -> dict[str, int]:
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
