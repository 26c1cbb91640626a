"""`afp sync` against the stand-ins."""

import contextlib
import json
import subprocess
import time
from pathlib import Path

import pytest

from afp_engine import InputError, SetupError
from afp_engine.knowledge import KnowledgeBase, ledger
from afp_server.settings import connectors
from afp_server.tickets.sync import archive, pulling, run
from tests.handoff.stand_ins.base import AGENT, CUSTOMER, Failure
from tests.handoff.stand_ins.jira import Jira
from tests.handoff.stand_ins.servicenow import ServiceNow
from tests.handoff.stand_ins.zendesk import Zendesk
from tests.mining.exports import imported, rows, save
from tests.support import AFP, afp

one_service = pytest.mark.parametrize("desk", [Zendesk], indirect=True)


@pytest.fixture(params=[Zendesk, Jira, ServiceNow])
def desk(request):
    with contextlib.closing(request.param()) as desk:
        yield desk
    assert desk.faults == []


@pytest.fixture
def kb(tmp_path):
    return tmp_path / "kb"


@pytest.fixture
def sync(desk, kb, tmp_path):
    (settings,) = connectors.read(desk.environment)
    return lambda **options: run.sync(settings, kb, tmp_path / ".afp", most_questions=0, **options)


def solve(desk, each, seed=0, **more):
    return [desk.add_solved(*row[:4], **more) for row in rows(each, seed)]


def threads(result):
    return list(map(json.loads, Path(result.threads).read_text().splitlines()))


def cases(kb):
    return KnowledgeBase.read(kb).cases.descriptions


def test_a_first_run_and_then_only_what_is_new(desk, sync, kb):
    first, *_ = solve(desk, 2, replies=["Since when?"])
    solve(desk, 1, seed=3, days_ago=400)
    desk.add_solved("[HD-1] Help", "Reference:\n  HD-1\n\n[AFP ticket HD-1]", "printer_jam", "Done")
    desk.reopen(desk.add_solved("Still open", "The screen flickers.", "screen", "Looked at it"))
    desk.failures.append(Failure("429", desk.READ_COMMENTS, seconds=1))
    began, result = time.monotonic(), sync()
    assert time.monotonic() - began >= 1
    assert (result.solved, result.filed_by_the_bot, result.imported.cases) == (9, 1, 8)
    assert set(KnowledgeBase.read(kb).recommendations) == {row[2] for row in rows(1)}
    subject, description, category, notes, *_ = rows(1)[0]
    thread = threads(result)[0]
    assert [thread[key] for key in ("subject", "category", "resolution")] == [
        subject,
        category,
        notes,
    ]
    assert thread["messages"][:2] == [
        {"author": "customer", "body": description, "private": False},
        {"author": "agent", "body": "Since when?", "private": False},
    ]

    desk.requests.clear()
    desk.tickets(first)[0].description = "It was reworded, and solved again."
    solve(desk, 1, seed=1)
    solve(desk, 1, seed=2, days_ago=30)
    result = sync()
    assert (result.synced_before, result.imported.cases, len(cases(kb))) == (8, 4, 12)
    assert desk.count(desk.READ_COMMENTS) <= 4 * 2
    assert (sync().imported, len(threads(result))) == (None, 12)


def test_what_is_stored_is_masked_and_notes_stay_with_the_team(desk, sync, kb, tmp_path):
    solve(desk, 2)
    private = "Write to user@example.com or call +44 20 7946 0958. My password is Tr0ub4dor&3x"
    reference = desk.add_solved("Cannot print", private, "printer_jam", "Kicked the zanzibar unit")
    desk.reply(reference, f"Internal: the gearbox again. {private}", public=False)
    result = sync(by_category=False)
    stored = "".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file())
    assert not any(secret in stored for secret in ("user@example.com", "7946", "Tr0ub4dor"))
    assert [m["private"] for m in threads(result)[-1]["messages"] if "gearbox" in m["body"]] == [
        True
    ]
    fixes = KnowledgeBase.read(kb).recommendations.values()
    shown = f"{[(fix.id, fix.title, fix.text, fix.examples) for fix in fixes]} {cases(kb)}"
    assert "zanzibar" not in shown and "gearbox" not in shown
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    staged = subprocess.check_output(["git", "add", "-An"], cwd=tmp_path, text=True)
    assert "kb/cases.csv" in staged and ".afp" not in staged


