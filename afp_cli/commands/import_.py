import shlex
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated, Any

import typer

from afp_cli.options import DEFAULT_KB, Json
from afp_cli.output import count, show, show_json, showing_progress

if TYPE_CHECKING:
    from afp_engine.mining.report import Finding, Report

QUESTIONS_SHOWN, NAMES_SHOWN = 10, 20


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
        from afp_engine.mining.flowcharts.sources import holds_charts
        from afp_engine.mining.sources.knowledge_exports import holds_articles

        columns = Columns(text, body, label, resolution, tuple(ask or ()))
        is_for_articles = base_url is not None or restricted is not None or charts is False
        if source and (charts or (not is_for_articles and holds_charts(source, out))):
            from afp_engine.mining.from_flowcharts import import_charts, update_charts

            report = (update_charts if update else import_charts)(source, out)
        elif source and (source.is_dir() or (columns == Columns() and holds_articles(source))):
            from afp_engine.mining import from_articles

            run = from_articles.update_articles if update else from_articles.import_articles
            report = run(source, out, base_url=base_url, restricted=restricted)
        elif base_url is not None or restricted is not None:
            raise InputError(
                "--base-url and --restricted are for articles",
                "Name a folder of them, or a knowledge export.",
            )
        elif update or source is None:
            from afp_engine.mining import updating

            report = updating.update(
                out, source, columns, min_tickets=min_tickets, most_questions=questions
            )
        else:
            from afp_engine.mining import from_tickets

            report = from_tickets.import_tickets(
                source, out, columns, most_questions=questions, min_tickets=min_tickets
            )
    if as_json:
        show_json(msgspec.to_builtins(report))
    else:
        show(summary(report, out))


def summary(report: Report, out: Path) -> str:
    return "\n\n".join(filter(None, ["\n".join(part) for part in _parts(report, out)]))


def _some(lines: list[str]) -> list[str]:
    more = len(lines) - NAMES_SHOWN
    return lines[:NAMES_SHOWN] + [f"… and {more:,} more, which --json lists."] * (more > 0)


def _findings(report: Report) -> list[str]:
    """Every question that was kept, and the commonest of the others."""

    def lines(findings: list[Finding]) -> list[str]:
        return [
            f"  {f.asked:>6,}  {'–' if f.gain is None else f'{f.gain:.2f}':>5}  {f.ask}"
            + f" ({f.reason})" * bool(f.reason)
            for f in findings
        ]

    if not report.findings:
        return []
    kept = lines([f for f in report.findings if f.is_kept])
    left = _some(
        lines(sorted((f for f in report.findings if not f.is_kept), key=lambda f: -f.asked))
    )
    return [
        "What agents asked: in how many threads, and what an answer tells about the fix, in bits.",
        *["Kept, for you to reword in questions.yml:", *kept] * bool(kept),
        *["Left out:", *left] * bool(left),
    ]


def _parts(report: Report, out: Path) -> list[list[str]]:
    from afp_engine.knowledge.scarcity import ENOUGH_CASES

    intake = [f"Read {count(report.read, report.unit)}."] * bool(report.read)
    if columns := report.columns:
        roles = {
            "text": columns.text,
            "body": columns.body,
            "label": columns.label,
            "resolution": columns.resolution,
        }
        intake.append(
            "Columns: "
            + ", ".join(f"{role} “{name}”" for role, name in roles.items() if name)
            + "."
        )
        intake += [
            "There is no label column, so fixes were found by clustering the resolutions."
        ] * (not columns.label)
    intake += [f"  {number:>7,} dropped: {reason}" for reason, number in report.dropped.items()]
    intake += _some([f"Could not read {name}: {why}" for name, why in report.errors.items()])
    if report.split:
        problems = count(sum(report.split.values()), "separate problem")
        intake.append(f"Split {count(len(report.split), 'page')} into {problems}.")

    sizes = {
        "case": report.cases,
        "recommendation": len(report.recommendations),
        "question": len(report.questions),
    }
    added = ", ".join(count(size, noun) for noun, size in sizes.items() if size)
    written = [
        f"Wrote {added} to {out}." if added else f"No new cases or recommendations for {out}."
    ]
    noun = "article" if report.unit == "article" else "item"
    followed = {
        "Updated": report.changed,
        "Followed the renaming of": report.renamed,
        "Withdrew": report.withdrawn,
        "Brought back": report.restored,
    }
    written += [
        f"{verb} {count(len(ids), noun)}: {shorten(', '.join(ids), 200, placeholder=' …')}"
        for verb, ids in followed.items()
        if ids
    ]
    written += _some(
        [
            f"Kept your {' and '.join(fields)} of '{id}', which the source has changed too."
            for id, fields in report.conflicts.items()
        ]
    )
    if report.rare:
        written.append(
            f"Kept {count(len(report.rare), 'label')} with under {ENOUGH_CASES} tickets, which lean on their "
            f"titles (--min-tickets drops them): {shorten(', '.join(report.rare), 200, placeholder=' …')}"
        )
    written += [
        f"Question '{id}' is answered by {count(n, 'description')}."
        for id, n in report.filled.items()
    ]
    asks = [f"  {ask}" for ask in list(report.questions.values())[:QUESTIONS_SHOWN]]
    questions = _findings(report) or ["The first questions:", *asks] * bool(asks)

    measured = ["Too few tickets to hold any out, so accuracy is not measured."] * bool(
        report.cases and report.questions
    )
    if trial := report.accuracy:
        measured = [
            f"On {trial.tickets:,} held-out tickets"
            + ", whose users know four in five of their own answers" * bool(trial.turns)
            + ":",
            f"  {trial.first_guess:6.1%} right from the opening line alone",
            *[f"  {trial.after_questions:6.1%} after {trial.turns:.1f} questions on average"]
            * bool(trial.turns),
            *[f"  {trial.with_shortlist:6.1%} counting the whole shortlist"]
            * (trial.with_shortlist > trial.after_questions),
            f"  {trial.clarified:6.1%} got a question or a shortlist",
        ]
    following = [*report.notes, f"Try it: afp chat --kb {shlex.quote(str(out))}"]
    return [
        intake,
        written,
        questions,
        measured,
        following,
    ]
