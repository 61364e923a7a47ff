"""Targets, scenes and blows in the table, CSV and JSON."""

import csv
import io
import json
import time

import pytest

from pocketdice.entry import BLOW, CLOCK, COUNTERS, DECLINE, REMOVAL, SCENE, WAITING
from pocketdice.rules import d8
from tests.support.campaign import archived, entry, fixed, person, scored, sheet, undo
from tests.support.command_line import said

ASH, WOLF = person(1, "Ash"), person(102, "=Wolf 1", gm=True)
FIGHT = {"game": 1, "scene": 3, "round": 2}


@pytest.fixture
def fight():
    aimed = {"who": ASH, "target": WOLF, "what": "Might"} | FIGHT
    struck = {"who": WOLF, "dealer": ASH, "roll": 1} | FIGHT
    archived(
        [
            entry(SCENE, d8, what="Fight", order=[1, 102], game=1, scene=3),
            sheet(WOLF, [9, 99, 1], d8, **FIGHT),
            entry(SCENE, d8, what="Fight", order=[1, 102], who=ASH, **FIGHT),
            scored(d8, [[1, 1]], {"rating": 4}, **aimed),
            entry(BLOW, d8, amount=4, counters=[4], **struck),
            undo(1, 1, d8, who=WOLF, counters=[0], **FIGHT),
            fixed(1, d8, [[1, 1]], {"rating": 4, "vs": 2}, **aimed),
            entry(DECLINE, d8, amount=2, **struck),
            undo(1, 4, d8, who=WOLF, **FIGHT),
            entry(WAITING, d8, amount=2, **struck),
            entry(COUNTERS, d8, what="Edited", who=WOLF, counters=[0, 1], **FIGHT),
            entry(REMOVAL, d8, who=WOLF, counters=[0], **FIGHT),
            entry(SCENE, d8, what="Fight", **FIGHT),
        ]
    )


def table(options=""):
    return list(csv.DictReader(io.StringIO(said(f"log --offline --csv {options}")[1:])))


def test_the_text_names_only_what_changed(fight):
    _, first, *rest = said("log --offline --all").splitlines()
    assert first.endswith("game 1, scene 3  Fight  2 taking part")
    final = "Pool 4 vs 2 [1 1] = 2 SUCCESS exactly"
    assert [line.partition("game 1, scene 3, round 2  ")[2] for line in rest] == [
        "=Wolf 1 (GM)  sheet stored",
        "Ash, Fight  has the turn",
        f"Ash, Might, against =Wolf 1 (GM)  {final} (first Pool 4 [1 1] = 2) (waiting)",
        "=Wolf 1 (GM)  takes 4 damage from Ash #1: Health 9 to 5 (undone)",
        "=Wolf 1 (GM)  change undone: Health 5 to 9",
        f"Ash, Might, against =Wolf 1 (GM)  #1 fixed: {final}",
        "=Wolf 1 (GM)  is spared 2 damage from Ash #1 (undone)",
        "=Wolf 1 (GM)  change undone",
        "=Wolf 1 (GM)  the blow is waiting again",
        "=Wolf 1 (GM), Edited  Resolve 0 to 1",
        "=Wolf 1 (GM)  removed",
        "Fight  ends",
    ]


def test_json_carries_targets_scenes_and_blows(fight):
    rows = list(map(json.loads, said("log --offline --all --json").splitlines()))
    kinds = "scene sheet scene roll blow undo amendment decline undo waiting tracks removal scene"
    assert [row["kind"] for row in rows] == kinds.split()
    turn, aimed, blow, taken_back = rows[2:6]
    assert (turn["order"], turn["character_id"]) == ([1, 102], 1)
    wanted = {"gm": False, "against": "=Wolf 1", "against_gm": True, "scene": 3, "round": 2}
    assert aimed.items() >= (wanted | {"waiting": True}).items()
    wanted = {"gm": True, "against": "Ash", "target": 1, "amount": 4, "undone": True}
    wanted |= {"replaced": True, "full": {"damage": 9}, "changes": {"damage": [0, 4]}}
    assert blow.items() >= wanted.items()
    wanted = {"target": None, "undoes": 1, "span": {"number": 1, "first": 1, "last": 1}}
    assert taken_back.items() >= wanted.items()


def test_csv_gains_columns_only_at_the_end(fight):
    aimed, blow = table("--all")[3:5]
    first = "device number time game character what system notation difficulty faces total"
    first += " success verdict undone original kind target tracks details"
    assert list(aimed)[:19] == first.split()
    cells = [aimed[name] for name in ("gm", "against", "against_gm", "scene", "round")]
    assert cells == ["False", "'=Wolf 1", "True", "3", "2"]
    assert (blow["amount"], blow["replaced"], blow["changes"]) == ("4", "True", "Health 9 to 5")


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set here")
def test_csv_tells_apart_the_hour_that_repeats(monkeypatch):
    clock = entry(CLOCK, amount=1_824_942_600)  # 00:30 UTC on 31 October 2027
    archived([*(scored(d8, [[1]], {}, seconds=seconds) for seconds in (0, 3600)), clock])
    with monkeypatch.context() as london:
        london.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
        time.tzset()
        times = [(row["time"][11:], row["time_utc"][11:]) for row in table()]
    time.tzset()
    assert times == [("01:30:00", "00:30:00"), ("01:30:00", "01:30:00")]
