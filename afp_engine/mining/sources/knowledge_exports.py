"""The articles in an export of ServiceNow Knowledge or Zendesk's Help Center."""

import contextlib
import re
from collections.abc import Iterator
from datetime import date
from html import escape
from itertools import islice
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit

from afp_engine import progress
from afp_engine.articles.markdown import is_web_address
from afp_engine.errors import InputError
from afp_engine.knowledge.questions import fold
from afp_engine.mining.articles import links
from afp_engine.mining.articles.assembly import articles_of
from afp_engine.mining.articles.html.cleaning import clean
from afp_engine.mining.articles.html.tree import level_of, remove, slug, text_of
from afp_engine.mining.articles.markdown.rendering import render
from afp_engine.mining.articles.page import DRAFT, RESTRICTED, Page, Skipped, Source
from afp_engine.mining.sources import exports
from afp_engine.mining.sources.cells import cell_text
from afp_engine.mining.sources.site_folder import MAX_FILES
from afp_engine.text.lang.en import help_sites
from afp_engine.text.markup import parse_html

type Row = dict[str, str]

OLDER = "older version or translation"
ROWS_SAMPLED = 20
_NUMBER = re.compile(r"KB\d+", re.IGNORECASE)
_SYS_ID = re.compile(r"[\da-f]{32}|\d+")
_HTML = re.compile(r"</(?:p|div|li|h\d|td|a|span|strong|b|pre)>|<(?:br|p|img)\b", re.IGNORECASE)


def holds_articles(path: Path) -> bool:
    """Whether a file is a knowledge export.

    An unreadable file is not, and the ticket reader reports it.
    """
    if path.suffix.lower() not in exports.TABLE_SUFFIXES + exports.JSON_SUFFIXES:
        return False
    rows: list[Row] = []
    with contextlib.suppress(InputError):
        rows.extend(islice(_rows(path), ROWS_SAMPLED))
    return any(_get(row, "title") and (_is_servicenow(row) or _is_zendesk(row)) for row in rows)


def read_knowledge_export(path: Path, base_url: str = "", *, restricted: bool = False) -> Source:
    """`restricted` takes the articles that are for agents only too."""
    source, versions = Source(), dict[str, list[Row]]()
    for row in _rows(path):
        source.read += 1
        name = re.sub(r"[^\w-]+", "-", _key(row) or slug(_get(row, "title"))).strip("-")
        versions.setdefault(name or str(source.read), []).append(row)
    if len(versions) > MAX_FILES:
        raise InputError(f"there are over {MAX_FILES:,} articles", "Export a part.", file=path)
    for name, rows in progress.track([*versions.items()], "Reading articles"):
        row = max(rows, key=_precedence)
        source.dropped.update(OLDER if _is_live(r) else DRAFT for r in rows if r is not row)
        try:
            if not _is_live(row):
                raise Skipped(DRAFT)
            if _is_restricted(row) and not restricted:
                raise Skipped(RESTRICTED)
            _add(source, _page(name, row, base_url.rstrip("/")), base_url)
        except Skipped as reason:
            source.skip(name, str(reason))
        except InputError as error:
            source.fail(name, f"{error.cause}. {error.fix}")
        except (ValueError, RecursionError) as error:
            source.fail(name, f"it cannot be converted ({error}).")
    return source


def _add(source: Source, page: Page, base_url: str) -> None:
    def public(address: str) -> str:
        return urljoin(page.url, address) if base_url else ""

    links.resolve_links(page.body, public)
    pictures, lost = links.resolve_pictures(page.body, lambda address: None, public)
    source.articles += articles_of(page, pictures)
    source.lost_pictures += lost


def _rows(path: Path) -> Iterator[Row]:
    if path.suffix.lower() in exports.JSON_SUFFIXES:
        for record in exports.json_records(path):
            lists = ((k, v if isinstance(v, list) else [v]) for k, v in record.items())
            yield {fold(name): ", ".join(map(cell_text, values)) for name, values in lists}
    else:
        for row in exports.table_rows(path, help_sites.EXPORT_COLUMNS["title"]):
            yield {fold(name): cell for name, cell in row.items()}


