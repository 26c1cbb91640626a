"""How long the console's pages take, and what recording adds to a turn.

    python -m benchmarks.console [--conversations 100000] [--fixes 2000] [--keep FOLDER]

Two hundred simulated users talk to the example bot through the server's recorder. Their
conversations are then copied over the last 30 days, so that every one falls in the period that the
pages show. Half of the copies are about generated fixes, with which the example is filled up. They are
kept in a SQLite file, and copied from there to PostgreSQL: a temporary server, or with --database an
empty database. The pages are timed on both. With --keep, what was built is used by the next run.
"""

import argparse
import contextlib
import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import httpx
import numpy as np
import sqlalchemy as sa
from sqlalchemy.engine import Engine

from afp_engine import Helpdesk, Reply
from afp_engine.knowledge import NO, Case
from afp_engine.knowledge.recommendations import read_recommendations
from afp_engine.knowledge.writing import with_entries
from afp_engine.language.exact.buttons import payload
from afp_engine.store import database, schema, search
from afp_engine.store.outcomes import StepKey
from afp_engine.store.settings import StoreSettings
from benchmarks.common import timing
from tests.learning.recorded import RecordedChat
from tests.services import Postgres

type Requests = dict[str, tuple[str, dict[str, str] | None]]
"""A name → the path, and the form if one is sent."""

EXAMPLE = Path(__file__).parent.parent / "data" / "helpdesk"
DAYS, REPEATS = 29, 20
PROBLEM = "I can't log in from home and the VPN is not running"
FIX = "clear_jam"
ACTIONS = ("Reset", "Update", "Clean", "Register", "Calibrate")
THINGS = ("projector", "scanner", "plotter", "microscope", "card reader", "desk phone", "camera")
UNMATCHED = [
    "my parking permit has expired",
    "how do I renew my parking permit",
    "where do I pay for a parking space",
    "the heating in my room is off",
    "the radiator in our office is cold",
    "what is for lunch in the canteen",
]


def write_knowledge(folder: Path, total: int) -> None:
    """The example, filled up with fixes that have four steps each."""
    path = shutil.copytree(EXAMPLE, folder) / "recommendations.yml"
    names = itertools.product(range(1, total), ACTIONS, THINGS)
    fixes = {
        f"generated_{at}": {
            "title": f"{action} the {thing}, model {model}",
            "text": f"1. Switch the {thing} off.\n2. {action} it.\n3. Wait.\n4. Switch it on.",
        }
        for at, (model, action, thing) in zip(
            range(total - len(read_recommendations(path))), names, strict=False
        )
    }
    path.write_text(with_entries(path, fixes))


def simulate(desk: Helpdesk, engine: Engine, users: int) -> list[float]:
    """Returns the seconds that each turn took to record."""
    random, cases, seconds = np.random.default_rng(0), desk.knowledge.cases, []
    for _ in range(users):
        chat, case = (
            RecordedChat(desk, engine, uuid.uuid4().hex, "user@example.edu"),
            cases[random.integers(len(cases))],
        )
        is_unmatched = random.random() < 0.08
        reply = chat.say(str(random.choice(UNMATCHED)) if is_unmatched else case.description)
        while random.random() > 0.05 and (message := _next_message(reply, case, random)):
            reply = chat.say(message)
        seconds += chat.recording_seconds
    return seconds


def _next_message(reply: Reply, case: Case, random: np.random.Generator) -> str | None:
    guiding = [option.payload for option in reply.options if '"guide"' in option.payload]
    if guiding and random.random() < 0.5:
        return str(random.choice(guiding))
    if reply.kind == "recommendation" or guiding:
        # The bot was fitted to these very cases, and no real one is right so often.
        works = reply.recommendation == case.recommendation and random.random() < 0.85
        return "/solved" if works else "/not_solved"
    if reply.kind == "shortlist":
        is_listed = case.recommendation in reply.recommendations
        return payload("pick", fixes=[case.recommendation]) if is_listed else "/not_solved"
    if reply.kind != "question":
        return None
    if (luck := random.random()) < 0.08:
        return "/human" if luck < 0.04 else "my colleague set it all up last spring"
    if len(reply.questions) > 1:
        return payload("inform", answers={id: case.answers.get(id, NO) for id in reply.questions})
    answers = {id: case.answers[id] for id in reply.questions if id in case.answers}
    return payload("inform", answers=answers) if answers else "/dont_know"


