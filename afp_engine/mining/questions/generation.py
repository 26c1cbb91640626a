"""The question that a column of an export becomes."""

import re
from collections.abc import Sequence
from typing import Any

from afp_engine.knowledge import NO, YES
from afp_engine.text.lang.en import templates
from afp_engine.text.lang.en.lexicon import respelled


def column(name: str, values: Sequence[str]) -> dict[str, Any]:
    """The question for a column of the export. An empty cell there means "unknown"."""
    subject = respelled(
        re.sub(r"(?i)^(?:custom field \((.*)\)|u_(.*))$", r"\1\2", name).replace("_", " ").lower()
    )
    if {value.lower() for value in values} in ({YES, NO}, {"true", "false"}):
        return {"ask": templates.FLAG_QUESTION.format(subject), "unrecorded": "unknown"}
    statements = {value: templates.COLUMN_STATEMENT.format(subject, value) for value in values}
    return {
        "ask": templates.COLUMN_QUESTION.format(subject),
        "answers": statements,
        "unrecorded": "unknown",
    }
