"""Passes requests on to the other channels of credentials.yml, which are Rasa's own."""

import asyncio
import contextlib

import aiohttp
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect
from yarl import URL

from afp_server.channels.bodies import read_body
from afp_server.channels.interface import Channel
from afp_server.rasa.client import RasaClient, RasaLostError

MAX_BYTES = 5_000_000
_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
# These describe one connection, not the message.
_NOT_PASSED_ON = {
    "connection", "keep-alive", "upgrade", "transfer-encoding", "content-length", "expect"
}  # fmt: skip


class Forwarder(Channel):
    """A reverse proxy for HTTP and WebSocket requests to the channels that Rasa serves."""

    def __init__(self, rasa: RasaClient) -> None:
        self._rasa = rasa
        self.routes = [
            Route("/webhooks/{channel}", self._request, methods=_METHODS),
            Route("/webhooks/{channel}/{rest:path}", self._request, methods=_METHODS),
            # The one built-in channel that has an address outside /webhooks.
            Route("/socket.io/", self._request, methods=_METHODS),
            WebSocketRoute("/socket.io/", self._socket),
        ]

    async def _request(self, request: Request) -> Response:
        try:
            async with self._rasa.session.request(
                request.method,
                await self._target(request),
                headers=[(k, v) for k, v in request.headers.items() if k not in _NOT_PASSED_ON],
                data=await read_body(request, MAX_BYTES) or None,
                allow_redirects=False,
                auto_decompress=False,
            ) as answer:
                response = Response(await answer.read(), answer.status)
        except aiohttp.ClientError, TimeoutError, RasaLostError:
            return Response(status_code=503)
        for name, value in answer.headers.items():
            if name.lower() not in _NOT_PASSED_ON:
                response.headers.append(name, value)
        return response

    async def _socket(self, client: WebSocket) -> None:
        # Rasa checks the origin against the host.
        headers = {k: v for k, v in client.headers.items() if k in ("host", "origin", "cookie")}
        with contextlib.suppress(aiohttp.ClientError, RasaLostError, WebSocketDisconnect):
            url = await self._target(client)
            async with self._rasa.session.ws_connect(url, headers=headers) as rasa:
                await client.accept()
                inward = asyncio.create_task(_pass_inward(client, rasa))
                try:
                    async for message in rasa:
                        kind = "text" if isinstance(message.data, str) else "bytes"
                        await client.send({"type": "websocket.send", kind: message.data})
                finally:
                    inward.cancel()
        with contextlib.suppress(RuntimeError, WebSocketDisconnect):
            await client.close()

    async def _target(self, request: HTTPConnection) -> URL:
        channels = (await self._rasa.ready()).channels
        if request.path_params.get("channel", "socketio") not in channels:
            raise HTTPException(404)
        path, query = request.scope["raw_path"], request.scope["query_string"]
        written = (path + b"?" + query if query else path).decode("latin-1")
        return URL(self._rasa.url + written, encoded=True)


async def _pass_inward(client: WebSocket, rasa: aiohttp.ClientWebSocketResponse[bool]) -> None:
    while (message := await client.receive())["type"] == "websocket.receive":
        if (text := message.get("text")) is not None:
            await rasa.send_str(text)
        else:
            await rasa.send_bytes(message["bytes"])
    await rasa.close()
