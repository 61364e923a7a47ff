"""SIFRP's pools as people type them, such as 4D+2B-1D+3."""

import re

from pocketdice.rules import pool
from pocketdice.rules.sifrp import SYSTEM
from pocketdice_host.errors import UserError
from pocketdice_host.systems.common import typed

# The digits after a D are the die's sides, unless they count bonus or penalty dice, as in 4D2B.
TERM = re.compile(r" ?([+-]?) ?([0-9]+)(?: ?(d(?=[0-9]+[bp])|d[0-9]*|[bp]))?")
LABELS = {
    "test": "test dice",
    "bonus": "bonus dice",
    "penalty": "penalty dice",
    "modifier": "the modifier",
}


def parse(text: str, alone: bool = True) -> dict[str, int]:
    """The test, bonus and penalty dice and the modifier of a pool such as 4D+2B-1D+3.

    Terms that are added to another pool are not `alone`, and need no test dice.
    """
    text = typed(text, "the pool")
    terms = {"test": 0, "bonus": 0, "penalty": 0, "modifier": 0}
    at = 0
    while at < len(text) or not at:
        term = TERM.match(text, at)
        sign, count, kind = term.groups("") if term else ("", "", "")
        if not term or not (sign or kind) or kind not in ("", "d", "d6", "b", "p"):
            rest = text[at:].strip()
            raise UserError(f"cannot read {rest!r} as six-sided dice: write a pool like 4D+2B-1D+3")
        if alone and not at and (sign == "-" or kind[:1] != "d"):
            raise UserError(f"{text!r} must start with its test dice, as in 4D+2B-1D+3")
        if kind == "b" and sign == "-":
            raise UserError(f"bonus dice cannot be negative; -{count}D means penalty dice")
        if not kind:
            terms["modifier"] += int(sign + count)
        else:
            name = "bonus" if kind == "b" else "penalty" if kind == "p" or sign == "-" else "test"
            terms[name] += int(count)
        at = term.end()
    if alone:
        for name, value in terms.items():
            pool.check(LABELS[name], value, SYSTEM.inputs[name].low, SYSTEM.inputs[name].high)
    return terms
