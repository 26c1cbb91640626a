"""Rasa as `afp serve` runs it: on a loopback socket that it inherits, with its HTTP API off.

    python -m afp_rasa.runner SOCKET MODEL

The first line of standard input is JSON: `channels`, the project's other entries in
credentials.yml, and `endpoints`, the path of endpoints.yml or null.
"""

import contextlib
import gc
import json
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import AsyncIterator
from typing import Any

from afp_rasa import link
from afp_rasa.lazy_imports import lazy_imports

GRACE_SECONDS = 5
MAX_REQUEST_BYTES = 5_000_000


def serve(listener: socket.socket, model: str, given: dict[str, Any]) -> None:
    with lazy_imports():
        # Every model names this module, which imports DIET and TED to compare classes with them.
        import rasa.graph_components.validators.default_recipe_validator  # noqa: F401
        from rasa.core import run
    from rasa.utils.log_utils import configure_structlog

    from afp_rasa.gateway import Gateway

    # Its warnings quote users' messages.
    configure_structlog(logging.ERROR)
    endpoints = _endpoints(given["endpoints"])
    channels = [run._create_single_channel(*entry) for entry in given["channels"].items()]
    # The HTTP API can load a model, which is running code.
    app = run.configure_app([Gateway(), *channels], cors=[], enable_api=False, endpoints=endpoints)
    app.config.REQUEST_MAX_SIZE = MAX_REQUEST_BYTES

    async def load(app: Any, loop: Any) -> None:
        agent = await run.load_agent_on_start(model, endpoints, None, app, loop)
        # Rasa logs a model that fails to load, and then serves without one.
        if not agent.is_ready():
            os._exit(1)
        # What is loaded by now stays, so no later collection need look at it.
        gc.freeze()
        gc.enable()

    app.register_listener(load, "before_server_start")
    app.register_listener(run.close_resources, "after_server_stop")
    app.run(sock=listener, access_log=False)


def _endpoints(file: str | None) -> Any:
    from rasa.core.utils import AvailableEndpoints
    from rasa.utils.endpoints import EndpointConfig

    class KeptAlive(EndpointConfig):
        """The stock one opens a connection for each action."""

        shared: Any = None

        @contextlib.asynccontextmanager
        async def session(self) -> AsyncIterator[Any]:
            self.shared = self.shared or super().session()
            yield self.shared

    endpoints = AvailableEndpoints.read_endpoints(file) if file else AvailableEndpoints()
    url, token = link.find()
    endpoints.action = KeptAlive(
        f"{url}/webhook",
        headers={"Authorization": f"Bearer {token}"},
        # The server knows the domain, and gives it to the project's actions itself.
        enable_selective_domain=True,
    )
    if not endpoints.tracker_store:
        # Rasa's default is in memory, where a restart would lose a half-filled form.
        endpoints.tracker_store = EndpointConfig(type="afp_rasa.trackers.Trackers")
    if endpoints.lock_store and endpoints.lock_store.type.startswith("afp_rasa."):
        # The server does the locking.
        endpoints.lock_store = None
    return endpoints


def _follow_server() -> None:
    """The server holds our standard input open, so this wakes even if it is killed outright."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)


def main(descriptor: str, model: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s rasa: %(message)s")
    # Rasa's dependencies reset the warning filters, so their warnings are dropped a step later.
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").setLevel(logging.ERROR)
    # Importing makes many objects and little garbage. Collection resumes once the model is loaded.
    gc.disable()
    given = json.loads(sys.stdin.readline())
    threading.Thread(target=_follow_server, daemon=True).start()
    from rasa.shared.exceptions import RasaException

    try:
        serve(socket.socket(fileno=int(descriptor)), model, given)
    except RasaException as error:
        sys.exit(f"Rasa cannot start: {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])