@one_service
def test_questions_are_mined_from_the_pulled_comments(desk, kb, tmp_path):
    for hour in range(6):
        fix, answer = (("add_paper", "yes"), ("new_driver", "no"))[hour % 2]
        reference = desk.add_solved("No printing", f"It stopped at {hour // 2 + 1} pm.", fix, "")
        desk.reply(reference, "Is the zebra firmware on it?", public=False)
        for author, text in ((AGENT, "Is the paper tray empty?"), (CUSTOMER, answer)):
            desk.reply(reference, text, author=author)
    (settings,) = connectors.read(desk.environment)
    report = run.sync(settings, kb, tmp_path / ".afp").imported
    assert [(f.ask, f.asked) for f in report.findings] == [("Is the paper tray empty?", 6)]
    stored = KnowledgeBase.read(kb).cases
    assert {(stored[n].recommendation, *stored[n].answers.values()) for n in range(6)} == {
        ("add_paper", "yes"),
        ("new_driver", "no"),
    }


def test_a_missing_permission_is_named(desk, sync, kb):
    solve(desk, 1)
    desk.denied.add("search")
    with pytest.raises(SetupError, match=r"lacks permission to .*search"):
        sync()
    assert not kb.exists()


@one_service
def test_a_run_that_fails_is_taken_up_where_it_stopped(desk, sync, kb, tmp_path, monkeypatch):
    monkeypatch.setattr(pulling, "SAVED_EVERY", 4)
    monkeypatch.setattr(pulling, "ATTEMPTS", 1)
    last = desk.tickets(solve(desk, 2)[-1])[0]
    desk.failures.append(Failure("503", f"/{last.id}/comments"))
    with pytest.raises(SetupError, match="503"):
        sync()
    (file,) = tmp_path.glob(".afp/threads/*.jsonl")
    file.write_text(file.read_text() + '{"id": "cut off')
    desk.requests.clear()
    assert (len(threads(sync())), len(cases(kb)), desk.count(desk.READ_COMMENTS)) == (8, 8, 4)


@one_service
def test_a_run_that_ends_after_the_import_doubles_nothing(desk, sync, kb, monkeypatch):
    solve(desk, 2)
    desk.add_solved(
        "Printer", "Customer One says that the tray is stuck.", "printer_jam", "Freed the tray"
    )
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(run, "replace_file", lambda *_: 1 / 0)
        sync()
    assert (sync().imported.cases, len(cases(kb)), sync().imported) == (0, 9, None)


@one_service
def test_a_ticket_that_is_deleted_meanwhile_is_passed_over(desk, sync, monkeypatch):
    reference, *_ = solve(desk, 2)
    fetch = pulling.Puller.fetch
    monkeypatch.setattr(pulling.Puller, "fetch", lambda *a: desk.delete(reference) or fetch(*a))
    assert sync().imported.cases == 7


@one_service
def test_an_imported_knowledge_base_keeps_its_columns(desk, sync, kb, tmp_path):
    imported(save(tmp_path / "tickets.csv", rows(2)), kb, ask=("Site",))
    columns = ledger.Ledger.read(kb).columns
    solve(desk, 1, seed=1)
    report = sync().imported
    assert (report.cases, report.recommendations) == (4, [])
    assert ledger.Ledger.read(kb).columns == columns


@one_service
def test_too_few_tickets_are_explained(desk, sync, kb):
    with pytest.raises(InputError, match="--since"):
        sync()
    desk.add_solved("Jam", "The printer is jammed.", "printer_jam", "Cleared the tray")
    with pytest.raises(InputError, match=r"^fewer than two labels.*--since"):
        sync()


@one_service
def test_two_runs_do_not_overlap(desk, sync, tmp_path):
    with archive.opened(tmp_path / ".afp", desk.url), pytest.raises(SetupError, match="running"):
        sync()


@one_service
def test_the_command_after_it_was_killed(desk, kb, tmp_path, monkeypatch):
    command = ["sync", "--out", kb, "--questions", "0"]
    unset = afp(*command, cwd=tmp_path)
    assert unset.returncode == 2 and "AFP_ZENDESK_URL" in unset.stderr
    for name, value in desk.environment.items():
        monkeypatch.setenv(name, value)
    solve(desk, 2)
    desk.failures.append(Failure("stall after", desk.READ_COMMENTS, seconds=60))
    with subprocess.Popen([*AFP, *command], cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        while desk.failures and process.poll() is None:
            time.sleep(0.05)
        process.kill()
    result = afp(*command, "--json", cwd=tmp_path)
    assert json.loads(result.stdout)["imported"]["cases"] == len(cases(kb)) == 8
    assert "Reading their comments" in result.stderr
    assert "8 synced before\nNothing is new" in afp(*command, cwd=tmp_path).stdout
