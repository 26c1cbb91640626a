"""Which Rasa the server works with."""

from dataclasses import dataclass, field
from typing import Self

from afp_engine import InputError
from afp_rasa.link import TOKEN_VARIABLE, URL_VARIABLE, Address
from afp_server.settings.environment import Environment, is_configured, parse_url, variable

PYTHON_VARIABLE = "AFP_RASA_PYTHON"
MIN_TOKEN_CHARACTERS = 32


@dataclass(frozen=True)
class RasaSettings:
    """Whether the server runs a Rasa of its own, and with which Python, or works beside another."""

    environment: Environment = field(repr=False)
    """Passed on to Rasa, whose files may name any variable."""
    python: str = ""
    """One that has Rasa installed. If empty, an environment is built."""
    url: str = ""
    """That of a Rasa which someone else runs. If empty, the server runs its own."""
    gateway: str = "helpdesk"
    """The name of the channel that takes our messages. Empty if that Rasa has none."""
    address: Address | None = field(default=None, repr=False)
    """Where that Rasa's plugin expects us. If None, it is told through the data folder."""

    @classmethod
    def read(cls, environment: Environment, *, url: str = "", gateway: str = "helpdesk") -> Self:
        address = None
        if url:
            parse_url("--rasa-url", url, ("http", "https"))
            if is_configured(
                environment, [URL_VARIABLE, TOKEN_VARIABLE], [], manual="docs/rasa.md"
            ):
                address = Address(
                    *(variable(environment, n) for n in (URL_VARIABLE, TOKEN_VARIABLE))
                )
                parse_url(URL_VARIABLE, address.url, ("http",))
                if len(address.token) < MIN_TOKEN_CHARACTERS:
                    raise InputError(
                        f"{TOKEN_VARIABLE} is too short",
                        f"Use at least {MIN_TOKEN_CHARACTERS} random characters.",
                    )
        python = variable(environment, PYTHON_VARIABLE)
        return cls(dict(environment), python, url.rstrip("/"), gateway, address)
