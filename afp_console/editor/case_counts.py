"""How many past cases each fix and question has."""

from collections import Counter

from afp_engine import Helpdesk
from afp_engine.editing import Kind


def case_counts(desk: Helpdesk, kind: Kind) -> Counter[str]:
    """The cases that each fix solved, or that answer each question which is not withdrawn.

    They are taken from the fitted model, since reading the cases again can take seconds. A
    question's count is an estimate: the model fills in answers for fixes that have few cases.
    """
    model = desk.model
    if kind == "fix":
        return Counter(dict(zip(model.recommendations, model.sizes.tolist(), strict=True)))
    answered = map(round, model.sizes @ model.recorded)
    return Counter(dict(zip(model.questions, answered, strict=True)))
