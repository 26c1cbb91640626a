"""What the editor's forms write, and who may send them."""

import io
import threading

import lxml.html
import pytest

from afp_console import follower
from afp_console.access import Access
from afp_console.editor.drafts import MAX_DRAFTS
from afp_console.first_hour import choices
from afp_console.roles import Members, Roles
from afp_console.server import create_app
from afp_engine.knowledge import KnowledgeBase
from tests.console.editing import FIXES, QUESTIONS, filled, send, write_project, write_tests
from tests.console.office import unwatched
from tests.services import eventually
from tests.support import EXAMPLE, store

FIX = "/knowledge/fix/edit?id=install_vpn"


@pytest.fixture
def kb(tmp_path):
    return write_project(tmp_path)


@pytest.fixture
def web(kb, engine):
    """The bot never reloads here, so what the pages show comes from the files."""
    access = Access.of(
        "127.0.0.1",
        5010,
        url="http://localhost",
        proxies=["127.0.0.1"],
        header="X-Forwarded-User",
        roles=Roles(editors=Members(["editor"])),
    )
    live = unwatched(kb)
    web = create_app(live, engine, store(), access).test_client()
    web.environ_base["HTTP_X_FORWARDED_USER"] = "editor"
    return web


def test_an_untouched_form_changes_nothing(web, kb):
    files = {path: path.read_bytes() for path in kb.iterdir()}
    knowledge = KnowledgeBase.read(kb)
    entries = {
        "fix": knowledge.recommendations,
        "question": knowledge.questions,
        "notice": ["mail"],
        "wording": ["safety", "scope"],
    }
    for kind, ids in entries.items():
        for id in ids:
            assert "Nothing was changed" in send(web, f"/knowledge/{kind}/edit?id={id}").text, id
    assert {path: path.read_bytes() for path in kb.iterdir()} == files


def test_only_what_was_typed_is_rewritten(web, kb):
    page = send(web, "/knowledge/fix/edit?id=vpn_again", title="Reinstall it")
    assert "<h1>Reinstall it</h1>" in page.text
    send(web, FIX, steps="1. Download the app.\r\n2. Log in.")
    expected = FIXES.replace("Reinstall the VPN client", "Reinstall it").replace(
        "Sign in", "Log in"
    )
    assert (kb / "recommendations.yml").read_text() == expected


def test_new_entries_return_to_the_page_that_asked(web, kb):
    typed = {"title": "Restart", "add_only_if": "system windows", "add_after": "install_vpn"}
    page = send(web, "/knowledge/fix/edit?back=overview.page", urgent="on", **typed)
    assert page.request.path == "/"
    send(web, "/knowledge/question/edit?back=static", ask="How much memory?", unit="GB")
    knowledge = KnowledgeBase.read(kb)
    fix = knowledge.recommendations["restart"]
    assert (fix.only_if, fix.after, fix.urgent) == (
        {"system": ("Windows",)},
        ("install_vpn",),
        True,
    )
    assert knowledge.questions["how_much_memory"].unit == "GB"


def test_a_mistake_keeps_what_was_typed(web, kb):
    mistakes = {
        "is not a web address": {"url": "intranet"},
        "fits more than one fix": {"add_after": "vpn"},
        "forms a cycle": {"add_after": "enable", "after": ["install_vpn"]},
        "is not a whole PNG": {"picture": (io.BytesIO(b"<svg/>"), "a.png")},
    }
    for message, typed in mistakes.items():
        page = send(web, FIX, notes="Typed <at> length", **typed)
        assert (page.status_code, message in page.text) == (400, True), message
        assert filled(page)[1]["notes"] == "Typed <at> length"
    page = send(web, "/knowledge/question/edit?id=system", answer=["Windows", "", "Linux", ""])
    assert "past cases" in page.text.lower() and page.status_code == 400
    assert filled(page)[1].getlist("answer")[:3] == ["Windows", "", "Linux"]
    assert (kb / "recommendations.yml").read_text() == FIXES
    assert (kb / "questions.yml").read_text() == QUESTIONS


def test_a_colleagues_edit_is_named_and_blocks_a_revert(web):
    mine = web.get(FIX)
    send(web, FIX, notes="Room 14")
    clash = send(web, mine, title="Get the VPN")
    assert (clash.status_code, "editor saved another version" in clash.text) == (409, True)
    assert "Room 14" in send(web, clash).text
    first = lxml.html.fromstring(web.get("/knowledge/history").text).xpath("//li/a")[-1]
    assert "What has changed since" in send(web, first.get("href")).text


