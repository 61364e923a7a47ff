"""The report's figures, and its page in a real browser."""

import csv
from datetime import date, datetime
from itertools import product

import pytest

from pocketdice.entry import CLOCK, COUNTERS, GAME, REMOVAL, SCENE
from pocketdice.rules import d8, plain, sifrp
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.log.story import Filter
from pocketdice_host.report.summary import Summary
from pocketdice_host.sim.handheld import Handheld
from pocketdice_host.sim.noise import SeededNoise
from tests.support.campaign import (
    archived,
    campaign,
    entry,
    fixed,
    person,
    scored,
    sheet,
    story,
    undo,
)
from tests.support.command_line import pocketdice, refusal, said
from tests.support.fairness_pages import opened
from tests.support.skirmish import skirmish

ODD_NAMES = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "{{ 7 * 7 }}",
    "</svg> &amp; $x^2$",
    "Zoë Ærø",
    "W" * 40,
]
ADA, BO = person(1, "Ada"), person(1, "Bo")


def summarised(*entries):
    archived(entries)
    with story() as told:
        return Summary(told, Filter(), GmScreen())


def luck_by_name(summary):
    return {who.name: luck for who, luck in summary.results.luck.items()}


def balances(summary):
    """Each game's ledgers of Resolve."""
    return [
        (game.number, ledger.who.name, ledger.balances, *["removed"] * ledger.removed)
        for game in summary.games.values()
        for ledger in game.ledgers["Resolve"]
    ]


def resolve(who, balance, kind=COUNTERS, game=1, damage=0):
    return entry(kind, d8, game=game, who=who, counters=[damage, balance])


def check(who, **fields):
    return scored(d8, [[1]], {"rating": 1}, **{"game": 1} | fields, who=who)


