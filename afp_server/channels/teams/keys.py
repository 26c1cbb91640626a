"""The keys that the Bot Framework signs its requests with."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from typing import Any

import httpx
import msgspec

logger = logging.getLogger(__name__)

MAX_AGE_SECONDS = 24 * 3600
# Anyone can send an unknown key id, so limit how often that makes us fetch the keys.
REFETCH_SECONDS = 300
RETRY_SECONDS = 5

Key = dict[str, Any]


class KeysUnavailable(Exception):
    """The keys cannot be fetched, so the request can be neither accepted nor refused yet."""


class _Metadata(msgspec.Struct):
    jwks_uri: str


class _KeySet(msgspec.Struct):
    keys: list[Key]


class SigningKeys:
    """A cache of the published keys, which follows their rotation and outlasts an outage.

    Parameters
    ----------
    http : httpx.AsyncClient
        Fetches them.
    openid_url : str
        The OpenID metadata document, which says where they are.
    clock : callable
        The time in seconds.
    """

    def __init__(
        self, http: httpx.AsyncClient, openid_url: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._http, self._openid_url, self._clock = http, openid_url, clock
        self._keys: dict[str, Key] = {}
        self._expiry = self._next_fetch = -math.inf
        self._fetching = asyncio.Lock()

    async def find(self, id: str) -> Key | None:
        is_due = self._clock() >= self._expiry and not self._fetching.locked()
        if is_due or id not in self._keys:
            async with self._fetching:
                if self._clock() >= self._next_fetch:
                    await self._refresh()
        if not self._keys:
            raise KeysUnavailable
        return self._keys.get(id)

    async def _refresh(self) -> None:
        try:
            metadata = msgspec.json.decode(await self._get(self._openid_url), type=_Metadata)
            published = msgspec.json.decode(await self._get(metadata.jwks_uri), type=_KeySet)
        except (httpx.HTTPError, httpx.InvalidURL, msgspec.DecodeError) as error:
            # The keys that we have stay in use.
            logger.error("Cannot fetch the Bot Framework's signing keys: %r", error)
            self._next_fetch = self._clock() + (REFETCH_SECONDS if self._keys else RETRY_SECONDS)
            return
        self._keys = {key["kid"]: key for key in published.keys if "kid" in key}
        self._expiry = self._clock() + MAX_AGE_SECONDS
        self._next_fetch = self._clock() + REFETCH_SECONDS

    async def _get(self, url: str) -> bytes:
        return (await self._http.get(url)).raise_for_status().content
