"""SIFRP's options of `roll` and `odds`, and the inputs that they set."""

from pocketdice.rules import sifrp as rules
from pocketdice.rules import sifrp_sheet
from pocketdice.rules.sifrp import SYSTEM
from pocketdice_host.errors import UserError
from pocketdice_host.systems.common import difficulty, first, given, named, number, numeric, whole
from pocketdice_host.systems.sifrp_pool import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from pocketdice.rules.system import Setup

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


def configure(parser: "ArgumentParser") -> None:
    against = parser.add_argument_group("what to beat").add_mutually_exclusive_group()
    against.add_argument(
        "--vs",
        type=difficulty(SYSTEM, LADDER),
        metavar="DIFFICULTY",
        help="a number, or automatic, easy, routine, challenging, formidable, hard, "
        "very-hard, heroic or none",
    )
    against.add_argument("--opponent", metavar="POOL", help="compete against this pool")
    numeric(against, SYSTEM)("--opponent-result", "compete against this result", "vs")
    against.add_argument(
        "--passive", metavar="POOL", help="beat the passive result of ranks such as 3D+2B"
    )
    named(parser, "--action", ACTIONS, "test, attack, intrigue, compete or passive")

    harm = parser.add_argument_group("attacks and intrigues")
    add = numeric(harm, SYSTEM)
    add("--damage", "attack with this base damage", "base")
    add("--armor", "the target's Armor Rating")
    add("--piercing", "points of it that the weapon ignores")
    add("--training", "bonus dice that the weapon costs; each one lacking is a penalty", "bonus")
    add("--influence", "an intrigue with this base influence", "base")
    named(harm, "--technique", TECHNIQUES, "with --character: bargain, charm ... or taunt")
    named(harm, "--disposition", DISPOSITIONS, "the target's: affectionate to malicious")
    named(harm, "--own-disposition", DISPOSITIONS, "the roller's, which modifies the test")
    harm.add_argument(
        "--deception", action="store_true", help="POOL is Deception, and not Persuasion"
    )

    state = parser.add_argument_group("the character")
    add = numeric(state, SYSTEM)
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
    state.add_argument(
        "--ally",
        type=number(SYSTEM, "ally"),
        action="append",
        dest="allies",
        default=[],
        metavar="RANK",
        help="help from an ally of this rank; up to three",
    )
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


def _action(args: "Namespace", setup: "Setup", choice: str) -> int:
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


def _opposition(args: "Namespace") -> "Setup":
    inputs = given(vs=first(args.vs, args.opponent_result))
    if args.opponent is not None:
        return {f"foe_{name}": value for name, value in parse(args.opponent).items()}
    if args.passive is not None:
        ranks = parse(args.passive)
        inputs["vs"] = sifrp_sheet.passive_result(ranks["test"], ranks["bonus"]) + ranks["modifier"]
    return inputs | {"foe_test": 0} if inputs else {}  # a number stands in for a target's dice


def _condition(args: "Namespace") -> "Setup":
    """What a character file would have brought."""
    attitudes = sifrp_sheet.ATTITUDES["Deception" if args.deception else "Persuasion"]
    return given(
        wounds=(args.wounds or 0) + (args.frustration or 0),
        hurt=(args.injuries or 0) + (args.fatigue or 0),
        armor_penalty=args.armor_penalty,
        attitude=args.own_disposition and attitudes[args.own_disposition - 1],
    )


def read(args: "Namespace", setup: "Setup", choice: str) -> "Setup":
    if args.technique and sifrp_sheet.ability(choice) not in sifrp_sheet.SOCIAL:
        raise UserError(
            "--technique needs --character, rolling Persuasion or Deception;"
            " or give its rank as --influence"
        )
    if len(args.allies) > len(ALLIES):
        raise UserError(f"at most {len(ALLIES)} allies can help; add the others to the modifier")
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
        sifrp_sheet.RULES.finish_favourite(inputs)
        inputs["bonus"] = max(0, inputs["bonus"])
    return inputs | _opposition(args) | ({} if args.character else _condition(args))


def check(args: "Namespace", setup: "Setup") -> None:
    action = setup["action"]
    if first(args.armor, args.piercing) is not None and action != rules.ATTACK:
        raise UserError("--armor or --piercing needs --damage, the attack's base damage")
    if first(args.disposition, args.own_disposition) and action != rules.INTRIGUE:
        raise UserError("a disposition needs --influence, the base influence")
    if first(args.damage, args.influence) is not None and setup["vs"] is None:
        raise UserError("--damage and --influence need --vs, the target's Defense")
    if args.deception and args.character:
        raise UserError("--deception is for a pool; with --character, roll Deception")
