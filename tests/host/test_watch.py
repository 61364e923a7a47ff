"""Following devices: every roll once, whatever the cables and other commands do."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from pocketdice.entry import NOBODY
from pocketdice.link import frames
from pocketdice_host import client, paths
from pocketdice_host.hub import ports
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.pull import fetch
from pocketdice_host.log.story import ROLLS
from pocketdice_host.sim.handheld import Handheld
from pocketdice_host.sim.noise import SeededNoise
from pocketdice_host.sim.session import announced
from tests.support.campaign import story
from tests.support.command_line import answer, pocketdice, refusal, said
from tests.support.entries import roll, someone
from tests.support.hub import PATIENCE, TOKEN, Cable, Discord, Hub, Watch, eventually


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """No board that is really plugged in is touched, and pyserial does not pause on closing."""
    monkeypatch.setattr(client, "find_ports", list)
    monkeypatch.setattr(ports, "SCAN", 0.02)
    monkeypatch.setattr("serial.urlhandler.protocol_socket.time", Mock())


@pytest.fixture
def simulator(tmp_path):
    with ExitStack() as stack:
        seeds = iter(range(9))

        def make():
            seed = next(seeds)
            return stack.enter_context(Cable(Handheld(tmp_path / str(seed), SeededNoise(seed))))

        yield make


def archived():
    with story() as told:
        return [event.entry.number for event in told.events(test=ROLLS)]


def test_its_output_has_new_rolls_only_and_all_are_archived(simulator):
    cable = simulator()
    cable.handheld.press("a*3")
    with Watch("--port", cable.url, "--json", "--count", "5") as watch:
        watch.says(f"Watching {cable.url}")
        cable.handheld.press("a*2")
        eventually(lambda: len(watch.out) == 2)
        cable.store(*map(roll, range(10)))
        assert watch.process.wait(30) == 0
    assert [json.loads(line)["number"] for line in watch.out] == [4, 5, 6, 7, 8]
    assert archived() == list(range(1, 16)) and not paths.ports_in(paths.relays())


def test_the_device_may_reuse_what_is_archived(simulator):
    cable = simulator()
    with Hub(cable.url) as hub:
        hub.says("Watching")
        for _ in range(50):
            cable.store(*map(roll, range(10)))
        assert hub.rolls(500) == list(range(1, 501))
        eventually(lambda: cable.handheld.app.journal.pulled >> 16)


@pytest.mark.parametrize("earlier", [0, 2])
def test_unplugging_misses_and_repeats_nothing(simulator, tmp_path, earlier):
    cable = simulator()
    cable.handheld.press("a " * earlier)
    with Hub(cable.url) as hub:
        hub.says("Watching")
        for knock in 1, 2:
            cable.unplug()
            hub.says("Waiting", knock)
            assert hub.view().unplugged == 1
            cable.handheld.press("a*2")
            cable.handheld = Handheld(tmp_path / "0", SeededNoise(knock + 9))
            cable.plug()
            hub.says("Watching", knock + 1)
            cable.handheld.press("a")
        assert hub.rolls(6) == list(range(earlier + 1, earlier + 7))
        assert not hub.view().unplugged and len(hub.notes) == 5
    assert archived() == list(range(1, earlier + 7))


def test_a_device_that_comes_late_brings_only_the_evenings_rolls(simulator):
    first, late = simulator(), simulator()
    late.handheld.press("a*3 wait:200000 b a")
    with Hub() as hub:
        hub.says("Waiting for a device")
        with announced(first.url), announced(late.url):
            hub.says("Watching", 2)
            assert hub.rolls(1) == [4]
            first.handheld.press("a")
            assert hub.rolls(2) == [4, 1]
            assert [card.number for card in hub.view().cards] == [1, 4, 3, 2, 1]


def test_a_killed_simulator_and_a_board_that_vanishes_are_passed_over(simulator, monkeypatch):
    gone, cable = simulator(), simulator()
    gone.unplug()
    paths.port_file(paths.simulators(), gone.url).touch()
    monkeypatch.setattr(client, "find_ports", Mock(side_effect=TypeError))
    with Hub() as hub:
        hub.says("Waiting for a device")
        with announced(cable.url):
            hub.says("Watching")
    assert len(hub.notes) == 2


def test_other_commands_work_meanwhile(simulator, tmp_path):
    cable, sheet = simulator(), tmp_path / "rowan.toml"
    sheet.write_text('name = "Rowan"\nsystem = "sifrp"\n')
    with Hub(cable.url) as hub:
        hub.says("Watching")
        assert answer("info")["port"] == cable.url
        for count in range(1, 6):
            cable.store(roll(count, who=NOBODY))
            assert len(said(["log", "--json", "--port", cable.url]).splitlines()) == count
        assert hub.rolls(5) == archived() == [1, 2, 3, 4, 5]
        said(["character", "push", sheet])
        eventually(lambda: hub.party() == ["Rowan"])
        said(["backup", "-o", tmp_path / "campaign.backup"])
        said("character remove Rowan")
        eventually(lambda: hub.party() == [])
        assert not pocketdice(["restore", "--force", tmp_path / "campaign.backup"])[0]
        eventually(lambda: hub.party() == ["Rowan"])
        cable.store(roll())
        assert hub.rolls(6) == archived() == [1, 2, 3, 4, 5, 6]


def test_a_second_watch_shares_the_device_and_then_takes_it(simulator):
    cable = simulator()
    with ExitStack() as first:
        first.enter_context(Hub(cable.url)).says("Watching")
        with Hub(cable.url) as second:
            second.says("Watching")
            cable.handheld.press("a")
            assert second.rolls(1) == [1]
            first.close()
            cable.handheld.press("a")
            assert second.rolls(2) == [1, 2]


def test_a_guest_that_stalls_in_its_pull_holds_up_nobody_and_forks_nothing(simulator):
    cable = simulator()
    cable.store(roll())
    with Hub(cable.url) as hub:
        hub.says("Watching")
        with client.connect(cable.url) as guest, Archive() as archive:

            def stalling(command, **args):
                reply = guest.call(command, **args)
                if not hub.told:
                    cable.store(roll())
                    assert hub.rolls(1) == [2]
                    assert len(said(["log", "--json"]).splitlines()) == 2
                return reply

            fetch(archive, Mock(call=stalling))
            assert len(archive.logs()) == 1 and archived() == [1, 2]


def test_a_pull_with_nothing_new_takes_no_lock_that_could_hold_up_the_hub(simulator):
    cable = simulator()
    cable.store(roll())
    with client.connect(cable.url) as device, Archive() as guest, Archive() as hub:
        assert fetch(guest, device).rolls == 1
        guest.db.execute("PRAGMA busy_timeout = 0")
        with hub.adding():
            again = fetch(guest, device)
        assert again.device and (again.rolls, again.problems) == (0, [])


SUSPENDED_AS_IT_WRITES = """
import os, signal, sys
from pocketdice_host import cli
from pocketdice_host.log import tables

