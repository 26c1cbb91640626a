"""FloDial's laptop flowcharts and dialogues: as a knowledge base, and as a helpdesk's threads."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from afp_engine.text.lang.en.statements import statements
from benchmarks.data.building import DataSet, Json, split, write, write_knowledge_base, write_lines
from benchmarks.data.fetching import Fetcher, Repository

FLODIAL = Repository("dair-iitd/FloDial", "71c782e1d7297d50aff186c77b0921113b6277d0")
PROBLEMS = {
    "wireless": "My laptop can't connect to the wireless network.",
    "laptop_battery": "Something is wrong with my laptop's battery.",
    "laptop_drive": "Something is wrong with my laptop's hard drive.",
    "laptop_overheating": "My laptop gets too hot.",
    "lcd_problem": "Something is wrong with my laptop's screen.",
    "power": "My laptop does not turn on.",
}
# The battery chart has five times as many dialogues as any other, and would dominate the score.
MAX_DIALOGUES_A_CHART = 50
# These users answered from a script, so they are wrong less often than the default supposes.
SETTINGS = "answer_error: 0.005\n"


class Route(NamedTuple):
    """A way through a chart: the answer at each node, and the node where it ends."""

    answers: dict[str, str]
    end: str


class Chart:
    """One flowchart. Its nodes have numbers, of which 1 is the first question."""

    def __init__(self, name: str, source: Json) -> None:
        self.name, self.nodes, self.edges = name, source["nodes"], source["edges"]
        self.faqs = {f"faq-{faq['id']}": faq["a"] for faq in source["supporting_faqs"]}
        self.routes = list(self._routes_from("1", {}))

    def question_id(self, node: str) -> str:
        return f"{self.name}_question_{node}"

    def case(self, route: Route) -> Json:
        answers = {self.question_id(node): answer for node, answer in route.answers.items()}
        return {
            "recommendation": f"{self.name}_{route.end}",
            "answers": {"problem": self.name, **answers},
        }

    def _routes_from(self, node: str, answers: dict[str, str]) -> Iterator[Route]:
        if node not in self.edges:
            yield Route(answers, node)
        elif node not in answers:
            for answer, following in self.edges[node].items():
                yield from self._routes_from(following, answers | {node: answer})


class Dialogue:
    """One dialogue, placed on its chart by the node that each utterance is grounded in."""

    def __init__(self, chart: Chart, source: Json) -> None:
        self.chart, self.utterances = chart, source["utterences"]
        self.opening: str = self.utterances[0]["utterance"].strip()
        self.said: dict[str, list[str]] = defaultdict(list)
        """What the user said at each node. The last is the answer, and the others ask for help."""
        self.asked: list[tuple[str, str]] = []
        """Each of the agent's questions, after its node."""
        self.faqs: list[tuple[str, str]] = []
        """Each FAQ answer that the agent gave, after the node that the user was at."""
        visited = []
        for before, utterance in pairwise(self.utterances):
            node, text = _node(utterance), utterance["utterance"].strip()
            visited.append(node)
            if node in chart.edges and utterance["speaker"] == "user":
                self.said[node].append(text)
            elif node in chart.edges:
                self.asked.append((node, text))
            elif faq := chart.faqs.get(utterance.get("grounded_doc_id")):
                self.faqs.append((_node(before), faq))
        # Several routes may end at one node, and an opening may make the agent skip questions.
        self.route = max(
            chart.routes, key=lambda way: (way.end in visited, len(way.answers.keys() & visited))
        )
        self.replies = {
            node: self.said[node][-1] for node in self.route.answers if node in self.said
        }


def laptops(fetcher: Fetcher, out: Path) -> None:
    charts, dialogues = _read(fetcher)
    folder = out / "laptops"
    write_knowledge_base(
        folder,
        unrecorded="unknown",
        questions=_questions(charts, dialogues),
        fixes={
            f"{chart.name}_{number}": {"title": node["label"], "text": node["utterance"]}
            for chart in charts
            for number, node in chart.nodes.items()
            if any(route.end == number for route in chart.routes)
        },
        cases=(chart.case(route) for chart in charts for route in chart.routes),
    )
    write(folder / "settings.yml", SETTINGS)
    answers = [
        {"asked": each.chart.question_id(node), "text": text, "answer": each.route.answers[node]}
        for each in dialogues
        for node, text in each.replies.items()
    ]
    write_lines(folder / "answers.jsonl", answers)
    requests = (
        {"asked": each.chart.question_id(node), "text": text}
        for each in dialogues
        for node, texts in each.said.items()
        for text in texts[:-1]
    )
    write_lines(folder / "help_requests.jsonl", requests)
    by_chart = ([each for each in dialogues if each.chart is chart] for chart in charts)
    replayed = (each for own in by_chart for each in own[:MAX_DIALOGUES_A_CHART])
    write_lines(folder / "dialogues.jsonl", (_replayable(each, answers) for each in replayed))


