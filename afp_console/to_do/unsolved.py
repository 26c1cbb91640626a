"""Problems that went to a person or were turned away, grouped into topics."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from afp_console.site import site
from afp_engine.store.outcomes import Outcome
from afp_engine.store.to_do import Message, ToDo

type Kind = Literal["no_fix", "asked"]

KINDS: tuple[Kind, ...] = ("no_fix", "asked")
MAX_MESSAGES = 300


class Topic(NamedTuple):
    wordings: list[list[Message]]
    """The most typical first, and of each the latest message first."""

    @property
    def messages(self) -> list[Message]:
        return [message for wording in self.wordings for message in wording]

    @property
    def size(self) -> int:
        """A conversation counts once, however often its user tried."""
        return len({message.outcome for message in self.messages})


class Unsolved(NamedTuple):
    conversations: int
    is_cut_short: bool
    topics: list[Topic] | None
    """The largest first. None while they are being grouped."""


def listed(to_do: ToDo, kind: Kind) -> Unsolved:
    messages = _messages(to_do, kind)
    count = len({message.outcome for message in messages})
    return Unsolved(count, len(messages) == MAX_MESSAGES, _topics(messages))


def alike(to_do: ToDo, kind: Kind, outcome: Outcome, *, whole_topic: bool) -> list[Message]:
    """The listed messages that a decision on this one deals with too."""
    if not outcome.opening:
        return []
    messages = _messages(to_do, kind)
    for topic in (whole_topic and _topics(messages)) or ():
        if any(message.text == outcome.opening for message in topic.messages):
            return topic.messages
    return [message for message in messages if message.text == outcome.opening]


def _messages(to_do: ToDo, kind: Kind) -> list[Message]:
    return to_do.no_fix(MAX_MESSAGES) if kind == "no_fix" else to_do.asked(MAX_MESSAGES)


def _topics(messages: Sequence[Message]) -> list[Topic] | None:
    by_text = defaultdict[str, list[Message]](list)
    for message in messages:
        by_text[message.text].append(message)
    model = site().live.desk.knowledge.settings.embedding_model
    groups = site().topics.group([message.text for message in messages if message.text], model)
    if groups is None:
        return None
    undescribed = [[""]] * ("" in by_text)
    topics = (Topic([by_text[text] for text in group]) for group in groups + undescribed)
    return sorted(topics, key=lambda topic: -topic.size)
