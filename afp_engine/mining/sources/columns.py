"""Which of an export's columns hold what."""

import re
from collections.abc import Iterable
from itertools import chain

from afp_engine.errors import InputError, quoted, suggest
from afp_engine.knowledge.ledger import Columns
from afp_engine.knowledge.questions import fold
from afp_engine.mining.sources import label_choice
from afp_engine.mining.sources.comments.embedded import holds_comments
from afp_engine.mining.sources.comments.message_rows import shared_ids
from afp_engine.mining.sources.exports import Export
from afp_engine.mining.sources.headings import TRANSLATIONS, heading
from afp_engine.mining.terms import either, noun, option
from afp_engine.text.lang.en import comment_fields, headings

MAX_ANSWERS = 30
OTHERS_NAMED = 4
DISPLAY_VALUES = "Export again with display values (in ServiceNow, sysparm_display_value=true)."
_ID = re.compile(r"[^\s@]*\d[^\s@]*[^\s@\d][^\s@]*|\d+")


def names_a_team(columns: Columns) -> bool:
    return heading(columns.label or "") in headings.TEAM


def header_names(wanted: Columns) -> tuple[str, ...]:
    """The column names by which the header row is recognised."""
    english = headings.TEXT + headings.BODY
    return (
        *filter(None, [wanted.text, wanted.body, wanted.label]),
        *english,
        *(name for known in english for name in TRANSLATIONS.get(known, ())),
        *comment_fields.BODY_HEADERS,
        headings.VIEW_SUBJECT,
    )


def recognise(export: Export, wanted: Columns) -> Columns:
    named = [
        _named(export, name) for name in (wanted.text, wanted.body, wanted.label, wanted.resolution)
    ]
    ask = tuple(dict.fromkeys(str(_named(export, name)) for name in wanted.ask))
    taken = {*named}

    def find(names: Iterable[str]) -> list[str]:
        free = [c for c in export.columns if c not in taken and c != export.comments_column]
        return [c for name in names for c in free if heading(c) == name]

    def claim(given: str | None, candidates: Iterable[str]) -> str | None:
        taken.add(column := given or next(iter(candidates), None))
        return column

    text = claim(named[0], find(headings.TEXT + headings.BODY))
    if text is None and export.comments_column:
        raise InputError(
            "no public message is known to be a customer's, so no ticket has an opening",
            "Give each message's writer as 'customer' or 'agent', or name a column with "
            f"{option('text')}.",
            file=export.path,
        )
    if text is None:
        raise _missing(export, "no column holds the problem's text", "text")
    body = claim(
        named[1],
        find(headings.BODY + (headings.TEXT_OR_BODY if heading(text) in headings.TEXT else ())),
    )
    notes = (c for c in find(headings.RESOLUTION) if not label_choice.is_stock(export, c))
    resolution = claim(named[3], notes)
    label = named[2]
    # Asking for a resolution column and no label is asking for clusters.
    if not (label or wanted.resolution):
        ranked = _ranked_labels(export, Columns(text, body, None, resolution, ask))
        # A column without a label's heading is used only if there are no resolutions to cluster.
        if any(map(label_choice.is_named_as_label, ranked)) or not resolution:
            label = next(iter(ranked), None)
    # Without a label, the fix is looked for in the dialogue, if enough of it is known to be public.
    if not resolution and (label or not _has_dialogues(export)):
        resolution = export.comments_column
    if not (label or resolution or any(export.comments)):
        raise _unlabelled(export)
    columns = Columns(text, body, label, resolution, ask)
    for column in ask:
        if reason := _why_not_askable(export, columns, column):
            raise InputError(
                f"column {quoted(column)} cannot become a question: {reason}",
                either("Leave it out of --ask.", "Untick it."),
                file=export.path,
            )
    return columns


def notes(export: Export, wanted: Columns, columns: Columns) -> list[str]:
    """What was guessed about the label, for the owner to check. `columns` are as recognised."""
    if wanted.label or wanted.resolution:
        return []
    others = [c for c in _ranked_labels(export, columns) if c != columns.label][:OTHERS_NAMED]
    listed = ", ".join(f"“{column}”" for column in others)
    said, label, choice = [], noun("label"), option("label")
    if others and columns.label:
        said.append(f"The {label} “{columns.label}” is a guess. {choice} could also name {listed}.")
    elif others:
        said.append(f"No column was taken for the {label}, but {choice} could name {listed}.")
    elif columns.label and not label_choice.is_named_as_label(columns.label):
        said.append(f"The {label} “{columns.label}” is a guess, made because the text predicts it.")
    if layout := shared_ids(export.columns, export.rows):
        said.append(
            f"Rows share a “{layout.ticket}”, but each was taken for a ticket. If they are "
            "messages, export who wrote each too."
        )
    if ids := _references(export):
        said.append(f"“{ids}” holds ids, so it is not the {label}. {DISPLAY_VALUES}")
    return said


