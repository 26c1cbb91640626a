"""Calls to the Bot Connector, with the bot's own token. The outbox does the retrying."""

from typing import Any

import httpx

from afp_server.channels.chat_apps.relay import Call
from afp_server.channels.teams.outlet import TeamsOutlet
from afp_server.entra import EntraTokens
from afp_server.settings.entra import Application
from afp_server.settings.teams import APP_ID, PASSWORD, TENANT, TeamsSettings
from afp_server.workers import Refused, Retry

TIMEOUT_SECONDS = 10
_SCOPE = "https://api.botframework.com/.default"
_MAY_PASS = (401, 408, 412, 429)


class Connector:
    """Calls the Bot Framework's Connector API, with the bot's own token."""

    def __init__(self, settings: TeamsSettings, http: httpx.AsyncClient) -> None:
        variables = f"{APP_ID}, {PASSWORD} and {TENANT}"
        application = Application(settings.app_id, settings.password, settings.authority, variables)
        self._http, self._tokens = http, EntraTokens(application, _SCOPE)

    async def send(self, call: Call) -> None:
        await self._request(call["method"], call["url"], call["activity"])

    async def email_of(self, outlet: TeamsOutlet) -> str:
        """Empty for an anonymous guest."""
        answer = await self._request("GET", outlet.url("members", outlet.activity.sender.id))
        return str(answer.json().get("email") or "")

    async def _request(self, method: str, url: str, body: Any = None) -> httpx.Response:
        headers = {"Authorization": f"Bearer {await self._tokens.get()}"}
        try:
            answer = await self._http.request(method, url, json=body, headers=headers)
        except httpx.TransportError as error:
            raise Retry(f"Microsoft could not be reached ({type(error).__name__})") from None
        if (status := answer.status_code) == 401:
            self._tokens.discard()
        if status in _MAY_PASS or answer.is_server_error:
            raise Retry(f"Teams answered {status}", after=answer.headers.get("retry-after", ""))
        if not answer.is_success:
            raise Refused(f"Teams answered {status}")
        return answer
