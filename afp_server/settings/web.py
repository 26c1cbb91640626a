"""The channel's entry in credentials.yml."""

import ipaddress
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

import msgspec
from sqlalchemy import Engine

from afp_engine import InputError
from afp_engine.store import database
from afp_server.settings.environment import Environment

MIN_SECRET_CHARACTERS = 32

_PerMinute = Annotated[int, msgspec.Meta(ge=1)]


class WebSettings(msgspec.Struct, forbid_unknown_fields=True):
    """The web channel's entry in credentials.yml."""

    origins: list[str] = []
    trusted_proxies: list[str] = []
    secret: str = ""
    identity_secret: str = ""
    messages_per_visitor: _PerMinute = 40
    # An office or a campus shares one address.
    requests_per_address: _PerMinute = 600

    def __post_init__(self) -> None:
        self.origins = [_origin(origin) for origin in self.origins]
        for proxy in self.trusted_proxies:
            ipaddress.ip_network(proxy)
        if any(
            0 < len(secret) < MIN_SECRET_CHARACTERS
            for secret in (self.secret, self.identity_secret)
        ):
            raise ValueError(f"a secret needs at least {MIN_SECRET_CHARACTERS} characters")

    @classmethod
    def read(cls, entry: Any, environment: Environment) -> Self:
        """A variable overrides the same setting in the file."""
        secrets = {
            name: environment.get(f"AFP_WEB_{name.upper()}")
            for name in ("secret", "identity_secret")
        }
        try:
            written = msgspec.convert(entry or {}, dict[str, Any])
            given = written | {name: value for name, value in secrets.items() if value}
            return msgspec.convert(
                {k: v for k, v in given.items() if v is not None}, cls, strict=False
            )
        except msgspec.ValidationError as error:
            cause = f"the web channel's settings are wrong ({error})"
            raise InputError(
                cause, "docs/web.md lists them.", file=Path("credentials.yml")
            ) from None

    def signing_secret(self, engine: Engine) -> str:
        return self.secret or database.generated_secret(engine, "web")


def _origin(written: str) -> str:
    """As a browser sends it: lower case, with no path and no default port."""
    parts = urlsplit(written.strip().lower())
    if (
        parts.scheme not in ("http", "https")
        or not parts.hostname
        or parts.path.strip("/")
        or "*" in written
    ):
        raise ValueError(f"{written!r} is not an origin such as https://support.example.edu")
    default_port = {"http": ":80", "https": ":443"}[parts.scheme]
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"
