"""The channel's environment variables."""

from dataclasses import dataclass, field
from typing import Self

from afp_server.settings.environment import Environment, is_configured, variable

TOKEN, SIGNING_SECRET, APP_TOKEN = (
    "AFP_SLACK_TOKEN",
    "AFP_SLACK_SIGNING_SECRET",
    "AFP_SLACK_APP_TOKEN",
)


@dataclass(frozen=True)
class SlackSettings:
    """From the `AFP_SLACK_` variables."""

    token: str = field(repr=False)
    signing_secret: str = field(repr=False)
    """With one, Slack may post to us."""
    app_token: str = field(repr=False)
    """With one, we connect to Slack, in Socket Mode."""
    api_url: str

    @classmethod
    def read(cls, environment: Environment) -> Self | None:
        app_token = variable(environment, APP_TOKEN)
        required = [TOKEN, APP_TOKEN if app_token else SIGNING_SECRET]
        if not is_configured(environment, required, [], manual="docs/slack.md"):
            return None
        api_url = variable(environment, "AFP_SLACK_API_URL") or "https://slack.com/api"
        return cls(
            variable(environment, TOKEN),
            variable(environment, SIGNING_SECRET),
            app_token,
            f"{api_url.rstrip('/')}/",
        )
