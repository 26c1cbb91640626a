"""What the public port serves: the channels and /health, and nothing of Rasa's API."""

from collections.abc import Sequence
from typing import NamedTuple

from starlette.applications import Starlette
from starlette.routing import BaseRoute, Route

from afp_server.channels.forwarding import Forwarder
from afp_server.channels.interface import Background, Channel, Context
from afp_server.channels.rest import RestChannel
from afp_server.channels.web.channel import WebChannel
from afp_server.health import Health
from afp_server.settings.server import Settings
from afp_server.tickets.service import TicketService


class App(NamedTuple):
    """The public application, and the jobs that must run beside it."""

    asgi: Starlette
    background: Sequence[Background]
    """To be run for as long as it is served."""


def create_app(settings: Settings, context: Context, *, is_rasa_edit_rejected: bool) -> App:
    channels = _channels(settings, context)
    heralds = {channel.herald.name: channel.herald for channel in channels if channel.herald}
    tickets = TicketService(settings.tickets, context, heralds)
    health = Health(settings, context, tickets, is_rasa_edit_rejected=is_rasa_edit_rejected)
    routes: list[BaseRoute] = [Route("/health", health.report), *tickets.routes]
    background = list(tickets.background)
    for channel in channels:
        routes += channel.routes
        background += channel.background
    return App(Starlette(routes=routes), background)


def _channels(settings: Settings, context: Context) -> list[Channel]:
    channels: list[Channel] = []
    if settings.web:
        channels.append(WebChannel(settings.web, context))
    if settings.rest:
        channels.append(RestChannel(context))
    # Imported late, since each vendor's library slows the start.
    if settings.slack:
        from afp_server.channels.slack.channel import SlackChannel

        channels.append(SlackChannel(settings.slack, context))
    if settings.teams:
        from afp_server.channels.teams.channel import TeamsChannel

        channels.append(TeamsChannel(settings.teams, context))
    if settings.rasa_channels:
        # Last, because its routes match any name.
        channels.append(Forwarder(context.rasa))
    return channels
