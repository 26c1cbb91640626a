"""The helpdesk that a server uses, kept in step with its folder."""

import contextlib
import logging
import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from afp_engine import AfpError, Helpdesk, InputError
from afp_engine.knowledge import articles
from afp_engine.mining import replacing
from afp_server.project.last_good import LastGood
from afp_server.project.listing import files_below
from afp_server.project.watching import possible_changes

logger = logging.getLogger(__name__)

# An editor may be halfway through saving, so files must stay the same for this long.
SETTLE_SECONDS = 1
# Looking at thousands of articles is done less often, so as to take no more of a core than this.
MAX_POLL_LOAD = 0.02
# A reload that would lose more than half of the cases, and at least this many, is held back.
MANY_CASES = 10

type Stamps = dict[str, tuple[int, int, int]]
"""Each file's time, size and inode."""


class LiveDesk:
    """Holds the helpdesk that is served, as `desk`. An edit is loaded and fitted on the side, and
    swapped in only if that succeeds.

    Parameters
    ----------
    folder : Path
        The knowledge base.
    last_good : LastGood or None
        Where to keep a copy of each version that works. With it, a folder that is broken at the
        start is served as it last worked.
    """

    def __init__(self, folder: Path, last_good: LastGood | None = None) -> None:
        self._folder, self._last_good = folder, last_good
        self._loaded = self._seen = self._settled_stamps()
        self.is_edit_rejected = False
        self._replacement = replacing.last_replacement(folder)
        try:
            self._serve(_prepared(folder))
        except Exception as error:
            if not (copy := last_good and last_good.knowledge(folder)):
                raise
            self._reject(error, "Serving the last good knowledge base")
            self.desk = _prepared(copy)

    def refresh(self) -> None:
        """Looks at the files, and loads them if they are edited and the same as at the last look."""
        before, self._seen = self._seen, self._stamps()
        if self._seen != before or self._seen == self._loaded:
            return
        self._loaded = self._seen
        try:
            desk = _prepared(self._folder)
            if self._stamps() != self._loaded:
                # It went on changing while it was read, so it will be read again.
                return
            # Whoever replaced the whole knowledge base meant to lose the old one's cases.
            if (replacement := replacing.last_replacement(self._folder)) == self._replacement:
                _require_most_cases(desk, self.desk)
        except Exception as error:
            self._reject(error, "Still serving the knowledge base as it was")
        else:
            self._replacement = replacement
            self._serve(desk)
            logger.warning("Now serving the edited knowledge base.")

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        stopped = threading.Event()
        threading.Thread(target=self._watch, args=[stopped], name="reloader", daemon=True).start()
        try:
            yield
        finally:
            stopped.set()

    def _watch(self, stopped: threading.Event) -> None:
        for _ in possible_changes(self._folder, stopped):
            self.refresh()
            while not stopped.wait(max(SETTLE_SECONDS, self._look_seconds / MAX_POLL_LOAD)):
                if self._seen == self._loaded:
                    break
                self.refresh()

    def _serve(self, desk: Helpdesk) -> None:
        self.desk, self.is_edit_rejected = desk, False
        if self._last_good:
            self._last_good.keep_knowledge(desk.knowledge, lambda: self._stamps() == self._loaded)

    def _settled_stamps(self) -> Stamps:
        """At a start, waits for files that were changed a moment ago to stop changing."""
        stamps = self._stamps()
        while any(abs(time.time() - stamp[0] / 1e9) < SETTLE_SECONDS for stamp in stamps.values()):
            time.sleep(SETTLE_SECONDS)
            if stamps == (stamps := self._stamps()):
                break
        return stamps

    def _reject(self, error: Exception, consequence: str) -> None:
        self.is_edit_rejected = True
        logger.error("%s: %s", consequence, error, exc_info=not isinstance(error, AfpError))

    def _stamps(self) -> Stamps:
        """Pictures are left out, since they are read when they are shown."""
        stamps, started = {}, time.thread_time()
        top = (*self._folder.glob("[!.~]*"), self._folder.resolve().parent / "nlu.yml")
        copies = self._last_good.folder if self._last_good else None
        for path in (*map(str, top), *files_below(self._folder, articles.SUFFIXES, skip=copies)):
            with contextlib.suppress(OSError):
                status = os.stat(path)
                stamps[path] = (status.st_mtime_ns, status.st_size, status.st_ino)
        self._look_seconds = time.thread_time() - started
        return stamps


def _prepared(folder: Path) -> Helpdesk:
    desk = Helpdesk.load(folder)
    desk.reader.prepare()
    return desk


def _require_most_cases(new: Helpdesk, old: Helpdesk) -> None:
    """A copy that has stalled or been cut short can leave a file that is valid as far as it goes."""
    kept, had = new.model.case_count, old.model.case_count
    if had - kept >= MANY_CASES and kept < had / 2:
        raise InputError(
            f"the edit leaves {kept:,} of {had:,} cases, so a file may be half written",
            "If that is meant, restart.",
            file=new.knowledge.folder,
        )
