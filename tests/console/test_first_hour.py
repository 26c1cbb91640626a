"""From an upload to the widget's tag, in real Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from afp_console.first_hour import pages
from afp_console.first_hour.installation import Installation
from afp_console.jobs import Job
from afp_engine.knowledge import KnowledgeBase
from afp_engine.store.reviews import Reviews
from tests.console.browsing import check_layout, console_of, press, signed_in
from tests.support import CHROMIUM, LOGIN_CASES, LOGIN_QUESTIONS, store, write_kb

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

CHART = """\
flowchart TD
  A[The kettle stays cold] --> B{Is the lamp on?}
  B -->|Yes| C[Descale it]
  B -->|No| D[Replace the fuse]
"""
# No heading is one that the import knows.
EXPORT = """\
Wording;Drawer;What we did
The printer jams on every page <b>again</b>;Printing;Cleaned the rollers in tray two.
Paper is stuck in the printer;Printing;Cleaned the rollers in tray two.
My print job never comes out;Printing;Cleaned the rollers in tray two.
I forgot my password, write to pat@example.edu;Accounts;Sent a reset link to pat@example.edu today.
My password has expired;Accounts;
"""
TEST = "test_cases:\n- test_case: vpn\n  steps:\n  - user: hello\n  - recommends: install_vpn\n"
SLOW = 60_000


@pytest.fixture
def kb(tmp_path):
    """A project as new: the example's heading, and a conversation test of its own."""
    folder = write_kb(tmp_path / "data" / "helpdesk", LOGIN_QUESTIONS, LOGIN_CASES * 5)
    (folder / "README.md").write_text("# Example knowledge base\n")
    (tests := tmp_path / "tests" / "conversations").mkdir(parents=True)
    (tests / "vpn.yml").write_text(TEST)
    return folder


@pytest.fixture
def in_this_process(monkeypatch):
    """Spares the seconds that another takes to load its libraries and models."""
    monkeypatch.setattr(Job, "in_own_process", lambda _, call: call())


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("An export, a zip").set_input_files(file)
    press(page, "Upload")


def reach(page, heading):
    expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible(timeout=SLOW)


def follow(page, name):
    page.get_by_role("link", name=name).click()


def test_a_flowchart_replaces_the_example_and_is_put_on_a_site(browser, either_engine, kb, request):
    tests, before = kb.parent.parent / "tests" / "conversations", KnowledgeBase.read(kb).digest
    # The layout and the import's own process are the same on both databases.
    check = check_layout if either_engine.name == "sqlite" else lambda page: None
    if either_engine.name != "sqlite":
        request.getfixturevalue("in_this_process")
    with console_of(kb, either_engine) as console, signed_in(browser, console) as page:
        store().folder.mkdir(exist_ok=True)
        Installation("http://127.0.0.1:5123", True, ["https://a.example"]).save(store().folder)
        follow(page, "Set up")
        upload(page, "kettle.mmd", CHART)
        reach(page, "Import flowcharts")
        expect(page.get_by_label("Replace it")).to_be_checked()
        press(page, "Import")
        reach(page, "The import's report")
        expect(page.locator("main")).to_contain_text("Wrote 2 fixes, 1 question")
        assert KnowledgeBase.read(kb).digest == before

        press(page, "Accept and replace")
        reach(page, "Earlier versions")
        check(page)
        assert list(console.live.desk.knowledge.questions) == ["is_the_lamp_on"]
        assert not any(tests.iterdir()) and not any((store().folder / "uploads").iterdir())
        assert "with kettle.mmd" in Reviews(either_engine).history(limit=1)[0].deed

        follow(page, "Go through the drafts")
        check(page)
        follow(page, "Begin with")
        page.get_by_role("textbox", name="Steps").fill("Boil vinegar.")
        press(page, "Approve")
        expect(page.locator("main")).to_contain_text("1 of 2 done", timeout=SLOW)
        follow(page, "Skip")
        follow(page, "Questions")
        follow(page, "Begin with")
        check(page)
        page.get_by_label("Question", exact=True).fill("Is the red lamp on?")
        press(page, "Approve")
        reach(page, "Drafts")
        knowledge = KnowledgeBase.read(kb)
        assert knowledge.recommendations["descale_it"].text == "Boil vinegar."
        assert knowledge.questions["is_the_lamp_on"].ask == "Is the red lamp on?"

        follow(page, "3. Try it")
        check(page)
        chat = page.frame_locator("iframe")
        chat.get_by_role("textbox").fill("My kettle stays cold")
        chat.get_by_role("textbox").press("Enter")
        expect(chat.locator("body")).to_contain_text("lamp on?", timeout=SLOW)

        follow(page, "Put it on your site")
        page.get_by_label("Your site").fill("Help.Example.edu/it")
        page.get_by_label("The button's text").fill('Ask "IT"')
        press(page, "Update the tag")
        check(page)
        assert page.get_by_label("The tag").input_value() == (
            '<script src="http://127.0.0.1:5123/webhooks/web/widget.js" '
            'data-title="Ask &quot;IT&quot;" data-color="#1f4fd8" defer></script>'
        )
        origins = '["https://a.example", "https://help.example.edu"]'
        assert origins in page.get_by_label("credentials.yml").input_value()

        follow(page, "1. Import")
        press(page, "Put back what was before")
        expect(page.get_by_role("listitem")).to_have_count(2, timeout=SLOW)
        assert console.live.desk.knowledge.digest == before
        assert (tests / "vpn.yml").exists()


