"""Past cases in memory, compact enough for millions."""

from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from xxhash import xxh3_64_intdigest

from afp_engine.errors import InputError, quoted, suggest
from afp_engine.knowledge.questions import Question, Value, fold
from afp_engine.knowledge.recommendations import Recommendation

_NOT_RECORDED = ("", "unknown", "n/a", "#n/a", "na", "null", "nan", "?", "-")


class Case(NamedTuple):
    recommendation: str
    description: str
    answers: dict[str, Value]
    initial: list[str]


class Ragged(NamedTuple):
    """Lists of integers laid end to end: list i is `codes[starts[i]:starts[i + 1]]`."""

    starts: NDArray[np.int64]
    codes: NDArray[np.int32]

    def row(self, index: int) -> list[int]:
        return list(self.codes[self.starts[index] : self.starts[index + 1]])

    def rows_of(self, entries: NDArray[Any]) -> NDArray[Any]:
        """For each position in `codes`, the index of the list that it belongs to."""
        rows: NDArray[Any] = np.searchsorted(self.starts, entries, side="right") - 1
        return rows

    def take(self, rows: NDArray[Any]) -> Ragged:
        lengths = np.diff(self.starts)[rows]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        shift = np.repeat(self.starts[rows] - starts[:-1], lengths)
        positions: NDArray[Any] = shift + np.arange(starts[-1])
        return Ragged(starts, self.codes[positions])


@dataclass(frozen=True)
class Cases:
    recommendations: Sequence[str]
    labels: NDArray[np.int32]
    """Each case's position in `recommendations`."""
    descriptions: Sequence[str]
    facts: Sequence[tuple[str, Value] | None]
    """The (question, answer) that each code stands for. Code 0 is a blank."""
    answers: Ragged
    initial: Ragged
    ignored_columns: Sequence[str] = ()
    """A table's columns that are not questions, such as a ticket's id."""
    skipped: Sequence[tuple[str, str]] = ()
    """The learned cases whose fix is gone: each one's name, and that fix."""

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, index: int) -> Case:
        answers, initial = (
            dict(filter(None, (self.facts[code] for code in codes.row(index))))
            for codes in (self.answers, self.initial)
        )
        recommendation = self.recommendations[self.labels[index]]
        return Case(recommendation, self.descriptions[index], answers, list(initial))

    def take(self, rows: NDArray[Any]) -> Cases:
        return Cases(
            self.recommendations,
            self.labels[rows],
            [self.descriptions[row] for row in rows],
            self.facts,
            self.answers.take(rows),
            self.initial.take(rows),
        )

    def hashes(self) -> NDArray[np.uint64]:
        """A hash of each case's description and answers, shape (cases,).

        Duplicates get distinct hashes.
        """
        of_facts = _hashes(map(repr, self.facts))
        of_facts[0] = 0
        content = _hashes(self.descriptions)
        # The factor tells what was volunteered from what was only answered. Sums wrap around.
        for factor, lists in ((1, self.answers), (3, self.initial)):
            sums = np.cumulative_sum(of_facts[lists.codes] * factor, include_initial=True)
            content += np.diff(sums[lists.starts])
        twins = ranks_within(content, np.arange(len(self)))
        return _hashes(map(repr, zip(content.tolist(), twins.tolist(), strict=True)))

    def among(self, fixes: NDArray[Any]) -> Cases:
        """Only the cases of the fixes at these sorted positions, with labels renumbered."""
        if len(fixes) == len(self.recommendations):
            return self
        kept = self.take(np.flatnonzero(np.isin(self.labels, fixes)))
        ids = [self.recommendations[y] for y in fixes]
        labels = np.searchsorted(fixes, kept.labels).astype(np.int32)
        return replace(kept, recommendations=ids, labels=labels)


