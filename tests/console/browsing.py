"""A console in this process, and real Chromium signed in to it."""

import contextlib
import threading
from types import SimpleNamespace

from axe_playwright_python.sync_playwright import Axe
from werkzeug.serving import make_server

from afp_console.access import Access
from afp_console.server import create_app
from afp_server.project.knowledge import LiveDesk
from tests.support import store

# The pages run no script, so Tab goes to exactly those controls that take the focus and have no
# negative index. Asking each of them is ten times as quick as pressing the key for each.
UNREACHABLE = """() => {
  const controls = "a[href], button, input, select, textarea, summary, [tabindex]";
  const isShown = each => each.checkVisibility() && !each.disabled;
  const isReachable = each => {
    each.focus({preventScroll: true, focusVisible: true});
    const {outlineStyle, outlineWidth} = getComputedStyle(each);
    const {width, height} = each.getBoundingClientRect();
    const isMarked = outlineStyle != "none" && parseFloat(outlineWidth) && width > 1 && height > 1;
    return each.tabIndex == 0 && each == document.activeElement && isMarked;
  };
  const shown = [...document.querySelectorAll(controls)].filter(isShown);
  return shown.filter(each => !isReachable(each)).map(each => each.outerHTML);
}"""


@contextlib.contextmanager
def console_of(kb, engine):
    """It shares this process's models, which spares each test the seconds of loading them."""
    live, server = LiveDesk(kb), make_server("127.0.0.1", 0, lambda *_: [], threaded=True)
    access = Access.of("127.0.0.1", server.port, url=None, proxies=(), header="X-Forwarded-User")
    server.app = create_app(live, engine, store(), access)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        with live.watching():
            yield SimpleNamespace(link=access.link, kb=kb, engine=engine, live=live)
    finally:
        server.shutdown()


@contextlib.contextmanager
def signed_in(browser, console):
    with browser.new_context(base_url=console.link) as context:
        page, problems = context.new_page(), []
        # What the content security policy blocks is reported here too.
        page.on("console", lambda message: problems.append(message.text))
        page.on("dialog", problems.append)
        page.goto(console.link)
        yield page
        # A form with a mistake comes back with one of these.
        assert [each for each in problems if "status of 40" not in str(each)] == []


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def check_layout(page):
    """It works by keyboard with a visible focus, passes axe, and fits a phone."""
    assert page.evaluate(UNREACHABLE) == [], page.url
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
    page.set_viewport_size({"width": 1280, "height": 700})
