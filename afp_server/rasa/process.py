"""Keeps Rasa running: starts it, and starts it again if it dies or stops answering."""

import asyncio
import contextlib
import json
import logging
import socket
import time
from concurrent.futures import Future
from pathlib import Path

from afp_engine import SetupError
from afp_rasa.link import TOKEN_VARIABLE, URL_VARIABLE, Address
from afp_server import listeners
from afp_server.rasa.client import REFRESH_SECONDS, RETRY_SECONDS, RasaClient
from afp_server.rasa.environment import RasaPython
from afp_server.settings.server import Settings

logger = logging.getLogger(__name__)

START_SECONDS = 300
MAX_BACKOFF_SECONDS = 30
# Two of these end before a turn would time out, so the turn is tried again and not given up.
PING_SECONDS = 15


class RasaProcess:
    """Runs Rasa as a child process.

    The server holds Rasa's port and lends it to each process in turn. So no other program can
    take it between two of them, and a message sent meanwhile waits for the next.

    Parameters
    ----------
    python : RasaPython
        The interpreter that has Rasa.
    model : Path
        The trained model to load.
    settings : Settings
        Gives the project's folder and its other channels.
    listener : socket
        The listening socket that Rasa inherits.
    server : Address
        The private port, on which Rasa calls back.
    """

    def __init__(
        self,
        python: RasaPython,
        model: Path,
        settings: Settings,
        listener: socket.socket,
        server: Address,
    ) -> None:
        self._python, self._model, self._settings = python, model, settings
        self._listener, self._server = listener, server
        self.url = listeners.url_of(listener)
        self.started: Future[None] = Future()
        """Fails if the very first start does, since trying again would not mend its cause."""

    async def supervise(self, client: RasaClient) -> None:
        """Until it is cancelled, which stops Rasa."""
        failures = 0
        while True:
            try:
                ending = f"Rasa stopped with exit code {await self._run_once(client)}"
            except OSError as error:
                ending = f"Rasa could not be run ({error})"
            if not self.started.done():
                self.started.set_exception(SetupError(f"{ending}, so the bot did not start."))
                return
            failures = 0 if client.is_up.is_set() else failures + 1
            client.is_up.clear()
            logger.error("%s. Starting it again.", ending)
            await asyncio.sleep(min(2**failures - 1, MAX_BACKOFF_SECONDS))

    async def _run_once(self, client: RasaClient) -> int:
        descriptor, settings = self._listener.fileno(), self._settings
        process = await asyncio.create_subprocess_exec(
            *(self._python.executable, "-m", "afp_rasa.runner", str(descriptor), self._model),
            cwd=settings.project,
            env=self._python.environment
            | {URL_VARIABLE: self._server.url, TOKEN_VARIABLE: self._server.token},
            stdin=asyncio.subprocess.PIPE,
            pass_fds=[descriptor],
            # Ctrl-C then reaches only us, and we stop in order.
            start_new_session=True,
        )
        watcher = asyncio.create_task(self._watch(process, client))
        try:
            endpoints = None if settings.is_test else "endpoints.yml"
            given = {"channels": settings.rasa_channels, "endpoints": endpoints}
            if process.stdin:
                process.stdin.write(json.dumps(given, default=str).encode() + b"\n")
            return await process.wait()
        finally:
            watcher.cancel()
            await _stop(process)

    async def _watch(self, process: asyncio.subprocess.Process, client: RasaClient) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not await client.refresh() and time.monotonic() < deadline:
            await asyncio.sleep(RETRY_SECONDS)
        if client.is_up.is_set():
            if self.started.done():
                logger.warning("Rasa is running again.")
            else:
                self.started.set_result(None)
            # One failure may be a connection that closed, or a process that has just died.
            while await _answers(client) or await _answers(client):
                pass
        logger.error("Rasa does not answer.")
        with contextlib.suppress(ProcessLookupError):
            process.kill()


async def _answers(client: RasaClient) -> bool:
    await asyncio.sleep(REFRESH_SECONDS)
    try:
        async with asyncio.timeout(PING_SECONDS):
            return await client.ping()
    except Exception:
        return False


async def _stop(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        process.terminate()
        try:
            await asyncio.wait_for(process.wait(), listeners.GRACE_SECONDS)
        except TimeoutError:
            process.kill()
            await process.wait()
