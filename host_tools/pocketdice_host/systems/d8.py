"""Binomial d8's options and words."""

import re
from argparse import ArgumentParser, Namespace

from pocketdice.rules import d8 as rules
from pocketdice_host.errors import UserError
from pocketdice_host.output import styled
from pocketdice_host.systems.common import first, given, typed
from pocketdice_host.systems.front import Front

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketdice.rules.system import Die, Setup, Throws

LADDER = {name: rating for rating, name in enumerate(rules.LADDER, 1)}
ACTIONS = {name: action for action, name in enumerate(rules.ACTIONS)}
ARMED = ("Might", "Agility")  # aimed at a target, these attack and the rest oppose
ELEVATIONS = {"down": 1, "up": -1}
# The options that set the input of their own name.
SAME_NAMES = "skilled resolve advantage disadvantage focus cover melee each_source vs cancel gm"
# The options that the rules would ignore elsewhere, and the kinds of roll that they suit.
SUITS = {
    "vs": (rules.CHECK, rules.SPELL),
    "defense": (rules.ATTACK, rules.SPELL),
    "defense_result": (rules.ATTACK, rules.SPELL),
    "resolve": (rules.CHECK, rules.ATTACK, rules.SPELL, rules.OPPOSE),
    "cover": (rules.ATTACK, rules.DEFEND),
    "shooting": (rules.ATTACK,),
    "melee": (rules.ATTACK,),
    "cancel": (rules.SPELL, rules.DEFEND),
}


def parse_mix(text: str) -> list[str]:
    colours = []
    for word in re.findall(r"(?:[0-9]+ ?)?[^ ,+]+", typed(text, "--mix")):
        part = re.fullmatch(r"([0-9]{0,2}) ?(g|b|y|green|blue|yellow)s?", word)
        if not part:
            raise UserError(f"--mix: {word!r} is not green, blue or yellow")
        colours += [name for name in rules.D8.DICE if name[0] == part[2][0]] * int(part[1] or 1)
    return colours


def _action(args: Namespace, setup: "Setup", choice: str) -> int:
    """The kind of roll that is asked for, or that the character's is, or that the options imply."""
    if args.action is not None:
        return args.action
    if setup["action"] != rules.CHECK:
        return setup["action"]
    if first(args.defense, args.defense_result, args.cover, args.melee, args.shooting) is not None:
        return rules.ATTACK
    if first(args.opponent, args.opponent_result) is not None:
        return rules.OPPOSE
    if args.target:
        return rules.ATTACK if choice in ARMED or not choice else rules.OPPOSE
    return rules.CHECK


def _coloured(colours: list[str], faces: list[int]) -> str:
    pairs = zip(colours, faces, strict=True)
    return ", ".join(styled(f"{colour} {face}", colour) for colour, face in pairs) or "none"


class Mixed(rules.D8):
    """Throws the colours that the set-up lists as `mix`, in their order, if it has them."""

    def dice(self, setup: "Setup", throws: "Throws", group: int) -> "list[Die]":
        if group == 0 and "mix" in setup:
            return [self.DICE[colour] for colour in setup["mix"]]
        return super().dice(setup, throws, group)


