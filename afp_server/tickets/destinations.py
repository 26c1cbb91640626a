"""Makes the destination that the settings name, and tests it."""

import asyncio

from sqlalchemy import Engine

from afp_engine import InputError
from afp_server.settings.environment import Environment
from afp_server.settings.tickets import MailSettings, TicketSettings, WebhookSettings
from afp_server.tickets import signatures
from afp_server.tickets.interface import Destination
from afp_server.workers import Refused, Retry


def destination_of(settings: TicketSettings, engine: Engine) -> Destination | None:
    """With none set, tickets wait in the outbox until one is."""
    if isinstance(settings.destination, WebhookSettings):
        from afp_server.tickets.webhook import Webhook

        secret = signatures.signing_secret(settings, engine)
        return Webhook(settings.destination, secret, settings.timeout_seconds)
    return _service_of(settings)


def _service_of(settings: TicketSettings) -> Destination | None:
    """The destination, if it needs a sign-in.

    Their libraries are imported late, as they slow the start.
    """
    match settings.destination:
        case None | WebhookSettings():
            return None
        case MailSettings() as mail:
            from afp_server.tickets.mail import Mail

            return Mail(mail, settings.timeout_seconds)
        case connector:
            from afp_server.tickets.connectors import connect

            return connect(connector, settings.timeout_seconds)


def check_destination(variables: Environment) -> str | None:
    """Signs in to where tickets go, and files nothing. Returns its name, if there is one to test."""
    if (destination := _service_of(TicketSettings.read(variables))) is None:
        return None

    async def check() -> None:
        try:
            await destination.check()
        finally:
            await destination.close()

    try:
        asyncio.run(check())
    except (Retry, Refused) as failure:
        raise InputError(f"tickets could not be delivered: {str(failure).rstrip('.')}") from None
    return destination.title
