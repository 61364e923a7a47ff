"""Serving a page and its WebSocket, to that page alone."""

import asyncio
import socket
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web
from aiohttp.typedefs import Handler
from anyio.from_thread import start_blocking_portal

LOOPBACK = "127.0.0.1"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
SHARED = "base.css", "theme.js", "socket.js", "icon.svg"
OWN = "style.css", "page.js"  # each page has its own, in the `page` folder of its package
HEADERS = {
    # OBS adds its Custom CSS as an inline style sheet.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_PACKAGE = "pocketdice_host.web"

Routes = dict[str, Handler]  # by the path below the page's address


def _fixed(body: str, suffix: str) -> Handler:
    async def handler(request: web.Request) -> web.Response:
        return web.Response(text=body, content_type=TYPES[suffix], headers=HEADERS)

    return handler


def packaged(package: str, path: str) -> str:
    return files(package).joinpath(path).read_text("utf-8")


def page(title: str, body: str, variant: str = "") -> Handler:
    """`body` in the frame that loads the assets. `variant` is a class for the style sheet."""
    frame = packaged(_PACKAGE, "frame.html")
    return _fixed(frame.format(title=title, body=body, variant=variant), ".html")


def assets(package: str) -> Routes:
    """The files that the frame of this package's page loads."""
    texts = {name: packaged(_PACKAGE, name) for name in SHARED}
    texts |= {name: packaged(package, f"page/{name}") for name in OWN}
    return {name: _fixed(text, PurePath(name).suffix) for name, text in texts.items()}


@asynccontextmanager
async def websocket(
    request: web.Request, send: Callable[[web.WebSocketResponse], Coroutine[None, None, None]]
) -> AsyncGenerator[web.WebSocketResponse]:
    """An open socket, with a task of its own to `send`: a tab that stalls holds up no other."""
    tab = web.WebSocketResponse(max_msg_size=64, compress=False, heartbeat=60)
    await tab.prepare(request)

    async def sending() -> None:
        with suppress(ConnectionError):
            await send(tab)

    sender = asyncio.create_task(sending())
    try:
        yield tab
    finally:
        sender.cancel()


@asynccontextmanager
async def serving(
    routes: Routes, listener: socket.socket, prefix: str = "/"
) -> AsyncGenerator[str]:
    """Serve on the running event loop. Yields the page's address."""
    host, port = listener.getsockname()
    names = {host, "localhost"} if host == LOOPBACK else {host}

    @web.middleware
    async def own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
        """The Host stops DNS rebinding. The Origin stops other pages, which may open WebSockets."""
        own = f"http://{request.host}"
        if request.host.partition(":")[0] not in names:
            raise web.HTTPForbidden(text=f"Pocket Dice answers at {host} only.")
        if request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden(text="Pocket Dice answers its own page only.")
        return await handler(request)

    app = web.Application(middlewares=[own_page_only])
    app.add_routes(web.get(prefix + path, handler) for path, handler in routes.items())
    runner = web.AppRunner(app, shutdown_timeout=0.1)  # an open tab never finishes by itself
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield f"http://{host}:{port}{prefix}"
    finally:
        await runner.cleanup()


@contextmanager
def serve(routes: Routes, port: int) -> Generator[str]:
    """For a program with no event loop: serve from a thread, on loopback, on any port for 0."""
    site = serving(routes, socket.create_server((LOOPBACK, port)))
    with start_blocking_portal() as thread, thread.wrap_async_context_manager(site) as address:
        yield address
