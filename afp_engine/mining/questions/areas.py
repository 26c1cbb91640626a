"""Problem areas: sets of fixes that share their questions, and that an opening tells apart.

An agent sees the area at once and never asks for it. The bot needs it as a question, so that the other
areas' fixes drop out and their questions are not asked.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.preprocessing import normalize

from afp_engine.encoders.networks import Matrix
from afp_engine.knowledge import Question
from afp_engine.language.exact.keywords import content_stems
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.linear import Array
from afp_engine.mining.questions.gains import held_out_cosines
from afp_engine.mining.questions.tickets import MinedTicket
from afp_engine.mining.questions.wording import MIN_THREADS, Wordings
from afp_engine.text.lang.en import agent_talk, grammar, templates
from afp_engine.text.lang.en.lexicon import lemmas, respelled
from afp_engine.text.sentences import clauses, words

MAX_AREAS, MIN_SIZE = 20, 3
# Two areas are merged if this share of their openings is mistaken for the other's.
MAX_CONFUSED = 0.15
# A question belongs to an area if it is asked there at least this often, relative to its commonest
# area.
MIN_ASKED = 0.1
CONSIDERED, CHARACTERS = 100, 300
CLAUSE_WORDS = range(4, 17)
# Added to the cosine of a clause that says that something is wrong.
TROUBLE = 0.1


def cluster(openings: Matrix, asked: Array, fixes: Array) -> Array:
    """(n,) each thread's area, which is that of its fix.

    Parameters
    ----------
    openings : (n, d)
        Unit embeddings.
    asked : (n, questions)
        1 where the thread has the question.
    """
    _, fixes = np.unique(fixes, return_inverse=True)
    if not fixes.max():
        return fixes
    members = np.eye(fixes.max() + 1, dtype=np.float32)[fixes].T
    profiles = np.hstack([normalize(members @ openings), normalize(members @ asked)])
    areas: Array = fcluster(linkage(profiles, "average", "cosine"), MAX_AREAS, "maxclust")[fixes]
    while True:
        _, areas = np.unique(areas, return_inverse=True)
        sizes = np.bincount(areas)
        confusions = np.zeros((len(sizes), len(sizes)))
        cosines = held_out_cosines(openings, areas, len(sizes))
        is_tiny = sizes[areas] < MIN_SIZE
        cosines[is_tiny, areas[is_tiny]] = -1
        np.add.at(confusions, (areas, cosines.argmax(axis=1)), 1)
        np.fill_diagonal(confusions, 0)
        rates = (confusions + confusions.T) / np.add.outer(sizes, sizes)
        rates = np.maximum(rates, confusions / sizes[:, None] / 2)
        if rates.max() < MAX_CONFUSED:
            return areas
        gone, kept = np.unravel_index(rates.argmax(), rates.shape)
        areas[areas == gone] = kept


def with_area(
    id: str,
    questions: Mapping[str, Question],
    tickets: Sequence[MinedTicket],
    wordings: Wordings,
    matcher: ZeroShotMatcher,
) -> dict[str, Question]:
    """The questions, after a new one for the problem area, which they all require."""
    by_fix: dict[str, list[MinedTicket]] = {}
    for ticket in tickets:
        by_fix.setdefault(ticket.label, []).append(ticket)
    by_area: dict[int | None, list[MinedTicket]] = {}
    for own in by_fix.values():
        votes = Counter(ticket.area for ticket in own if ticket.area is not None)
        by_area.setdefault(max(votes, key=votes.__getitem__, default=None), []).extend(own)
    by_area.pop(None, None)
    groups = sorted(by_area.values(), key=len, reverse=True)
    texts = [[t.description[:CHARACTERS] for t in group[-CONSIDERED:]] for group in groups]
    named = {name: n for n, name in enumerate(_names(texts, wordings)) if name}
    if len(named) < max(2, len(groups)):
        return dict(questions)
    homes = {
        other: _homes({name: sum(other in t.asked for t in groups[n]) for name, n in named.items()})
        for other in questions
    }
    if all(len(home) in (0, len(named)) for home in homes.values()):
        return dict(questions)
    statements = {name: _statement(name, texts[n], wordings, matcher) for name, n in named.items()}
    for name, n in named.items():
        for ticket in groups[n]:
            ticket.asked = {id: name} | ticket.asked
    result = {id: Question(id, templates.AREA_QUESTION, tuple(named), statements)}
    for other, question in questions.items():
        is_narrower = 0 < len(homes[other]) < len(named)
        requires = ({id: homes[other]} if is_narrower else {}) | dict(question.requires)
        result[other] = replace(question, requires=requires)
    return result


def _homes(asked: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(name for name, count in asked.items() if count > MIN_ASKED * max(asked.values()))


def _names(texts: Sequence[Sequence[str]], wordings: Wordings) -> list[str]:
    """For each area, the noun or pair of words that most sets its openings apart. Empty if none does."""
    counts = [Counter(term for text in own for term in _terms(text)) for own in texts]
    names: list[str] = []
    for own, count in zip(texts, counts, strict=True):
        rivals = [
            (other, len(theirs))
            for other, theirs in zip(counts, texts, strict=True)
            if other is not count
        ]
        # Prefer a pair of words to either word alone, if it is nearly as common.
        lead = {
            term: (n / len(own) - max((c[term] / size for c, size in rivals), default=0))
            * (1 + term.count(" ") / 2)
            for term, n in sorted(count.items())
            if n >= MIN_THREADS
        }
        ranked = map(respelled, sorted(lead, key=lambda term: -lead[term]))
        names.append(next((t for t in ranked if t not in names and wordings.may_show(t)), ""))
    return names


def _terms(text: str) -> set[str]:
    found = set()
    for said in map(words, clauses(text)):
        is_telling = [
            w.isalpha() and w not in grammar.STOP_WORDS | agent_talk.NO_TOPIC for w in said
        ]
        for n, word in enumerate(said):
            if is_telling[n] and (
                "NOUN" in lemmas(word) or not lemmas(word) or word.endswith("ing")
            ):
                found |= {word, f"{said[n - 1]} {word}"} if n and is_telling[n - 1] else {word}
    return found


def _statement(
    name: str, texts: Sequence[str], wordings: Wordings, matcher: ZeroShotMatcher
) -> str:
    """An area's statement: its openings' most typical clause, in words that others use too."""
    usual = Counter(stem for text in texts for stem in content_stems(text))
    options = [
        f"{clause[0].upper()}{clause[1:].rstrip('.!')}."
        for clause in dict.fromkeys(clause for text in texts for clause in clauses(text))
        if len(words(clause)) in CLAUSE_WORDS and agent_talk.COMPLAINT.search(clause)
        if content_stems(name) <= content_stems(clause)
        if all(usual[stem] > MIN_THREADS for stem in content_stems(clause))
    ]
    if not (options := [option for option in options if wordings.may_show(option)]):
        return templates.AREA_STATEMENT.format(name)
    vectors = matcher.vectors(options)
    is_trouble = np.array([bool(agent_talk.TROUBLE.search(option)) for option in options])
    return options[int((vectors @ vectors.mean(axis=0) + TROUBLE * is_trouble).argmax())]
