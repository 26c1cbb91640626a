"""All that the server is told, read once: its options, its variables and credentials.yml."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from afp_engine import InputError
from afp_engine.store.settings import StoreSettings
from afp_server.settings import credentials
from afp_server.settings.environment import Environment
from afp_server.settings.rasa import RasaSettings
from afp_server.settings.slack import SlackSettings
from afp_server.settings.teams import TeamsSettings
from afp_server.settings.tickets import TicketSettings
from afp_server.settings.web import WebSettings

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Settings:
    """The server's settings. A channel whose settings are None is shut."""

    project: Path
    kb: Path
    store: StoreSettings
    rasa: RasaSettings
    host: str = LOOPBACK
    port: int = 0
    tickets: TicketSettings = field(default_factory=TicketSettings)
    web: WebSettings | None = None
    slack: SlackSettings | None = None
    teams: TeamsSettings | None = None
    rest: bool = False
    rasa_channels: dict[str, Any] = field(default_factory=dict, repr=False)
    """The other entries of credentials.yml, which Rasa serves."""
    is_test: bool = False
    """For conversation tests: no ticket is filed, and endpoints.yml is left out."""

    @classmethod
    def read(
        cls,
        environment: Environment,
        project: Path,
        kb: Path,
        *,
        host: str = LOOPBACK,
        port: int = 0,
        rest: bool = False,
        rasa_url: str = "",
    ) -> Self:
        """Raises InputError for whatever is wrong, before anything is started."""
        entries = credentials.read(project, environment)
        ours = {name: entries.pop(key) for name, key in credentials.OURS.items() if key in entries}
        if rasa_url and rest and not ours:
            raise InputError(
                "none of the helpdesk's channels is in credentials.yml, so Rasa has no gateway",
                f"Add the line `{credentials.OURS['web']}:`, or use Rasa's own REST channel.",
            )
        gateway = next((f"afp_{name}" for name in ours), "") if rasa_url else "helpdesk"
        return cls(
            project,
            kb,
            StoreSettings.read(environment),
            RasaSettings.read(environment, url=rasa_url, gateway=gateway),
            host,
            port,
            TicketSettings.read(environment),
            web=WebSettings.read(ours["web"], environment) if "web" in ours else None,
            slack=SlackSettings.read(environment) if "slack" in ours else None,
            teams=TeamsSettings.read(environment) if "teams" in ours else None,
            # Someone else's Rasa serves its own entries, REST among them.
            rest=rest or ("rest" in entries and not rasa_url),
            rasa_channels={} if rasa_url else {k: v for k, v in entries.items() if k != "rest"},
        )
