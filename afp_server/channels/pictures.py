"""Serves articles' pictures, at signed addresses that only a reply gives away."""

import hmac
from urllib.parse import urlencode

import msgspec
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from afp_engine.articles.rendering.pictures import Picture, as_jpeg, find_picture
from afp_engine.store import database
from afp_server.channels.interface import Context

# The most that a Teams card shows.
PREVIEW_PIXELS = 1_024
_PREVIEW = "preview.jpeg"
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    # An edited picture gets a new address.
    "Cache-Control": "private, max-age=86400",
    "Access-Control-Allow-Origin": "*",
    "Cross-Origin-Resource-Policy": "cross-origin",
}


class PictureServer:
    """Serves the pictures of articles, each at an address that cannot be guessed."""

    def __init__(self, context: Context) -> None:
        self._live = context.live
        self._secret = database.generated_secret(context.engine, "pictures").encode()

    def route(self, channel: str) -> Route:
        """The route for pictures.

        It is under the channel's own path, which a proxy already forwards.
        """
        return Route(f"/webhooks/{channel}/pictures/{{name}}", self._serve)

    def address(self, picture: Picture, *, is_preview: bool = False) -> str:
        """Relative to the channel's routes. A preview is a JPEG of at most `PREVIEW_PIXELS`."""
        query = {"article": picture.article, "source": picture.source, "v": picture.version}
        suffix = _PREVIEW if is_preview else picture.media_type.removeprefix("image/")
        signature = self._signature(picture.article, picture.source)
        return f"pictures/{signature}.{suffix}?{urlencode(query)}"

    def _signature(self, article: str, source: str) -> str:
        signed = msgspec.json.encode([article, source])
        return hmac.new(self._secret, signed, "sha256").hexdigest()[:32]

    def _serve(self, request: Request) -> Response:
        """Starlette runs it on a thread."""
        article, source = (request.query_params.get(name, "") for name in ("article", "source"))
        signature, _, suffix = request.path_params["name"].partition(".")
        is_signed = hmac.compare_digest(
            signature.encode(), self._signature(article, source).encode()
        )
        if not (is_signed and (found := find_picture(self._live.desk.knowledge, article, source))):
            return Response(status_code=404)
        if suffix != _PREVIEW:
            return FileResponse(found.path, headers=_HEADERS, media_type=found.media_type)
        try:
            preview = as_jpeg(found, longest_side=PREVIEW_PIXELS)
        except OSError:
            return Response(status_code=404)
        return Response(preview, headers=_HEADERS, media_type="image/jpeg")