class Names:
    """Finds an id from the way that a spreadsheet spells it."""

    def __init__(self, kind: str, ids: Iterable[str]) -> None:
        self._kind = kind
        self._exact = dict.fromkeys(ids)
        self._folded: dict[str, list[str]] = {}
        for id in self._exact:
            self._folded.setdefault(fold(id), []).append(id)

    def get(self, name: str) -> str | None:
        if name in self._exact:
            return name
        return matches[0] if len(matches := self._folded.get(fold(name), [])) == 1 else None

    def find(self, name: str) -> str:
        if (id := self.get(name)) is None:
            raise InputError(f"unknown {self._kind} {quoted(name)}", suggest(name, self._exact))
        return id

    def resembles(self, name: str) -> bool:
        """Whether a name is one of the ids, or so near one that it is probably a typo."""
        name = fold(name)
        return any(
            # Allow one typo for every four letters, or one name making up most of the other.
            OSA.distance(name, id) <= max(len(id) // 4, 1)
            or ((name in id or id in name) and OSA.normalized_similarity(name, id) >= 0.6)
            for id in self._folded
        )


class _FactCodes(dict[tuple[str, Any], int]):
    """(question, answer) as written → a code. Each spelling is validated once, not once a case."""

    def __init__(self, questions: Mapping[str, Question], retired: Collection[str]) -> None:
        self.questions, self._retired = questions, retired
        self.names = Names("question", questions)
        self.facts: list[tuple[str, Value] | None] = [None]
        self.former: set[int] = set()
        """The codes of answers that are written under a question's former id."""
        self._stale: set[tuple[str, Any]] = set()

    def __missing__(self, written: tuple[str, Any]) -> int:
        if written[0] in self._retired:
            return 0
        name, raw = self.names.find(written[0]), written[1]
        if (question := self.questions[name]).withdrawn:
            return self.setdefault(written, 0)
        try:
            self.facts.append((question.id, question.parse("" if raw is None else raw)))
        except InputError:
            if raw is not None and fold(str(raw)) not in _NOT_RECORDED:
                raise
            return self.setdefault(written, 0)
        self[written] = code = len(self.facts) - 1
        if name != question.id:
            self.former.add(code)
        return code

    def fits(self, written: tuple[str, Any]) -> bool:
        if written not in self._stale:
            try:
                self[written]
            except InputError:
                self._stale.add(written)
        return written not in self._stale

    def by_question(self, codes: Iterable[int]) -> dict[str, int]:
        """One code for each question. If two questions were merged, the one that was kept wins."""
        chosen: dict[str, int] = {}
        for code in sorted(codes, key=self.former.__contains__):
            if fact := self.facts[code]:
                chosen.setdefault(fact[0], code)
        return chosen


class CasesBuilder:
    """Validates and collects cases, one at a time. The caller adds the file and line to its errors."""

    def __init__(
        self,
        questions: Mapping[str, Question],
        recommendations: Mapping[str, Recommendation],
        retired: Collection[str] = (),
    ) -> None:
        """Questions and fixes may also be listed under their former ids.

        Answers to `retired` and withdrawn questions are ignored.
        """
        self.retired = retired
        self._ids = list(dict.fromkeys(fix.id for fix in recommendations.values()))
        places = {id: position for position, id in enumerate(self._ids)}
        self._positions = {name: places[fix.id] for name, fix in recommendations.items()}
        self._recommendations = Names("recommendation", self._positions)
        self._codes = _FactCodes(questions, retired)
        self.questions = self._codes.names
        self.numeric = [id for id, question in questions.items() if question.unit]
        self.ignored_columns: list[str] = []
        self._skipped: list[tuple[str, str]] = []
        self._labels = array("i")
        self._descriptions: list[str] = []
        self._answers, self._answer_starts = array("i"), array("q", [0])
        self._initial, self._initial_starts = array("i"), array("q", [0])

    def add(
        self,
        recommendation: str,
        description: str,
        answers: Mapping[str, Any],
        initial: Iterable[str] = (),
    ) -> None:
        if not recommendation:
            raise InputError("this case has no recommendation", "Fill it in, or remove the case.")
        self._labels.append(self._positions[self._recommendations.find(recommendation)])
        self._descriptions.append(description.strip())
        codes = list(map(self._codes.__getitem__, answers.items()))
        if self._codes.former and not self._codes.former.isdisjoint(codes):
            codes = list(self._codes.by_question(codes).values())
        self._answers.extend(codes)
        self._answer_starts.append(len(self._answers))
        if names := [self.questions.find(name) for name in initial if name not in self.retired]:
            answered = self._codes.by_question(codes)
            for id, name in {self._codes.questions[name].id: name for name in names}.items():
                is_silent = id not in answers and name not in answers
                default = self._codes.questions[id].unrecorded if is_silent else None
                self._initial.append(answered.get(id) or self._codes[id, default])
        self._initial_starts.append(len(self._initial))

    def add_learned(
        self,
        name: str,
        recommendation: str,
        description: str,
        answers: Mapping[str, Any],
        initial: Iterable[str],
    ) -> None:
        """Adds a learned case.

        What no longer fits was deleted since, so it is skipped and not an error.
        """
        if self._recommendations.get(recommendation) is None:
            self._skipped.append((name, recommendation))
            return
        valid = dict(filter(self._codes.fits, answers.items()))
        said = [
            id for id in initial if id in valid or (id not in answers and self.questions.get(id))
        ]
        self.add(recommendation, description, valid, said)

    def build(self) -> Cases:
        return Cases(
            self._ids,
            np.asarray(self._labels),
            self._descriptions,
            self._codes.facts,
            Ragged(np.asarray(self._answer_starts), np.asarray(self._answers)),
            Ragged(np.asarray(self._initial_starts), np.asarray(self._initial)),
            self.ignored_columns,
            self._skipped,
        )


def _hashes(texts: Iterable[str]) -> NDArray[np.uint64]:
    digests = (xxh3_64_intdigest(text.encode(errors="replace")) for text in texts)
    return np.fromiter(digests, dtype=np.uint64)


def ranks_within(labels: NDArray[Any], keys: NDArray[Any]) -> NDArray[np.int64]:
    """Each row's rank by `keys` among the rows with the same label, from 0. All have shape (rows,)."""
    order = np.lexsort((keys, labels))
    ranks = np.empty(len(labels), dtype=np.int64)
    ranks[order] = np.arange(len(labels)) - np.searchsorted(labels[order], labels[order])
    return ranks
