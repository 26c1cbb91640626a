"""ServiceNow's incidents, through the Table API.

It ignores a query term that it cannot use, and silently leaves out rows and fields that the account
may not read. So every row is checked against what was asked, and against the count of matches.
"""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

import httpx
from cachetools import TTLCache

from afp_engine.store.tickets.records import Entry, Remote, Update
from afp_engine.text import rich_text
from afp_server.settings.connectors import ServiceNowSettings
from afp_server.tickets.connectors import marks
from afp_server.tickets.connectors.base import Connector, Probe, is_end_user, lacking
from afp_server.tickets.connectors.client import Denied, Json, Login
from afp_server.tickets.connectors.records import Message, Page, Record, version

TABLES = "/api/now/table"
SOURCE = "AFP Helpdesk"
PAGE_SIZE = 100
IN_PROGRESS, RESOLVED, CLOSED, CANCELED = "2", "6", "7", "8"
HIGH, MEDIUM = "1", "2"
ROLES = ("itil", "sn_incident_write", "admin")
CREATE, COMMENT = "create incidents", "comment on incidents"
READING = {
    "incident": "read and search incidents",
    "sys_journal_field": "read comments (the table sys_journal_field and its fields)",
    "sys_user": "read users (the table sys_user)",
    "sys_user_has_role": "read roles",
}
FIELDS = {
    "incident": "sys_id,number,state,sys_updated_on,sys_mod_count,correlation_id,"
    "correlation_display,short_description,description,category,subcategory,close_notes,caller_id,"
    "caller_id.name,assigned_to,assigned_to.name,watch_list,assignment_group",
    "sys_journal_field": "sys_id,element_id,element,value,sys_created_by",
    "sys_user": "sys_id,user_name,name,email",
    "sys_user_has_role": "user,role.name",
}
_OLDEST_FIRST = "ORDERBYsys_created_on^ORDERBYsys_id"
_CODE = re.compile(r"\[code\](.*?)\[/code\]", re.IGNORECASE | re.DOTALL)


class _Rows(NamedTuple):
    rows: list[Json]
    matches: int
    """Counted before access rules are applied."""
    response: httpx.Response


