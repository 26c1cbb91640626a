"""Starts the server and its Rasa, and stops them in order."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from anyio.from_thread import BlockingPortal, start_blocking_portal
from sqlalchemy import Engine

from afp_engine import progress
from afp_engine.store import database, retention
from afp_engine.store.locks import process_locks
from afp_rasa.link import Address
from afp_server import listeners
from afp_server.action_server import addresses, endpoint
from afp_server.action_server.actions import ProjectActions
from afp_server.action_server.callbacks import Callbacks
from afp_server.app import create_app
from afp_server.channels.interface import Background, Context
from afp_server.locks import Locks
from afp_server.project.knowledge import LiveDesk
from afp_server.project.last_good import LastGood
from afp_server.rasa import environment, training
from afp_server.rasa.client import RasaClient
from afp_server.rasa.process import RasaProcess
from afp_server.settings.server import Settings
from afp_server.turns.pipeline import Pipeline
from afp_server.turns.recording import Recorder

# These wait for the database or a mail server. Reading has threads of its own.
WAITING_THREADS = 24


class Server(NamedTuple):
    """A running server, as `running` yields it. `url` is that of the public port."""

    url: str
    live: LiveDesk
    pipeline: Pipeline
    portal: BlockingPortal
    """Runs a coroutine on the server's event loop."""


class _Parts(NamedTuple):
    """What the two ports are served with."""

    engine: Engine
    live: LiveDesk
    rasa: RasaClient
    public: socket.socket
    private: socket.socket
    address: Address
    actions: ProjectActions | None
    is_rasa_edit_rejected: bool


@contextlib.contextmanager
def running(settings: Settings) -> Iterator[Server]:
    """Yields once a message would be answered. The server runs on a thread of its own, so the
    caller's is free for signals and for the terminal.

    Quick checks come first. Rasa then starts while the knowledge base is loaded, and the public
    port does not wait for Rasa: until it is up, pages are served, messages wait, and /health is 503.
    """
    with contextlib.ExitStack() as stack:
        listeners.claim_port(settings.port, settings.host)
        engine = database.connect(settings.store)
        stack.callback(engine.dispose)
        retention.start(engine, settings.store.transcript_days)
        private, address = stack.enter_context(addresses.private_listener(settings))
        last_good = LastGood(settings.store.folder)
        actions, process, is_rejected = None, None, False
        if not settings.rasa.url:
            actions = ProjectActions(settings.project, address)
            tensorflow = training.needs_tensorflow(settings.project)
            python = environment.prepare(settings.rasa, tensorflow=tensorflow)
            model, is_rejected = training.model_to_serve(python, settings.project, last_good)
            listener = stack.enter_context(listeners.listen())
            process = RasaProcess(python, model, settings, listener, address)
        portal = stack.enter_context(start_blocking_portal(backend_options={"use_uvloop": True}))
        rasa = stack.enter_context(
            portal.wrap_async_context_manager(_connected(settings, process, address))
        )
        live = LiveDesk(settings.kb, last_good)
        stack.enter_context(live.watching())
        public = stack.enter_context(listeners.listen(settings.port, settings.host))
        parts = _Parts(engine, live, rasa, public, private, address, actions, is_rejected)
        pipeline = stack.enter_context(portal.wrap_async_context_manager(_serving(settings, parts)))
        if process:
            progress.report("Starting Rasa")
            process.started.result()
        yield Server(listeners.url_of(public), live, pipeline, portal)


@contextlib.asynccontextmanager
async def _connected(
    settings: Settings, process: RasaProcess | None, address: Address
) -> AsyncIterator[RasaClient]:
    """Keeps our own Rasa running. Without a `process`, follows the one that someone else runs."""
    url = process.url if process else settings.rasa.url
    rasa = RasaClient(url, settings.rasa.gateway, address.token)
    try:
        async with _in_background((lambda: process.supervise(rasa)) if process else rasa.follow):
            yield rasa
    finally:
        await rasa.close()


@contextlib.asynccontextmanager
async def _serving(settings: Settings, parts: _Parts) -> AsyncIterator[Pipeline]:
    """The public port closes first, since turns that are finishing need the private one."""
    engine, live, rasa = parts.engine, parts.live, parts.rasa
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(WAITING_THREADS))
    async with contextlib.AsyncExitStack() as stack:
        shared = stack.enter_context(contextlib.closing(process_locks(engine)))
        locks = Locks(shared, is_remote=engine.dialect.name != "sqlite")
        wait = None if settings.is_test else settings.tickets.wait_seconds
        recorder = Recorder(engine, settings.store, wait_seconds=wait)
        pipeline = Pipeline(live, recorder, rasa, locks)
        private = endpoint.create_app(Callbacks(pipeline), parts.actions, rasa, parts.address)
        await stack.enter_async_context(listeners.serving(private, parts.private, is_public=False))
        context = Context(engine, live, pipeline, rasa, locks)
        app = create_app(settings, context, is_rasa_edit_rejected=parts.is_rasa_edit_rejected)
        await stack.enter_async_context(_in_background(*app.background))
        await stack.enter_async_context(listeners.serving(app.asgi, parts.public, is_public=True))
        yield pipeline


@contextlib.asynccontextmanager
async def _in_background(*jobs: Background) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(job()) for job in jobs]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
