"""The input channel by which the server hands a message to Rasa. It needs the server's token."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from rasa.shared.core.domain import Domain
from sanic import Blueprint, Request, response

from afp_rasa import link

current_turn: ContextVar[dict[str, Any] | None] = ContextVar("current_turn", default=None)
"""What the server sent, for the component and the tracker store. Metadata would be stored."""


class Gateway(InputChannel):
    """`POST /turn` handles a message, and `GET /assistant` describes the loaded model."""

    @classmethod
    def name(cls) -> str:
        return "helpdesk"

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[Any]]) -> Blueprint:
        routes = Blueprint(self.name())

        @routes.middleware("request")
        async def authenticate(request: Request) -> Any:
            try:
                address = link.find()
            except link.ServerUnavailable:
                return response.empty(401)
            is_known = address.token and address.admits(request.headers.get("authorization", ""))
            return None if is_known else response.empty(401)

        @routes.get("/assistant")
        async def assistant(request: Request) -> Any:
            return response.json(_describe(request.app))

        @routes.post("/turn")
        async def turn(request: Request) -> Any:
            given, output = request.json, _Output()
            message = UserMessage(
                given["text"],
                output,
                given["sender"],
                input_channel=given["channel"],
                message_id=given["id"],
                metadata=given["metadata"],
            )
            # A kept-alive connection handles its next request in this same context.
            earlier = current_turn.set(given)
            try:
                await on_new_message(message)
            finally:
                current_turn.reset(earlier)
            return response.json({"messages": output.whole, "parts": output.messages})

        return routes


class _Output(CollectingOutputChannel):
    """Keeps each message whole too, besides the parts that Rasa's REST channel would give."""

    def __init__(self) -> None:
        super().__init__()
        self.whole: list[dict[str, Any]] = []

    async def send_response(self, recipient_id: str, message: dict[str, Any]) -> None:
        self.whole.append({"text": message.get("text"), "buttons": message.get("buttons")})
        await super().send_response(recipient_id, message)


def session_minutes(domain: Domain) -> float:
    """The silence after which Rasa would forget a slot, or 0 if it never would."""
    config = domain.session_config
    return 0 if config.carry_over_slots else float(config.session_expiration_time)


def _describe(app: Any) -> dict[str, Any]:
    agent = app.ctx.agent
    nodes = agent.processor.model_metadata.predict_schema.nodes.values()
    return {
        "is_guest": any(
            node.config.get("start")
            for node in nodes
            if "HelpdeskReader" in (kind.__name__ for kind in node.uses.__mro__)
        ),
        "session_minutes": session_minutes(agent.domain),
        "domain": agent.domain.as_dict(),
        "channels": [c.url_prefix() for c in app.ctx.input_channels if not isinstance(c, Gateway)],
    }
