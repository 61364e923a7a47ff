"""SIFRP on the command line and in character files."""

import re
from argparse import ArgumentParser, Namespace

from pocketdice.rules import sifrp as rules
from pocketdice.rules import sifrp_sheet
from pocketdice.rules.sifrp import SYSTEM
from pocketdice.rules.sifrp_sheet import RULES
from pocketdice_host.errors import UserError
from pocketdice_host.output import counted
from pocketdice_host.systems.common import DASHES, first, given, marked, whole
from pocketdice_host.systems.front import Front
from pocketdice_host.systems.sifrp_pool import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketdice.rules.sheet import Sheet
    from pocketdice.rules.system import Setup, Throws

PENALTIES = "Armor Penalty", "penalty", "flaw"
LADDER = {name: 3 * step for step, name in enumerate(rules.LADDER)}
DISPOSITIONS = {name: rating for rating, name in enumerate(rules.DISPOSITIONS, 1)}
ACTIONS = {name: action for action, name in enumerate(rules.ACTIONS)}
TECHNIQUES = {name: technique for technique, name in enumerate(rules.TECHNIQUES, 1)}
SPEND = {
    "bonus": rules.EXTRA_BONUS,
    "test": rules.ONE_TO_TEST,
    "penalty": rules.DROP_PENALTY,
    "armor": rules.IGNORE_ARMOR,
}
BURN = {"test": rules.ALL_TO_TEST, "five": rules.PLUS_FIVE, "succeed": rules.SUCCEED}
HEAVIEST = SYSTEM.inputs["armor_penalty"].high
ALLIES = ("ally", "ally2", "ally3")
# The options that belong to one kind of roll.
KINDS = {
    "damage": rules.ATTACK,
    "influence": rules.INTRIGUE,
    "technique": rules.INTRIGUE,
    "opponent": rules.COMPETE,
    "opponent_result": rules.COMPETE,
    "passive": rules.PASSIVE,
}


def _action(args: Namespace, setup: "Setup", choice: str) -> int:
    """The kind of roll that the options ask for, or else the one that suits the character's."""
    asked = {kind for option, kind in KINDS.items() if getattr(args, option) is not None}
    asked |= {args.action} - {None}
    if len(asked) > 1:
        kinds = " and ".join(rules.ACTIONS[kind] for kind in sorted(asked))
        raise UserError(f"the options ask for {kinds}, and a roll is of only one kind")
    if asked or setup["action"] != rules.TEST or not args.target:
        return next(iter(asked), setup["action"])
    ability = sifrp_sheet.ability(choice)
    if ability in ("Fighting", "Marksmanship"):
        return rules.ATTACK
    if ability in sifrp_sheet.SOCIAL:
        return rules.INTRIGUE
    return rules.COMPETE if args.vs is None else rules.PASSIVE


def _opposition(args: Namespace) -> "Setup":
    inputs = given(vs=first(args.vs, args.opponent_result))
    if args.opponent is not None:
        return {f"foe_{name}": value for name, value in parse(args.opponent).items()}
    if args.passive is not None:
        ranks = parse(args.passive)
        inputs["vs"] = sifrp_sheet.passive_result(ranks["test"], ranks["bonus"]) + ranks["modifier"]
    return inputs | {"foe_test": 0} if inputs else {}  # a number stands in for a target's dice


