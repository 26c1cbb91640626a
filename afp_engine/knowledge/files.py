"""Opening users' files, within a size limit."""

import os
from pathlib import Path

from ftfy import fix_encoding, guess_bytes

from afp_engine.errors import InputError

MEGABYTE = 1_000_000
BYTE_ORDER_MARK = "\ufeff"


def require_readable(path: Path, *, megabytes: int, fix: str = "Make it smaller.") -> None:
    if not path.is_file():
        raise InputError("there is no such file", "Check the name, or create it.", file=path)
    if not os.access(path, os.R_OK):
        raise InputError("the file may not be read", "Change its permissions.", file=path)
    if path.stat().st_size > megabytes * MEGABYTE:
        raise InputError(f"the file is over the limit of {megabytes} MB", fix, file=path)


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252."""
    try:
        text, encoding = guess_bytes(path.read_bytes())
    except UnicodeDecodeError:
        raise InputError(
            "the file starts as UTF-16 text but is damaged", "Save it again, as UTF-8.", file=path
        ) from None
    # One stray byte makes a UTF-8 file pass for Windows-1252, which would garble all its accents.
    text = text if encoding.startswith("utf") else fix_encoding(text)
    # Pasted text brings no-break spaces, and fixed-width exports pad with NULs.
    text = text.removeprefix(BYTE_ORDER_MARK).replace("\xa0", " ").replace("\0", "")
    return text if "\n" in text else text.replace("\r", "\n")
