"""`afp console` in real Chromium. The tests share one console, and each sets up what it needs."""

import json
import os
import subprocess
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from afp_engine import Helpdesk
from afp_engine.store import schema
from afp_engine.store.tickets.dispatch import Dispatch
from tests.channels import article
from tests.console.browsing import check_layout, press, signed_in
from tests.learning.recorded import TO_THE_VPN, RecordedChat
from tests.services import eventually
from tests.support import AFP, CHROMIUM, LOGIN_CASES, LOGIN_QUESTIONS, connect, write_kb

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

HOSTILE = "I can't log in from home <img src=x onerror=alert(1)> {{ 7 * 7 }}"
PAGES = ("/", "/next", "/tickets", "/notices", "/review", "/learn", "/assist")


@pytest.fixture(scope="module")
def console(tmp_path_factory):
    folder = tmp_path_factory.mktemp("console")
    questions = LOGIN_QUESTIONS | {"age": {"ask": "How old is the account?", "unit": "months"}}
    fixes = {"no_access": article.FIX | {"title": "Do no_access"}}
    kb = write_kb(folder / "kb", questions, LOGIN_CASES, fixes=fixes, group=1)
    article.write_article(kb, f"\n![On the web]({article.REMOTE})")
    with (kb / "recommendations.yml").open("a") as file:
        file.write("# The owner's comment\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AFP_DATA_DIR", str(folder / "store"))
        engine, env = connect(), dict(os.environ)
    command = [*AFP, "console", "--port", "0", "--kb", kb]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = process.stdout.readline().split()[-1]
            yield SimpleNamespace(link=link, kb=kb, engine=engine, desk=Helpdesk.load(kb))
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.fixture
def page(browser, console):
    with console.engine.begin() as connection:
        for table in schema.metadata.sorted_tables:
            connection.execute(table.delete())
    with signed_in(browser, console) as page:
        yield page


def talk(console, sender, *messages):
    return RecordedChat(console.desk, console.engine, sender).says(*messages)


def test_every_empty_page_says_what_to_do(page):
    hints = (
        "afp serve",
        "will be here",
        "listed here",
        "Post one",
        "waits here",
        "afp learn --from",
        "Pick the fix",
    )
    for path, hint in zip(PAGES, hints, strict=True):
        page.goto(path)
        expect(page.get_by_role("main")).to_contain_text(hint)
        check_layout(page)


def test_the_full_pages_show_what_happened(page, console):
    talk(console, "a", *TO_THE_VPN, "/solved")
    talk(console, "b", *TO_THE_VPN, "/solved")
    talk(console, "c", *TO_THE_VPN, "/not_solved", "/human")
    talk(console, "d", TO_THE_VPN[0], "<>", "/dont_know", "/restart")
    strays = ["where can I park my car?", "is there a car park?", "what is for lunch today?"]
    for text in strays:
        talk(console, text, text)

    page.goto("/")
    figures = page.get_by_role("definition")
    expect(figures).to_have_text(["4", "50% 2", "25% 1", "0% 0", "25% 1", "1.0"])
    expect(page.locator("svg.plot")).to_have_count(4)
    expect(page.get_by_role("region", name="without a person")).to_contain_text("2 50% of 4")
    expect(page.locator("svg.plot").last).to_contain_text("worked 67% of 3")
    check_layout(page)

    page.goto("/next")
    no_fix = page.get_by_role("region", name="has no fix for")
    expect(no_fix.locator(".count")).to_have_text(["2", "1"])
    expect(no_fix.locator(".topic").last).to_contain_text("lunch")
    expect(page.get_by_role("group", name="Failing fixes")).to_contain_text("33%")
    cells = page.get_by_role("row", name="vpn_running").get_by_role("cell")
    expect(cells).to_contain_text(["Is the VPN running?", "1", "1", "0", "5"])
    expect(page.get_by_role("link", name="<>")).to_be_visible()
    check_layout(page)

    press(no_fix, "Dismiss “what is for lunch today?”")
    expect(no_fix.locator(".count")).to_have_text(["2"])

    page.goto("/review")
    page.get_by_role("searchbox").fill("parking")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text(["park", "park"])
    check_layout(page)

    page.goto("/review?show=solved")
    page.get_by_role("link", name="Tick all").click()
    press(page, "Accept ticked")
    expect(page.get_by_role("status")).to_have_text("Accepted 2 conversations.")
    page.get_by_role("link", name="Reviewed").click()
    expect(page.get_by_role("cell", name="To be learned")).to_have_count(2)
    press(page, "Undo")
    page.get_by_role("link", name="Solved 2").click()
    check_layout(page)


def test_a_hand_off_gets_a_new_fix_which_is_then_learned(page, console):
    reference = talk(console, "a", HOSTILE).say("/human").handoff.reference
    page.goto("/review")
    page.get_by_label("Ticket reference").fill(reference)
    press(page, "Search")
    expect(page.locator(".chat .user").first).to_contain_text(HOSTILE)
    page.get_by_label("The problem").fill("My smart card has expired")
    page.get_by_text("None fits").click()
    page.get_by_label("Title").fill("Renew the <b>card</b>: today")
    page.get_by_label("Steps").fill("1. Go to the desk.\n2. Ask.")
    check_layout(page)
    press(page, "Add the fix and accept")
    assert "# The owner's comment" in (console.kb / "recommendations.yml").read_text()

    page.get_by_role("link", name="Learn 1").click()
    expect(
        page.get_by_role("cell", name="Renew the <b>card</b>: today", exact=True)
    ).to_be_visible()
    press(page, "Learn now")
    # The page is back while the work goes on, and then reloads by itself.
    expect(page.get_by_role("button", name="Learn now")).to_be_disabled()
    expect(page.get_by_role("group", name="Accuracy")).to_be_visible(timeout=90_000)
    expect(page.get_by_role("group", name="Activity")).to_contain_text("Learned 1 case.")
    check_layout(page)
    case = json.loads((console.kb / "learned.jsonl").read_text())
    assert case["description"] == "My smart card has expired"

    def is_first_for_an_agent():
        page.goto("/assist")
        page.get_by_role("textbox").fill("the smart card expired")
        press(page, "Start")
        return "Renew" in page.locator(".fix").first.inner_text()

    eventually(is_first_for_an_agent)


