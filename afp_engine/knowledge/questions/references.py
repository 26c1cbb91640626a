"""Reads the places in any YAML file that name a question or one of its answers."""

from collections.abc import Mapping

from afp_engine.errors import InputError, quoted, suggest
from afp_engine.knowledge.conditions import Conditions
from afp_engine.knowledge.questions.model import Question, Value
from afp_engine.knowledge.yaml_nodes import Node


def answer_at(node: Node, question: Question) -> Value:
    """The answer that a YAML value spells, or an error at its line."""
    try:
        return question.parse(node.text("an answer"))
    except InputError as error:
        raise error.at(node.file, node.line) from None


def read_conditions(node: Node, key: str, questions: Mapping[str, Question]) -> Conditions:
    """Reads conditions on answers. `questions` may list each question under its former ids too."""
    requires: Conditions = {}
    for id, wanted in node.mapping(f"'{key}'").items():
        if (question := questions.get(id)) is None:
            raise wanted.error(f"unknown question {quoted(id)}", suggest(id, questions))
        if question.unit:
            raise wanted.error(f"'{id}' is numeric", "Require a question that has answers.")
        listed = wanted.one_or_more("a required answer") or [Node("", wanted.file, wanted.line)]
        answers = tuple(dict.fromkeys(str(answer_at(answer, question)) for answer in listed))
        # If two of the questions were merged, the conditions on both must hold.
        requires[question.id] = tuple(a for a in requires.get(question.id, answers) if a in answers)
        if not requires[question.id]:
            raise wanted.error(
                f"'{key}' needs two different answers to '{question.id}'", "Keep one of them."
            )
    return requires


def read_rule(node: Node, key: str, owner: str, questions: Mapping[str, Question]) -> Conditions:
    """Reads a rule's conditions.

    A withdrawn question is an error, as ignoring it would change advice.
    """
    conditions = read_conditions(node, key, questions)
    for id in conditions:
        if questions[id].withdrawn:
            raise node.error(
                f"'{key}' of {owner} needs question '{id}', which is withdrawn",
                "Take the question out of it first.",
            )
    return conditions
