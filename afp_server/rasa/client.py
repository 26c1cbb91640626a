"""The server's calls to Rasa's gateway channel."""

import asyncio
from typing import Any

import aiohttp
import msgspec
from msgspec import Struct

# Less than the 30 seconds after which the widget sends its message again.
WAIT_SECONDS = 25
# Long enough for a project's own action to call a slow service.
TURN_SECONDS = 60
RETRY_SECONDS, REFRESH_SECONDS = 0.25, 5


class RasaLostError(Exception):
    """Rasa is not running, or stopped before it had answered."""


class Assistant(Struct):
    """What Rasa has loaded."""

    is_guest: bool = False
    session_minutes: float = 0
    domain: dict[str, Any] = {}
    channels: list[str] = []


class Output(Struct):
    """What Rasa said in one turn: as whole `messages`, and in the `parts` of its REST channel."""

    messages: list[dict[str, Any]]
    parts: list[dict[str, Any]]


class RasaClient:
    """Sends turns to Rasa's gateway channel, and tracks whether Rasa is up.

    Parameters
    ----------
    url : str
        Rasa's address.
    gateway : str
        The name of the channel that takes our messages. Empty if Rasa has none.
    token : str
        The secret that the server and the plugin share.
    """

    def __init__(self, url: str, gateway: str, token: str) -> None:
        self.url, self._gateway = url, gateway and f"{url}/webhooks/{gateway}"
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(TURN_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        self.assistant = Assistant()
        self.is_up = asyncio.Event()

    async def ready(self) -> Assistant:
        """Waits for a Rasa that is starting."""
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                await self.is_up.wait()
        except TimeoutError:
            raise RasaLostError(f"Rasa's gateway does not answer at {self._gateway}") from None
        return self.assistant

    async def send(self, request: dict[str, Any]) -> Output:
        try:
            async with self.session.post(
                f"{self._gateway}/turn", data=msgspec.json.encode(request), headers=self._headers
            ) as response:
                if response.status != 200:
                    raise RuntimeError(f"Rasa answered {response.status}, and its log says why")
                return msgspec.json.decode(await response.read(), type=Output)
        except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError) as error:
            raise RasaLostError(f"Rasa did not answer ({type(error).__name__})") from None

    async def ping(self) -> bool:
        if self._gateway and not self.is_up.is_set():
            return False
        async with self.session.get(self.url) as response:
            return response.ok

    async def refresh(self) -> bool:
        """Asks Rasa what it has loaded. Returns whether it answered."""
        try:
            async with self.session.get(
                f"{self._gateway}/assistant", headers=self._headers, raise_for_status=True
            ) as response:
                self.assistant = msgspec.json.decode(await response.read(), type=Assistant)
        except aiohttp.ClientError, TimeoutError, msgspec.DecodeError:
            self.is_up.clear()
        else:
            self.is_up.set()
        return self.is_up.is_set()

    async def follow(self) -> None:
        """Keeps up with a Rasa that someone else starts and stops."""
        while self._gateway:
            await asyncio.sleep(REFRESH_SECONDS if await self.refresh() else RETRY_SECONDS)

    async def close(self) -> None:
        await self.session.close()
