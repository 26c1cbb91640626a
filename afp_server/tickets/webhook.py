"""Posts each ticket to one address, and its updates to a second."""

from typing import Any

import httpx
import msgspec

from afp_engine.store.tickets import text
from afp_engine.store.tickets.records import Entry, Remote, Update
from afp_server.settings.tickets import WebhookSettings
from afp_server.tickets import http, signatures
from afp_server.tickets.interface import Destination


class Webhook(Destination):
    """Posts each ticket as signed JSON to the owner's address."""

    name, title = "webhook", "the webhook"

    def __init__(self, settings: WebhookSettings, secret: str, timeout: float) -> None:
        self._settings, self._secret = settings, secret
        self._client = httpx.AsyncClient(timeout=timeout)
        self.takes_updates = bool(settings.updates_url)

    async def create(self, entry: Entry) -> Remote:
        ticket = entry.ticket
        prose = {"subject": text.subject(ticket), "text": text.body(ticket)}
        body = msgspec.to_builtins(ticket) | prose
        await self._post(self._settings.url, self.title, ticket.reference, body)
        return Remote(self.name)

    async def append(self, entry: Entry, update: Update) -> None:
        ticket = entry.ticket
        body = {
            "reference": ticket.reference,
            "id": update.id,
            "kind": update.kind,
            "at": update.at,
            "message": update.text,
            "text": text.update_body(update),
            "description": ticket.description,
            "contact": ticket.contact,
        }
        await self._post(self._settings.updates_url, "the updates webhook", update.id, body)

    async def close(self) -> None:
        await self._client.aclose()

    async def _post(self, url: str, who: str, key: str, body: dict[str, Any]) -> None:
        content = msgspec.json.encode(body)
        headers = {"Content-Type": "application/json", "Idempotency-Key": key}
        headers |= signatures.sign(self._secret, content)
        response = await http.answer_to(
            self._client.post(url, content=content, headers=headers), who
        )
        if not response.is_success:
            raise http.refusal(response, who)
