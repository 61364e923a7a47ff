"""Binomial d8 on the screen: its fields and its dice."""

from ... import const
from ...rules import d8
from ...rules.d8 import ATTACK, CHECK, DEFEND, RESIST, SPELL
from ..drawing.chips import COLOUR, D8, VERSUS
from ..kit.field import Field, signed, switch
from .look import Look

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...entry import Entry
    from ...rules.system import Outcome, Setup, Throws


def _rating(setup: "Setup") -> str:
    vs = setup["vs"]
    if vs is None:
        return "Nothing to beat"
    return d8.LADDER[vs - 1] if 1 <= vs <= 6 else "The successes needed"


def _resolve(setup: "Setup", way: int) -> int:
    """Points that would leave the pool empty are stepped over."""
    points = max(0, setup["resolve"] + way)
    while 0 < points < 99 and not d8.pool(dict(setup, resolve=points))[0]:
        points += way
    return points


def _more_resolve(setup: "Setup") -> "list[tuple[str, int]]":
    points = _resolve(setup, 1)
    return [("Spend %d:" % n, n) for n in (points, points + 1)]


def _no_more_resolve(setup: "Setup") -> str:
    at_cap = d8.pool(dict(setup, resolve=999))[1] == d8.pool(setup)[1]
    return "Modifiers stop at +%d dice" % d8.CAP if at_cap else "Not enough Resolve"


def _attacking(setup: "Setup", seat: object) -> bool:
    return setup["action"] == ATTACK


_AGAINST = (
    Field(
        "Difficulty",
        "vs",
        1,
        99,
        start=(1, 2),
        about=_rating,
        when=lambda setup, seat: setup["action"] in (CHECK, SPELL),
    ),
    Field(
        "Their pool",
        "foe",
        0,
        70,
        start=(3, 4),
        about=lambda setup: (
            "Their %s, rolled here"
            % {ATTACK: "Defense", DEFEND: "attack"}.get(setup["action"], "dice")
        ),
        when=lambda setup, seat: setup["action"] != CHECK and setup["called"] is None,
    ),
    Field(
        "They rolled",
        "called",
        0,
        99,
        start=(0, 1),
        about="Their successes, on real dice",
        when=lambda setup, seat: (
            setup["action"] != CHECK and (setup["foe"] is None or seat.opponent)
        ),
    ),
)
_SKILL = (
    Field(
        "Advantage",
        "advantage",
        0,
        3,
        names=("None", "Advantage", "Disadvantage", "Both"),
        get=lambda setup: setup["advantage"] + 2 * setup["disadvantage"],
        put=lambda value: {"advantage": value % 2, "disadvantage": value // 2},
        width=72,
        about=lambda setup: (
            "Two dice more, or two fewer",
            "It adds two dice",
            "It takes two dice away",
            "The two cancel out",
        )[setup["advantage"] + 2 * setup["disadvantage"]],
    ),
    Field(
        "Skilled", "skilled", 0, 10, about="The Skilled Bonus", when=lambda _, s: not s.character
    ),
    switch(
        "Skilled",
        "skilled",
        get=lambda setup: min(1, setup["skilled"]),
        about="Adds your Skilled Bonus",
        stuck="You have no Skilled Bonus",
        when=lambda setup, seat: seat.character,
    ),
    switch(
        "Cover",
        "cover",
        about="Advantage for the defender",
        in_force=True,
        when=lambda setup, seat: setup["action"] in (ATTACK, DEFEND),
    ),
)
_MODIFIER = Field("Modifier", "modifier", -20, 10, show=signed, about="Dice for any other ruling")
_FOCUS = switch("Focus", "focus", about="Two more dice, for this roll")
_CANCEL = Field(
    "Spend Resolve",
    "cancel",
    0,
    99,
    about="Each point cancels 1 damage",
    stuck="No more can be cancelled",
    when=lambda setup, seat: setup["action"] in (SPELL, DEFEND),
)


class D8Look(Look):
    FIRST = "rating"
    HITS = "d8_hits"
    FIELDS = (
        _AGAINST
        + (
            Field(
                "Dice",
                "rating",
                0,
                20,
                about="The rating that is rolled",
                when=lambda _, seat: not seat.choice,
            ),
            Field(
                "Spend Resolve",
                "resolve",
                step=_resolve,
                about="Each point spent buys a die",
                stuck=_no_more_resolve,
                tries=_more_resolve,
                when=lambda setup, seat: setup["action"] < DEFEND,
            ),
            Field(
                "Kind of roll",
                "action",
                CHECK,
                RESIST,
                names=d8.ACTIONS,
                about=lambda setup: (
                    "Against a Difficulty",
                    "Against their Defense",
                    "Failing it can hurt you",
                    "You start it: a tie fails",
                    "Against their attack",
                    "They start it: a tie is yours",
                )[setup["action"]],
            ),
        )
        + _SKILL
        + (
            Field(
                "Shooting",
                "elevation",
                -1,
                1,
                names=("Uphill", "Level", "Downhill"),
                width=50,
                about=lambda setup: ("From above or below?", "Advantage", "Disadvantage")[
                    setup["elevation"]
                ],
                when=_attacking,
            ),
            switch("In melee", "melee", about="Ranged: it is a Disadvantage", when=_attacking),
            _MODIFIER,
            _FOCUS,
        )
    )

    def fixable(self, entry: "Entry") -> "tuple[Field, ...]":
        against = _AGAINST[:2] if entry.throws[1] else _AGAINST  # their dice stand, once thrown
        return _SKILL[:1] + against + _SKILL[1:] + (_MODIFIER, _FOCUS, _CANCEL)

    def goal(self, setup: "Setup") -> str:
        rating, foes, called = self.system.difficulty(setup), d8.foe_pool(setup), setup["called"]
        parts = [] if rating is None else [str(rating)]
        if foes is not None:
            parts.append("pool %d" % foes)
        elif called is not None and setup["action"] != CHECK:
            parts.append("their %d" % called)
        return "vs " + ", ".join(parts) if parts else ""

    def remark(self, setup: "Setup", outcome: "Outcome") -> str:
        if outcome["resolve_gained"]:
            return "+1 Resolve"
        return "they got %d" % outcome["defense_successes"] if outcome.get("damage") else ""

    def summary(self, setup: "Setup") -> str:
        size = d8.pool(setup)[0]
        return "Pool %d%s" % (size, " max" if size == setup["rating"] + d8.CAP else "")

    def chips(self, setup: "Setup", throws: "Throws", outcome: "Outcome") -> "list[int]":
        codes = []
        for group, faces in enumerate(throws):
            if faces and group:
                codes.append(VERSUS)
            last = 0
            for die, face in zip(self.system.dice(setup, throws, group), faces):
                if die[-1] != last:
                    last = die[-1]
                    codes.append(COLOUR + last)
                codes.append(D8[last] + face)
        return codes


LOOK = D8Look(d8.SYSTEM)
