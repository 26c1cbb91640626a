"""Rasa's REST channel, for scripts and tests. Its callers are not checked."""

from typing import Annotated, Any

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from afp_engine import InputError
from afp_server.channels.bodies import read_body
from afp_server.channels.complaints import Complaints
from afp_server.channels.interface import Channel, Context
from afp_server.turns.given import FACTS_KEY, given_in, left_out
from afp_server.turns.turn import Message, TurnError, UnavailableError, contact_in

MAX_BYTES = 5_000_000

_Name = Annotated[str, msgspec.Meta(max_length=255, pattern=r"^[^\x00]*$")]


class _Request(msgspec.Struct):
    sender: _Name | int | None = None
    message: str | None = None
    input_channel: _Name | None = None
    metadata: dict[str, Any] | None = None


class RestChannel(Channel):
    """Takes the same requests as Rasa's REST channel, at the same addresses."""

    def __init__(self, context: Context) -> None:
        self._context, self._complaints = context, Complaints("A REST caller gave a wrong fact")
        self.routes = [
            Route("/webhooks/rest/", lambda _: JSONResponse({"status": "ok"})),
            Route("/webhooks/rest/webhook", self._receive, methods=["POST"]),
        ]

    async def _receive(self, request: Request) -> Response:
        try:
            given = msgspec.json.decode(await read_body(request, MAX_BYTES), type=_Request)
            metadata = given.metadata or {}
            facts = given_in(metadata)
        except (msgspec.DecodeError, UnicodeError, RecursionError, InputError) as error:
            return JSONResponse({"error": f"This request is malformed: {error}"}, 400)
        sender = "default" if given.sender is None else str(given.sender)
        knowledge = self._context.live.desk.knowledge
        for cause in left_out(facts.vouched if facts else {}, FACTS_KEY, knowledge):
            self._complaints.log(cause)
        message = Message(
            given.input_channel or "rest",
            sender,
            given.message or "",
            contact=contact_in(metadata, sender),
            metadata=metadata,
            given=facts,
        )
        try:
            parts = (await self._context.pipeline.take(message)).parts
        except TurnError, UnavailableError:
            apology = self._context.live.desk.dialogue.wording("failure")
            parts = [{"recipient_id": sender, "text": apology}]
        if request.query_params.get("stream", "").lower() == "true":
            lines = b"".join(msgspec.json.encode(part) + b"\n" for part in parts)
            return Response(lines, media_type="text/event-stream")
        return Response(msgspec.json.encode(parts), media_type="application/json")
