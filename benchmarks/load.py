"""200 open conversations through the web channel, and the rate at which replicas saturate.

    python -m benchmarks.load DATA/laptops [--flat-out]

Conversations follow real dialogues, typing every other message and clicking the rest. Each reply
must equal what the same conversation gets in this process, and each stored transcript what was
sent, so a lost, doubled or crossed reply counts as a fault. Needs PostgreSQL installed, unless
`--flat-out` asks for only the rate on SQLite.
"""

import asyncio
import contextlib
import itertools
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import aiohttp

from afp_engine import Helpdesk
from afp_engine.language.exact.buttons import payload
from afp_server.project import template
from benchmarks.common import read_lines, timing
from benchmarks.dialogues import respond
from tests import services
from tests.servers import Served

CONVERSATIONS, PAUSE_SECONDS, MESSAGES = 200, 20, 6
AT_ONCE = 24

Script = list[tuple[str, str]]
"""(message, expected reply)"""


def script(desk: Helpdesk, dialogue: dict[str, Any]) -> Script:
    chat, turns, message = desk.conversation(), [], dialogue["opening"]
    while len(turns) < MESSAGES and (reply := chat.say(message)).kind != "handoff":
        turns.append((message, reply.text))
        asked, answers = list(reply.questions), dialogue["answers"]
        if len(turns) % 2 == 0:
            message = (
                respond(asked, dialogue, set(), desk.knowledge) if asked else dialogue["opening"]
            )
        elif known := {id: answers[id] for id in asked if id in answers}:
            message = payload("inform", answers=known)
        else:
            message = payload("dont_know", question=asked[0]) if asked else payload("restart")
    return turns


async def converse(
    session: aiohttp.ClientSession,
    urls: list[str],
    turns: Script,
    pause: float,
    seconds: list[float],
) -> int:
    """Returns the number of faults. Each message goes to the next replica."""
    replicas = itertools.cycle(random.sample(urls, len(urls)))

    async def post(route: str, **body: str) -> Any:
        async with session.post(f"{next(replicas)}/webhooks/web/{route}", json=body) as response:
            return await response.json()

    due = time.perf_counter() + random.uniform(0, pause)
    await asyncio.sleep(due - time.perf_counter())
    token, faults = (await post("conversation"))["token"], 0
    for number, (message, expected) in enumerate(turns):
        await asyncio.sleep(due - time.perf_counter())
        # From when it was due, so that a slow server cannot lighten its own load.
        started = due if pause else time.perf_counter()
        reply = await post("message", token=token, id=f"message-{number}", text=message)
        seconds.append(time.perf_counter() - started)
        faults += reply.get("text") != expected
        due += pause
    stored = [turn["reply"]["text"] for turn in (await post("conversation", token=token))["turns"]]
    # Starting again clears the transcript, so that the next person at the screen does not see it.
    restarts = [at for at, (message, _) in enumerate(turns) if message == payload("restart")]
    return faults + (stored != [expected for _, expected in turns[max(restarts, default=0) :]])


async def drive(urls: list[str], scripts: list[Script], *, pause: float) -> str:
    seconds: list[float] = []
    slots = asyncio.Semaphore(len(scripts) if pause else AT_ONCE)

    async def one(turns: Script) -> int:
        async with slots:
            return await converse(session, urls, turns, pause, seconds)

    started = time.perf_counter()
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, force_close=True)
    ) as session:
        faults = sum(await asyncio.gather(*map(one, scripts)))
    rate = len(seconds) / (time.perf_counter() - started)
    return f"{len(seconds):,} messages, {faults} faults, " + (
        timing(seconds) if pause else f"{rate:.1f} a second"
    )


@contextlib.contextmanager
def replicas(count: int, kb: Path, env: dict[str, str]) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        template.create(Path(folder))
        # Every conversation comes from this one address.
        settings = "afp_rasa.channels.web.WebChannel: {requests_per_address: 1000000}"
        Path(folder, "credentials.yml").write_text(settings)
        yield [
            stack.enter_context(contextlib.closing(Served("--kb", kb, cwd=folder, env=env))).url
            for _ in range(count)
        ]


def main(kb: Path, *, only_flat_out: bool) -> None:
    random.seed(0)
    desk, dialogues = Helpdesk.load(kb), read_lines(kb / "dialogues.jsonl")
    written = [script(desk, dialogue) for dialogue in dialogues]
    scripts = list(itertools.islice(itertools.cycle(written), CONVERSATIONS))
    typed = [not message.startswith("/") for turns in scripts for message, _ in turns]
    print(f"{sum(typed) / len(typed):.0%} of messages are typed")
    with replicas(1, kb, {}) as urls:
        print(f"SQLite, flat out: {asyncio.run(drive(urls, scripts[:72], pause=0))}", flush=True)
        if only_flat_out:
            return
        result = asyncio.run(drive(urls, scripts, pause=PAUSE_SECONDS))
        print(f"SQLite, {CONVERSATIONS} conversations: {result}", flush=True)
    with (
        contextlib.closing(services.Postgres()) as postgres,
        replicas(2, kb, {"AFP_DATABASE_URL": postgres.url}) as urls,
    ):
        for count in (1, 2):
            result = asyncio.run(drive(urls[:count], scripts[:72], pause=0))
            print(f"PostgreSQL, {count} flat out: {result}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), only_flat_out="--flat-out" in sys.argv)
