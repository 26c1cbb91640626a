"""A chat with the live bot or with a draft, in a frame. It stores nothing and files no ticket."""

import secrets
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from afp_console import limits
from afp_console.editor.pictures import rendered, sent
from afp_console.editor.workshop import Memory, per_console, workshop
from afp_console.site import site
from afp_console.tasks import REFRESH
from afp_engine import AfpError, Helpdesk, Reply
from afp_engine.articles.rendering.elements import Element
from afp_engine.articles.rendering.pictures import find_picture
from afp_engine.messages import MAX_CHARACTERS

routes = Blueprint("trial", __name__, url_prefix="/try")

MAX_CHATS, SHOWN_TURNS = 100, 30


class Turn(NamedTuple):
    said: str
    reply: Reply
    parts: list[str | Element]


class Chat(NamedTuple):
    state: Mapping[str, Any] | None = None
    turns: tuple[Turn, ...] = ()


@per_console
def _chats() -> Memory[Chat]:
    return Memory(MAX_CHATS)


@routes.route("", methods=["GET", "POST"])
@limits.framed
def chat() -> ResponseReturnValue:
    """With `?draft=`, it talks to that."""
    draft, desk = request.args.get("draft"), site().live.desk
    if draft:
        if not (job := workshop().drafts.find(draft)):
            return refusal("This draft is no longer kept. Press “Try it” again.", 404)
        if not job.is_over():
            return render_template("editor/trial.html", job=job), REFRESH
        try:
            desk = job.future.result()
        except AfpError as error:
            return refusal(error)
    id = request.args.get("chat", "")
    so_far = _chats().get(id) or Chat()
    if request.method == "POST":
        id = id or secrets.token_urlsafe(9)
        _chats().put(id, _continued(so_far, desk, draft))
        return redirect(url_for(".chat", draft=draft, chat=id, _anchor="message"), 303)
    return render_template(
        "editor/trial.html",
        draft=draft,
        turns=so_far.turns,
        welcome=desk.dialogue.wording("welcome"),
        most=MAX_CHARACTERS,
    )


@routes.get("/picture")
def picture() -> ResponseReturnValue:
    job = workshop().drafts.find(request.args.get("draft", ""))
    if not (job and job.future.done() and not job.future.exception()):
        abort(404, "This draft is no longer kept.")
    return sent(job.future.result().knowledge)


def refusal(why: AfpError | str, status: int = 400) -> ResponseReturnValue:
    """A mistake, as a page that fits in the frame."""
    return render_template("editor/frame.html", problem=why), status


def _continued(chat: Chat, desk: Helpdesk, draft: str | None) -> Chat:
    clicked = request.form.get("payload", "")
    if not (message := clicked or request.form.get("message", "").strip()):
        return chat
    # From the stored state, as the server does, so that a chat outlives a reload of the bot.
    conversation = desk.conversation(chat.state)
    reply = conversation.say(message)
    titles = {option.payload: option.title for turn in chat.turns for option in turn.reply.options}
    address = partial(url_for, ".picture", draft=draft) if draft else None
    find = partial(find_picture, desk.knowledge)
    parts = [
        part if isinstance(part, str) else rendered(part.article, part.markdown, find, address)
        for part in reply.parts
    ]
    turn = Turn(titles.get(clicked, conversation.said[:MAX_CHARACTERS]), reply, parts)
    return Chat(conversation.state.to_json(), (*chat.turns, turn)[-SHOWN_TURNS:])
