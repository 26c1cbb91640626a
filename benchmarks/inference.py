"""This bot against the paper's algorithm, on simulated users from each data set's test cases.

    python -m benchmarks.inference DATA [--learned-stop]

Users open with their case's initial facts and then only answer; nothing is corrected or added.
"""

import argparse
import dataclasses
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from afp_cli.output import format_table
from afp_engine.evaluation.agents import Prober
from afp_engine.evaluation.experiment import BOT, GROUPED, PAPER, Experiment
from afp_engine.evaluation.report import Result, Stopping, summarise
from afp_engine.evaluation.users import Behaviour
from afp_engine.knowledge import KnowledgeBase

MAIN = ("gmd12", "symcat90", "news20")
OTHERS = {"dxy": 8, "mz4": 5, "soybean": 5}
SLIPPING, TRUTHFUL = (Behaviour(wrong=wrong, correct=0, volunteer=0) for wrong in (0.05, 0))


def compare(experiment: Experiment) -> dict[str, Result]:
    methods = experiment.methods()
    plans = {
        "bot": (BOT, SLIPPING, 15),
        "paper": (PAPER, SLIPPING, 15),
        "grouped": (GROUPED if GROUPED in methods else BOT, SLIPPING, 3),
        "truthful bot": (BOT, TRUTHFUL, 10),
        "truthful paper": (PAPER, TRUTHFUL, 10),
    }
    return {
        key: summarise(experiment.run(name, methods[name], users, turns=turns), 0.9)
        for key, (name, users, turns) in plans.items()
    }


def accuracy_table(results: dict[str, dict[str, Result]]) -> str:
    columns = [
        ("paper", 10),
        ("bot", 5),
        ("bot", 10),
        ("grouped", 2),
        ("grouped", 3),
        ("truthful paper", 10),
        ("truthful bot", 10),
    ]
    rows = [
        [
            name,
            *(str(r[key].accuracy[turns]) for key, turns in columns),
            f"{r['grouped'].facts[2]:.1f}; {r['grouped'].facts[3]:.1f}",
        ]
        for name, r in results.items()
    ]
    if results.keys() >= set(MAIN):
        means = (
            np.mean([results[name][key].accuracy[turns].value for name in MAIN])
            for key, turns in columns
        )
        rows.append([f"mean of {', '.join(MAIN)}", *(f"{mean:.1%}" for mean in means)])
    return format_table(
        ["", *(f"{key}, {turns}" for key, turns in columns), "facts in 2; 3 groups"],
        rows,
        markdown=True,
    )


def stopping_table(results: dict[str, dict[str, Result]]) -> str:
    rows = [
        [
            name,
            *(
                cell
                for s in (r["bot"].at_threshold, r["paper"].at_threshold)
                for cell in (f"{s.stopped.value:.0%}", str(s.right_when_stopped))
            ),
        ]
        for name, r in results.items()
    ]
    return format_table(
        ["", "bot stops", "and is right", "paper stops", "and is right"], rows, markdown=True
    )


def stopping_rules(experiment: Experiment) -> list[str]:
    """Reward, accuracy and turns of the learned rule, the threshold, and a fixed number of turns."""
    model = experiment.model_with(stop="learned")
    settings = model.settings
    runs = experiment.run(
        "learned stop",
        lambda _, opening: Prober(model, opening),
        SLIPPING,
        turns=settings.max_questions,
    )
    learned = Stopping.of(runs, runs.done)
    fixed = np.broadcast_to(
        np.arange(settings.max_questions + 1) >= round(learned.turns), runs.done.shape
    )
    rules = (
        learned,
        Stopping.of(runs, runs.confidence >= settings.threshold),
        Stopping.of(runs, fixed),
    )
    return [
        f"{(r.right.value or 0) - settings.turn_cost * r.turns:.3f} ({r.right.value:.1%} in {r.turns:.1f})"
        for r in rules
    ]


def _closed_world(folder: Path) -> KnowledgeBase:
    """As the paper's algorithm supposes, every user's fix is known. `benchmarks.unknown` drops that."""
    knowledge = KnowledgeBase.read(folder)
    return dataclasses.replace(knowledge, settings=replace(knowledge.settings, unknown_problems=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", default=[*MAIN, *OTHERS])
    parser.add_argument("--users", type=int, help="at most this many test cases (default: all)")
    parser.add_argument(
        "--learned-stop", action="store_true", help="compare stopping rules instead"
    )
    options = parser.parse_args()
    experiments = {
        name: Experiment.split(_closed_world(options.data / name), users=options.users)
        for name in options.sets
    }
    if options.learned_stop:
        rows = [[name, *stopping_rules(experiment)] for name, experiment in experiments.items()]
        print(format_table(["", "learned", "threshold", "fixed turns"], rows, markdown=True))
        return
    results = {name: compare(experiment) for name, experiment in experiments.items()}
    print(accuracy_table(results), stopping_table(results), sep="\n\n", end="\n\n")
    for name, turns in OTHERS.items():
        if name in results:
            truthful, slipping = (
                results[name][key].accuracy[turns] for key in ("truthful bot", "bot")
            )
            print(
                f"{name} after {turns} questions: {truthful} truthful, {slipping} with wrong answers"
            )


if __name__ == "__main__":
    main()
