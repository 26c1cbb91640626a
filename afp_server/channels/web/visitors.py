"""Works out whose conversation a request belongs to, from tokens that only the server can issue."""

import secrets
import time
from typing import Any, NamedTuple

import jwt

from afp_engine import InputError
from afp_server.privacy.handles import site_sender
from afp_server.turns.given import Facts, checked

_ALGORITHM = "HS256"
_AUDIENCE = "afp-web-conversation"
ANONYMOUS_SECONDS, RENEW_SECONDS = 30 * 24 * 3600, 24 * 3600
CLOCK_SKEW_SECONDS = 30
# Fixed sentences, since they are logged and anyone can send an identity.
_CAUSES: dict[type, str] = {
    jwt.exceptions.InvalidSubjectError: "The identity's `sub` must be text, as in str(user.id).",
    jwt.InvalidSignatureError: "The identity was not signed with the bot's identity_secret.",
    jwt.InvalidAlgorithmError: f"The identity must be signed with {_ALGORITHM}.",
    jwt.InvalidAudienceError: "The identity must have no `aud`.",
    jwt.ImmatureSignatureError: "The identity's `iat` or `nbf` is in the future. Check both clocks.",
}
_MALFORMED = "data-identity is not a JWT with a numeric `exp`."


class Visitor(NamedTuple):
    """Whom a conversation token stands for."""

    sender: str
    contact: str | None
    is_identified: bool
    expires: float
    facts: Facts
    """Those that the site vouches for."""


class IdentityError(Exception):
    """The site's signed identity is invalid. The message is for whoever installed the chat."""


class Visitors:
    """Issues and checks the tokens that name web conversations.

    Parameters
    ----------
    secret : str
        Signs our own tokens.
    identity_secret : str
        Checks the identities that the owner's site signs. Empty if it signs none.
    """

    def __init__(self, secret: str, identity_secret: str) -> None:
        self._secret, self._key = secret, jwt.Key.from_secret(secret, _ALGORITHM)
        self._site_key = (
            jwt.Key.from_secret(identity_secret, _ALGORITHM) if identity_secret else None
        )

    def issue(self, identity: str | None) -> str:
        """A token for a new conversation, or for the one of the user whom the site vouches for."""
        claims = {"sub": f"web:{secrets.token_hex(16)}", "exp": time.time() + ANONYMOUS_SECONDS}
        if identity is not None:
            user = self._vouched_user(identity)
            contact = " ".join(str(user[key]) for key in ("name", "email") if user.get(key))
            claims = {
                "sub": site_sender(self._secret, user["sub"].encode()),
                "exp": user["exp"],
                "contact": contact if user.get("email") else None,
                "facts": user["facts"],
            }
        return self._token(claims)

    def _vouched_user(self, identity: str) -> dict[str, Any]:
        if not self._site_key:
            raise IdentityError("data-identity is set, but the bot has no identity_secret.")
        required: Any = {"require": ["sub", "exp"]}
        try:
            user = jwt.decode(
                identity, self._site_key, [_ALGORITHM], required, leeway=CLOCK_SKEW_SECONDS
            )
        except jwt.ExpiredSignatureError:
            raise
        except jwt.MissingRequiredClaimError as error:
            raise IdentityError(f"The identity has no `{error.claim}`.") from None
        except jwt.InvalidTokenError as error:
            raise IdentityError(_CAUSES.get(type(error), _MALFORMED)) from None
        if not user["sub"]:
            raise IdentityError("The identity's `sub` is empty.")
        try:
            return user | {"facts": checked(user.get("facts"), "The identity's `facts`")}
        except InputError as error:
            raise IdentityError(str(error)) from None

    def recognise(self, token: str) -> Visitor:
        """Raises `jwt.InvalidTokenError` for a token that is not ours, or has expired."""
        claims = jwt.decode(
            token, self._key, [_ALGORITHM], audience=_AUDIENCE, leeway=CLOCK_SKEW_SECONDS
        )
        contact, facts = claims.get("contact"), claims.get("facts", {})
        return Visitor(claims["sub"], contact, "contact" in claims, claims["exp"], facts)

    def renewed(self, token: str) -> str:
        """The token with a later expiry, so that a returning visitor keeps their chat."""
        visitor = self.recognise(token)
        if (
            visitor.is_identified
            or visitor.expires > time.time() + ANONYMOUS_SECONDS - RENEW_SECONDS
        ):
            return token
        return self._token({"sub": visitor.sender, "exp": time.time() + ANONYMOUS_SECONDS})

    def _token(self, claims: dict[str, Any]) -> str:
        return jwt.encode({**claims, "aud": _AUDIENCE}, self._key, _ALGORITHM)
