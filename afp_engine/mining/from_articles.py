"""Help articles, in a folder or a knowledge export → a knowledge base with no cases."""

import os
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from afp_engine.errors import InputError, quoted
from afp_engine.helpdesk import Helpdesk
from afp_engine.knowledge import KnowledgeBase, ledger
from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.recommendations import Recommendation, parse_recommendations
from afp_engine.knowledge.writing import replace_file, replace_files, with_changes, with_entries
from afp_engine.mining import writing
from afp_engine.mining.articles.links import PICTURES
from afp_engine.mining.articles.merging.identity import overlap, snapshot
from afp_engine.mining.articles.merging.merge import FOLDER, Merge
from afp_engine.mining.articles.page import RESTRICTED, Source
from afp_engine.mining.articles.titles import settle_titles
from afp_engine.mining.report import Report
from afp_engine.mining.sources.articles import read_folder
from afp_engine.mining.sources.knowledge_exports import read_knowledge_export
from afp_engine.mining.terms import either

THRESHOLD = 0.75
"""How sure the bot has to be to offer one article outright."""
_RESTRICTED_FIELD = "“Include articles that are for agents only”"
_PICTURE = re.compile(rf"{PICTURES}/[\w-]*-[\da-f]{{8}}\.\w+")


def import_articles(
    location: Path, out: Path, *, base_url: str | None = None, restricted: bool | None = None
) -> Report:
    with writing.new_folder(out) as folder:
        site = _with_options(ledger.Site(_relative(location, out)), base_url, restricted)
        source, record = _read(location, site), ledger.Ledger(sites=[site])
        _require_articles(source, location)
        merge = Merge(folder, {}, record, site)
        merge.run(source, location, withdraw=True)
        replace_files(folder, merge.files, sync=False)
        writing.write_articles(folder, merge.entries)
        writing.write_settings(folder, recognisable=True, threshold=THRESHOLD)
        (folder / ledger.FILE).write_text(record.text(), "utf-8")
        _build_index(folder)
    return _report(merge, source, site)


def update_articles(
    location: Path, folder: Path, *, base_url: str | None = None, restricted: bool | None = None
) -> Report:
    """Options that are not given are as they last were for this source."""
    fixes, record = KnowledgeBase.read(folder).recommendations, ledger.Ledger.read(folder)
    if location.resolve() == folder.resolve() or _is_within(location, folder / FOLDER):
        raise InputError(
            "these are the knowledge base's own copies", "Name their source.", file=location
        )
    site, source, is_whole = _find_site(record, location, folder, base_url, restricted)
    if not site.articles:
        _require_articles(source, location)
    # A copy of the old ledger that shares its article objects with `record`, so that it gets their
    # `withdrawn` marks and no other change.
    before = replace(
        record,
        fixes=dict(record.fixes),
        sites=[replace(each, articles=dict(each.articles)) for each in record.sites],
    )
    merge = Merge(folder, fixes, record, site)
    merge.run(source, location, withdraw=is_whole)
    path = folder / "recommendations.yml"
    text = _recommendations(path, merge)
    # In an order that leaves a valid knowledge base after each file.
    replace_files(folder, merge.files)
    if merge.report.withdrawn:
        replace_file(folder / ledger.FILE, before.text())
    if merge.changes or merge.entries:
        replace_file(path, text)
    replace_file(folder / ledger.FILE, record.text())
    _remove_unused_pictures(folder, fixes, merge)
    _build_index(folder)
    report = _report(merge, source, site)
    report.notes += ["This is only a part of what was imported, so the rest was left as it is."] * (
        not is_whole
    )
    return report


