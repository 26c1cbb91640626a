"""From support threads to conversations: imports them with one command, and replays users.

    python -m benchmarks.threads DATA/threads/laptops
    python -m benchmarks.threads DATA/threads/laptops --no-category
    python -m benchmarks.threads DATA/threads/laptops --folds 5
    python -m benchmarks.threads DATA/threads/laptops --scale 10000

A user answers a question with their reply for the node of the nearest agent line (TF-IDF on character
3- to 5-grams, cosine above 0.4). To a first question that matches no line they repeat their opening, and
to any other they say "I don't know". Only the first fix counts.

With --no-category, a fix stands for the commonest true category among its threads.
With --folds, the users are threads that the import did not see, and test.jsonl is not read.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from afp_engine import Helpdesk, Reply
from afp_engine.evaluation.turns import converse
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.ledger import Ledger
from afp_engine.mining.sources.tickets import fingerprint
from afp_engine.splits import splits
from afp_engine.text.cleaning import clean
from benchmarks.common import rate, read_lines, transcript

NEAR, MAX_TURNS, DONT_KNOW = 0.4, 25, "I don't know"

type Json = dict[str, Any]


class Outcome(NamedTuple):
    right: bool
    turns: int
    transcript: list[str]


class AgentLines:
    def __init__(self, lines: Sequence[Json]) -> None:
        self._nodes = [line["node"] for line in lines]
        self._terms = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5))
        self._index = self._terms.fit_transform([line["text"] for line in lines])

    def node(self, text: str, near: float = NEAR) -> str | None:
        cosines = (self._index @ self._terms.transform([text]).T).toarray()[:, 0]
        return str(self._nodes[cosines.argmax()]) if cosines.max() > near else None


def run_import(threads: Sequence[Json], folder: Path) -> Path:
    """Prints the time and the memory taken."""
    (source := folder / "threads.jsonl").write_text("".join(f"{json.dumps(t)}\n" for t in threads))
    command = [sys.executable, "-m", "afp_cli", "import", source, "--out", folder / "kb", "--json"]
    started, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    report = json.loads(subprocess.check_output(list(map(str, command))))
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{len(threads):,} threads: {time.perf_counter() - started:.0f} s "
        f"({usage.ru_utime - before.ru_utime:.0f} s of CPU), {usage.ru_maxrss / 1024:,.0f} MB; "
        f"{len(report['recommendations'])} fixes, {len(report['questions'])} questions"
    )
    return folder / "kb"


def categories(knowledge: KnowledgeBase, threads: Sequence[Json]) -> dict[str, str]:
    """Fix → the commonest category of its threads, which the ledger knows by their openings."""
    by_opening = {fingerprint(clean(t["messages"][0]["body"])): t["category"] for t in threads}
    record = Ledger.read(knowledge.folder)
    votes = {
        record.fixes[label]: Counter(by_opening[mark.partition("-")[0]] for mark in marks)
        for label, marks in record.tickets.items()
    }
    return {fix: counts.most_common(1)[0][0] for fix, counts in votes.items()}


def replay(desk: Helpdesk, user: Json, lines: AgentLines, category_of: dict[str, str]) -> Outcome:
    asked: list[str] = []

    def respond(reply: Reply) -> str | None:
        if not reply.questions:
            return None
        asked.append(reply.questions[0])
        node = lines.node(desk.knowledge.questions[asked[-1]].ask)
        is_first_miss = node is None and len(asked) == 1
        return str(user["opening"] if is_first_miss else user["replies"].get(node, DONT_KNOW))

    exchanges = converse(desk.conversation().say, respond, user["opening"], max_turns=MAX_TURNS)
    right = category_of.get(exchanges[-1].reply.recommendation or "") == user["category"]
    return Outcome(right, len(asked), [*transcript(exchanges), f"truth: {user['category']}\n"])


def as_user(thread: Json, lines: AgentLines) -> Json:
    """Their reply for a node is the last thing that they said before the next question."""
    messages, replies, node = thread["messages"][:-3], {}, None
    for before, message in pairwise(messages):
        if before["author"] == "agent":
            # An explanation leaves the question open.
            node = (
                lines.node(before["body"])
                if "?" in before["body"]
                else lines.node(before["body"], 0.9) or node
            )
            replies[node] = message["body"]
    replies.pop(None, None)
    return {"opening": messages[0]["body"], "category": thread["category"], "replies": replies}


def divisions(data: Path, lines: AgentLines, folds: int) -> Iterator[tuple[list[Json], list[Json]]]:
    """Threads to import, and users."""
    threads = read_lines(data / "threads.jsonl")
    if not folds:
        yield threads, read_lines(data / "test.jsonl")
        return
    _, labels = np.unique([thread["category"] for thread in threads], return_inverse=True)
    for kept, held in splits(labels, 1 / folds):
        yield [threads[row] for row in kept], [as_user(threads[row], lines) for row in held]


def multiplied(threads: Sequence[Json], count: int) -> list[Json]:
    """Copies with a word added to each message, so that no cache spares the models."""
    chance = random.Random(0)
    vocabulary = sorted(
        {w for t in threads for w in t["messages"][0]["body"].lower().split() if w.isalpha()}
    )

    def varied(message: Json) -> Json:
        words = message["body"].split()
        words.insert(chance.randrange(len(words) // 2, len(words)), chance.choice(vocabulary))
        return message | {"body": " ".join(words)}

    copies = (chance.choice(threads) for _ in range(count))
    return [
        t | {"id": id, "messages": [*map(varied, t["messages"])]} for id, t in enumerate(copies)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "data", type=Path, help="with threads.jsonl, test.jsonl and agent_lines.jsonl"
    )
    parser.add_argument("--no-category", action="store_true", help="import without the labels")
    parser.add_argument("--folds", type=int, default=0, help="cross-validate on the threads")
    parser.add_argument("--scale", type=int, help="only time the import of this many threads")
    parser.add_argument(
        "--show", action="store_true", help="print the conversations that end wrong"
    )
    options = parser.parse_args()
    lines, outcomes = AgentLines(read_lines(options.data / "agent_lines.jsonl")), list[Outcome]()
    left_out = {"category"} if options.no_category else set()
    parts = divisions(options.data, lines, options.folds)
    if options.scale:
        parts = iter([(multiplied(read_lines(options.data / "threads.jsonl"), options.scale), [])])
    for threads, users in parts:
        with tempfile.TemporaryDirectory() as folder:
            given = [
                {key: thread[key] for key in thread if key not in left_out} for thread in threads
            ]
            desk = Helpdesk.load(run_import(given, Path(folder)))
            category_of = categories(desk.knowledge, threads)
            outcomes += [replay(desk, user, lines, category_of) for user in users]
    for outcome in outcomes:
        if options.show and not outcome.right:
            print(*outcome.transcript, sep="\n")
    if outcomes:
        print(f"right: {rate([outcome.right for outcome in outcomes])}")
        print(f"question turns: {np.mean([outcome.turns for outcome in outcomes]):.2f}")


if __name__ == "__main__":
    main()
