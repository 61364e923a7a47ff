"""The rows of the set-up screen around its strip. Each function gives a row's two ends."""

from ... import const
from ..drawing.canvas import (
    BACK,
    BATTERY,
    BLANK,
    ON,
    PRESS_A,
    PRESS_B,
    UP_DOWN,
    bar,
    bold,
    small,
    text,
)
from ..drawing.words import beside, both, fit, heading, labelled, percent
from ..games import look_of, mine, state

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.seat import Seat
    from ...rules.conflict import Harm
    from ...rules.system import Setup, Steps, System
    from ..drawing.words import Company

    Ends = tuple[bytes, bytes]


def names_row(name: str, target: str, aiming: bool, charge: int, company: "Company") -> "Ends":
    battery = text(BATTERY[charge : charge + 1]) if charge >= 0 else b""
    room = 125 - len(battery)
    if target:
        return both(name, " vs " + ON if aiming else " vs ", target, room, company), battery
    return heading(name, room, company), battery


def roll_row(what: str, kind: str, pool: str, picked: bool, company: "Company") -> "Ends":
    """The `kind` of roll is there if the player has changed it."""
    dice = bold(pool) if len(pool) < 10 else text(pool)
    mark = text(ON + " ") if picked else b""
    kind_columns = small(" %s*" % kind) if kind else b""
    room = 125 - len(mark) - len(kind_columns) - len(dice)
    return mark + fit(what, room, company) + kind_columns, dice


def has_room_for_kind(what: str, kind: str, pool: str) -> bool:
    name = text(what.split(": ")[-1])
    return len(name) + len(small(kind)) + len(bold(pool)) <= 108


def stake(seat: "Seat") -> int:
    """The counter that this roll is about."""
    return (seat.character.conflict.harms(seat.setup) if seat.character else 0) or 0


def target_row(seat: "Seat") -> "Ends":
    if not seat.opponent:
        return text(UP_DOWN + " picks a target"), b""
    return beside([text("Target")], state(seat.opponent, None, stake(seat)))


def hint_row(seat: "Seat", warning: str, browsing: bool, waiting: bool) -> "Ends":
    if waiting:
        return small(PRESS_A + " see the waiting blow"), small(PRESS_B + " menu")
    if browsing:
        return small("%s roll  %s set it up" % (PRESS_A, PRESS_B)), small(BACK + ON + " more")
    if warning:
        return small(PRESS_A + " roll"), bold(warning)
    hint = small("%s roll %s menu" % (PRESS_A, PRESS_B))
    if not seat.character:
        return hint, small(BACK + ON + UP_DOWN + " change")
    facts = state(seat.character, None, stake(seat))
    if seat.opponent:
        room = 125 - len(hint)
        return hint, labelled(mine(facts), room) or labelled(mine(facts)[:1], room)
    return beside([hint], facts)


def odds_row(seat: "Seat") -> "Steps[Ends]":
    system, setup, who = seat.system, seat.setup, seat.character
    harms = who and who.conflict.harms(setup) is not None
    harm = (yield from who.conflict.harm(setup)) if who and harms else None
    if harm and harm[0] and (seat.opponent or harm[0][-1][0]):
        return _harm(seat, harm), b""
    chance = yield from system.chance(setup)
    if chance:
        goal, figure = text("Chance " + look_of(system).goal(setup)), bold(percent(*chance))
        if len(goal) + len(figure) > 125:
            goal = text(look_of(system).goal(setup))
        room = min(40, 96 - len(goal))
        gauge = (
            bar(chance[0], chance[1], room) + BLANK[: max(2, 27 - len(figure))]
            if room > 12
            else b""
        )
        return goal, gauge + figure
    totals = yield from system.distribution(setup)
    rung = look_of(system).rung(setup)
    middle = yield from typical(system, setup)
    rungs = [n for n in (middle, middle + rung) if totals.lowest < n <= totals.highest]
    if len(rungs) < 2 and middle - rung > totals.lowest:
        rungs.insert(0, middle - rung)
    odds = [text("%s for %d+" % (percent(*totals.at_least(n)), n)) for n in rungs]
    odds = odds or [text("The total is always %d" % totals.lowest)]
    return odds[0], odds[1] if len(odds) > 1 and len(odds[0] + odds[1]) < 122 else b""


def typical(system: "System", setup: "Setup") -> "Steps[int]":
    """A round total near the middle, to give chances for when there is nothing to beat."""
    rung = look_of(system).rung(setup)
    return ((yield from system.distribution(setup)).median() + rung // 2) // rung * rung


def _harm(seat: "Seat", harm: "Harm") -> bytes:
    """The chance to hit, what a hit usually deals, and the chance that the target is defeated."""
    (hits, every), counter = harm, stake(seat)
    hitting = sum([ways for _, ways in hits])
    figures: list[tuple[str, object]] = [("Hit", percent(hitting, every))]
    below = 0
    for amount, ways in hits if hitting else ():
        below += ways
        if 2 * below >= hitting:
            figures.append(("Deals", "~%d" % amount))
            break
    if seat.opponent:
        left = seat.opponent.left(counter)
        if seat.opponent.defeated(counter):
            return text("They are already defeated")
        figures.append(("KO", percent(sum([n for dealt, n in hits if dealt >= left]), every)))
    return labelled(figures, 128)
