"""Button payloads. Each names its own question or fix, so an old button cannot answer a new prompt.

They use Rasa's `/intent{…}` form, which anyone can also type: nothing in one is trusted.
"""

import re
from collections.abc import Sequence

import msgspec

from afp_engine.errors import InputError
from afp_engine.knowledge import KnowledgeBase, Value
from afp_engine.messages import (
    ACTS,
    MAX_CHARACTERS,
    Act,
    Fact,
    FollowUp,
    FollowUpKind,
    GuideMove,
    Reading,
)

_PAYLOAD = re.compile(r"/(\w+)\s*(@[\d.]+)?\s*(\{.*)?", re.DOTALL)
# Rasa's name for the same thing.
_ALIASES = {"back": "undo"}


class _Arguments(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    answers: dict[str, Value] = {}
    question: str | None = None
    fixes: tuple[str, ...] = ()
    follow_up: FollowUpKind | None = None
    ticket: str | None = None
    notice: str | None = None
    unlisted: bool = False
    guide: GuideMove | None = None


def payload(
    act: Act,
    *,
    answers: dict[str, Value] | None = None,
    question: str | None = None,
    fixes: Sequence[str] = (),
    notice: str | None = None,
    unlisted: bool = False,
    guide: GuideMove | None = None,
) -> str:
    given = _Arguments(
        answers or {}, question, tuple(fixes), notice=notice, unlisted=unlisted, guide=guide
    )
    arguments = msgspec.json.encode(given).decode()
    return f"/{act}{arguments}".removesuffix("{}")


def ticket_payload(kind: FollowUpKind, reference: str) -> str:
    return f"/inform{msgspec.json.encode(_Arguments(follow_up=kind, ticket=reference)).decode()}"


def read_payload(text: str, knowledge: KnowledgeBase) -> Reading | None:
    """None if the text is not a payload."""
    if not (match := _PAYLOAD.fullmatch(text.strip())):
        return None
    stale = Reading("inform", fault="stale")
    act = _ALIASES.get(match[1], match[1])
    if act not in ACTS or len(text) > MAX_CHARACTERS:
        return stale
    try:
        given = msgspec.json.decode(match[3] or "{}", type=_Arguments)
        for id, raw in given.answers.items():
            knowledge.questions_by_any_id[id].parse(raw)
    except msgspec.DecodeError, UnicodeError, InputError, KeyError:
        return stale
    # A group's button still answers those of its questions that have not been withdrawn.
    facts = [Fact(*answer) for answer in knowledge.valid_answers(given.answers).items()]
    question = given.question and knowledge.question_id(given.question)
    fixes = tuple(dict.fromkeys(map(knowledge.fix_id, given.fixes)))
    if (given.answers and not facts) or (
        question is not None and question not in knowledge.questions
    ):
        return stale
    if any(id not in knowledge.recommendations for id in fixes):
        return stale
    if given.notice is not None and given.notice not in knowledge.notices:
        return stale
    return Reading(
        act,
        facts,
        recommendations=fixes,
        question=question,
        clicked=True,
        notice=given.notice,
        is_unlisted=given.unlisted,
        guide=given.guide,
        follow_up=FollowUp(given.follow_up, reference=given.ticket) if given.follow_up else None,
    )
