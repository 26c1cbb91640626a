"""Reads and checks the links between questions: `requires`, and a flowchart's `next`."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from afp_engine.errors import quoted, suggest
from afp_engine.knowledge.conditions import Conditions
from afp_engine.knowledge.questions.model import UNKNOWN, Question, Route, fold
from afp_engine.knowledge.questions.references import answer_at, read_conditions
from afp_engine.knowledge.yaml_nodes import Node


def read_requires(
    node: Node | None, question: Question, questions: Mapping[str, Question]
) -> tuple[Conditions, tuple[str, ...]]:
    """Reads `requires`. Also returns the required questions for which `unknown` is accepted.

    `unknown` means "I don't know", unless the required question has an answer of that name.
    """
    if node is None:
        return {}, ()
    # If a required question was merged into this one, this one must not require itself.
    gates = {id: n for id, n in node.mapping("'requires'").items() if id not in question.formerly}
    waived = []
    for id, wanted in gates.items():
        listed = wanted.one_or_more("a required answer")
        answers = [answer for answer in listed if fold(answer.text("an answer")) != UNKNOWN]
        is_own = id in questions and UNKNOWN in questions[id].spellings
        if 0 < len(answers) < len(listed) and not is_own:
            gates[id] = Node(answers, wanted.file, wanted.line)
            waived.append(id)
    requires = read_conditions(Node(gates, node.file, node.line), "requires", questions)
    return requires, tuple(dict.fromkeys(questions[id].id for id in waived))


def read_steps(node: Node | None) -> tuple[str, ...]:
    return tuple(step.text("a step") for step in node.one_or_more("steps")) if node else ()


def read_routes(
    node: Node, question: Question, questions: Mapping[str, Question]
) -> dict[str, Route]:
    if question.unit:
        raise node.error("a numeric question cannot have 'next'", "Give it answers instead.")
    routes: dict[str, Route] = {}
    for name, entry in node.mapping("'next'").items():
        given = entry.fields(f"what follows {quoted(name)}", Route.__struct_fields__)
        ask, fix = (given[key].text(f"'{key}'") if key in given else "" for key in ("ask", "fix"))
        if ask and fix:
            raise entry.error(f"{quoted(name)} has both 'ask' and 'fix'", "Keep one.")
        if ask and ask not in questions:
            raise given["ask"].error(f"unknown question {quoted(ask)}", suggest(ask, questions))
        if ask and questions[ask].withdrawn and not question.withdrawn:
            raise given["ask"].error(
                f"question '{question.id}' leads to '{questions[ask].id}', which is withdrawn",
                "Lead that answer elsewhere first.",
            )
        solved = "solved" in given and given["solved"].convert("'solved'", bool)
        answer = str(answer_at(Node(name, node.file, entry.line), question))
        # Of two answers that were merged, the one that stayed keeps its arrow.
        if answer not in routes or name not in question.former_answers:
            routes[answer] = Route(
                read_steps(given.get("do")), ask and questions[ask].id, fix, solved
            )
    return routes


def reject_cycles(questions: dict[str, Question], fields: dict[str, dict[str, Node]]) -> None:
    try:
        TopologicalSorter({id: question.requires for id, question in questions.items()}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        raise fields[cycle[0]]["requires"].error(
            f"'requires' forms a cycle, {' → '.join(cycle)}, so none of these can be asked",
            "Remove one of the requirements.",
        ) from None


def reject_loops(questions: dict[str, Question], fields: dict[str, dict[str, Node]]) -> None:
    try:
        TopologicalSorter({id: question.following for id, question in questions.items()}).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        raise fields[loop[0]]["next"].error(
            f"'next' forms a loop, {' → '.join(loop)}, and a question has only one answer",
            "To ask it again, lead to a copy of it that has 'retest: true'.",
        ) from None
