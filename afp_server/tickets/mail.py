"""Mails each ticket to the helpdesk, and its updates as replies in the same thread."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator
from email import policy
from email.message import EmailMessage
from email.utils import formatdate
from urllib.parse import unquote

import aiosmtplib
from aiosmtplib import SMTP, SMTPRecipientsRefused, SMTPResponseException, SMTPSenderRefused

from afp_engine.store.tickets import text
from afp_engine.store.tickets.records import Entry, Remote, Ticket, Update
from afp_engine.text import contacts
from afp_server.entra import EntraTokens
from afp_server.settings.tickets import MailSettings
from afp_server.tickets.interface import Destination
from afp_server.workers import Refused, Retry

# RFC 5321 allows a server this long to accept a message. Giving up sooner sends it twice.
DATA_SECONDS = 600
_SCOPE = "https://outlook.office365.com/.default"
_PORTS = {"smtps": 465, "smtp": 587, "smtp+plain": 587}
# Exchange's code for a sender other than the login. It comes only after the message.
_SEND_AS_DENIED = "5.7.60"


class Mail(Destination):
    """Sends each ticket and its updates as one e-mail thread."""

    name, title = "mail", "the mail server"

    def __init__(self, settings: MailSettings, timeout: float) -> None:
        self._settings, self._timeout, self._sender = settings, timeout, settings.sender
        self._tokens = settings.application and EntraTokens(settings.application, _SCOPE)

    async def create(self, entry: Entry) -> Remote:
        subject = _subject(entry.ticket)
        await self._send(entry.ticket, subject, text.body(entry.ticket), entry.ticket.reference)
        # Mail programs thread by the subject too, and the ticket's own may change.
        return Remote(self.name, id=subject)

    async def append(self, entry: Entry, update: Update) -> None:
        ticket = entry.ticket
        subject = entry.remote.id if entry.remote else _subject(ticket)
        name = f"{ticket.reference}.{update.id}"
        await self._send(ticket, f"Re: {subject}", text.update_body(update), name)

    async def check(self) -> None:
        async with self._session() as smtp:
            try:
                await smtp.mail(self._sender)
            except SMTPSenderRefused as refusal:
                if not self._switch_sender(refusal):
                    raise
                await smtp.mail(self._sender)
            await smtp.rcpt(self._settings.recipient)

    async def _send(self, ticket: Ticket, subject: str, body: str, name: str) -> None:
        async with self._session() as smtp:
            message = EmailMessage()
            message["From"], message["To"] = self._sender, self._settings.recipient
            message["Date"], message["Subject"] = formatdate(), subject
            # The same on each attempt, which is how mail systems know a duplicate.
            message["Message-ID"] = self._id(name)
            if name != ticket.reference:
                message["In-Reply-To"] = message["References"] = self._id(ticket.reference)
            message.set_content(body, cte="quoted-printable")
            options = _add_reply_to(message, ticket.contact, smtp.supports_extension("smtputf8"))
            try:
                await smtp.send_message(message, mail_options=options, timeout=DATA_SECONDS)
            except SMTPResponseException as refusal:
                if not self._switch_sender(refusal):
                    raise
                raise Retry("the mail server takes only the login as the sender", after=0) from None

    def _id(self, name: str) -> str:
        return f"<{name}@{self._settings.sender.partition('@')[2]}>"

    def _switch_sender(self, refusal: SMTPResponseException) -> bool:
        """Switches the sender to the login, if the server has refused our default sender."""
        is_denied = isinstance(refusal, SMTPSenderRefused) or _SEND_AS_DENIED in refusal.message
        fallback = self._settings.fallback_sender
        if not (is_denied and refusal.code >= 500 and fallback) or fallback == self._sender:
            return False
        self._sender = fallback
        return True

    @contextlib.asynccontextmanager
    async def _session(self) -> AsyncIterator[SMTP]:
        server = self._settings.server
        smtp = SMTP(
            hostname=server.hostname,
            port=server.port or _PORTS[server.scheme],
            use_tls=server.scheme == "smtps",
            start_tls=False,
            timeout=self._timeout,
        )
        try:
            await smtp.connect()
            await self._greet(smtp)
            yield smtp
        except SMTPRecipientsRefused as refusal:
            raise _failure(refusal.recipients[0]) from None
        except SMTPResponseException as refusal:
            raise _failure(refusal) from None
        except OSError as error:
            raise Retry(f"the mail server did not take it ({error})") from None
        except aiosmtplib.SMTPException as error:
            raise Refused(f"the mail server lacks what AFP_SMTP_URL asks for ({error})") from None
        finally:
            # Not `quit`: a server that hangs up rudely has accepted the message all the same.
            smtp.close()

    async def _greet(self, smtp: SMTP) -> None:
        server = self._settings.server
        address = smtp.get_transport_info("sockname")[0]
        smtp.local_hostname = self._settings.hostname or await asyncio.to_thread(_own_name, address)
        if server.scheme == "smtp" and server.hostname not in ("localhost", "127.0.0.1", "::1"):
            await smtp.starttls()
        await smtp.ehlo()
        user = unquote(server.username or "")
        if self._tokens:
            try:
                await smtp.auth_xoauth2(user, await self._tokens.get())
            except aiosmtplib.SMTPAuthenticationError:
                self._tokens.discard()
                raise
        elif user:
            await smtp.login(user, unquote(server.password or ""))


def _subject(ticket: Ticket) -> str:
    return f"[{ticket.reference}] {text.subject(ticket)}"


def _add_reply_to(message: EmailMessage, contact: str, has_utf8: bool) -> list[str]:
    """Sets Reply-To if the server can take the address. Returns the SMTP options that this needs."""
    address = next(iter(contacts.addresses(contact)), "")
    if plain := address and contacts.in_ascii(address):
        message["Reply-To"] = plain
    elif address and has_utf8:
        message.policy = policy.SMTPUTF8
        message["Reply-To"] = address
        return ["SMTPUTF8"]
    return []


def _own_name(address: str) -> str:
    """A full domain name, or else an address literal. Servers refuse anything less as spam."""
    name = socket.getfqdn()
    if (
        "." in name
        and not name.startswith("localhost")
        and not name.endswith((".arpa", "local", ".localdomain"))
    ):
        return name
    return f"[IPv6:{address}]" if ":" in address else f"[{address}]"


def _failure(refusal: SMTPResponseException) -> Retry | Refused:
    said = f"the mail server answered {refusal.code} {' '.join(refusal.message.split())[:200]}"
    return Refused(said) if refusal.code >= 500 else Retry(said)
