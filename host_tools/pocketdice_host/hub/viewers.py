"""The table's page: each viewer is sent whatever has changed since it was last sent anything."""

import json
from datetime import date, datetime
from functools import lru_cache, partial
from typing import Any

import jinja2
from aiohttp import web

from pocketdice_host.hub.table import CARDS, Card, Table, View
from pocketdice_host.output import clean
from pocketdice_host.web import server

TITLE = "The table · Pocket Dice"

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("pocketdice_host.hub", "page"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _when(time: int | None) -> str:
    if time is None:
        return ""
    moment = datetime.fromtimestamp(time)
    return f"{moment:%H:%M}" if moment.date() == date.today() else f"{moment.day} {moment:%b}"


_templates.filters |= {"when": _when, "clean": clean}
_macros = _templates.get_template("parts.html").module


@lru_cache(maxsize=2 * CARDS)
def _draw(part: str, *state: Any) -> str:
    """The HTML that the macro of this name makes. It is made once for all the viewers."""
    return str(getattr(_macros, part)(*state))


class Viewer:
    """What one tab has been sent."""

    def __init__(self) -> None:
        self._parts: dict[str, str] = {}
        self._rows: dict[str, Card] = {}

    def update(self, view: View) -> str:
        """A message with the parts and rows that are new, and the order of the rows."""
        latest = view.cards[0] if view.cards else None
        rows = {card.name: card for card in view.cards[1:]}
        changed = [name for name, card in rows.items() if card != self._rows.get(name)]
        parts = {
            "latest": _draw("latest", latest),
            "party": _draw("party", view.party, view.turns),
            "turns": _draw("turns", view.turns),
            "cables": _draw("cables", view.unplugged),
        }
        message = {
            "parts": {name: html for name, html in parts.items() if html != self._parts.get(name)},
            "rows": {name: _draw("row", rows[name]) for name in changed},
            "order": list(rows),
        }
        self._parts, self._rows = parts, rows
        return json.dumps(message)


async def _send(table: Table, tab: web.WebSocketResponse) -> None:
    """Nothing queues up for a slow tab: when it can take more, it gets the table as it then is."""
    viewer = Viewer()
    while True:
        changed = table.changed
        await tab.send_str(viewer.update(table.view()))
        await changed.wait()


def routes(table: Table, invitation: str = "") -> server.Routes:
    """The page and its transparent variant. `invitation` is a QR code as a data URI."""

    async def connect(request: web.Request) -> web.WebSocketResponse:
        async with server.websocket(request, partial(_send, table)) as tab:
            await tab.receive()  # the page says nothing, so this ends when the tab goes
        return tab

    body = _templates.get_template("body.html").render
    return server.assets("pocketdice_host.hub") | {
        "": server.page(TITLE, body(overlay=False, invitation=invitation)),
        "overlay": server.page(TITLE, body(overlay=True, invitation=""), "overlay"),
        "socket": connect,
    }
