"""The web channel's routes.

The widget posts JSON as text/plain with its token inside, so browsers need no preflight and
there is no cookie for another site to ride on.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import jwt
import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from afp_engine import State
from afp_engine.errors import InputError, quoted
from afp_engine.messages import MAX_CHARACTERS
from afp_engine.store.conversations import Conversation
from afp_server.channels.bodies import read_body
from afp_server.channels.complaints import Complaints
from afp_server.channels.interface import Channel, Context, Herald
from afp_server.channels.pictures import PictureServer
from afp_server.channels.web import script, views
from afp_server.channels.web.admission import Admission
from afp_server.channels.web.visitors import IdentityError, Visitor, Visitors
from afp_server.settings.web import WebSettings
from afp_server.turns.given import Given, checked, left_out
from afp_server.turns.pipeline import classified_failures
from afp_server.turns.turn import Message, TurnError, UnavailableError

MAX_WARNINGS = 10
# Enough for the longest message in the widest characters, and a token.
MAX_BYTES = 32_000
_HERE = Path(__file__).parent
_HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store", "Vary": "Origin"}


class _FromPage(msgspec.Struct, kw_only=True):
    facts: Any = None
    system: str = ""

    def given(self, visitor: Visitor) -> Given:
        try:
            return Given(visitor.facts, checked(self.facts, "`facts`"), self.system)
        except InputError as error:
            raise _Refusal(400, str(error)) from None


class _Opening(_FromPage):
    token: str | None = None
    identity: str | None = None


class _Message(_FromPage):
    token: str
    id: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{8,64}\Z")]
    text: str
    after: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{0,64}\Z")] | None = None


class _Poll(msgspec.Struct):
    token: str
    after: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{0,64}\Z")] = ""


class _Herald(Herald):
    """Does nothing, because the widget polls for the team's replies."""

    name = "web"


class _Refusal(Exception):
    def __init__(self, status: int, error: str, **details: Any) -> None:
        self.status, self.body = status, {"error": error, **details}


