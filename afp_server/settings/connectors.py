"""The environment variables of the team's own helpdesk: Zendesk, Jira or ServiceNow."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import ClassVar, Self

from afp_engine import InputError
from afp_server.settings.environment import Environment, is_configured, parse_url, variable

MANUAL = "docs/helpdesks.md"
_NUMBER = (r"[0-9]{1,20}", "a number")
_SYS_ID = (r"[0-9a-f]{32}", "a sys_id of 32 characters")


@dataclass(frozen=True)
class ZendeskSettings:
    """From the `AFP_ZENDESK_` variables."""

    variable: ClassVar[str] = "AFP_ZENDESK_URL"

    url: str
    client_id: str = ""
    client_secret: str = field(default="", repr=False)
    email: str = ""
    token: str = field(default="", repr=False)
    """An API token, with its agent's `email`, in place of an OAuth client."""
    group: str = ""
    """The id of the group that gets new tickets, and whose solved ones are pulled."""
    category_field: str = ""
    """The id of the custom field that holds a ticket's category."""

    @classmethod
    def read(cls, environment: Environment) -> Self | None:
        client = ["AFP_ZENDESK_CLIENT_ID", "AFP_ZENDESK_CLIENT_SECRET"]
        token = ["AFP_ZENDESK_EMAIL", "AFP_ZENDESK_TOKEN"]
        login = token if _any(environment, token) and not _any(environment, client) else client
        group, category = optional = "AFP_ZENDESK_GROUP", "AFP_ZENDESK_CATEGORY_FIELD"
        if not is_configured(environment, [cls.variable, *login], optional, manual=MANUAL):
            return None
        return cls(
            _address(environment, cls.variable, api="/api/v2"),
            *_pair(environment, client),
            *_pair(environment, token),
            _id(environment, group, *_NUMBER),
            _id(environment, category, *_NUMBER),
        )


@dataclass(frozen=True)
class JiraSettings:
    """From the `AFP_JIRA_` variables."""

    variable: ClassVar[str] = "AFP_JIRA_URL"

    url: str
    """The site, or for a scoped token, https://api.atlassian.com/ex/jira/CLOUD_ID."""
    email: str
    token: str = field(repr=False)
    service_desk: str
    """Its id, or its project's key."""
    request_type: str
    urgent_priority: str = "High"

    @classmethod
    def read(cls, environment: Environment) -> Self | None:
        login = ["AFP_JIRA_EMAIL", "AFP_JIRA_TOKEN"]
        desk, request_type = "AFP_JIRA_SERVICE_DESK", "AFP_JIRA_REQUEST_TYPE"
        required = [cls.variable, *login, desk, request_type]
        if not is_configured(environment, required, [], manual=MANUAL):
            return None
        return cls(
            _address(environment, cls.variable, api="/rest/"),
            *_pair(environment, login),
            _id(environment, desk, r"[0-9A-Z][0-9A-Z_]{0,254}", "a number or a project's key"),
            _id(environment, request_type, *_NUMBER),
            variable(environment, "AFP_JIRA_URGENT_PRIORITY") or cls.urgent_priority,
        )


@dataclass(frozen=True)
class ServiceNowSettings:
    """From the `AFP_SERVICENOW_` variables."""

    variable: ClassVar[str] = "AFP_SERVICENOW_URL"

    url: str
    user: str = ""
    password: str = field(default="", repr=False)
    client_id: str = ""
    client_secret: str = field(default="", repr=False)
    """With an OAuth client, `user` and `password` are not used."""
    group: str = ""
    """The sys_id of the assignment group that gets new incidents, and whose solved ones are pulled."""

    @classmethod
    def read(cls, environment: Environment) -> Self | None:
        user = ["AFP_SERVICENOW_USER", "AFP_SERVICENOW_PASSWORD"]
        client = ["AFP_SERVICENOW_CLIENT_ID", "AFP_SERVICENOW_CLIENT_SECRET"]
        login = client if _any(environment, client) else user
        group = "AFP_SERVICENOW_GROUP"
        if not is_configured(environment, [cls.variable, *login], [group], manual=MANUAL):
            return None
        return cls(
            _address(environment, cls.variable, api="/api/now"),
            *_pair(environment, user),
            *_pair(environment, client),
            _id(environment, group, *_SYS_ID),
        )


type ConnectorSettings = ZendeskSettings | JiraSettings | ServiceNowSettings


def read(environment: Environment) -> list[ConnectorSettings]:
    """The settings of each helpdesk service that is configured."""
    found: list[ConnectorSettings | None] = [
        ZendeskSettings.read(environment),
        JiraSettings.read(environment),
        ServiceNowSettings.read(environment),
    ]
    return [settings for settings in found if settings]


def _any(environment: Environment, names: list[str]) -> bool:
    return any(variable(environment, name) for name in names)


def _pair(environment: Environment, names: list[str]) -> tuple[str, str]:
    return variable(environment, names[0]), variable(environment, names[1])


def _address(environment: Environment, name: str, *, api: str) -> str:
    """Without the API's own path, which owners often copy along."""
    parts = parse_url(name, variable(environment, name), ("https", "http"))
    if parts.scheme == "http" and not _is_loopback(parts.hostname or ""):
        raise InputError(f"{name} would send the credentials unencrypted", "Use https://.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError(
            f"{name} has more than the site's address", f"{MANUAL} shows what it looks like."
        )
    path = f"{parts.path}/".partition(api)[0]
    return f"{parts.scheme}://{parts.netloc}{path.rstrip('/')}"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _id(environment: Environment, name: str, pattern: str, form: str) -> str:
    if (value := variable(environment, name)) and not re.fullmatch(pattern, value):
        raise InputError(f"{name} is not {form}", f"{MANUAL} says where to get it.")
    return value
