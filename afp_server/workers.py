"""Works through the inbox or the outbox. All retrying of outside services is done here."""

import asyncio
import contextlib
import logging
import math
import time
from collections.abc import Awaitable, Callable
from email.utils import mktime_tz, parsedate_tz

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from afp_engine.store import database
from afp_engine.store.jobs import Job, Jobs
from afp_server.locks import BusyError, Locks
from afp_server.retries import retrying

logger = logging.getLogger(__name__)

POLL_SECONDS = 1
MAX_BACKOFF_SECONDS = 30
MAX_RETRY_AFTER_SECONDS = 3600
FINISH_SECONDS = 4


class Retry(Exception):
    """Raised by a handler. Its message is stored and logged, so it must hold no secret."""

    def __init__(self, reason: str, *, after: str | float = "") -> None:
        """`after` is seconds, or a Retry-After header. Without it, each wait is twice the last."""
        super().__init__(reason)
        self.seconds = _seconds(after) if isinstance(after, str) else after


class Refused(Exception):
    """The service would give the same answer if it were asked again.

    Raised by a handler, it stops the job's queue until somebody makes the job due again.
    """


def _seconds(retry_after: str) -> float | None:
    if retry_after.strip().isdecimal():
        return min(float(retry_after), MAX_RETRY_AFTER_SECONDS)
    if date := parsedate_tz(retry_after):
        return min(max(mktime_tz(date) - time.time(), 0), MAX_RETRY_AFTER_SECONDS)
    return None


type Handler = Callable[[Job], Awaitable[None]]
"""Returning finishes the job."""


class Worker:
    """Does the jobs of one kind: in order within a queue, and several queues side by side.

    A queue is locked while its job is under way, so any replica can take over from one that
    died. A job that fails is due again after `min(2 ** attempts, MAX_BACKOFF_SECONDS)` seconds,
    unless the service names another wait.

    Parameters
    ----------
    jobs : Jobs
        The inbox or the outbox.
    kind : str
        The kind of job to take from it.
    handle : Handler
        Makes one attempt at a job. It may raise `Retry` or `Refused`.
    locks : Locks
        Shared with the other replicas.
    at_once : int
        How many queues may have a job under way.
    """

    def __init__(
        self, jobs: Jobs, kind: str, handle: Handler, locks: Locks, *, at_once: int
    ) -> None:
        self._jobs, self._kind, self._handle, self._locks = jobs, kind, handle, locks
        self._slots = asyncio.Semaphore(at_once)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        self._is_stopping = False

    def wake(self, queue: str) -> None:
        """Spares a job that was just added the wait for the next poll."""
        self._woken.add(queue)
        if queue not in self._tasks:
            self._tasks[queue] = asyncio.create_task(self._drain(queue))

    async def run(self) -> None:
        """Until it is cancelled. Jobs under way may then finish, or they would be done twice."""
        try:
            while True:
                # /health reports a database that is down.
                with contextlib.suppress(SQLAlchemyError):
                    for queue in await asyncio.to_thread(self._jobs.due_queues, self._kind):
                        self.wake(queue)
                await asyncio.sleep(POLL_SECONDS)
        finally:
            self._is_stopping = True
            if self._tasks:
                await asyncio.wait(self._tasks.values(), timeout=FINISH_SECONDS)
            for task in self._tasks.values():
                task.cancel()

    async def _drain(self, queue: str) -> None:
        try:
            while queue in self._woken:
                self._woken.remove(queue)
                async with self._slots:
                    if self._is_stopping:
                        return
                    async with self._locks.hold(f"{self._jobs.name}:{queue}"):
                        await self._do_first(queue)
        except BusyError:
            pass
        except DBAPIError as error:
            logger.error("The %s jobs must wait: %s", self._kind, database.cause(error))
        finally:
            self._woken.discard(queue)
            del self._tasks[queue]

    async def _do_first(self, queue: str) -> None:
        job = await asyncio.to_thread(self._jobs.first, queue)
        if job is None or job.due > time.time():
            return
        try:
            await self._handle(job)
        except Retry as retry:
            if str(retry) != job.error:
                logger.warning("A %s job will be tried again: %s", self._kind, retry)
            await self._postpone(job, str(retry), retry.seconds)
        except Refused as refusal:
            logger.error("A %s job was refused, and has stopped: %s", self._kind, refusal)
            await self._postpone(job, str(refusal), math.inf)
        except Exception as error:
            logger.exception("A %s job failed, and will be tried again", self._kind)
            await self._postpone(job, type(error).__name__, None)
        else:
            await self._remove(job)
            self._woken.add(queue)

    async def _postpone(self, job: Job, error: str, seconds: float | None) -> None:
        wait = min(2**job.attempts, MAX_BACKOFF_SECONDS) if seconds is None else seconds
        await asyncio.to_thread(self._jobs.postpone, job, seconds=wait, error=error)

    async def _remove(self, job: Job) -> None:
        """Keeps trying, since a job that is done and stays would be done again at each poll."""
        forever = retrying(attempts=None, first_wait=POLL_SECONDS, longest_wait=POLL_SECONDS)
        await forever(SQLAlchemyError, lambda: asyncio.to_thread(self._jobs.remove, job))
