"""The table's page in a real browser, and who may reach it."""

import json
import re
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect

from pocketdice.entry import TRACKS
from pocketdice.rules import plain, sifrp
from pocketdice_host.hub.table import CARDS
from pocketdice_host.hub.viewers import Viewer, routes
from pocketdice_host.log.logged import Logged
from pocketdice_host.web.server import LOOPBACK, serving
from tests.support.campaign import entry, scored
from tests.support.crowd import crowded_table
from tests.support.hub import Watch, stalled_viewer
from tools.table_picture import laid_table


@pytest.fixture
def table():
    return laid_table()


@pytest.fixture
def loop():
    with start_blocking_portal() as portal:
        yield portal


@pytest.fixture
def serve(table, loop):
    def start(port=0, table=table):
        site = serving(routes(table), socket.create_server((LOOPBACK, port)))
        return loop.wrap_async_context_manager(site)

    return start


@pytest.fixture
def address(serve):
    with serve() as address:
        yield address


@pytest.fixture
def page(browser):
    complaints = []
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda line: "Security Policy" in line.text and complaints.append(line))
        yield page
    assert not complaints


@pytest.fixture
def throw(table, loop):
    def add(number, count=1, **fields):
        made = scored(plain, [[7] * count], {"count": count}, number=number, **fields)
        loop.call(table.add, Logged("other", None, made))

    return add


def status(address, path="", method="GET", **headers):
    where = urlsplit(address)
    with closing(HTTPConnection(where.netloc)) as connection:
        connection.request(method, path if path[:1] == "/" else where.path + path, headers=headers)
        return connection.getresponse().status


def test_it_fits_a_television_and_a_phone_and_asks_nobody_else(address, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(address)
    expect(page.locator("#latest")).to_contain_text("Lady Rowan against Bandit 2")
    for width, height in (1920, 1080), (1024, 768), (844, 390), (320, 640):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("onresize()")
        assert page.evaluate("document.documentElement.scrollWidth") == width
        if width > 1000:
            for part in "article", ".member >> nth=-1", ".row >> nth=1":
                expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert all(url.startswith(address) for url in asked)


# The smallest letters of these parts, in pixels, and those that a box or the window cuts off.
MEASURE = """parts => ({
  smallest: Math.min(...parts.map(part => parseFloat(getComputedStyle(part).fontSize))),
  cut: parts.filter(part => {
    const own = part.getBoundingClientRect();
    const box = part.closest("#turns, #party, #latest").getBoundingClientRect();
    return own.top < Math.max(0, box.top) - 1 || own.bottom > Math.min(innerHeight, box.bottom) + 1
      || own.right > Math.min(innerWidth, box.right) + 1;
  }).map(part => part.textContent),
})"""


@pytest.mark.parametrize("count", [4, 6, 16])
def test_a_full_table_can_be_read_on_a_television(serve, page, count):
    page.set_viewport_size({"width": 1920, "height": 1080})
    with serve(table=crowded_table(count)) as address:
        for path in "overlay", "":
            page.goto(address + path)
            expect(page.locator(".member")).to_have_count(count)
            parts = page.locator("#turns li, .member :is(.name, .gauge span, .tag), .card .tag")
            measured = parts.evaluate_all(MEASURE)
            assert measured["smallest"] >= 17 and not measured["cut"]
        assert page.locator(".row").first.bounding_box()["height"] < 100  # two lines


def test_a_phone_shows_who_is_next_and_that_it_is_not_connected(serve, page):
    page.set_viewport_size({"width": 360, "height": 640})
    with serve(table=crowded_table(16)) as address:
        page.goto(address)
        expect(page.get_by_text("Next: Wilhelmina Mormont P")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Not connected")).to_be_in_viewport(ratio=0.99)


def test_the_next_turn_goes_round_and_passes_over_the_defeated():
    table = crowded_table(3)
    tracks = [15] + [0] * (len(sifrp.TRACKS) - 1)
    table.add(Logged("afd1dbeb", None, entry(TRACKS, character=3, tracks=tracks)))
    turns = json.loads(Viewer().update(table.view()))["parts"]["turns"]
    assert re.findall("Next: <.*?>(.*?)<", turns) == ["Wilhelmina Mormont A"]


def test_a_quick_roll_names_its_device(throw, address, page):
    page.goto(address)
    throw(1)
    expect(page.locator("#latest h2")).to_have_text("Quick roll on device other")


def test_obs_can_add_its_custom_css_and_knows_every_selector(address, page):
    page.goto(address + "overlay")
    page.add_style_tag(content="#party { display: none }")
    expect(page.locator("#latest")).to_contain_text("Lady Rowan")
    expect(page.locator("#party")).to_be_hidden()
    assert not re.search(r":has\([^)]", page.request.get(address + "style.css").text())


def test_light_dark_and_transparent(address, page):
    def colour(path, scheme, part="article"):
        page.emulate_media(color_scheme=scheme)
        page.goto(address + path)
        return page.locator(part).evaluate("part => getComputedStyle(part).background")

    assert colour("", "light") == colour("?theme=light", "dark") != colour("", "dark")
    assert colour("?theme=dark", "light") == colour("overlay", "dark")
    assert colour("overlay", "dark", "body").startswith("rgba(0, 0, 0, 0) none")


def test_a_name_stays_text(throw, address, page):
    name = "<img src=x>&amp;"
    page.goto(address)
    for number in 1, 2:
        throw(number, who=name, what=name, against_name=name)
    for part in "article", ".row >> nth=0":
        expect(page.locator(part).locator("bdi")).to_have_text([name] * 3)
    assert not page.locator("img").count()


def test_it_catches_up_when_watch_comes_back(serve, throw, page):
    with serve() as address:
        page.goto(address)
        expect(page.locator("[data-card]")).to_have_count(5)
    expect(page.get_by_role("status")).to_contain_text("Not connected")
    throw(1)
    with serve(urlsplit(address).port):
        expect(page.locator("[data-card]")).to_have_count(6)
        expect(page.get_by_role("status")).to_have_text("")


def test_a_stalled_viewer_holds_up_nobody(serve, throw, page):
    with serve() as address, stalled_viewer(address) as stalled:
        page.goto(address + "overlay")
        for batch in range(4):  # 2 MB each, and a socket holds at most 4
            for number in range(CARDS):
                throw(batch * CARDS + number, count=100, who=f"{batch}/{number}")
            expect(page.locator("#latest")).to_contain_text(f"{batch}/{number}")
        assert stalled.recv(1, socket.MSG_PEEK)


def test_only_its_own_page_is_answered_and_only_for_reading(address):
    assert status(address) == status(address, Host="localhost") == 200
    assert status(address, Host="rebound.example") == 403
    assert status(address, "socket", Origin="http://elsewhere.example") == 403
    assert (status(address, method="POST"), status(address, "parts.html")) == (405, 404)


def test_the_room_needs_the_whole_address(tmp_path, page):
    options = "--room", "127.0.0.1", "--no-browser", "--page-port=0"
    with Watch(*options, "--port", str(tmp_path / "nothing")) as watch:
        room, own = watch.says("Room:"), watch.says("Page:")
        secret = urlsplit(room).path
        assert len(secret) == 24 and "█" in watch.err[0]
        for path in "/", "/socket", "/overlay", secret[:-2] + "/":
            assert status(room, path) == 404
        page.goto(room)
        expect(page.locator("#latest")).to_contain_text("Waiting for the first roll")
        page.goto(own)
        assert page.get_by_alt_text("QR code").evaluate("image => image.naturalWidth")
