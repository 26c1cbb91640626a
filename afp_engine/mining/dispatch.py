"""Tells what kind of source a file or a folder is, and runs the import for that kind."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from afp_engine.errors import InputError
from afp_engine.knowledge.ledger import Columns
from afp_engine.mining.report import Report

type Kind = Literal["tickets", "articles", "charts"]


class Options(Struct, frozen=True, kw_only=True):
    update: bool = False
    """Add to the knowledge base that is there."""
    columns: Columns = Columns()
    most_questions: int = 60
    min_tickets: int = 1
    base_url: str | None = None
    restricted: bool | None = None
    charts: bool | None = None
    """Whether to take a folder's flowcharts or its articles. None goes by what it mostly holds."""

    @property
    def has_article_options(self) -> bool:
        return self.base_url is not None or self.restricted is not None


def kind_of(source: Path, folder: Path, options: Options) -> Kind:
    """`folder` is the knowledge base's, which remembers how a source was read before."""
    from afp_engine.mining.flowcharts.sources import holds_charts
    from afp_engine.mining.sources.knowledge_exports import holds_articles

    is_for_articles = options.has_article_options or options.charts is False
    if options.charts or (not is_for_articles and holds_charts(source, folder)):
        return "charts"
    if source.is_dir() or (options.columns == Columns() and holds_articles(source)):
        return "articles"
    return "tickets"


def run_import(source: Path | None, folder: Path, options: Options) -> Report:
    """Without a source, it only answers newly written questions.

    Each kind's code is imported when it is needed, since together they take seconds to load.
    """
    kind = source and kind_of(source, folder, options)
    if source and kind == "charts":
        from afp_engine.mining.from_flowcharts import import_charts, update_charts

        return (update_charts if options.update else import_charts)(source, folder)
    if source and kind == "articles":
        from afp_engine.mining.from_articles import import_articles, update_articles

        run = update_articles if options.update else import_articles
        return run(source, folder, base_url=options.base_url, restricted=options.restricted)
    if options.has_article_options:
        raise InputError(
            "--base-url and --restricted are for articles",
            "Name a folder of them, or a knowledge export.",
        )
    limits = {"most_questions": options.most_questions, "min_tickets": options.min_tickets}
    if options.update or source is None:
        from afp_engine.mining.updating import update

        return update(folder, source, options.columns, **limits)
    from afp_engine.mining.from_tickets import import_tickets

    return import_tickets(source, folder, options.columns, **limits)
