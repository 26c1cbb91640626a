"""An import's report in words, a part at a time. An indented line is an item of a list."""

from textwrap import shorten

from afp_engine.dialogue.phrasing import counted
from afp_engine.knowledge.scarcity import ENOUGH_CASES
from afp_engine.mining.report import Finding, Report
from afp_engine.mining.terms import either, noun

QUESTIONS_SHOWN, NAMES_SHOWN = 10, 20
FINDINGS = (
    "What agents asked: in how many threads, and what an answer tells about the fix, in bits."
)


def intake(report: Report) -> list[str]:
    lines = [f"Read {counted(report.read, report.unit)}."] * bool(report.read)
    if columns := report.columns:
        roles = {
            "text": columns.text,
            "body": columns.body,
            "label": columns.label,
            "resolution": columns.resolution,
        }
        lines.append(
            "Columns: "
            + ", ".join(f"{noun(role)} “{name}”" for role, name in roles.items() if name)
            + "."
        )
        lines += [
            f"There is no {noun('label')} column, so fixes were found by clustering the resolutions."
        ] * (not columns.label)
    lines += [f"  {number:>7,} dropped: {reason}" for reason, number in report.dropped.items()]
    lines += some([f"Could not read {name}: {why}" for name, why in report.errors.items()])
    if report.split:
        problems = counted(sum(report.split.values()), "separate problem")
        lines.append(f"Split {counted(len(report.split), 'page')} into {problems}.")
    return lines


def written(report: Report, place: str) -> list[str]:
    fixes, asks = len(report.recommendations), len(report.questions)
    parts = [
        (report.cases, counted(report.cases, "case")),
        (fixes, either(counted(fixes, "recommendation"), f"{fixes:,} fix{'es' * (fixes != 1)}")),
        (asks, counted(asks, "question")),
    ]
    added = ", ".join(part for size, part in parts if size)
    nothing = f"No new cases or {either('recommendations', 'fixes')} for {place}."
    lines = [f"Wrote {added} to {place}." if added else nothing]
    unit = "article" if report.unit == "article" else "item"
    followed = {
        "Updated": report.changed,
        "Followed the renaming of": report.renamed,
        "Withdrew": report.withdrawn,
        "Brought back": report.restored,
    }
    lines += [
        f"{verb} {counted(len(ids), unit)}: {shorten(', '.join(ids), 200, placeholder=' …')}"
        for verb, ids in followed.items()
        if ids
    ]
    lines += some(
        [
            f"Kept your {' and '.join(fields)} of '{id}', which the source has changed too."
            for id, fields in report.conflicts.items()
        ]
    )
    if report.rare:
        lines.append(
            f"Kept {counted(len(report.rare), noun('label'))} with under {ENOUGH_CASES} tickets, "
            f"which lean on their titles{either(' (--min-tickets drops them)', '')}: "
            f"{shorten(', '.join(report.rare), 200, placeholder=' …')}"
        )
    lines += [
        f"Question '{id}' is answered by {counted(n, 'description')}."
        for id, n in report.filled.items()
    ]
    return lines


def questions(report: Report) -> list[str]:
    asks = [f"  {ask}" for ask in list(report.questions.values())[:QUESTIONS_SHOWN]]
    return ["The first questions:", *asks] * bool(asks)


def kept_and_left_out(report: Report) -> tuple[list[Finding], list[Finding]]:
    """The kept findings, and those left out with the most often asked first."""
    left = sorted((f for f in report.findings if not f.is_kept), key=lambda f: -f.asked)
    return [f for f in report.findings if f.is_kept], left


def finding(found: Finding) -> tuple[str, str, str]:
    """Its threads, its gain, and the question."""
    gain = "–" if found.gain is None else f"{found.gain:.2f}"
    return f"{found.asked:,}", gain, found.ask + f" ({found.reason})" * bool(found.reason)


def accuracy(report: Report) -> list[str]:
    lines = ["Too few tickets to hold any out, so accuracy is not measured."] * bool(
        report.cases and report.questions
    )
    if trial := report.accuracy:
        lines = [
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
    return lines


def some(lines: list[str]) -> list[str]:
    more = len(lines) - NAMES_SHOWN
    return lines[:NAMES_SHOWN] + [f"… and {more:,} more{either(', which --json lists', '')}."] * (
        more > 0
    )
