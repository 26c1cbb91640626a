"""Trying the bot, and putting it on the owner's site."""

import contextlib
import json
import re
from html import escape
from urllib.parse import SplitResult, urlsplit

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from afp_console.access import LOOPBACK_NAMES
from afp_console.editor.case_counts import case_counts
from afp_console.first_hour.installation import Installation
from afp_console.site import site

DEFAULT_ADDRESS, DEFAULT_TITLE, DEFAULT_COLOUR = "http://127.0.0.1:5005", "Get help", "#1f4fd8"
SUGGESTIONS = 5

routes = Blueprint("going_live", __name__)


@routes.get("/try")
def trial() -> ResponseReturnValue:
    desk = site().live.desk
    fixes = [fix for fix in desk.knowledge.recommendations.values() if not fix.withdrawn]
    solved = case_counts(desk, "fix")
    fixes.sort(key=lambda fix: -solved[fix.id])
    openings = [fix.examples[0] for fix in fixes if fix.examples]
    return render_template("first_hour/trial.html", openings=openings[:SUGGESTIONS])


@routes.get("/widget")
def widget() -> ResponseReturnValue:
    installation = Installation.read(site().store.folder)
    defaults = {
        "bot": installation.url if installation else DEFAULT_ADDRESS,
        "site": "",
        "title": DEFAULT_TITLE,
        "colour": DEFAULT_COLOUR,
    }
    typed = {name: request.args.get(name, "").strip() or value for name, value in defaults.items()}
    bot, page = _address(typed["bot"]), _address(typed["site"])
    origin, allowed = page and _origin(page), installation.origins if installation else []
    return render_template(
        "first_hour/widget.html",
        installation=installation,
        typed=typed,
        wrong=[name for name, found in (("bot", bot), ("site", page)) if typed[name] and not found],
        tag=bot and _tag(bot, typed["title"], typed["colour"]),
        bot=bot and _origin(bot),
        is_local=bot and bot.hostname in LOOPBACK_NAMES,
        is_mixed=bot and page and (bot.scheme, page.scheme) == ("http", "https"),
        origin=origin,
        is_allowed=origin and origin in (*allowed, bot and _origin(bot)),
        origins=json.dumps([*allowed, origin or "https://support.example.edu"]),
    )


def _address(typed: str) -> SplitResult | None:
    """People leave the scheme out."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        is_host = re.fullmatch(r"([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?", parts.netloc)
        if parts.scheme in ("http", "https") and is_host:
            return parts
    return None


def _origin(address: SplitResult) -> str:
    default_port = ":443" if address.scheme == "https" else ":80"
    return f"{address.scheme}://{address.netloc.lower().removesuffix(default_port)}"


def _tag(bot: SplitResult, title: str, colour: str) -> str:
    source = f"{_origin(bot)}{bot.path.rstrip('/')}/webhooks/web/widget.js"
    attributes = {"src": source, "data-title": title, "data-color": colour}
    written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
    return f"<script {written} defer></script>"
