"""Mermaid's flowchart syntax.

Mermaid's own parser needs a JavaScript runtime, and gives up on a whole chart for one stray bracket in
a label. This one reads a statement at a time, and reports those that it cannot.
"""

import re
from itertools import product

from afp_engine.errors import quoted
from afp_engine.knowledge.ledger import Arrow, Box, Chart
from afp_engine.mining.flowcharts.formats.labels import plain
from afp_engine.mining.flowcharts.formats.notes import drop_legend, separate_notes
from afp_engine.mining.sources.front_matter import split_front_matter
from afp_engine.text.lang.en import flowcharts

_COMMENT = re.compile(r"%%\{.*?\}%%|^[ \t]*%%[^\n]*", re.DOTALL | re.MULTILINE)
_HEADER = re.compile(r"\s*(?:flowchart(?:-elk)?|graph)\b(?:[ \t]+(?:TD|TB|BT|LR|RL)\b)?", re.I)
_GAP = re.compile(r"(?:[\s;]|%%.*)*")
_STYLING = re.compile(
    r"accDescr\s*\{[^}]*\}|acc(?:Title|Descr)\s*:.*"
    r"|(?:classDef|class|style|linkStyle|direction)[ \t]+\w[^;\n]*"
)
_SUBGRAPH = re.compile(r"subgraph\b[ \t]*([^\[;\n]*)([^;\n]*)")
_END = re.compile(r"end[ \t]*(?=[;\n]|%%|$)")
_CLICK = re.compile(r'click[ \t]+(\S+)[ \t]+(?:(?:href[ \t]+)?"([^"\n]*)")?[^;\n]*')
_ID = re.compile(r"\s*(\w+(?:[-.]\w+)*)")
_CLASS = re.compile(r":::\w+(?:-\w+)*")
_DATA = re.compile(r'@\{((?:"[^"]*"|[^"}])*)\}')
_FIELD = re.compile(r"""(\w+)\s*:\s*(?:"([^"]*)"|'([^']*)'|([^,\n]*))""")
_OPENING = re.compile(r"[ \t]*(\(\(\(|\(\(|\(\[|\[\[|\[\(|\[[/\\]|\{\{|[\[({>])")
_CLOSING = {
    "(((": r"\)\)\)", "((": r"\)\)", "([": r"\]\)", "[[": r"\]\]", "[(": r"\)\]", "{{": r"\}\}",
    "[/": r"[/\\]?\]", "[\\": r"[/\\]?\]", "[": r"\]", "(": r"\)", "{": r"\}", ">": r"\]",
}  # fmt: skip
# A bracket closes a label only if what follows it can follow a node.
_AFTER_NODE = r"(?=[ \t]*(?:$|[;\n]|&(?!\w+;)|%%|:::|(?:\w+@)?[<ox]?(?:--|-\.|==[=>]|== .*==|~~~)))"
_LABEL = {
    opening: re.compile(
        rf'\s*"([^"]*)"\s*{closing}|((?:(?!-->).|\n(?!.*-->)){{0,2000}}?){closing}{_AFTER_NODE}'
    )
    for opening, closing in _CLOSING.items()
}
_AND = re.compile(r"[ \t]*&")
_LINK = re.compile(
    r"\s*(?:\w+@)?[<ox]?(?:(?P<line>-{2,}[>ox]|-{3,}|={2,}[>ox]|={3,}|-?\.+-[>ox]?|~{3,})"
    r'|(?P<opening>--|==|-\.)(?P<within>\s*"[^"]*"\s*|.{1,500}?)(?:-{2,}[>ox]|-{3,}|={2,}[>ox]|={3,}|\.+-[>ox]?))'
    r'(?:[ \t]*\|(?P<after>\s*"[^"]*"\s*|[^|]*)\|)?'
)
_DIAMONDS = ("diamond", "diam", "decision", "question")


def read_mermaid(source: str, problems: list[str]) -> list[Chart]:
    """The flowchart in a Mermaid text, or an empty list for any other kind of diagram."""
    about, text = split_front_matter(source)
    text = _COMMENT.sub("", text)
    if not (header := _HEADER.match(text)):
        return []
    chart = _Parser(text, header.end(), problems).chart()
    chart.title = plain(str(about.get("title", "")))
    return [chart]


