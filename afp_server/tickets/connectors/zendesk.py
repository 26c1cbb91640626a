"""Zendesk Support, through its Ticketing API."""

import html
import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta

import httpx

from afp_engine.store.tickets.records import Entry, Remote, Update
from afp_engine.text import rich_text
from afp_server.settings.connectors import ZendeskSettings
from afp_server.tickets.connectors import marks
from afp_server.tickets.connectors.base import Connector, Probe, is_end_user, lacking
from afp_server.tickets.connectors.client import Json, Login
from afp_server.tickets.connectors.records import Message, Page, Record, version
from afp_server.workers import Retry

TAG = "afp_helpdesk"
PAGE_SIZE = 100
LIGHT_AGENT, CONTRIBUTOR = 1, 3
CREATE, COMMENT, EDIT = "create tickets", "comment publicly", "edit ticket properties"
READ, READ_COMMENTS, SEARCH = "read tickets", "read comments", "search tickets"


class Zendesk(Connector):
    """Tickets in Zendesk Support."""

    name, title = "zendesk", "Zendesk"

    def __init__(self, settings: ZendeskSettings, timeout: float) -> None:
        if settings.client_id:
            variables = "AFP_ZENDESK_CLIENT_ID and AFP_ZENDESK_CLIENT_SECRET"
            client = settings.client_id, settings.client_secret
            login = Login(variables, *client, "/oauth/tokens", "read write")
        else:
            variables = "AFP_ZENDESK_EMAIL and AFP_ZENDESK_TOKEN"
            login = Login(variables, f"{settings.email}/token", settings.token)
        super().__init__(settings.url, login, timeout)
        self._settings, self._account = settings, ""

    async def _create(self, entry: Entry, address: str) -> Remote:
        reference = entry.ticket.reference
        ticket: Json = {
            "subject": _without_placeholders(marks.subject(entry.ticket)),
            "comment": {"html_body": marks.description(entry.ticket, _as_html), "public": True},
            "external_id": reference,
            "tags": [TAG],
        }
        if entry.is_urgent:
            ticket["priority"] = "high"
        if self._settings.group:
            ticket["group_id"] = int(self._settings.group)
        response = await self._post(ticket | _requester(address), key=reference)
        if address and _refuses_requester(response):
            response = await self._post(ticket, key=f"{reference}-no-requester")
        if response.status_code == 400 and "IdempotentRequestError" in response.text:
            # An earlier attempt got through with another description or contact.
            if remote := await self._find(entry):
                return remote
            raise Retry("Zendesk has had this ticket before, but does not list it yet")
        if not response.is_success:
            raise self._client.refusal(response, CREATE)
        return self._remote(response.json()["ticket"])

    async def _post(self, ticket: Json, *, key: str) -> httpx.Response:
        return await self._client.call(
            "POST",
            "/api/v2/tickets",
            to=CREATE,
            json={"ticket": ticket},
            headers={"Idempotency-Key": key},
            expecting=(400, 403, 422),
        )

    async def _find(self, entry: Entry) -> Remote | None:
        reference = entry.ticket.reference
        listed = await self._client.get("/api/v2/tickets", to=READ, external_id=reference)
        ours = [ticket for ticket in listed["tickets"] if ticket["external_id"] == reference]
        return self._remote(min(ours, key=lambda ticket: ticket["id"])) if ours else None

    async def _append(self, record: Record, update: Update, address: str) -> None:
        comment: Json = {"html_body": marks.comment(update, _as_html), "public": True}
        # Write as the requester, so that it does not count as the team's first reply. A new
        # requester has no id yet.
        if record.requester:
            comment["author_id"] = int(record.requester)
        changes = _requester(address)
        if update.kind == "note" and record.status in ("pending", "solved"):
            changes["status"] = "open"
        response = await self._put(record, {"comment": comment} | changes)
        if response.status_code in (403, 422) and (changes or "author_id" in comment):
            comment.pop("author_id", None)
            response = await self._put(record, {"comment": comment})
        if response.is_success:
            return
        if not (now := await self._read(record.id)):
            raise self._gone(record.number)
        if now.is_closed:
            raise self._gone(record.number, "is closed")
        raise self._client.refusal(response, COMMENT)

    async def _put(self, record: Record, ticket: Json) -> httpx.Response:
        path, body = f"/api/v2/tickets/{record.id}", {"ticket": ticket}
        return await self._client.call(
            "PUT", path, to=COMMENT, json=body, expecting=(403, 404, 422)
        )

    async def _read(self, id: str) -> Record | None:
        response = await self._client.call("GET", f"/api/v2/tickets/{id}", to=READ, expecting=[404])
        if response.is_success:
            return self._record(response.json()["ticket"], response)
        # A wrong or lapsed subdomain answers 404 too.
        if "RecordNotFound" not in response.text:
            raise self._client.refusal(response, READ)
        return None

    async def _read_many(self, ids: Sequence[str]) -> list[Record]:
        response = await self._client.call(
            "GET", "/api/v2/tickets/show_many", to=READ, params={"ids": ",".join(ids)}
        )
        return self._records(response.json()["tickets"], lambda t: self._record(t, response))

    async def _messages(self, record: Record, *, with_notes: bool = False) -> list[Message]:
        self._account = self._account or str((await self._me())["id"])
        path, cursor, messages = f"/api/v2/tickets/{record.id}/comments", "", list[Message]()
        while True:
            page = await self._client.get(path, to=READ_COMMENTS, include="users", **_page(cursor))
            users = {user["id"]: user for user in page["users"]}
            for comment in page["comments"]:
                author = users.get(comment["author_id"], {})
                is_agents = author.get("role") in ("agent", "admin") and not is_end_user(
                    str(author["id"]), record, self._account
                )
                messages.append(
                    Message(
                        str(comment["id"]),
                        author.get("alias") or author.get("name") or "",
                        _text(comment),
                        # The first is the ticket's description.
                        is_agents=is_agents and bool(messages),
                        is_public=comment.get("public") is True,
                    )
                )
            if not (cursor := _next_cursor(page, cursor)):
                return messages

    async def _solved(self, since: date, cursor: str) -> Page:
        group = self._settings.group and f" group:{self._settings.group}"
        query = f"status>=solved solved>{since - timedelta(days=1)}{group}"
        params = {"query": query, "filter[type]": "ticket", **_page(cursor)}
        response = await self._client.call("GET", "/api/v2/search/export", to=SEARCH, params=params)
        page = response.json()
        records = self._records(page["results"], lambda ticket: self._record(ticket, response))
        return Page(records, _next_cursor(page, cursor))

    def _probes(self) -> Sequence[Probe]:
        return self._probe_role, self._probe_reading, self._probe_search, self._probe_group

    async def _probe_role(self) -> list[str]:
        me = await self._me()
        if me["role"] == "end-user":
            return [lacking(f"{CREATE} for others, as it is not an agent")]
        role: Json = {}
        if me["role"] == "agent" and me.get("custom_role_id"):
            path = f"/api/v2/custom_roles/{me['custom_role_id']}"
            response = await self._client.call("GET", path, to="read roles", expecting=(403, 404))
            role = response.json()["custom_role"]["configuration"] if response.is_success else {}
        is_light = me.get("role_type") in (LIGHT_AGENT, CONTRIBUTOR)
        is_confined = me.get("ticket_restriction") not in (None, "groups") or (
            me.get("ticket_restriction") == "groups" and not self._settings.group
        )
        lacks = {
            COMMENT: is_light
            or me.get("only_private_comments")
            or role.get("ticket_comment_access") == "none",
            EDIT: is_light or role.get("ticket_editing") is False,
            "read all tickets, or those of AFP_ZENDESK_GROUP": is_confined,
        }
        return [lacking(permission) for permission, is_lacking in lacks.items() if is_lacking]

    async def _probe_reading(self) -> list[str]:
        listed = await self._client.get("/api/v2/tickets", to=READ, **{"page[size]": 1})
        for ticket in listed["tickets"][:1]:
            await self._client.get(f"/api/v2/tickets/{ticket['id']}/comments", to=READ_COMMENTS)
        return []

    async def _probe_search(self) -> list[str]:
        await self._solved(date.today(), "")
        return []

    async def _probe_group(self) -> list[str]:
        if not (group := self._settings.group):
            return []
        path = f"/api/v2/groups/{group}"
        response = await self._client.call("GET", path, to="read groups", expecting=[404])
        return [] if response.is_success else ["AFP_ZENDESK_GROUP is not a group's id"]

    async def _me(self) -> Json:
        me: Json = (await self._client.get("/api/v2/users/me", to="read its own profile"))["user"]
        # Wrong credentials are answered with an anonymous user.
        if not me["id"]:
            raise self._client.bad_login()
        return me

    def _remote(self, ticket: Json) -> Remote:
        id = str(ticket["id"])
        return Remote(self.name, id, id, f"{self.url}/agent/tickets/{id}")

    def _record(self, ticket: Json, response: httpx.Response) -> Record:
        stamp, status = ticket["updated_at"], ticket["status"]
        fields = {str(field["id"]): field["value"] for field in ticket.get("custom_fields") or ()}
        category = fields.get(self._settings.category_field) or ""
        return Record(
            str(ticket["id"]),
            str(ticket["id"]),
            version(stamp, datetime.fromisoformat(stamp).timestamp(), response),
            status,
            is_resolved=status in ("solved", "closed"),
            is_closed=status == "closed",
            is_ours=TAG in ticket.get("tags", ())
            or bool(marks.reference_in(ticket.get("description") or "")),
            subject=ticket.get("subject") or "",
            category=str(category[0] if isinstance(category, list) else category),
            requester=str(ticket.get("requester_id") or ""),
            assignee=str(ticket.get("assignee_id") or ""),
        )


