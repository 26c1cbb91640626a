"""The owner's conversation tests, which a change must get past to be saved."""

from pathlib import Path
from typing import NamedTuple

from afp_engine import Helpdesk, InputError, progress
from afp_engine.editing import Change, drafted
from afp_engine.evaluation.scripts import parsing
from afp_engine.evaluation.scripts.parsing import Script
from afp_engine.evaluation.scripts.running import Outcome, run_script
from afp_engine.knowledge import KnowledgeBase


class Verdict(NamedTuple):
    passed: int = 0
    failed_already: int = 0
    broken: tuple[Outcome, ...] = ()
    """Tests that pass without the change, and fail with it."""
    unreadable: tuple[InputError, ...] = ()
    """Why files of tests that load without the change do not load with it."""

    @property
    def holds(self) -> bool:
        return bool(self.broken or self.unreadable)


def find_tests(knowledge: KnowledgeBase) -> tuple[dict[Path, list[Script]], list[Path]]:
    """The tests of each file, and the files that cannot be loaded as things are.

    They are the project's that has the knowledge base in its data/, or else those of `afp test`.
    """
    places = (knowledge.folder.resolve().parent.parent, Path.cwd())
    folders = [path for place in places if (path := place / parsing.DEFAULT_FOLDER).is_dir()]
    tests, skipped = {}, []
    for file in parsing.find_files(folders[:1]):
        try:
            tests[file] = parsing.read_scripts(file, knowledge)
        except InputError:
            skipped.append(file)
    return tests, skipped


def judge(knowledge: KnowledgeBase, change: Change, tests: dict[Path, list[Script]]) -> Verdict:
    progress.report("Fitting the bot to your change")
    scripts, unreadable = [], []
    with drafted(knowledge.folder, change) as folder:
        draft = Helpdesk.load(folder)
        for file in tests:
            try:
                scripts += parsing.read_scripts(file, draft.knowledge)
            except InputError as error:
                unreadable.append(error)
        failed = _failures(scripts, draft, "Running the conversation tests")
    names = {_name(outcome.script) for outcome in failed}
    # Read again, since a rename gives the same test other ids.
    originals = [script for each in tests.values() for script in each if _name(script) in names]
    already = set()
    if originals:
        before = _failures(originals, Helpdesk(knowledge), "Checking which failed already")
        already = {_name(outcome.script) for outcome in before}
    broken = tuple(outcome for outcome in failed if _name(outcome.script) not in already)
    return Verdict(len(scripts) - len(failed), len(already), broken, tuple(unreadable))


def _failures(scripts: list[Script], desk: Helpdesk, activity: str) -> list[Outcome]:
    outcomes = (run_script(s, desk.conversation(), desk) for s in progress.track(scripts, activity))
    return [outcome for outcome in outcomes if outcome.failure]


def _name(script: Script) -> tuple[Path, str]:
    return script.file, script.name
