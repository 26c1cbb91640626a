"""The project's `actions` package, run by rasa-sdk."""

import asyncio
import importlib
import importlib.util
import sys
import threading
import traceback
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from rasa_sdk.executor import ActionExecutor

from afp_engine import InputError
from afp_rasa import link
from afp_rasa.action import HelpdeskAction
from afp_rasa.names import ACTION

PACKAGE = "actions"


def load(project: Path) -> ActionExecutor:
    executor = ActionExecutor()
    # As `rasa run actions` does, so that actions can import the project's other modules.
    sys.path.insert(0, str(project))
    if importlib.util.find_spec(PACKAGE):
        try:
            # `register_package` would log a failed import and end the process.
            executor._import_submodules(PACKAGE)
            executor.register_package(PACKAGE)
        except Exception as error:
            raise _explained(error, project) from None
    return executor


class ProjectActions:
    """Runs the project's own actions on an event loop of their own. Many block while they call a
    service, and that must not hold up the channels.

    Parameters
    ----------
    project : Path
        The folder that has the `actions` package.
    address : Address
        The private port, for an action that builds on the helpdesk's.
    """

    def __init__(self, project: Path, address: link.Address) -> None:
        self._address, self._loop = address, asyncio.new_event_loop()
        loading: Future[ActionExecutor] = Future()
        threading.Thread(target=self._work, args=(project, loading), daemon=True).start()
        self._executor = loading.result()
        self.helpdesk_names = {ACTION} - self._executor.actions.keys() | {
            name
            for name, run in self._executor.actions.items()
            if getattr(run, "__func__", None) is HelpdeskAction.run
        }
        """Those whose code would only call the server, which need not call itself."""

    async def run(self, call: dict[str, Any]) -> dict[str, Any]:
        return await asyncio.wrap_future(
            asyncio.run_coroutine_threadsafe(self._run(call), self._loop)
        )

    async def _run(self, call: dict[str, Any]) -> dict[str, Any]:
        link.own_address.set(self._address)
        return dict((await self._executor.run(call)).model_dump())

    def _work(self, project: Path, loading: Future[ActionExecutor]) -> None:
        # Imported here too, since a module may open something that is bound to its thread.
        asyncio.set_event_loop(self._loop)
        try:
            loading.set_result(load(project))
        except BaseException as error:
            loading.set_exception(error)
        else:
            self._loop.run_forever()


def _explained(error: Exception, project: Path) -> InputError:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    own = [(Path(f), line) for f, line in places if f.startswith(str(project / PACKAGE))]
    file, line = own[-1] if own else (project / PACKAGE, None)
    fix = (
        "Actions run in the server's environment, not in Rasa's, so install what they need there."
        if isinstance(error, ModuleNotFoundError)
        else ""
    )
    cause = f"the actions cannot be loaded ({type(error).__name__}: {error})"
    return InputError(cause, fix, file=file, line=line)
