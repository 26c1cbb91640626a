"""Hides passwords, card numbers and tokens, before a message is read, stored or logged."""

import re
from collections.abc import Sequence

from afp_engine.text.secrets.finder import MASK, find_secrets

__all__ = ["MASK", "mask", "without_secrets"]

_CARD = re.compile(r"(?<![\w+.-])[2-6](?:[ .-]?\d){12,18}(?!\d)")
_TOKEN = re.compile(
    r"-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)"
    r"|(?<=[Bb]earer )[\w.~+/=-]{8,}"
    r"|\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*"
    r"|\b(?:xox[a-z]-|gh[pousr]_|github_pat_|glpat-|sk[-_]|AKIA|ASIA|AIza)[\w-]{12,}"
    r"|(?<=://)[^\s/:@]{1,100}:[^\s/@]{1,200}(?=@)",
    re.DOTALL,
)
_LONG_WORD = re.compile(r"[A-Za-z0-9+_=]{24,}")


def mask(text: str, earlier: Sequence[str] = ()) -> str:
    """The text with each secret replaced by MASK. Masking it again changes nothing.

    `earlier` holds the conversation's latest messages, which may show that a word is a password.
    """
    text = _TOKEN.sub(MASK, text)
    text = _LONG_WORD.sub(
        lambda found: MASK if len(re.findall(r"\d[A-Za-z]", found[0])) > 1 else found[0], text
    )
    text = _CARD.sub(_hide_card, text)
    # Repeat, because hiding one secret changes the context of the next.
    while spans := list(find_secrets(text, earlier)):
        for start, end in reversed(spans):
            text = text[:start] + MASK + text[end:]
    return text


def without_secrets(masked: str) -> str:
    """The text without its masks and the few words before each, which would mislead the models."""
    return re.sub(rf"(?:\b[\w']{{1,30}}[ :=]{{1,3}}){{0,3}}{re.escape(MASK)}", "", masked).strip(
        " ,"
    )


def _hide_card(found: re.Match[str]) -> str:
    """The digits may run on into an expiry date or a security code, so shorter lengths are tried."""
    digits = re.sub(r"\D", "", found[0])
    return (
        MASK
        if any(_passes_luhn_check(digits[:length]) for length in {len(digits), 15, 16})
        else found[0]
    )


def _passes_luhn_check(digits: str) -> bool:
    """Double every second digit from the right; all the digits then sum to a multiple of ten."""
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(number, 10)) for number in weighted) % 10 == 0
