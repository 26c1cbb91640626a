"""Work on other threads: what may outlast a request, and a page's slow queries."""

import contextvars
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from afp_engine import AfpError, progress

PATIENCE_SECONDS = 0.06
"""How long a page waits, before it shows the progress and has the browser ask again."""
REFRESH = {"Refresh": "1"}
_QUERIES = ThreadPoolExecutor(4, "queries")


def meanwhile[**P, T](work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
    """Starts a part of this request's page. Databases count without Python's lock, so parts overlap."""
    return _QUERIES.submit(contextvars.copy_context().run, lambda: work(*args, **kwargs))


class Task[T]:
    def __init__(self, work: Callable[[], T]) -> None:
        self.activity = "Starting"
        self.done: float | None = None
        self.future: Future[T] = Future()
        # An executor's threads would keep the console from stopping.
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def is_over(self) -> bool:
        return bool(wait([self.future], PATIENCE_SECONDS).done)

    def _run(self, work: Callable[[], T]) -> None:
        try:
            with progress.listening(self._note):
                self.future.set_result(work())
        except AfpError as error:
            self.future.set_exception(error)
        except Exception:
            logging.getLogger(__name__).exception("Work in the background failed")
            self.future.set_exception(AfpError("That failed. The console's log says why."))

    def _note(self, activity: str, done: float | None) -> None:
        self.activity, self.done = activity, done