def _find_site(
    record: ledger.Ledger,
    location: Path,
    folder: Path,
    base_url: str | None,
    restricted: bool | None,
) -> tuple[ledger.Site, Source, bool]:
    """The site that this source updates, its articles, and whether they are all of the site."""
    here = _relative(location, folder)
    if site := next((site for site in record.sites if site.location == here), None):
        return site, _read(location, _with_options(site, base_url, restricted)), True
    new = _with_options(ledger.Site(here), base_url, restricted)
    source = _read(location, new)
    found = {article.key: snapshot(article) for article in source.articles}
    for site in record.sites:
        earlier, is_export = folder / site.location, location.is_file()
        shared = overlap(site, found, by_number=is_export)
        size = sum(not article.missing for article in site.articles.values())
        is_whole = shared > size / 2 or (shared == size / 2 and not earlier.exists())
        # An export may hold only the articles that have changed.
        is_part = is_export and shared >= len(found) / 2
        if shared and (is_whole or is_part) and not _is_within(location, earlier):
            _with_options(site, base_url, restricted)
            if (site.base_url, site.restricted) != (new.base_url, new.restricted):
                source = _read(location, site)
            site.location = here if is_whole else site.location
            return site, source, is_whole
    record.sites.append(new)
    return new, source, True


def _with_options(site: ledger.Site, base_url: str | None, restricted: bool | None) -> ledger.Site:
    if base_url and not re.fullmatch(r"https?://[\w.-]+(:\d+)?([/?]\S*)?", base_url):
        raise InputError(
            f"{either('--base-url ', '')}{quoted(base_url)} is not a web address",
            "Write it like https://help.example.com/docs.",
        )
    site.base_url = site.base_url if base_url is None else base_url
    site.restricted = site.restricted if restricted is None else restricted
    return site


def _read(location: Path, site: ledger.Site) -> Source:
    read = read_folder if location.is_dir() else read_knowledge_export
    source = read(location, site.base_url, restricted=site.restricted)
    settle_titles(source)
    return source


def _require_articles(source: Source, location: Path) -> None:
    if not source.articles:
        reasons = ", ".join(f"{number:,} {reason}" for reason, number in source.dropped.items())
        errors = (f"{name}: {message}" for name, message in source.errors.items())
        hint = "Check that the source holds the articles' bodies."
        if RESTRICTED in source.dropped:
            hint = either("Add --restricted.", f"Tick {_RESTRICTED_FIELD}.")
        raise InputError(
            f"there is no article to import ({reasons})", next(errors, hint), file=location
        )


def _recommendations(path: Path, merge: Merge) -> str:
    """The file's new text, which is known to load."""
    text = with_changes(path, read_text(path), merge.changes)
    if merge.entries:
        text = with_entries(path, merge.entries, text)
    parse_recommendations(path, text)
    return text


def _remove_unused_pictures(
    folder: Path, fixes: Mapping[str, Recommendation], merge: Merge
) -> None:
    texts = [fix.markdown for fix in fixes.values() if fix.article not in merge.replaced]
    texts += [read_text(folder / file) for file in merge.files if file.endswith(".md")]
    used = {name for text in texts for name in _PICTURE.findall(text)}
    for file, text in merge.replaced.items():
        for name in {*_PICTURE.findall(text)} - used:
            (folder / file).parent.joinpath(name).unlink(missing_ok=True)


def _build_index(folder: Path) -> None:
    _ = Helpdesk.load(folder).reader.openings


def _report(merge: Merge, source: Source, site: ledger.Site) -> Report:
    notes = []
    if source.lost_pictures:
        notes.append(
            f"Left out {source.lost_pictures:,} of the pictures, as missing, too large, "
            "or not PNG, JPEG, GIF or WebP."
        )
    if not site.base_url and not any(article.url for article in source.articles):
        how = either("add --update --base-url URL", "go back and give the site's address")
        notes.append(f"To link each article to its page, {how}.")
    if RESTRICTED in source.dropped:
        how = either("add --restricted", f"go back and tick {_RESTRICTED_FIELD}")
        notes.append(f"If all of the bot's users may read the articles for agents, {how}.")
    return replace(
        merge.report,
        read=source.read,
        dropped=dict(source.dropped),
        recommendations=list(merge.entries),
        split=dict(Counter(article.page for article in source.articles if article.anchor)),
        skipped=source.skipped,
        errors=source.errors,
        notes=notes,
    )


def _relative(location: Path, folder: Path) -> str:
    return os.path.relpath(location.resolve(), folder.resolve())


def _is_within(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())
