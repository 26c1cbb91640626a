"""Puts the pages together, and serves them."""

import contextlib
import logging
from collections.abc import Callable, Iterator

import waitress
from flask import Flask, Response, render_template, request
from flask_wtf.csrf import CSRFError, CSRFProtect
from sqlalchemy.engine import Engine
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import BadRequest, HTTPException, ServiceUnavailable

from afp_console import display, limits
from afp_console.access import Access, sign_out
from afp_console.editor import pages as editor
from afp_console.errors import sentence
from afp_console.first_hour import pages as first_hour
from afp_console.follower import Live
from afp_console.pages import (
    articles,
    assist,
    learn,
    next_steps,
    notices,
    overview,
    review,
    tickets,
)
from afp_console.site import Site
from afp_engine import InputError
from afp_engine.knowledge.files import MEGABYTE
from afp_engine.store import database
from afp_engine.store.settings import StoreSettings

_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; frame-src 'self'; "
    "base-uri 'none'"
)
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(live: Live, engine: Engine, store: StoreSettings, access: Access) -> Flask:
    app = Flask("afp_console")
    app.config.update(
        # A new token signs everybody out. Behind a proxy, open forms outlive a restart.
        SECRET_KEY=database.generated_secret(engine, "console") if access.proxies else access.token,
        # Browsers share a host's cookies between its ports.
        SESSION_COOKIE_NAME=f"afp_console_{access.url.port or 0}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=access.url.scheme == "https",
        MAX_CONTENT_LENGTH=limits.MAX_REQUEST_BYTES,
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.extensions["afp"] = Site(live, engine, store)
    app.before_request(access.admit)
    app.before_request(limits.apply_size_limit)
    app.jinja_env.globals["access"] = access
    app.post("/sign-out")(sign_out)
    CSRFProtect(app)
    app.after_request(_protect)
    display.install(app.jinja_env)
    for page in (overview, next_steps, tickets, notices, review, learn, assist, articles):
        app.register_blueprint(page.routes)
    app.register_blueprint(editor.routes)
    app.register_blueprint(first_hour.routes)
    for kind in (HTTPException, InputError, OperationalError):
        app.register_error_handler(kind, _explain)
    return app


@contextlib.contextmanager
def listening(
    live: Live, engine: Engine, store: StoreSettings, access: Access, *, host: str, port: int
) -> Iterator[Callable[[], None]]:
    """Yields, once the port is open, the function that serves until it is interrupted.

    The port stays open until the process ends. An interrupt can leave one of waitress's locks
    held, and closing the server would then wait for that lock for ever.
    """
    app = create_app(live, engine, store, access)
    # It warns whenever a request has to wait for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = waitress.create_server(
        app,
        host=host,
        port=port,
        url_prefix=access.url.path,
        ident=None,
        max_request_body_size=limits.MAX_UPLOAD_MEGABYTES * MEGABYTE,
    )
    try:
        yield server.run
    finally:
        app.extensions["afp"].learner.stop()


def _protect(response: Response) -> Response:
    framers = "'self'" if limits.is_framed() else "'none'"
    response.headers["Content-Security-Policy"] = f"{_POLICY}; frame-ancestors {framers}"
    response.headers.update(_HEADERS)
    if request.endpoint not in ("static", "articles.picture") or response.status_code >= 400:
        response.headers["Cache-Control"] = "no-store"
    return response


def _explain(error: Exception) -> tuple[str, int]:
    if isinstance(error, CSRFError):
        error = BadRequest("This form is out of date, or came from another site. Reload its page.")
    elif isinstance(error, InputError):
        error = BadRequest(sentence(error))
    elif not isinstance(error, HTTPException):
        logging.getLogger(__name__).error("The database did not answer: %s", error)
        error = ServiceUnavailable("The database did not answer. Try again in a moment.")
    return render_template("error.html", error=error), error.code or 500
