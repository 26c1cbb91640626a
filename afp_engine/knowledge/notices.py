"""notices.yml: what users are told during an outage."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from pathlib import Path

from msgspec import Struct

from afp_engine.errors import quoted
from afp_engine.knowledge.conditions import Conditions
from afp_engine.knowledge.former_ids import by_any_id
from afp_engine.knowledge.questions import Question, read_rule
from afp_engine.knowledge.yaml_nodes import Node, read_yaml

NOTICES_FILE = "notices.yml"
MAX_NOTICES = 1_000
_KEYS = ("title", "text", "examples", "when", "from", "until")


class Notice(Struct, frozen=True):
    id: str
    title: str
    text: str = ""
    examples: tuple[str, ...] = ()
    when: Conditions = {}
    start: datetime | None = None
    until: datetime | None = None

    def is_in_force(self, now: datetime) -> bool:
        return (not self.start or self.start <= now) and (not self.until or now < self.until)


def read_notices(path: Path, questions: Mapping[str, Question]) -> dict[str, Notice]:
    return notices_in(read_yaml(path), questions) if path.exists() else {}


def notices_in(root: Node, questions: Mapping[str, Question]) -> dict[str, Notice]:
    top = root.fields("the file", ["notices"])
    nodes = top["notices"].mapping("'notices'") if top else {}
    if len(nodes) > MAX_NOTICES:
        raise top["notices"].error(f"there are over {MAX_NOTICES:,} notices", "Remove old ones.")
    named = by_any_id(questions)
    return {id: _notice(id, node, named) for id, node in nodes.items()}


def _notice(id: str, node: Node, questions: Mapping[str, Question]) -> Notice:
    given = node.fields(f"notice '{id}'", _KEYS, required=["title"])
    examples = given["examples"].one_or_more("'examples'") if "examples" in given else []
    start, until = (_moment(given[key], key) if key in given else None for key in ("from", "until"))
    if start and until and until <= start:
        raise given["until"].error(f"notice '{id}' ends before it begins", "Check both times.")
    return Notice(
        id,
        given["title"].text("'title'"),
        given["text"].text("'text'") if "text" in given else "",
        tuple(example.text("an example") for example in examples if example.value),
        read_rule(given["when"], "when", f"notice '{id}'", questions) if "when" in given else {},
        start,
        until,
    )


def _moment(node: Node, key: str) -> datetime:
    """Reads a time, by default in the server's zone. A date alone stands for that whole day."""
    text = node.text(f"'{key}'")
    try:
        if len(text) > len("2030-01-31"):
            return datetime.fromisoformat(text).astimezone()
        day = date.fromisoformat(text) + timedelta(days=key == "until")
        return datetime.combine(day, time()).astimezone()
    except ValueError, OverflowError:
        raise node.error(
            f"'{key}' cannot be {quoted(text)}",
            "Write 2030-01-31, 2030-01-31 17:00 or 2030-01-31 17:00+01:00.",
        ) from None
