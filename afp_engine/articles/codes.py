"""Error codes, which must match exactly."""

import re

# 0xCAA20004, E-4417, AADSTS50076, ERR_NAME_NOT_RESOLVED, or a number of three digits or more.
_CANDIDATE = re.compile(r"\b(?:[A-Z]{1,3} (?=\d{3}))?[A-Za-z\d]+(?:[-_#][A-Za-z\d]+)*")
_CONSTANT = re.compile(r"[A-Z]{2,}(?:_[A-Z\d]{2,}){2,}", re.IGNORECASE)
_DIGITS = re.compile(r"\d")
MIN_DIGITS, TELLING_CHARACTERS, MAX_CHARACTERS = 3, 5, 60


def codes_in(text: str) -> set[str]:
    """The error codes in a text, normalised so that 0xCAA20004 and caa20004 are the same."""
    found = set()
    for word in _CANDIDATE.findall(text):
        if word.isalpha() or len(word) > MAX_CHARACTERS:
            continue
        if len(_DIGITS.findall(word)) >= MIN_DIGITS or _CONSTANT.fullmatch(word):
            found.add(re.sub(r"^0x|[-_# ]", "", word.casefold()))
            # "SIP 403" and "error-403" hold a code that is also written alone.
            found |= set(re.findall(r"(?<=[-_# ])\d{3,}$", word))
    return found


def telling_codes(text: str) -> set[str]:
    """The codes that are too long to be a price, a year or a model number."""
    return {code for code in codes_in(text) if len(code) >= TELLING_CHARACTERS}
