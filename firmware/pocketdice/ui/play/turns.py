"""Passing the turn."""

from ... import const
from ...game import scenes
from ..kit.dialogs import Message

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ..kit.screen import Screens


def blow_waits(screens: "Screens", table: "Table") -> bool:
    """Nothing moves on while one does, and the player is now asked about it."""
    if table.ledger.waiting:
        from ..menus.waiting import Waiting

        screens.open(Waiting(screens, table))
    return bool(table.ledger.waiting)


def drop_lost(table: "Table") -> None:
    """Go on without anyone whose sheet was damaged, or whose removal a power cut broke off."""
    order = table.ledger.scene.order
    staying = [number for number in order if table.roster.known(number).system]
    if staying != order:
        from ...game import cast

        cast.keep_only(table, staying)


def advance(screens: "Screens", table: "Table") -> None:
    """To whoever is owed their turn, or else the table's pick, or the next in order."""
    if blow_waits(screens, table):
        return
    drop_lost(table)
    if not table.scene:
        screens.home()
    elif member := scenes.owed_turn(table):
        table.sit(member.system, member)
        screens.home()
    elif not scenes.has_initiative(table):
        from ..menus.order import Order

        screens.home(Order(screens, table))
    elif not table.ledger.scene.round or scenes.latecomers(table.ledger.scene):
        _ask_for_initiative(screens, table, table.ledger.scene.round > 0)
    elif member := scenes.up_next(table):
        scenes.give_turn(table, member)
        screens.home()
    else:
        body = "Everyone in the scene is defeated. End it under Scene."
        screens.home(Message(screens, "Nobody is left", body))


def _ask_for_initiative(screens: "Screens", table: "Table", late: bool) -> None:
    def roll() -> None:
        roll_initiative(screens, table, late, resume=False)

    body = "Someone new needs a place in the order." if late else "The turns need an order."
    screens.open(Message(screens, "Roll initiative?", body, "roll", roll))


def go_on(screens: "Screens", table: "Table") -> None:
    """What scenes.next_step() names."""
    if table.ledger.scene.round or not scenes.has_initiative(table):
        advance(screens, table)
    else:
        roll_initiative(screens, table)


def roll_initiative(
    screens: "Screens", table: "Table", late: bool = False, resume: bool = True
) -> None:
    """For everyone, or only for those who came `late`.

    The order then opens on whoever has the turn, to `resume`, or else on whoever is next.
    """
    scene, rng = table.ledger.scene, table.cup.rng
    if blow_waits(screens, table):
        return
    if not rng.ready(len(scenes.latecomers(scene) if late else scene.order)):
        from .no_noise import NoNoise

        screens.open(NoNoise(screens, rng))
        return
    from ...game import together

    (together.slot_in if late else together.initiative)(table)
    from ..menus.order import Order

    screens.home(Order(screens, table, rolled=True, resume=resume))
