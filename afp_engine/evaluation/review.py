"""Weak spots in a valid knowledge base, for `afp check`. Needs no fit and no language model."""

from typing import NamedTuple

import numpy as np

from afp_engine.evaluation import contradictions
from afp_engine.inference.cells import Cells, Floats, Ints
from afp_engine.inference.fitting.binning import choose_edges
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.knowledge import KnowledgeBase, scarcity

# Two fixes are told apart by a question when some answer's share differs by this much.
TOLD_APART = 0.15
MAX_PAIRS = 1_000


class Finding(NamedTuple):
    kind: str
    problem: str
    fix: str
    ids: list[list[str]]


def review(knowledge: KnowledgeBase) -> list[Finding]:
    questions = scarcity.as_recorded(knowledge.questions, knowledge.cases)
    cells = Cells(questions, choose_edges(knowledge.questions, knowledge.cases))
    cases = CaseMatrix.encode(knowledge.cases, cells)
    counts, fixes = cases.count(cases.by_label()), list(knowledge.recommendations)
    unrecorded = cells.total(counts.sum(axis=0)) == 0
    # An urgent fix is found by its examples, and an article by its text.
    needs_cases = [
        not (fix.withdrawn or fix.article or (fix.urgent and fix.examples))
        for fix in knowledge.recommendations.values()
    ]
    findings = [
        Finding(
            "contradictory_rules",
            "These recommendations have rules that contradict each other.",
            "Change one of the rules.",
            list(contradictions.between_rules(knowledge)),
        ),
        Finding(
            "rules_against_cases",
            "These recommendations have rules that the cases contradict. The bot follows the rules.",
            "Check that they say what you mean.",
            list(contradictions.against_cases(knowledge, cases)),
        ),
        Finding(
            "endless_notices",
            "These notices never expire.",
            "Give each an `until`.",
            [[id] for id, notice in knowledge.notices.items() if not notice.until],
        ),
        Finding(
            "indistinguishable",
            "No question tells these recommendations apart.",
            "Add a question that does, or merge them.",
            [[fixes[a], fixes[b]] for a, b in _alike(counts, cells, np.flatnonzero(cases.sizes()))],
        ),
        Finding(
            "no_cases",
            "These recommendations have no cases, so the bot goes by their text alone.",
            "Examples help, and cases more.",
            [[fixes[y]] for y in np.flatnonzero(cases.sizes() == 0) if needs_cases[y]],
        ),
        Finding(
            "never_recorded",
            "No case answers these questions, so the bot guesses from their wording.",
            "Fill in their columns, or let `afp import --update` do it.",
            [[cells.questions[q].id] for q in np.flatnonzero(unrecorded)],
        ),
        Finding(
            "skipped_cases",
            "These learned cases are skipped, as their fix no longer exists.",
            "Bring it back, list its id under another fix's `formerly`, or delete their lines.",
            [list(skipped) for skipped in knowledge.cases.skipped],
        ),
        Finding(
            "ignored_columns",
            "These columns of the cases are not questions, so they are passed over.",
            "If one holds answers, give it its question's id.",
            [[name] for name in knowledge.cases.ignored_columns],
        ),
        Finding(
            "no_statements",
            "These questions have answers without statements.",
            "With one, such as 'yes: I am on campus.', typed and volunteered answers are read better.",
            [[q.id] for q in cells.questions if len(q.statements) < len(q.answers)],
        ),
    ]
    return [finding for finding in findings if finding.ids]


def _alike(counts: Floats, cells: Cells, labels: Ints) -> list[tuple[int, int]]:
    """Pairs that agree on every question which both record."""
    with np.errstate(invalid="ignore"):
        shares = cells.normalise(counts[labels]).astype(np.float32)
    pairs = []
    for first in range(len(labels)):
        # A fix's commonest answers already tell it from most others, so whole rows are seldom compared.
        rivals = np.arange(first + 1, len(labels))
        for columns in (np.argsort(-shares[first])[:8], np.arange(len(cells))):
            # An unrecorded question is NaN, which differs from nothing.
            gaps = np.abs(shares[np.ix_(rivals, columns)] - shares[first, columns])
            rivals = rivals[~(gaps >= TOLD_APART).any(axis=1)]
        pairs += [(int(labels[first]), int(labels[rival])) for rival in rivals]
        if len(pairs) >= MAX_PAIRS:
            break
    return pairs