class WebChannel(Channel):
    """Serves the widget and the demo page, and answers the widget's requests."""

    def __init__(self, settings: WebSettings, context: Context) -> None:
        self._settings, self._context, self._admission = settings, context, Admission(settings)
        self._visitors = Visitors(settings.signing_secret(context.engine), settings.identity_secret)
        self._page, self._script = (_HERE / "demo.html").read_bytes(), script.bundled()
        self._pictures = PictureServer(context)
        self._complaints = Complaints("The web chat refused a page")
        self.herald = _Herald()
        self.routes = [
            Route("/", self._demo_page),
            Route("/webhooks/web/widget.js", self._widget),
            self._pictures.route("web"),
            self._route("conversation", _Opening, self._open),
            self._route("message", _Message, self._hear),
            self._route("news", _Poll, self._poll),
        ]

    async def _demo_page(self, _: Request) -> Response:
        policy = (
            "default-src 'self'; style-src 'unsafe-inline'; img-src 'self' data: https:; "
            "frame-ancestors 'none'"
        )
        return HTMLResponse(self._page, headers={"Content-Security-Policy": policy})

    async def _widget(self, _: Request) -> Response:
        headers = {"Cache-Control": "max-age=600", "Access-Control-Allow-Origin": "*"}
        return Response(self._script, headers=headers, media_type="text/javascript")

    def _route[T](
        self, name: str, kind: type[T], handle: Callable[[T], Awaitable[dict[str, Any]]]
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            headers, wording = dict(_HEADERS), self._context.live.desk.dialogue.wording
            # Set it on a refusal too, or the browser would hide the cause from whoever installs the
            # chat.
            if origin := request.headers.get("origin"):
                headers["Access-Control-Allow-Origin"] = origin
            try:
                if not self._admission.allows_origin(request):
                    cause = f"{quoted(origin)} is not among the web channel's origins in credentials.yml."
                    raise self._misinstalled(403, cause)
                # Polls are counted separately, so that idle pages cannot use up a shared address's
                # messages.
                address = self._admission.address(request) + (" polls" if kind is _Poll else "")
                self._count(address, self._settings.requests_per_address)
                status, result = (
                    200,
                    await handle(_decode(await read_body(request, MAX_BYTES), kind)),
                )
            except _Refusal as refusal:
                status, result = refusal.status, refusal.body
            except HTTPException as error:
                status, headers = error.status_code, headers | dict(error.headers or {})
                too_long = wording("too_long", limit=f"{MAX_CHARACTERS:,}")
                result = {"error": too_long if status == 413 else error.detail}
            except jwt.InvalidTokenError, UnicodeError:
                status = 401
                result = {"error": "This conversation or identity is not valid, or has expired."}
            except UnavailableError:
                status, result = 503, {"error": wording("failure")}
            except TurnError:
                # The widget would otherwise send this message for ever, and none after it.
                status, result = 500, {"error": wording("failure"), "final": True}
            if "retry_after" in result:
                headers["Retry-After"] = str(result["retry_after"])
            return JSONResponse(result, status, headers)

        return Route(f"/webhooks/web/{name}", endpoint, methods=["POST"])

    async def _open(self, opening: _Opening) -> dict[str, Any]:
        try:
            token, context = opening.token or self._visitors.issue(opening.identity), self._context
        except IdentityError as error:
            raise self._misinstalled(401, str(error)) from None
        visitor, desk = self._visitors.recognise(token), context.live.desk
        given = opening.given(visitor)
        unused = chain(
            left_out(given.vouched, "the identity's `facts`", desk.knowledge),
            left_out(given.page, "data-facts", desk.knowledge),
        )
        with classified_failures():
            conversation = await self._load(visitor.sender)
            exchanges = await asyncio.to_thread(
                context.pipeline.conversations.history, conversation
            )
        return {
            "token": self._visitors.renewed(token),
            "greeting": desk.dialogue.wording("welcome"),
            "turns": await asyncio.to_thread(views.history_view, exchanges, desk, self._pictures),
            "has_ticket": _awaits_news(conversation),
            "facts": self._facts(conversation.state, given),
            # On a thread, because suggesting the name that was meant is slow in a large knowledge
            # base.
            "warnings": await asyncio.to_thread(list, islice(unused, MAX_WARNINGS)),
        }

    def _facts(self, stored: object, given: Given) -> list[dict[str, Any]]:
        """The facts that the next message from this page would start from. Nothing is stored."""
        desk = self._context.live.desk
        state = given.applied_to(State.from_json(stored, desk.knowledge), desk.knowledge)
        return views.facts_view(state.facts, desk)

    async def _poll(self, poll: _Poll) -> dict[str, Any]:
        """The turns after the widget's last, or None if that is from an earlier session."""
        conversations, turns = self._context.pipeline.conversations, None
        with classified_failures():
            conversation = await self._load(self._visitors.recognise(poll.token).sender)
            if conversation.last and conversation.last.message_id == poll.after:
                return {"turns": [], "has_ticket": _awaits_news(conversation)}
            exchanges = await asyncio.to_thread(conversations.history, conversation)
        if poll.after in (ids := ["", *(exchange.message_id for exchange in exchanges)]):
            desk = self._context.live.desk
            history = await asyncio.to_thread(views.history_view, exchanges, desk, self._pictures)
            turns = history[ids.index(poll.after) :]
        return {"turns": turns, "has_ticket": _awaits_news(conversation)}

    async def _load(self, sender: str) -> Conversation:
        stored = await asyncio.to_thread(self._context.pipeline.conversations.load, sender)
        return stored.resumed(self._context.rasa.assistant.session_minutes)

    async def _hear(self, message: _Message) -> dict[str, Any]:
        visitor = self._visitors.recognise(message.token)
        self._count(visitor.sender, self._settings.messages_per_visitor)
        if len(message.text) > MAX_CHARACTERS:
            raise HTTPException(413)
        given = message.given(visitor)
        answer = await self._context.pipeline.take(
            Message(
                "web",
                visitor.sender,
                message.text,
                message.id,
                visitor.contact,
                after=message.after,
                is_identified=visitor.is_identified,
                given=given,
            )
        )
        desk = self._context.live.desk
        lay_out = partial(views.reply_view, answer.reply, desk, self._pictures)
        # Only an article takes long enough to be worth a thread.
        view = await asyncio.to_thread(lay_out) if answer.reply.excerpt else lay_out()
        # The problem that has ended may have begun on another page.
        if answer.reply.ending and answer.state is not None:
            view["facts"] = self._facts(answer.state, given)
        return view | {"behind": True} if answer.was_behind else view

    def _misinstalled(self, status: int, cause: str) -> _Refusal:
        self._complaints.log(cause)
        return _Refusal(status, f"This chat is not set up correctly. {cause}", misinstalled=True)

    def _count(self, key: str, per_minute: int) -> None:
        if seconds := self._admission.wait(key, per_minute):
            raise _Refusal(429, "Too many messages at once.", retry_after=seconds)


def _awaits_news(conversation: Conversation) -> bool:
    return any(ticket.takes_updates or ticket.unseen for ticket in conversation.tickets)


def _decode[T](body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _Refusal(400, f"This request is malformed: {error}") from None
