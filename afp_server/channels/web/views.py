"""A conversation as the widget shows it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import msgspec

from afp_engine import Helpdesk, Reply
from afp_engine.articles.rendering.elements import Element, elements
from afp_engine.articles.rendering.pictures import find_picture
from afp_engine.knowledge import Value
from afp_engine.language.exact.buttons import payload, read_payload
from afp_engine.messages import Excerpt
from afp_engine.store.conversations import Exchange
from afp_server.channels.links import links_in
from afp_server.channels.pictures import PictureServer


def reply_view(reply: Reply, desk: Helpdesk, pictures: PictureServer) -> dict[str, Any]:
    """A reply as the widget's JSON. Parsing an article is slow, so call it on a thread for one."""
    fixes = filter(None, map(desk.knowledge.recommendations.get, reply.recommendations))
    notice = desk.knowledge.notices.get(reply.notice or "")
    view = {
        # A project's own action may have said nothing, and an empty reply would look broken.
        "text": reply.text or desk.dialogue.wording("failure"),
        "options": msgspec.to_builtins(reply.options),
        "titles": [fix.title for fix in fixes] + ([notice.title] if notice else []),
        "links": links_in(reply, desk.knowledge),
        "facts": None if reply.known is None else facts_view(reply.known, desk),
        "from_team": reply.is_from_team and reply.known is None,
        "restarted": reply.ending == "restarted",
        # The team may answer it, so the widget should look for news.
        "has_ticket": bool(reply.handoff or reply.ticket),
    }
    if reply.excerpt:
        view["parts"] = [_part_view(part, desk, pictures) for part in reply.parts]
    return view


def _part_view(part: str | Excerpt, desk: Helpdesk, pictures: PictureServer) -> str | Element:
    if isinstance(part, str):
        return part
    find = partial(find_picture, desk.knowledge)
    return elements(part.article, part.markdown, find, pictures.address, embeds_remote=True)


def history_view(
    exchanges: Sequence[Exchange], desk: Helpdesk, pictures: PictureServer
) -> list[dict[str, Any]]:
    restart = desk.dialogue.replies.restart
    titles = {restart.payload: restart.title}
    turns = []
    for exchange in exchanges:
        said = titles.get(exchange.text) or _describe(exchange.text, desk)
        view = reply_view(exchange.reply, desk, pictures)
        turns.append({"id": exchange.message_id, "said": said, "reply": view})
        titles |= {option.payload: option.title for option in exchange.reply.options}
    return turns


def facts_view(known: Mapping[str, Value], desk: Helpdesk) -> list[dict[str, Any]]:
    phrasing, cells = desk.dialogue.replies.phrasing, desk.model.cells
    facts = []
    for id, value in known.items():
        question = desk.knowledge.questions.get(id)
        if question is None or (
            value not in question.answers and not (question.unit and isinstance(value, float))
        ):
            continue
        span, held = cells.span(cells.position[id]), cells.of(id, value)
        answers = [
            value if cell == held else cells.answer(cell) for cell in range(span.start, span.stop)
        ]
        choices = [
            {
                "title": phrasing.label(id, a),
                "payload": (p := payload("inform", answers={id: a})),
                "said": _describe(p, desk),
                "chosen": a == value,
            }
            for a in answers
        ]
        removal = payload("undo", question=id)
        facts.append(
            {
                "ask": question.ask,
                "choices": choices,
                "remove": {"payload": removal, "said": _describe(removal, desk)},
            }
        )
    return facts


def _describe(text: str, desk: Helpdesk) -> str:
    """What to show as the user's message, for a change made in the list of facts."""
    reading, dialogue = read_payload(text, desk.knowledge), desk.dialogue
    if reading and reading.facts:
        return dialogue.replies.phrasing.facts(
            {fact.question: fact.answer for fact in reading.facts}
        )
    if reading and reading.act == "undo" and reading.question:
        return dialogue.wording("button_forget", ask=desk.knowledge.questions[reading.question].ask)
    return text
