"""How problems fare whose fix is not in the knowledge base, measured by withholding fixes."""

import dataclasses
from collections.abc import Collection

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from afp_engine.evaluation.experiment import Experiment
from afp_engine.evaluation.intervals import Rate
from afp_engine.evaluation.simulation import Runs
from afp_engine.inference.novelty import LEADS
from afp_engine.knowledge import Cases, KnowledgeBase

GROUPS = 5
MIN_FIXES = 4
# Among this many fixes, the dozen hyperparameters do not depend on which fifth is withheld.
MIN_FIXES_TO_SHARE_CALIBRATION = 100


class Unknown(Struct):
    """Dialogues that end when a fix passes the threshold, or when "none of ours" leads."""

    fixes: int
    """How many fixes were withheld."""
    told: Rate
    """The share of the users of a withheld fix who were told that there is no fix."""
    misled: Rate
    """The share of those users for whom another fix passed the threshold."""
    others_told: Rate
    """As `told`, among the users whose fix was not withheld."""
    others_stopped: Rate
    """The share of those other users for whom a fix passed the threshold."""
    right_when_stopped: Rate
    """Among all users for whom a fix passed the threshold."""

    @classmethod
    def of(cls, fixes: int, runs: list[Runs]) -> Unknown:
        told, stopped, right, is_unknown = map(np.concatenate, zip(*map(_ends, runs), strict=True))
        parts = (told[is_unknown], stopped[is_unknown], told[~is_unknown], stopped[~is_unknown])
        return cls(fixes, *map(Rate.of, (*parts, right[stopped])))


def withheld_fixes(experiment: Experiment, group: int = 0) -> set[str]:
    """One of `GROUPS` shares of the fixes, dealt in order of size so that each has about as many users."""
    ids = list(experiment.knowledge.recommendations)
    sizes = experiment.training.sizes()
    ranked = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    middle_first = (group + GROUPS // 2) % GROUPS
    return {ids[y] for y in ranked[middle_first::GROUPS]} if len(ranked) >= MIN_FIXES else set()


def without(experiment: Experiment, ids: Collection[str]) -> Experiment:
    """The same users, with a bot that has never heard of these fixes. Their label becomes -1."""
    knowledge: KnowledgeBase = experiment.knowledge
    kept = {
        id: replace(fix, after=tuple(each for each in fix.after if each not in ids))
        for id, fix in knowledge.recommendations.items()
        if id not in ids
    }
    position = {id: y for y, id in enumerate(kept)}
    labels = np.array([position.get(id, -1) for id in knowledge.recommendations], dtype=np.int32)

    def relabelled(cases: Cases) -> Cases:
        return dataclasses.replace(cases, recommendations=list(kept), labels=labels[cases.labels])

    seen = relabelled(experiment.seen or knowledge.cases)
    return Experiment(
        dataclasses.replace(knowledge, recommendations=kept),
        experiment.source,
        seen.take(np.flatnonzero(seen.labels >= 0)),
        relabelled(experiment.unseen),
        experiment.seed,
        calibrated_by=experiment if len(labels) >= MIN_FIXES_TO_SHARE_CALIBRATION else None,
    )


def _ends(runs: Runs) -> tuple[np.ndarray, ...]:
    """(N,) each: told that no fix fits, stopped at a fix, that fix is right, needs a withheld fix."""
    leads = runs.none_of_ours >= LEADS
    at = np.arange(len(leads)), (leads | runs.done).argmax(axis=1)
    return leads[at], runs.done[at] & ~leads[at], runs.right[at], runs.truth < 0
