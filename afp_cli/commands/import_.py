import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from afp_cli.options import DEFAULT_KB, Json
from afp_cli.output import show, show_json, showing_progress

if TYPE_CHECKING:
    from afp_engine.mining.report import Finding, Report


def _column(help: str) -> Any:
    return typer.Option(
        metavar="COLUMN", help=help, rich_help_panel="Columns, if they are not recognised"
    )


def import_(
    source: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE|FOLDER]",
            help="A ticket export, a knowledge export, a folder of articles, or flowcharts.",
        ),
    ] = None,
    out: Annotated[
        Path, typer.Option("--out", "--kb", metavar="DIR", help="The knowledge base's folder.")
    ] = DEFAULT_KB,
    update: Annotated[
        bool,
        typer.Option(
            "--update",
            help="Add new tickets, follow changed articles, and answer newly written questions.",
        ),
    ] = False,
    base_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where the articles are published, for their links."),
    ] = None,
    restricted: Annotated[
        bool | None,
        typer.Option(
            "--restricted/--no-restricted",
            help="Import articles that are for agents only too.",
            show_default=False,
        ),
    ] = None,
    charts: Annotated[
        bool | None,
        typer.Option(
            "--charts/--articles",
            help="What to take from a folder that has both flowcharts and articles.",
            show_default=False,
        ),
    ] = None,
    ask: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Make a question of this column. May be repeated."),
    ] = None,
    questions: Annotated[
        int, typer.Option(min=0, max=1000, help="The most questions to learn from threads.")
    ] = 60,
    min_tickets: Annotated[
        int, typer.Option(min=1, help="Leave out labels with fewer tickets.")
    ] = 1,
    as_json: Json = False,
    text: Annotated[str | None, _column("The subject, or the whole message.")] = None,
    body: Annotated[str | None, _column("The rest of the message.")] = None,
    label: Annotated[str | None, _column("The topic, team or fix.")] = None,
    resolution: Annotated[
        str | None, _column("Notes on what fixed it; clustered unless there is a --label.")
    ] = None,
) -> None:
    """Turn a ticket export or help articles into a knowledge base."""
    import msgspec

    from afp_engine import InputError

    if source is None and not update:
        raise InputError("there is nothing to import", "Name a file or a folder, or use --update.")
    with showing_progress():
        from afp_engine.knowledge.ledger import Columns
        from afp_engine.mining.dispatch import Options, run_import

        options = Options(
            update=update,
            columns=Columns(text, body, label, resolution, tuple(ask or ())),
            most_questions=questions,
            min_tickets=min_tickets,
            base_url=base_url,
            restricted=restricted,
            charts=charts,
        )
        report = run_import(source, out, options)
    if as_json:
        show_json(msgspec.to_builtins(report))
    else:
        show(summary(report, out))


def summary(report: Report, out: Path) -> str:
    from afp_engine.mining import summary as wording

    parts = [
        wording.intake(report),
        wording.written(report, str(out)),
        _findings(report) or wording.questions(report),
        wording.accuracy(report),
        [*report.notes, f"Try it: afp chat --kb {shlex.quote(str(out))}"],
    ]
    return "\n\n".join("\n".join(part) for part in parts if part)


def _findings(report: Report) -> list[str]:
    """Every question that was kept, and the commonest of the others."""
    from afp_engine.mining import summary as wording

    def lines(findings: list[Finding]) -> list[str]:
        rows = map(wording.finding, findings)
        return [f"  {asked:>6}  {gain:>5}  {ask}" for asked, gain, ask in rows]

    if not report.findings:
        return []
    kept, left = map(lines, wording.kept_and_left_out(report))
    return [
        wording.FINDINGS,
        *["Kept, for you to reword in questions.yml:", *kept] * bool(kept),
        *["Left out:", *wording.some(left)] * bool(left),
    ]
