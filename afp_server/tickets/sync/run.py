"""One run: list what was solved, archive what is new, import it, and only then note it as done."""

import asyncio
from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from afp_engine import SetupError
from afp_engine.knowledge import KnowledgeBase, ledger
from afp_engine.knowledge.scratch import scratch_in
from afp_engine.knowledge.writing import replace_file
from afp_engine.mining import from_threads
from afp_engine.mining.report import Report
from afp_engine.mining.sources.threads import Thread
from afp_server.settings.connectors import ConnectorSettings
from afp_server.tickets.connectors import connect
from afp_server.tickets.connectors.base import Connector
from afp_server.tickets.sync.archive import Archive, opened
from afp_server.tickets.sync.pulling import Puller
from afp_server.workers import Refused, Retry

TIMEOUT_SECONDS = 60
FIRST_RUN = timedelta(days=365)
OVERLAP = timedelta(days=1)
"""Covers a lagging search index, and a service that reads a date in its own time zone."""


class Result(Struct, kw_only=True):
    """What one run of `afp sync` fetched and imported."""

    service: str
    since: date
    solved: int = 0
    synced_before: int = 0
    filed_by_the_bot: int = 0
    """These are learned from through the review queue."""
    threads: str
    """The file that holds them."""
    imported: Report | None = None
    """None if nothing was new."""


def sync(
    settings: ConnectorSettings,
    folder: Path,
    data_folder: Path,
    *,
    since: date | None = None,
    by_category: bool | None = None,
    most_questions: int = 60,
    min_tickets: int = 1,
) -> Result:
    """Makes the knowledge base in `folder`, or adds to the one that is there."""
    today = datetime.now(UTC).date()
    with opened(data_folder, settings.url) as archive:
        if folder.is_file() or not from_threads.is_new(folder):
            # Validate the knowledge base now, and not after a long download.
            KnowledgeBase.read(folder)
        record = ledger.Ledger.read(folder)
        before = record.synced.get(settings.url)
        known = before.tickets if before else []
        due = before.until - OVERLAP if before else today - FIRST_RUN
        connector = connect(settings, TIMEOUT_SECONDS)
        result = Result(service=connector.title, since=since or due, threads=str(archive.path))
        threads = asyncio.run(_pull(connector, archive, set(known), result))
        if not threads and not from_threads.is_new(folder):
            return result
        if by_category is None:
            by_category = before.by_category if before else _goes_by_category(record, threads)
        with scratch_in(archive.path.parent, "import") as scratch:
            result.imported = from_threads.import_threads(
                threads,
                folder,
                scratch,
                by_category=by_category,
                most_questions=most_questions,
                min_tickets=min_tickets,
            )
        # If the run dies before this, the next repeats it, and the import skips tickets that it
        # has.
        record = ledger.Ledger.read(folder)
        # A later --since leaves a gap, which the next run must still fill.
        until = before.until if before and result.since > due else today
        ids = [*known, *(str(thread.id) for thread in threads)]
        record.synced[settings.url] = ledger.Synced(until, by_category, ids)
        replace_file(folder / ledger.FILE, record.text())
    return result


async def _pull(
    connector: Connector, archive: Archive, known: Collection[str], result: Result
) -> list[Thread]:
    puller = Puller(connector)
    try:
        solved = await puller.solved(result.since)
        new = [record for record in solved if not record.is_ours and record.id not in known]
        if missing := [record for record in new if record.id not in archive.threads]:
            await puller.fetch(missing, archive)
    except Retry as error:
        raise SetupError(f"{error}. Run this again later to go on from here.") from None
    except Refused as error:
        raise SetupError(f"{error}.") from None
    finally:
        await connector.close()
    result.solved, result.filed_by_the_bot = len(solved), sum(record.is_ours for record in solved)
    result.synced_before = result.solved - result.filed_by_the_bot - len(new)
    return [archive.threads[record.id] for record in new if record.id in archive.threads]


def _goes_by_category(record: ledger.Ledger, threads: list[Thread]) -> bool:
    """Whether to label by category: as the knowledge base already does, if it was imported."""
    if record.columns.label:
        return any(thread.category for thread in threads)
    return not record.columns.resolution and from_threads.have_categories(threads)
