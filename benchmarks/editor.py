"""How long the editor's pages take with a large knowledge base.

    python -m benchmarks.editor [--fixes 2000]

Every fix has an article and a case, and there is a question for every ten. The console runs in this
process, on a temporary SQLite file. Times are the CPU's, for the thread that answers. What a save
does in the background is timed apart, for the whole process.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from werkzeug.test import TestResponse

from afp_console.access import Access
from afp_console.server import create_app
from afp_engine import Helpdesk
from afp_engine.store import database
from afp_engine.store.settings import StoreSettings
from benchmarks.common import timing
from tests.console.editing import filled, send
from tests.support import write_kb

REPEATS = 10
FORM = "/knowledge/fix/edit?id=fix7"


def write(folder: Path, count: int) -> Path:
    questions = [f"symptom{number}" for number in range(count // 10)]
    fixes = {
        f"fix{number}": {
            "title": f"Reset the settings of application {number}",
            "article": f"articles/{number}.md",
            "examples": [f"application {number} {fault}" for fault in ("hangs", "won't start")],
        }
        for number in range(count)
    }
    cases = [(id, {questions[n % len(questions)]: "yes"}) for n, id in enumerate(fixes)]
    write_kb(folder, questions, cases, fixes=fixes, engine="paper")
    (folder / "articles").mkdir()
    for number in range(count):
        step = f"1. Open **Settings** in application {number}, and choose the next item there.\n"
        (folder / f"articles/{number}.md").write_text(step * 30)
    return folder


def time_request(name: str, request: Callable[[], TestResponse]) -> None:
    seconds = []
    for _ in range(REPEATS):
        start = time.thread_time()
        assert request().status_code == 200, name
        seconds.append(time.thread_time() - start)
    print(f"{name:22} {timing(seconds)}, first {seconds[0] * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fixes", type=int, default=2_000)
    with tempfile.TemporaryDirectory() as scratch:
        folder = write(Path(scratch) / "data" / "helpdesk", parser.parse_args().fixes)
        # Or else a save would look for the tests of the folder that this is run in.
        (Path(scratch) / "tests" / "conversations").mkdir(parents=True)
        store = StoreSettings.read({"AFP_DATA_DIR": scratch})
        live = SimpleNamespace(desk=Helpdesk.load(folder), is_edit_rejected=False)
        access = Access.of("127.0.0.1", 5010, url=None, proxies=(), header="X-Forwarded-User")
        web = create_app(live, database.connect(store), store, access).test_client()
        web.get(f"/?token={access.token}")
        start = time.process_time()
        assert "Saved." in send(web, FORM, title="Reset it").text
        print(f"{'a save, in all':22} {time.process_time() - start:.1f} s")
        pages = {
            "list": "/knowledge",
            "search": "/knowledge?q=next+item+1999",
            "a fix": "/knowledge/fix?id=fix7",
            "a fix's form": FORM,
            "a question's form": "/knowledge/question/edit?id=symptom7",
            "merge": "/knowledge/fix/merge?id=fix7&to=fix8",
            "history": "/knowledge/history",
            "a change": "/knowledge/history/1",
            "notices": "/notices",
        }
        for name, path in pages.items():
            time_request(name, partial(web.get, path))
        action, values = filled(web.get(FORM), add_after="application 1999", do="add")
        time_request("picking a fix", partial(web.post, action, data=values))
        time_request("preview", partial(web.post, action.replace("edit", "preview"), data=values))


if __name__ == "__main__":
    main()