@pytest.mark.usefixtures("in_this_process")
def test_an_export_gets_its_columns_named_and_its_drafts_approved(browser, engine, kb, monkeypatch):
    shutil.rmtree(kb.parent.parent / "tests")
    with console_of(kb, engine) as console, signed_in(browser, console) as page:
        follow(page, "Set up")
        upload(page, "tickets.csv", EXPORT)
        reach(page, "Check the columns")
        expect(page.get_by_role("alert")).to_contain_text("No column holds the problem's text")
        expect(page.get_by_role("table")).to_contain_text("every page <b>again</b>")
        check_layout(page)
        for field, column in zip(
            ("Problem", "Topic", "Resolution"), ("Wording", "Drawer", "What we did"), strict=True
        ):
            page.get_by_label(field, exact=True).select_option(column)
        with monkeypatch.context() as patch:
            # Or the page would reload while it is being checked.
            patch.setattr(pages, "REFRESH", {})
            press(page, "Import")
            expect(page.get_by_role("progressbar")).to_be_visible()
            check_layout(page)
        page.reload()
        reach(page, "The import's report")
        check_layout(page)
        assert not re.search(r"--\w|\.yml|\.afp", page.locator("main").inner_text())
        press(page, "Accept and replace")
        reach(page, "Earlier versions")
        kept = [*kb.rglob("*"), *(store().folder / "uploads").rglob("*")]
        assert not any(b"pat@" in file.read_bytes() for file in kept if file.is_file())

        follow(page, "Go through the drafts")
        follow(page, "Begin with “Printing”")
        expect(page.locator(".bubble")).to_contain_text("Cleaned the rollers")
        check_layout(page)
        steps = page.locator("textarea")
        steps.fill("Wipe the <rollers>.")
        press(page, "Preview")
        expect(page.locator(".bubble")).to_have_text("Printing Wipe the <rollers>.")
        file = kb / "recommendations.yml"
        file.write_text(file.read_text().replace("title: Printing", "title: Paper jams"))
        press(page, "Approve")
        expect(page.get_by_role("alert")).to_contain_text("Paper jams")
        expect(steps).to_have_value("Wipe the <rollers>.")
        press(page, "Approve")

        expect(page.locator("main")).to_contain_text(
            "1 of 2 done, which cover 60% of the cases", timeout=SLOW
        )
        press(page, "Approve")
        expect(page.get_by_role("alert")).to_contain_text("stands for something private")
        press(page, "Withdraw")
        expect(page.locator("main")).to_contain_text("All done", timeout=SLOW)
        printing, accounts = KnowledgeBase.read(kb).recommendations.values()
        assert (printing.text, accounts.text) == ("Wipe the <rollers>.", "")
        assert accounts.withdrawn and not printing.withdrawn