def _get(row: Row, field: str) -> str:
    return next((row[name] for name in help_sites.EXPORT_COLUMNS[field] if row.get(name)), "")


def _key(row: Row) -> str:
    """A spreadsheet may have made a decimal of an id."""
    return _get(row, "key").removesuffix(".0")


def _is_servicenow(row: Row) -> bool:
    if key := row.get("number"):
        return bool(_NUMBER.match(key)) or "kb knowledge base" in row
    return "short description" in row and not help_sites.SERVICENOW_COLUMNS.isdisjoint(row)


def _is_zendesk(row: Row) -> bool:
    is_marked = not help_sites.ZENDESK_COLUMNS.isdisjoint(row) or "/articles/" in _get(row, "url")
    return is_marked and bool(_get(row, "body"))


def _body(row: Row) -> str:
    if body := _get(row, "body"):
        return _as_html(body)
    return "".join(
        f"<h2>{escape(heading)}</h2>{_as_html(row[name])}"
        for name, heading in help_sites.TEMPLATE_COLUMNS.items()
        if row.get(name)
    )


def _as_html(text: str) -> str:
    """An article's body as HTML. Plain text keeps its line breaks."""
    return text if _HTML.search(text) else render("  \n".join(text.splitlines()))


def _is_live(row: Row) -> bool:
    states = (row.get(name, "") for name in help_sites.STATE_COLUMNS)
    until = re.match(r"\d{4}-\d\d-\d\d", row.get("valid to", ""))
    return not (
        any(map(help_sites.UNPUBLISHED.search, states))
        or any(row.get(name, "").lower() in ("true", "yes", "1") for name in ("draft", "archived"))
        or row.get("active", "").lower() in ("false", "no", "0")
        or (until and until[0] < date.today().isoformat())
    )


def _is_restricted(row: Row) -> bool:
    """An export names a group of readers only by its id, so any group counts as a restriction."""
    readers = (row.get(name, "").strip("[] ") for name in help_sites.READER_COLUMNS)
    return (
        any(
            cell and not any(help_sites.EVERYONE.match(name.strip()) for name in cell.split(","))
            for cell in readers
        )
        or any(help_sites.INTERNAL.search(row.get(n, "")) for n in help_sites.AUDIENCE_COLUMNS)
        or any(row.get(n, "").lower() in ("true", "yes", "1") for n in ("internal", "u internal"))
    )


def _precedence(row: Row) -> tuple[bool, bool, bool, list[int], str]:
    version = _get(row, "version")
    return (
        _is_live(row),
        _get(row, "locale").lower().startswith("en"),
        row.get("latest", "").lower() == "true",
        [] if len(version) == 32 else [int(part) for part in re.findall(r"\d{1,9}", version)],
        row.get("sys updated on") or row.get("updated at") or row.get("updated", ""),
    )


def _page(name: str, row: Row, base_url: str) -> Page:
    title = " ".join(_get(row, "title").split()) or name
    body = parse_html(f"<body>{_body(row)}").find("body")
    clean(body)
    remove(top for top in body[:1] if level_of(top) and slug(text_of(top)) == slug(title))
    values = (row.get(column, "") for column in help_sites.SUMMARY_COLUMNS)
    keywords = [value for value in values if not _SYS_ID.fullmatch(value)]
    return Page(name=name, title=title, body=body, url=_url(row, base_url), keywords=keywords)


def _url(row: Row, base_url: str) -> str:
    key, path = quote(_key(row)), urlsplit(base_url).path
    own = _get(row, "url") if is_web_address(_get(row, "url")) else ""
    if not base_url or not key:
        return own * ("/api/" not in own)
    if base_url.endswith("="):
        return base_url + key
    if _is_servicenow(row):
        # An address with a path is a service portal, which has other links than the instance.
        view = "?id=kb_article_view&" if path else "/kb_view.do?"
        return f"{base_url}{view}{'sysparm_article' if row.get('number') else 'sys_kb_id'}={key}"
    centre = "" if path else f"/hc/{_get(row, 'locale').lower() or 'en-us'}"
    return f"{base_url.removesuffix('/articles')}{centre}/articles/{key}"
