"""The channel's environment variables."""

from dataclasses import dataclass, field
from typing import Self

from afp_engine import InputError
from afp_server.settings.environment import Environment, is_configured, variable

APP_ID, PASSWORD, TENANT = "AFP_TEAMS_APP_ID", "AFP_TEAMS_APP_PASSWORD", "AFP_TEAMS_TENANT_ID"
_OPENID_URL = "https://login.botframework.com/v1/.well-known/openidconfiguration"
_SIGN_IN_HOST = "https://login.microsoftonline.com"
_TENANT_OF_MULTI_TENANT_BOTS = "botframework.com"


@dataclass(frozen=True)
class TeamsSettings:
    """From the `AFP_TEAMS_` variables."""

    app_id: str
    password: str = field(repr=False)
    tenant: str
    """Empty for a multi-tenant bot."""
    openid_url: str
    authority: str
    public_url: str = ""
    """What comes before /webhooks/ in the bot's address, if a request's host does not tell."""

    @classmethod
    def read(cls, environment: Environment) -> Self | None:
        if not is_configured(environment, [APP_ID, PASSWORD], [TENANT], manual="docs/teams.md"):
            return None
        tenant = variable(environment, TENANT).lower()
        host = _address(environment, "AFP_TEAMS_AUTHORITY", _SIGN_IN_HOST).rstrip("/")
        return cls(
            app_id=variable(environment, APP_ID),
            password=variable(environment, PASSWORD),
            tenant=tenant,
            openid_url=_address(environment, "AFP_TEAMS_OPENID_URL", _OPENID_URL),
            authority=f"{host}/{tenant or _TENANT_OF_MULTI_TENANT_BOTS}",
            public_url=_address(environment, "AFP_TEAMS_PUBLIC_URL", "").rstrip("/"),
        )


def _address(environment: Environment, name: str, default: str) -> str:
    address = variable(environment, name) or default
    if address and not address.startswith("https://"):
        fix = f"Unset it to use {default}." if default else "Write it like https://bot.example.edu."
        raise InputError(f"{name} does not start with https://", fix)
    return address
