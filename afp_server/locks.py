"""One holder at a time for each name, in this process and across replicas."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from weakref import WeakValueDictionary

from afp_engine.store.locks import ProcessLocks

POLL_SECONDS = 0.02


class BusyError(Exception):
    """Another process has held the lock for longer than the caller would wait."""


class Locks:
    """Named locks for coroutines, which also keep other replicas out.

    Parameters
    ----------
    shared : ProcessLocks
        The locks between processes.
    is_remote : bool
        Whether taking one of those waits for a database server, and so needs a thread. A file's
        lock is taken sooner than a thread wakes.
    """

    def __init__(self, shared: ProcessLocks, *, is_remote: bool = True) -> None:
        self._shared, self._is_remote = shared, is_remote
        self._local: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @contextlib.asynccontextmanager
    async def hold(self, name: str, *, patience: float = 0) -> AsyncIterator[None]:
        """Waits for this process's other holders, and up to `patience` seconds for another process.
        Raises BusyError after that.
        """
        clock = asyncio.get_running_loop().time
        # The local lock also keeps waiters in the order that they came.
        async with self._local.setdefault(name, asyncio.Lock()):
            deadline = clock() + patience
            while not await self._call(self._shared.try_acquire, name):
                if clock() >= deadline:
                    raise BusyError("another replica is holding this conversation")
                await asyncio.sleep(POLL_SECONDS)
            try:
                yield
            finally:
                await self._call(self._shared.release, name)

    async def _call[T](self, method: Callable[[str], T], name: str) -> T:
        return await asyncio.to_thread(method, name) if self._is_remote else method(name)
