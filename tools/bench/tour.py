"""An evening's worth of presses."""

from tests.support.player import Player

from .stock import BANDIT, KNIGHT, MAGE, WOLF


def quick_rolls(player: Player) -> None:
    """Rolls without a character in every system, from one die to large pools."""

    def rolls(**values: object) -> None:
        player.set(**values)
        player.press("a*4 b")

    player.sit("SIFRP")
    rolls(Test_dice=6, Bonus_dice=4, Difficulty=9)
    rolls(Test_dice=12, Bonus_dice=12)
    player.sit("Binomial d8")
    rolls(Dice=7, Difficulty=2)
    rolls(Kind_of_roll="Attack", Dice=12)
    player.sit("Plain dice")
    rolls(Modifier="+1")
    rolls(How_many=4, Keep="3 highest")


def visit(player: Player) -> None:
    """A character's test, and the screens that neither a roll nor a fight leads to."""
    player.sit(KNIGHT)
    player.take("Stealth")
    player.set(Difficulty=6)
    player.press("a*4 right up a left b b")
    player.take_hit("Take damage", Damage=2)
    player.menu("Sheet")
    player.choose("Edit the sheet", "Rename")
    player.press("a right a")
    player.menu("History")
    player.press("a b")
    player.menu("New game")
    player.menu("Settings")
    player.set(Brightness=4)
    player.home()


def _strike(player: Player, target: str) -> None:
    """Roll at the target until a blow lands, and book it. The victim absorbs what they can."""
    player.aim(target)
    player.press("a")
    for _ in range(30):
        player.press("a")
        if player.on == "Struck":
            player.press("up a")
            return
    raise AssertionError(f"no blow lands on {target}")


def _finish(player: Player) -> None:
    player.menu("Party")
    player.press("right")
    player.menu("Scene", "End the fight")
    player.confirm()


def sifrp_fight(player: Player) -> None:
    """Four players and three copies of a foe: initiative, then three turns."""
    player.start_scene("Fight", **{BANDIT: 3})
    player.initiative()
    for turn in range(3):
        foe = player.app.table.seat.character.sheet["gm"]  # pyright: ignore
        _strike(player, KNIGHT if foe else f"{BANDIT} {turn + 1}")
        player.next_turn()
    _finish(player)


def d8_fight(player: Player) -> None:
    """The table picks who is next. The last blow is undone."""
    player.sit(MAGE)
    player.start_scene("Fight", **{WOLF: 3})
    for name, target in (MAGE, f"{WOLF} 2"), (f"{WOLF} 1", MAGE):
        player.next_turn(name)
        _strike(player, target)
    player.undo()
    player.press("right")  # the blow waits again, and is declined
    _finish(player)


def seven_players(holder: str, player: Player) -> None:
    """Three of the GM's characters in this holder's game become players."""
    player.sit(holder)
    table = player.app.table
    foes = [n for n in table.roster.of_system(table.game()) if table.roster.known(n).gm]
    for number in foes[:3]:
        table.put(number, dict(table.roster.sheet(number) or {}, gm=False), True)


def group_roll(player: Player) -> None:
    player.menu("Everyone rolls")
    player.press("right up")
    assert player.sees("Characters: 7"), player
    player.press("a")
