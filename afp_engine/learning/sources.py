"""Where cases to learn come from: a file of resolved cases, or reviewed outcomes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, takewhile
from pathlib import Path

import msgspec
from msgspec.structs import replace

from afp_engine import cache
from afp_engine.errors import InputError
from afp_engine.knowledge import KnowledgeBase, Value
from afp_engine.knowledge.base import LEARNED_FILE
from afp_engine.knowledge.case_files import SUFFIXES
from afp_engine.knowledge.files import require_readable
from afp_engine.learning.learned_file import CaseLine, case_in, line_of, read_lines
from afp_engine.store.outcomes import Outcome, ResolvedCase

MAX_MEGABYTES = 100

Changes = dict[str, CaseLine | None]
"""Id → the line that learned.jsonl should have for it, or None for no line."""
type _Content = tuple[str, tuple[tuple[str, Value], ...], tuple[str, ...]]
"""A case's fix, answers and initial questions."""


def from_file(path: Path, knowledge: KnowledgeBase) -> Changes:
    """An id comes from a case's content, and from how many like it stand above it. So three that
    look the same are three cases, and neither the same file nor a longer export repeats them.
    One that was learned before its fix or a question was renamed keeps the id that it got then.
    """
    require_readable(path, megabytes=MAX_MEGABYTES, fix="Split it, or add it to your cases file.")
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(
            "cases cannot be read from this format",
            f"Save them as {', '.join(SUFFIXES)}.",
            file=path,
        )
    if any(path.samefile(own) for own in knowledge.case_files):
        raise InputError("the bot has these cases already", "Name a file of new ones.", file=path)
    cases = knowledge.read_cases(path)
    is_lines = path.suffix.lower() == ".jsonl"
    given = [line.id for line in read_lines(path)] if is_lines else [None] * len(cases)
    descriptions = _anonymised(cases.descriptions, knowledge)
    spellings = _earlier_spellings(
        learned := read_lines(knowledge.folder / LEARNED_FILE), knowledge
    )
    present = {line.id for line in learned}
    unused: dict[str, Iterator[str]] = {}
    changes: Changes = {}
    for row, own_id in enumerate(given):
        case = ResolvedCase(*cases[row])
        if (stem := _stem(own_id, case.description, _content(case))) not in unused:
            stems = (_stem(own_id, case.description, old) for old in spellings[_content(case)])
            taken = [id for old in stems for id in takewhile(present.__contains__, _numbered(old))]
            unused[stem] = chain(taken, _numbered(stem))
        id = next(unused[stem])
        changes[id] = line_of(id, replace(case, description=descriptions[row]))
    return changes


def from_reviews(outcomes: Iterable[Outcome], knowledge: KnowledgeBase) -> Changes:
    """Leaves out an accepted outcome whose fix the knowledge base no longer has."""
    changes: Changes = {}
    cases = {
        outcome.id: outcome.review.approved if outcome.review else None for outcome in outcomes
    }
    descriptions = _anonymised(
        [case.description if case else "" for case in cases.values()], knowledge
    )
    present = {line.id: line for line in read_lines(knowledge.folder / LEARNED_FILE)}
    for (name, case), description in zip(cases.items(), descriptions, strict=True):
        if case is None:
            changes[name] = None
        elif case.recommendation in knowledge.fixes_by_any_id:
            case = _as_of_today(replace(case, description=description), knowledge)
            written = case_in(present[name]) if name in present else None
            is_same = written and _as_of_today(written, knowledge) == case
            changes[name] = present[name] if is_same else line_of(name, case)
    return changes


def _as_of_today(case: ResolvedCase, knowledge: KnowledgeBase) -> ResolvedCase:
    answers = knowledge.valid_answers(case.answers)
    # One that is listed without an answer stands for its `unrecorded`.
    initial = dict.fromkeys(
        id
        for name in case.initial
        if (id := knowledge.question_id(name)) in answers
        or (name not in case.answers and id in knowledge.questions)
    )
    return ResolvedCase(
        knowledge.fix_id(case.recommendation), case.description, answers, [*initial]
    )


def _content(case: ResolvedCase) -> _Content:
    return case.recommendation, tuple(sorted(case.answers.items())), tuple(sorted(case.initial))


def _earlier_spellings(
    learned: Iterable[CaseLine], knowledge: KnowledgeBase
) -> defaultdict[_Content, dict[_Content, None]]:
    """A case as it reads today → how it was written when learned, if an edit has changed that."""
    spellings = defaultdict[_Content, dict[_Content, None]](dict)
    for case in filter(None, map(case_in, learned)):
        if (today := _content(_as_of_today(case, knowledge))) != _content(case):
            spellings[today][_content(case)] = None
    return spellings


def _stem(own_id: str | None, description: str, content: _Content) -> str:
    fix, answers, initial = content
    key = cache.digest(msgspec.json.encode([own_id, fix, description, answers, initial]))
    return f"{own_id or 'file'}-{key[:16]}"


def _numbered(stem: str) -> Iterator[str]:
    return (f"{stem}-{number}" for number in count(1))


def _anonymised(descriptions: Sequence[str], knowledge: KnowledgeBase) -> Sequence[str]:
    if not any(descriptions):
        return descriptions
    # Imported late, since its dictionary takes a while to load.
    from afp_engine.language.facts.zero_shot import ZeroShotMatcher
    from afp_engine.language.people import People

    # How the stored cases use a word helps to tell a product from a person.
    texts = [*knowledge.cases.descriptions, *descriptions]
    return People((), texts, ZeroShotMatcher(knowledge.settings)).anonymise(descriptions)
