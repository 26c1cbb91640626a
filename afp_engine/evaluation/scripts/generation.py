"""One test for each recommendation, from its cases."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from afp_engine import progress
from afp_engine.evaluation.scripts.parsing import Script, Step
from afp_engine.evaluation.scripts.running import run_script
from afp_engine.evaluation.scripts.writing import Steps
from afp_engine.helpdesk import Helpdesk
from afp_engine.knowledge import Value

CASES_TRIED = 25


class Generated(NamedTuple):
    steps: Steps
    passes: bool


def generate(desk: Helpdesk) -> dict[str, Generated]:
    """Each test is the first case that leads to its fix today, the best-documented ones first.

    If none does, the fix still gets its test, which fails: users cannot reach it either.
    """
    ids = [id for id, fix in desk.knowledge.recommendations.items() if not fix.withdrawn]
    return {id: _first_passing(desk, id) for id in progress.track(ids, "Trying cases")}


def _first_passing(desk: Helpdesk, id: str) -> Generated:
    first: Steps = []
    for opening, answers in _attempts(desk, id):
        steps = [
            *([("user", opening)] if opening else []),
            ("answers", answers),
            ("recommends", id),
        ]
        script = Script(id, Path(), 0, [Step(key, value, 0) for key, value in steps])
        outcome = run_script(script, desk.conversation(), desk)
        # Default answers to questions that were not asked are left out, to keep the test readable.
        kept = {
            q: a
            for q, a in answers.items()
            if q in outcome.questions or a != desk.knowledge.questions[q].unrecorded
        }
        steps[-2] = ("answers", kept)
        if not outcome.failure:
            return Generated(steps, passes=True)
        first = first or steps
    return Generated(first, passes=False)


def _attempts(desk: Helpdesk, id: str) -> Iterator[tuple[str, dict[str, Value]]]:
    knowledge, cases = desk.knowledge, desk.knowledge.cases
    rows = np.flatnonzero(cases.labels == desk.model.position[id])
    fullest = rows[np.argsort(-np.diff(cases.answers.starts)[rows], kind="stable")][:CASES_TRIED]
    silent: dict[str, Value] = {
        q.id: q.unrecorded for q in knowledge.questions.values() if q.unrecorded
    }
    known = [(case.description, silent | case.answers) for case in (cases[row] for row in fullest)]
    yield from known
    yield from (("", answers) for description, answers in known if description)
    fix = knowledge.recommendations[id]
    yield from (
        (text, known[0][1] if known else {})
        for text in fix.examples or ([] if known else [fix.title])
    )
