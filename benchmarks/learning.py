"""Whether `afp learn` takes harmless cases one by one, and still refuses a batch of wrong ones.

    python -m benchmarks.learning DATA/tickets [example] [desk] [--cases 50]

The harmless cases are real ones that the knowledge base was made without. The wrong batch is more
of those with their labels shuffled, and is tried in several sizes.
Times are CPU time, and the first includes calibrating.
"""

import argparse
import json
import random
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from afp_engine.knowledge import Case, KnowledgeBase
from afp_engine.knowledge.base import LEARNED_FILE
from afp_engine.knowledge.writing import new_id
from afp_engine.learning.update import Update, learn_file
from benchmarks.common import read_rows
from benchmarks.tickets import DESK_HEADER, run_import

EXAMPLE = Path(__file__).parent.parent / "data" / "helpdesk"
TEAMS, DESK_KEPT, DESK_BATCH = 25, 0.8, 800
SMALL_BATCHES, REPEATS = (10, 20, 40), 5

type Setup = tuple[Path, list[Case], list[Case]]
"""A knowledge base, harmless cases that it lacks, and those to make the wrong batch of."""


def example(_: Path, folder: Path, count: int) -> Setup:
    """It has too few cases to spare a batch, so the wrong one repeats those that it has."""
    kb = Path(shutil.copytree(EXAMPLE, folder / "kb", ignore=shutil.ignore_patterns("cases.csv")))
    stored = KnowledgeBase.read(EXAMPLE).cases
    cases = [stored[row] for row in range(len(stored))]
    random.Random(0).shuffle(cases)
    write_cases(kb / "cases.jsonl", cases[count:])
    return kb, cases[:count], cases[count:]


def desk(data: Path, folder: Path, count: int) -> Setup:
    rows = read_rows(data / "it_service_desk.csv")
    largest = dict(Counter(row[2] for row in rows).most_common(TEAMS))
    rows = list({(row[0], row[1]): row for row in rows if row[2] in largest}.values())
    random.Random(0).shuffle(rows)
    split = int(DESK_KEPT * len(rows))
    kb = run_import(DESK_HEADER, rows[:split], folder)
    cases = [
        Case(new_id(team, ()), f"{subject}\n{body}".strip(), {}, [])
        for subject, body, team in rows[split:]
    ]
    return kb, cases[:count], cases[count:][:DESK_BATCH]


def write_cases(path: Path, cases: list[Case]) -> Path:
    path.write_text("".join(f"{json.dumps(case._asdict())}\n" for case in cases))
    return path


def shuffled(cases: list[Case], chance: random.Random) -> list[Case]:
    labels = chance.sample([case.recommendation for case in cases], len(cases))
    return [case._replace(recommendation=id) for case, id in zip(cases, labels, strict=True)]


def measure(kb: Path, harmless: list[Case], batch: list[Case]) -> None:
    def learn(cases: list[Case]) -> tuple[Update, float, float]:
        started = time.process_time()
        update = learn_file(kb, write_cases(kb.parent / "new.jsonl", cases))
        change = update.existing.after - update.existing.before if update.existing else 0
        return update, 100 * change, time.process_time() - started

    updates, changes, seconds = zip(*(learn([case]) for case in harmless), strict=True)
    learned = sum(update.added for update in updates if not update.refused)
    print(f"  single cases learned: {learned} of {len(harmless)}")
    print(f"  change in accuracy: {min(changes):+.1f} to {max(changes):+.1f} points")
    print(f"  seconds: {seconds[0]:.1f} for the first, median {np.median(seconds):.1f}")
    chance, learned_file = random.Random(0), kb / LEARNED_FILE
    before = learned_file.read_bytes()
    for size in SMALL_BATCHES:
        trials = []
        for _ in range(REPEATS):
            trials.append(learn(shuffled(chance.sample(batch, size), chance))[0])
            learned_file.write_bytes(before)
        refused, worse = sum(t.refused for t in trials), sum(t.regression for t in trials)
        print(f"  {size} shuffled: {refused} of {REPEATS} refused, {worse} for a regression")
    update, change, _ = learn(shuffled(batch, random.Random(0)))
    print(f"  shuffled labels: {update.summary}")
    if tried := update.existing:
        turns, belief = (
            tried.turns_after - tried.turns_before,
            tried.belief_after - tried.belief_before,
        )
        print(
            f"    accuracy {change:+.1f} points, belief {100 * belief:+.1f}, questions {turns:+.1f}"
        )


PARTS: dict[str, Callable[[Path, Path, int], Setup]] = {"example": example, "desk": desk}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", choices=PARTS)
    parser.add_argument("--cases", type=int, default=50)
    arguments = parser.parse_args()
    for part in arguments.parts or PARTS:
        print(f"\n{part}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            measure(*PARTS[part](arguments.data, Path(scratch), arguments.cases))
