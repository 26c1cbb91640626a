"""The questions of a knowledge base, and questions.yml, which holds them."""

from afp_engine.knowledge.questions.model import (
    NO,
    PROBABLY,
    UNKNOWN,
    YES,
    Question,
    Route,
    Value,
    ambiguous,
    find_area,
    find_question,
    fold,
    in_use,
)
from afp_engine.knowledge.questions.reading import CASE_COLUMNS, parse_questions, read_questions
from afp_engine.knowledge.questions.references import answer_at, read_conditions, read_rule

__all__ = [
    "CASE_COLUMNS",
    "NO",
    "PROBABLY",
    "UNKNOWN",
    "YES",
    "Question",
    "Route",
    "Value",
    "ambiguous",
    "answer_at",
    "find_area",
    "find_question",
    "fold",
    "in_use",
    "parse_questions",
    "read_conditions",
    "read_questions",
    "read_rule",
]
