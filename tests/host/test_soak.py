"""A short soak, and proof that the soak notices each kind of fault."""

import shutil
from functools import cache

import pytest

from pocketdice.rules import sifrp
from pocketdice_host.build import bundle
from tests.support.player import character
from tools.soak import heap, runs
from tools.soak.rig import Rig

compile_source = cache(bundle.compile_source)


@pytest.fixture(autouse=True)
def compile_each_file_once(monkeypatch):
    monkeypatch.setattr(bundle, "compile_source", compile_source)


def test_random_presses(micropython, tmp_path):
    figures = runs.presses(Rig(tmp_path, micropython), 3000, seed=1)
    assert figures["press"] >= 3000
    assert all(figures[kind] for kind in ("fix", "undo", "blow", "scene"))


def test_power_cuts(micropython, tmp_path):
    figures = runs.cuts(Rig(tmp_path, micropython), 40, seed=1)
    assert figures["cut in torn program"] and figures["cut with this in flight: roll"]


STATS = {"Fighting": 7, "Healing": 7, "Base Damage": 2, "Armor Rating": 1, "Health Bonus": 6}
CAST = [character(sifrp, f"Knight {letter}", STATS, flaws={"Fighting": 1}) for letter in "ABCDEF"]

# Errands that lead straight to the faults.
SIT = "b Dice_and a Knight a "
ROLL = ["a a left a"]
STRIKE = [SIT + "Target down strike New_injuries up a"]
FIX = [STRIKE[0] + " right Damage up up a a left a"]
MORE_DICE = [SIT + "a right Bonus up a left a right Bonus up a"]
UNDO = [STRIKE[0] + " left a"]
WAIT = [SIT + "Target down strike b b b Sheet a left left left left left left"]
COUNTER = [SIT + "b Sheet a left left left b b b Undo a a b Take a a"]
COVER = [SIT + "b Cover a right", *STRIKE]
INJURE = [SIT + "b Take_damage a Damage up New_injuries up up up a"]
HEAL = [INJURE[0] + " b Take a a Roll=Healing Difficulty up a up @Use a"]
EVERYONE = [SIT + "a b b Everyone a How up a b b Everyone a a Undo a a"]
FIGHT = ["b Scene a Fight a Roll_init a a", "b Next_turn a b Next_turn a b Undo a a b Take a a"]
LATE = [FIGHT[0], "b Scene a Who a ? a a Roll_init a a"]
END = [f"{INJURE[0]} home {FIGHT[0]} home b Scene a End_the a hold"]

