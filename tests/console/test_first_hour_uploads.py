"""What becomes of an upload, without a browser or a second process."""

import io
import os
import time
import zipfile
from functools import partial
from types import SimpleNamespace

import pytest

from afp_console.first_hour import choices
from afp_console.first_hour.importing import unpacking, workflow
from afp_console.jobs import Job
from afp_console.site import Site
from afp_engine import InputError
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.ledger import Columns
from afp_engine.mining import from_articles
from afp_engine.mining.dispatch import Options
from tests.services import eventually
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, store, write_kb

VPN = "# The VPN drops\n\nTurn off power saving for the network card, and connect again.\n"
WIFI = "# Wi-Fi is slow\n\nMove closer to the access point, and choose the 5 GHz network.\n"
MAIL = "# The mailbox is full\n\nEmpty the deleted items, and archive last year's messages.\n"


@pytest.fixture
def flow(tmp_path, engine, monkeypatch):
    monkeypatch.setattr(Job, "in_own_process", lambda _, call: call())
    monkeypatch.setattr(from_articles, "_build_index", lambda _: None)
    monkeypatch.setattr(workflow, "RELOAD_SECONDS", 0)
    kb = write_kb(tmp_path / "kb", LOGIN_QUESTIONS, LOGIN_CASES)
    live = SimpleNamespace(desk=SimpleNamespace(knowledge=KnowledgeBase.read(kb)))
    return workflow.Workflow(Site(live, engine, store()))


def finished(flow):
    while flow.job.status.activity:
        time.sleep(0.01)
    return flow.job.status


def send(flow, files):
    streams = [(n, io.BytesIO(c.encode() if isinstance(c, str) else c)) for n, c in files.items()]
    flow.receive("an upload", streams, "ada")
    return finished(flow)


def draft(flow, files):
    assert not send(flow, files).error
    flow.run(flow.upload.id, partial(choices.proposed, replaces=False))
    assert not finished(flow).error
    return flow.upload.draft


def accept(flow):
    flow.accept(flow.upload.id, flow.upload.draft.id, "ada")
    return finished(flow)


def add(flow, files):
    report = draft(flow, files).report
    assert not accept(flow).error
    return report.recommendations, report.changed, report.withdrawn


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return {"help.zip": content.getvalue()}


def leftovers():
    return list((store().folder / "uploads").iterdir())


def test_articles_that_are_uploaded_again_are_updated(flow):
    site = {"help/net/vpn.md": VPN, "help/net/wifi.md": WIFI}
    assert add(flow, zipped(site)) == (["the_vpn_drops", "wi_fi_is_slow"], [], [])
    # One file says nothing of the others, and another folder of the same name is another site.
    rewritten = "# The VPN drops\n\nInstall the new client from the portal instead.\n"
    assert add(flow, {"vpn.md": rewritten}) == ([], ["the_vpn_drops"], [])
    assert add(flow, {"help/mail.md": MAIL}) == (["the_mailbox_is_full"], [], [])
    assert add(flow, {"help/net/vpn.md": rewritten}) == ([], [], ["wi_fi_is_slow"])
    assert not leftovers()


def test_a_chart_that_is_uploaded_again_is_updated(flow):
    chart = "flowchart TD\n A{Is the lamp on?} -->|Yes| B[Descale it]\n A -->|No| C[%s]\n"
    add(flow, {"kettle.mmd": chart % "Replace the fuse"})
    assert add(flow, {"kettle.mmd": chart % "Replace the 5 A fuse"}) == (
        [],
        ["replace_the_fuse"],
        [],
    )


def test_messages_name_the_forms_fields_and_the_owners_own_files(flow):
    chart = "flowchart TD\n A{Is the lamp on?} -->|Yes| B[Descale it]\n A -->|No| C[Plug it in]\n"
    report = draft(flow, {"kettle.mmd": chart, "broken.drawio": "<mxfile"}).report
    assert list(report.errors) == ["broken.drawio"]
    flow.discard(flow.upload.id)

    send(flow, {"tickets.csv": "Subject,Category\nIt jams,Printing\nIt is stuck,Printing\n"})
    flow.run(flow.upload.id, lambda _: Options(columns=Columns("Subject", label="Category")))
    error = finished(flow).error
    assert error.startswith("tickets.csv: fewer than two topics")
    assert error.endswith("Name another column with “Topic”.")


def test_an_edit_made_meanwhile_is_not_overwritten(flow, tmp_path):
    draft(flow, {"vpn.md": VPN})
    (tmp_path / "kb" / "wording.yml").write_text("welcome: Hello.\n")
    assert "has changed since" in accept(flow).error
    assert (tmp_path / "kb" / "wording.yml").exists() and flow.upload.source


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (zipped({"../out.md": VPN}), "leads out of its folder"),
        (zipped({"/out.md": VPN}), "leads out of its folder"),
        (zipped({"a.md": VPN, "b.md": VPN, "c.md": VPN}), "over 2 files"),
        (zipped({"a.md": "x" * 1_000_001}), "over the limit of 1 MB"),
        ({"help.zip": "no zip"}, "damaged"),
        ({"a.csv": "text\nhi", "b.csv": "text\nhi"}, "one export"),
        ({"manual.pdf": "%PDF"}, "Nothing here can be imported"),
        ({"tickets.csv": ""}, "empty"),
    ],
)
def test_an_unfit_upload_is_explained_and_deleted(flow, monkeypatch, files, message):
    monkeypatch.setattr(unpacking, "MAX_FILES", 2)
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_MEGABYTES", 1)
    assert message in send(flow, files).error
    assert not (flow.upload or leftovers())


def test_an_upload_is_private_and_deleted_once_abandoned(flow, monkeypatch):
    monkeypatch.setattr(workflow, "IDLE_HOURS", 3 / 3600)
    send(flow, {"vpn.md": VPN})
    id, folder = flow.upload.id, flow.upload.folder
    assert folder.stat().st_mode & 0o077 == 0 and (folder / ".gitignore").read_text() == "*\n"
    eventually(lambda: not leftovers())
    with pytest.raises(InputError, match="accepted or deleted"):
        flow.reconsider(id)


def test_a_process_that_dies_is_reported():
    job = Job("The import")
    job.start(lambda: job.in_own_process(partial(os._exit, 1)))
    eventually(lambda: job.status.error.startswith("The import stopped early"))
