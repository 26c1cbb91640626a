import contextlib
import gc
import logging
import os
import signal
import sys
import webbrowser
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from afp_cli.options import DEFAULT_KB, Kb
from afp_cli.output import show, showing_progress

if TYPE_CHECKING:
    from afp_engine.store.settings import StoreSettings
    from afp_server.project.knowledge import LiveDesk


def serve(
    kb: Kb = DEFAULT_KB,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 5005,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    rest: Annotated[
        bool, typer.Option("--rest", help="Open the REST channel, whose callers are not checked.")
    ] = False,
    chat: Annotated[
        bool, typer.Option("--chat", help="Talk to the bot here, through the REST channel.")
    ] = False,
    open_page: Annotated[
        bool, typer.Option("--open", help="Open the demo page, and the console, in a browser.")
    ] = False,
    console: Annotated[
        bool, typer.Option("--console", help="Serve the console too, to this machine only.")
    ] = False,
    console_port: Annotated[
        int, typer.Option(min=0, max=65535, help="If it is taken, any free port is used.")
    ] = 5010,
    rasa_url: Annotated[
        str, typer.Option(metavar="URL", help="Work beside a Rasa that you run, and start none.")
    ] = "",
) -> None:
    """Run the bot: its server, and Rasa behind it. Trains first if anything changed."""
    # Importing makes many objects that last, so looking for garbage among them is wasted time.
    gc.disable()
    from afp_console.first_hour.installation import Installation
    from afp_engine import InputError
    from afp_server.project import template
    from afp_server.server import running
    from afp_server.settings.server import Settings

    gc.freeze()
    gc.enable()
    if console and chat:
        raise InputError("--chat and --console do not go together", "Run `afp console` beside it.")
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    settings = Settings.read(
        os.environ,
        template.current(),
        kb,
        host=host,
        port=port,
        rest=rest or chat,
        rasa_url=rasa_url,
    )
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
        with showing_progress():
            server = stack.enter_context(running(settings))
        web = settings.web
        Installation(server.url, bool(web), web.origins if web else []).save(settings.store.folder)
        show(f"Ready at {server.url}")
        if settings.rest:
            show(f"REST channel: {server.url}/webhooks/rest/webhook")
        if rasa_url:
            show(f"It works with the Rasa at {rasa_url}, which you start yourself.")
        pages, wait = [server.url] * bool(web), _sleep
        if console:
            link, wait = _open_console(stack, server.live, settings.store, console_port)
            show(f"Console at {link}")
            show("That link signs you in, so keep it to yourself. Begin under “Set up”.")
            pages.append(link)
        if open_page and _has_desktop():
            for page in pages:
                webbrowser.open(page)
        if chat:
            from afp_cli.terminal import converse
            from afp_server import client

            conversation = client.RestConversation(
                server.url, stack.enter_context(client.local_client())
            )
            show()
            converse(conversation.say, server.live.desk)
            return
        address = "the first" if console else "that"
        show(f"Open {address} address to chat. " * bool(web) + "Ctrl-C stops the bot.")
        wait()


def _open_console(
    stack: contextlib.ExitStack, live: LiveDesk, store: StoreSettings, port: int
) -> tuple[str, Callable[[], None]]:
    """Its link, and the function that serves it. It shares the bot's knowledge base and models."""
    from afp_console.access import Access
    from afp_console.server import listening
    from afp_engine import InputError
    from afp_engine.store import database
    from afp_server.listeners import claim_port
    from afp_server.settings.server import LOOPBACK

    try:
        port = claim_port(port)
    except InputError:
        show(f"Port {port} is not free, so the console takes another.")
        port = claim_port()
    access = Access.of(LOOPBACK, port, url=None, proxies=(), header="X-Forwarded-User")
    engine = database.connect(store)
    stack.callback(engine.dispose)
    run = stack.enter_context(listening(live, engine, store, access, host=LOOPBACK, port=port))
    return access.link, run


def _sleep() -> None:
    while True:
        signal.pause()


def _has_desktop() -> bool:
    """Without one, Python would start a text browser on top of our output."""
    return sys.platform == "darwin" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