def test_a_page_does_not_wait_for_an_outside_edit_to_be_read(web, kb, monkeypatch):
    read, may_read = KnowledgeBase.read, threading.Event()
    monkeypatch.setattr(follower, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(KnowledgeBase, "read", lambda folder: may_read.wait() and read(folder))
    (kb / "recommendations.yml").write_text(FIXES.replace("Install the VPN", "Get the VPN"))
    assert "Install the VPN" in web.get("/knowledge").text
    may_read.set()
    eventually(lambda: "Get the VPN" in web.get("/knowledge").text)

    monkeypatch.setattr(follower, "PATIENCE_SECONDS", 25)
    (kb / "recommendations.yml").write_text("recommendations: [")
    assert "Get the VPN" in web.get("/knowledge").text


def test_an_import_never_goes_into_the_source_codes_example(web, kb, monkeypatch):
    assert choices.is_source_code(EXAMPLE) and not choices.is_source_code(kb)
    form = web.get("/start")
    monkeypatch.setattr(choices, "_SOURCE_EXAMPLE", kb)
    page = send(web, form, files=(io.BytesIO(b"text,label"), "tickets.csv"))
    assert "part of the source code" in page.text and "afp init" in page.text
    assert not (store().folder / "uploads").exists()


def test_wording_is_changed_and_reset(web, kb):
    form = "/knowledge/wording/edit?id=scope"
    assert "has no placeholder {topic}" in send(web, form, text="I know {topic}.").text
    assert "Reworded" in send(web, form, text="I know {topics}.").text
    assert "I know {topics}." in (kb / "wording.yml").read_text()
    assert "Reworded" not in send(web, form, do="reset").text


def test_a_notice_is_posted_edited_and_recorded(web, kb):
    refused = send(web, "/notices", title="Phones are down", until="2020-01-01T10:00")
    assert (refused.status_code, filled(refused)[1]["title"]) == (400, "Phones are down")
    send(web, refused, until="")
    send(
        web, "/knowledge/notice/edit?id=phones_are_down", text="Use chat.", until="2090-01-31T17:00"
    )
    notice = KnowledgeBase.read(kb).notices["phones_are_down"]
    assert (notice.text, notice.until.year) == ("Use chat.", 2090)
    assert web.get("/knowledge/history?kind=notice&id=phones_are_down").text.count(">editor, ") == 2


def test_a_rename_passes_the_tests_and_a_withdrawal_is_held(web, kb):
    write_tests(kb)
    assert (
        "1 conversation test passed"
        in send(web, "/knowledge/fix/rename?id=install_vpn", to="vpn").text
    )
    held = send(web, "/knowledge/fix/withdraw?id=vpn")
    assert "recommends “Install the VPN”" in held.text
    assert "Bring back" in send(web, held).text
    assert KnowledgeBase.read(kb).recommendations["vpn"].withdrawn
    send(web, "/knowledge/fix/restore?id=vpn")
    assert not KnowledgeBase.read(kb).recommendations["vpn"].withdrawn


def test_only_the_latest_drafts_are_kept(web, kb):
    form, to = "/knowledge/wording/edit?id=welcome", "/knowledge/wording/try?id=welcome"
    chats = [send(web, form, to, text=f"Hi, {number}!") for number in range(MAX_DRAFTS + 1)]
    assert "Hi, 1!" in web.get(chats[1].request.url).text
    assert web.get(chats[0].request.url).status_code == 404
    eventually(lambda: len(list(kb.glob(".afp-draft-*"))) == MAX_DRAFTS)
    assert not (kb / "wording.yml").exists()


def test_an_agent_reads_and_tries_but_changes_nothing(web, kb):
    send(web, "/knowledge/wording/edit?id=welcome", text="Hi!")
    change = lxml.html.fromstring(web.get("/knowledge/history").text).xpath("//li/a")[0]
    form = web.get(FIX)
    web.environ_base["HTTP_X_FORWARDED_USER"] = "agent"
    for path in ("/knowledge", "/knowledge/fix?id=install_vpn", "/notices", change.get("href")):
        page = web.get(path)
        assert page.status_code == 200
        assert not any(word in page.text for word in ("/edit?", "Revert", "End now", ">Post<"))
    assert "off campus" in send(web, "/knowledge/try", message="I am off campus").text
    changing = ("edit", "try", "preview", "rename", "withdraw")
    for to in (
        *(FIX.replace("edit", v) for v in changing),
        change.get("href"),
        "/notices",
        "/notices/end",
    ):
        assert send(web, form, to, title="Mine").status_code == 403, to
    assert (kb / "recommendations.yml").read_text() == FIXES
