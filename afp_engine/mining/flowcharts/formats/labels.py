"""The text of a node or an edge as one plain line."""

import html
import re
import unicodedata

from afp_engine.knowledge.ledger import Box

# Only these are markup, so that `ping <host>` keeps its placeholder.
_BREAK = re.compile(r"</?(?:br|p|div|li|tr|td|h\d|hr)\b[^<>]*>|\n", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|font|small|sub|sup|code|pre|center|ul|ol|table|tbody|img)"
    r"(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
_ITEM = re.compile(r"<(?:li|tr)\b[^<>]*>", re.IGNORECASE)
_BULLET = re.compile(r"[-•*✓✔]\s+|(?=\d\d?[.)]\s)")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def plain(label: str) -> str:
    """A label on one line.

    Line breaks become spaces, except before a bullet, where they separate items.
    """
    text = ""
    for item in _ITEM.split(label):
        lines = (html.unescape(_TAG.sub("", line)) for line in _BREAK.split(item))
        cleaned = (" ".join(_CONTROL.sub("", line).split()) for line in lines)
        for at, line in enumerate(filter(None, cleaned)):
            if text and ((bullet := _BULLET.match(line)) or at == 0):
                text += ";" * (text[-1] not in ":;,.?!")
                line = line[bullet.end() if bullet else 0 :]
            text = f"{text} {line}".strip()
    return unicodedata.normalize("NFC", text)


def is_question(box: Box) -> bool:
    return box.is_diamond or "?" in box.text