def words(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "report.html"


def test_every_throw_of_a_pool_adds_up_to_exactly_average_luck():
    inputs = {"test": 2, "bonus": 1, "vs": 9}
    rolls = [scored(sifrp, [list(faces)], inputs) for faces in product(sifrp.D6, repeat=3)]
    summary = summarised(*rolls)
    luck = luck_by_name(summary)[""]
    assert summary.faces == {(sifrp.SYSTEM, sifrp.D6): dict.fromkeys(sifrp.D6, 108)}
    assert (luck.rank, luck.sigmas) == pytest.approx((0.5, 0))
    assert luck.record.successes == 113 == pytest.approx(luck.record.expected)
    ((pool, totals),) = summary.results.totals.items()
    ranks = [pool.spread.ranks[total - pool.lowest] for total in totals.elements()]
    assert luck.variance == pytest.approx(sum((rank - 0.5) ** 2 for rank in ranks))


def test_luck_follows_the_dice_and_not_the_size_of_the_pool():
    small = [scored(sifrp, [[6]], {"test": 1}, who=person(1, "Small")) for _ in range(20)]
    large = [scored(sifrp, [[2] * 7], {"test": 7}, who=person(2, "Large")) for _ in range(20)]
    luck = luck_by_name(summarised(*small, *large))
    assert (luck["Small"].word, luck["Large"].word) == ("lucky", "unlucky")
    assert luck["Small"].rank == pytest.approx(11 / 12)


def test_undoing_and_fixing_bad_rolls_tilts_nothing():
    entries = []
    for face in sifrp.D6:
        entries.append(scored(sifrp, [[face]], {"test": 1, "vs": 4}))
        if face == 1:
            entries.append(undo(face))
        elif face < 4:
            entries.append(fixed(face, sifrp, [[face]], {"test": 1, "vs": 2}))
    summary = summarised(*entries)
    assert (summary.rolls, summary.undone, summary.fixed) == (6, 1, 2)
    assert summary.faces[sifrp.SYSTEM, sifrp.D6] == dict.fromkeys(sifrp.D6, 1)
    assert summary.results.overall.successes == 3 == summary.results.overall.expected
    assert not summary.mismatches


def test_dice_thrown_by_a_fix_count_once():
    summary = summarised(
        scored(sifrp, [[1, 2]], {"test": 2}),
        fixed(1, sifrp, [[1, 2, 3]], {"test": 2, "spend": sifrp.EXTRA_BONUS}),
        undo(1, 1),
        fixed(1, sifrp, [[1, 2, 3], [4]], {"test": 2, "spend": sifrp.EXTRA_BONUS, "rerolls": 1}),
        fixed(99, sifrp, [[6, 6]], {"test": 2}),
        scored(d8, [[3, 1], [2]], {"rating": 4, "action": d8.ATTACK, "foe": 2}),
    )
    assert summary.faces == {
        (sifrp.SYSTEM, sifrp.D6): {1: 1, 2: 1, 3: 1, 4: 1},
        (d8.SYSTEM, d8.GREEN): {3: 1},
        (d8.SYSTEM, d8.YELLOW): {1: 1},
        (d8.SYSTEM, d8.BLUE): {2: 1},
    }


def test_a_fix_that_changes_the_colours_counts_each_die_that_was_seen():
    summary = summarised(
        scored(d8, [[3, 1]], {"rating": 4}),
        fixed(1, d8, [[3, 2]], {"rating": 5}),
        undo(1, 1, d8),
    )
    faces = {die: counts for (_, die), counts in summary.faces.items()}
    assert faces == {d8.GREEN: {3: 1}, d8.YELLOW: {1: 1}, d8.BLUE: {2: 1}}


def test_resolve_carries_from_game_to_game():
    knight = entry(COUNTERS, game=1, who=person(2, "Knight"), counters=[5, 5, 5])
    first = resolve(ADA, 3), knight, resolve(ADA, 3, damage=2), resolve(ADA, 1, damage=2)
    second = resolve(ADA, 5, game=2), undo(0, 5, d8, game=2, who=ADA, counters=[2, 1])
    assert balances(summarised(*first, *second)) == [(1, "Ada", [0, 3, 1])]


def test_a_removal_spends_nothing_and_frees_the_id_for_a_stranger():
    gone = resolve(ADA, 0, REMOVAL)
    summary = summarised(resolve(ADA, 4), check(ADA), gone, check(BO), resolve(BO, 2))
    assert balances(summary) == [(1, "Ada", [0, 4], "removed"), (1, "Bo", [0, 2])]
    assert list(luck_by_name(summary)) == ["Ada", "Bo"]


def test_a_renamed_character_is_counted_once():
    lee = ADA._replace(name="Lee")
    summary = summarised(resolve(ADA, 3), check(ADA), check(lee), resolve(lee, 5))
    ((who, luck),) = summary.results.luck.items()
    assert (who.name, who.earlier_names, luck.rolls) == ("Lee", ["Ada"], 2)
    assert balances(summary) == [(1, "Lee", [0, 3, 5])]


def test_a_character_who_comes_back_under_another_id_is_counted_once():
    summary = summarised(check(ADA), resolve(ADA, 0, REMOVAL), check(BO), check(person(2, "Ada")))
    assert {name: own.rolls for name, own in luck_by_name(summary).items()} == {"Ada": 2, "Bo": 1}


def test_one_name_in_two_systems_is_two_characters():
    knight = scored(sifrp, [[6]], {"test": 1}, who=ADA)
    assert len(summarised(knight, check(person(2, "Ada"))).results.luck) == 2


def test_a_new_game_in_the_middle_of_a_fight_leaves_the_scene_whole():
    fight = {"scene": 1, "round": 2}
    summary = summarised(
        sheet(ADA, [9], d8),
        entry(SCENE, d8, what="Fight", order=[1], game=1, **fight),
        entry(GAME, d8, game=2, **fight),
        check(ADA, game=2, **fight),
    )
    scenes = [pair for game in summary.games.values() for pair in game.scenes.items()]
    assert [(scene.rounds, scene.people[0].name, rolls) for scene, rolls in scenes] == [
        (2, "Ada", 0),
        (2, "Ada", 1),
    ]


def test_the_damage_of_a_failed_defense_is_credited_to_the_attacker():
    defense = {"rating": 3, "action": d8.DEFEND, "foe": 3}
    roll = scored(d8, [[1], [3]], defense, who=ADA, target=person(2, "Troll", gm=True))
    dealt = {
        (dealer.name, victim.name): fared.dealt
        for dealer, victims in summarised(roll).targets.items()
        for victim, fared in victims.items()
    }
    assert dealt == {("Troll", "Ada"): {"damage": 2}, ("Ada", "Troll"): {}}


@pytest.mark.parametrize("reveal", [False, True])
def test_the_gms_luck_and_odds_are_shown_only_when_revealed(reveal, path):
    archived(skirmish())
    said(["report", "--offline", "-o", path, *["--reveal"] * reveal])
    page = path.read_text("utf-8")
    assert ("Bandit" in page[page.index('id="luck"') : page.index('id="targets"')]) == reveal
    assert ("are left out, with 5 rolls of theirs" in page) != reveal
    assert ("Succeeded in 0 of 1 as first thrown" in page) != reveal  # Rowan's one open test
    assert ("Unlike the CSV, this leaves out the GM's rolls." in page) != reveal
    assert ("Successes as first thrown leave out rolls against" in page) != reveal


@pytest.mark.parametrize("rolls", [9, 10])
def test_luck_has_no_bar_while_it_is_too_early_to_say(rolls, path):
    archived(check(ADA) for _ in range(rolls))
    said(["report", "--offline", "-o", path])
    page = path.read_text("utf-8")
    assert ("Too early to say" in page) == ('class="gauge"' not in page) == (rolls == 9)


def test_pools_with_different_odds_have_different_titles():
    plainly = [scored(sifrp, [[2, 3, 4]], {"test": 3, "vs": vs}) for vs in (6, 9)]
    rerolling = scored(sifrp, [[2, 3, 4]], {"test": 3, "vs": 9, "rerolls": 1})
    pools = summarised(*plainly, rerolling).results.commonest(3)
    assert [(pool.title, seen.total()) for pool, seen in pools] == [
        ("3D", 2),
        ("3D (rerolls: 1)", 1),
    ]


def test_the_page_says_what_it_covers_and_why_the_csv_differs(browser, path):
    noon = int(datetime(2027, 1, 9, 12).timestamp())
    rolls = [scored(sifrp, [[face]], {"test": 1, "vs": 4}, game=2) for face in (6, 5, 1)]
    fix = fixed(3, sifrp, [[1]], {"test": 1, "vs": 1}, game=2)
    archived([entry(CLOCK, amount=noon), *rolls, fix, undo(2, game=2)])
    days = {date.today()}
    said(["report", "--offline", "--game", 2, "-o", path])
    days.add(date.today())
    with opened(browser, path) as page:
        assert words(page, "#about")[0] in [
            f"Made on {day} from only the rolls of game 2. Device: 01234567. Played: 2027-01-09."
            for day in days
        ]
        assert words(page, "#successes .right") == ["2 of 3", "3 of 3", "2 of 2"]
    rows = csv.DictReader(said("log --offline --csv").splitlines())
    assert [row["success"] for row in rows] == ["True"] * 3


def test_targets_scenes_and_sides_are_shown(browser, path):
    archived(skirmish())
    said(["report", "--offline", "-o", path])
    with opened(browser, path) as page:
        assert words(page, "#targets .card") == [
            "Rowan Against Succeeded Dealt Bandit 1 GM In scene 1 2 of 3 18 damage",
            "Bandit 1 GM In scene 1 Against Succeeded Dealt Rowan 2 of 2 15 damage",
        ]
        assert words(page, ".scene") == ["Scene 1: Fight, 3 rounds, 8 rolls Rowan, Bandit 1 GM"]
    said(["report", "--offline", "--character", "rowan", "-o", path])
    with opened(browser, path) as page:
        assert words(page, "#targets td") == ["Bandit 1 GM In scene 1", "2 of 3", "18 damage"]


@pytest.mark.parametrize("only", ["--game 2", "--character ada-lee"])
def test_a_narrowed_report_starts_from_the_resolve_carried_over(only, path):
    def roll(game, name, held):
        who = ADA._replace(name=name)
        return scored(d8, [[0]], {"rating": 1}, game=game, who=who, counters=[0, held])

    archived([roll(1, "Ada", 3), roll(2, "Ada Lee", 6), roll(2, "Ada Lee", 9), roll(3, "Bo", 1)])
    assert "rescored: 2." in said(["report", "--offline", *only.split(), "-o", path])
    page = path.read_text("utf-8")
    assert "From 3 to 9; lowest 3" in page and page.count('class="ledger"') == 1


def test_results_that_disagree_with_their_faces_are_listed(browser, path):
    archived(
        [
            scored(sifrp, [[6, 5]], {"test": 2}),
            scored(sifrp, [[1, 2]], {"test": 2}, total=12, who=person(1, ODD_NAMES[0])),
            scored(d8, [[0]], {"rating": 3, "vs": 1}, success=True),
            scored(d8, [[2]], {"rating": 1}),
            scored(sifrp, [[4]], {"test": 2}),
            fixed(5, sifrp, [[4, 4]], {"test": 2}, total=9),
        ]
    )
    status, out, _ = pocketdice(["report", "--offline", "-o", path])
    assert status == 3 and "Mismatches: 5" in out
    with opened(browser, path) as page:
        assert words(page, "#mismatches tr")[1:] == [
            f"2 {ODD_NAMES[0]} logged as 12, but the faces give 3 Faces 1 2",
            "3 logged as 0 (success), but the faces give 0 (failure) Faces 0",
            "4 a 2 on a die that has no such face Faces 2",
            "5 1 faces for 2 dice Faces 4",
            "5, fixed logged as 9, but the faces give 8 Faces 4 4",
        ]


def test_a_long_campaign_fits_a_phone_and_names_stay_text(browser, path):
    names = ODD_NAMES + [f"Player {n}" for n in range(26)]
    archived(campaign(6000, names, games=200))
    assert "6,000" in said(["report", "--offline", "-o", path])
    with opened(browser, path) as page:
        assert sorted(page.locator("#luck bdi").all_inner_texts()) == sorted(names)
        assert page.locator("#faces figure svg:visible").count() == 11
        assert page.locator("#results figure svg:visible").count() == 10
        assert "uneven" not in page.inner_text("#faces")
        assert page.locator(".game:visible").count() == 6
        page.click("summary")
        assert page.locator(".game:visible").count() == 200
        assert set(page.locator(".game bdi").all_text_contents()) == set(names[1::2])


def test_a_loaded_die_is_flagged(path):
    archived(scored(plain, [[4] * 40], {"count": 40, "sides": 4}) for _ in range(2))
    said(["report", "--offline", "-o", path])
    assert "uneven" in path.read_text("utf-8")


def test_each_device_has_its_games_and_a_character_is_one_on_both(browser, path):
    archived(campaign(20, ["Ada", "Bo"]), "aaaaaaaaaaaaaaaa")
    archived(campaign(20, ["Ada", "Bo"], seed=1), "bbbbbbbbbbbbbbbb")
    said(["report", "--offline", "-o", path])
    with opened(browser, path) as page:
        assert page.locator("#luck .card", has_text="Ada").count() == 1
        assert page.locator(".game").count() == 2
    assert "rescored: 20." in said(["report", "--offline", "--device", "aaaaaaaa", "-o", path])
    assert "no rolls match" in refusal(["report", "--offline", "--game", 7, "-o", path])


def test_an_empty_archive_says_so(browser, path):
    said(["report", "--offline", "-o", path])
    with opened(browser, path) as page:
        assert page.inner_text("main").startswith("No rolls yet")


@pytest.mark.parametrize(
    "roll, phrase",
    [
        (scored(sifrp, [[6, 5]], {"test": 2, "vs": 9}), "Too early to say"),
        (scored(d8, [[]], {"rating": 0, "vs": 1}), "0.0 expected"),
        (scored(plain, [[7] * 100], {"count": 100, "sides": 97}), "Too large for exact odds"),
        (scored(sifrp, [[1]], {"test": 1, "vs": 9, "burn": sifrp.SUCCEED}), "1.0 expected"),
    ],
)
def test_one_roll_makes_a_page(roll, phrase, path):
    archived([roll])
    said(["report", "--offline", "-o", path])
    assert phrase in path.read_text("utf-8")


def test_the_archive_is_never_written_over(home):
    archived([scored(sifrp, [[6]], {"test": 1})])
    assert "archive itself" in refusal(["report", "--offline", "-o", home / "archive.sqlite"])


def test_new_rolls_are_pulled_first(tmp_path, path):
    handheld = Handheld(tmp_path / "device", SeededNoise())
    handheld.press("a a a")
    with handheld.serve() as url:
        assert "rescored: 3. Mismatches: 0" in said(["report", "--port", url, "-o", path])
