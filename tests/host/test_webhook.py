import asyncio
import re
from unittest.mock import AsyncMock

import pytest

from pocketdice.entry import BLOW, DECLINE, HEAL, SCENE
from pocketdice.rules import d8, plain, sifrp
from pocketdice_host.hub import chat, webhook
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.hub.webhook import Webhook
from pocketdice_host.log.story import Filter
from tests.support.campaign import archived, entry, fixed, person, scored, story, undo
from tests.support.command_line import refusal
from tests.support.hub import PATIENCE, TOKEN, Discord

ROWAN = {"who": person(1, "Rowan"), "what": "Sword"}
SWING = {"test": 2, "bonus": 1, "action": sifrp.ATTACK, "base": 4, "vs": 9}


@pytest.fixture
def channel():
    with Discord() as server:
        yield server


@pytest.fixture
def posting(channel, monkeypatch):
    """Posts each batch of lines once the last is dealt with. Returns the warnings and pauses."""
    monkeypatch.setattr(webhook, "sleep", sleep := AsyncMock())
    monkeypatch.setattr(webhook, "FAREWELL", PATIENCE)

    async def post(hook, batches):
        for batch in batches:
            for line in batch.split("\n"):
                hook.post(lambda line=line: line)
            await hook._poster
        await hook.finish()

    def run(*batches, url=channel.url + "?thread_id=7"):
        notes = []
        asyncio.run(post(Webhook(url, notes.append), batches))
        assert TOKEN not in str(notes)
        return notes, [pause for (pause,), _ in sleep.call_args_list if pause]

    return run


def said(made):
    archived([made])
    with story() as told:
        return list(chat.lines(told, *told.events(Filter(last=1)), GmScreen()))


def test_each_kind_of_entry_in_words():
    bandit = person(2, "Bandit", gm=True)
    roll = "**Rowan**, Sword: 2D+1B [6 ~~1~~ 5] = **11** vs 9 · **HIT**, 4 damage"
    assert said(scored(sifrp, [[6, 1, 5]], SWING, **ROWAN)) == [f"`#1` {roll}"]
    assert said(fixed(1, sifrp, [[2, 1, 5]], SWING, **ROWAN, target=bandit)) == [
        "*Roll 1 fixed.* **Rowan**, Sword against **Bandit**: 2D+1B [2 ~~1~~ 5] = **7** · **MISS**"
    ]
    assert said(undo(1, 1, **ROWAN)) == [f"*Fix of roll 1 undone.* {roll}"]
    assert said(undo(1, **ROWAN)) == ["*Roll 1 undone.* **Rowan**"]
    assert said(scored(d8, [[3]], {}, who=person(3, "Wolf", gm=True))) == [
        "`#2` **Wolf**: a secret roll"
    ]
    assert said(scored(plain, [[20]], {})) == ["`#3` Quick roll: 1d20 [20] = **20**"]
    blow = "**Rowan** takes 3 damage from Bandit"
    assert said(entry(BLOW, **ROWAN, amount=3, dealer=bandit)) == [blow]
    assert said(undo(3, 1, **ROWAN)) == [f"*Undone:* ~~{blow}~~"]
    assert said(entry(HEAL, **ROWAN, amount=2)) == ["**Rowan** heals 2 Health"]
    assert said(entry(DECLINE, **ROWAN, amount=3)) == ["**Rowan** is spared 3 damage"]
    assert said(entry(SCENE, order=[1], **ROWAN)) == []


@pytest.mark.parametrize(
    "name",
    ["@everyone", "**x**", "<@&123>", "[a](https://b.c)", "||a|| `b` ~~c~~", "# _a_\\", ":x:"],
)
def test_a_name_stays_text(name):
    (line,) = said(scored(d8, [[1]], {}, who=person(1, name), what=name, target=person(2, name)))
    escaped = chat.text(name)
    assert line.count(escaped) == 3 and re.sub(r"\\(.)", r"\1", escaped) == name
    assert re.fullmatch(r"(\\.|[a-z0-9 ])+", escaped)
    assert "\n" not in chat.text("a\n# b")