def laptop_threads(fetcher: Fetcher, out: Path) -> None:
    train, test = split(_read(fetcher)[1])
    folder = out / "threads/laptops"
    threads = (
        {"id": number, "category": _category(each), "messages": [*map(_message, each.utterances)]}
        for number, each in enumerate(train, start=1)
    )
    write_lines(folder / "threads.jsonl", threads)
    lines = (
        {"text": text, "node": f"{each.chart.name}/chart-{node}"}
        for each in train
        for node, text in each.asked
    )
    write_lines(folder / "agent_lines.jsonl", lines)
    users = (
        {
            "opening": each.opening,
            "category": _category(each),
            "node": f"{each.chart.name}/chart-{each.route.end}",
            "replies": {f"{each.chart.name}/chart-{n}": text for n, text in each.replies.items()},
        }
        for each in test
    )
    write_lines(folder / "test.jsonl", users)


def _read(fetcher: Fetcher) -> tuple[list[Chart], list[Dialogue]]:
    def load(path: str) -> Json:
        return dict(json.loads(fetcher.file(FLODIAL, path).read_bytes()))

    charts = {name: Chart(name, load(f"knowledge-sources/{name}.json")) for name in PROBLEMS}
    dialogues = [
        Dialogue(charts[source["flowchart"]], source)
        for source in load("dialogs/test_dialogs.json").values()
        if source["flowchart"] in charts
    ]
    return list(charts.values()), dialogues


def _node(utterance: Json) -> str:
    return str(utterance.get("grounded_doc_id", "")).removeprefix("chart-")


def _questions(charts: Sequence[Chart], dialogues: Sequence[Dialogue]) -> dict[str, Json]:
    """A question's help is what agents answered when users asked about it."""
    questions: dict[str, Json] = {"problem": {"ask": "What is the problem?", "answers": PROBLEMS}}
    for chart in charts:
        faqs = [faq for each in dialogues if each.chart is chart for faq in each.faqs]
        for node, edges in chart.edges.items():
            ask = chart.nodes[node]["utterance"]
            stated = dict(zip(("yes", "no"), statements(ask), strict=True))
            help = " ".join(dict.fromkeys(answer for at, answer in faqs if at == node))
            questions[chart.question_id(node)] = {
                "ask": ask,
                "answers": stated if edges.keys() == stated.keys() else list(edges),
                "requires": {"problem": chart.name},
                **({"help": help} if help else {}),
            }
    return questions


def _replayable(dialogue: Dialogue, answers: Sequence[Json]) -> Json:
    """For a question that the agent skipped, another user's reply to the same effect stands in."""
    chart, case = dialogue.chart, dialogue.chart.case(dialogue.route)
    borrowed = {
        row["asked"]: row["text"]
        for row in answers
        if case["answers"].get(row["asked"]) == row["answer"]
    }
    own = {chart.question_id(node): text for node, text in dialogue.replies.items()}
    return case | {
        "opening": dialogue.opening,
        "agent_questions": len({node for node, _ in dialogue.asked}),
        "replies": {"problem": PROBLEMS[chart.name]} | borrowed | own,
    }


def _category(dialogue: Dialogue) -> str:
    chart, end = dialogue.chart, dialogue.route.end
    return f"{chart.nodes[end]['label']} ({chart.name.replace('_', ' ')} {end})"


def _message(utterance: Json) -> Json:
    author = "customer" if utterance["speaker"] == "user" else "agent"
    return {"author": author, "body": utterance["utterance"].strip()}


_CREDIT = "FloDial (Raghu, Agarwal, Joshi and Mausam, 2021), written by crowd workers"
SETS = {
    "laptops": DataSet(
        ("laptops",),
        laptops,
        _CREDIT,
        "CDLA-Sharing-1.0",
        "`messages.jsonl` is missing, and so are the questions' ids and statements and the fixes' "
        "titles: they were model-written, and have no public source. Here ids are numbered, "
        "statements are made by rule, and titles are FloDial's labels, so expect other scores. "
        "The choice of battery dialogues, help texts and stand-in replies may differ too.",
    ),
    "laptop_threads": DataSet(
        ("threads/laptops",),
        laptop_threads,
        _CREDIT,
        "CDLA-Sharing-1.0",
        "The 70/30 split is a different random one, and the categories are named by FloDial's "
        "labels instead of model-written titles.",
    ),
}
