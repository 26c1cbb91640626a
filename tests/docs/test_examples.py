"""Runs the examples in the README and the manual, so that none can go stale."""

import json
import re
import shlex
import shutil
import textwrap
import time
from types import SimpleNamespace

import jwt
import pytest
import typer

from afp_cli.main import app
from afp_engine import Helpdesk
from afp_engine.knowledge import KnowledgeBase
from afp_server.channels.web.visitors import Visitors
from afp_server.project import template
from afp_server.settings.server import Settings
from tests.mining.exports import rows, save
from tests.support import EXAMPLE, LOGIN_CASES, LOGIN_QUESTIONS, ROOT, afp, write_kb

PAGES = {
    path.name: path.read_text()
    for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"))
}
FENCED = re.compile(r"(?ms)^ *```(\w*)\n(.*?)^ *```")


def blocks(page, language):
    return [textwrap.dedent(text) for kind, text in FENCED.findall(PAGES[page]) if kind == language]


def knowledge_example(name):
    names = ("questions", "recommendations", "rules", "notices", "wording")
    return blocks("knowledge-base.md", "yaml")[names.index(name)]


def commands(page):
    """The `afp` commands that stand on a line of their own, as arguments."""
    lines = re.findall(r"(?m)^ *(?:\S*/)?afp .*", PAGES[page])
    parts = (shlex.split(part, comments=True) for line in lines for part in line.split("&&"))
    return [words[1:] for words in parts if words[0].endswith("afp")]


def test_every_example_is_run_by_some_test():
    # rasa.md's are in tests/rasa/, and the rest are here.
    covered = {
        "knowledge-base.md": {"yaml": 5, "json": 1},
        "learning.md": {"json": 1},
        "python.md": {"python": 5},
        "rasa.md": {"yaml": 3, "json": 1, "python": 1},
        "testing.md": {"yaml": 1, "python": 1},
        "web.md": {"yaml": 1, "python": 1},
    }
    found = {
        page: counts
        for page in PAGES
        if (
            counts := {
                kind: n for kind in ("yaml", "json", "python") if (n := len(blocks(page, kind)))
            }
        )
    }
    assert found == covered


def test_the_python_page(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    for block in blocks("python.md", "python"):
        exec(block, names)
    assert names["reading"].facts[0].answer == "no"
    assert names["chat"].state.known["login_problem"] == "yes"


def test_the_knowledge_base_page(tmp_path):
    for name in ("questions", "recommendations", "wording"):
        (tmp_path / f"{name}.yml").write_text(knowledge_example(name))
    (tmp_path / "cases.jsonl").write_text(*blocks("knowledge-base.md", "json"))
    chat = Helpdesk.load(tmp_path).conversation()
    assert chat.say("/chitchat").text == "Hi, this is Campus IT. What's wrong?"
    assert "1. Download the app." in chat.say("/inform").text


def test_the_learned_case(tmp_path):
    (block,) = blocks("learning.md", "json")
    (shutil.copytree(EXAMPLE, tmp_path / "kb") / "learned.jsonl").write_text(block)
    assert json.loads(afp("check", "--json", "--kb", "kb", cwd=tmp_path).stdout)["cases"] == 369


def test_the_rules(tmp_path):
    (tmp_path / "questions.yml").write_text(knowledge_example("questions"))
    (tmp_path / "recommendations.yml").write_text(knowledge_example("rules"))
    desk = Helpdesk.load(tmp_path)
    assert [fix.id for fix in desk.probe().recommendations()] == ["restart_router", "report_stolen"]
    assert desk.conversation().say("somebody stole my laptop").recommendation == "report_stolen"


def test_the_notices(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "kb")
    (folder / "notices.yml").write_text(knowledge_example("notices"))
    notices = KnowledgeBase.read(folder).notices
    assert notices["vpn_down"].when == {"area": ("VPN",)}
    assert len(notices["moodle_slow"].examples) == 2


def test_the_testing_page(tmp_path, example):
    (tmp_path / "page.yml").write_text(*blocks("testing.md", "yaml"))
    assert afp("test", tmp_path / "page.yml", "--kb", EXAMPLE).stdout == "1 passed, 0 failed\n"
    exec(*blocks("testing.md", "python"), names := {})
    names["test_a_jam"](example.conversation())


def test_the_web_page(tmp_path):
    (tmp_path / "credentials.yml").write_text(*blocks("web.md", "yaml"))
    assert Settings.read({}, tmp_path, EXAMPLE).web.origins == ["https://support.example.edu"]
    user, secret = SimpleNamespace(id=7, email="user@example.edu", name="User"), "s" * 32
    exec(
        *blocks("web.md", "python"),
        names := {"jwt": jwt, "time": time, "user": user, "IDENTITY_SECRET": secret},
    )
    visitors = Visitors("t" * 32, secret)
    assert visitors.recognise(visitors.issue(names["identity"])).contact == "User user@example.edu"


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_every_command_has_its_options(page):
    group = typer.main.get_command(app)
    for name, *arguments in commands(page):
        assert group.commands[name].make_context(name, arguments).args == [], arguments


def test_the_commands_that_end_by_themselves_succeed(tmp_path):
    template.create(tmp_path)
    # The commands are the same on any knowledge base, and evaluating the example takes long.
    shutil.rmtree(kb := tmp_path / "data" / "helpdesk")
    write_kb(kb, LOGIN_QUESTIONS, LOGIN_CASES)
    save(tmp_path / "tickets.csv", rows(6))
    save(tmp_path / "new-tickets.csv", rows(1, seed=1))
    (tmp_path / "closed.csv").write_text("recommendation,on_campus\ninstall_vpn,no\n")
    wanted = [
        c
        for page in ("importing.md", "learning.md", "testing.md")
        for c in commands(page)
        if c[0] != "console"
    ]
    assert {command[0] for command in wanted} == {"import", "chat", "learn", "evaluate"}
    for command in wanted:
        result = afp(*command, cwd=tmp_path, input="the printer is jammed\n")
        assert result.returncode == 0, (command, result.stderr)
