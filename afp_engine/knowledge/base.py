"""A knowledge-base folder."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from afp_engine import cache
from afp_engine.errors import InputError
from afp_engine.knowledge.case_files import MAX_JSONL_MEGABYTES, SUFFIXES, read_cases
from afp_engine.knowledge.cases import Cases
from afp_engine.knowledge.files import require_readable
from afp_engine.knowledge.ledger import Ledger
from afp_engine.knowledge.notices import NOTICES_FILE, Notice, read_notices
from afp_engine.knowledge.questions import Question, find_area, find_question, read_questions
from afp_engine.knowledge.recommendations import Recommendation, read_recommendations
from afp_engine.knowledge.settings import Settings, read_settings

LEARNED_FILE = "learned.jsonl"
_YAML_FILES = ("questions", "recommendations", "settings", "wording", "notices")


@dataclass(frozen=True)
class KnowledgeBase:
    folder: Path
    questions: dict[str, Question]
    recommendations: dict[str, Recommendation]
    settings: Settings
    case_files: tuple[Path, ...]
    """The owner's cases, then those that `afp learn` added."""
    digest: str
    """A hash of the questions, recommendations, articles and cases."""
    notices: dict[str, Notice] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: str | Path) -> KnowledgeBase:
        """Validate the YAML files. Cases are read on first use, which a cached fit spares."""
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
        notices = read_notices(folder / NOTICES_FILE, questions)
        settings = read_settings(folder / "settings.yml")
        case_files = tuple(
            path for path in (find_cases(folder), folder / LEARNED_FILE) if path and path.exists()
        )
        for path in case_files:
            require_readable(path, megabytes=MAX_JSONL_MEGABYTES)
        articles = (fix.markdown for fix in recommendations.values() if fix.article)
        digest = cache.digest(*files, *case_files, *articles)
        return cls(folder, questions, recommendations, settings, case_files, digest, notices)

    def question(self, id: str) -> Question:
        return find_question(id, self.questions)

    @cached_property
    def area(self) -> Question | None:
        """The choice that divides the questions into problem areas, if there is one."""
        area = find_area(self.questions)
        if area and area.next:
            # Every opening is read as one of the areas, so a choice between charts must cover all fixes.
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
        return self.read_cases(*self.case_files)

    def read_cases(self, *paths: Path) -> Cases:
        return read_cases(paths, self.questions, self.recommendations, self._retired)

    @cached_property
    def _retired(self) -> set[str]:
        """Imported questions that the owner has deleted since. Their columns are no typos."""
        return {*Ledger.read(self.folder).written} - self.questions.keys()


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
    """An optional file under a near name would be ignored without a word."""
    for name in _YAML_FILES:
        if (near := folder / f"{name}.yaml").exists():
            raise InputError("this file would be ignored", f"Rename it to {name}.yml.", file=near)
