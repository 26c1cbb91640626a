"""The figures that `afp evaluate` gives."""

from collections import Counter
from typing import NamedTuple

import joblib
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from afp_engine import progress
from afp_engine.evaluation import unknown
from afp_engine.evaluation.experiment import BOT, DESCRIBED, PAPER, Experiment
from afp_engine.evaluation.intervals import Rate
from afp_engine.evaluation.simulation import Method, Runs
from afp_engine.evaluation.users import Behaviour
from afp_engine.inference.cells import Mask

THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98)
CALIBRATION_BINS = 10
CONFUSIONS = 10
# Users × turns × fixes × answers, from which more processes save more time than they take to start.
WORTH_PROCESSES = 100_000_000
WITHHELD = "withheld fixes"


class Stopping(Struct):
    """Dialogues ended by a rule, or else by the last turn."""

    stopped: Rate
    right_when_stopped: Rate
    right: Rate
    turns: float
    facts: float

    @classmethod
    def of(cls, runs: Runs, stops: Mask) -> Stopping:
        stopped = stops.any(axis=1)
        at = np.arange(len(stops)), np.where(stopped, stops.argmax(axis=1), -1)
        right = runs.right[at]
        return cls(
            Rate.of(stopped),
            Rate.of(right[stopped]),
            Rate.of(right),
            float(runs.turns[at].mean()),
            float(runs.facts[at].mean()),
        )


class Bin(Struct):
    stated: float
    right: Rate


class Result(Struct):
    accuracy: list[Rate]
    """After 0, 1, 2… turns."""
    facts: list[float]
    """The mean number of questions asked by then, which exceeds the turns when they are grouped."""
    at_threshold: Stopping
    by_threshold: dict[float, Stopping]
    calibration: list[Bin]


class Confusion(Struct):
    truth: str
    offered: str
    count: int


class Report(Struct):
    knowledge_base: str
    source: str
    users: int
    cases: int
    threshold: float
    behaviour: Behaviour
    methods: dict[str, Result]
    regression_on_all_answers: Rate | None
    learned_stop: Stopping | None
    ablations: dict[str, list[Rate]]
    confusions: list[Confusion]
    unknown_problems: unknown.Unknown | None
    """None with too few fixes to withhold any."""

    @property
    def shown_turns(self) -> list[int]:
        last = len(self.methods[BOT].accuracy) - 1
        return sorted({min(turn, last) for turn in (0, 3, 5, 10)})


class _Plan(NamedTuple):
    """One run of all users."""

    experiment: Experiment
    method: Method
    behaviour: Behaviour


def evaluate(
    experiment: Experiment, behaviour: Behaviour, *, turns: int, with_baselines: bool = True
) -> Report:
    knowledge, methods = experiment.knowledge, experiment.methods()
    if not with_baselines:
        methods = {name: methods[name] for name in list(methods)[: list(methods).index(PAPER)]}
    ablated = {
        "without initial facts": replace(behaviour, initial=False),
        "without corrections": replace(behaviour, correct=0),
        "without volunteered facts": replace(behaviour, volunteer=0),
    }
    # The runs of one job share a process: the ablations share the bot's memo, and the two with
    # descriptions share their embedding model and calibration.
    jobs = {name: {name: _Plan(experiment, method, behaviour)} for name, method in methods.items()}
    jobs[BOT] |= {name: _Plan(experiment, methods[BOT], users) for name, users in ablated.items()}
    if withheld := unknown.withheld_fixes(experiment):
        part, name = unknown.without(experiment, withheld), DESCRIBED if DESCRIBED in jobs else BOT
        jobs[name][WITHHELD] = _Plan(part, part.methods()[name], behaviour)
    work = (
        len(experiment.users) * turns * len(experiment.model.cells) * len(knowledge.recommendations)
    )
    runs = _run_jobs(list(jobs.values()), turns, in_parallel=work >= WORTH_PROCESSES)
    progress.report("Summing up")
    threshold = knowledge.settings.threshold
    return Report(
        knowledge_base=str(knowledge.folder),
        source=experiment.source,
        users=len(experiment.users),
        cases=len(experiment.training),
        threshold=threshold,
        behaviour=behaviour,
        methods={name: summarise(runs[name], threshold) for name in methods},
        regression_on_all_answers=Rate.of(experiment.right_given_everything())
        if with_baselines
        else None,
        learned_stop=Stopping.of(runs[BOT], runs[BOT].done)
        if knowledge.settings.stop == "learned"
        else None,
        ablations={name: _accuracy(runs[name]) for name in ablated},
        confusions=_confusions(runs[BOT], list(knowledge.recommendations)),
        unknown_problems=unknown.Unknown.of(len(withheld), [runs[WITHHELD]]) if withheld else None,
    )


def summarise(runs: Runs, threshold: float) -> Result:
    stoppings = {
        t: Stopping.of(runs, runs.confidence >= t) for t in sorted({*THRESHOLDS, threshold})
    }
    return Result(
        _accuracy(runs),
        runs.facts.mean(axis=0).tolist(),
        stoppings[threshold],
        stoppings,
        _calibration(runs),
    )


def _run_jobs(jobs: list[dict[str, _Plan]], turns: int, *, in_parallel: bool) -> dict[str, Runs]:
    """The results are the same either way, since every user has a seed of their own."""
    processes = min(joblib.cpu_count(), len(jobs)) if in_parallel else 1
    parallel = joblib.Parallel(processes, return_as="generator_unordered", max_nbytes=None)
    runs: dict[str, Runs] = {}
    progress.report("Simulating")
    longest_first = sorted(jobs, key=len, reverse=True)
    for finished in parallel(joblib.delayed(_run_job)(job, turns) for job in longest_first):
        runs |= finished
        progress.report("Simulating", len(runs) / sum(map(len, jobs)))
    return runs


def _run_job(job: dict[str, _Plan], turns: int) -> dict[str, Runs]:
    return {
        name: experiment.run(name, method, behaviour, turns=turns)
        for name, (experiment, method, behaviour) in job.items()
    }


def _accuracy(runs: Runs) -> list[Rate]:
    return [Rate.of(column) for column in runs.right.T]


def _calibration(runs: Runs) -> list[Bin]:
    """Stated confidence against accuracy, in bins.

    A dialogue counts only once in a bin, so that the samples behind an interval are independent.
    """
    bins = np.minimum((runs.confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    result = []
    for inside in (bins == number for number in np.unique(bins)):
        rows = np.flatnonzero(inside.any(axis=1))
        at = rows, inside[rows].argmax(axis=1)
        result.append(Bin(float(runs.confidence[at].mean()), Rate.of(runs.right[at])))
    return result


def _confusions(runs: Runs, fixes: list[str]) -> list[Confusion]:
    at = np.where(runs.done.any(axis=1), runs.done.argmax(axis=1), -1)
    offered = runs.best[np.arange(len(at)), at]
    mistakes = Counter((t, o) for t, o in zip(runs.truth, offered, strict=True) if t != o)
    return [
        Confusion(fixes[t], fixes[o], count) for (t, o), count in mistakes.most_common(CONFUSIONS)
    ]