class ServiceNow(Connector):
    """Tickets as incidents, through ServiceNow's Table API."""

    name, title = "servicenow", "ServiceNow"
    # The ids go in the URL.
    batch_size = 50

    def __init__(self, settings: ServiceNowSettings, timeout: float) -> None:
        if settings.client_id:
            variables = "AFP_SERVICENOW_CLIENT_ID and AFP_SERVICENOW_CLIENT_SECRET"
            login = Login(variables, settings.client_id, settings.client_secret, "/oauth_token.do")
        else:
            variables = "AFP_SERVICENOW_USER and AFP_SERVICENOW_PASSWORD"
            login = Login(variables, settings.user, settings.password)
        super().__init__(settings.url, login, timeout)
        self._group, self._account = settings.group, ""
        self._authors: TTLCache[str, Json] = TTLCache(10_000, ttl=3600)

    async def _create(self, entry: Entry, address: str) -> Remote:
        incident = {
            "short_description": _without_code(marks.subject(entry.ticket)),
            "description": marks.description(entry.ticket, _without_code),
            "correlation_id": entry.ticket.reference,
            "correlation_display": SOURCE,
        }
        if entry.is_urgent:
            # The priority cannot be set: it follows from these two.
            incident |= {"urgency": HIGH, "impact": MEDIUM}
        if self._group:
            incident["assignment_group"] = self._group
        caller = await self._caller(address) if address else ""
        response = await self._write("POST", "", incident, {"caller_id": caller} if caller else {})
        if not response.is_success:
            raise self._client.refusal(response, CREATE)
        return self._remote(response.json()["result"])

    async def _find(self, entry: Entry) -> Remote | None:
        reference = entry.ticket.reference
        # The date bounds the search if the other terms are ignored.
        since = datetime.fromtimestamp(entry.created, UTC).date() - timedelta(days=1)
        query = (
            f"sys_created_on>={since} 00:00:00^correlation_id={_term(reference)}"
            f"^ORdescriptionLIKE{_term(reference)}"
        )
        offset, hidden = 0, 0
        while True:
            page = await self._rows("incident", f"{query}^{_OLDEST_FIRST}", offset)
            for row in page.rows:
                marked = marks.reference_in(row.get("description", ""))
                if reference in (row.get("correlation_id"), marked):
                    return self._remote(row)
            hidden += min(page.matches - offset, PAGE_SIZE) - len(page.rows)
            if (offset := offset + PAGE_SIZE) >= page.matches:
                break
        if hidden > 0:
            raise self._denied("incident")
        return None

    async def _append(self, record: Record, update: Update, address: str) -> None:
        changes = {}
        if address:
            # An unknown address clears the caller, so that mail stops going to the wrong one.
            changes["caller_id"] = await self._caller(address)
        if update.kind == "note" and record.status == RESOLVED:
            changes["state"] = IN_PROGRESS
        comment = {"comments": marks.comment(update, _without_code)}
        response = await self._write("PATCH", f"/{record.id}", comment, changes)
        if response.is_success:
            return
        if not (now := await self._read(record.id)):
            raise self._gone(record.number)
        if now.is_closed:
            raise self._gone(record.number, "is closed")
        raise self._client.refusal(response, COMMENT)

    async def _write(self, method: str, path: str, needed: Json, wanted: Json) -> httpx.Response:
        """Writes the fields.

        If a business rule or data policy refuses them, it retries with only `needed`.
        """
        for fields in [needed | wanted, needed] if wanted else [needed]:
            response = await self._client.call(
                method,
                f"{TABLES}/incident{path}",
                to=COMMENT if path else CREATE,
                params={"sysparm_fields": "sys_id,number"},
                json=fields,
                expecting=(400, 403, 404),
            )
            if response.is_success:
                break
        return response

    async def _caller(self, address: str) -> str:
        try:
            users = await self._rows("sys_user", f"email={_term(address)}^active=true")
        except Denied:
            return ""
        same = (u for u in users.rows if u.get("email", "").casefold() == address.casefold())
        return next((user["sys_id"] for user in same), "")

    async def _read(self, id: str) -> Record | None:
        # Query by id, because by its path a hidden incident gets the same 404 as a deleted one.
        page = await self._rows("incident", f"sys_id={_term(id)}")
        if row := next((row for row in page.rows if row["sys_id"] == id), None):
            return _record(row, page.response)
        # Some access rules hide incidents from the count too. Then no incident is visible at all.
        if page.matches or not (await self._newest("incident")).rows:
            raise self._denied("incident")
        return None

    async def _read_many(self, ids: Sequence[str]) -> list[Record]:
        page = await self._rows("incident", f"sys_idIN{','.join(map(_term, ids))}")
        return self._records(page.rows, lambda row: _record(row, page.response))

    async def _messages(self, record: Record, *, with_notes: bool = False) -> list[Message]:
        elements = "comments,work_notes" if with_notes else "comments"
        query = f"element_id={_term(record.id)}^elementIN{elements}^{_OLDEST_FIRST}"
        rows, offset = list[Json](), 0
        while True:
            page = await self._rows("sys_journal_field", query, offset)
            if any(row.get("element_id") != record.id or "value" not in row for row in page.rows):
                raise self._denied("sys_journal_field")
            rows += page.rows
            if (offset := offset + PAGE_SIZE) >= page.matches:
                break
        # An account may well be allowed comments and not work notes.
        if page.matches and not rows and not with_notes:
            raise self._denied("sys_journal_field")
        return [await self._message(row, record) for row in rows]

    async def _message(self, row: Json, record: Record) -> Message:
        account, login = await self._me(), row["sys_created_by"]
        if (author := self._authors.get(login)) is None:
            users = (await self._rows("sys_user", f"user_name={_term(login)}")).rows
            author = next((user for user in users if user.get("user_name") == login), {})
            self._authors[login] = author
        id: str = author.get("sys_id", "unknown")
        # Mail from an unknown address is filed as the guest's.
        is_agents = login != "guest" and not is_end_user(id, record, account)
        if id in record.followers and id != record.requester:
            # Agents watch incidents too.
            is_agents = is_agents or bool(await self._has_role(id))
        text = _CODE.sub(lambda code: rich_text.from_html(code[1]), row["value"])
        return Message(
            row["sys_id"],
            author.get("name", ""),
            text.replace("\r\n", "\n").strip(),
            is_agents=is_agents,
            is_public=row.get("element") == "comments",
        )

    async def _solved(self, since: date, cursor: str) -> Page:
        # Do not filter by state: an incident that is reopened meanwhile would shift the later
        # pages.
        group = self._group and f"assignment_group={self._group}^"
        query, offset = f"{group}sys_updated_on>={since} 00:00:00^{_OLDEST_FIRST}", int(cursor or 0)
        page = await self._rows("incident", query, offset)
        if page.matches and not page.rows and not (await self._newest("incident")).rows:
            raise self._denied("incident")
        rows = [
            row
            for row in page.rows
            if row.get("state") != CANCELED and self._group in ("", row.get("assignment_group"))
        ]
        records = self._records(rows, lambda row: _record(row, page.response))
        return Page(records, str(offset + PAGE_SIZE) if offset + PAGE_SIZE < page.matches else "")

    def _probes(self) -> Sequence[Probe]:
        return self._probe_incidents, self._probe_journal, self._probe_roles

    async def _probe_incidents(self) -> list[str]:
        return await self._unreadable("incident", "", "number,state,description,correlation_id")

    async def _probe_journal(self) -> list[str]:
        query = "name=incident^element=comments^"
        return await self._unreadable("sys_journal_field", query, FIELDS["sys_journal_field"])

    async def _unreadable(self, table: str, query: str, fields: str) -> list[str]:
        page = await self._newest(table, query)
        if page.matches and not page.rows:
            raise self._denied(table)
        shown = {name for row in page.rows for name in row}
        hidden = [name for name in fields.split(",") if page.rows and name not in shown]
        return [lacking(f"read the field {table}.{name}") for name in hidden]

    async def _probe_roles(self) -> list[str]:
        """Checks the account's roles, since trying to write would file something."""
        if await self._has_role(await self._me()) is False:
            return [lacking(f"{CREATE} and {COMMENT} (the role {' or '.join(ROLES[:2])})")]
        return []

    async def _has_role(self, user: str) -> bool | None:
        """Whether a user has an agent's role. None if our account may not read roles."""
        query = f"user={_term(user)}^role.nameIN{','.join(ROLES)}"
        try:
            page = await self._rows("sys_user_has_role", query)
        except Denied:
            return None
        if page.matches and not page.rows:
            return None
        return any(row.get("user") == user and row.get("role.name") in ROLES for row in page.rows)

    async def _me(self) -> str:
        if not self._account:
            rows = (await self._rows("sys_user", "sys_id=javascript:gs.getUserID()")).rows
            if len(rows) != 1:
                raise self._denied("sys_user")
            self._account = rows[0]["sys_id"]
        return self._account

    async def _newest(self, table: str, query: str = "") -> _Rows:
        return await self._rows(table, f"{query}ORDERBYDESCsys_created_on")

    async def _rows(self, table: str, query: str, offset: int = 0) -> _Rows:
        params: dict[str, str | int] = {
            "sysparm_query": query,
            "sysparm_fields": FIELDS[table],
            "sysparm_limit": PAGE_SIZE,
            "sysparm_offset": offset,
            "sysparm_exclude_reference_link": "true",
            # Its links repeat the query, and a long one would overflow the header.
            "sysparm_suppress_pagination_header": "true",
        }
        path = f"{TABLES}/{table}"
        response = await self._client.call("GET", path, to=READING[table], params=params)
        return _Rows(response.json()["result"], int(response.headers["x-total-count"]), response)

    def _denied(self, table: str) -> Denied:
        return Denied(self.title, READING[table])

    def _remote(self, row: Json) -> Remote:
        url = f"{self.url}/nav_to.do?uri=incident.do%3Fsys_id%3D{row['sys_id']}"
        return Remote(self.name, row["sys_id"], row.get("number", ""), url)