# The module, the function in it, what that does instead (`old` is the real one), the errands and
# the run that must notice, and how.
FAULTS = {
    "a crash": ("game.corrections", "undo", "1 / 0", ROLL, runs.presses, "ZeroDivisionError"),
    "a row that is too long": (
        *("ui.kit.screen", "Screen.line", "old(*a), a[0].frame.extend(b' ')"),
        *(ROLL, runs.presses, "past the end of a row"),
    ),
    "a doubled roll": (
        *("store.journal", "Journal.add", "old(*a), a[0].queue.append(a[1])"),
        *(ROLL, runs.presses, "bytes that nobody put there"),
    ),
    "a lost roll": (
        *("store.journal", "Journal.add", "old(*a), a[0].number == 9 and a[0].queue.clear()"),
        *(ROLL, runs.presses, "nobody put there|has lost"),
    ),
    "counters forgotten at power-off": (
        *("store.states", "States.restore", "old(*a)[0], [] if a[1] == 'tracks' else old(*a)[1]"),
        *(COUNTER, runs.cuts, "the device has counters"),
    ),
    "a scene forgotten at power-off": (
        *("store.states", "States.restore", "old(*a)[0], [] if a[1] == 'scene' else old(*a)[1]"),
        *(FIGHT, runs.cuts, "the scene is"),
    ),
    "a waiting blow forgotten at power-off": (
        *("game.ledger", "Ledger.__init__", "old(*a) or setattr(a[0], 'waiting', None)"),
        *(WAIT, runs.cuts, "is waiting"),
    ),
    "a group stored an entry at a time": (
        *("game.ledger", "Ledger.add", "old(*a), a[0].journal.flush()"),
        *(EVERYONE, runs.cuts, "a cut split a group|the screen had None"),
    ),
    "an undo that leaves the wrong counters": (
        *("game.corrections", "undo", "setattr(a[0].past[-1], 'before', [1] * 9) or old(*a)"),
        *(COUNTER, runs.presses, "where the rules give"),
    ),
    "a visit undone a step at a time": (
        *("game.table", "Table.set_counters", "old(*a[:4])"),
        *(COUNTER, runs.presses, "the last play was"),
    ),
    "a point too much damage": (
        *("rules.sifrp", "dealt", "old(*a) and old(*a) + 1"),
        *(STRIKE, runs.presses, "was dealt"),
    ),
    "a hit typed in and booked as another": (
        *("ui.games.sifrp_hits", "SifrpHits.amount", "old(*a) + 1"),
        *(FIGHT, runs.presses, "was dealt"),
    ),
    "injuries that absorb nothing": (
        *("rules.sifrp_conflict", "SifrpConflict.absorb", "old(*a)[0], a[3]"),
        *(STRIKE, runs.presses, "where the rules give"),
    ),
    "more injuries than can be taken": (
        *("rules.sifrp_conflict", "_useful", "a[0]"),
        *(INJURE, runs.presses, "where the rules give|can be absorbed"),
    ),
    "a target without their cover": (
        *("rules.sifrp_conflict", "SifrpConflict.aim", "old(a[0], a[1], [0] * 9, *a[3:])"),
        *(COVER, runs.presses, "the target's numbers are not"),
    ),
    "a flaw that costs nothing": (
        *("rules.sifrp_sheet", "SifrpSheet.condition", "dict(old(*a), wounds=0)"),
        *(STRIKE, runs.presses, "the roller is hindered"),
    ),
    "healing of another amount": (
        *("game.blows", "use", "old(*a[:4], a[4] + 1, a[5])"),
        *(HEAL, runs.presses, "was dealt"),
    ),
    "a fix that misses the victim": (
        *("game.corrections", "_restate", "a[0].add(a[2]) and a[1].booked"),
        *(FIX, runs.presses, "has not reached the victim"),
    ),
    "a second try at added dice": (
        *("game.corrections", "_longer", "a[0]"),
        *(MORE_DICE, runs.presses, "the dice were"),
    ),
    "an undo that misses the victim": (
        *("game.plan", "Plan.take_back", "None"),
        *(UNDO, runs.presses, "its blow still stands"),
    ),
    "a roll of everyone without someone": (
        *("game.together", "everyone", "old(a[0], a[1][1:], *a[2:])"),
        *(EVERYONE, runs.presses, "the sides are"),
    ),
    "an undo of only some of them": (
        *("game.past", "Group.__init__", "old(a[0], a[1] + 1, a[2])"),
        *(EVERYONE, runs.presses, "not the last play"),
    ),
    "a wrong passive result": (
        *("rules.sifrp_sheet", "passive_result", "old(*a) + 1"),
        *(EVERYONE, runs.presses, "passive Awareness"),
    ),
    "initiative with the lowest first": (
        *("game.together", "_roll_initiative", "list(reversed(old(*a)))"),
        *(FIGHT, runs.presses, "initiative is out of order"),
    ),
    "a latecomer who always goes first": (
        *("game.together", "_goes_before", "True"),
        *(LATE, runs.presses, "a latecomer is out of place"),
    ),
    "a turn for the defeated": (
        *("game.scenes", "is_out", "False"),
        *(FIGHT, runs.presses, "the next turn is"),
    ),
    "an undo that leaves the round": (
        *("game.past", "Turn.__init__", "old(a[0], a[1], (a[2][0], 9) + a[2][2:])"),
        *(FIGHT, runs.presses, "before the turn it was"),
    ),
    "a fight that heals nobody": (
        *("game.cast", "end", "log(a[0], as_entry(a[0], [], 0, 0))"),
        *(END, runs.presses, "has not recovered"),
    ),
    "a fight that heals injuries": (
        *("game.character", "Character.scene_kind", "type(old(*a))(*old(*a)[:3], (2,), 'Will', 1)"),
        *(END, runs.presses, "recovery leaves"),
    ),
}


