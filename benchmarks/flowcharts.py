"""Flowcharts: walks through imported charts, and the laptops' dialogues by way of Mermaid.

    python -m benchmarks.flowcharts DATA [--only walks|random|laptops]

Each file of DATA/flowcharts is imported by itself. A user types the walk's `start`, and answers a
question that has the words of one of its `answers` with that edge's label. To another first question
they repeat the start, and to any other they say "I don't know". Only the first fix counts.
`random` draws more such walks from the charts' arrows.
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from afp_engine import Helpdesk, Reply
from afp_engine.evaluation.turns import converse
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.ledger import Chart
from afp_engine.mining.flowcharts.sources import read_charts
from afp_engine.mining.from_flowcharts import import_charts
from afp_engine.text.sentences import key
from benchmarks.common import rate, read_lines, transcript
from benchmarks.dialogues import MAX_TURNS, replay

type Walk = dict[str, Any]

RANDOM_WALKS, MAX_VISITS = 40, 2


class Outcome(NamedTuple):
    ends_right: bool
    shows_steps: bool
    transcript: list[str]


def imported(source: Path, scratch: Path) -> Helpdesk:
    import_charts(source, folder := scratch / f"{source.name}.kb")
    return Helpdesk.load(folder)


def follow(desk: Helpdesk, walk: Walk) -> Outcome:
    left, given, asked = list(walk["answers"]), dict[str, str](), list[str]()

    def respond(reply: Reply) -> str | None:
        if not (id := reply.question):
            return None
        asked.append(id)
        ask = key(desk.knowledge.questions[id].ask)
        if id not in given and (pair := next((p for p in left if key(p[0]) in ask), None)):
            left.remove(pair)
            given[id] = pair[1]
        return given.get(id, "I don't know" if len(asked) > 1 else walk["start"])

    exchanges = converse(desk.conversation().say, respond, walk["start"], max_turns=MAX_TURNS - 1)
    fixes = [desk.knowledge.recommendations[id] for id in exchanges[-1].reply.recommendations[:1]]
    shown = key(" ".join(reply.text for _, reply in exchanges))
    return Outcome(
        any(key(walk["ends"]) in key(f"{fix.title} {fix.text}") for fix in fixes),
        all(key(step) in shown for step in walk["passes"]),
        transcript(exchanges),
    )


def random_walks(charts: list[Chart], count: int) -> list[Walk]:
    """The distinct ones of `count` tries. They know nothing of how the import reads a chart."""
    chance = random.Random(0)
    walks = (_random_walk(chance.choice(charts), chance) for _ in range(count))
    return list({repr(walk): walk for walk in walks if walk}.values())


def _random_walk(chart: Chart, chance: random.Random) -> Walk | None:
    sources, targets = ([getattr(a, end) for a in chart.arrows] for end in ("source", "target"))
    path = [chance.choice([id for id in sources if id not in targets] or sources[:1])]
    walk: Walk = {"start": chart.boxes[path[0]].text, "answers": [], "passes": []}
    while arrows := [arrow for arrow in chart.arrows if arrow.source == path[-1]]:
        box, arrow = chart.boxes[path[-1]], chance.choice(arrows)
        if arrows[1:] or (arrow.label and (box.is_diamond or "?" in box.text)):
            walk["answers"].append([box.text, arrow.label or chart.boxes[arrow.target].text])
        elif path[1:]:
            walk["passes"].append(box.text)
        path.append(arrow.target)
        if path.count(arrow.target) > MAX_VISITS:
            return None
    return walk | {"ends": chart.boxes[path[-1]].text}


def walk_charts(walks: dict[Path, list[Walk]], scratch: Path, *, show: bool) -> None:
    outcomes = []
    for file, own in walks.items():
        desk = imported(file, Path(tempfile.mkdtemp(dir=scratch)))
        for walk in own:
            outcomes.append(outcome := follow(desk, walk))
            if show and not (outcome.ends_right and outcome.shows_steps):
                print(*outcome.transcript, f"truth: {walk}\n", sep="\n")
    passing = [bool(walk["passes"]) for own in walks.values() for walk in own]
    shown = [
        outcome.shows_steps for outcome, passes in zip(outcomes, passing, strict=True) if passes
    ]
    print(f"  end where the chart does: {rate([outcome.ends_right for outcome in outcomes])}")
    print(f"  with steps on the way, show them all: {rate(shown)}")


def as_mermaid(knowledge: KnowledgeBase) -> Iterator[str]:
    """A chart for each problem area, with no more than a diagram has: no statements, and no help."""
    area = knowledge.area
    assert area
    for problem, statement in area.statements.items():
        nodes, arrows = dict[object, str](), dict[str, None]()
        for case in map(knowledge.cases.__getitem__, range(len(knowledge.cases))):
            if case.answers.pop(area.id) != problem:
                continue
            path, source = list(case.answers.items()), f'start(["{statement}"]) -->'
            for depth, (id, answer) in enumerate(path):
                node = nodes.setdefault((*path[:depth], id), f"n{len(nodes)}")
                arrows[f'{source} {node}{{"{_escaped(knowledge.questions[id].ask)}"}}'] = None
                source = f"{node} -->|{str(answer).capitalize()}|"
            title = knowledge.recommendations[case.recommendation].title
            arrows[f'{source} {case.recommendation}["{_escaped(title)}"]'] = None
        yield "\n".join(["```mermaid", "flowchart TD", *arrows, "```"])


def _escaped(text: str) -> str:
    return text.replace('"', "#quot;")


def laptops(folder: Path, scratch: Path, areas: list[str] | None, *, show: bool) -> None:
    written = KnowledgeBase.read(folder)
    (file := scratch / "troubleshooting.md").write_text("\n\n".join(as_mermaid(written)), "utf-8")
    desk, dialogues = imported(file, scratch), read_lines(folder / "dialogues.jsonl")
    if areas and written.area:
        dialogues = [d for d in dialogues if d["answers"][written.area.id] in areas]
    outcomes = [replay(desk.conversation().say, dialogue, written) for dialogue in dialogues]
    for outcome, dialogue in zip(outcomes, dialogues, strict=True):
        if show and not outcome.right:
            print(*outcome.transcript, f"truth: {dialogue['answers']}\n", sep="\n")
    print(f"  right: {rate([outcome.right for outcome in outcomes])}")
    print(f"  question turns: {np.mean([outcome.turns for outcome in outcomes]):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["walks", "random", "laptops"])
    parser.add_argument("--areas", nargs="+", help="only the laptop dialogues of these areas")
    parser.add_argument("--show", action="store_true", help="print the dialogues that end wrong")
    options = parser.parse_args()
    folder = options.data / "flowcharts"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for part in [options.only] if options.only else ["walks", "random", "laptops"]:
            print(part)
            if part == "laptops":
                laptops(options.data / part, scratch, options.areas, show=options.show)
            elif part == "walks" and not (folder / "walks.jsonl").exists():
                print("  skipped: there is no walks.jsonl")
            elif part == "walks":
                lines = read_lines(folder / "walks.jsonl")
                walks = {folder / line["file"]: line["walks"] for line in lines}
                walk_charts(walks, scratch, show=options.show)
            else:
                files = sorted(file for file in folder.iterdir() if file.suffix != ".jsonl")
                charts = {file: read_charts(file, scratch).charts for file in files}
                walks = {file: random_walks(own, RANDOM_WALKS) for file, own in charts.items()}
                walk_charts(walks, scratch, show=options.show)


if __name__ == "__main__":
    main()
