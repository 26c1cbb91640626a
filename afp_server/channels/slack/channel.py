"""The Slack channel: one Bolt app, fed by Slack's requests, by Socket Mode, or by both."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from slack_bolt import BoltResponse
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp, AsyncBoltRequest
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.signature import SignatureVerifier
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from afp_server.channels.bodies import read_body
from afp_server.channels.chat_apps.relay import Relay
from afp_server.channels.interface import Channel, Context
from afp_server.channels.slack import payloads
from afp_server.channels.slack.api import WebApi
from afp_server.channels.slack.blocks import Owner
from afp_server.channels.slack.outlet import SlackOutlet
from afp_server.settings.slack import SlackSettings

# An event has the message twice, as text and as blocks.
MAX_BYTES = 1_000_000

# Below this level Bolt logs whole requests, and warns of each event that we do not listen to.
_bolt_logger = logging.getLogger("slack")
_bolt_logger.setLevel(logging.ERROR)


class SlackChannel(Channel):
    """Receives Slack's events and clicks, over HTTP or in Socket Mode."""

    def __init__(self, settings: SlackSettings, context: Context) -> None:
        self._settings, self._live = settings, context.live
        self._api = WebApi(settings, context.live)
        self.herald = self._relay = Relay("slack", context, SlackOutlet, self._api)
        self._app = AsyncApp(
            logger=_bolt_logger,
            client=self._api.client,
            authorize=_authorize,
            # By default Bolt acknowledges first, and a message would be lost in a crash.
            process_before_response=True,
            # `_receive` checks the signature, before Bolt has parsed a stranger's request.
            request_verification_enabled=False,
            ignoring_self_events_enabled=False,
        )
        self._app.event(re.compile(".*"))(_listener(self._event))
        self._app.action(re.compile(".*"))(_listener(self._click))
        route = Route("/webhooks/slack/webhook", self._receive, methods=["POST"])
        self.routes = [route] if settings.signing_secret else []
        self.background = self._relay.background + ([self._connect] if settings.app_token else [])

    async def _connect(self) -> None:
        """The client connects again by itself, and acknowledges only what was answered with 200."""
        handler = AsyncSocketModeHandler(self._app, self._settings.app_token)
        try:
            await handler.connect_async()  # type: ignore[no-untyped-call]
            await asyncio.Event().wait()
        finally:
            await handler.close_async()  # type: ignore[no-untyped-call]

    async def _receive(self, request: Request) -> Response:
        body, headers = await read_body(request, MAX_BYTES), dict(request.headers)
        if not self._is_signed(body, headers):
            return Response(status_code=401)
        try:
            given = AsyncBoltRequest(body=body.decode(), headers=dict(headers))
        except ValueError, TypeError, AttributeError, RecursionError:
            return Response(status_code=400)
        answer = await self._app.async_dispatch(given)
        if answer.status == 404:
            # A click that no listener matched is malformed. Any other event is just one that we
            # ignore.
            return Response(status_code=400 if given.body.get("type") == "block_actions" else 200)
        return Response(answer.body, answer.status, answer.first_headers())

    def _is_signed(self, body: bytes, headers: dict[str, str]) -> bool:
        try:
            return SignatureVerifier(self._settings.signing_secret).is_valid_request(body, headers)
        except ValueError, TypeError, OverflowError:
            # The verifier can trip over a malformed header.
            return False

    async def _event(self, payload: dict[str, Any]) -> bool:
        if (heard := payloads.read_event(payload)) is None:
            return True
        channel, owner, incoming = heard
        return await self._relay.accept(incoming, SlackOutlet(channel, owner))

    async def _click(self, payload: dict[str, Any]) -> bool:
        click = msgspec.convert(payload, payloads.Click)
        if (owner := Owner.of(click.actions[0].block_id)) is None:
            return True
        outlet, user = SlackOutlet(click.channel.id, owner, click), click.user.id
        if user == owner.user:
            return await self._relay.accept(click.incoming(owner), outlet)
        notice = outlet.tell_privately(user, self._live.desk.dialogue.wording("not_yours"))
        await self._relay.post((click.channel.id, user), [notice])
        return True


async def _authorize(enterprise_id: str | None, team_id: str | None) -> AuthorizeResult:
    """Authorises without calling Slack, as Bolt's default would, so that an outage loses no
    message.

    Listeners need no token, since all replies go through the outbox.
    """
    return AuthorizeResult(enterprise_id=enterprise_id, team_id=team_id)


def _listener(
    accept: Callable[[dict[str, Any]], Awaitable[bool]],
) -> Callable[..., Awaitable[BoltResponse]]:
    async def listen(body: dict[str, Any]) -> BoltResponse:
        try:
            # Slack sends an event again after a failure.
            return BoltResponse(status=200 if await accept(body) else 503)
        except msgspec.ValidationError:
            return BoltResponse(status=400)

    return listen
