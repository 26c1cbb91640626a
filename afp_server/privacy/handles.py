"""The names that a user goes by, as digests, which can outlive the transcript."""

import hashlib
import hmac
import re

from afp_engine.text.addresses import EMAIL_ON_ANY_HOST

_PHONE = re.compile(r"\+?\(?\d[\d ()./-]{5,}\d")
# As the two channels word a contact.
_ACCOUNT = re.compile(
    r"Slack user (\S+) in workspace \S+|Teams user (?:.* \(Entra object id (\S+)\)|(29:\S+))"
)
_TEAMS_ID = re.compile(r"(?<=^Teams user )29:\S+")


def digest(handle: str) -> str:
    """The same whatever the case, or the punctuation of a phone number."""
    plain = " ".join(handle.casefold().split())
    if _PHONE.fullmatch(plain):
        plain = re.sub(r"\D", "", plain)
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:32]


def mention_of(handle: str) -> re.Pattern[str] | None:
    """Finds an e-mail address or a phone number inside a text. None for any other kind of name."""
    if EMAIL_ON_ANY_HOST.fullmatch(handle):
        return re.compile(rf"(?<![\w.%+-]){re.escape(handle)}(?![\w-]|\.\w)", re.IGNORECASE)
    if _PHONE.fullmatch(handle):
        digits = r"[ ()./-]{0,2}".join(re.findall(r"\d", handle))
        return re.compile(rf"(?<![\w:+-])\+?\(?{digits}(?![\w@])")
    return None


def account(contact: str) -> str | None:
    """The Slack or Teams user that a channel names."""
    match = _ACCOUNT.fullmatch(contact)
    return digest(next(filter(None, match.groups()))) if match else None


def digests(contact: str) -> set[str]:
    """Of the contact as a whole, and of each address, number or id in it."""
    if user := account(contact):
        return {user, *map(digest, [contact, *_TEAMS_ID.findall(contact)])}
    # Digits inside an address or an id are no phone number.
    numbers = re.findall(
        rf"(?<![\w:-]){_PHONE.pattern}(?![\w@-])", EMAIL_ON_ANY_HOST.sub("", contact)
    )
    return {
        digest(handle)
        for handle in (contact, *EMAIL_ON_ANY_HOST.findall(contact), *numbers)
        if handle
    }


def site_sender(secret: str, user: bytes) -> str:
    """A site's signed-in user. Keyed, so that their id does not give away their conversation's."""
    return f"web:{hmac.new(secret.encode(), user, 'sha256').hexdigest()[:32]}"
