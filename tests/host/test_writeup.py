"""`log -o evening.md`: what it tells, what it keeps secret, and that names stay text."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pocketdice.entry import BLOW, COUNTERS, DECLINE, GAME, HEAL, SCENE
from pocketdice.rules import d8, sifrp
from pocketdice_host.output import clean
from pocketdice_host.report import telling
from tests.support.campaign import archived, entry, person, scored, sheet
from tests.support.command_line import pocketdice, refusal, said
from tests.support.skirmish import skirmish

EVENING = """\
# Game 3

The dice and counters of the GM's characters are left out.

## Outside the scenes

- **Rowan** rolls Awareness (2D = 8, needing 9): failure, Marginal -1.
- **Bandit** rolls in secret.

## Scene 1: Fight

Taking part: **Rowan**, **Bandit 1**.

- **Rowan** rolls initiative (2D = 12).

### Round 1

- **Rowan** rolls Longsword against **Bandit 1** (3D+1B+3): hit. 1 Destiny spent. \
**Bandit 1** takes 12 damage.
- **Bandit 1** rolls against **Rowan**: hit. **Rowan** takes 10 damage: Wounds 0 to 1.

### Round 2

- **Rowan** rolls Longsword against **Bandit 1** (3D): miss.
- **Bandit 1** rolls against **Rowan**: hit. **Rowan** takes 5 damage: Health 9 to 4.

### Round 3

- **Rowan** rolls Longsword against **Bandit 1** (3D): hit. **Bandit 1** takes 6 damage. \
**Bandit 1** is defeated.
- **Rowan** (End of fight): Health 4 to 9.

## Where everyone ended

