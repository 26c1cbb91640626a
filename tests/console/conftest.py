import pytest
from playwright.sync_api import sync_playwright

from afp_console import follower, tasks
from tests.support import CHROMIUM

# Each of these starts a process or a document that no test looks at, on every page that is loaded.
UNUSED_FEATURES = (
    "BackForwardCache",
    "InitialWebUI",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
)


@pytest.fixture(scope="module")
def browser():
    options = [f"--disable-features={','.join(UNUSED_FEATURES)}", "--disable-gpu"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=options)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A page waits for work in the background, so no test depends on how soon that is done."""
    for module in (follower, tasks):
        monkeypatch.setattr(module, "PATIENCE_SECONDS", 25)
