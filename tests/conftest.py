import contextlib
import os
import threading
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from afp_engine import Helpdesk
from afp_engine.encoders import pretrained
from afp_engine.store import schema
from afp_server.client import local_client
from tests import services
from tests.servers import Served
from tests.support import CHROMIUM, EXAMPLE, connect, write_kb

SLOW_FOLDERS = tuple(
    f"tests/{name}/" for name in ("channels", "console", "handoff", "production", "rasa", "upgrade")
)
# In Chromium, each of these starts a process or a document that no test looks at, on every page that is loaded.
UNUSED_FEATURES = (
    "BackForwardCache",
    "InitialWebUI",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    # The developer's own database, mail server or chat workspace must never be reached.
    for name in [n for n in os.environ if n.startswith("AFP_") and not n.startswith("AFP_TESTS_")]:
        del os.environ[name]
    # Apart from the user's cache, but kept between runs: preparing the models and Rasa takes minutes.
    os.environ["AFP_CACHE_DIR"] = str(Path(config.rootpath) / ".pytest_cache" / "afp")


def pytest_sessionstart(session):
    """With several workers, all would wait for each model's conversion in turn, and leave a core idle."""
    if session.config.pluginmanager.has_plugin("dsession"):
        later = [("relevance", pretrained.RELEVANCE_MODEL), ("tagger", pretrained.TAGGER_BASE)]
        threading.Thread(target=lambda: [pretrained.converted(*model) for model in later]).start()


def pytest_collection_modifyitems(items):
    """Files that start a server take longest. They go first, so that none is left to run alone."""
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW_FOLDERS))


@pytest.fixture(scope="session")
def example():
    return Helpdesk.load(EXAMPLE)


@pytest.fixture
def make_desk(tmp_path_factory):
    def make(*arguments, **keywords):
        return Helpdesk.load(
            write_kb(tmp_path_factory.mktemp("bot") / "kb", *arguments, **keywords)
        )

    return make


@pytest.fixture
def engine(tmp_path, monkeypatch):
    monkeypatch.setenv("AFP_DATA_DIR", str(tmp_path / "store"))
    yield (engine := connect())
    engine.dispose()


@pytest.fixture(scope="session")
def postgres():
    with contextlib.closing(services.Postgres()) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def either_engine(request, monkeypatch):
    if request.param == "postgresql":
        monkeypatch.setenv("AFP_DATABASE_URL", request.getfixturevalue("postgres").url)
    with (engine := request.getfixturevalue("engine")).begin() as connection:
        for table in schema.metadata.sorted_tables:
            connection.execute(table.delete())
    return engine


@pytest.fixture(scope="module")
def serve():
    with contextlib.ExitStack() as stack:
        yield lambda *a, **k: stack.enter_context(contextlib.closing(Served(*a, **k)))


@pytest.fixture(scope="module")
def client():
    with local_client() as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    options = [f"--disable-features={','.join(UNUSED_FEATURES)}", "--disable-gpu"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=options)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("AFP_TESTS_MAY_NOT_SKIP"):
        report.outcome = "failed"
    return report