def multiply(engine: Engine, total: int, fixes: Sequence[str]) -> None:
    """Copies the recorded conversations until there are `total`."""
    random, now = np.random.default_rng(0), time.time()
    with engine.begin() as connection:
        originals = connection.execute(schema.outcomes.select()).mappings().all()
        turns: dict[str, list[sa.engine.RowMapping]] = {}
        for turn in connection.execute(schema.turns.select()).mappings():
            turns.setdefault(turn["outcome"], []).append(turn)
        times = np.sort(now - 7200 - random.random(total - len(originals)) * (DAYS - 1) * 86_400)
        for batch in np.array_split(times, len(times) // 2_000 + 1):
            copies, copied_turns = [], []
            for at in batch.tolist():
                original = originals[random.integers(len(originals))]
                id, day = f"C-{random.bytes(7).hex().upper()}", date.fromtimestamp(at).toordinal()
                moments = dict.fromkeys(("started", "heard", "settles"), at)
                # No two users write the same, and most words of a real index are rare.
                opening = f"{original['opening']} (PC{random.integers(total)})"
                fix = fixes[random.integers(len(fixes))] if random.random() < 0.5 else None
                copies.append(
                    {**original, **moments, "id": id, "sender": id, "day": day, "opening": opening}
                )
                copied_turns += [
                    {**_varied(turn, opening, fix), "outcome": id, "at": at}
                    for turn in turns[original["id"]]
                ]
            connection.execute(schema.outcomes.insert(), copies)
            connection.execute(schema.turns.insert(), copied_turns)
            search.add_stored(connection, [copy["id"] for copy in copies])


def copy_to_postgresql(source: Engine, target: Engine) -> None:
    if _count(target, schema.outcomes):
        sys.exit("This database holds conversations. Name an empty one.")
    with source.connect() as reading, target.begin() as writing:
        for table in schema.metadata.sorted_tables:
            # PostgreSQL numbers the rows itself, so that its sequences go on from the last.
            columns = [column for column in table.c if column is not table.autoincrement_column]
            names = ", ".join(f'"{column.name}"' for column in columns)
            rows = reading.execute(sa.select(*columns).order_by(sa.text("rowid")))
            with writing.connection.cursor().copy(
                f"COPY {table.name} ({names}) FROM STDIN"
            ) as copy:
                for row in rows:
                    copy.write_row(row)
    # As autovacuum would have, had the rows come over a month.
    with target.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql("VACUUM ANALYZE")


def _varied(turn: Mapping[Any, Any], opening: str, fix: str | None) -> dict[str, Any]:
    subject = turn["subject"]
    if fix and turn["signal"] in ("worked", "failed"):
        subject = fix
    elif fix and (step := StepKey.parse(subject or "")):
        subject = step._replace(fix=fix).text
    return {**turn, "subject": subject, "problem": turn["problem"] and opening}


def build(folder: Path, engine: Engine, conversations: int, fixes: int) -> None:
    write_knowledge(folder, fixes)
    desk = Helpdesk.load(EXAMPLE)
    simulate(desk, engine, min(200, conversations // 2))
    multiply(engine, conversations, list(read_recommendations(folder / "recommendations.yml")))
    print(f"{'recording a turn':30} {timing(simulate(desk, engine, 100))}")


def _count(engine: Engine, table: sa.Table) -> int:
    with engine.connect() as connection:
        return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()


def requests_of(conversation: str, ticket: str, call: str, csrf: Mapping[str, str]) -> Requests:
    pages = {
        "overview": "/",
        "overview, 90 days": "/?days=90",
        "overview, a year": "/?days=365",
        "what to fix next": "/next",
        "review queue": "/review?show=solved",
        "review queue, page 1,000": "/review?show=solved&page=1000",
        "a conversation": conversation,
        "search, a common word": "/review?find=the",
        "search, page 100": "/review?find=the&page=100",
        "search, a rare word": "/review?find=PC1234",
        "search, words seldom together": "/review?find=printer+password",
        "search, an unknown word": "/review?find=zanzibar",
        "tickets": "/tickets",
        "a ticket": ticket,
        "learn": "/learn",
        "open calls": "/assist",
        "a call": call,
        "notices": "/notices",
        "knowledge": "/knowledge",
        "knowledge, search": "/knowledge?q=reset+the+projector",
        "a fix": f"/knowledge/fix?id={FIX}",
        "a fix's form": f"/knowledge/fix/edit?id={FIX}",
        "merging a fix": f"/knowledge/fix/merge?id={FIX}",
        "a question's form": "/knowledge/question/edit?id=on_campus",
        "history": "/knowledge/history",
        "trial chat": "/knowledge/try",
        "set up": "/start",
        "set up: drafts": "/start/drafts",
        "set up: try": "/start/try",
        "set up: widget": "/start/widget",
    }
    return {name: (path, None) for name, path in pages.items()} | {
        "assist: describe": ("/assist", {**csrf, "problem": PROBLEM}),
        "assist: answer": (call, {**csrf, "question": "on_campus", "answer": "no"}),
    }


def time_pages(link: str) -> None:
    with httpx.Client(
        base_url=link.partition("?")[0], trust_env=False, follow_redirects=True, timeout=60
    ) as web:
        web.get(link)
        conversation = re.findall(r"/review/C-\w+", web.get("/review").text)[0]
        ticket = re.findall(r"/tickets/HD-[\w-]+", web.get("/tickets").text)[0]
        csrf = {"csrf_token": re.findall(r'csrf_token" value="(.*?)"', web.get("/assist").text)[0]}
        call = web.post("/assist", data={**csrf, "problem": PROBLEM}).url.path
        for name, (path, form) in requests_of(conversation, ticket, call, csrf).items():
            # A page that is waiting for work in the background is not yet the page.
            while not form and "Refresh" in web.get(path).headers:
                time.sleep(1)
            seconds = []
            for _ in range(REPEATS):
                start = time.perf_counter()
                web.request("POST" if form else "GET", path, data=form).raise_for_status()
                seconds.append(time.perf_counter() - start)
            print(f"{name:30} {timing(seconds)}, slowest {max(seconds) * 1000:.0f} ms")


def time_console(kb: Path, engine: Engine, environment: Mapping[str, str]) -> None:
    print(
        f"\n{_count(engine, schema.outcomes):,} conversations, "
        f"{_count(engine, schema.turns):,} turns, "
        f"{len(read_recommendations(kb / 'recommendations.yml')):,} fixes, {engine.dialect.name}"
    )
    command = [sys.executable, "-m", "afp_cli", "console", "--port", "0", "--kb", str(kb)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as console:
        try:
            assert console.stdout
            time_pages(console.stdout.readline().split()[-1])
        finally:
            console.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", type=int, default=100_000)
    parser.add_argument("--fixes", type=int, default=2_000)
    parser.add_argument("--database", metavar="URL", default="")
    parser.add_argument("--keep", metavar="FOLDER", type=Path)
    arguments = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = arguments.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        environment = {**os.environ, "AFP_DATA_DIR": str(folder), "AFP_DATABASE_URL": ""}
        sqlite, kb = database.connect(StoreSettings.read(environment)), folder / "kb"
        if not kb.exists():
            build(kb, sqlite, arguments.conversations, arguments.fixes)
        time_console(kb, sqlite, environment)

        url = arguments.database or stack.enter_context(contextlib.closing(Postgres())).url
        environment["AFP_DATABASE_URL"] = url
        postgresql = database.connect(StoreSettings.read(environment))
        copy_to_postgresql(sqlite, postgresql)
        time_console(kb, postgresql, environment)


if __name__ == "__main__":
    main()
