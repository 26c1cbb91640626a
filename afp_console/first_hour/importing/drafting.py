"""Imports an upload into a draft, which users do not see until the owner accepts it.

imported.json knows a source by its path from the knowledge base. The draft and the upload lie side
by side, so that path is the same for each upload of the same name.
"""

import contextlib
import itertools
import posixpath
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from afp_console.first_hour.importing.inspection import PAGE_SUFFIXES, Source, for_the_owner
from afp_engine import Helpdesk, cache, progress
from afp_engine.knowledge import ledger
from afp_engine.knowledge.ledger import Columns, Ledger, Site
from afp_engine.mining import replacing
from afp_engine.mining.dispatch import Options, run_import
from afp_engine.mining.report import Report
from afp_engine.mining.sources.site_folder import files_in

UPLOADS, LOOSE = "uploads", "loose files"


class Draft(Struct):
    folder: Path
    report: Report
    titles: list[str]
    """Of its new fixes."""
    based_on: str | None
    """The state of the knowledge base that it adds to. None if it replaces that."""
    id: str = field(default_factory=secrets.token_hex)


@for_the_owner()
def make_draft(source: Source, options: Options, knowledge: Path, workspace: Path) -> Draft:
    shutil.rmtree(workspace, ignore_errors=True)
    (workspace / UPLOADS).mkdir(parents=True)
    folder, based_on = workspace / replacing.KNOWLEDGE, None
    if options.update:
        progress.report("Copying the knowledge base")
        based_on = replacing.state_of(knowledge)
        replacing.copy_knowledge(knowledge, folder)
    record = Ledger.read(folder)
    is_articles = options.charts is False and source.path.is_dir()
    name = _name(source, record, is_articles=is_articles)
    place = workspace / UPLOADS / name
    # Hard links take no room, and leave the upload as it is for another try.
    if source.path.is_dir():
        shutil.copytree(source.path, place, copy_function=lambda a, b: Path(b).hardlink_to(a))
    else:
        place.hardlink_to(source.path)
    with contextlib.ExitStack() as stack:
        if options.update and source.kind == "tickets":
            stack.enter_context(_with_own_columns(options.columns, folder))
        if options.update and is_articles and source.is_loose:
            stack.enter_context(_as_part(place, folder))
        report = run_import(place, folder, options)
    # A chart is named by its path from the knowledge base, of which the owner knows only the end.
    start = f"{UPLOADS}/{name}/"
    report.errors = {path.partition(start)[2] or path: why for path, why in report.errors.items()}
    # This proves that it loads, and caches the fit for the bot.
    fixes = Helpdesk.load(folder).knowledge.recommendations
    return Draft(folder, report, [fixes[id].title for id in report.recommendations], based_on)


def _name(source: Source, record: Ledger, *, is_articles: bool) -> str:
    """The name under which the knowledge base remembers this upload.

    An import withdraws whatever an earlier upload of the same name had and this one lacks. So two
    unrelated uploads must not share a name.
    """
    if source.path.is_file():
        return source.path.name
    files = files_in(source.path)
    if source.is_loose:
        return LOOSE if is_articles else f"charts-{cache.digest(*files)[:8]}"
    known = {site.location: set(map(_page, site.articles)) for site in record.sites}
    for location in record.flowcharts.locations:
        charts = (c.file for c in record.flowcharts.charts if c.file.startswith(f"{location}/"))
        known.setdefault(location, set()).update(posixpath.relpath(c, location) for c in charts)
    names = (source.path.name + f"-{number}" * (number > 1) for number in itertools.count(1))
    return next(
        name for name in names if not (pages := known.get(_location(name))) or pages & files.keys()
    )


@contextlib.contextmanager
def _with_own_columns(chosen: Columns, folder: Path) -> Iterator[None]:
    """The owner has seen this export's columns, so an earlier one's must not fill the gaps."""
    record = Ledger.read(folder)
    asked = record.columns.ask
    _save(replace(record, columns=Columns(ask=tuple(c for c in asked if c in chosen.ask))), folder)
    yield
    record = Ledger.read(folder)
    _save(replace(record, columns=replace(record.columns, ask=asked)), folder)


@contextlib.contextmanager
def _as_part(place: Path, folder: Path) -> Iterator[None]:
    """Loose articles update those of the same name, and the rest of their site is left alone.

    For the import, the site is split into what was uploaded again and what was not.
    """
    record, here = Ledger.read(folder), _location(LOOSE)
    names = [name for name in files_in(place) if name.lower().endswith(PAGE_SUFFIXES)]
    if not any(site.location == here for site in record.sites):
        record.sites.append(Site(here))
    loose = next(site for site in record.sites if site.location == here)
    site = next((s for s in (loose, *record.sites) if _paths(s).keys() >= {*names}), loose)
    pages = {name: _paths(site).get(name, name) for name in names}
    files = files_in(place)
    for name, page in pages.items():
        (place / page).parent.mkdir(parents=True, exist_ok=True)
        files[name].rename(place / page)
    again = [key for key in site.articles if _page(key) in pages.values()]
    part = replace(site, location=here, articles={key: site.articles.pop(key) for key in again})
    # Of two sites in one place, the first is taken.
    position = record.sites.index(site)
    _save(replace(record, sites=[part, *record.sites]), folder)
    yield
    record = Ledger.read(folder)
    part, *sites = record.sites
    site = sites[position]
    sites[position] = replace(part, location=site.location, articles=site.articles | part.articles)
    _save(replace(record, sites=[site for site in sites if site.articles]), folder)


def _paths(site: Site) -> dict[str, str]:
    """Each page's path by its file's name, where no other page has that name."""
    pages = sorted(set(map(_page, site.articles)), key=posixpath.basename)
    named = ((name, [*same]) for name, same in itertools.groupby(pages, posixpath.basename))
    return {name: same[0] for name, same in named if len(same) == 1}


def _page(key: str) -> str:
    return key if key.lower().endswith(PAGE_SUFFIXES) else key.rpartition("#")[0] or key


def _location(name: str) -> str:
    return f"../{UPLOADS}/{name}"


def _save(record: Ledger, folder: Path) -> None:
    (folder / ledger.FILE).write_text(record.text(), "utf-8")
