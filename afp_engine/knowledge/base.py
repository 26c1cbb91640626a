"""A knowledge-base folder."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from afp_engine import cache
from afp_engine.errors import InputError
from afp_engine.knowledge.case_files import MAX_JSONL_MEGABYTES, SUFFIXES, read_cases
from afp_engine.knowledge.cases import Cases, CasesBuilder
from afp_engine.knowledge.files import require_readable
from afp_engine.knowledge.former_ids import by_any_id
from afp_engine.knowledge.ledger import Ledger
from afp_engine.knowledge.notices import NOTICES_FILE, Notice, read_notices
from afp_engine.knowledge.questions import (
    Question,
    Value,
    find_area,
    find_question,
    in_use,
    read_questions,
)
from afp_engine.knowledge.recommendations import Recommendation, read_recommendations
from afp_engine.knowledge.settings import Settings, read_settings

LEARNED_FILE = "learned.jsonl"
_YAML_FILES = ("questions", "recommendations", "settings", "wording", "notices")


@dataclass(frozen=True)
class KnowledgeBase:
    folder: Path
    questions: dict[str, Question]
    """Those that may be asked. `all_questions` has the withdrawn ones too."""
    recommendations: dict[str, Recommendation]
    settings: Settings
    case_files: tuple[Path, ...]
    """The owner's cases, then those that `afp learn` added."""
    digest: str
    """A hash of the questions, recommendations, articles and cases."""
    notices: dict[str, Notice] = field(default_factory=dict)
    all_questions: dict[str, Question] = field(default_factory=dict)
    """All questions, including the withdrawn ones."""

    @classmethod
    def read(cls, folder: str | Path) -> KnowledgeBase:
        """Reads and validates the YAML files.

        Cases are read on first use, so a cached fit skips them.
        """
        folder = Path(folder)
        if not folder.is_dir():
            raise InputError(
                "there is no knowledge base here",
                "Name its folder with --kb, or start one with `afp init DIR`.",
                file=folder,
            )
        _reject_misnamed(folder)
        files = [folder / "questions.yml", folder / "recommendations.yml"]
        questions = read_questions(files[0])
        recommendations = read_recommendations(files[1], questions)
        questions, recommendations = _linked(questions, recommendations)
        notices = read_notices(folder / NOTICES_FILE, questions)
        settings = read_settings(folder / "settings.yml")
        case_files = tuple(
            path for path in (find_cases(folder), folder / LEARNED_FILE) if path and path.exists()
        )
        for path in case_files:
            require_readable(path, megabytes=MAX_JSONL_MEGABYTES)
        articles = (fix.markdown for fix in recommendations.values() if fix.article)
        digest = cache.digest(*files, *case_files, *articles)
        asked = in_use(questions)
        return cls(folder, asked, recommendations, settings, case_files, digest, notices, questions)

    def question(self, id: str) -> Question:
        """The question with this current or former id.

        Raises InputError if it is unknown or withdrawn.
        """
        if self.is_withdrawn(id):
            raise InputError(f"question '{id}' is withdrawn", "Leave it out, or bring it back.")
        return find_question(self.question_id(id), self.questions)

    def fix_id(self, id: str) -> str:
        """A fix's current id, given that or a former one. An unknown id is returned unchanged."""
        return self.fixes_by_any_id[id].id if id in self.fixes_by_any_id else id

    def question_id(self, id: str) -> str:
        """A question's current id, given that or a former one. An unknown id is returned unchanged."""
        return self.questions_by_any_id[id].id if id in self.questions_by_any_id else id

    def valid_answers(self, written: Mapping[str, object]) -> dict[str, Value]:
        """The answers under their current ids and names. Those that fit no question in use are
        dropped.

        If two questions were merged, the answer to the one that was kept wins.
        """
        valid: dict[str, Value] = {}
        for name, raw in written.items():
            if (id := self.question_id(name)) == name or id not in valid:
                with contextlib.suppress(KeyError, InputError):
                    valid[id] = self.questions[id].parse(raw)
        return valid

    def is_withdrawn(self, question: str) -> bool:
        return question in self.questions_by_any_id and self.questions_by_any_id[question].withdrawn

    @cached_property
    def fixes_by_any_id(self) -> dict[str, Recommendation]:
        """Each fix under its current and former ids. A new fix cannot have any of these ids."""
        return by_any_id(self.recommendations)

    @cached_property
    def questions_by_any_id(self) -> dict[str, Question]:
        """Each question, withdrawn or not, under its current and former ids."""
        return by_any_id(self.all_questions | self.questions)

    @cached_property
    def area(self) -> Question | None:
        """The choice that divides the questions into problem areas, if there is one."""
        area = find_area(self.questions)
        if area and area.next:
            # Every opening is assigned to an area, so a choice between flowcharts can be the area
            # only if the charts cover all fixes.
            ends = {route.fix for q in self.questions.values() for route in q.next.values()}
            if not all(fix.withdrawn or id in ends for id, fix in self.recommendations.items()):
                return None
        return area

    @cached_property
    def is_help_site(self) -> bool:
        """Whether users find its articles by their words and titles, and not by answering questions."""
        has_articles = any(fix.article for fix in self.recommendations.values())
        has_only_charts = all(question.next for question in self.questions.values())
        return has_articles and (self.settings.recognisable or has_only_charts)

    @cached_property
    def is_router(self) -> bool:
        """Whether it only decides which team gets a ticket, going by the user's own words."""
        all_escalate = all(fix.escalate for fix in self.recommendations.values())
        return all_escalate and not (self.settings.recognisable or self.questions)

    @cached_property
    def cases(self) -> Cases:
        return self.read_cases(*self.case_files, learned=self.folder / LEARNED_FILE)

    def read_cases(self, *paths: Path, learned: Path | None = None) -> Cases:
        """Reads case files. In the one that is `learned`, an unknown id is skipped and not an error."""
        builder = CasesBuilder(self.questions_by_any_id, self.fixes_by_any_id, self._retired)
        return read_cases(paths, builder, learned)

    @cached_property
    def _retired(self) -> set[str]:
        """Imported questions that the owner has since deleted, whose columns are therefore ignored."""
        return {*Ledger.read(self.folder).written} - self.questions_by_any_id.keys()


