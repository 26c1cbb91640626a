"""Finds e-mail addresses and phone numbers in what a user types, and checks them."""

import re

from email_validator import EmailNotValidError, ValidatedEmail, validate_email
from phonenumbers import NumberParseException, is_possible_number, parse

from afp_engine.text.addresses import EMAIL
from afp_engine.text.lang.en import mail

MIN_DIGITS, MAX_DIGITS = 7, 15
# Appended before validation, because the library refuses domains such as .local and .test.
_ENDING = ".org"
_NUMBER = re.compile(
    rf"(?<![\w.@/:-])(?:(?:\+|\(\+?)?\d(?:[ ()./-]{{0,3}}\d){{{MIN_DIGITS - 1},{MAX_DIGITS - 1}}}"
    rf"(?:,? ?{mail.EXTENSION})?|{mail.EXTENSION})(?![\w@])",
    re.IGNORECASE,
)
_DATE_OR_HOST = re.compile(r"\d{1,3}(\.\d{1,3}){3}|\d{4}([./-]\d\d?){2}|(\d\d?[./-]){2}\d{2,4}")


def addresses(text: str) -> list[str]:
    return [found for found in EMAIL.findall(text) if _is_address(found)]


def numbers(text: str) -> list[str]:
    """The phone numbers and extensions in a text.

    Without a country code, only the length is checked.
    """
    return [found for found in _NUMBER.findall(EMAIL.sub(" ", text)) if _is_number(found)]


def corrected(contact: str, message: str) -> str | None:
    """The contact with the message's address or number in place of its own. None if it has neither.

    Of several, one that differs from the old is meant, as in "it's b@x.edu, not a@x.edu".
    """
    result, is_given = contact, False
    for find in (addresses, numbers):
        if not (given := find(message)):
            continue
        old, is_given = next(iter(find(contact)), ""), True
        new = next((one for one in given if one.casefold() != old.casefold()), old)
        result = result.replace(old, new) if old else ", ".join(filter(None, (result, new)))
    return result if is_given else None


def in_ascii(address: str) -> str | None:
    """The address with its domain in Punycode, or None if the part before the @ is not ASCII."""
    checked = _validated(address).ascii_email
    return checked and checked.removesuffix(_ENDING)


def _validated(address: str) -> ValidatedEmail:
    return validate_email(address + _ENDING, check_deliverability=False)


def _is_address(text: str) -> bool:
    try:
        _validated(text)
    except EmailNotValidError:
        return False
    ending = text.rpartition(".")[2]
    return len(ending) > 1 and not ending.isdigit()


def _is_number(text: str) -> bool:
    if "+" not in text:
        return not _DATE_OR_HOST.fullmatch(text)
    try:
        return is_possible_number(parse(text))
    except NumberParseException:
        return False
