"""Replies that name one of a flowchart's edge labels, which the models read poorly."""

import re

from afp_engine.knowledge import Question
from afp_engine.knowledge.questions import fold
from afp_engine.language.exact.polarity import bare_answer
from afp_engine.text.lang.en import flowcharts
from afp_engine.text.sentences import words

_CODE = re.compile(r"(?=.*\d)\w{3,}")


def typed_label(text: str, question: Question) -> str | None:
    """The label as it is written, so "< 10 s" is not "> 10 s"; or the only "No …" for a bare no."""
    if not question.next or question.is_yes_no:
        return None
    said = bare_answer(text)
    fitting = [a for a in question.answers if fold(a) == fold(text)] or [
        a for a in question.answers if (found := flowcharts.polarity(a)) and found[0] == said
    ]
    return fitting[0] if len(fitting) == 1 else None


def by_code(text: str, question: Question) -> dict[str, bool]:
    """Each label that is an error code → whether the text has it. Empty if the text has no code.

    To entailment, "error 691" is as good as "error 809".
    """
    said = set(filter(_CODE.fullmatch, words(text)))
    labels = filter(flowcharts.ERROR_CODES.fullmatch, question.next if said else ())
    return {label: not said.isdisjoint(words(label)) for label in labels}
