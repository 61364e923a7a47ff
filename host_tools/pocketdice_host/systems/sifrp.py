"""SIFRP on the command line and in character files."""

import re

from pocketdice.rules import sifrp as rules
from pocketdice.rules import sifrp_sheet
from pocketdice.rules.sifrp import SYSTEM
from pocketdice.rules.sifrp_sheet import RULES
from pocketdice_host.output import counted
from pocketdice_host.systems import sifrp_options
from pocketdice_host.systems.common import DASHES, marked
from pocketdice_host.systems.front import Front
from pocketdice_host.systems.sifrp_options import ACTIONS, DISPOSITIONS, LADDER, TECHNIQUES
from pocketdice_host.systems.sifrp_pool import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from pocketdice.rules.sheet import Sheet
    from pocketdice.rules.system import Setup, Throws

PENALTIES = "Armor Penalty", "penalty", "flaw"


class Sifrp(Front):
    """A SIFRP test. In a pool, 4D is four test dice, +2B two bonus dice, -1D (or 1P)
    a penalty die and +3 a modifier."""

    POOL = "POOL", "such as 4D+2B-1D+3"
    EXAMPLES = (
        "4D+2B-1D+3 --vs formidable",
        "4D+2B --faces 6,5,4,3,2,2 --json",
        "4D+1B --vs 9 --damage 5 --armor 3 --wounds 1",
        "3D+2B --opponent 4D --spend bonus",
    )
    NAMED = {
        "vs": LADDER,
        "disposition": DISPOSITIONS,
        "action": ACTIONS,
        "technique": TECHNIQUES | {"None": 0},
    }
    FILE_KEYS = {
        "test": "test_dice",
        "bonus": "bonus_dice",
        "penalty": "penalty_dice",
        "vs": "difficulty",
        "armor": "target_armor",
        "disposition": "target_disposition",
        "rerolls": "reroll_ones",
    }
    OVERRIDES = {
        "wounds": "Wounds",
        "frustration": "Frustration",
        "injuries": "Injuries",
        "fatigue": "Fatigue",
        "armor_penalty": "Armor Penalty",
        "own_disposition": "Disposition",
    }
    SHORTHAND = {name: ("Persuasion", {"technique": n}) for name, n in TECHNIQUES.items()}

    def configure(self, parser: "ArgumentParser") -> None:
        sifrp_options.configure(parser)

    def face_options(self) -> dict[tuple[str, ...], tuple[int, ...]]:
        return {("--faces",): (0, 1), ("--opponent-faces",): (2,)}

    def pool(self, words: str) -> "Setup":
        return parse(words)

    def added(self, words: str, setup: "Setup") -> "Setup":
        return {name: setup[name] + more for name, more in parse(words, alone=False).items()}

    def options(self, args: "Namespace", setup: "Setup", choice: str) -> "Setup":
        return sifrp_options.read(args, setup, choice)

    def finish(self, args: "Namespace", setup: "Setup") -> None:
        sifrp_options.check(args, setup)

    def unprinted(self, name: str, value: object) -> object:
        """A rank is printed as 4D, a specialty as 2B, and a penalty as a negative number."""
        if isinstance(value, str):
            dice = name in (*sifrp_sheet.ABILITIES, "test", "penalty", "flaw")
            unit = "d6?" if dice else "b" if name == "bonus" or ": " in name else ""
            text = value.translate(DASHES).strip().lower()
            if printed := re.fullmatch(f"([+-]?[0-9]{{1,9}}) ?(?:{unit})?", text):
                value = int(printed[1])
        if (
            name in ("Armor Penalty", "penalty", "flaw")
            and isinstance(value, int | float)
            and value < 0
        ):
            return -value
        return value

    def passives(self, sheet: "Sheet") -> dict[str, int]:
        """Awareness, and whatever differs from the result of the usual rank."""
        choices = sorted(RULES.choices(sheet))
        results = {choice: RULES.passive(sheet, choice) or 0 for choice in choices}
        usual = sifrp_sheet.passive_result(sifrp_sheet.USUAL_RANK, 0)
        return {name: n for name, n in results.items() if n != usual or name == "Awareness"}

    def heading(self, setup: "Setup") -> list[str]:
        line, action = SYSTEM.notation(setup), setup["action"]
        if rules.foe_pool(setup).thrown:
            line += f" against {rules.foe_notation(setup)}"
        elif setup["vs"] is not None:
            line += f" against {setup['vs']}"
            rated = action != rules.PASSIVE and SYSTEM.difficulty(setup) is not None
            line += "".join(
                f" ({name})" for name, n in LADDER.items() if rated and n == setup["vs"]
            )
        lines = [line]
        if lost := rules.capped(setup):
            lines.append(f"{counted(lost, 'bonus die', 'bonus dice')} over the cap, and not thrown")
        if action == rules.ATTACK:
            terms = {"Piercing": setup["piercing"], "against Armor Rating": setup["armor"]}
            more = "".join(f", {label} {value}" for label, value in terms.items() if value)
            lines.append(f"Base damage {setup['base']}{more}")
        elif action == rules.INTRIGUE:
            rating = setup["disposition"]
            lines.append(f"Base influence {setup['base']}, against Disposition Rating {rating}")
        return lines

    def costs(self, setup: "Setup", asked: "Setup") -> list[str]:
        return [
            f"Destiny Point {done if setup[name] else f'not {done}: it would buy nothing'}"
            for name, done in (("spend", "spent"), ("burn", "burned"))
            if asked.get(name)
        ]

    def details(self, setup: "Setup", throws: "Throws") -> list[str]:
        outcome = SYSTEM.score(setup, throws)
        lines = ["Dice: " + marked(rules.standing(throws), outcome["kept"])]
        if throws[1]:
            lines[0] += f"  after rerolling {counted(len(throws[1]), 'one')}"
        if throws[2]:
            lines.append("Opponent: " + marked(throws[2], outcome["opponent_kept"]))
        if outcome["success"] and setup["base"]:
            lines.append(f"{counted(outcome['degrees'], 'degree')} of success")
        return lines


FRONT = Sifrp(SYSTEM)
