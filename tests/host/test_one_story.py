"""Over random evenings on two devices, all readers agree, and none of them tells a secret."""

import json
import re
from collections import Counter

import pytest

from pocketdice.game.roster import COPY
from pocketdice.rules import SYSTEMS, d8, sifrp
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.log.event import State
from pocketdice_host.log.story import Filter
from pocketdice_host.report.summary import Summary
from tests.support.campaign import story
from tests.support.command_line import said
from tests.support.player import character
from tests.support.random_evening import PLAYER, Evening, Page
from tests.support.wire import sockets

# Nobody else has such numbers.
OGRE = {
    "sifrp": {"Fighting": 7, "Athletics": 7, "Awareness": 4, "Endurance": 7, "Base Damage": 1},
    "d8": {"Might": 19, "Vitality": 20, "Agility": 20, "Magic User": 1},
}
OGRES_SECRETS = {
    "sifrp": [r"\b7D", r"(/|Health \d+ of )21\b", r"(vs|needing) 13\b"],
    "d8": [r"Pool 19\b", r"(/|Health \d+ of )2[789]\b", r"Pool 40\b"],
}
evenings = pytest.mark.parametrize(
    ("system", "seed"),
    [(rules.SYSTEM, seed) for rules in (sifrp, d8) for seed in range(2)],
    ids=lambda value: getattr(value, "KEY", value),
)


@pytest.fixture
def start(tmp_path, monkeypatch):
    def start(system, seed, gm, reveal):
        """Mira is on both devices."""
        rules = sifrp if system is sifrp.SYSTEM else d8

        def players(*names):
            return [character(rules, name, PLAYER[system.KEY]) for name in names]

        ogre = character(rules, "Ogre", OGRE[system.KEY], gm=gm)
        sheets = [*players("Rowan", "Mira"), ogre], players("Mira", "Tomas")
        return Evening(tmp_path, sockets(monkeypatch), seed, rules, *sheets, reveal=reveal)

    return start


def readings(one):
    number = SYSTEMS.index(one.system)
    return State(number, one.counters, one.limits()).readings


def check_the_page(evening):
    assert evening.page.html == Page(reveal=True).update().html
    view = evening.page.table.view()
    for name, device in evening.devices.items():
        this_game = {
            number: entry.total
            for number, entry in device.standing().items()
            if entry.game == device.rig.journal.game
        }
        cards = [card for card in view.cards if card.device == name and card.seen.result]
        assert {
            card.number: card.seen.result.total for card in cards if not card.undone
        } == this_game
        waiting = device.game.ledger.waiting
        assert [card.number for card in cards if card.waits] == ([waiting.roll] if waiting else [])
    held = {}
    for device in evening.devices.values():
        for one in device.everyone():
            if one.id >= COPY:
                held[device, one.id] = one
            elif evening.changed_on.get(one.who.person, device) is device:
                held[one.who.person] = one
    players = Counter(readings(one) for one in held.values() if not one.who.gm)
    assert Counter(member.counters for member in view.party if not member.gm) == players


def posted(evening, name):
    """The totals and the harm that stand, for one who has read every line of a device's."""
    totals, harm = {}, 0
    for line in (line for device, line in evening.posted if device == name):
        if roll := re.match(r"(?:`#|\*Roll |\*Fix of roll )(\d+).* = \*\*(-?\d+)", line):
            totals[int(roll[1])] = int(roll[2])
        elif undone := re.match(r"\*Roll (\d+) undone", line):
            del totals[int(undone[1])]
        elif blow := re.search(r"\*\* takes (\d+)", line):
            harm += -int(blow[1]) if line.startswith("*Undone") else int(blow[1])
    return totals, harm