def _condition(args: Namespace) -> "Setup":
    """What a character file would have brought."""
    attitudes = sifrp_sheet.ATTITUDES["Deception" if args.deception else "Persuasion"]
    return given(
        wounds=(args.wounds or 0) + (args.frustration or 0),
        hurt=(args.injuries or 0) + (args.fatigue or 0),
        armor_penalty=args.armor_penalty,
        attitude=args.own_disposition and attitudes[args.own_disposition - 1],
    )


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

    def configure(self, parser: ArgumentParser) -> None:
        against = parser.add_argument_group("what to beat").add_mutually_exclusive_group()
        against.add_argument(
            "--vs",
            type=self.difficulty,
            metavar="DIFFICULTY",
            help="a number, or automatic, easy, routine, challenging, formidable, hard, "
            "very-hard, heroic or none",
        )
        against.add_argument("--opponent", metavar="POOL", help="compete against this pool")
        self.adder(against)("--opponent-result", "compete against this result", "vs", metavar="N")
        against.add_argument(
            "--passive", metavar="POOL", help="beat the passive result of ranks such as 3D+2B"
        )
        self.adder(parser)("--action", "test, attack, intrigue, compete or passive")

        harm = parser.add_argument_group("attacks and intrigues")
        add = self.adder(harm)
        add("--damage", "attack with this base damage", "base")
        add("--armor", "the target's Armor Rating")
        add("--piercing", "points of it that the weapon ignores")
        add("--training", "bonus dice that the weapon costs; each lacking is a penalty", "bonus")
        add("--influence", "an intrigue with this base influence", "base")
        add("--technique", "with --character: bargain, charm ... or taunt")
        add("--disposition", "the target's: affectionate to malicious")
        add("--own-disposition", "the roller's, which modifies the test", "disposition")
        harm.add_argument(
            "--deception", action="store_true", help="POOL is Deception, and not Persuasion"
        )

        state = parser.add_argument_group("the character")
        add = self.adder(state)
        add("--wounds", "a penalty die each")
        add("--frustration", "a penalty die each, on Deception and Persuasion tests", "wounds")
        add("--injuries", "-1 each", "hurt")
        add("--fatigue", "-1 each", "hurt")
        state.add_argument(
            "--armor-penalty",
            type=lambda text: abs(whole(-HEAVIEST, HEAVIEST)(text)),
            metavar="N",
            help="comes off an Agility test",
        )
        add("--modifier", "add to the result")
        add("--reroll-ones", "reroll up to N ones; in --faces the rerolls come last", "rerolls")
        help = "help from an ally of this rank; up to three"
        add("--ally", help, action="append", dest="allies", default=[], metavar="RANK")
        state.add_argument(
            "--spend",
            type=str.lower,
            choices=SPEND,
            help="spend a Destiny Point: gain a bonus die, make one a test die, "
            "lose a penalty die, or ignore the armor penalty",
        )
        state.add_argument(
            "--burn",
            type=str.lower,
            choices=BURN,
            help="burn one: make all bonus dice test dice, add 5, or succeed",
        )
        parser.add_argument(
            "--uncapped", action="store_true", help="house rule: bonus dice may outnumber test dice"
        )

    def face_options(self) -> dict[tuple[str, ...], tuple[int, ...]]:
        return {("--faces",): (0, 1), ("--opponent-faces",): (2,)}

    def pool(self, words: str) -> "Setup":
        return parse(words)

    def added(self, words: str, setup: "Setup") -> "Setup":
        return {name: setup[name] + more for name, more in parse(words, alone=False).items()}

    def options(self, args: Namespace, setup: "Setup", choice: str) -> "Setup":
        if args.technique and sifrp_sheet.ability(choice) not in sifrp_sheet.SOCIAL:
            raise UserError(
                "--technique needs --character, rolling Persuasion or Deception;"
                " or give its rank as --influence"
            )
        if len(args.allies) > len(ALLIES):
            raise UserError(f"at most {len(ALLIES)} allies can help; add others to the modifier")
        inputs = given(
            action=_action(args, setup, choice),
            base=first(args.damage, args.influence),
            technique=args.technique,
            armor=args.armor,
            piercing=args.piercing,
            disposition=args.disposition,
            modifier=setup["modifier"] + (args.modifier or 0),
            rerolls=args.reroll_ones,
            spend=SPEND.get(args.spend),
            burn=BURN.get(args.burn),
            uncapped=args.uncapped,
            **dict(zip(ALLIES, args.allies, strict=False)),
        )
        if args.training:
            inputs |= {"bonus": setup["bonus"] - args.training, "penalty": setup["penalty"]}
            RULES.finish_favourite(inputs)
            inputs["bonus"] = max(0, inputs["bonus"])
        return inputs | _opposition(args) | ({} if args.character else _condition(args))

    def finish(self, args: Namespace, setup: "Setup") -> None:
        action = setup["action"]
        if first(args.armor, args.piercing) is not None and action != rules.ATTACK:
            raise UserError("--armor or --piercing needs --damage, the attack's base damage")
        if first(args.disposition, args.own_disposition) and action != rules.INTRIGUE:
            raise UserError("a disposition needs --influence, the base influence")
        if first(args.damage, args.influence) is not None and setup["vs"] is None:
            raise UserError("--damage and --influence need --vs, the target's Defense")
        if args.deception and args.character:
            raise UserError("--deception is for a pool; with --character, roll Deception")

    def unprinted(self, name: str, value: object) -> object:
        """A rank is printed as 4D, a specialty as 2B, and a penalty as a negative number."""
        if isinstance(value, str):
            dice = name in (*sifrp_sheet.ABILITIES, "test", "penalty", "flaw")
            unit = "d6?" if dice else "b" if name == "bonus" or ": " in name else ""
            text = value.translate(DASHES).strip().lower()
            if printed := re.fullmatch(f"([+-]?[0-9]{{1,9}}) ?(?:{unit})?", text):
                value = int(printed[1])
        if name in PENALTIES and isinstance(value, int | float) and value < 0:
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
