"""Labels, or clusters of resolution notes, as recommendations."""

import itertools
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from textwrap import shorten
from typing import Any

import numpy as np

from afp_engine import progress
from afp_engine.encoders.networks import Matrix
from afp_engine.knowledge import NO, YES
from afp_engine.knowledge.scarcity import ENOUGH_CASES
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.language.people import People
from afp_engine.mining.questions.tickets import MinedTicket
from afp_engine.mining.questions.wording import advice_in
from afp_engine.mining.sources.tickets import Ticket
from afp_engine.text.lang.en import agent_talk, templates
from afp_engine.text.sentences import sentences, words

EXAMPLES, NOTES, CONSIDERED = 3, 3, 60
TITLE_CHARACTERS, NOTE_CHARACTERS = 70, 400
# The cosine similarities from which two notes describe one fix, and from which they are duplicates.
SAME_FIX, REPEATS = 0.68, 0.85
MAX_CLUSTERED = 4_000
# For threads with answers: the answers' weight in the similarity, and the threshold that then
# applies.
PATH, SAME_FIX_BY_PATH = 0.4, 0.55
# The last answers decide the fix, so each earlier one gets this share of the next one's weight.
EARLIER, PATH_LENGTH = 0.7, 5

type _Path = tuple[tuple[str, str], ...]


def label_by_resolution(
    tickets: Sequence[MinedTicket], matcher: ZeroShotMatcher, people: People
) -> None:
    """Give each ticket the most typical note of its cluster for a label, or none if it stands alone.

    Where threads have been read, their answers count too: agents word one fix in many ways.
    """
    from scipy.cluster.hierarchy import fclusterdata

    gists = [(_gist(ticket.resolution), _path(ticket)) for ticket in tickets]
    counts = Counter(gist for gist in gists if gist[0])
    distinct = [gist for gist, _ in counts.most_common()]
    if not distinct:
        return
    notes, paths = zip(*distinct, strict=True)
    vectors, same = matcher.vectors(notes), SAME_FIX
    if any(paths):
        joined = np.hstack([(1 - PATH) ** 0.5 * vectors, PATH**0.5 * _path_vectors(paths)])
        vectors, same = joined / np.linalg.norm(joined, axis=1, keepdims=True), SAME_FIX_BY_PATH
    progress.report("Clustering resolutions")
    sample = vectors[:MAX_CLUSTERED]
    clusters = np.zeros(1, dtype=int)
    if len(sample) > 1:
        clusters = fclusterdata(sample, 1 - same, "distance", "cosine", method="average") - 1
    weights = np.array([counts[gist] for gist in distinct[:MAX_CLUSTERED]])
    centres = np.stack(
        [weights[clusters == c] @ sample[clusters == c] for c in range(clusters.max() + 1)]
    )
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    titles = []
    for cluster, centre in enumerate(centres):
        rows = np.flatnonzero(clusters == cluster)
        typical = [notes[row] for row in rows[np.argsort(-(sample[rows] @ centre))]]
        titles.append(
            _title(
                next((n for n in typical[:10] if not people.named_in(n)), people.hide(typical[0]))
            )
        )
    label_of = dict(zip(distinct, (titles[cluster] for cluster in clusters), strict=False))
    for gist, vector in zip(distinct[MAX_CLUSTERED:], vectors[MAX_CLUSTERED:], strict=True):
        similarity = centres @ vector
        label_of[gist] = titles[similarity.argmax()] if similarity.max() >= same else ""
    for ticket, gist in zip(tickets, gists, strict=True):
        ticket.label = label_of.get(gist, "")


def label_as_before(
    tickets: Sequence[MinedTicket], labels: Mapping[str, str], matcher: ZeroShotMatcher
) -> list[MinedTicket]:
    """Label those whose resolution is like a known fix, and return the others.

    `labels` maps what is written about each known fix to its label.
    """
    known = list(labels)
    similarity = matcher.vectors([_gist(t.resolution) for t in tickets]) @ matcher.vectors(known).T
    for ticket, row in zip(tickets, similarity, strict=True):
        ticket.label = labels[known[row.argmax()]] if row.max() >= SAME_FIX else ""
    return [ticket for ticket in tickets if not ticket.label]


