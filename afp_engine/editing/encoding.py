"""Encodes a file's new text the way that the file was saved, so that only edited lines change."""

import codecs
import re

from ftfy import guess_bytes
from rapidfuzz.distance import Indel

from afp_engine.knowledge.files import BYTE_ORDER_MARK

_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def encoded_like(original: bytes, old: str, new: str) -> bytes:
    """`old` is the text that was read from `original`. Both texts have line feeds alone."""
    raw, encoding = guess_bytes(original)
    # Python's "utf-16" would write this machine's byte order, and not the file's.
    encoding = _UTF_16.get(original[:2], encoding)
    mark = BYTE_ORDER_MARK if original.startswith((codecs.BOM_UTF8, *_UTF_16)) else ""
    last = "\r" if "\r" in raw and "\n" not in raw else "\n"
    ending = "\r\n" if 2 * raw.count("\r\n") > raw.count("\n") else last
    raw_lines = _lines(raw.removeprefix(BYTE_ORDER_MARK), last)
    new_lines, pieces = _lines(new, "\n"), []
    for step in Indel.opcodes(_lines(old, "\n"), new_lines):
        if step.tag == "equal":
            pieces += raw_lines[step.src_start : step.src_end]
        else:
            pieces.append("".join(new_lines[step.dest_start : step.dest_end]).replace("\n", ending))
    text = "".join(pieces)
    encoded = (mark + text).encode(encoding, "replace")
    # A file becomes UTF-8 when its own encoding cannot hold the new text.
    is_intact = guess_bytes(encoded)[0].removeprefix(BYTE_ORDER_MARK) == text
    return encoded if is_intact else text.encode()


def _lines(text: str, last: str) -> list[str]:
    return re.findall(f"[^{last}]*{last}|[^{last}]+", text)
