"""Makes the knowledge base's questions and fixes of the charts, and cases for their paths."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from textwrap import shorten
from typing import NamedTuple

import networkx as nx

from afp_engine.articles.markdown import is_web_address
from afp_engine.errors import InputError
from afp_engine.knowledge import NO, YES
from afp_engine.knowledge.ledger import Chart
from afp_engine.mining.flowcharts.decisions import Decision, Decisions, Step, Way, distinct
from afp_engine.mining.flowcharts.linking import Graph, Node
from afp_engine.text.lang.en import flowcharts
from afp_engine.text.sentences import key

# A loop's questions are asked ROUNDS times, or once less if it has over LONG_LOOP decisions.
ROUNDS, LONG_LOOP = 3, 12
MAX_QUESTIONS = 3_000
MAX_EXAMPLES = 4
TITLE_CHARACTERS = 200
MENU = Node(-1, "problem")
"""The question that chooses between charts."""


class Key(NamedTuple):
    """Identifies a question or a fix. A decision that can be answered twice becomes two questions."""

    node: Node
    round: int = 0
    after: str = ""
    """The step whose outcome it asks for."""
    is_fix: bool = False


class Link(NamedTuple):
    steps: tuple[str, ...]
    target: Key | None
    is_solved: bool = False


@dataclass
class Asked:
    ask: str
    statements: dict[str, str]
    help: str
    is_retest: bool
    links: dict[str, Link] = field(default_factory=dict)
    steps: tuple[str, ...] = ()
    areas: list[str] = field(default_factory=list)
    """The answers to the first question that lead here."""


@dataclass
class Offered:
    title: str
    text: str
    url: str
    escalate: bool
    examples: list[str] = field(default_factory=list)


type Path = dict[Key, str]


def _endless() -> InputError:
    return InputError("no path through the chart comes to an end", "Give its loop an exit.")


class Entries:
    def __init__(self, charts: Sequence[Chart]) -> None:
        self.graph = Graph(charts)
        self._decisions = Decisions(self.graph)
        self.questions: dict[Key, Asked] = {}
        self.fixes: dict[Key, Offered] = {}
        self._paths: dict[Key, Path] = {}
        """The shortest path to each entry."""
        menu = self._menu()
        first = Way((), MENU) if len(menu.ways) > 1 else next(iter(menu.ways.values()))
        if first.target == MENU:
            self._decisions[MENU] = menu
        self._find_loops(first.target)
        self._unfold(first)
        if not self.fixes:
            raise _endless()
        self._spread(list(menu.statements.values()))

    def cases(self) -> Iterator[tuple[Key, Path]]:
        """Paths that together reach every fix and take every arrow.

        Listing all paths could take too long.
        """
        onward = {fix: (fix, dict[Key, str]()) for fix in self.fixes}
        for at in self._order[::-1]:
            found = (
                (onward[link.target][0], {at: answer} | onward[link.target][1])
                for answer, link in self.questions[at].links.items()
                if link.target in onward
            )
            if best := min(found, key=lambda case: len(case[1]), default=None):
                onward[at] = best
        covered = set[tuple[Key, str]]()
        for fix in self.fixes:
            covered |= self._paths[fix].items()
            yield fix, self._paths[fix]
        for at in self._order[::-1]:
            for answer, link in self.questions[at].links.items():
                if (at, answer) not in covered and link.target and link.target in onward:
                    fix, rest = onward[link.target]
                    path = self._paths[at] | {at: answer} | rest
                    covered |= path.items()
                    yield fix, path

    def _menu(self) -> Decision:
        menu = Decision(flowcharts.WHICH_PROBLEM, {}, {})
        for start in self.graph.entries:
            title, text = self.graph.charts[start.chart].title, self.graph.boxes[start].text
            is_problem = flowcharts.names_subject(text) and not (
                start in self._decisions or flowcharts.is_instruction(text)
            )
            is_told = bool(flowcharts.START.fullmatch(text)) or key(text) in key(title)
            lead = f"{title}: " * (flowcharts.names_subject(title) or not is_problem)
            statement = title if is_told else lead + text.rstrip("?")
            name = distinct(text if is_problem else statement, menu.statements)
            menu.statements[name] = statement
            menu.ways[name] = self._decisions.way(start)
        return menu

    def _find_loops(self, first: Node | None) -> None:
        drawn = nx.DiGraph()
        drawn.add_nodes_from(self._decisions)
        for node, decision in self._decisions.items():
            targets = (way.target for way in decision.ways.values())
            drawn.add_edges_from((node, target) for target in targets if target in self._decisions)
        self._loops = {n: part for part in nx.strongly_connected_components(drawn) for n in part}
        # An arrow closes a loop if its target finishes no earlier in a depth-first search.
        finished = nx.dfs_postorder_nodes(drawn, first) if first in drawn else ()
        self._finished = {node: place for place, node in enumerate(finished)}

    def _unfold(self, first: Way) -> None:
        steps, start, _ = self._link(None, first)
        if start is None:
            raise _endless()
        self.start, self._paths[start] = start, {}
        if start.is_fix:
            fix = self.fixes[start]
            fix.text = "\n".join(filter(None, [flowcharts.beforehand(steps), fix.text]))
        waiting = deque([start] * (not start.is_fix))
        while waiting:
            decision = self._decisions[(at := waiting.popleft()).node]
            is_retest = bool(at.round or at.after) or flowcharts.asks_for_outcome(decision.ask)
            asked = self.questions[at] = Asked(
                decision.ask, decision.statements, decision.help, is_retest
            )
            asked.steps = steps if at == start else ()
            if len(self.questions) > MAX_QUESTIONS:
                raise InputError(
                    f"the charts make over {MAX_QUESTIONS:,} questions", "Import a part of them."
                )
            for answer, way in decision.ways.items():
                link = self._link(at, way)
                if answer == YES and flowcharts.asks_if_solved(decision.ask):
                    # The problem is solved here, so the end that follows, such as "Close the
                    # ticket", is not a remedy.
                    link = link._replace(is_solved=bool(link.target and link.target.is_fix))
                if link.target:
                    asked.links[answer] = link
                if link.target and link.target not in self._paths:
                    self._paths[link.target] = self._paths[at] | {at: answer}
                    waiting += [link.target] * (not link.target.is_fix)

    def _link(self, source: Key | None, way: Way) -> Link:
        steps, target = way
        if target is None or target not in self._decisions:
            return self._end(steps, target)
        round = 0
        if source and source.node in (loop := self._loops[target]):
            round = source.round + (self._finished[target] >= self._finished[source.node])
            if round >= ROUNDS - (len(loop) > LONG_LOOP):
                return self._end(steps, None)
        texts = tuple(step.text for step in steps)
        if source and source.node == target and not steps:
            texts = (flowcharts.PUT_RIGHT,)
        changes = [text for text in texts if flowcharts.changes_things(text)]
        return Link(texts, Key(target, round, changes[-1] if changes else ""))

    def _end(self, steps: tuple[Step, ...], node: Node | None) -> Link:
        """Where the end says no more than "Done", the step before it is the fix."""
        boxes, options = self.graph.boxes, self._decisions.options
        chain = [*steps, *([Step(node, boxes[node].text)] if node else [])]
        while chain[1:] and flowcharts.TERMINATOR.fullmatch(chain[-1].text) and node not in options:
            chain.pop()
        is_closed = chain[1:] and flowcharts.ALL_WELL.fullmatch(chain[-1].text)
        closing = chain.pop().text if is_closed else ""
        if not chain:
            return Link((), None)
        end, title = chain.pop()
        is_bare = bool(flowcharts.TERMINATOR.fullmatch(title)) and end not in options
        link = boxes[end].link if is_web_address(boxes[end].link) else ""
        title = flowcharts.bare_end(title) if is_bare else boxes[end].text or title
        listed = [f"• {option}" for option in options.get(end, ()) if title]
        title = title or flowcharts.OR.join(options[end])
        brief = shorten(title, TITLE_CHARACTERS, placeholder="…")
        text = "\n".join(
            filter(None, [title * (brief != title), *listed, boxes[end].note, closing])
        )
        # With steps to try first, a ticket would be filed too soon.
        escalate = bool(flowcharts.NEEDS_A_PERSON.match(title)) and not chain
        fix = self.fixes.setdefault(at := Key(end, is_fix=True), Offered(brief, text, link, True))
        fix.escalate &= escalate
        is_solved = is_bare or bool(flowcharts.ALL_WELL.fullmatch(title))
        return Link(tuple(step.text for step in chain), at, is_solved)

    def _spread(self, problems: list[str]) -> None:
        """Passes down to each question its problem area, and what has been asked on the way to it."""
        questions = self.questions
        following = {
            at: [link.target for link in asked.links.values() if link.target in questions]
            for at, asked in questions.items()
        }
        self._order = list(TopologicalSorter(following).static_order())[::-1]
        above = {at: set[str]() for at in questions}
        for at in self._order:
            asked = questions[at]
            asked.is_retest |= key(asked.ask) in above[at]
            for answer, link in asked.links.items():
                if link.target and (later := questions.get(link.target)):
                    above[link.target] |= above[at] | {key(asked.ask)}
                    areas = [answer] if at == self.start else asked.areas
                    later.areas = list(dict.fromkeys([*later.areas, *areas]))
        for at, fix in self.fixes.items():
            symptoms = (
                questions[question].statements[answer]
                for question, answer in self._paths[at].items()
                if answer not in (YES, NO, flowcharts.OTHERWISE)
                and not questions[question].is_retest
            )
            fix.examples = [*problems * (self.start.node != MENU), *symptoms][:MAX_EXAMPLES]
