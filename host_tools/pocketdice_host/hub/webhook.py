"""Posting lines to a Discord webhook, in order.

The webhook's address is a secret. No message here is built from it, nor from an exception's or a
server's words, which could quote it.
"""

import asyncio
import re
from asyncio import sleep
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, repeat

import aiohttp
from yarl import URL

from pocketdice import VERSION
from pocketdice_host.errors import UserError

LONGEST = 2000  # characters in a message
QUIETLY = {"allowed_mentions": {"parse": []}, "flags": 1 << 2}  # no pings, no previews of links
# Discord asks for the address and the version of the library that makes the request.
AGENT = f"DiscordBot (https://docs.aiohttp.org, {aiohttp.__version__}) pocketdice/{VERSION}"
HEADERS = {"User-Agent": AGENT}
GONE = 401, 403, 404  # Discord asks that such a webhook is not tried again
STOPPED = "so nothing more is posted; copy its address again from the channel's settings"
FORUM = "if its channel is a forum, add ?thread_id=N to its address"

BACKLOG = 5000  # lines that may wait; beyond that, the oldest are dropped
TIMEOUT = aiohttp.ClientTimeout(30)
SLOW = 10  # seconds of rate limit that are worth a warning
RETRIES = (1, 2, 5, 10, 30)  # seconds before each; the last repeats
FAREWELL = 5  # seconds for the last lines, when `watch` stops

Line = Callable[[], str]  # asked for its words at each try, as they may have become secret


def _address(text: str) -> URL:
    """Version 10 gives every wait in seconds. With `wait`, Discord reports a lost message."""
    with suppress(ValueError):
        url = URL(text)
        local = url.scheme == "http" and url.host in ("127.0.0.1", "::1", "localhost")
        if url.host and (local or url.scheme == "https") and re.fullmatch("[!-~]+", text):
            path = re.sub(r"^/api(/v\d+)?/webhooks/", "/api/v10/webhooks/", url.path)
            return url.with_path(path).with_query(url.query).update_query(wait="true")
    raise UserError(
        "the webhook's address must start with https:// and have no spaces;"
        " copy it from the channel's settings, under Integrations"
    )


def _fits(content: str) -> bool:
    return len(content.encode("utf-16-le")) // 2 <= LONGEST  # the larger way to count characters


async def _send(url: URL, content: str) -> tuple[int, float]:
    """The HTTP status, 0 for none, and the seconds to wait before the next request."""
    status, pause = 0, 0.0
    message = QUIETLY | {"content": content}
    with suppress(aiohttp.ClientError, TimeoutError, ValueError, LookupError, TypeError):
        async with aiohttp.request(
            "POST", url, json=message, headers=HEADERS, timeout=TIMEOUT, allow_redirects=False
        ) as reply:
            status = reply.status
            if status == 429:
                pause = float(reply.headers.get("Retry-After", 0))
                pause = float((await reply.json())["retry_after"])  # finer, but a proxy gives none
            elif reply.headers.get("X-RateLimit-Remaining") == "0":
                pause = float(reply.headers["X-RateLimit-Reset-After"])
    return status, min(max(0, pause), 3600)


class Webhook:
    """`note` is told of trouble, once until it has passed."""

    def __init__(self, url: str, note: Callable[[str], None]) -> None:
        self._url = _address(url.strip())
        self._note = note
        self._lines: deque[Line] = deque(maxlen=BACKLOG)
        self._unposted = 0  # lines that are waiting, on their way or given up
        self._troubled = self._gone = False
        self._poster: asyncio.Task[None] | None = None

    async def finish(self) -> None:
        """Allow a moment for the last lines."""
        if self._poster:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._poster, FAREWELL)
        if self._unposted and not self._gone:
            self._note(f"Warning: lines not posted to the webhook: {self._unposted}")

    def post(self, line: Line) -> None:
        """Never waits. Lines that pile up share a message, which keeps within the rate limit."""
        self._lines.append(line)
        self._unposted += 1
        if not self._poster or self._poster.done():
            self._poster = asyncio.create_task(self._post_all())

    async def _post_all(self) -> None:
        while self._lines and not self._gone:
            lines = [self._lines.popleft()]
            content = lines[0]()
            while self._lines and _fits(content := f"{content}\n{self._lines[0]()}"):
                lines.append(self._lines.popleft())
            await self._deliver(lines)

    async def _deliver(self, lines: list[Line]) -> None:
        for retry in chain(RETRIES, repeat(RETRIES[-1])):
            status, pause = await _send(self._url, "\n".join(line() for line in lines))
            if 200 <= status < 300:
                self._unposted -= len(lines)
                if self._troubled:
                    self._note("The webhook answers again.")
                self._troubled = False
                return await sleep(pause)
            if status in GONE or 300 <= status < 400:
                self._gone = True
                return self._note(f"Warning: the webhook is refused (HTTP {status}), {STOPPED}")
            if 400 <= status < 500 and status not in (408, 429):
                return self._warn(f"refused a message (HTTP {status}); {FORUM}")
            if not pause:
                cause = f"fails (HTTP {status})" if status else "does not answer"
                self._warn(f"{cause}; rolls are kept, and posted when it is back")
            elif pause > SLOW:
                self._warn(f"is rate-limited; posting goes on in {pause:.0f} s")
            await sleep(pause or retry)

    def _warn(self, trouble: str) -> None:
        if not self._troubled:
            self._troubled = True
            self._note(f"Warning: the webhook {trouble}")
