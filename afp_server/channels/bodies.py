"""Reads a request's body, up to a limit of size and of time."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

BODY_SECONDS = 60


async def read_body(request: Request, limit: int) -> bytes:
    """Raises HTTPException: 413 if it is too large, and 408 if it never arrives whole."""
    body = bytearray()
    try:
        if int(request.headers.get("content-length") or 0) <= limit:
            async with asyncio.timeout(BODY_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limit:
                        break
                else:
                    return bytes(body)
    except TimeoutError, ClientDisconnect:
        raise HTTPException(408, headers={"Connection": "close"}) from None
    # Close the connection, so that the rest of the body need not be read.
    raise HTTPException(413, headers={"Connection": "close"})
