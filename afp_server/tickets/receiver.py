"""POST /webhooks/tickets: a signed call by which the team's own system replies or resolves."""

import asyncio
from typing import Annotated, Literal

import msgspec
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from afp_engine.learning.resolutions import answer_ticket
from afp_engine.store.tickets import answering
from afp_server.channels.bodies import read_body
from afp_server.project.knowledge import LiveDesk
from afp_server.tickets import signatures

MAX_BYTES = 300_000

_Id = Annotated[str, msgspec.Meta(pattern=r"^[!-~]{1,200}\Z")]
_Text = Annotated[str, msgspec.Meta(max_length=answering.MAX_REPLY_CHARACTERS)]


# Unknown fields are refused, so that one of our own signed calls cannot be sent back to us.
class _Call(msgspec.Struct, forbid_unknown_fields=True):
    reference: _Id
    id: _Id
    reply: _Text = ""
    author: _Text = ""
    status: Literal["open", "resolved"] | None = None
    resolution: _Text = ""
    fix: str | None = None


class Receiver:
    """The signed endpoint by which the owner's own system answers or resolves a ticket."""

    def __init__(self, engine: Engine, live: LiveDesk, secret: str) -> None:
        self._engine, self._live, self._secret = engine, live, secret
        self.route = Route("/webhooks/tickets", self._receive, methods=["POST"])

    async def _receive(self, request: Request) -> JSONResponse:
        body, desk = await read_body(request, MAX_BYTES), self._live.desk
        if not signatures.is_signed(self._secret, body, request.headers):
            return _error(401, "The signature is wrong, or its timestamp is not recent.")
        try:
            call = msgspec.json.decode(body, type=_Call)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return _error(400, f"This request is malformed: {error}")
        if not (call.reply.strip() or call.status):
            return _error(400, "Give a `reply`, a `status`, or both.")
        if (call.resolution or call.fix) and call.status != "resolved":
            return _error(400, "`resolution` and `fix` need the status `resolved`.")
        if call.fix and call.fix not in desk.knowledge.fixes_by_any_id:
            return _error(400, "`fix` is not the id of a recommendation.")
        given = answering.Answer(
            replies=[answering.reply(call.id, call.reply, call.author)]
            if call.reply.strip()
            else [],
            status=call.status,
            resolution=call.resolution,
            fix=call.fix and desk.knowledge.fix_id(call.fix),
            id=call.id,
        )
        try:
            entry = await asyncio.to_thread(
                answer_ticket, self._engine, desk, call.reference.upper(), given
            )
        except SQLAlchemyError:
            return _error(503, "The database did not answer. Send this again.")
        if entry is None:
            return _error(404, "There is no such ticket.")
        return JSONResponse({"in_chat": entry.in_chat, "contact": entry.ticket.contact})


def _error(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message}, status)
