"""Readings and replies in Rasa's terms: intents and entities, texts and buttons."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from afp_engine import Fact, Option, Reading, Reply
from afp_engine.knowledge import KnowledgeBase
from afp_engine.messages import ACTS
from afp_rasa.names import GUEST_INTENT, MASKED_TEXT

type Json = dict[str, Any]

_ENTITY = "fact"
_OUR_SLASH = re.compile(rf"^\s*/(?=(?:back|{'|'.join(ACTS)})(?![\w/-]))")


def to_parse_data(reading: Reading, masked: str) -> Json:
    """The act is the intent and the facts are entities."""
    return {
        # Rasa would let a typed `/inform{…}` replace both with anything at all. The slash stays on
        # another intent, which may be one of the project's own.
        "text": _OUR_SLASH.sub("", masked),
        "intent": {"name": reading.act, "confidence": 1.0},
        "entities": [{"entity": _ENTITY, "value": f} for f in msgspec.to_builtins(reading.facts)],
        MASKED_TEXT: masked,
    }


def to_guest_parse_data(masked: str) -> Json:
    """One intent and no entities, so that nothing collides with the host's own."""
    intent = {"name": GUEST_INTENT, "confidence": 1.0}
    return {
        # With its slash, Rasa would take a button for the host's intent of that name.
        "text": masked.strip().lstrip("/"),
        "intent": intent,
        "intent_ranking": [intent],
        "entities": [],
        MASKED_TEXT: masked,
    }


def as_emitted(reading: Reading, parsed: Json, knowledge: KnowledgeBase) -> Reading:
    """The reading with the act and facts that came out of Rasa's pipeline, in which a project's
    own component may follow ours. Raises ValueError for a fact that the knowledge base lacks.
    """
    if (act := parsed.get("intent", {}).get("name")) not in ACTS:
        return reading
    emitted = [entity["value"] for entity in parsed["entities"] if entity["entity"] == _ENTITY]
    facts = msgspec.convert(emitted, list[Fact])
    if facts != reading.facts:
        asked = (
            (f, knowledge.question(f.question))
            for f in facts
            if not knowledge.is_withdrawn(f.question)
        )
        facts = [replace(f, question=q.id, answer=q.parse(f.answer)) for f, q in asked]
    if act != reading.act:
        reading = replace(reading, act=act, move=None, is_sure=True)
    return replace(reading, facts=facts)


def to_message(reply: Reply) -> Json:
    return {"text": reply.text, "buttons": list(msgspec.to_builtins(reply.options))}


def from_messages(messages: Sequence[Json], ours: Reply | None = None) -> Reply:
    """All that Rasa said in one turn, with the details of the helpdesk's own part of it."""
    text = "\n\n".join(str(message["text"]) for message in messages if message.get("text"))
    buttons = (button for message in messages for button in message.get("buttons") or [])
    options = tuple(Option(str(b["title"]), str(b.get("payload", b["title"]))) for b in buttons)
    return replace(ours or Reply("message", ""), text=text, options=options)
