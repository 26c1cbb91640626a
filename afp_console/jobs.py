"""A task of which one runs at a time, in a process of its own if it would slow the pages."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from afp_console.errors import sentence
from afp_console.tasks import Task
from afp_engine import AfpError, SetupError, progress


class Status[Result](NamedTuple):
    activity: str = ""
    """Empty unless it is under way."""
    done: float | None = None
    result: Result | None = None
    error: str = ""


class Job[Result]:
    """One run at a time. It shows the progress that the work reports."""

    def __init__(self, name: str) -> None:
        self._name, self._starting = name, threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._task: Task[Result] | None = None

    @property
    def status(self) -> Status[Result]:
        if (task := self._task) is None:
            return Status()
        if not task.future.done():
            return Status(task.activity, task.done)
        error = task.future.exception()
        return Status(error=sentence(error)) if error else Status(result=task.future.result())

    def start(self, work: Callable[[], Result]) -> None:
        """Does nothing while a run is under way."""
        with self._starting:
            if not self.status.activity:
                self._task = Task(work)

    def forget(self) -> None:
        """Clears the last run's result, once it has been shown."""
        with self._starting:
            if not self.status.activity:
                self._task = None

    def stop(self) -> None:
        if self._process:
            self._process.terminate()

    def in_own_process[Value](self, call: partial[Value]) -> Value:
        """For the work to use. The call and its value are pickled, and its progress is passed on."""
        command, pipe = [sys.executable, "-m", __name__], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process:
            self._process = process
            assert process.stdin and process.stdout
            try:
                pickle.dump(call, process.stdin)
                process.stdin.flush()
                while True:
                    activity, done, value, error = pickle.load(process.stdout)
                    if not activity:
                        break
                    progress.report(activity, done)
            except EOFError, BrokenPipeError, pickle.UnpicklingError:
                raise SetupError(
                    f"{self._name} stopped early. The console's log may say why."
                ) from None
        if error:
            raise AfpError(error)
        result: Value = value
        return result


def _main() -> None:
    # People who are chatting, or reading a page, come first.
    os.nice(5)
    # Ctrl-C reaches this process too, and needs no traceback from it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Whatever a library prints must not get between the messages.
    messages = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def tell(activity: str, done: float | None, value: object = None, error: str = "") -> None:
        pickle.dump((activity, done, value, error), messages)
        messages.flush()

    call = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_console, daemon=True).start()
    try:
        with progress.listening(tell):
            tell("", None, call())
    except AfpError as error:
        tell("", None, error=sentence(error))


def _end_with_console() -> None:
    """The pipe closes when the console has its answer, or ends in any way."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    _main()
