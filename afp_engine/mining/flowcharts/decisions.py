"""Reads each node as a decision, a step or an end, by its arrows more than by its shape."""

from collections import defaultdict
from typing import NamedTuple

from afp_engine.articles.markdown import is_web_address
from afp_engine.errors import quoted
from afp_engine.knowledge import NO, YES
from afp_engine.knowledge.ledger import Box
from afp_engine.knowledge.questions import fold
from afp_engine.mining.flowcharts.formats.labels import is_question
from afp_engine.mining.flowcharts.linking import Edge, Graph, Node
from afp_engine.text.lang.en import flowcharts

# A label needs this many words to make sense without its question. "Red" and "> 10 s" do not.
SELF_CONTAINED_WORDS = 2


class Step(NamedTuple):
    node: Node
    text: str


class Way(NamedTuple):
    """From one decision to the next, or to an end."""

    steps: tuple[Step, ...]
    target: Node | None


class Decision(NamedTuple):
    ask: str
    statements: dict[str, str]
    """By answer."""
    ways: dict[str, Way]
    help: str = ""


class Decisions(dict[Node, Decision]):
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.options: dict[Node, list[str]] = {}
        """For an end with arrows to several things to try, the texts of those things."""
        for node in graph.edges:
            self._label_from_boxes(node)
        for node in list(graph.edges):
            self._group_equal_labels(node)
        # A box that has become a label is no longer on any path.
        reached = {*graph.starts, *(e.target for edges in graph.edges.values() for e in edges)}
        self._forks = {node for node in graph.edges if node in reached and self._is_fork(node)}
        for node in graph.edges:
            if node in self._forks:
                self[node] = self._decision(node)

    def way(self, node: Node, *, is_told: bool = False) -> Way:
        """The steps from a node to the next decision or end.

        `is_told` means that the user has just seen the node's text as an answer, so it is not
        repeated.
        """
        graph, steps, passed = self._graph, list[Step](), set[Node]()
        while node not in self._forks and node not in self.options and graph.edges[node]:
            if node in passed:
                graph.report(node, "is in a loop that no decision leaves")
                return Way(tuple(steps), None)
            box, (label, target) = graph.boxes[node], graph.edges[node][0]
            # A start only names the problem, and a reference only names a chart, so neither is a
            # step.
            is_heading = node in graph.starts or (is_told and not passed)
            is_shown = flowcharts.is_instruction(box.text) or not is_heading
            if is_shown and box.text and node not in graph.references:
                asides = "".join(f" ({aside})" for aside in _asides(box))
                steps.append(Step(node, box.text + asides))
            if label and not flowcharts.polarity(label):
                steps.append(Step(node, label))
            passed.add(node)
            node = target
        return Way(tuple(steps), node)

    def _label_from_boxes(self, node: Node) -> None:
        """Turns boxes that say "Yes" or "No", or begin so, into labels on the arrows."""
        graph, labelled = self._graph, list[Edge]()
        texts = [graph.boxes[edge.target].text for edge in graph.edges[node]]
        are_answers = len(texts) == 2 and set(map(flowcharts.plain_answer, texts)) == {YES, NO}
        for edge, text in zip(graph.edges[node], texts, strict=True):
            onward = graph.edges[edge.target]
            is_label = onward and (len(onward) == 1 or not any(each.label for each in onward))
            if not edge.label and flowcharts.bare_answer(text) and is_label:
                labelled += [Edge(text, each.target) for each in onward]
            else:
                labelled.append(Edge(edge.label or text * are_answers, edge.target))
        graph.edges[node] = labelled

    def _group_equal_labels(self, node: Node) -> None:
        """Arrows with one label become one arrow, to a new node that forks."""
        graph, groups = self._graph, defaultdict(list)
        for edge in graph.edges[node]:
            groups[fold(edge.label)].append(edge)
        if set(groups) <= {""}:
            return
        graph.edges[node] = []
        for name, edges in groups.items():
            label, target = edges[0]
            if edges[1:]:
                target = Node(node.chart, f"{node.id} {name}")
                graph.report(node, f"has several arrows for {quoted(label)}")
                graph.boxes[target] = Box("")
                graph.edges[target] = [Edge("", edge.target) for edge in edges]
            graph.edges[node].append(Edge(label, target))

    def _is_fork(self, node: Node) -> bool:
        graph = self._graph
        box, edges = graph.boxes[node], graph.edges[node]
        if any(edge.label for edge in edges):
            return is_question(box) or len(edges) > 1
        if len(edges) < 2:
            is_heading = node in graph.starts or node in graph.references
            if (box.is_diamond or box.text.endswith("?")) and not is_heading:
                kept = "a step" if edges else "an end"
                graph.report(node, f"is a decision without answers, and was kept as {kept}")
            return False
        if any(graph.edges[edge.target] for edge in edges):
            graph.report(node, "has arrows without labels, so their targets are the answers")
            return True
        graph.report(node, "has arrows without labels, so their targets are offered together")
        self.options[node] = [graph.boxes[edge.target].text for edge in edges]
        return False

    def _decision(self, node: Node) -> Decision:
        graph = self._graph
        box, edges = graph.boxes[node], graph.edges[node]
        if answers := _yes_and_no(edges):
            ask = flowcharts.as_question(box.text, is_yes_no=True)
            said = flowcharts.yes_no_statements(box.text)
            ways = {answer: self.way(edge.target) for answer, edge in answers.items()}
        else:
            is_labelled = any(edge.label for edge in edges)
            ask = flowcharts.as_question(box.text, is_decision=box.is_diamond and is_labelled)
            said, ways = {}, {}
            for label, target in edges:
                if not is_labelled:
                    label = graph.boxes[target].text.rstrip("?")
                answer = distinct(_answer(label), said)
                said[answer] = _statement(box.text, answer)
                ways[answer] = self.way(target, is_told=not is_labelled)
            if len(said) < 2:
                answer = distinct(flowcharts.OTHERWISE, said)
                said[answer] = _statement(box.text, answer)
        for answer in said.keys() - ways.keys():
            graph.report(node, f"has no arrow for {quoted(answer)}, which now leads to a person")
        ways = {answer: ways[answer] for answer in said if answer in ways}
        return Decision(ask, said, ways, " ".join(_asides(box)))


