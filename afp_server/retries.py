"""Retries within this process. A job's are scheduled in the database: see `workers`."""

import stamina

# Callers log their own failures, in words that hold no secret. stamina would log the arguments.
stamina.instrumentation.set_on_retry_hooks([])


def retrying(
    *, attempts: int | None, first_wait: float = 0, longest_wait: float = 0
) -> stamina.AsyncRetryingCaller:
    """A caller that tries again after a wait, which doubles each time.

    Use it as `await caller(on, function, *arguments)`. `on` is the exception to retry, or a function
    that is given the exception and returns whether to retry, or the seconds to wait.

    Parameters
    ----------
    attempts : int or None
        How often to call in all, before the last exception is raised. With None, there is no end.
    first_wait, longest_wait : float
        In seconds.
    """
    return stamina.AsyncRetryingCaller(
        attempts=attempts,
        timeout=None,
        wait_initial=first_wait,
        wait_max=longest_wait,
        wait_jitter=0,
    )
