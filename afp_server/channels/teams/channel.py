"""The Teams channel's route."""

import logging
import re

import httpx
import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from afp_server.channels.bodies import read_body
from afp_server.channels.chat_apps.relay import Relay
from afp_server.channels.interface import Channel, Context
from afp_server.channels.teams.activities import Activity
from afp_server.channels.teams.connector import TIMEOUT_SECONDS, Connector
from afp_server.channels.teams.keys import KeysUnavailable, SigningKeys
from afp_server.channels.teams.outlet import TeamsOutlet
from afp_server.channels.teams.verification import Refusal, Verifier
from afp_server.settings.teams import TeamsSettings

logger = logging.getLogger(__name__)

# An activity has the message twice, as text and as HTML.
MAX_BYTES = 1_000_000
# Neither an IP address nor a bare name, which is what a proxy calls the server behind it.
_PUBLIC_HOST = re.compile(r"([a-z\d-]+\.)+[a-z][a-z\d-]*(:\d+)?", re.IGNORECASE)


class TeamsChannel(Channel):
    """Receives the Bot Framework's activities, and verifies each before it is accepted."""

    def __init__(self, settings: TeamsSettings, context: Context) -> None:
        http = httpx.AsyncClient(timeout=TIMEOUT_SECONDS)
        self._verifier = Verifier(settings, SigningKeys(http, settings.openid_url))
        self.herald = self._relay = Relay("teams", context, TeamsOutlet, Connector(settings, http))
        self._explained: set[str] = set()
        self._public_url = settings.public_url
        self.routes = [
            Route("/webhooks/teams/webhook", self._receive, methods=["POST"]),
            self._relay.pictures.route("teams"),
        ]
        self.background = self._relay.background

    async def _receive(self, request: Request) -> Response:
        body = await read_body(request, MAX_BYTES)
        try:
            authorization = request.headers.get("authorization", "")
            service_url = await self._verifier.vouched_service_url(authorization)
            activity = msgspec.json.decode(body, type=Activity)
            self._verifier.check(activity, service_url)
        except Refusal as refusal:
            self._explain_once(refusal.reason)
            return Response(status_code=refusal.status)
        except KeysUnavailable:
            return Response(status_code=503)
        except msgspec.DecodeError, UnicodeError, RecursionError:
            return Response(status_code=400)
        incoming, outlet = activity.incoming(), TeamsOutlet.of(activity, self._routes_url(request))
        if incoming and not await self._relay.accept(incoming, outlet):
            return Response(status_code=503)
        return Response()

    def _routes_url(self, request: Request) -> str:
        """The channel's public address, from the host that a verified request was sent to."""
        hosts = request.headers.get("x-forwarded-host") or request.headers.get("host", "")
        host = hosts.partition(",")[0].strip()
        root = self._public_url or (f"https://{host}" if _PUBLIC_HOST.fullmatch(host) else "")
        return root and f"{root}/webhooks/teams"

    def _explain_once(self, reason: str) -> None:
        """Logs each reason once, so that a stranger cannot flood the log."""
        if reason not in self._explained:
            self._explained.add(reason)
            logger.warning("The Teams channel refused a request: %s.", reason)