| Character | Dealt | Was dealt | Cost in all | At the end |
| --- | --- | --- | --- | --- |
| **Rowan** | 18 damage | 15 damage | Destiny spent 1, Wounds 1, Health lost 5 \
| Health 9 of 9, Composure 6 of 6, Wounds 1, Destiny spent 1 |
| **Bandit** (GM's) |  |  |  | Secret |
| **Bandit 1** (GM's, scene 1) | 15 damage | 18 damage |  | Defeated |
"""
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MIRA = {"who": person(1, "Mira"), "full": [10]}
WOLF = person(2, "Wolf", gm=True)


def written(options=""):
    return said(f"log --offline --md {options}")


def test_a_fight_is_told_as_it_finally_stood_and_without_the_gms_secrets(tmp_path):
    archived(skirmish())
    said(["log", "--offline", "--game", 3, "-o", tmp_path / "evening.md"])
    assert (tmp_path / "evening.md").read_text("utf-8") == EVENING


def test_reveal_shows_the_secrets():
    archived(skirmish())
    text = written("--reveal")
    assert "**Bandit** rolls Stealth (2D = 11, needing 8): success" in text
    assert "(3D+1B+3 = 18, needing 13): hit." in text and "12 damage: Health 17 to 5." in text
    assert text.endswith("| Health lost 17 | Defeated, Health 0 of 17, Composure 6 of 6 |\n")


def test_one_characters_story_has_both_sides_of_their_blows():
    archived(skirmish())
    left_out = set(EVENING.splitlines()) - set(written("--character rowan").splitlines())
    assert left_out == {"- **Bandit** rolls in secret.", *EVENING.splitlines()[-2:]}


def test_resolve_is_counted_as_spent_even_when_a_failure_earns_it_back():
    archived(
        [
            entry(COUNTERS, d8, game=1, what="New game", counters=[0, 4], **MIRA),
            scored(d8, [[0]], {"rating": 1, "resolve": 1, "vs": 2}, game=1, **MIRA),
            entry(BLOW, d8, game=1, what="Damage", amount=5, counters=[3, 2], **MIRA),
            scored(d8, [[1]], {"rating": 1}, game=2, **MIRA),
        ]
    )
    text = written("--game 1")
    assert "1 Resolve spent, 1 Resolve gained." in text
    assert "- **Mira** takes 5 damage: Health 10 to 7, Resolve 4 to 2." in text
    assert "| 5 damage | Resolve spent 3, Health lost 3 | Health 7 of 10, Resolve 2 |" in text
    assert written("--game 2").endswith("| **Mira** | Health 7 of 10, Resolve 2 |\n")


def test_a_players_total_does_not_give_away_a_secret_defense_roll():
    attack = {"rating": 6, "action": d8.ATTACK, "foe": 3}
    archived([scored(d8, [[3, 2], [1]], attack, what="Might", **MIRA, target=WOLF)])
    assert "- **Mira** rolls Might against **Wolf** (Pool 6): hit, 4 damage.\n" in written()


def test_damage_from_a_failed_defense_was_dealt_by_the_attacker():
    defense = {"rating": 3, "action": d8.DEFEND, "foe": 3}
    archived([scored(d8, [[1], [3]], defense, what="Defense", **MIRA, target=WOLF)])
    text = written()
    assert "| **Mira** |  | 2 damage |" in text and "| **Wolf** (GM's) | 2 damage |  |" in text


def test_a_spells_backlash_was_not_dealt_by_its_target():
    spell = {"rating": 3, "action": d8.SPELL, "vs": 3}
    archived([scored(d8, [[1]], spell, what="Magic", counters=[2, 1], **MIRA, target=WOLF)])
    row = "| **Mira** | 2 damage | Health lost 2 | Health 8 of 10, Resolve 1 |\n"
    assert written().endswith(f"| --- | --- | --- | --- |\n{row}")


def test_state_that_was_pushed_or_restored_cost_nothing():
    archived(
        [
            entry(COUNTERS, d8, what="Pushed", counters=[7, 0], **MIRA),
            entry(BLOW, d8, what="Damage", amount=1, counters=[8, 0], **MIRA),
        ]
    )
    assert written().endswith("| 1 damage | Health lost 1 | Health 2 of 10, Resolve 0 |\n")


@pytest.fixture
def format_1(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "archive.sqlite")) as db:
        db.executescript((Path(__file__).parents[1] / "fixtures/format-1/archive.sql").read_text())
    return home / "archive.sqlite"


def test_a_format_1_archive_hides_those_not_known_to_be_players(format_1):
    status, text, errors = pocketdice("log --offline --md")
    assert not status and "Kept secret as the GM's: =SUM(A1), Ser Alric." in errors
    assert "4D+2B" not in text and "| Health 2 below full, Resolve 4 |" in text
    assert "**Ser Alric** rolls Fighting: Long Blades (4D+2B = " in written("--reveal")


def test_the_sheets_that_updated_firmware_logs_say_who_is_a_player(format_1):
    with closing(sqlite3.connect(format_1)) as db:
        ((device,),) = db.execute("SELECT id FROM logs")
    archived([sheet(person(3, "Ser Alric"), [9, 6], game=2)], device)
    status, text, errors = pocketdice("log --offline --md")
    assert not status and "=SUM(A1)" in errors
    assert "**Ser Alric** rolls Fighting: Long Blades (4D+2B = " in text


def test_waiting_declined_and_healing_are_told_apart():
    attack = {"rating": 6, "action": d8.ATTACK, "foe": 3}
    hit = {"what": "Might", "target": WOLF, "amount": 4, "waits": True} | MIRA
    archived(
        [
            scored(d8, [[3, 2], [1]], attack, **hit),
            entry(DECLINE, d8, who=WOLF, dealer=MIRA["who"], roll=1, amount=4),
            entry(BLOW, d8, amount=5, counters=[5], **MIRA),
            entry(HEAL, d8, amount=2, counters=[3], **MIRA),
            scored(d8, [[3, 2], [1]], attack, **hit),
        ]
    )
    roll = "- **Mira** rolls Might against **Wolf** (Pool 6): hit"
    assert [line for line in written().splitlines() if line.startswith("- ")] == [
        f"{roll}. **Wolf** is spared 4 damage.",
        "- **Mira** takes 5 damage: Health 10 to 5.",
        "- **Mira** heals 2 Health: Health 5 to 7.",
        f"{roll}, 4 damage. The blow has not been applied.",
    ]
    assert "Dealt |" not in written().replace("Was dealt", "")


def test_a_last_wound_defeats():
    rowan = person(1, "Rowan")
    archived([sheet(rowan, [6, 6, 2, 2]), entry(BLOW, who=rowan, amount=9, counters=[0, 0, 0, 2])])
    assert "Wounds 0 to 2. **Rowan** is defeated." in written()


def test_another_games_characters_are_left_out():
    grant = entry(COUNTERS, d8, game=3, what="New game", counters=[0, 3], **MIRA)
    archived([entry(GAME, game=3), grant, *skirmish()])
    assert written() == EVENING


def test_a_scene_that_began_in_an_earlier_game_has_its_cast():
    fight = {"scene": 1, "round": 2}
    archived(
        [
            sheet(MIRA["who"], [10], d8),
            entry(SCENE, d8, what="Fight", order=[1], game=1, **fight),
            entry(GAME, d8, game=2, **fight),
            scored(d8, [[1]], {"rating": 1}, game=2, **MIRA, **fight),
        ]
    )
    assert "## Scene 1: Fight\n\nTaking part: **Mira**." in written("--game 2")


@pytest.mark.parametrize("name", ["evening.markdown", "evening.MD"])
def test_any_ending_for_markdown_gives_the_write_up(name, tmp_path):
    archived(skirmish())
    said(["log", "--offline", "-o", tmp_path / name])
    assert (tmp_path / name).read_text("utf-8") == EVENING


@pytest.mark.parametrize("name", ["evening.html", "evening"])
def test_an_ending_that_names_no_form_is_refused_unless_an_option_does(name, tmp_path):
    archived(skirmish())
    path = tmp_path / name
    assert "does not say what to write" in refusal(["log", "--offline", "-o", path])
    assert not path.exists()
    said(["log", "--offline", "--md", "-o", path])
    assert path.read_text("utf-8") == EVENING


@pytest.mark.parametrize("name", ["evening.txt", "evening.log"])
def test_the_listing_has_two_endings(name, tmp_path):
    archived(skirmish())
    said(["log", "--offline", "-o", tmp_path / name])
    assert (tmp_path / name).read_text("utf-8") == said("log --offline")


def test_a_verdict_that_ends_a_sentence_gets_no_second_stop(monkeypatch):
    monkeypatch.setattr(sifrp.SYSTEM, "verdict", lambda *_: ("FAILURE", "Panic!"))
    archived([scored(sifrp, [[1, 1]], {"test": 2, "vs": 9})])
    assert "failure, Panic!\n" in said("log --offline --md")


def test_names_stay_text_in_lines_and_in_the_table():
    names = "<b>|a|</b> @everyone", "[x](y) *z* `\\"
    archived(skirmish(*names, weapon="# ~~x~~ ![a](b)"))
    tokens = [part for block in PARSER.parse(written()) for part in block.children or ()]
    assert {token.type for token in tokens} == {"text", "strong_open", "strong_close"}
    pairs = zip(tokens, tokens[1:], strict=False)
    assert {then.content for first, then in pairs if first.type == "strong_open"} == {
        *names,
        f"{names[1]} 1",
    }


@given(st.text("\\`*_{}[]()<>#+-.!|~&$@^=%:;\"' \n1wé", min_size=1).filter(str.strip))
def test_any_name_is_read_back_as_itself(name):
    (inline,) = PARSER.parseInline(f"{telling.name(name)}: hit")
    assert [token.content for token in inline.children if token.content] == [
        clean(name).strip(),
        ": hit",
    ]


@pytest.mark.parametrize(
    "options, cause", [("--game 9", "nothing to write up"), ("--last 3", "use --game")]
)
def test_a_refusal_leaves_the_old_write_up(options, cause, tmp_path):
    archived(skirmish())
    (path := tmp_path / "evening.md").write_text("# Ours\n\nA good evening.\n")
    assert cause in refusal(["log", "--offline", *options.split(), "-o", path])
    assert "A good evening" in path.read_text()