@evenings
def test_every_reader_agrees_with_the_devices(start, system, seed):
    evening = start(system, seed, gm=True, reveal=True)
    for _ in range(12):
        evening.play(15)
        check_the_page(evening)
    ends_checked = 0
    for name, device in evening.devices.items():
        totals = {number: entry.total for number, entry in device.standing().items()}
        harm = sum(blow.amount for blow in device.blows())
        assert totals and device.undone and harm
        assert posted(evening, name) == (totals, harm)

        only = f"--offline --device {name}"
        rows = [json.loads(line) for line in said(f"log --all --json {only}").splitlines()]
        stand = [row for row in rows if not row["undone"]]
        assert {row["number"]: row["total"] for row in stand if row["kind"] == "roll"} == totals
        assert sum(row["amount"] for row in stand if row["kind"] == "blow") == harm
        counters = {row["character_id"]: row["tracks"] for row in rows if row["tracks"]}
        for one in device.everyone():
            assert list(counters[one.id].values()) == one.counters

        text = said(f"log --md --reveal {only}")
        told = re.findall(r"^- \*\*[^*]*\*\* rolls .*? = (-?\d+)", text, re.M)
        assert list(map(int, told)) == list(totals.values())
        assert sum(map(int, re.findall(r"\*\* takes (\d+)", text))) == harm
        last_game = text.partition(f"# Game {device.rig.journal.game}\n")[2]
        table = re.findall(r"^\| (\*\*.*?) \|.*\| (?:Defeated, )?(.*) \|$", last_game, re.M)
        ends = {re.sub(r"[*()]|GM's,? ?", "", who).strip(): end for who, end in table}
        for one in device.everyone():
            who = f"{one.name} scene {device.game.scene.number}" if one.id >= COPY else one.name
            if who in ends:
                assert ends[who] == ", ".join(map(str, readings(one)))
                ends_checked += 1
    assert ends_checked

    with story() as told:
        summary = Summary(told, Filter(), GmScreen(reveal=True))
    devices = evening.devices.values()
    assert summary.rolls == sum(len(device.rolls) for device in devices)
    assert summary.undone == sum(len(device.undone) for device in devices)
    rollers = {
        (entry.who.person, (device, entry.scene, entry.who.id) if entry.who.id >= COPY else None)
        for device in devices
        for entry in (getattr(roll, "entry", roll) for roll in device.rolls.values())
    }
    assert len(summary.standing) == len(rollers) and not summary.mismatches
    dealt = sum(f.dealt.total() for targets in summary.targets.values() for f in targets.values())
    defenses = [
        system.score(entry.setup, entry.throws)["damage_taken"]
        for device in devices
        for entry in device.standing().values()
        if entry.what == "Defense" and entry.target.id
    ]
    blows = [blow.amount for device in devices for blow in device.blows() if blow.dealer.id]
    assert dealt == sum(blows + defenses)


@evenings
def test_once_a_character_is_marked_nothing_for_sharing_holds_their_secrets(
    start, system, seed, tmp_path
):
    def shared(page, *reveal):
        said(["report", "--offline", "-o", tmp_path / "report.html", *reveal])
        report = re.sub("<svg.*?</svg>", "", (tmp_path / "report.html").read_text(), flags=re.S)
        luck = report.partition('id="luck"')[2].partition("</section>")[0]
        assert ("Ogre" in luck) == bool(reveal)
        return "\n".join((page.html, said(["log", "--offline", "--md", *reveal]), report))

    def secrets_in(text):
        return [secret for secret in OGRES_SECRETS[system.KEY] if re.search(secret, text)]

    evening = start(system, seed, gm=False, reveal=False)
    evening.play(evening.whim.randint(60, 90))
    assert secrets_in(evening.page.html)
    device = next(iter(evening.devices.values()))
    (ogre,) = (one for one in device.everyone() if one.name[:4] == "Ogre" and one.id < COPY)
    device.game.put(ogre.id, ogre.sheet | {"gm": True}, True)
    evening.follow(device)
    evening.posted.clear()
    for _ in range(60):
        assert not secrets_in(evening.page.html)
        evening.play(1)
    lines = "\n".join(line for _, line in evening.posted)
    assert not secrets_in(shared(Page().update()) + lines)
    assert len(secrets_in(shared(Page(reveal=True).update(), "--reveal"))) >= 2