def draft(
    title: str,
    tickets: Sequence[Ticket],
    matcher: ZeroShotMatcher,
    people: People,
    *,
    is_team: bool,
    steps: str,
) -> dict[str, Any]:
    """An entry of recommendations.yml. Resolutions were written for colleagues, so they go in `notes`.

    `steps` were written for a customer, and may be empty.
    """
    entry: dict[str, Any] = {"title": title} | ({"text": steps} if steps and not is_team else {})
    notes = [
        shorten(t.resolution, NOTE_CHARACTERS, placeholder=" …") for t in tickets if t.resolution
    ]
    typical = [f"• {people.hide(note)}" for note in _typical(notes, matcher, NOTES, people)]
    if is_team:
        # The label is a team, which a user cannot confirm, so hand over without asking.
        entry["escalate"] = True
    if typical or not is_team:
        entry["notes"] = (
            "\n".join([templates.PAST_SOLUTIONS, *typical]) if typical else templates.NO_STEPS
        )
    subjects = [
        t.subject for t in tickets if 3 <= len(words(t.subject)) <= 20 and "[" not in t.subject
    ]
    examples = [
        text for text in _typical(subjects, matcher, EXAMPLES, people) if not people.named_in(text)
    ]
    if len(tickets) >= ENOUGH_CASES and examples:
        entry["examples"] = examples
    return entry


def title_by_problem(
    tickets: Sequence[Ticket], taken: Collection[str], matcher: ZeroShotMatcher, people: People
) -> str:
    """A cluster's title: its most typical subject, as users must not see the resolutions."""
    subjects = _typical([ticket.subject for ticket in tickets], matcher, CONSIDERED, people)
    titles = [_title(people.hide(subject)) for subject in subjects]
    numbered = (f"{titles[0]} ({number})" for number in itertools.count(2))
    return next(title for title in itertools.chain(titles, numbered) if title not in taken)


def title_by_steps(steps: str) -> str:
    advice = agent_talk.ADVICE_OPENER.sub("", advice_in(steps)).rstrip("?")
    return _title(advice[:1].upper() + advice[1:])


def _path(ticket: MinedTicket) -> _Path:
    """The last answers, latest first. Numbers seldom repeat, so they are left out."""
    named = [(id, a) for id, a in reversed(ticket.asked.items()) if isinstance(a, str)]
    return tuple(named[:PATH_LENGTH])


def _path_vectors(paths: Sequence[_Path]) -> Matrix:
    """Unit rows in which a yes and a no point opposite ways. A row with no answers is 0."""
    axes = {(id, YES if a == NO else a): 0 for path in paths for id, a in path}
    columns = {axis: column for column, axis in enumerate(axes)}
    vectors = np.zeros((len(paths), len(columns)), dtype=np.float32)
    for row, path in enumerate(paths):
        for age, (id, answer) in enumerate(path):
            is_no = answer == NO
            vectors[row, columns[id, YES if is_no else answer]] = (-1) ** is_no * EARLIER**age
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    return vectors


def _typical(texts: list[str], matcher: ZeroShotMatcher, count: int, people: People) -> list[str]:
    """The `count` most typical texts, without near duplicates. Those that name nobody come first."""
    texts = texts[-CONSIDERED:]
    if not texts:
        return []
    vectors = matcher.vectors(texts)
    central = np.argsort(-(vectors @ vectors.mean(axis=0)), kind="stable")[
        : max(len(texts) // 2, count)
    ]
    chosen: list[int] = []
    for row in sorted(central, key=lambda row: people.named_in(texts[row])):
        if len(chosen) < count and all(vectors[row] @ vectors[other] < REPEATS for other in chosen):
            chosen.append(row)
    return [texts[row] for row in chosen]


def _gist(note: str) -> str:
    return shorten(note, NOTE_CHARACTERS // 2, placeholder="")


def _title(note: str) -> str:
    first = next((s for s in sentences(note) if len(words(s)) > 2), note)
    return shorten(first, TITLE_CHARACTERS, placeholder="…").rstrip(".")
