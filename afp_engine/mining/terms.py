"""How an import's messages name its choices: as options in a terminal, or as fields in a form."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

FIELDS = {"text": "Problem", "body": "Details", "label": "Topic", "resolution": "Resolution"}
"""The role of a column, which is also its option's name → its field in the console's form."""

_is_for_form = ContextVar("is_for_form", default=False)


@contextmanager
def for_a_form() -> Iterator[None]:
    """Messages that are written inside the block are for someone who sees no options or files."""
    token = _is_for_form.set(True)
    try:
        yield
    finally:
        _is_for_form.reset(token)


def either(in_terminal: str, in_form: str) -> str:
    return in_form if _is_for_form.get() else in_terminal


def option(role: str) -> str:
    """What names the column with this role: `--label`, or “Topic”."""
    return either(f"--{role}", f"“{FIELDS[role]}”")


def noun(role: str) -> str:
    """What the column with this role holds: a label, or a topic."""
    return either(role, FIELDS[role].lower())