def replay_new(*args, replay=tables.replay_new):
    os.kill(os.getpid(), signal.SIGTSTP)
    replay(*args)

signal.signal(signal.SIGTSTP, signal.SIG_DFL)
tables.replay_new = replay_new
sys.exit(cli.main())
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no Ctrl-Z")
def test_the_page_goes_on_while_a_command_is_suspended_as_it_writes_the_archive(simulator):
    watched, other = simulator(), simulator()
    other.store(roll(), roll())
    command = [sys.executable, "-c", SUSPENDED_AS_IT_WRITES, "log", "--json", "--port", other.url]
    with Hub(watched.url) as hub:
        hub.says("Watching")
        with subprocess.Popen(command, stdout=subprocess.PIPE, process_group=0) as guest:
            try:
                assert os.WIFSTOPPED(os.waitpid(guest.pid, os.WUNTRACED)[1])
                watched.store(roll())
                assert hub.rolls(1) == [1] and hub.view().cards[0].number == 1
                assert answer(["info", "--port", watched.url])["log"]["number"] == 1
            finally:
                guest.send_signal(signal.SIGCONT)
            assert len(guest.communicate()[0].splitlines()) == 3 and guest.returncode == 0
        assert len(hub.notes) == 1


def test_the_relays_file_is_not_named_like_a_port():
    file = paths.port_file(paths.relays(), "COM5")
    file.touch()
    assert file.name == "port-COM5" and paths.ports_in(paths.relays()) == ["COM5"]