def _requester(address: str) -> Json:
    """The name is needed, and used, only for someone whom Zendesk does not know yet."""
    return {"requester": {"email": address, "name": address.partition("@")[0]}} if address else {}


def _refuses_requester(response: httpx.Response) -> bool:
    """A suspended user or an unusable address gets 422, and a role that may not add users 403."""
    return response.status_code in (403, 422)


def _page(cursor: str) -> dict[str, str | int]:
    return {"page[size]": PAGE_SIZE, **({"page[after]": cursor} if cursor else {})}


def _next_cursor(page: Json, cursor: str) -> str:
    if not page["meta"]["has_more"]:
        return ""
    if (following := page["meta"]["after_cursor"]) in (None, "", cursor):
        raise ValueError("paging does not advance")
    return str(following)


def _without_placeholders(text: str) -> str:
    return re.sub(r"\{(?=[{%])", "{ ", text)


def _as_html(text: str) -> str:
    """The text as HTML, because Zendesk would read a plain `body` as Markdown."""
    escaped = html.escape(_without_placeholders(text), quote=False)
    indented = re.sub(r"(?m)^ +", lambda spaces: "\xa0" * len(spaces[0]), escaped)
    return f"<p>{indented.replace('\n', '<br>')}</p>"


def _text(comment: Json) -> str:
    markup = comment.get("html_body")
    words = rich_text.from_html(markup) if markup else comment["body"]
    files = [rich_text.ATTACHMENT] * bool(comment.get("attachments"))
    return "\n".join([words, *files]).strip()
