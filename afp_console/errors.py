"""Errors as sentences for a page."""

from afp_engine import InputError


def sentence(error: BaseException) -> str:
    """With a capital, unless it begins with a file's name."""
    text = str(error)
    return text[:1].upper() + text[1:] if isinstance(error, InputError) and not error.file else text
