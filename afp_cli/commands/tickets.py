import os
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from afp_cli.options import DEFAULT_KB, Json, Kb
from afp_cli.output import count, show, show_json, show_table

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from afp_engine.store.tickets.records import Entry, Update


def tickets(
    reference: Annotated[str | None, typer.Argument(help="Show this ticket in full.")] = None,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
    limit: Annotated[int, typer.Option(min=1, help="How many of the newest to list.")] = 100,
    fix: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Say which fix solved this ticket, for `afp learn`."),
    ] = None,
    retry: Annotated[
        bool, typer.Option("--retry", help="Send this failed ticket again, or all failed ones.")
    ] = False,
    secret: Annotated[
        bool, typer.Option("--webhook-secret", help="Print the key that signs webhooks.")
    ] = False,
) -> None:
    """List the tickets that the bot has filed, how they stand, and whether they were delivered."""
    from afp_engine import InputError
    from afp_engine.store import database
    from afp_engine.store.settings import StoreSettings
    from afp_engine.store.tickets.queries import Tickets

    store = StoreSettings.read(os.environ)
    if secret:
        from afp_server.settings.tickets import TicketSettings
        from afp_server.tickets.signatures import signing_secret

        show(signing_secret(TicketSettings.read(os.environ), database.connect(store)))
        return
    engine = database.connect(store) if store.has_database else None
    entry = Tickets(engine).find(reference) if engine and reference else None
    if reference and not entry:
        raise InputError(
            f"there is no ticket {reference.strip().upper()}", "`afp tickets` lists them."
        )
    if fix is not None:
        if not (entry and engine):
            raise InputError("--fix needs a ticket", "Give its reference first.")
        _attach(engine, entry.ticket.reference, fix, kb, as_json=as_json)
    elif engine and retry:
        _send_again(engine, entry, as_json=as_json)
    elif engine and (entries := [entry] if entry else Tickets(engine).entries(limit=limit)):
        if as_json or entry:
            updates = Tickets(engine).updates(entries)
            _show_in_full(entries, updates, as_json=as_json)
        else:
            _list(engine, entries, store.transcript_days, is_cut=len(entries) == limit)
    elif as_json:
        show_json([])
    else:
        show(
            "No tickets yet. Run this in the project's folder, or with the server's AFP_DATABASE_URL."
        )


def _show_in_full(entries: list[Entry], updates: dict[str, list[Update]], *, as_json: bool) -> None:
    import msgspec

    from afp_engine.store.tickets import text

    if as_json:
        rows = msgspec.to_builtins(entries)
        for row in rows:
            row |= row.pop("ticket")
            row["updates"] = msgspec.to_builtins(updates[row["reference"]])
            del row["route"], row["sent"], row["conversation"]
        show_json(rows)
        return
    (entry,) = entries
    show(f"{entry.status}; {_delivery(entry)}\n\n{text.body(entry.ticket)}")
    for update in updates[entry.ticket.reference]:
        show(f"\n{_time(update.at)}  {text.update_body(update)}")
    if entry.resolution:
        show(f"\nWhat solved it: {entry.resolution}")


def _list(engine: Engine, entries: list[Entry], days: float, *, is_cut: bool) -> None:
    from afp_engine.store.tickets import text
    from afp_engine.store.tickets.queries import Tickets

    listing = [
        [e.ticket.reference, _time(e.created), e.status, _delivery(e), text.subject(e.ticket)]
        for e in entries
    ]
    columns = ["reference", "filed", "status", "delivery", "subject"]
    show_table("Tickets, newest first", columns, listing)
    backlog = Tickets(engine).backlog(days)
    if is_cut:
        show("\nThere may be older ones: raise --limit.")
    if backlog.failed:
        failed = count(backlog.failed, "ticket")
        show(f"\n{failed} could not be delivered. Mend the cause, then run `afp tickets --retry`.")
    if backlog.old:
        show(
            f"\n{count(backlog.old, 'open ticket')} had no change for {days:g} days. Users' words are "
            "kept until a ticket is delivered, or resolved in the console."
        )


def _send_again(engine: Engine, entry: Entry | None, *, as_json: bool) -> None:
    from afp_engine.store.tickets.dispatch import send_again

    references = send_again(engine, entry.ticket.reference if entry else None)
    if as_json:
        show_json(references)
    elif references:
        show(f"The running bot will send {count(len(references), 'ticket')} again in a moment.")
    else:
        show("No delivery has failed, so there is nothing to send again.")


def _attach(engine: Engine, reference: str, fix: str, kb: Path, *, as_json: bool) -> None:
    from afp_engine import InputError
    from afp_engine.knowledge import KnowledgeBase
    from afp_engine.knowledge.cases import Names
    from afp_engine.learning import approval
    from afp_engine.store.outcomes import Outcomes
    from afp_engine.store.reviews import Reviews

    fixes = KnowledgeBase.read(kb).fixes_by_any_id
    chosen = fixes[Names("recommendation", fixes).find(fix)]
    if not (outcome := Outcomes(engine).find(reference)):
        raise InputError(
            f"the conversation behind {reference} was not recorded",
            "Write the case in a file, and use `afp learn --from FILE`.",
        )
    approval.accept(Reviews(engine), outcome, chosen, approval.local_person())
    if as_json:
        show_json({"reference": reference, "conversation": outcome.id, "fix": chosen.id})
    else:
        show(f"{reference} is accepted with “{chosen.title}”. `afp learn` will add it.")


def _delivery(entry: Entry) -> str:
    from afp_engine.store.tickets import text

    return text.delivery(entry) + ("; transcript expired" if entry.expired else "")


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).strftime("%Y-%m-%d %H:%M")
