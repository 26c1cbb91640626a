"""Help sites: import, finding the article, and follow-up questions.

    python -m benchmarks.articles DATA [--scale 5000]

Each folder of DATA/articles has `articles/` and `questions.jsonl`.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

from afp_engine import Conversation, Helpdesk, Option, Reply
from afp_engine.cache import cache_folder
from afp_engine.encoders import networks
from afp_engine.knowledge import Settings
from afp_engine.knowledge.ledger import Ledger
from afp_engine.text.sentences import key
from benchmarks.common import rate, read_lines, timing

SHOWN, QUOTE_CHARACTERS = 4, 1_200


class Site:
    def __init__(self, folder: Path) -> None:
        self.desk = Helpdesk.load(folder)
        self.desk.reader.prepare()
        self._page = {id: name.partition("#")[0] for name, id in Ledger.read(folder).fixes.items()}
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def outcomes(self, row: dict[str, Any]) -> Iterator[tuple[str, bool]]:
        chat = self.desk.conversation()
        reply = self._say(chat, row["opening"], "an opening")
        is_outright = len(reply.recommendations) == 1
        match row["kind"]:
            case "clear" | "code":
                yield "among at most four in the first reply", bool(self._right(reply, row))
                yield "right, and offered outright", is_outright and bool(self._right(reply, row))
                if is_outright:
                    yield "right, of those offered outright", bool(self._right(reply, row))
            case "none":
                yield "no article fits, yet one is offered outright", is_outright
                yield "no article fits, and the bot says so", reply.is_turned_away
            case "vague":
                reply = self._say(chat, row["detail"], "more words")
                yield "vague, after one more message", bool(self._right(reply, row))
            case "follow_up":
                yield self._follow_up(chat, reply, row)

    def _follow_up(self, chat: Conversation, reply: Reply, row: dict[str, Any]) -> tuple[str, bool]:
        """An opening that misses the article counts as a failure."""
        offered = self._right(reply, row)[:1]
        if offered and chat.state.pending and chat.state.pending.kind == "shortlist":
            chat.say(reply.options[reply.recommendations.index(offered[0])])
        reply = self._say(chat, row["question"], "a follow-up")
        stays = bool(offered) and reply.recommendations == offered
        if row["answer"]:
            is_quoted = (
                key(row["answer"]) in key(reply.text) and len(reply.text) <= QUOTE_CHARACTERS
            )
            return "follow-ups answered", stays and is_quoted
        passage = chat.reading.passage if chat.reading else None
        return "unanswerable ones declined", stays and bool(passage and not passage.blocks)

    def _right(self, reply: Reply, row: dict[str, Any]) -> tuple[str, ...]:
        return tuple(
            id for id in reply.recommendations[:SHOWN] if self._page[id] in row["articles"]
        )

    def _say(self, chat: Conversation, message: str | Option, kind: str) -> Reply:
        start = time.perf_counter()
        reply = chat.say(message)
        self.seconds[kind].append(time.perf_counter() - start)
        return reply


def timed_import(source: Path, out: Path) -> str:
    """As a command, with the models prepared and nothing else cached."""
    networks.embedding_network(Settings().embedding_model)
    (cache := out.with_suffix(".cache")).mkdir()
    (cache / "networks").symlink_to(cache_folder() / "networks")
    command = [sys.executable, "-m", "afp_cli", "import", source, "--out", out]
    start, environment = time.perf_counter(), os.environ | {"AFP_CACHE_DIR": str(cache)}
    address = ["--base-url", "https://help.example.com/"]
    subprocess.run([*command, *address], check=True, capture_output=True, env=environment)
    seconds = time.perf_counter() - start
    for kind in ("articles", "inference"):
        shutil.copytree(cache / kind, cache_folder() / kind, dirs_exist_ok=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    return f"{seconds:.1f} s; the largest process so far {peak:,.0f} MB"


def report(folder: Path, rows: list[dict[str, Any]]) -> None:
    site, results = Site(folder), defaultdict(list)
    for row in rows:
        for name, outcome in site.outcomes(row):
            results[name].append(outcome)
    for name, outcomes in sorted(results.items()):
        print(f"  {name}: {rate(outcomes)}")
    for kind, seconds in site.seconds.items():
        print(f"  reply to {kind}: {timing(seconds)}")
    print(f"  all replies: {timing([each for kind in site.seconds.values() for each in kind])}")


def write_large_site(sites: list[Path], folder: Path, count: int) -> None:
    """Copies of the real articles, with words dropped at random so that no passage repeats."""
    files = [file for site in sites for file in sorted((site / "articles").rglob("*.md"))]
    random = np.random.default_rng(0)
    folder.mkdir()
    for number, file in enumerate(islice(cycle(files), count)):
        lines = [line.split(" ") for line in file.read_text("utf-8-sig").split("\n")]
        kept = (
            [w for at, w in enumerate(line) if at < 2 or not w.isalpha() or random.random() > 0.1]
            for line in lines
        )
        (folder / f"{number}.md").write_text("\n".join(map(" ".join, kept)), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--scale", type=int, help="import this many articles instead")
    options = parser.parse_args()
    sites = sorted((options.data / "articles").iterdir())
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if options.scale:
            write_large_site(sites, scratch / "large", options.scale)
            print(f"{options.scale:,} articles: {timed_import(scratch / 'large', scratch / 'kb')}")
            large = Site(scratch / "kb")
            for row in read_lines(min(options.data.glob("articles/*/questions.jsonl"))):
                list(large.outcomes(row))
            print(f"  reply to an opening: {timing(large.seconds['an opening'])}")
            return
        for site in sites:
            print(f"{site.name}: import {timed_import(site / 'articles', scratch / site.name)}")
            if (questions := site / "questions.jsonl").exists():
                report(scratch / site.name, read_lines(questions))
            else:
                print("  not scored: there is no questions.jsonl")


if __name__ == "__main__":
    main()