def _linked(
    questions: dict[str, Question], fixes: dict[str, Recommendation]
) -> tuple[dict[str, Question], dict[str, Recommendation]]:
    """Updates arrows to fixes' current ids, and drops withdrawn fixes' rules on withdrawn questions."""
    named = by_any_id(fixes)

    def redirected(question: Question) -> Question:
        routes = {
            answer: replace(route, fix=named[route.fix].id) if route.fix in named else route
            for answer, route in question.next.items()
        }
        return replace(question, next=routes)

    def unruled(fix: Recommendation) -> Recommendation:
        is_lapsed = any(questions[id].withdrawn for id in (*fix.only_if, *fix.always_if))
        return replace(fix, only_if={}, always_if={}) if is_lapsed else fix

    return (
        {id: redirected(question) for id, question in questions.items()},
        {id: unruled(fix) for id, fix in fixes.items()},
    )


def find_cases(folder: Path) -> Path | None:
    found = sorted(path for path in folder.iterdir() if path.stem.lower() == "cases")
    readable = [path for path in found if path.suffix.lower() in SUFFIXES]
    if len(readable) > 1:
        names = " and ".join(path.name for path in readable)
        raise InputError(f"both {names} hold cases", "Keep one of them here.", file=folder)
    if found and not readable:
        raise InputError(
            "cases cannot be read from this format",
            f"Save them as {', '.join(SUFFIXES)}.",
            file=found[0],
        )
    return readable[0] if readable else None


def _reject_misnamed(folder: Path) -> None:
    """Refuses an optional file with a slightly wrong name, which would otherwise be ignored."""
    for name in _YAML_FILES:
        if (near := folder / f"{name}.yaml").exists():
            raise InputError("this file would be ignored", f"Rename it to {name}.yml.", file=near)
