"""recommendations.yml."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from msgspec import Struct

from afp_engine.errors import InputError, quoted, suggest
from afp_engine.knowledge.articles import read_article
from afp_engine.knowledge.conditions import Conditions
from afp_engine.knowledge.former_ids import by_any_id, read_former_ids
from afp_engine.knowledge.questions import Question, read_conditions, read_rule
from afp_engine.knowledge.yaml_nodes import Node, parse_yaml, read_yaml

MAX_RECOMMENDATIONS = 20_000
_TEXTS = ("title", "text", "article", "url", "summary", "part_of", "notes")
_FLAGS = ("escalate", "urgent", "withdrawn")
_CONDITIONS = ("only_if", "always_if")
_KEYS = (*_TEXTS, "examples", *_FLAGS, *_CONDITIONS, "after", "formerly")


class Recommendation(Struct, frozen=True):
    id: str
    title: str
    text: str = ""
    url: str = ""
    examples: tuple[str, ...] = ()
    escalate: bool = False
    notes: str = ""
    """For the team. Never shown to a user, and no part of any fit."""
    urgent: bool = False
    """A message that describes it gets it at once, and its ticket has a high priority."""
    only_if: Conditions = {}
    always_if: Conditions = {}
    after: tuple[str, ...] = ()
    """Fixes that must have been tried or ruled out first."""
    withdrawn: bool = False
    article: str = ""
    """A Markdown file's path in the knowledge base."""
    markdown: str = ""
    """That file's text."""
    summary: str = ""
    """More words to find it by. Never shown."""
    part_of: str = ""
    """The title of the page that lists it among other problems."""
    formerly: tuple[str, ...] = ()

    @property
    def is_topic(self) -> bool:
        """Whether it has only the team's notes, and so no steps that a user could try."""
        return bool(self.notes) and not (self.text or self.article or self.url or self.escalate)


def read_recommendations(
    path: Path, questions: Mapping[str, Question] | None = None
) -> dict[str, Recommendation]:
    """Reads the fixes. Without `questions`, it skips their conditions and their articles' texts."""
    return _recommendations(read_yaml(path), questions, path.parent)


def parse_recommendations(path: Path, text: str) -> dict[str, Recommendation]:
    return _recommendations(parse_yaml(path, text), None, path.parent)


def _recommendations(
    root: Node, questions: Mapping[str, Question] | None, folder: Path
) -> dict[str, Recommendation]:
    top = root.fields("the file", ["recommendations"], required=["recommendations"])
    listing = top["recommendations"]
    nodes = listing.mapping("'recommendations'")
    if not 0 < len(nodes) <= MAX_RECOMMENDATIONS:
        raise listing.error(
            f"there are {len(nodes):,} recommendations", f"List from 1 to {MAX_RECOMMENDATIONS:,}."
        )
    fields = {
        id: node.fields(f"recommendation '{id}'", _KEYS, required=["title"])
        for id, node in nodes.items()
    }
    former = read_former_ids(fields)
    ids = {name: id for id in nodes for name in (id, *former[id])}
    named = None if questions is None else by_any_id(questions)
    fixes = {id: _recommendation(id, fields[id], former[id], ids, named, folder) for id in nodes}
    try:
        TopologicalSorter({id: fix.after for id, fix in fixes.items()}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        raise (
            nodes[cycle[0]]
            .mapping(cycle[0])["after"]
            .error(
                f"'after' forms a cycle, {' → '.join(cycle)}, so none of these can be offered",
                "Remove one of them.",
            )
        ) from None
    return fixes


def _recommendation(
    id: str,
    given: dict[str, Node],
    formerly: tuple[str, ...],
    ids: Mapping[str, str],
    questions: Mapping[str, Question] | None,
    folder: Path,
) -> Recommendation:
    """Reads one fix. `ids` maps each current or former id to the current one."""
    texts = {key: given[key].text(f"'{key}'") for key in _TEXTS if key in given}
    if "url" in texts and not texts["url"].lower().startswith(("http://", "https://")):
        raise given["url"].error(
            f"{quoted(texts['url'])} is not a web address", "Start it with https://."
        )
    if "article" in texts and questions is not None:
        try:
            texts["markdown"] = read_article(folder, texts["article"])
        except InputError as error:
            raise given["article"].error(error.cause, error.fix) from None
    examples = given["examples"].one_or_more("'examples'") if "examples" in given else []
    earlier = given["after"].one_or_more("'after'") if "after" in given else []
    for entry in earlier:
        if (name := entry.text("a fix's id")) not in ids:
            raise entry.error(f"unknown recommendation {quoted(name)}", suggest(name, ids))
    fields: dict[str, Any] = {
        **texts,
        **{key: given[key].convert(f"'{key}'", bool) for key in _FLAGS if key in given},
    }
    for key in _CONDITIONS:
        if key in given and questions is not None:
            fields[key] = (
                read_conditions(given[key], key, questions)
                if fields.get("withdrawn")
                else read_rule(given[key], key, f"fix '{id}'", questions)
            )
    names = (entry.text("a fix's id") for entry in earlier)
    return Recommendation(
        id=id,
        examples=tuple(example.text("an example") for example in examples if example.value),
        # If a fix in `after` was merged into this one, this one must not wait for itself.
        after=tuple(dict.fromkeys(ids[name] for name in names if name not in formerly)),
        formerly=formerly,
        **fields,
    )
