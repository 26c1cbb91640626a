"""Removes a user from the database, the learned cases and the cached fits."""

import contextlib
from pathlib import Path

from msgspec import Struct
from sqlalchemy.engine import Engine

from afp_engine import InputError, cache
from afp_engine.learning import learned_file
from afp_engine.store import erasure, redaction
from afp_server.privacy import handles
from afp_server.project.last_good import LastGood
from afp_server.settings.web import WebSettings

FORGOTTEN = "[forgotten]"


class Forgotten(Struct):
    """What `forget` removed, or would remove."""

    senders: list[str]
    conversations: list[str]
    tickets: list[str]
    delivered_tickets: list[str]
    messages: int
    rasa_events: int
    learned_cases: int
    learned_elsewhere: list[str]
    """Conversations that were learned, but are not in this knowledge base."""
    cached_fits: int
    mentions: int = 0
    """Other stored texts that had the address or number, which was taken out of them."""
    mentioned_in: list[str] = []
    """Their conversations and tickets. The person may not be the one who wrote them."""


def find_senders(engine: Engine, name: str, web: WebSettings) -> set[str]:
    """Exact matches only: a part of an address, or one like it, is somebody else."""
    handle = handles.digest(name)
    on_site = handles.site_sender(web.signing_secret(engine), name.encode(errors="replace"))
    senders = erasure.senders_named(engine, [name, on_site], handle)
    # A ticket is filed even when its outcome could not be recorded.
    contacts = erasure.ticket_contacts(engine)
    senders |= {sender for sender, contact in contacts if handle in handles.digests(contact)}
    return erasure.with_same_accounts(engine, senders)


def forget(
    engine: Engine, folder: Path, senders: set[str], last_good: LastGood, *, dry_run: bool = False
) -> Forgotten:
    """The database goes last, so that a run which is cut short can be run again."""
    # Or a run of `afp learn` that is under way would put their cases back.
    must_wait = folder.is_dir() and not dry_run
    with learned_file.sole_writer(folder) if must_wait else contextlib.nullcontext():
        held = erasure.holdings(engine, senders)
        if held.learned and not (folder / "questions.yml").exists():
            raise InputError(
                "cases were learned from this user, and there is no knowledge base here",
                "Name its folder with --kb.",
                file=folder,
            )
        cases = learned_file.remove(folder, set(held.conversations), dry_run=dry_run)
        # Fits are named by a hash, so those that saw this user cannot be told from the others.
        fits = _cached_fits() if held.was_reviewed else []
        if not dry_run:
            for copy in last_good.all_knowledge():
                learned_file.remove(copy, set(held.conversations))
            for fit in fits:
                fit.unlink(missing_ok=True)
            erasure.erase(engine, held)
    return Forgotten(
        senders=held.senders,
        conversations=held.conversations,
        tickets=held.tickets,
        delivered_tickets=held.delivered,
        messages=held.messages,
        rasa_events=held.events,
        learned_cases=len(cases),
        learned_elsewhere=[id for id in held.learned if id not in cases],
        cached_fits=len(fits),
    )


def forget_mentions(
    engine: Engine, folder: Path, name: str, last_good: LastGood, *, dry_run: bool = False
) -> redaction.Redacted:
    """Takes an address or number out of whatever names it. The rest of that stays, since it may be
    somebody else's request for help.
    """
    if not (pattern := handles.mention_of(name)):
        return redaction.Redacted(0, [])

    def rewrite(text: str) -> str:
        return pattern.sub(FORGOTTEN, text)

    cases = 0
    for knowledge in filter(Path.is_dir, (folder, *last_good.all_knowledge())):
        with learned_file.sole_writer(knowledge):
            changed = learned_file.rewrite(
                knowledge, lambda line: redaction.rewrite_json(line, rewrite), dry_run=dry_run
            )
        cases += changed if knowledge == folder else 0
    if cases and not dry_run:
        for fit in _cached_fits():
            fit.unlink(missing_ok=True)
    found = redaction.redact(engine, rewrite, dry_run=dry_run)
    return found._replace(values=found.values + cases)


def _cached_fits() -> list[Path]:
    """By the hash in their names, since AFP_CACHE_DIR may hold other things too."""
    root = cache.cache_folder()
    kinds = (kind for kind in root.glob("*/") if kind.name not in ("networks", "rasa"))
    return [
        path for kind in kinds for path in kind.rglob(f"*{'[0-9a-f]' * 32}.*") if path.is_file()
    ]