class _Parser:
    def __init__(self, text: str, start: int, problems: list[str]) -> None:
        self._text, self._at, self._problems = text, start, problems
        self._chart = Chart()
        self._members: dict[str, list[str]] = {}
        """The nodes of each subgraph."""
        self._open: list[str] = []
        self._legends: list[str] = []
        self._dotted: list[Arrow] = []
        self._headless: list[Arrow] = []

    def chart(self) -> Chart:
        while self._take(_GAP) and (start := self._at) < len(self._text):
            if not self._statement():
                line = self._text[start:].partition("\n")[0]
                self._problems.append(f"{quoted(line)} cannot be read to its end")
                self._at = max(self._at, start + len(line))
        self._connect_subgraphs()
        for id in self._legends:
            drop_legend(self._chart, self._members.get(id, ()))
        separate_notes(self._chart, self._dotted, self._headless)
        return self._chart

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _statement(self) -> bool:
        if found := self._take(_SUBGRAPH):
            self._open.append(id := found[1].strip())
            self._legends += [id] * bool(flowcharts.LEGEND.fullmatch(found[2] or id))
        elif self._take(_END):
            self._open = self._open[:-1]
        elif found := self._take(_CLICK):
            self._box(found[1]).link = found[2] or ""
        elif not self._take(_STYLING):
            return self._chain()
        return True

    def _chain(self) -> bool:
        sources = self._nodes()
        while sources and (link := self._take(_LINK)):
            targets, label = self._nodes(), _text(link["after"] or link["within"] or "")
            line = link["line"] or link["opening"]
            # An invisible line is only for the layout.
            arrows = [Arrow(*ends, label) for ends in product(sources, targets) if "~" not in line]
            self._chart.arrows += arrows
            self._dotted += arrows * ("." in line)
            self._headless += arrows * line.endswith("-")
            sources = targets
        return bool(sources)

    def _nodes(self) -> list[str]:
        ids = []
        while id := self._node():
            ids.append(id)
            if not self._take(_AND):
                return ids
        return []

    def _node(self) -> str | None:
        if not (name := self._take(_ID)):
            return None
        box = self._box(id := name[1])
        for subgraph in self._open:
            self._members.setdefault(subgraph, []).append(id)
        self._take(_CLASS)
        if data := self._take(_DATA):
            fields = {key: "".join(values).strip() for key, *values in _FIELD.findall(data[1])}
            box.text = _text(fields["label"]) if "label" in fields else box.text
            box.is_diamond = fields.get("shape") in _DIAMONDS
        elif opening := self._take(_OPENING):
            if not (label := self._take(_LABEL[opening[1]])):
                # It was a single bracket, and the label starts with another.
                self._at = opening.start(1) + 1
                if not (label := self._take(_LABEL[opening[1][0]])):
                    return None
            box.text, box.is_diamond = _text(label[1] or label[2] or ""), opening[1][0] == "{"
        self._take(_CLASS)
        return id

    def _box(self, id: str) -> Box:
        return self._chart.boxes.setdefault(id, Box(id))

    def _connect_subgraphs(self) -> None:
        """An arrow to a subgraph goes to its first node, and one from it leaves from its last ones."""
        chart = self._chart
        for id, members in self._members.items():
            if id not in chart.boxes or id in members:
                continue
            inner = [a for a in chart.arrows if a.source in members and a.target in members]
            firsts = [m for m in members if all(a.target != m for a in inner)] or members
            lasts = [m for m in members if all(a.source != m for a in chart.arrows)]
            chart.arrows = [
                Arrow(source, firsts[0] if arrow.target == id else arrow.target, arrow.label)
                for arrow in chart.arrows
                for source in (dict.fromkeys(lasts) if arrow.source == id else [arrow.source])
            ]
            del chart.boxes[id]


def _text(label: str) -> str:
    label = re.sub(r'^"(.*)"$', r"\1", label.strip(), flags=re.DOTALL)
    if label.startswith("`") and label.endswith("`"):
        label = re.sub(r"(?<!\w)(\*{1,2}|_{1,2})(\S.*?)\1(?!\w)", r"\2", label[1:-1])
    label = re.sub(r"\bfa[bklrs]?:fa-[\w-]+", "", label).replace("\\n", "\n")
    # Mermaid writes &quot; as #quot;, and &#35; as #35;.
    label = re.sub(r"(?<!&)#(?=[a-zA-Z]+;)", "&", re.sub(r"(?<!&)#(?=\d+;)", "&#", label))
    return plain(label)