def _record(row: Json, response: httpx.Response) -> Record:
    stamp, state, description = row["sys_updated_on"], row["state"], row.get("description", "")
    changed = datetime.fromisoformat(stamp).replace(tzinfo=UTC).timestamp()
    return Record(
        row["sys_id"],
        row["number"],
        version(f"{stamp} {row.get('sys_mod_count', '')}", changed, response),
        state,
        is_resolved=state in (RESOLVED, CLOSED, CANCELED),
        is_closed=state in (CLOSED, CANCELED),
        is_ours=row.get("correlation_display") == SOURCE or bool(marks.reference_in(description)),
        subject=row.get("short_description", ""),
        description=description,
        category=": ".join(filter(None, [row.get("category"), row.get("subcategory")])),
        resolution=row.get("close_notes", ""),
        requester=row.get("caller_id", ""),
        assignee=row.get("assigned_to", ""),
        followers=tuple(filter(None, row.get("watch_list", "").split(","))),
        names=(row.get("caller_id.name", ""), row.get("assigned_to.name", "")),
    )


def _term(value: str) -> str:
    """Escapes a query's value, in which ^ starts a term and javascript: runs a script."""
    return re.sub(r"[\^:,\r\n]", "_", value)


def _without_code(text: str) -> str:
    """Defuses [code] tags, between which ServiceNow would show a user's text as HTML."""
    return re.sub(r"(?i)\[(?=/?code)", "[ ", text)