def distinct(name: str, taken: dict[str, str]) -> str:
    folded = set(map(fold, taken))
    names = (f"{name} ({number})" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(name for name in names if fold(name) not in folded)


def _asides(box: Box) -> list[str]:
    return [box.note] * bool(box.note) + [box.link] * is_web_address(box.link)


def _yes_and_no(edges: list[Edge]) -> dict[str, Edge]:
    """The arrows for yes and no, or nothing for another choice.

    An unlabelled arrow takes the missing answer.
    """
    answers = {answer: edge for edge in edges if (answer := flowcharts.plain_answer(edge.label))}
    unlabelled = [edge for edge in edges if not edge.label]
    if not answers or len(edges) > 2 or len(answers) + len(unlabelled) < len(edges):
        return {}
    left = [answer for answer in (YES, NO) if answer not in answers]
    return answers | dict(zip(left, unlabelled, strict=False))


def _answer(label: str) -> str:
    return flowcharts.bare_answer(label) or label or flowcharts.OTHERWISE


def _statement(question: str, answer: str) -> str:
    if answer in (YES, NO):
        return flowcharts.yes_no_statements(question)[answer]
    is_measure = any(sign in answer for sign in "<>≤≥%")
    if (len(answer.split()) >= SELF_CONTAINED_WORDS and not is_measure) or not question:
        return answer[0].upper() + answer[1:]
    return f"{question.rstrip('?:.')}: {answer}"
