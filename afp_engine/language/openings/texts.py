"""The texts that the prior learns from."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from afp_engine.encoders.networks import Matrix, bulk_embedding_network
from afp_engine.encoders.vectors import embed
from afp_engine.knowledge import Cases, KnowledgeBase, Question
from afp_engine.knowledge.cases import ranks_within
from afp_engine.language.facts.entailment import hypothesis
from afp_engine.linear import Array
from afp_engine.text.sentences import first_words

MAX_DESCRIPTIONS = 20_000
# Embedding a ticket's body takes five times as long as its subject, and adds less.
MAX_BODIES_EMBEDDED = 300
EMBEDDED_WORDS = 50
ARTICLE = -1


class Text(NamedTuple):
    text: str
    label: int
    source: int
    """The number of its case or example. A subject and its whole ticket share one, and are held out
    together. It is ARTICLE for a fix's own title and steps, which are never held out.
    """
    is_embedded: bool = True


@dataclass(frozen=True)
class Texts:
    """n texts as columns: see `Text` for the fields."""

    texts: list[str]
    labels: Array
    sources: Array
    is_embedded: Array
    vectors: Matrix
    """(n, d), zero where not embedded."""

    def take(self, rows: Array) -> Texts:
        texts = [self.texts[row] for row in rows]
        return Texts(
            texts, self.labels[rows], self.sources[rows], self.is_embedded[rows], self.vectors[rows]
        )

    def wholes(self) -> Texts:
        """Without the subjects of those tickets that are also here with their body."""
        has_body = np.r_[self.sources[:-1] == self.sources[1:], False] & (self.sources != ARTICLE)
        return self.take(np.flatnonzero(~has_body))

    def among(self, fixes: Array) -> Texts:
        """Those of the sorted `fixes`, with each label as its position among them."""
        kept = self.take(np.flatnonzero(np.isin(self.labels, fixes)))
        return replace(kept, labels=np.searchsorted(fixes, kept.labels))

    @property
    def described_fixes(self) -> Array:
        """Those with an example or a case's description, sorted."""
        return np.unique(self.labels[self.sources != ARTICLE])


def collect(knowledge: KnowledgeBase, cases: Cases, by_area: Array) -> Texts:
    """Each fix's title, steps and problem area, then the examples, then the cases' descriptions.

    The cases stay in order, which the fuzzy descriptions depend on. `by_area` is (areas, Y).
    """
    fixes = list(knowledge.recommendations.values())
    found = [
        Text(text, y, ARTICLE)
        for y, fix in enumerate(fixes)
        for text in {fix.title: 0, f"{fix.title}. {fix.text}": 0}
    ]
    if area := knowledge.area:
        # Naming the area and no more fits all of its fixes, not the one that uses those words most.
        own_areas = (area.answers[row] for row in by_area.argmax(axis=0))
        found += [Text(hypothesis(area, answer), y, ARTICLE) for y, answer in enumerate(own_areas)]

    pairs = zip(cases.descriptions, cases.labels.tolist(), strict=True)
    described = list(dict.fromkeys(pair for pair in pairs if pair[0]))
    subjects = {(text.partition("\n")[0], y) for text, y in described}
    examples = [(text, y) for y, fix in enumerate(fixes) for text in fix.examples]
    written = [pair for pair in dict.fromkeys(examples) if pair not in subjects] + described
    turns = _turns(np.array([y for _, y in written], dtype=int))
    for source in np.flatnonzero(turns < MAX_DESCRIPTIONS).tolist():
        text, y = written[source]
        subject, _, body = text.partition("\n")
        found.append(Text(subject, y, source))
        if body:
            found.append(Text(text, y, source, turns[source] < MAX_BODIES_EMBEDDED))

    texts, labels, sources, is_embedded = zip(*found, strict=True)
    shortened = [first_words(entry.text, EMBEDDED_WORDS) for entry in found if entry.is_embedded]
    network = bulk_embedding_network(knowledge.settings.embedding_model, len(cases))
    embedded = embed(network, shortened, "Reading descriptions")
    vectors = np.zeros((len(found), embedded.shape[1]), dtype=np.float32)
    vectors[np.array(is_embedded)] = embedded
    return Texts(list(texts), np.array(labels), np.array(sources), np.array(is_embedded), vectors)


def fixes_by_area(area: Question | None, cases: Cases, base_rates: Array) -> Array:
    """(areas, Y) Pr(y | area)."""
    counts = np.tile(base_rates * 0.1, (len(area.answers) if area else 0, 1))
    for row, answer in enumerate(area.answers if area else ()):
        codes = [
            code for code, fact in enumerate(cases.facts) if area and fact == (area.id, answer)
        ]
        rows = cases.answers.rows_of(np.flatnonzero(np.isin(cases.answers.codes, codes)))
        counts[row] += np.bincount(cases.labels[rows], minlength=len(base_rates))
    shares: Array = counts / counts.sum(axis=1, keepdims=True)
    return shares


def _turns(labels: Array) -> Array:
    """Each text's rank in a round robin over the fixes, newest first.

    Under a limit on the rank, rare fixes keep all their texts, and recent ones are not left out.
    """
    rank = ranks_within(labels, -np.arange(len(labels)))
    return np.argsort(np.argsort(rank, kind="stable"))
