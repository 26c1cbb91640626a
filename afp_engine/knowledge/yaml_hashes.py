"""Keeps a `#` before a digit as text, as in `Use printer #2`, where YAML would start a comment."""

import contextlib
import itertools
import re
from typing import Any

import yaml

STAND_IN = "\U000f0023"
"""A private-use character, which takes the place of such a `#` while the text is parsed."""

_NUMBER_SIGN = re.compile(r"(?<=[ \t])#(?=\d)")
_BEFORE_A_BRACKET = re.compile(r"(\w[ \t]+)#(?=\d[^\r\n\[{]{0,500}[\]}])")
_REST_OF_LINE = re.compile(r"[ \t]+#\d[^\r\n]*")
_AFTER_AN_EMPTY_VALUE = (yaml.KeyToken, yaml.BlockEndToken, yaml.BlockEntryToken)


def protect(text: str, loader: Any) -> str:
    """Replaces each such `#` with STAND_IN, except where it can only start a comment.

    That is at the start of a line, and after a closing quote, a bracket or a key without a value.
    """
    if not _NUMBER_SIGN.search(text):
        return text
    # Replace these first: as a comment, one would hide its list's closing bracket from the scanner.
    text = _BEFORE_A_BRACKET.sub(rf"\1{STAND_IN}", text)
    tokens: list[Any] = []
    # The parser reports what is wrong with the file.
    with contextlib.suppress(yaml.YAMLError):
        tokens.extend(yaml.scan(text, Loader=loader))
    pieces, done = [], 0
    for token, following in itertools.zip_longest(tokens, tokens[1:]):
        end = token.end_mark.index
        if _text_may_follow(token, following) and (rest := _REST_OF_LINE.match(text, end)):
            pieces += [text[done:end], _NUMBER_SIGN.sub(STAND_IN, rest[0])]
            done = rest.end()
    return "".join([*pieces, text[done:]])


def _text_may_follow(token: Any, following: Any) -> bool:
    match token:
        case yaml.ScalarToken():
            return bool(token.plain)
        case yaml.ValueToken():
            return isinstance(following, yaml.KeyToken | yaml.BlockEndToken)
        case yaml.BlockEntryToken():
            return isinstance(following, _AFTER_AN_EMPTY_VALUE)
    return False
