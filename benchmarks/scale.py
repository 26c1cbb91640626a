"""Fit, load and step times on generated cases, at the two sizes that the paper reports.

    python -m benchmarks.scale [--cases 340865]

Each fix has eight unrelated causes. A cause shows most of its twelve symptoms, and any symptom
also turns up by chance. Each measurement has a new process and the first an empty cache.
"""

import argparse
import json
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from afp_engine import Helpdesk
from afp_engine.evaluation.agents import Prober
from afp_engine.evaluation.experiment import BOT, GROUPED, PAPER, Experiment
from afp_engine.evaluation.intervals import Rate
from afp_engine.evaluation.users import Behaviour, User
from afp_engine.knowledge import KnowledgeBase

SIZES = [(340_865, 1_000, 25), (1_000_000, 500, 35)]
CAUSES, SYMPTOMS, SHOWN, BY_CHANCE = 8, 12, 0.8, 0.01
USERS, TURNS = 400, 10


def generate(folder: Path, count: int, questions: int, fixes: int) -> None:
    random = np.random.default_rng(0)
    chances = np.full((fixes * CAUSES, questions), BY_CHANCE, dtype=np.float32)
    for row in chances:
        row[random.choice(questions, SYMPTOMS, replace=False)] = SHOWN
    folder.mkdir()
    asks = {f"s{q}": {"ask": f"Is there symptom {q}?"} for q in range(questions)}
    (folder / "questions.yml").write_text(json.dumps({"unrecorded": "no", "questions": asks}))
    titles = {f"fix{y}": {"title": f"Fix {y}"} for y in range(fixes)}
    (folder / "recommendations.yml").write_text(json.dumps({"recommendations": titles}))
    for name, size in (("test", USERS), ("cases", count)):
        with (folder / f"{name}.jsonl").open("w") as file:
            for cause in random.integers(len(chances), size=size):
                shown = np.flatnonzero(random.random(questions, dtype=np.float32) < chances[cause])
                answers = {f"s{q}": "yes" for q in shown}
                initial = [f"s{shown[random.integers(len(shown))]}"]
                print(
                    json.dumps(
                        {
                            "recommendation": f"fix{cause // CAUSES}",
                            "answers": answers,
                            "initial": initial,
                        }
                    ),
                    file=file,
                )


def load(folder: Path) -> str:
    started = time.perf_counter()
    Helpdesk.load(folder)
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e9 if sys.platform == "darwin" else 1e6
    )
    return f"{seconds:.2f} s, peak {peak:.2f} GB"


def steps(folder: Path) -> str:
    """The median time of a step, and the accuracy after `TURNS` of them.

    The methods take each user in turn, so that a change in the machine's speed meets them alike.
    No conclusion is carried from one user to the next.
    """
    experiment = Experiment.split(KnowledgeBase.read(folder))
    model, cases = experiment.model, experiment.users
    paper = experiment.model_with(engine="paper", stop="threshold", cost_weight=0.0)
    methods: dict[str, Callable[[list[int]], Prober]] = {
        BOT: partial(Prober, model),
        GROUPED: partial(Prober, model, group=model.settings.group),
        PAPER: partial(Prober, paper, as_published=True),
    }
    seconds: dict[str, list[float]] = {name: [] for name in methods}
    right: dict[str, list[bool]] = {name: [] for name in methods}
    for row in range(len(cases)):
        for name, method in methods.items():
            user = User(cases, row, Behaviour(), seed=0)
            agent = method(user.opening)
            seconds[name] += timed_steps(agent, user)
            right[name].append(agent.guess().best == cases.labels[row])
    medians = {name: np.median(seconds[name]) for name in methods}
    return "\n  ".join(
        f"{name}: {median * 1000:.2f} ms a step, {medians[PAPER] / median:.1f}× the paper's speed, "
        f"{Rate.of(right[name])} right"
        for name, median in medians.items()
    )


def timed_steps(agent: Prober, user: User) -> Iterator[float]:
    """In seconds. A step takes in a turn's answers, ranks the fixes and picks what to ask next."""
    questions = agent.ask()
    for _ in range(TURNS):
        if not questions:
            return
        answers = {question: user.answer(question) for question in questions}
        started = time.perf_counter()
        agent.hear(answers, [])
        agent.guess()
        questions = agent.ask()
        yield time.perf_counter() - started


def in_new_process(function: Callable[..., Any], *arguments: Any) -> Any:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def main() -> None:
    sizes = {count: shape for full, *shape in SIZES for count in (full // 10, full)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, nargs="+", choices=sizes, default=list(sizes))
    counts = parser.parse_args().cases
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["AFP_CACHE_DIR"] = f"{scratch}/cache"
        for count in counts:
            folder, (questions, fixes) = Path(scratch) / str(count), sizes[count]
            generate(folder, count, questions, fixes)
            print(f"{count:,} cases × {questions:,} questions × {fixes} fixes")
            print(f"  load and fit: {in_new_process(load, folder)}")
            print(f"  cached load: {in_new_process(load, folder)}")
            print(f"  {in_new_process(steps, folder)}", flush=True)


if __name__ == "__main__":
    main()