class D8(Front):
    """A binomial d8 roll. The rating gives the dice, and modifiers add or remove dice,
    to at most +10."""

    POOL = "RATING", "dice before modifiers"
    EXAMPLES = (
        "4 --skilled 2 --advantage --vs tough",
        "4 --defense 5 --faces 2,1 --defense-faces 3,0",
        "4 --defense 5 --cover --resolve 2",
        "5 --spell --vs 3 --mix green,yellow,yellow",
        "6 --defend --opponent-result 4 --cancel 1",
    )
    NAMED = {"vs": LADDER, "action": ACTIONS}
    FILE_KEYS = {"rating": "dice", "vs": "difficulty", "foe": "opponent"}
    FLAGS = ("skilled",)
    OPPONENT = "foe"
    OVERRIDES = {"skilled": "Skilled Bonus"}

    def configure(self, parser: ArgumentParser) -> None:
        dice = parser.add_argument_group("modifiers")
        add = self.adder(dice)
        add("--skilled", "the Skilled Bonus; a character file has its own", nargs="?", const=True)
        add("--resolve", "buy a die each; what the cap would waste is not charged")
        add("--modifier", "add or remove dice for any other ruling")
        for option, text in (
            ("--advantage", "+2 dice"),
            ("--disadvantage", "-2 dice"),
            ("--focus", "+2 dice"),
            ("--cover", "Advantage for whichever side defends"),
            ("--melee", "a ranged weapon in melee: Disadvantage"),
            ("--each-source", "house rule: every source of Advantage and Disadvantage counts"),
        ):
            dice.add_argument(option, action="store_true", default=None, help=text)
        dice.add_argument(
            "--shooting", type=str.lower, choices=ELEVATIONS, help="Advantage down, Disadvantage up"
        )

        beat = parser.add_argument_group("what to beat")
        ladder = "a number, or easy, average, tough, hard, very-hard, nearly-impossible or none"
        beat.add_argument("--vs", type=self.difficulty, metavar="DR", help=ladder)
        add = self.adder(beat.add_mutually_exclusive_group())
        add("--defense", "attack a Defense of N dice", "foe")
        add("--defense-result", "attack a Defense that threw N successes", "called")
        add("--opponent", "any other opposed roll, against N dice", "foe")
        add("--opponent-result", "the same, against N successes", "called")

        kind = parser.add_argument_group("kind of roll")
        choice = kind.add_mutually_exclusive_group()
        for option, action, text in (
            ("--spell", rules.SPELL, "cast a spell against --vs, an --opponent, or both"),
            ("--defend", rules.DEFEND, "RATING is your Defense, and the --opponent attacks"),
            ("--resist", rules.RESIST, "resist a spell or contest that the --opponent started"),
        ):
            choice.add_argument(
                option, dest="action", action="store_const", const=action, help=text
            )
        self.adder(choice)("--action", "check, attack, spell, oppose, defend or resist")
        self.adder(kind)("--cancel", "Resolve to spend against damage or backlash")
        kind.add_argument(
            "--gm", action="store_true", default=None, help="a GM's character: earns no Resolve"
        )
        parser.add_argument(
            "--mix", metavar="COLOURS", help="the dice to throw, such as green,yellow or 2g,b"
        )

    def face_options(self) -> dict[tuple[str, ...], tuple[int, ...]]:
        return {("--faces",): (0,), ("--defense-faces", "--opponent-faces"): (1,)}

    def pool(self, words: str) -> "Setup":
        if not words:
            raise UserError("give the rating, as in d8 4; one eight-sided die is 1d8")
        return super().pool(words)

    def options(self, args: Namespace, setup: "Setup", choice: str) -> "Setup":
        if args.skilled is True and not args.character:
            raise UserError("--skilled needs the bonus, as in --skilled 2")
        action = _action(args, setup, choice)
        for name, actions in SUITS.items():
            if getattr(args, name) is not None and action not in actions:
                suits = " and ".join(rules.ACTIONS[other] for other in actions)
                raise UserError(
                    f"--{name.replace('_', '-')} is for {suits} rolls, "
                    f"and the other options make this one {rules.ACTIONS[action]}"
                )
        return given(
            **{name: getattr(args, name) for name in SAME_NAMES.split()},
            action=action,
            modifier=setup["modifier"] + (args.modifier or 0),
            foe=first(args.defense, args.opponent),
            called=first(args.defense_result, args.opponent_result),
            elevation=ELEVATIONS.get(args.shooting),
        )

    def finish(self, args: Namespace, setup: "Setup") -> None:
        if args.cover and setup["action"] == rules.ATTACK and setup["foe"] is None:
            raise UserError("--cover adds dice to the target's Defense: give that with --defense")
        if args.mix is not None:
            setup["mix"] = parse_mix(args.mix)
            worth, size = sum(map(rules.NAMES.index, setup["mix"])), rules.pool(setup)[0]
            if worth != size:
                raise UserError(
                    f"--mix counts as {worth} but the pool is {size} "
                    "(green counts as 3, blue as 2 and yellow as 1)"
                )

    def heading(self, setup: "Setup") -> list[str]:
        size = rules.pool(setup)[0]
        against = []
        if (rating := self.system.difficulty(setup)) is not None:
            against.append(
                f"DR {rating}" + "".join(f" ({k})" for k, n in LADDER.items() if n == rating)
            )
        if (foes := rules.foe_pool(setup)) is not None:
            against.append(f"a pool of {foes}")
        elif setup["called"] is not None:
            against.append(f"a result of {setup['called']}")
        line = f"{rules.ACTIONS[setup['action']]}: a pool of {size}"
        return [f"{line} against {' and '.join(against)}" if against else line]

    def costs(self, setup: "Setup", asked: "Setup") -> list[str]:
        spent = setup["resolve"]
        if unused := asked.get("resolve", spent) - spent:
            why = "over the cap" if rules.pool(setup)[0] else "of no use"
            return [f"{spent} Resolve spent, {unused} {why} and kept"]
        return [f"{spent} Resolve spent"] if spent else []

    def details(self, setup: "Setup", throws: "Throws") -> list[str]:
        outcome = self.system.describe(setup, throws)
        lines = ["Dice: " + _coloured(outcome["dice"], throws[0])]
        if "defense_dice" in outcome:
            lines.append("Opponent: " + _coloured(outcome["defense_dice"], throws[1]))
        if outcome.get("cancelled"):
            lines.append(f"{outcome['cancelled']} Resolve spent to cancel damage")
        if outcome["resolve_gained"]:
            lines.append(f"{outcome['resolve_gained']} Resolve earned")
        return lines


FRONT = D8(Mixed())
