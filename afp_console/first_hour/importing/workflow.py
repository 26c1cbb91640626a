"""The one upload that a console works on, from its arrival until it is accepted or discarded."""

import contextlib
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from afp_console.first_hour.importing import unpacking
from afp_console.first_hour.importing.drafting import Draft, make_draft
from afp_console.first_hour.importing.inspection import Source, inspect
from afp_console.jobs import Job
from afp_console.site import Site
from afp_engine import InputError, progress
from afp_engine.editing import saving
from afp_engine.evaluation.scripts import parsing
from afp_engine.knowledge import KnowledgeBase, scratch
from afp_engine.learning.learned_file import sole_writer
from afp_engine.mining import replacing
from afp_engine.mining.dispatch import Options

IDLE_HOURS = 2
RELOAD_SECONDS = 120


@dataclass
class Upload:
    name: str
    person: str
    folder: Path
    cleanup: contextlib.ExitStack
    source: Source | None = None
    options: Options | None = None
    draft: Draft | None = None
    used: float = field(default_factory=time.time)

    @property
    def id(self) -> str:
        """Forms carry it, so that one left open never acts on a colleague's later upload."""
        return self.folder.name


class Workflow:
    """Uploads are unmasked, so they stay in a private folder that git ignores, and not for long."""

    def __init__(self, site: Site) -> None:
        self._site, self._uploads = site, site.store.folder / "uploads"
        self._lock = threading.RLock()
        self.archive = replacing.Archive(site.store.folder, site.folder)
        self.job = Job[str]("The import")
        """Its result is what to tell the owner."""
        self.upload: Upload | None = None
        # Those of a console that was killed.
        scratch.remove_abandoned(self._uploads)

    def receive(self, name: str, files: Sequence[tuple[str, IO[bytes]]], person: str) -> None:
        unpacking.require_few(files)
        with self._idle(), contextlib.ExitStack() as stack:
            if self.upload:
                raise InputError(f"{self.upload.name} is still waiting", "Finish or discard it.")
            try:
                self._uploads.mkdir(mode=0o700, parents=True, exist_ok=True)
                folder = stack.enter_context(scratch.scratch_in(self._uploads, "import"))
                (folder / "received").mkdir()
            except OSError as error:
                cause = f"the upload cannot be stored ({error.strerror})"
                raise InputError(cause, "Make the data folder writable.") from None
            for path, content in files:
                unpacking.write_file(folder / "received", path, content)
            self.upload = upload = Upload(name, person, folder, stack.pop_all())
            self._start(partial(self._inspect, upload))
            self._expire(upload)

    def run(self, id: str, choose: Callable[[Source], Options]) -> None:
        with self._idle():
            upload = self._find(id)
            source = upload.source
            assert source
            upload.options, upload.draft = (options := choose(source)), None
            call = partial(make_draft, source, options, self._site.folder, upload.folder / "draft")

            def work() -> str:
                upload.draft = self.job.in_own_process(call)
                return ""

            self._start(work)

    def reconsider(self, id: str) -> None:
        """Back from the report to the choices."""
        with self._idle():
            self._find(id).draft = None

    def accept(self, id: str, draft_id: str, person: str) -> None:
        with self._idle():
            upload = self._find(id)
            if not (draft := upload.draft) or draft.id != draft_id:
                raise InputError("that report is out of date, so nothing was changed")
            self._start(partial(self._accept, upload, draft, person))

    def put_back(self, name: str, person: str) -> None:
        kept = next((kept for kept in self.archive.versions() if kept.name == name), None)
        if not kept:
            raise InputError("that version is no longer kept")
        with self._idle():
            self._start(partial(self._put_back, kept, person))

    def discard(self, id: str) -> None:
        """Stops an import that is under way."""
        with self._lock:
            upload = self._find(id)
            deadline = time.monotonic() + 5
            while self.job.status.activity and time.monotonic() < deadline:
                self.job.stop()
                time.sleep(0.02)
            with self._idle():
                self.job.forget()
                self._delete(upload)

    def _find(self, id: str) -> Upload:
        if not (upload := self.upload) or upload.id != id:
            raise InputError("that upload has been accepted or deleted")
        return upload

    @contextlib.contextmanager
    def _idle(self) -> Iterator[None]:
        with self._lock:
            if self.job.status.activity:
                raise InputError("another step is under way", "Wait for it to finish.")
            yield

    def _start(self, work: Callable[[], str]) -> None:
        def run() -> str:
            try:
                return work()
            finally:
                if upload := self.upload:
                    upload.used = time.time()

        self.job.start(run)

    def _inspect(self, upload: Upload) -> str:
        try:
            call = partial(inspect, upload.folder / "received", self._site.folder)
            upload.source = self.job.in_own_process(call)
        except Exception:
            self._delete(upload)
            raise
        return ""

    def _accept(self, upload: Upload, draft: Draft, person: str) -> str:
        folder, is_new = self._site.folder, draft.based_on is None
        verb = "Replaced the knowledge base with" if is_new else "Added to the knowledge base from"
        with self._changing():
            if not is_new and replacing.state_of(folder) != draft.based_on:
                upload.draft = None
                raise InputError(
                    "the knowledge base has changed since this import began, and those changes "
                    "would be lost",
                    "Import it again.",
                )
            said = self._replace(draft.folder, person, f"{verb} {upload.name}", is_new=is_new)
            self._delete(upload)
        return said

    def _put_back(self, kept: replacing.Kept, person: str) -> str:
        home = self.archive.path(kept)
        KnowledgeBase.read(home / replacing.KNOWLEDGE)
        when = time.strftime("%-d %b %Y, %H:%M", time.localtime(kept.at))
        deed = f"Put back the knowledge base as it was until {when}"
        tests = home / replacing.TESTS
        with self._changing():
            said = self._replace(home / replacing.KNOWLEDGE, person, deed, is_new=tests.is_dir())
            if tests.is_dir():
                target = replacing.tests_beside(self._site.folder)
                shutil.copytree(tests, target, dirs_exist_ok=True, copy_function=_copy_if_free)
        return said

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        """Holds off other writers, and then waits until the pages have the new knowledge base."""
        live = self._site.live
        with sole_writer(self._site.folder), saving.locked(self._site.folder):
            progress.report("Putting it in place")
            yield
            before = live.desk
        progress.report("The bot is loading it")
        self._site.files.reload()
        deadline = time.monotonic() + RELOAD_SECONDS
        while live.desk is before and time.monotonic() < deadline:
            time.sleep(0.05)

    def _replace(self, new: Path, person: str, deed: str, *, is_new: bool) -> str:
        tests = list(self._tests()) if is_new else []
        kept = self.archive.replace(new, person, deed, tests=tests)
        self._site.reviews.log(person, deed)
        also = ", with its conversation tests," if tests else ""
        return f"{deed}. What was there before{also} is kept in {self.archive.path(kept)}."

    def _tests(self) -> Iterator[Path]:
        """The project's conversation tests that were written for this knowledge base."""
        with contextlib.suppress(InputError):
            for file in parsing.find_files([replacing.tests_beside(self._site.folder)]):
                with contextlib.suppress(InputError):
                    parsing.read_scripts(file, self._site.live.desk.knowledge)
                    yield file

    def _expire(self, upload: Upload) -> None:
        with self._lock:
            if self.upload is not upload:
                return
            left = upload.used + IDLE_HOURS * 3600 - time.time()
            if left <= 0 and not self.job.status.activity:
                self._delete(upload)
                return
        timer = threading.Timer(max(left, 1), self._expire, [upload])
        timer.daemon = True
        timer.start()

    def _delete(self, upload: Upload) -> None:
        self.upload = None
        upload.cleanup.close()


def _copy_if_free(source: str, target: str) -> None:
    if not Path(target).exists():
        shutil.copy2(source, target)