def test_a_message_pings_nobody_and_asks_for_confirmation(channel, posting):
    assert posting("hello") == ([], [])
    ((path, message),) = channel.requests
    assert path == f"/api/v10/webhooks/1/{TOKEN}?thread_id=7&wait=true"
    assert message == {"content": "hello", "allowed_mentions": {"parse": []}, "flags": 4}
    assert re.match(r"DiscordBot \(https://\S+, [\d.]+\)", channel.agent)


def test_an_older_version_in_the_address_is_replaced(channel, posting):
    posting("hello", url=channel.url.replace("/api/", "/api/v6/"))
    assert channel.requests[0][0] == f"/api/v10/webhooks/1/{TOKEN}?wait=true"


def test_rate_limits_are_kept(channel, posting):
    channel.answers += [
        (429, {"Retry-After": "3"}, {"retry_after": 2.5}),
        (429, {"Retry-After": "4"}, "not Discord's own"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.25"}, {}),
        (200, {"X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "9"}, {}),
    ]
    assert posting("one", "two") == ([], [2.5, 4, 1.25])
    assert channel.lines == ["one", "two"]


def test_an_outage_is_reported_once_and_loses_nothing(channel, posting):
    channel.answers += [(502, {}, {}), (0, {}, {}), (500, {}, {"message": channel.url})]
    notes, pauses = posting("one", "two")
    assert len(notes) == 2 and "HTTP 502" in notes[0] and "again" in notes[1]
    assert (pauses, channel.lines) == ([1, 2, 5], ["one", "two"])


@pytest.mark.parametrize("status", [401, 403, 404, 301])
def test_a_deleted_webhook_is_never_tried_again(channel, posting, status):
    channel.answers.append((status, {}, {}))
    notes, _ = posting("one", "two")
    assert len(channel.requests) == len(notes) == 1 and f"HTTP {status}" in notes[0]


def test_a_refused_message_does_not_hold_up_the_next(channel, posting):
    channel.answers += [(400, {}, {})] * 2
    notes, _ = posting("one", "two", "three")
    assert sum("refused" in note for note in notes) == 1 and channel.lines == ["three"]


def test_a_backlog_is_bounded_and_shares_messages(channel, posting, monkeypatch):
    monkeypatch.setattr(webhook, "BACKLOG", 300)
    lines = [f"{number} " + "🎲" * 20 for number in range(400)]
    notes, _ = posting("\n".join(lines))
    assert channel.lines == lines[100:] and len(channel.requests) == 7
    assert notes[-1].endswith("not posted to the webhook: 100")


def test_a_hung_webhook_is_given_up_at_the_end(channel, monkeypatch):
    async def post():
        hook = Webhook(channel.url, notes.append)
        hook.post(lambda: "one")
        await hook.finish()

    notes = []
    monkeypatch.setattr(webhook, "FAREWELL", 0.05)
    channel.answering.clear()
    asyncio.run(post())
    assert notes == ["Warning: lines not posted to the webhook: 1"]


@pytest.mark.parametrize(
    "words",
    [
        ["--webhook", f"127.0.0.1/api/webhooks/1/{TOKEN}"],
        ["--webhook", f"ftp://127.0.0.1/{TOKEN}"],
        ["--webhook", f"https://127.0.0.1:{TOKEN}/"],
        ["--webhook", f"https://[{TOKEN}/"],
        ["--webhook", f"https://127.0.0.1/a b/{TOKEN}"],
        [f"--webhok=https://127.0.0.1/api/webhooks/1/{TOKEN}"],
        ["--count", f"https://127.0.0.1/api/webhooks/1/{TOKEN}"],
    ],
)
def test_a_mistake_does_not_print_the_address(words):
    assert TOKEN not in refusal(["watch", *words])
