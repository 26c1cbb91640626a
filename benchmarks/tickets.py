"""From a ticket export to conversations: accuracy, and the time it takes.

    python -m benchmarks.tickets DATA/tickets [banking] [new-topics] [desk] [10k] [100k]

Each knowledge base comes from the `afp import` command, and is then talked to in this process.
Only the first offer counts, and an opening that the bot turns away counts as wrong. A user who
is told that no fix seems to fit asks for the nearest.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from afp_engine import Helpdesk, Reply
from afp_engine.cache import cache_folder
from afp_engine.evaluation.turns import converse
from afp_engine.knowledge.writing import new_id, replace_file, with_entries
from afp_engine.language.exact.buttons import payload
from afp_engine.messages import MAX_CHARACTERS
from afp_engine.mining.labels import readable
from benchmarks.common import rate, read_rows

DESK_HEADER = ["Short description", "Description", "Assignment group"]
type Rows = list[list[str]]


def run_import(header: list[str], rows: Rows, folder: Path, **env: str) -> Path:
    """The knowledge base. Prints the time and the memory taken."""
    with (export := folder / "export.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    command: list[str | Path] = [
        sys.executable,
        "-m",
        "afp_cli",
        "import",
        export,
        "--out",
        folder / "kb",
        "--json",
    ]
    started = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=os.environ | env
    )
    report = json.loads(process.stdout.read() if process.stdout else "")
    gigabytes = os.wait4(process.pid, 0)[2].ru_maxrss / 1e6
    seconds = time.perf_counter() - started
    print(f"{len(rows):,} rows → {report['cases']:,} cases in {seconds:.0f} s, {gigabytes:.2f} GB")
    return folder / "kb"


def first_offer(desk: Helpdesk, opening: str) -> tuple[str | None, Reply, Reply]:
    """The first guess, the offer, and the first reply."""
    chat, guesses = desk.conversation(), list[str | None]()

    def user(reply: Reply) -> str | None:
        guesses.append(chat.probe.recommendations(1)[0].id if chat.state.prior else None)
        if reply.kind == "question":
            return payload("dont_know")
        return payload("pick") if chat.state.no_fix == "told" else None

    exchanges = converse(chat.say, user, opening)
    return guesses[0], exchanges[-1].reply, exchanges[0].reply


def recognising(desk: Helpdesk, rows: Rows) -> None:
    """Users who pick their topic from a shortlist, and answer other questions with "don't know"."""
    results = defaultdict(list)
    for text, label in rows:
        (guess, offer, first), right = first_offer(desk, text), new_id(label, ())
        for among in ["", ", apart from those turned away"][: 2 - first.is_turned_away]:
            results[f"first guess{among}"].append(guess == right)
            results[f"after clarifying{among}"].append(right in offer.recommendations)
        results["clarified"].append(first.kind in ("question", "shortlist") or first.is_turned_away)
    for name, outcomes in results.items():
        print(f"  {name}: {rate(outcomes)}")


def banking(data: Path, folder: Path) -> None:
    kb = run_import(["text", "category"], read_rows(data / "banking77_train.csv"), folder)
    recognising(Helpdesk.load(kb), read_rows(data / "banking77_test.csv"))


def new_topics(data: Path, folder: Path) -> None:
    rows, chance = read_rows(data / "banking77_train.csv"), random.Random(77)
    new = chance.sample(sorted({label for _, label in rows}), 15)
    kb = run_import(["text", "category"], [row for row in rows if row[1] not in new], folder)
    written = {
        new_id(topic, ()): {
            "title": readable(topic),
            "examples": chance.sample([t for t, label in rows if label == topic], 3),
        }
        for topic in new
    }
    replace_file(kb / "recommendations.yml", with_entries(kb / "recommendations.yml", written))
    desk, tests = Helpdesk.load(kb), read_rows(data / "banking77_test.csv")
    print("the 15 written topics")
    recognising(desk, [row for row in tests if row[1] in new])
    print("the other 62, every fourth message")
    recognising(desk, [row for row in tests if row[1] not in new][::4])


def desk(data: Path, folder: Path) -> None:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    rows = read_rows(data / "it_service_desk.csv")
    largest = dict(Counter(row[2] for row in rows).most_common(25))
    distinct = {
        " ".join(f"{row[0]} {row[1]}".lower().split()): row
        for row in rows[::-1]
        if row[2] in largest
    }
    is_test = {key: zlib.crc32(key.encode()) % 5 == 0 for key in distinct}
    seen, tests = (
        [row for key, row in distinct.items() if is_test[key] == side] for side in (False, True)
    )
    bot, results = Helpdesk.load(run_import(DESK_HEADER, seen, folder)), defaultdict(list)
    for subject, body, label in tests:
        right, chat = new_id(label, ()), bot.conversation()
        first = chat.say(subject)
        guess = next(iter(bot.reader.openers([subject])[0].prior), None)
        results["the first guess, from the subject"].append(guess == right)
        results["asked for more"].append(first.kind == "question")
        for name, said in (("knowing no more", ""), ("answering with the body", body.strip())):
            reply = first
            if first.kind == "question":
                later = bot.conversation(chat.state.to_json())
                reply = later.say(said[:MAX_CHARACTERS] or payload("dont_know"))
            results[name].append(reply.recommendation == right)
        whole = first_offer(bot, f"{subject}\n{body}"[:MAX_CHARACTERS])[1]
        results["subject and body in one message"].append(whole.recommendation == right)
    for name, outcomes in results.items():
        print(f"  {name}: {rate(outcomes)}")
    for name, columns in (("subject", 1), ("whole text", 2)):
        peer = make_pipeline(TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2)), LinearSVC())
        peer.fit([" ".join(row[:columns]) for row in seen], [row[2] for row in seen])
        right = peer.predict([" ".join(row[:columns]) for row in tests]) == np.array(
            [row[2] for row in tests]
        )
        print(f"  TF-IDF and a linear SVM, {name}: {rate(right)}")


def timed(data: Path, folder: Path, count: int) -> None:
    """Real subjects and bodies, paired afresh within each group. Nothing but the models is cached."""
    groups: dict[str, Rows] = {}
    for row in (rows := read_rows(data / "it_service_desk.csv")):
        groups.setdefault(row[2], []).append(row)
    chance = random.Random(0)
    made = [
        [f"{subject} #{number}", chance.choice(groups[label])[1], label]
        for number, (subject, _, label) in enumerate(chance.choices(rows, k=count))
    ]
    (cold := folder / "cache").mkdir()
    (cold / "networks").symlink_to(cache_folder() / "networks")
    run_import(DESK_HEADER, made, folder, AFP_CACHE_DIR=str(cold))


PARTS: dict[str, Callable[[Path, Path], None]] = {
    "banking": banking,
    "new-topics": new_topics,
    "desk": desk,
    "10k": lambda data, folder: timed(data, folder, 10_000),
    "100k": lambda data, folder: timed(data, folder, 100_000),
}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        print(f"\n{part}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Path(sys.argv[1]), Path(scratch))