def test_the_relay_needs_its_key_and_a_stale_one_is_passed_over(simulator):
    cable = simulator()
    file = paths.port_file(paths.relays(), cable.url)
    with Hub(cable.url) as hub:
        hub.says("Watching")
        way = file.read_text()
        with socket.create_connection(("127.0.0.1", urlsplit(way.split()[0]).port), 30) as guest:
            guest.sendall(frames.request(1, "hello", {})[0].lstrip())
            assert guest.recv(1) == b""
    file.write_text(way)
    assert answer(["info", "--port", cable.url])["board"] and not file.exists()


def test_a_watch_that_is_suspended_is_named_as_the_cause(simulator, monkeypatch):
    monkeypatch.setattr(client, "HELLO_WAITS", (0.1,))
    cable = simulator()
    with socket.create_server(("127.0.0.1", 0)) as silent:
        way = f"socket://127.0.0.1:{silent.getsockname()[1]} key"
        paths.port_file(paths.relays(), cable.url).write_text(way)
        assert "`pocketdice watch`" in refusal(["info", "--port", cable.url])


def test_a_hung_webhook_delays_nothing_and_its_address_is_kept_nowhere(simulator, home):
    cable = simulator()
    cable.handheld.press("a")
    with Discord() as channel, Watch("--port", cable.url, POCKETDICE_WEBHOOK=channel.url) as watch:
        watch.says("Watching")
        channel.answering.clear()
        cable.handheld.press("a*3")
        eventually(lambda: len(watch.out) == 3)
        assert archived() == [1, 2, 3, 4] and not channel.lines
        stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
        channel.answering.set()
        eventually(lambda: len(channel.lines) == 3)
    assert [line.split()[0] for line in channel.lines] == ["`#2`", "`#3`", "`#4`"]
    assert TOKEN not in str([watch.out, watch.err, stored])


@pytest.mark.parametrize("named", [False, True])
def test_only_a_webhook_named_beside_reveal_gets_secrets(simulator, named):
    cable = simulator()
    with Discord() as channel:
        options = ["--webhook", channel.url] if named else []
        options += ["--port", cable.url, "--reveal", "--count", "1"]
        with Watch(*options, POCKETDICE_WEBHOOK=channel.url) as watch:
            watch.says("Watching")
            cable.store(roll(who=someone(3, "Ogre", gm=True)))
            assert watch.process.wait(PATIENCE) == 0
    (line,) = channel.lines
    assert ("a secret roll" not in line) == named == ("secrets included" in watch.err[0])


def test_a_line_that_waits_for_discord_loses_what_has_become_secret(simulator):
    cable = simulator()
    with Discord() as channel, Watch("--port", cable.url, "--webhook", channel.url) as watch:
        watch.says("Watching")
        channel.answering.clear()
        channel.answers.append((429, {}, {"retry_after": 0.01}))
        cable.store(roll(who=someone(3, "Ogre")))
        eventually(lambda: channel.requests)
        cable.store(roll(who=someone(3, "Ogre", gm=True)))
        eventually(lambda: len(watch.out) == 2)
        channel.answering.set()
        eventually(lambda: len(channel.lines) == 2)
    assert all(line.endswith("a secret roll") for line in channel.lines)


def test_a_burst_of_rolls_is_one_message_and_is_posted_before_watch_stops(simulator):
    cable = simulator()
    with Discord() as channel, Watch("--port", cable.url, "--webhook", channel.url) as watch:
        watch.says("Watching")
        channel.answers.append((429, {}, {"retry_after": 0.5}))
        cable.store(*map(roll, range(16)))
        eventually(lambda: channel.requests)
    assert len(channel.lines) == 16 and len(channel.requests) == 2
    assert watch.process.returncode == 130


def test_a_closed_pipe_ends_it_quietly(simulator):
    cable = simulator()
    command = [sys.executable, "-m", "pocketdice_host", "watch", "--port", cable.url]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline().startswith(b"Watching")
        process.stdout.close()
        cable.store(roll())
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")
