import contextlib
import os
from typing import Annotated, Any

import typer

from afp_cli.options import DEFAULT_KB, Kb
from afp_cli.output import show, showing_progress


def _role(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="Roles, behind a proxy")


def console(
    kb: Kb = DEFAULT_KB,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 5010,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    url: Annotated[
        str | None, typer.Option(help="The address that people open, if it is not this machine's.")
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS", help="Your sign-on proxy's address or network. Repeatable."
        ),
    ] = None,
    identity_header: Annotated[
        str, typer.Option(metavar="NAME", help="Where that proxy names the person.")
    ] = "X-Forwarded-User",
    sign_out_url: Annotated[
        str, typer.Option(metavar="URL", help="Where that proxy signs people out.")
    ] = "",
    editor: Annotated[
        list[str] | None, _role("NAME", "Who may change the knowledge base. Repeatable.")
    ] = None,
    editor_group: Annotated[list[str] | None, _role("GROUP", "A group of such people.")] = None,
    agent: Annotated[
        list[str] | None, _role("NAME", "Who may review and assist. By default, everyone else.")
    ] = None,
    agent_group: Annotated[list[str] | None, _role("GROUP", "A group of such people.")] = None,
    groups_header: Annotated[
        str, _role("NAME", "Where the proxy lists the person's groups.")
    ] = "X-Forwarded-Groups",
) -> None:
    """Serve the helpdesk team's pages: results, what to fix next, review, and agent assist."""
    from afp_console import server
    from afp_console.access import Access
    from afp_console.roles import Members, Roles
    from afp_engine.store import database, retention
    from afp_engine.store.settings import StoreSettings
    from afp_server.listeners import claim_port
    from afp_server.project.knowledge import LiveDesk

    with contextlib.suppress(KeyboardInterrupt):
        port = claim_port(port, host)
        access = Access.of(
            host,
            port,
            url=url,
            proxies=proxy or [],
            header=identity_header,
            roles=Roles(
                Members(editor or (), editor_group or ()), Members(agent or (), agent_group or ())
            ),
            groups_header=groups_header,
            sign_out_url=sign_out_url,
        )
        store = StoreSettings.read(os.environ)
        with showing_progress():
            live = LiveDesk(kb)
            engine = database.connect(store)
            retention.start(engine, store.transcript_days)
        listening = server.listening(live, engine, store, access, host=host, port=port)
        with live.watching(), listening as serve:
            show(f"Ready at {access.link}")
            show(
                f"Only requests from {', '.join(proxy)} that carry {identity_header} are served."
                if proxy
                else "That link signs you in, so keep it to yourself. Ctrl-C stops the console."
            )
            serve()
