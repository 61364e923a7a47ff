"""A fight on two simulators, played with their buttons and watched in a real browser."""

import json
import re
from collections import Counter
from contextlib import ExitStack

from playwright.sync_api import expect

from pocketdice.rules import sifrp
from pocketdice_host.sim.noise import SeededNoise
from tests.support.command_line import said
from tests.support.hub import TOKEN, Cable, Discord, Watch, eventually
from tests.support.player import Player, character

# Combat Defense 6 and Health 9.
ROWAN = character(sifrp, "Rowan", {"Fighting": 3, "Endurance": 3, "Base Damage": 4})
FRIEND = character(sifrp, "@everyone", {"Fighting": 2, "Endurance": 4})
# Combat Defense 13 and Health 21. It throws 7D, and nobody else does.
OGRE_STATS = {"Fighting": 7, "Athletics": 7, "Awareness": 4, "Endurance": 7, "Base Damage": 1}
OGRE = character(sifrp, "Ogre", OGRE_STATS, gm=True)


def test_every_roll_is_once_on_the_page_in_the_channel_and_in_the_archive(tmp_path, browser):
    gm = Player(tmp_path / "gm", ROWAN, OGRE, noise=SeededNoise(1))
    friend = Player(tmp_path / "friend", FRIEND, noise=SeededNoise(2))
    with ExitStack() as stack:
        cables = [stack.enter_context(Cable(player.device)) for player in (gm, friend)]
        channel = stack.enter_context(Discord())
        options = "--page", "--no-browser", "--page-port=0", "--webhook", channel.url
        watch = stack.enter_context(Watch(*options, *(f"--port={cable.url}" for cable in cables)))
        watch.says("Watching", 2)
        page, data = stack.enter_context(browser.new_page()), []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda m: data.append(m)))
        page.goto(watch.says("Page:"))
        latest, turn = page.locator("#latest"), page.locator("#turns [aria-current]")

        with gm.device.paused():
            gm.start_scene("Fight", "Ogre")
            gm.initiative("66 11")
            gm.take("Fighting")
            gm.aim("Ogre")
            gm.roll("654")
            gm.apply()
        expect(latest).to_contain_text(re.compile(r"Rowan\s+against\s+Ogre.*15\s+HIT", re.S))
        expect(latest).to_contain_text("Ogre takes 4 damage")
        expect(turn).to_contain_text("Rowan")

        with friend.device.paused():
            friend.sit("@everyone")
            friend.take("Fighting")
            friend.roll("32")
        expect(latest).to_contain_text("@everyone")
        cables[1].unplug()
        expect(page.locator("#cables")).to_contain_text("unplugged")
        friend.roll("44")
        friend.fix(Difficulty=6)
        friend.roll("61")
        friend.undo()

        with gm.device.paused():
            gm.next_turn()
            gm.take("Fighting")
            gm.aim("Rowan")
            gm.roll("6666665")
            gm.apply()
        expect(latest).to_contain_text("Rowan takes 4 damage")
        expect(turn).to_contain_text("Ogre")
        expect(page.locator(".member", has_text="Rowan")).to_contain_text("5/9")

        cables[1].plug()
        expect(latest).to_contain_text("Undone")
        expect(page.locator(".row", has_text="Fixed, was 8")).to_have_count(1)
        eventually(lambda: any("undone" in line for line in channel.lines))
        names = "cards => cards.map(card => card.dataset.card)"
        live = page.locator("[data-card]").evaluate_all(names)
        page.reload()
        expect(latest).to_contain_text("Undone")
        assert page.locator("[data-card]").evaluate_all(names) == live

    rolled = [
        (player.app.journal.log_id()[:8], number)
        for player, count in ((gm, 4), (friend, 3))
        for number in range(1, count + 1)
    ]
    assert Counter(live) == Counter(f"{device}#{number}.0" for device, number in rolled)
    archive = map(json.loads, said("log --offline --json").splitlines())
    assert Counter((row["device"], row["number"]) for row in archive) == Counter(rolled)
    assert channel.lines == [
        "`#1` **Rowan**, Agility, initiative: 2D [6 6] = **12**",
        "`#2` **Ogre**, initiative: a secret roll",
        "`#3` **Rowan**, Fighting against **Ogre**: 3D [6 5 4] = **15** · **HIT**, 4 damage",
        "**Ogre** takes 4 damage from Rowan",
        r"`#1` **\@everyone**, Fighting: 2D [3 2] = **5**",
        "`#4` **Ogre** against **Rowan**: **HIT**, 4 damage",
        "**Rowan** takes 4 damage from Ogre",
        r"`#2` **\@everyone**, Fighting: 2D [4 4] = **8**",
        r"*Roll 2 fixed.* **\@everyone**, Fighting: 2D [4 4] = **8** vs 6"
        " · **SUCCESS**, Marginal +2",
        r"`#3` **\@everyone**, Fighting: 2D [6 1] = **7** vs 6 · **SUCCESS**, Marginal +1",
        r"*Roll 3 undone.* **\@everyone**",
    ]
    sent = "".join(data)
    assert all(players in sent for players in ("3D", ">15<", "vs 6", "/9"))
    assert not any(ogres in sent for ogres in ("7D", ">41<", "vs 13", "/21"))
    assert TOKEN not in str(watch.err + watch.out)