def planted(folder, module, function, instead):
    """A copy of the firmware with this fault in it."""
    source = shutil.copytree(bundle.SOURCE, folder / "firmware")
    with open(source / f"{module.replace('.', '/')}.py", "a") as file:
        file.write(f"old = {function}\n{function} = lambda *a: ({instead})\n")
    return source


@pytest.mark.parametrize("fault", FAULTS)
def test_the_soak_can_fail(micropython, tmp_path, fault):
    module, function, instead, errands, run, message = FAULTS[fault]
    rig = Rig(tmp_path, micropython, planted(tmp_path, module, function, instead), heap_kb=400)
    rig.drill(errands, CAST)
    with pytest.raises(AssertionError, match=message):
        run(rig, 600 if run is runs.presses else 100, 1)


def test_those_errands_pass_without_a_fault(micropython, tmp_path):
    rig = Rig(tmp_path, micropython, heap_kb=400)
    errands = (
        ROLL + FIX + MORE_DICE + UNDO + WAIT + COUNTER + COVER + HEAL + EVERYONE + FIGHT + LATE
    )
    rig.drill(errands + END * 4, CAST)
    figures = runs.presses(rig, 2000, seed=1)
    assert all(figures[seen] for seen in ("blow booked again", "blow undone", "recovery"))


def test_the_judge_follows_a_fix_that_takes_back_an_unsaved_blow(micropython, tmp_path):
    log_is_full = planted(tmp_path, "store.segments", "Segments.room", "0")
    rig = Rig(tmp_path, micropython, log_is_full, heap_kb=400)
    rig.drill([STRIKE[0] + " right Their_Armor" + " up" * 12 + " a left a"], CAST)
    figures = runs.presses(rig, 600, seed=1)
    assert figures["entry marked as not saved"] and figures["blow undone"]


def test_the_soak_finds_a_slow_leak(micropython, tmp_path):
    """Each roll keeps the smallest object that there is."""
    leak = "setattr(a[0], 'kept', (getattr(a[0], 'kept', 0),)) or old(*a)"
    source = planted(tmp_path, "game.table", "Table.roll", leak)
    rig = Rig(tmp_path, micropython, source, heap_kb=400)
    with pytest.raises(AssertionError, match="the heap in use grew"):
        runs.presses(rig, 4000, seed=1, weigh=True)


def test_the_same_play_has_a_flat_heap_without_it(micropython, tmp_path):
    runs.presses(Rig(tmp_path, micropython, heap_kb=400), 4000, seed=1, weigh=True)


def test_the_way_to_the_fullest_states_is_open(micropython, tmp_path):
    tour = heap.Tour(Rig(tmp_path, micropython))
    assert tour.fault(heap.AMPLE_KB, 0, "twins") == ""
    assert tour.fault(200, 0)


def test_a_module_that_is_in_memory_twice_is_found(micropython, tmp_path):
    keeps_a_menu = "old(*a) or setattr(a[0].table, 'kept', a[0])"
    source = planted(tmp_path, "ui.play.main_menu", "MainMenu.__init__", keeps_a_menu)
    tour = heap.Tour(Rig(tmp_path, micropython, source))
    assert "in memory twice" in tour.fault(heap.ROOMY_KB, 0, "twins")