def test_an_agent_is_warned_of_danger(page):
    page.goto("/assist")
    page.get_by_role("textbox").fill("her laptop is smoking")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("call the emergency services")


def test_an_agent_sees_an_article_with_its_pictures(page, console, client):
    page.goto("/assist")
    press(page, "Start")
    fix = page.locator(".fix", has_text="Do no_access")
    fix.locator("summary").click()
    picture = fix.get_by_role("img", name="The result")
    expect(picture).to_have_js_property("naturalWidth", 1_600)
    expect(fix.locator("ol[start='3'] pre")).to_have_text(article.COMMAND)
    expect(fix.get_by_role("columnheader")).to_have_text(["Code", "Meaning"])
    expect(fix.get_by_role("link", name="On the web")).to_have_attribute("href", article.REMOTE)
    expect(fix).to_contain_text("Close Mail and read the guide.")
    expect(fix).to_contain_text("Click <!channel>")
    check_layout(page)
    address = picture.evaluate("image => image.src")
    assert client.get(address).status_code == 401
    assert page.request.get(address.replace("the%2520result", "unused")).status == 404


def test_an_agent_answers_in_any_order_and_records_a_case(page):
    def question(ask):
        return page.get_by_role("group", name=ask)

    page.goto("/assist")
    page.get_by_role("textbox").fill("I can't log in")
    page.keyboard.press("Enter")
    expect(question("trouble logging in")).to_contain_text("from the description")
    expect(page.get_by_role("region", name="Ask next").get_by_role("listitem")).to_have_count(5)
    press(question("Is the VPN running?"), "No")
    press(question("Are you on campus?"), "No")
    expect(page.locator(".fix").first).to_contain_text("Do install_vpn")
    press(question("Is the VPN running?"), "Yes")
    press(question("enrolled"), "Yes")
    expect(page.locator(".fix").first).to_contain_text("Do enable_account")
    press(question("enrolled"), "Clear")
    press(question("internet connection"), "Don't know")
    for typed in ("a while", "18"):
        question("How old").get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_count(int(typed == "a while"))
    press(page.locator(".fix", has_text="Do enable_account"), "Didn't help")
    expect(page.locator(".fix", has_text="Do enable_account")).to_have_count(0)
    page.goto("/assist")
    check_layout(page)
    page.get_by_role("link", name="I can't log in").click()
    check_layout(page)
    press(page.locator(".fix", has_text="Do no_access"), "This solved it")

    page.goto("/learn")
    page.get_by_role("link", name="I can't log in").click()
    expect(page.get_by_label("The fix that solved it")).to_have_value("no_access")
    expect(page.locator("fieldset label")).to_have_text(
        ["I can't log in.", "The VPN is running.", "I am off campus.", "Age: 18 months."]
    )


def test_an_agent_replies_resolves_and_finds_the_fix_chosen(page, console):
    chat = talk(console, "someone", HOSTILE, "/human")
    reference = chat.reply.handoff.reference
    Dispatch(console.engine, reference).note_error("the webhook answered 302", is_final=True)
    page.goto("/")
    page.get_by_role("link", name="See why").click()
    check_layout(page)
    press(page, "Send again")
    page.get_by_role("link", name="I can't log in from home").click()
    page.get_by_label("Reply in the user's chat").fill("Is the <b>VPN</b> on?")
    press(page, "Send")
    assert "Is the <b>VPN</b> on?" in chat.say("hello").text
    chat.say("no <i>idea</i>")
    page.reload()
    expect(page.locator(".chat .user")).to_contain_text("no <i>idea</i>")
    check_layout(page)
    page.get_by_label("What solved it").fill("Enabled the account")
    press(page, "Resolve")
    expect(page.get_by_label("The fix that solved it")).to_have_value("enable_account")
    assert "resolved" in (text := chat.say("hello").text) and "Enabled" not in text


def test_a_notice_is_posted_counted_and_ended(page, console):
    page.goto("/notices")
    page.get_by_label("Title").fill("Email is <b>down</b>")
    page.get_by_label("How users might describe it").fill("I can't send email")
    press(page, "Post")
    expect(page.get_by_role("status")).to_contain_text("Users are told within seconds")
    desk = Helpdesk.load(console.kb)
    for sender, reply in [("a", "yes"), ("a", "yes"), ("b", "no")]:
        RecordedChat(desk, console.engine, sender).says("I can't send email", reply)
    page.goto("/")
    expect(page.get_by_role("term").filter(has_text="Answered by a notice")).to_be_visible()
    page.goto("/notices")
    card = page.get_by_role("region", name="Email is <b>down</b>")
    expect(card).to_contain_text("Answered 1 user, of 2 who were shown it.")
    check_layout(page)
    press(card, "End now")
    expect(card).to_contain_text("Expired")
    chat = RecordedChat(Helpdesk.load(console.kb), console.engine, "c")
    assert chat.say("I can't send email").notice is None
