"""The interface between the server and a channel."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, NamedTuple, Protocol

from sqlalchemy import Engine
from starlette.routing import BaseRoute

from afp_engine.store.conversations import Exchange
from afp_engine.store.jobs import NewJob
from afp_engine.store.tickets.records import Entry
from afp_server.locks import Locks
from afp_server.project.knowledge import LiveDesk
from afp_server.rasa.client import RasaClient
from afp_server.turns.pipeline import Pipeline

type Background = Callable[[], Coroutine[Any, Any, None]]
"""Runs until it is cancelled."""


class Context(NamedTuple):
    """The parts of the server that all channels share."""

    engine: Engine
    live: LiveDesk
    pipeline: Pipeline
    rasa: RasaClient
    locks: Locks


class Herald(Protocol):
    """How a channel tells a ticket's user of the team's reply, which may come days later."""

    name: str
    needs_route: bool = False

    def announce(self, entry: Entry, news: Exchange) -> Sequence[NewJob]:
        """The jobs that show the team's reply, for a channel where storing it is not enough."""
        return ()

    async def email_of(self, route: str) -> str:
        """Empty if the service does not give it. Raises `Retry`."""
        return ""


class Channel(Protocol):
    """A way for users to reach the bot: its routes, its background jobs, and its `Herald`."""

    routes: Sequence[BaseRoute]
    background: Sequence[Background] = ()
    herald: Herald | None = None
