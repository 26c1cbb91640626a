"""A project and a database that version 0.1 wrote."""

import contextlib
import json
import re
import shutil
import sqlite3
import time
from pathlib import Path

import psycopg
import pytest

from afp_engine import InputError
from afp_server.client import RestConversation
from afp_server.project import upgrade
from tests import services
from tests.channels.stand_ins.slack import Room, Slack, shown
from tests.services import eventually
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, afp, write_kb

RELEASED = Path(__file__).with_name("v0.1")


@pytest.fixture(params=["sqlite", "postgresql"])
def released(request, tmp_path):
    """The project's folder, its variables, and what its users had seen. All a minute ago."""
    shutil.copytree(RELEASED / "project", tmp_path, dirs_exist_ok=True)
    write_kb(tmp_path / "kb", LOGIN_QUESTIONS, LOGIN_CASES, group=1)
    seen = json.loads((RELEASED / "seen.json").read_text())[request.param]
    shift = int(time.time()) - 60 - seen["written"]
    dump = re.sub(
        # Times, as JSON and PostgreSQL write them, and as SQLite does.
        r"\b1\d{9}\.\d+|\b1\.\d+e\+09",
        lambda at: (
            str(float(at[0]) + shift) if abs(float(at[0]) - seen["written"]) < 600 else at[0]
        ),
        (RELEASED / f"{request.param}.sql").read_text(),
    )
    if request.param == "sqlite":
        (tmp_path / ".afp").mkdir()
        with contextlib.closing(sqlite3.connect(tmp_path / ".afp/helpdesk.db")) as database:
            database.executescript(dump)
        yield tmp_path, {}, seen
        return
    with contextlib.closing(services.Postgres()) as postgres:
        with psycopg.connect(postgres.url) as database:
            database.execute(dump)
        yield tmp_path, {"AFP_DATABASE_URL": postgres.url}, seen


def test_everything_goes_on_where_it_was(released, serve, client, monkeypatch):
    folder, variables, seen = released
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    def run(*arguments):
        return afp(*arguments, cwd=folder).stdout

    planned, done = run("upgrade", "--dry-run"), run("upgrade")
    assert done.splitlines()[1:] == planned.splitlines()[1:]
    assert "endpoints.yml: removed `lock_store`" in done and "the database: moved" in done
    assert run("upgrade") == "Nothing needs changing.\n"
    changed = [
        path.name
        for path in (RELEASED / "project").rglob("*.[yp][my]*")
        if path.read_bytes() != (folder / path.relative_to(RELEASED / "project")).read_bytes()
    ]
    assert changed == ["endpoints.yml"]
    assert (
        (folder / "endpoints.yml")
        .read_text()
        .endswith(
            "Trackers\n\n# Redis is run by the platform team\n\n# Ask before turning this on.\n"
            "# event_broker: {type: file, path: events.log}\n"
        )
    )
    (ticket,), (before,) = json.loads(run("tickets", "--json")), seen["tickets"]
    assert (ticket["status"], ticket["in_chat"], ticket["updates"]) == ("open", True, [])
    assert [key for key in before if ticket[key] != before[key]] == ["created"]

    with contextlib.closing(Slack()) as slack, services.webhook() as receiver:
        env = slack.environment | {"AFP_HANDOFF_WEBHOOK": receiver.url}
        with contextlib.closing(serve("--rest", "--kb", "kb", cwd=folder, env=env)) as bot:

            def web(route, **body):
                body["token"] = seen["token"]
                return client.post(f"{bot.url}/webhooks/web/{route}", json=body).json()

            added = {"from_team": False, "restarted": False, "has_ticket": False}
            turns = [turn | {"reply": turn["reply"] | added} for turn in seen["turns"]]
            assert web("conversation")["turns"] == turns
            assert web("message", id="message-1", text="sent again") == turns[0]["reply"]
            assert "Do install_vpn" in web("message", id="message-2", text="no")["text"]
            assert "Glad" in web("message", id="message-3", text="yes")["text"]

            thread = Room(slack, client, bot)
            thread.id, root = seen["slack"]
            assert "Do install_vpn" in shown(
                thread.say("no", thread_ts=root, ts="1700000060.000001")
            )

            chat = RestConversation(bot.url, client)
            chat.sender = "booker"
            assert chat.say("Monday").text == "Booked B12 for Monday."
            chat.sender = "waiting"
            assert before["reference"] in chat.say("/human").text
            eventually(lambda: json.loads(run("tickets", "--json"))[0]["delivered"])
    ((_, body),) = receiver.received
    assert json.loads(body)["transcript"] == before["transcript"]
    # The web chat's three turns are one conversation, not two.
    sender = json.loads(run("forget", "user-7", "--kb", "kb", "--json", "--dry-run"))
    assert (len(sender["conversations"]), sender["messages"]) == (1, 3)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "lock_store:\r\n  type: afp_rasa.locks.Locks\r\nnlg: {url: x}  # ours\r\n",
            "nlg: {url: x}  # ours\r\n",
        ),
        ("a: 1\n\nlock_store: {type: 'afp_rasa.locks.Locks'}", "a: 1\n"),
        ("lock_store:\n    # why\n    type: afp_rasa.locks.Locks\nb: 2\n", "# why\nb: 2\n"),
        ("# was afp_rasa.locks.Locks\nlock_store: {type: redis}\n", None),
    ],
)
def test_only_the_lock_store_is_removed_however_it_is_written(tmp_path, before, after):
    (file := tmp_path / "endpoints.prod.yml").write_bytes(before.encode())
    for change in upgrade.changes(tmp_path):
        change.apply()
    assert file.read_bytes().decode() == (after or before)


def test_a_layout_that_would_lose_more_is_left_to_its_owner(tmp_path):
    (tmp_path / "endpoints.yml").write_text(
        "{nlg: {url: x}, lock_store: {type: afp_rasa.locks.Locks}}"
    )
    with pytest.raises(InputError, match="yourself"):
        list(upgrade.changes(tmp_path))


def test_drafts_that_an_import_showed_to_users_become_notes(tmp_path):
    (kb := tmp_path / "data" / "mydesk").mkdir(parents=True)
    before = (
        "recommendations:\n  # ours\n"
        "  door:\n    title: Door\n    text: |-\n      What has solved this before:\n      • Code 4411 #2\n"
        "  printer:\n    title: Printer\n"
        "  vpn:\n    title: Restart the VPN app\n"
        "  mail:\n    title: Mail\n    text: Empty the bin.\n"
    )
    (kb / "recommendations.yml").write_text(before)
    fixes = {id.title(): id for id in ("door", "printer", "vpn", "mail")}
    (kb / "imported.json").write_text(
        json.dumps({"fixes": fixes, "tickets": dict.fromkeys(fixes, ())})
    )
    (left := tmp_path / "data" / ".afp-import-x" / "draft").mkdir(parents=True)
    (tmp_path / "config.yml").touch()
    said = afp("upgrade", cwd=tmp_path).stdout
    assert (
        "users never see: door; marked topics that have no steps, so that they go to a person: printer\n"
        in said
    )
    assert (kb / "recommendations.yml").read_text() == before.replace(
        "text: |-", "notes: |-"
    ).replace("    title: Printer", "    title: Printer\n    notes: Imported without steps.")
    assert not left.exists()
    assert afp("upgrade", cwd=tmp_path).stdout == "Nothing needs changing.\n"
