"""Photographs the table's page in a made-up fight, for the manual. It needs Chromium."""

import os
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from pocketdice.entry import BLOW, CLOCK, SCENE, Entry
from pocketdice.rules import sifrp
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.hub.table import Table
from pocketdice_host.hub.viewers import routes
from pocketdice_host.web.server import serve
from tests.support.campaign import archived, entry, fixed, person, scored, sheet, undo

PICTURE = Path(__file__).parent.parent / "docs/images/table.png"
ROWAN, ALRIC = person(1, "Lady Rowan"), person(2, "Ser Alric")
MAELLE, TOMAS = person(3, "Maëlle"), person(4, "Brother Tomas")
FIRST, SECOND = person(105, "Bandit 1", gm=True), person(205, "Bandit 2", gm=True)


def fight() -> list[Entry]:
    swing = {"test": 4, "bonus": 2, "action": sifrp.ATTACK, "base": 4, "vs": 8, "armor": 3}
    shot = swing | {"test": 3, "bonus": 0}
    heal = {"test": 3, "vs": 12}
    order = [who.id for who in (ALRIC, FIRST, MAELLE, TOMAS, ROWAN, SECOND)]
    return [
        sheet(ROWAN, [9, 12], counters=[0, 0, 0, 0, 0, 0, 1]),
        sheet(ALRIC, [12, 9], counters=[4, 0, 1]),
        sheet(MAELLE, [6, 9], counters=[4, 0, 0, 1]),
        sheet(TOMAS, [9, 15], counters=[0, 3]),
        scored(sifrp, [[1, 2, 4]], shot, what="Longbow", who=MAELLE, target=FIRST),
        undo(1, who=MAELLE),
        scored(sifrp, [[5, 2, 6]], shot, who=FIRST, target=ALRIC),
        scored(sifrp, [[3, 1, 2]], shot, what="Longbow", who=MAELLE, target=SECOND),
        scored(sifrp, [[6, 2, 3]], heal, what="Healing", who=TOMAS),
        fixed(4, sifrp, [[6, 2, 3]], heal | {"modifier": 2}, what="Healing", who=TOMAS),
        entry(SCENE, what="Fight", scene=1, round=2, order=order, acted=5, who=ROWAN),
        scored(sifrp, [[6, 2, 5, 4, 1, 6]], swing, what="Longsword", who=ROWAN, target=SECOND),
        entry(BLOW, roll=5, amount=9, who=SECOND, dealer=ROWAN),
    ]


def laid_table() -> Table:
    """It adds the fight to the archive."""
    evening = int(time.mktime((*time.localtime()[:3], 20, 39, 0, 0, 0, -1)))
    entries = [entry(CLOCK, amount=evening), *fight()]
    for at, each in enumerate(entries):
        each.seconds = 25 * at
    archived(entries, "device", time.time())
    return Table(GmScreen())


def main() -> None:
    with serve(routes(laid_table()), 0) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(f"{address}?theme=dark")
        page.wait_for_selector("article")
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["POCKETDICE_HOME"] = home
        main()
