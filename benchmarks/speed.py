"""This bot beside a stock Rasa bot, over REST and on SQLite.

    python -m benchmarks.speed DATA/laptops [--training]

Both bots run at once and take each conversation in turn, so that a change in the machine's speed
affects them alike. Turns are timed on the example helpdesk and on real laptop dialogues. Start-up
and memory are measured on the example.
"""

import argparse
import contextlib
import itertools
import subprocess
import sys
import tempfile
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import psutil

from afp_engine import Helpdesk
from afp_engine.language.exact.buttons import payload
from afp_server.client import local_client
from afp_server.project import template
from benchmarks.common import read_lines
from benchmarks.dialogues import respond
from benchmarks.stock import StockBot
from tests.servers import Served

DIALOGUES, MOST_TURNS = 60, 8
BUTTON, PLAIN, FREE = "a button", "a plain yes or no", "free text"
Script = list[tuple[str, str]]
"""(kind, message)"""

CLIENT = local_client()


def say(url: str, sender: str, message: str) -> float:
    started = time.perf_counter()
    CLIENT.post(
        f"{url}/webhooks/rest/webhook", json={"sender": sender, "message": message}
    ).raise_for_status()
    return time.perf_counter() - started


def script(desk: Helpdesk, dialogue: dict[str, Any]) -> Script:
    """The opening, then answers of each kind in rotation."""
    chat, turns = desk.conversation(), [(FREE, dialogue["opening"])]
    kinds = itertools.cycle((BUTTON, FREE, PLAIN))
    while (id := chat.say(turns[-1][1]).question) and len(turns) < MOST_TURNS:
        kind, answer = next(kinds), dialogue["answers"].get(id)
        if kind == FREE and id in dialogue["replies"]:
            turns.append((FREE, respond([id], dialogue, set(), desk.knowledge)))
        elif kind != BUTTON and answer in ("yes", "no"):
            turns.append((PLAIN, answer))
        else:
            turns.append(
                (
                    BUTTON,
                    payload("inform", answers={id: answer})
                    if answer
                    else payload("dont_know", question=id),
                )
            )
    return turns


def example_dialogues(desk: Helpdesk) -> Iterator[dict[str, Any]]:
    cases, questions = desk.knowledge.cases, desk.knowledge.questions
    for case in (cases[row] for row in range(0, len(cases), 3)):
        said = {
            id: questions[id].statements.get(str(answer)) for id, answer in case.answers.items()
        }
        replies = {
            id: f"I had a look just now. {statement}" for id, statement in said.items() if statement
        }
        if case.description:
            yield {"opening": case.description, "answers": case.answers, "replies": replies}


def compare(name: str, ours: str, stock: str, scripts: list[Script]) -> None:
    """Prints a table row for each kind of turn, given the two bots' addresses."""
    seconds: dict[tuple[str, str], list[float]] = defaultdict(list)
    for url in (ours, stock):
        say(url, "warm-up", "my computer will not start")
    for messages, url in itertools.product(scripts, (ours, stock)):
        sender = uuid.uuid4().hex
        for kind, message in messages:
            seconds[kind, url].append(say(url, sender, message))
    for kind in (BUTTON, PLAIN, FREE):
        own, other = (np.percentile(seconds[kind, url], [50, 95]) * 1000 for url in (ours, stock))
        cells = [
            f"{name}, {kind} ({len(seconds[kind, ours])})",
            "{:.1f}; {:.0f} ms".format(*own),
            "{:.1f}; {:.0f} ms".format(*other),
            "{:.2f}; {:.2f}".format(*own / other),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


def growth(url: str, desk: Helpdesk) -> str:
    """Of a button's turn. A session's very first turn does more, so the second stands for it."""
    question = next(q for q in desk.knowledge.questions.values() if q.is_yes_no)
    clicks = [payload("inform", answers={question.id: answer}) for answer in ("yes", "no")]
    long = [
        [say(url, sender, click) for click in clicks * 30]
        for sender in [uuid.uuid4().hex for _ in range(9)]
    ]
    visits = [
        [[say(url, sender, message) for message in (*clicks, "/solved")][1] for _ in range(50)]
        for sender in [uuid.uuid4().hex for _ in range(5)]
    ]
    first, last, visit, revisit = (
        median(run[at] for run in runs) * 1000
        for runs, at in ((long, 1), (long, -1), (visits, 0), (visits, -1))
    )
    return f"turn 2 → 60: {first:.1f} → {last:.1f} ms; conversation 1 → 50: {visit:.1f} → {revisit:.1f} ms"


def megabytes(bot: Served) -> str:
    server, rasa = (
        p.memory_info().rss // 10**6 for p in (psutil.Process(bot.process.pid), bot.rasa)
    )
    return f"the server {server:,} MB, Rasa {rasa:,} MB"


def train(folder: Path) -> float:
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "afp_cli", "train"], cwd=folder, check=True, capture_output=True
    )
    return time.perf_counter() - started


