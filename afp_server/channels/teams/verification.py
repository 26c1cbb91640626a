"""Whether a request comes from Teams, for this bot."""

import jwt

from afp_server.channels.teams.activities import Activity
from afp_server.channels.teams.keys import SigningKeys
from afp_server.settings.teams import APP_ID, TENANT, TeamsSettings

ISSUER = "https://api.botframework.com"
CLOCK_SKEW_SECONDS = 300
_ALGORITHM = "RS256"
_TEAMS = "msteams"


class Refusal(Exception):
    """The reason is for the log, so it holds nothing from the request."""

    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


class Verifier:
    """Checks that a request comes from the Bot Framework, and is meant for this bot."""

    def __init__(self, settings: TeamsSettings, keys: SigningKeys) -> None:
        self._settings, self._keys = settings, keys
        # The forms of the app id that Microsoft's own SDK accepts.
        self._audiences = [f"{form}{settings.app_id}" for form in ("", "api://", "api://botid-")]

    async def vouched_service_url(self, authorization: str) -> str:
        """Checks the token, and returns the one address that it lets us reply to."""
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not token.isascii():
            raise Refusal(401, "it has no bearer token")
        try:
            key = await self._keys.find(jwt.get_unverified_header(token).get("kid", ""))
            if key is None:
                raise Refusal(401, "its signing key is not published")
            claims = jwt.decode(
                token,
                jwt.PyJWK(key, _ALGORITHM),
                [_ALGORITHM],
                {"require": ["exp", "serviceurl"]},
                audience=self._audiences,
                issuer=ISSUER,
                leeway=CLOCK_SKEW_SECONDS,
            )
        except jwt.InvalidAudienceError:
            raise Refusal(401, f"its token is not for {APP_ID}") from None
        except jwt.PyJWTError as error:
            raise Refusal(401, f"its token is not valid ({type(error).__name__})") from None
        if _TEAMS not in (key.get("endorsements") or ()):
            raise Refusal(403, "its signing key is not endorsed for Teams")
        return str(claims["serviceurl"])

    def check(self, activity: Activity, service_url: str) -> None:
        """Checks the activity against its token. The token does not sign the body, and our own
        token is sent to the address that the body names.
        """
        if activity.service_url != service_url or not service_url.startswith("https://"):
            raise Refusal(401, "its service URL is not an https address named by its token")
        if activity.channel_id != _TEAMS:
            raise Refusal(403, "it is not from Teams")
        if self._settings.tenant and activity.tenant != self._settings.tenant:
            raise Refusal(403, f"its tenant is not {TENANT}")
