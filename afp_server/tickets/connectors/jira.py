"""Jira Service Management Cloud.

Requests and comments are written through the service desk API. They are read through the platform
API, which tells customers from agents, and does not hide a missing permission in an empty list.
"""

import logging
import re
from collections.abc import Sequence
from datetime import date, datetime

import httpx

from afp_engine.store.tickets.records import Entry, Remote, Update
from afp_engine.text import rich_text
from afp_server.settings.connectors import JiraSettings
from afp_server.tickets.connectors import marks
from afp_server.tickets.connectors.base import (
    WRITE_TIMEOUTS,
    Connector,
    Probe,
    is_end_user,
    lacking,
)
from afp_server.tickets.connectors.client import Denied, Json, Login
from afp_server.tickets.connectors.records import Message, Page, Record, version
from afp_server.workers import Refused, Retry

logger = logging.getLogger(__name__)

DESK, PLATFORM = "/rest/servicedeskapi", "/rest/api/3"
PAGE_SIZE = 100
FIELDS = ["status", "updated", "reporter", "assignee"]
FILLED = ("summary", "description")
PERMISSIONS = {
    "BROWSE_PROJECTS": "read and search requests and their comments (Browse Projects)",
    "CREATE_ISSUES": "create requests (Create Issues)",
    "ADD_COMMENTS": "comment (Add Comments)",
    "EDIT_ISSUES": "set the priority (Edit Issues)",
    "MODIFY_REPORTER": "correct the reporter (Modify Reporter)",
    "TRANSITION_ISSUES": "reopen requests (Transition Issues)",
    "USER_PICKER": "find users by their address (Browse users and groups)",
}
READ, CREATE, COMMENT, EDIT, _, REOPEN, FIND_USERS = PERMISSIONS.values()
_REFUSALS = (400, 403, 404, 422)


