"""What the bot would ask, as a Mermaid flowchart."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import count
from textwrap import shorten

from afp_engine.dialogue import State
from afp_engine.helpdesk import Helpdesk
from afp_engine.knowledge import Value
from afp_engine.knowledge.questions import Route
from afp_engine.language.exact.buttons import payload
from afp_engine.messages import Fact, Reading, Reply

# Left to right, because a tree drawn downwards is so wide that it shrinks to fit the page.
HEADER = "flowchart LR"
LABEL_CHARACTERS = 200
BOX, ROUNDED, DIAMOND = "[{}]", "([{}])", "{{{}}}"
PERSON, MORE = "A person", "…"
_MARKUP = re.compile(r"""[#"&<>`|\\%$]|(?<=fa):""")

type Place = tuple[State, Reply] | Route
"""What an arrow leads to: a turn of the dialogue, or a place in a chart."""


def draw(desk: Helpdesk, *, opening: str = "", most: int) -> str:
    """Breadth first, up to `most` questions. Without an `opening`, every chart is drawn too."""
    chat = desk.conversation({"singly": True})
    reply = chat.say(opening or payload("inform"))
    drawing = _Drawing(desk, most)
    starts: list[Place] = [Route(ask=id) for id in desk.model.charts.starts if not opening]
    if starts and chat.probe.walk and not desk.model.charts.is_end.all():
        # The other questions are for a problem that is none of the charts'.
        for id in desk.model.charts.starts:
            reply = chat.say(payload("dont_know", question=id, unlisted=True))
    if not (starts and chat.probe.walk):
        starts.insert(0, (chat.state, reply))
    return drawing.draw(opening or "Start", starts)


class _Drawing:
    def __init__(self, desk: Helpdesk, most: int) -> None:
        self._dialogue, self._left = desk.dialogue, most
        self._questions, self._fixes = desk.knowledge.questions, desk.knowledge.recommendations
        self._numbers, self._lines = count(1), [HEADER]
        self._shared: dict[object, str] = {}
        self._waiting = deque[tuple[str, str, Place]]()

    def draw(self, title: str, starts: Sequence[Place]) -> str:
        start = self._node(ROUNDED, title)
        self._waiting += [(start, "", place) for place in starts]
        while self._waiting:
            source, label, place = self._waiting.popleft()
            steps, target = self._route(place) if isinstance(place, Route) else self._turn(*place)
            for node in (*(self._node(BOX, step) for step in steps), target):
                self._lines.append(f"    {source} -->{label and f'|{_quoted(label)}|'} {node}")
                source, label = node, ""
        return "\n".join(self._lines)

    def _route(self, route: Route) -> tuple[Sequence[str], str]:
        if not route.ask:
            return route.do, self._end([route.fix] if route.fix else [])
        question = self._questions[route.ask]
        if question.id not in self._shared:
            routes = {answer: question.next.get(answer, Route()) for answer in question.answers}
            self._shared[question.id] = self._question(question.id, list(routes.items()))
        return (*route.do, *question.steps), self._shared[question.id]

    def _turn(self, state: State, reply: Reply) -> tuple[Sequence[str], str]:
        probe, id = self._dialogue.probe(state), reply.question
        steps = probe.walk.steps.get(id, ()) if probe.walk else ()
        if id is None:
            if reply.kind == "handoff" or reply.recommendations:
                return steps, self._end(reply.recommendations)
            return steps, self._node(ROUNDED, reply.text)
        if (question := self._questions[id]).next:
            return steps, self._route(Route(ask=id))[1]
        shown = state.pending.answers if state.pending else ()
        answers = shown or question.answers or sorted(probe.supposing({id: None}).answers(id))
        places = [
            (
                answer,
                self._dialogue.step(state, Reading("inform", [Fact(id, answer)], clicked=True)),
            )
            for answer in (answers if self._left > 0 else ())
        ]
        return (), self._question(id, places)

    def _question(self, id: str, places: Sequence[tuple[Value, Place]]) -> str:
        if self._left <= 0:
            return self._node(ROUNDED, MORE)
        self._left -= 1
        node = self._node(DIAMOND, self._questions[id].ask)
        label = self._dialogue.replies.phrasing.label
        self._waiting += [(node, label(id, answer), place) for answer, place in places]
        return node

    def _end(self, fixes: Sequence[str]) -> str:
        """One fix, a shortlist, or a person."""
        if (key := tuple(fixes)) not in self._shared:
            titles = [self._fixes[id].title for id in fixes] or [PERSON]
            self._shared[key] = self._node(ROUNDED, *titles)
        return self._shared[key]

    def _node(self, shape: str, *texts: str) -> str:
        name = f"n{next(self._numbers)}"
        self._lines.append(f"    {name}{shape.format(_quoted(*texts))}")
        return name


def _quoted(*texts: str) -> str:
    short = (shorten(text, LABEL_CHARACTERS, placeholder="…") for text in texts)
    escaped = (_MARKUP.sub(lambda found: f"#{ord(found[0])};", text) for text in short)
    return f'"{"<br>or: ".join(escaped)}"'
