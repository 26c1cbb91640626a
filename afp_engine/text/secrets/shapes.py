"""What a token looks like, whatever the words around it say."""

import re
from enum import Enum, auto

from afp_engine.text.addresses import EMAIL
from afp_engine.text.lang.en import credentials


class Shape(Enum):
    TECHNICAL = auto()
    """An address, a path, a date, a quantity, a product, or an error code of a well-known form."""
    WORD = auto()
    DIGITS = auto()
    """Four to twelve: a PIN, a one-time code, a year, an error's number."""
    IDENTIFIER = auto()
    """Capitals and digits, or a short mixture: a model, an error, a backup code."""
    MIXED = auto()
    """Letters with digits, symbols or inner capitals, as most passwords and some user names are."""
    STRONG = auto()
    """Letters, digits and symbols together, which is almost always a password."""


_TECHNICAL = re.compile(
    # Summer@2024.1 is a password, so no part of an address's domain may start with a digit.
    rf"(?!\S*@(?:\S*\.)?\d){EMAIL.pattern}"
    r"|(?i:0x[\da-f]+|\w+://\S*|www\.\S+|(?:[a-z]:|\\|~|/)[\\/]?\w*[\\/]\S*"
    r"|[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|edu|gov|io|uk|de|local|exe|dll|pdf|docx?|xlsx?|txt|log|png|jpg|zip|kdbx)\S*"
    r"|v?\d+(?:[.:/]\d+)+[a-z]{0,2}|\d{4}-\d\d-\d\d|[$£€#]?\d{1,3}(?:,\d{3})*[%+]?|#\d+"
    r"|\d{1,4}-?(?:st|nd|rd|th|am|pm|x|[kmgt]b|[mg]hz|h|hrs?|mins?|secs?|s|days?|digits?|char\w*|bit|hours?|weeks?|months?))"
    r"|[A-Z]+(?:_[A-Z\d]+)+|[A-Z]{1,8}-\d+|(?:AADSTS|KB|INC|REQ|RITM|ERR)\d+|[\W_]*"
)
_SYMBOL = re.compile(r"[!@#$%^&*+?~]")
_SYNTAX = re.compile(r"""[<>"\\;]|\w\(|//""")


def is_plain(token: str) -> bool:
    """Letters alone, with no capital after a small one."""
    return token.isalpha() and (token.islower() or token.istitle() or token.isupper())


def shape_of(token: str) -> Shape:
    if is_plain(token):
        return Shape.WORD
    bare = token.rstrip("!?")
    if _TECHNICAL.fullmatch(bare) or credentials.PRODUCT.fullmatch(bare):
        return Shape.TECHNICAL
    if _SYNTAX.search(bare):
        # A piece of markup or of a program.
        return Shape.IDENTIFIER
    if re.fullmatch(r"\d(?:[ -]?\d){3,11}#?", bare):
        return Shape.DIGITS
    has_digit, has_letter = (any(map(test, bare)) for test in (str.isdigit, str.isalpha))
    if not has_letter:
        return Shape.IDENTIFIER if _SYMBOL.search(bare) else Shape.TECHNICAL
    if not has_digit:
        if re.fullmatch(r"[a-z]{3,}(?:[-_.][a-z]{3,}){3,}", bare.casefold()):
            return Shape.MIXED
        # One inner capital may be a product, such as OneDrive.
        is_odd = _SYMBOL.search(bare) or len(re.findall(r"[a-z][A-Z]", bare)) > 1
        return Shape.MIXED if is_odd and len(bare) > 5 else Shape.WORD
    # A label with a number, as hosts and networks are named: Printer02, Staff-WiFi6, Campus-5G.
    is_numbered = re.sub(r"[-_]?\d+$", "", bare).casefold() in credentials.OTHER_LABELS
    if is_numbered or re.fullmatch(r"[A-Z][a-z]+-(?:[A-Za-z]{2,5}\d|\d[A-Z])", token):
        return Shape.IDENTIFIER
    if len(token) < 6 or (bare.isupper() and not _SYMBOL.search(bare)):
        return Shape.IDENTIFIER
    return Shape.STRONG if len(token) > 7 and _SYMBOL.search(token) else Shape.MIXED
