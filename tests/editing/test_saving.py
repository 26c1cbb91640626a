"""A save among crashes, failures and other writers."""

import errno
import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import replace

from afp_engine import InputError
from afp_engine.editing import Clash, Edits, Revert, Subject, saving
from afp_engine.learning.learned_file import sole_writer
from tests.editing.desk import Desk, picture

OPERATIONS = {
    "steps and title": lambda d: d.setting(
        "fix vpn", title="New", markdown="![](a.png)", pictures={"a.png": picture()}
    ),
    "first steps": lambda d: d.setting("fix restart", markdown="New"),
    "rename a fix": lambda d: d.renaming("fix restart", "again"),
    "merge questions": lambda d: d.merging("question on_campus", "in_office"),
    "rename an answer": lambda d: d.setting(
        "question system", answers=["Windows", "Mac", "Unix"], former_answers={"Linux": "Unix"}
    ),
    "revert a rename": lambda d: Revert(d.save(d.renaming("question in_office", "here")).id),
    "revert a merge": lambda d: Revert(d.save(d.merging("question in_office", "on_campus")).id),
}


class Crash(BaseException):
    """Nothing catches it, as nothing runs after a kill."""


def meaning(desk):
    knowledge = desk.knowledge
    fixes = [replace(fix, article="") for fix in knowledge.recommendations.values()]
    return fixes, knowledge.questions, knowledge.notices, list(knowledge.cases)


def fail_at(monkeypatch, number, error):
    """Of the renames, the deletions and the confirmation, counted together."""
    calls = itertools.count()

    def failing(function):
        def call(*arguments):
            if next(calls) == number:
                raise error
            return function(*arguments)

        return call

    monkeypatch.setattr(saving, "_write", failing(saving._write))
    monkeypatch.setattr(Edits, "confirm", failing(Edits.confirm))


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_a_crash_at_any_write_leaves_the_old_or_the_new_and_a_true_record(
    desk, tmp_path, monkeypatch, operation
):
    prepared, old = operation(desk), meaning(desk)
    desk.save(prepared)
    new = meaning(desk)
    assert new != old
    for number in itertools.count():
        desk = Desk(tmp_path / str(number), desk.edits)
        prepared, earlier = operation(desk), desk.edits.history(desk.folder)
        with monkeypatch.context() as patch:
            fail_at(patch, number, Crash)
            try:
                desk.save(prepared)
                break
            except Crash:
                assert (now := meaning(desk)) in (old, new)
        assert "may not have been made" in desk.edits.history(desk.folder)[0].summary
        desk.set("wording welcome", text="Hi")
        history = desk.edits.history(desk.folder)
        assert len(history) == len(earlier) + 1 + (now == new)
        assert all(edit.is_confirmed and "interrupted" not in edit.summary for edit in history)
    assert number >= 2


@pytest.mark.parametrize("number", range(7))
def test_a_failed_write_or_record_is_rolled_back(desk, monkeypatch, number):
    operation, before = OPERATIONS["steps and title"](desk), desk.files()
    fail_at(monkeypatch, number, RuntimeError)
    with pytest.raises(RuntimeError):
        desk.save(operation)
    assert (desk.files(), desk.edits.history(desk.folder)) == (before, [])


def test_a_full_disk_gets_a_message(desk, monkeypatch):
    def write_bytes(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    with pytest.raises(InputError, match="No space left"):
        desk.set("fix call", title="Ring us")


@pytest.mark.parametrize(("theirs", "clashes"), [("Restart it", False), ("Call us", True)])
def test_a_hand_edit_during_a_save_is_not_overwritten(desk, monkeypatch, theirs, clashes):
    plan, plans = saving.plan, itertools.count()

    def overtaken(*arguments):
        change = plan(*arguments)
        if not next(plans):
            desk.by_hand("recommendations.yml", theirs, "By hand")
        return change

    monkeypatch.setattr(saving, "plan", overtaken)
    with pytest.raises(Clash) if clashes else sole_writer(desk.folder):
        desk.set("fix call", title="Mine")
    text = desk.text("recommendations.yml")
    assert "By hand" in text and ("Mine" in text) != clashes
    assert len(desk.edits.history(desk.folder)) == (not clashes)


def test_colleagues_who_save_at_once_lose_nothing(tmp_path, either_engine):
    desk = Desk(tmp_path / "kb", Edits(either_engine))
    additions = [desk.setting("fix", title=f"Fix {number}") for number in range(6)]
    rivals = [desk.setting("fix call", title=f"Call {number}") for number in range(3)]
    with ThreadPoolExecutor(9) as pool:
        errors = [
            job.exception() for job in [pool.submit(desk.save, o) for o in additions + rivals]
        ]
    assert [type(error) for error in errors if error] == [Clash, Clash]
    assert len(desk.knowledge.recommendations) == 10
    history = desk.edits.history(desk.folder)
    assert [edit.person for edit in history] == ["editor"] * 7
    assert desk.edits.history(desk.folder, limit=2, skip=1) == history[1:3]
    desk.revert(*desk.edits.history(desk.folder, Subject("fix", "fix_3")))
    assert "fix_3" not in desk.knowledge.recommendations


def test_a_save_waits_for_another_process_until_that_dies(desk):
    hold = (
        "import fcntl, sys; fcntl.flock(f := open(sys.argv[1], 'w'), 2); print(flush=True); input()"
    )
    command = [sys.executable, "-c", hold, desk.folder / ".afp-editing.lock"]
    with (
        ThreadPoolExecutor() as pool,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder,
    ):
        holder.stdout.readline()
        job = pool.submit(desk.set, "fix call", title="Ring us")
        with pytest.raises(TimeoutError):
            job.result(0.3)
        holder.kill()
        assert job.result().id
