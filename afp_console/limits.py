"""What a view may do that pages as a rule may not: take a large request, or be framed."""

from collections.abc import Callable
from typing import Any

from flask import current_app, g, request

from afp_engine.knowledge.files import MEGABYTE

MAX_REQUEST_BYTES = 200_000
MAX_UPLOAD_MEGABYTES = 510


def accepts[View: Callable[..., Any]](*, megabytes: int) -> Callable[[View], View]:
    """From editors only. It goes below the route's decorator."""

    def mark(view: View) -> View:
        vars(view)["most_bytes"] = megabytes * MEGABYTE
        return view

    return mark


def framed[View: Callable[..., Any]](view: View) -> View:
    """The console's own pages may show it in a frame."""
    vars(view)["is_framed"] = True
    return view


def apply_size_limit() -> None:
    """Runs before anything reads the form."""
    if g.get("is_editor") and (most := getattr(_view(), "most_bytes", None)):
        request.max_content_length = request.max_form_memory_size = most


def is_framed() -> bool:
    return getattr(_view(), "is_framed", False)


def _view() -> object:
    return current_app.view_functions.get(request.endpoint or "")