def retraining(folder: Path, desk: Helpdesk, stock: StockBot) -> str:
    """After one description is edited."""
    cases, text = desk.knowledge.case_files[0], desk.knowledge.cases.descriptions[0]
    cases.write_text(cases.read_text().replace(text, f"{text} {uuid.uuid4().hex[:4]}", 1))
    stock.examples[0] = (f"{stock.examples[0][0]} today", stock.examples[0][1])
    return f"this bot {train(folder):.1f} s, stock {stock.train():.0f} s"


def hold_many(url: str, scripts: list[Script], count: int) -> None:
    for number, messages in zip(range(count), itertools.cycle(scripts)):
        # Only one in twenty types its opening, which keeps the memory check short.
        for message in (messages[0][1] if number % 20 == 0 else "/inform", "/solved"):
            say(url, f"user-{number}", message)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("laptops", type=Path)
    parser.add_argument("--training", action="store_true", help="time that too: ten minutes more")
    parser.add_argument("--conversations", type=int, default=10_000, help="for the memory check")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        template.create(folder := Path(scratch, "ours"))
        example, laptops = (
            Helpdesk.load(folder / "data" / "helpdesk"),
            Helpdesk.load(options.laptops),
        )
        real = read_lines(options.laptops / "dialogues.jsonl")[::2]
        scripts = {
            name: [script(desk, dialogue) for dialogue in itertools.islice(dialogues, DIALOGUES)]
            for name, desk, dialogues in (
                ("example", example, example_dialogues(example)),
                ("laptops", laptops, real),
            )
        }
        stock = StockBot(Path(scratch, "stock"), example.knowledge, is_brief=not options.training)
        stock.train()
        train(folder)
        if options.training:
            print(f"training after an edit: {retraining(folder, example, stock)}")
        with stock.served() as theirs:
            started = time.perf_counter()
            with contextlib.closing(Served("--rest", cwd=folder)) as bot:
                say(bot.url, "first", "the printer is jammed")
                print(f"start to first reply: {time.perf_counter() - started:.1f} s")
                print("| median; p95 | this bot | stock | ratio |\n| --- | --- | --- | --- |")
                compare("example", bot.url, theirs, scripts["example"])
                notes = [
                    f"this bot: {growth(bot.url, example)}",
                    f"stock: {growth(theirs, example)}",
                    f"memory: {megabytes(bot)}",
                ]
                hold_many(bot.url, scripts["example"], options.conversations)
                notes.append(
                    f"after {options.conversations:,} more conversations: {megabytes(bot)}"
                )
            arguments = ("--rest", "--kb", options.laptops.resolve())
            with contextlib.closing(Served(*arguments, cwd=folder)) as bot:
                compare("laptops", bot.url, theirs, scripts["laptops"])
        print(*notes, sep="\n")


if __name__ == "__main__":
    main()
