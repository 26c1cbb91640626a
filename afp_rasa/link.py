"""How the plugin finds the helpdesk's server, and calls it. Imports neither Rasa nor its SDK."""

import hmac
import json
import os
import urllib.request
from contextvars import ContextVar
from http.client import HTTPException
from pathlib import Path
from typing import Any, NamedTuple

URL_VARIABLE, TOKEN_VARIABLE = "AFP_SERVER_URL", "AFP_SERVER_TOKEN"
ADDRESS_FILE = Path("server", "address.json")
"""Within the data folder. A server that runs beside someone else's Rasa writes it."""
TIMEOUT_SECONDS = 30

# A proxy from the environment has no business between the two.
_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class ServerUnavailable(Exception):
    """The server did not answer. The message quotes nothing from a conversation, so it can be
    logged.
    """


class Address(NamedTuple):
    """The server's private port, and the token that it requires."""

    url: str
    token: str

    def admits(self, authorization: str) -> bool:
        """Whether a request's header has our token. One token serves both directions."""
        expected = f"Bearer {self.token}".encode()
        return hmac.compare_digest(authorization.encode(errors="replace"), expected)


own_address: ContextVar[Address | None] = ContextVar("own_address", default=None)
"""Set by the server for the actions that it runs itself."""


def find() -> Address:
    """Looked up for each call, since a server that restarts has a new port and token."""
    if address := own_address.get():
        return address
    if url := os.environ.get(URL_VARIABLE):
        return Address(url.rstrip("/"), os.environ.get(TOKEN_VARIABLE, ""))
    file = (Path(os.environ.get("AFP_DATA_DIR") or ".afp") / ADDRESS_FILE).resolve()
    try:
        return Address(**json.loads(file.read_bytes()))
    except OSError:
        raise ServerUnavailable(
            f"There is no {file}. Run `afp serve --rasa-url URL` in this folder, "
            f"or set {URL_VARIABLE} and {TOKEN_VARIABLE}."
        ) from None


def call(path: str, body: dict[str, Any]) -> Any:
    """Blocks until the server answers."""
    url, token = find()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    request = urllib.request.Request(url + path, json.dumps(body).encode(), headers)
    try:
        with _opener.open(request, timeout=TIMEOUT_SECONDS) as response:
            return json.load(response)
    except (OSError, HTTPException) as error:
        raise ServerUnavailable(
            f"The helpdesk's server did not answer at {url}{path} ({error})."
        ) from None