class Jira(Connector):
    """Tickets as requests in Jira Service Management."""

    name, title = "jira", "Jira"
    # `find` depends on the search index, which lags.
    settle_timeouts = 5 * WRITE_TIMEOUTS

    def __init__(self, settings: JiraSettings, timeout: float) -> None:
        login = Login("AFP_JIRA_EMAIL and AFP_JIRA_TOKEN", settings.email, settings.token)
        super().__init__(settings.url, login, timeout)
        self._settings, self._account, self._desk = settings, "", dict[str, str]()

    async def _create(self, entry: Entry, address: str) -> Remote:
        request = {
            "serviceDeskId": (await self._service_desk())["id"],
            "requestTypeId": self._settings.request_type,
            "requestFieldValues": {
                "summary": marks.subject(entry.ticket),
                "description": marks.description(entry.ticket, _as_wiki),
            },
        }
        path, response = f"{DESK}/request", None
        if address:
            # A service desk that is open to anyone makes a customer of a new address.
            on_behalf = request | {"raiseOnBehalfOf": await self._user(address) or address}
            response = await self._client.call(
                "POST", path, to=CREATE, json=on_behalf, expecting=_REFUSALS
            )
        if response is None or not response.is_success:
            response = await self._client.call("POST", path, to=CREATE, json=request)
        return await self._filed(entry, response.json())

    async def _find(self, entry: Entry) -> Remote | None:
        reference = entry.ticket.reference
        phrase = f'"\\"{re.sub(r"[^\w-]", " ", reference)}\\""'
        found = await self._search(f"(summary ~ {phrase} OR description ~ {phrase})", "description")
        for issue in found.json()["issues"]:
            # Other requests may mention the reference.
            if marks.reference_in(rich_text.from_adf(issue["fields"]["description"])) == reference:
                request = await self._client.get(f"{DESK}/request/{issue['id']}", to=READ)
                return await self._filed(entry, request)
        await self._require_browsing()
        return None

    async def _filed(self, entry: Entry, request: Json) -> Remote:
        id, key = str(request["issueId"]), request["issueKey"]
        if entry.is_urgent:
            # Few request types have a priority field, so it is set afterwards.
            try:
                await self._edit(id, priority={"name": self._settings.urgent_priority})
            except (Retry, Refused) as error:
                logger.warning("%s is urgent, but its priority was not raised: %s", key, error)
        url = request.get("_links", {}).get("agent") or f"{self.url}/browse/{key}"
        return Remote(self.name, id, key, url)

    async def _append(self, record: Record, update: Update, address: str) -> None:
        try:
            if address:
                await self._change_reporter(record, address)
            if update.kind == "note" and record.is_resolved:
                await self._reopen(record)
        except Refused as refusal:
            logger.warning("%s gets only a comment: %s", record.number, refusal)
        # Internal, because a public comment would count as the team's reply and change the status.
        comment = {"body": marks.comment(update, _as_wiki), "public": False}
        path = f"{DESK}/request/{record.id}/comment"
        response = await self._client.call(
            "POST", path, to=COMMENT, json=comment, expecting=_REFUSALS
        )
        if response.is_success:
            return
        if not (now := await self._read(record.id)):
            raise self._gone(record.number)
        # A workflow can forbid comments in its last status.
        if now.is_resolved and not await self._lacking("ADD_COMMENTS"):
            raise self._gone(record.number, "is closed")
        raise self._client.refusal(response, COMMENT)

    async def _change_reporter(self, record: Record, address: str) -> None:
        """Changes the reporter. If the address can have no account, ours is used, so that the old
        one gets no mail.
        """
        if not (account := await self._user(address)):
            customer = {"email": address, "displayName": address}
            response = await self._client.call(
                "POST", f"{DESK}/customer", to="add customers", json=customer, expecting=_REFUSALS
            )
            if response.status_code == 400:
                # Jira has the address after all, so the reporter may be right.
                return
            account = response.json()["accountId"] if response.is_success else await self._me()
        if account != record.requester:
            await self._edit(record.id, reporter={"id": account})

    async def _reopen(self, record: Record) -> None:
        path = f"{PLATFORM}/issue/{record.id}/transitions"
        for transition in (await self._client.get(path, to=REOPEN))["transitions"]:
            if transition["to"]["statusCategory"]["key"] != "done":
                chosen = {"transition": {"id": transition["id"]}}
                await self._client.call("POST", path, to=REOPEN, json=chosen)
                return

    async def _edit(self, id: str, **fields: Json) -> None:
        await self._client.call("PUT", f"{PLATFORM}/issue/{id}", to=EDIT, json={"fields": fields})

    async def _user(self, address: str) -> str | None:
        """The id of the account with this address.

        Jira's search also matches prefixes and hidden addresses.
        """
        path, query = f"{PLATFORM}/user/search", {"query": address}
        response = await self._client.call(
            "GET", path, to=FIND_USERS, params=query, expecting=_REFUSALS
        )
        users = response.json() if response.is_success else []
        for user in users:
            shown = user.get("emailAddress") or ""
            if shown.casefold() == address.casefold() or (not shown and len(users) == 1):
                return str(user["accountId"])
        return None

    async def _read(self, id: str) -> Record | None:
        path, fields = f"{PLATFORM}/issue/{id}", {"fields": ",".join(FIELDS)}
        response = await self._client.call("GET", path, to=READ, params=fields, expecting=[404])
        if response.is_success:
            return _record(response.json(), response)
        await self._require_browsing()
        return None

    async def _read_many(self, ids: Sequence[str]) -> list[Record]:
        wanted = {"issueIdsOrKeys": list(ids), "fields": FIELDS}
        path = f"{PLATFORM}/issue/bulkfetch"
        response = await self._client.call("POST", path, to=READ, json=wanted)
        if not (issues := response.json()["issues"]):
            await self._require_browsing()
        return self._records(issues, lambda issue: _record(issue, response))

    async def _messages(self, record: Record, *, with_notes: bool = False) -> list[Message]:
        path, comments = f"{PLATFORM}/issue/{record.id}/comment", list[Json]()
        while True:
            page = await self._client.get(
                path, to=READ, startAt=len(comments), maxResults=PAGE_SIZE, orderBy="created"
            )
            comments += page["comments"]
            if not page["comments"] or len(comments) >= page["total"]:
                break
        account = await self._me()
        # Only agents write internal notes, though an agent can be a participant too.
        staff = {_id(c.get("author")) for c in comments if c.get("jsdPublic") is False}
        if {_id(c.get("author")) for c in comments} - {*staff, account, record.assignee}:
            record = record._replace(followers=tuple(await self._participants(record) - staff))
        return [_message(comment, record, account) for comment in comments]

    async def _participants(self, record: Record) -> set[str]:
        path, found = f"{DESK}/request/{record.id}/participant", list[str]()
        while True:
            params = {"start": len(found), "limit": PAGE_SIZE}
            # An issue that an agent made without a request type is unknown to this API.
            response = await self._client.call("GET", path, to=READ, params=params, expecting=[404])
            page = response.json() if response.is_success else {"values": []}
            found += map(_id, page["values"])
            if not page["values"] or page["isLastPage"]:
                return set(found)

    async def _solved(self, since: date, cursor: str) -> Page:
        condition = f'statusCategory = Done AND updated >= "{since}"'
        # The request type is in a custom field, whose id differs between sites.
        response = await self._search(condition, "*navigable", cursor)
        if not (page := response.json())["issues"]:
            await self._require_browsing()
        records = self._records(page["issues"], lambda issue: _record(issue, response))
        return Page(records, page.get("nextPageToken") or "")

    async def _search(self, condition: str, fields: str, cursor: str = "") -> httpx.Response:
        project = (await self._service_desk())["projectId"]
        params = {
            "jql": f"project = {project} AND {condition} ORDER BY created ASC",
            "fields": fields,
            "maxResults": str(PAGE_SIZE),
            **({"nextPageToken": cursor} if cursor else {}),
        }
        return await self._client.call("GET", f"{PLATFORM}/search/jql", to=READ, params=params)

    def _probes(self) -> Sequence[Probe]:
        return self._probe_permissions, self._probe_request_type, self._probe_search

    async def _probe_permissions(self) -> list[str]:
        return [lacking(PERMISSIONS[key]) for key in await self._lacking(*PERMISSIONS)]

    async def _probe_request_type(self) -> list[str]:
        desk, request_type = (await self._service_desk())["id"], self._settings.request_type
        path = f"{DESK}/servicedesk/{desk}/requesttype/{request_type}/field"
        response = await self._client.call("GET", path, to=CREATE, expecting=(400, 404))
        if not response.is_success:
            return ["AFP_JIRA_REQUEST_TYPE is not a request type of this service desk"]
        form = response.json()
        fields = {field["fieldId"]: field for field in form["requestTypeFields"]}
        problems = [f"the request type has no {id} field" for id in FILLED if id not in fields]
        problems += [
            f"the request type requires the field '{field['name']}', which the bot does not fill"
            for id, field in fields.items()
            if field["required"] and field.get("visible", True) and id not in FILLED
        ]
        if not form["canRaiseOnBehalfOf"]:
            problems.append(lacking("raise requests for customers, as it is not an agent"))
        return problems

    async def _probe_search(self) -> list[str]:
        await self._solved(date.today(), "")
        return []

    async def _require_browsing(self) -> None:
        """Raises `Denied` if the account may not browse.

        Jira would otherwise report issues as missing.
        """
        if await self._lacking("BROWSE_PROJECTS"):
            raise Denied(self.title, READ)

    async def _lacking(self, *keys: str) -> list[str]:
        # Signed in afresh: with an expired token, some calls are answered as for an anonymous user.
        await self._me(afresh=True)
        response = await self._client.call(
            "GET",
            f"{PLATFORM}/mypermissions",
            to=READ,
            params={
                "projectId": (await self._service_desk())["projectId"],
                "permissions": ",".join(keys),
            },
            expecting=[404],
        )
        if not response.is_success:
            raise Denied(self.title, READ)
        return [key for key in keys if not response.json()["permissions"][key]["havePermission"]]

    async def _me(self, *, afresh: bool = False) -> str:
        if afresh or not self._account:
            me = await self._client.get(f"{PLATFORM}/myself", to="read its own profile")
            self._account = me["accountId"]
        return self._account

    async def _service_desk(self) -> dict[str, str]:
        if not self._desk:
            path = f"{DESK}/servicedesk/{self._settings.service_desk}"
            response = await self._client.call(
                "GET", path, to="use the service desk", expecting=[404]
            )
            if not response.is_success:
                raise Refused("Jira has no service desk AFP_JIRA_SERVICE_DESK at AFP_JIRA_URL")
            self._desk = {key: response.json()[key] for key in ("id", "projectId")}
        return self._desk


