"""The Knowledge pages in real Chromium."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from afp_engine.knowledge import KnowledgeBase
from afp_engine.store import schema
from tests.console.browsing import check_layout, console_of, press, signed_in
from tests.console.editing import FIXES, write_project, write_tests
from tests.support import CHROMIUM

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

SLOW = 90_000


@pytest.fixture
def kb(tmp_path):
    return write_project(tmp_path)


@pytest.fixture
def layout(either_engine):
    """A page looks the same with either database."""
    return check_layout if either_engine.dialect.name == "sqlite" else lambda page: None


def saved(page):
    message = page.get_by_role("status").filter(has_text="Saved")
    expect(message).to_be_visible(timeout=SLOW)
    return message


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def png():
    Image.new("RGB", (300, 120), "teal").save(content := io.BytesIO(), "PNG")
    return {"name": "The switch.png", "mimeType": "image/png", "buffer": content.getvalue()}


def test_a_fix_is_previewed_tried_held_saved_and_reverted(browser, either_engine, kb, layout):
    write_tests(kb)
    with console_of(kb, either_engine) as console, signed_in(browser, console) as page:
        follow(page, "Knowledge")
        page.get_by_role("searchbox").fill("DOWNLOAD app")
        press(page, "Search")
        expect(page.locator(".entries li")).to_have_count(1)
        layout(page)
        follow(page, "Install the VPN")
        follow(page, "Edit")
        page.get_by_label("Steps").fill("1. Get <b>the</b> **client**.\n2. Switch it on.")
        page.get_by_label("Picture", exact=True).set_input_files(png())
        page.get_by_label("What it shows").fill("The [on] switch")
        press(page, "Add the picture")
        page.get_by_label("Add to “Only after”", exact=True).fill("enable")
        press(page, "Add to “Only after” now")
        page.get_by_label("Enable the account").uncheck()

        frame = page.frame_locator("iframe")
        picture = frame.get_by_role("img", name="The [on] switch")
        press(page, "Preview")
        expect(frame.locator(".article strong")).to_have_text("client")
        expect(picture).to_have_js_property("naturalWidth", 300)
        layout(page)
        press(page, "Try it")
        expect(frame.get_by_text("With your unsaved change")).to_be_visible(timeout=SLOW)
        frame.get_by_label("Message", exact=True).fill("I am off campus and the VPN is not running")
        press(frame, "Send")
        expect(frame.locator(".bot").last).to_contain_text("Switch it on.")
        expect(picture).to_have_js_property("naturalWidth", 300)
        press(frame, "Talk to a person")
        expect(frame.get_by_text("A trial files no ticket")).to_be_visible()
        with either_engine.connect() as connection:
            for table in (schema.outcomes, schema.tickets):
                assert not connection.execute(table.select()).all()

        press(page, "Save")
        held = page.get_by_role("alert")
        expect(held).to_contain_text("breaks 1 conversation test", timeout=SLOW)
        expect(held).to_contain_text("1 failed already")
        expect(page.get_by_role("heading", name="gives the download step")).to_be_visible()
        assert (kb / "recommendations.yml").read_text() == FIXES
        layout(page)
        follow(page, "Back to my change")
        expect(page.get_by_label("Steps")).to_have_value(re.compile("Switch it on.*png", re.S))
        page.go_back()
        press(page, "Save anyway")
        saved(page)
        expect(page.locator(".entry img")).to_have_js_property("naturalWidth", 300)
        assert "# Ask the network team first." in (kb / "recommendations.yml").read_text()
        layout(page)

        follow(page, "History")
        layout(page)
        page.locator(".entries a").click()
        expect(page.locator("del")).to_contain_text(["Download"])
        expect(page.locator("ins")).to_contain_text(["Switch"])
        layout(page)
        press(page, "Revert")
        expect(saved(page)).to_contain_text("1 conversation test passed")
        assert (kb / "recommendations.yml").read_text() == FIXES


def test_a_clash_is_shown_and_two_fixes_are_merged(browser, either_engine, kb, layout):
    with console_of(kb, either_engine) as console, signed_in(browser, console) as page:
        page.goto("/knowledge/fix/edit?id=install_vpn")
        page.get_by_label("Title", exact=True).fill("Set up the VPN")
        theirs = FIXES.replace("Install the VPN", "Get the VPN").replace("room 12", "room 14")
        (kb / "recommendations.yml").write_text(theirs)
        press(page, "Save")
        expect(page.locator(".diff p")).to_have_text(["TheirsGet the VPN", "YoursSet up the VPN"])
        assert (kb / "recommendations.yml").read_text() == theirs
        layout(page)
        press(page, "Save mine over theirs")
        saved(page)
        assert (kb / "recommendations.yml").read_text() == theirs.replace("Get the", "Set up the")

        page.goto("/knowledge/fix?id=vpn_again")
        follow(page, "Merge")
        page.get_by_label("The fix that stays").fill("Set up the VPN")
        press(page, "Compare")
        affects = page.get_by_role("region", name="What this affects")
        expect(affects).to_contain_text("1 past case was solved by it")
        expect(affects).to_contain_text("Only after, in Enable the account")
        layout(page)
        press(page, "Merge")
        saved(page)
        page.goto("/knowledge/fix?id=vpn_again")
        expect(page.get_by_role("heading", level=1)).to_have_text("Set up the VPN")
        knowledge = KnowledgeBase.read(kb)
        assert [knowledge.cases[n].recommendation for n in (0, 1)] == ["install_vpn"] * 2
        assert knowledge.recommendations["enable_account"].after == ("install_vpn",)


def test_a_question_is_edited_by_keyboard_alone(browser, engine, kb):
    def tab_to(role, name):
        target = page.get_by_role(role, name=name, exact=True)
        target.wait_for()
        for _ in range(60):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {name}")

    with console_of(kb, engine) as console, signed_in(browser, console) as page:
        page.goto("/knowledge")
        tab_to("searchbox", "Search the knowledge base")
        page.keyboard.type("which system\n")
        for name in ("Which system do you use?", "Edit"):
            tab_to("link", name)
            page.keyboard.press("Enter")
        tab_to("textbox", "Answer 2")
        for text in ("macOS", "I use a Mac.", "Linux"):
            page.keyboard.insert_text(text)
            page.keyboard.press("Tab")
        tab_to("combobox", "Add to “Asked only if”")
        page.keyboard.type("campus yes\n")
        saved(page)
        question = (knowledge := KnowledgeBase.read(kb)).questions["system"]
        assert question.answers == ("Windows", "macOS", "Linux")
        assert question.requires == {"on_campus": ("yes",)}
        assert question.keywords == {"macOS": ("macbook",)}
        assert knowledge.cases[2].answers["system"] == "macOS"

        for path in (
            "question?id=system",
            "question/edit?id=system",
            "question/rename?id=system",
            "notice?id=mail",
            "notice/edit?id=mail",
            "wording?id=scope",
            "wording/edit?id=scope",
            "try",
        ):
            page.goto(f"/knowledge/{path}")
            check_layout(page)
