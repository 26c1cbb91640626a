"""A file's new text as bytes, in which the lines that stay are the bytes that they were."""

import re

from bs4.dammit import EncodingDetector
from rapidfuzz.distance import Indel

_UNDECODED = re.compile("[\udc80-\udcff]")
_DECODED = re.compile("[^\0-\x7f\udc80-\udcff]")


def encoded_like(original: bytes, old: str, new: str) -> bytes:
    """`old` is the text that was read from `original`. Both texts have line feeds alone."""
    content, marked = EncodingDetector.strip_byte_order_mark(original)
    mark, encoding = original[: len(original) - len(content)], marked or "utf-8"
    # Escapes carry bytes that are not UTF-8 through unchanged.
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    raw = content.decode(encoding, errors)
    last = "\r" if "\r" in raw and "\n" not in raw else "\n"
    ending = "\r\n" if 2 * raw.count("\r\n") > raw.count("\n") else last
    is_windows = not marked and bool(_UNDECODED.search(raw)) and not _DECODED.search(raw)
    raw_lines, new_lines, pieces = _lines(raw, last), _lines(new, "\n"), []
    for step in Indel.opcodes(_lines(old, "\n"), new_lines):
        if step.tag == "equal":
            pieces += raw_lines[step.src_start : step.src_end]
            continue
        text = "".join(new_lines[step.dest_start : step.dest_end]).replace("\n", ending)
        if is_windows:
            windows = text.encode("windows-1252", "replace")
            if windows.decode("utf-8", "windows-1252") != text:
                # No editor could show a file in two encodings.
                return new.replace("\n", ending).encode()
            text = windows.decode("utf-8", errors)
        pieces.append(text)
    return mark + "".join(pieces).encode(encoding, errors)


def _lines(text: str, last: str) -> list[str]:
    return re.findall(f"[^{last}]*{last}|[^{last}]+", text)
