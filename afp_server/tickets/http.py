"""Sorts the failures of an HTTP call into those that may pass and those that will not."""

from collections.abc import Awaitable

import httpx

from afp_server.tickets.interface import NotTaken
from afp_server.workers import Refused, Retry

_BUSY = (408, 409, 423, 425, 429)


async def answer_to(request: Awaitable[httpx.Response], who: str) -> httpx.Response:
    """Awaits a request. Raises `Retry` for a temporary failure, and returns any other response."""
    try:
        response = await request
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout) as error:
        raise NotTaken(f"{who} could not be reached ({type(error).__name__})") from None
    except httpx.HTTPError as error:
        raise Retry(f"{who} did not answer ({type(error).__name__})") from None
    if (status := response.status_code) in _BUSY or response.is_server_error:
        failure = NotTaken if status in _BUSY else Retry
        raise failure(f"{who} answered {status}", after=response.headers.get("retry-after", ""))
    return response


def refusal(response: httpx.Response, who: str, detail: str = "") -> Refused:
    if response.is_redirect:
        detail = "a redirect, which is not followed. Set the final address"
    return Refused(f"{who} answered {response.status_code}{detail and f': {detail}'}")
