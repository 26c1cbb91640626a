"""Where tickets go, as set in the environment."""

import math
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import SplitResult, quote, unquote

from afp_engine import InputError
from afp_engine.text.addresses import EMAIL_ON_ANY_HOST
from afp_server.settings import connectors
from afp_server.settings.entra import Application
from afp_server.settings.environment import Environment, is_configured, parse_url, variable

WEBHOOK, UPDATES_WEBHOOK = "AFP_HANDOFF_WEBHOOK", "AFP_HANDOFF_UPDATES_WEBHOOK"
RECIPIENT, SENDER, SERVER = "AFP_HANDOFF_EMAIL", "AFP_HANDOFF_FROM", "AFP_SMTP_URL"
_OAUTH = ("AFP_SMTP_TENANT", "AFP_SMTP_CLIENT_ID", "AFP_SMTP_CLIENT_SECRET")
_MANUAL = "docs/tickets.md"


@dataclass(frozen=True)
class WebhookSettings:
    """For tickets that are posted to the owner's own address."""

    url: str = field(repr=False)
    updates_url: str = field(default="", repr=False)
    variable = WEBHOOK


@dataclass(frozen=True)
class MailSettings:
    """For tickets that are sent by e-mail."""

    server: SplitResult = field(repr=False)
    sender: str
    recipient: str
    fallback_sender: str = ""
    """The login, for a server that refuses the default sender."""
    hostname: str = ""
    application: Application | None = None
    variable = RECIPIENT


@dataclass(frozen=True)
class TicketSettings:
    """Where tickets go, and how long their delivery may wait and take."""

    destination: WebhookSettings | MailSettings | connectors.ConnectorSettings | None = None
    secret: str = field(default="", repr=False)
    wait_seconds: float = 120
    """For the user's description and contact, before a ticket goes without them."""
    poll_seconds: float = 30
    timeout_seconds: float = 15

    @classmethod
    def read(cls, environment: Environment) -> Self:
        if variable(environment, WEBHOOK) and variable(environment, RECIPIENT):
            raise _clash(WEBHOOK, RECIPIENT)
        ours = _webhook(environment) or _mail(environment)
        found = [*([ours] if ours else []), *connectors.read(environment)]
        if found[1:]:
            raise _clash(found[0].variable, found[1].variable)
        return cls(
            found[0] if found else None,
            environment.get("AFP_HANDOFF_SECRET", ""),
            _seconds(environment, "AFP_HANDOFF_WAIT_SECONDS", cls.wait_seconds, least=0),
            _seconds(environment, "AFP_HANDOFF_POLL_SECONDS", cls.poll_seconds, least=0.1),
            _seconds(environment, "AFP_HANDOFF_TIMEOUT_SECONDS", cls.timeout_seconds, least=0.1),
        )


def _clash(one: str, other: str) -> InputError:
    return InputError(
        f"both {one} and {other} are set", "Keep one, so that each ticket is filed once."
    )


def _webhook(environment: Environment) -> WebhookSettings | None:
    if not is_configured(environment, [WEBHOOK], [UPDATES_WEBHOOK], manual=_MANUAL):
        return None
    urls = {name: variable(environment, name) for name in (WEBHOOK, UPDATES_WEBHOOK)}
    for name, url in urls.items():
        if url:
            parse_url(name, url, ("https", "http"))
    return WebhookSettings(*urls.values())


def _mail(environment: Environment) -> MailSettings | None:
    recipient, sender, url = (variable(environment, name) for name in (RECIPIENT, SENDER, SERVER))
    if not (recipient or url):
        return None
    for name, address in ((RECIPIENT, recipient), (SENDER, sender or recipient)):
        if not _is_address(address):
            raise InputError(
                f"{name} is not an e-mail address", "Write it like helpdesk@example.edu."
            )
    server = parse_url(SERVER, url, ("smtp", "smtps", "smtp+plain"))
    login = unquote(server.username or "")
    mailbox = login if _is_address(login) else ""
    application = _application(environment)
    if application and not mailbox:
        raise InputError(
            f"{SERVER} names no mailbox to sign in as",
            "Write it like smtp://bot%40example.edu@smtp.office365.com.",
        )
    default = mailbox if application else f"helpdesk-bot@{recipient.partition('@')[2]}"
    hostname = variable(environment, "AFP_SMTP_HOSTNAME")
    if not re.fullmatch(r"[A-Za-z0-9.:\[\]-]*", hostname):
        raise InputError("AFP_SMTP_HOSTNAME is not a host's name", "Write it like bot.example.edu.")
    return MailSettings(
        server, sender or default, recipient, "" if sender else mailbox, hostname, application
    )


def _application(environment: Environment) -> Application | None:
    if not is_configured(environment, _OAUTH, [], manual=_MANUAL):
        return None
    tenant, id, secret = (variable(environment, name) for name in _OAUTH)
    host = variable(environment, "AFP_SMTP_LOGIN_URL") or "https://login.microsoftonline.com"
    parse_url("AFP_SMTP_LOGIN_URL", host, ("https",))
    return Application(id, secret, f"{host.rstrip('/')}/{quote(tenant)}", ", ".join(_OAUTH))


def _seconds(environment: Environment, name: str, default: float, *, least: float) -> float:
    try:
        seconds = float(variable(environment, name) or default)
    except ValueError:
        seconds = math.nan
    if not least <= seconds <= 86_400:
        raise InputError(f"{name} is not a number of seconds", f"Give one from {least} to 86400.")
    return seconds


def _is_address(text: str) -> bool:
    """Only ASCII is accepted, because not every mail server takes anything else."""
    return text.isascii() and bool(EMAIL_ON_ANY_HOST.fullmatch(text))