def askable(export: Export, columns: Columns) -> list[str]:
    """What --ask could turn into questions."""
    return [
        column
        for column in export.columns
        if column not in columns.ask
        and heading(column) not in headings.TOPIC + headings.KIND + headings.TEXT + headings.BODY
        and not (headings.NOT_THE_USERS.search(heading(column)) or holds_comments(column))
        and not _why_not_askable(export, columns, column)
        and len({*export.values(column)}) < len(export.values(column))
        and not label_choice.holds_numbers(export, column)
        and not label_choice.holds_references(export, column)
    ]


def people(export: Export) -> set[str]:
    """The values of every column that names a person, and the writers of comments."""
    listed = (export.values(c) for c in export.columns if headings.PEOPLE.search(heading(c)))
    writers = (c.author for comments in export.comments for c in comments if c.role != "machine")
    # Leave out account ids, which are not names.
    return {name for names in chain(listed, writers) for name in names if not _ID.fullmatch(name)}


def _why_not_askable(export: Export, columns: Columns, column: str) -> str | None:
    if column in (columns.text, columns.body, columns.label, columns.resolution):
        return "it has another use here"
    if headings.AT_CLOSING.search(heading(column)) or heading(column) in headings.TEAM[:-1]:
        return "it is filled in as the ticket is worked on or closed, so a user would not know it"
    if headings.PEOPLE.search(heading(column)):
        return "it names people"
    if not 2 <= (distinct := len({*map(fold, {*export.values(column)})})) <= MAX_ANSWERS:
        return f"it has {distinct:,} different values, and a question takes from 2 to {MAX_ANSWERS}"
    return None


def _named(export: Export, name: str | None) -> str | None:
    found = next((column for column in export.columns if name and fold(column) == fold(name)), None)
    if name and found is None:
        raise InputError(
            f"there is no column {quoted(name)}, or it is empty",
            suggest(name, export.columns),
            file=export.path,
        )
    return found


def _has_dialogues(export: Export) -> bool:
    written = [[c.private for c in said if c.role == "agent"] for said in export.comments]
    return 2 * sum(False in flags for flags in written) >= sum(None in flags for flags in written)


def _ranked_labels(export: Export, columns: Columns) -> list[str]:
    texts = [column for column in (columns.text, columns.body) if column]
    taken = {*texts, columns.resolution, *columns.ask, export.comments_column}
    return label_choice.ranked_labels(
        export, texts, taken | {*filter(holds_comments, export.columns)}
    )


def _references(export: Export) -> str | None:
    """A column that has a label's heading but holds records' ids, to mention in the error."""
    named = filter(label_choice.is_named_as_label, export.columns)
    return next((c for c in named if label_choice.holds_references(export, c)), None)


def _unlabelled(export: Export) -> InputError:
    if ids := _references(export):
        cause = f"column {quoted(ids)} holds ids, which would tell users nothing"
        return InputError(cause, DISPLAY_VALUES, file=export.path)
    named = filter(label_choice.is_named_as_label, export.columns)
    if stock := next((c for c in named if label_choice.is_stock(export, c)), None):
        others = [
            quoted(c)
            for c in export.columns
            if label_choice.might_be_topic(export, c) and not label_choice.is_stock(export, c)
        ]
        such = f", such as {' or '.join(others[:OTHERS_NAMED])}" * bool(others)
        return InputError(
            f"no column says what the problem was: {quoted(stock)} holds only kinds of ticket, "
            f"such as {quoted(export.values(stock)[0])}",
            "Export the request type, category, components, labels or comments too. "
            f"Or name a column with {option('label')} or {option('resolution')}{such}.",
            file=export.path,
        )
    return _missing(
        export, f"no column holds a {noun('label')} or a resolution", "label", "resolution"
    )


def _missing(export: Export, cause: str, *roles: str) -> InputError:
    options = " or ".join(map(option, roles))
    return InputError(
        cause, f"Name it with {options}. {suggest('', export.columns)}", file=export.path
    )