def _record(issue: Json, response: httpx.Response) -> Record:
    fields = issue["fields"]
    stamp, status = fields["updated"], fields["status"]["statusCategory"]["key"]
    description = rich_text.from_adf(fields.get("description"))
    kinds = [
        *(fields.get("components") or ()),
        *(v["requestType"] for v in fields.values() if isinstance(v, dict) and "requestType" in v),
    ]
    reporter, assignee = people = fields.get("reporter") or {}, fields.get("assignee") or {}
    return Record(
        str(issue["id"]),
        issue["key"],
        version(stamp, datetime.fromisoformat(stamp).timestamp(), response),
        status,
        is_resolved=status == "done",
        is_ours=bool(marks.reference_in(description)),
        subject=fields.get("summary") or "",
        description=description,
        category=next((kind["name"] for kind in kinds if kind), ""),
        requester=_id(reporter),
        assignee=_id(assignee),
        names=tuple(person.get("displayName", "") for person in people),
    )


def _message(comment: Json, record: Record, account: str) -> Message:
    author = comment.get("author") or {}
    return Message(
        str(comment["id"]),
        author.get("displayName", ""),
        rich_text.from_adf(comment["body"]),
        is_agents=author.get("accountType") in ("atlassian", "app")
        and comment.get("jsdAuthorCanSeeRequest") is not False
        and not is_end_user(_id(author), record, account),
        # One that is restricted to a role or a group is flagged as public all the same.
        is_public=comment.get("jsdPublic") is True and not comment.get("visibility"),
    )


def _id(user: Json | None) -> str:
    return str((user or {}).get("accountId", ""))


def _as_wiki(text: str) -> str:
    """The text in a {noformat} block, with any {noformat} inside it defused."""
    inside = re.sub(r"(?i)\{(?=noformat)", "{ ", text)
    return f"{{noformat}}\n{inside}\n{{noformat}}"
