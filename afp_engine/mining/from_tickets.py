"""A ticket export → a new knowledge base."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from afp_engine.errors import InputError
from afp_engine.helpdesk import Helpdesk
from afp_engine.knowledge import KnowledgeBase, Question, Settings, ledger
from afp_engine.knowledge.ledger import Columns
from afp_engine.knowledge.questions import CASE_COLUMNS
from afp_engine.knowledge.scarcity import ENOUGH_CASES
from afp_engine.knowledge.writing import new_id
from afp_engine.mining import holdout, writing
from afp_engine.mining.ingestion import Earlier, Ingestion
from afp_engine.mining.labels import is_code
from afp_engine.mining.questions import areas, generation, selection, tuning
from afp_engine.mining.questions.tickets import MinedTicket
from afp_engine.mining.report import Accuracy, Report
from afp_engine.mining.sheet import Sheet
from afp_engine.mining.sources.columns import askable, names_a_team
from afp_engine.mining.terms import either, noun, option

# Whether the questions help is decided on this many held-out conversations, if there are that many.
ENOUGH_TO_DECIDE = 80
# The accuracy that each question turn must bring.
TURN_COST = 0.01
AREA = "problem_area"


def import_tickets(
    source: Path, out: Path, wanted: Columns, *, most_questions: int, min_tickets: int
) -> Report:
    with writing.new_folder(out) as folder:
        ingestion = Ingestion(source, wanted, Settings())
        tickets = ingestion.labelled(Earlier(), min_tickets=min_tickets)
        sizes = Counter(ticket.label for ticket in tickets)
        if len(sizes) < 2:
            reasons = ", ".join(
                f"{count:,} {reason}" for reason, count in ingestion.dropped.items() if count
            )
            raise InputError(
                f"fewer than two {noun('label')}s are left to choose between (dropped: {reasons or 'none'})",
                f"Name another column with {option('label')}.",
                file=source,
            )
        record = ledger.Ledger(ingestion.columns)
        for label, _ in sizes.most_common():
            record.fixes[label] = ingestion.new_id(label, record.fixes.values())

        draft = _Draft(folder, ingestion, tickets, record)
        writing.write_recommendations(folder, ingestion.recommendations(tickets, record.fixes))
        mined, findings = selection.select(
            ingestion.found, ingestion.asked, tickets, ingestion.matcher, most_questions
        )

        # First without the agents' questions, to see what they add.
        knowledge = draft.write({})
        folds = holdout.folds(knowledge, enough=ENOUGH_TO_DECIDE if mined else 1)
        recognisable = _are_topics(ingestion.columns, sizes) and not ingestion.is_clustered
        is_tuned = recognisable and folds
        threshold = (
            holdout.choose_threshold(knowledge, folds[0]) if is_tuned else Settings().threshold
        )
        writing.write_settings(folder, recognisable=recognisable, threshold=threshold)
        accuracy = holdout.evaluate(KnowledgeBase.read(folder), folds)
        if mined:
            writing.write_thread_settings(folder, tuning.settings_for(tickets, mined))
            area = new_id(AREA, {*ingestion.found, *record.questions.values()})
            mined = areas.with_area(area, mined, tickets, ingestion.wordings, ingestion.matcher)
            selection.complete_cases(tickets, mined, Settings())
            asking = holdout.evaluate(draft.write(mined), folds)
            if not (asking and accuracy) or _worth(asking) > _worth(accuracy):
                accuracy = asking
            else:
                writing.write_settings(folder, recognisable=recognisable, threshold=threshold)
                draft.write({})
                findings = selection.left_out(findings, "did not pay in held-out conversations")
        knowledge = KnowledgeBase.read(folder)
        # Fitted now, so that the first chat does not wait.
        _ = Helpdesk(knowledge).reader.openings
    findings += ingestion.unusable
    why_none = selection.why_none(findings, tickets, len(ingestion.export.rows))
    return Report(
        read=len(ingestion.export.rows),
        dropped=dict(+ingestion.dropped),
        columns=ingestion.columns,
        cases=len(tickets),
        recommendations=list(record.fixes.values()),
        rare={label: size for label, size in sizes.items() if size < ENOUGH_CASES},
        questions={id: question.ask for id, question in knowledge.questions.items()},
        findings=findings,
        accuracy=accuracy,
        notes=[*why_none, *_advice(ingestion, knowledge)],
    )


class _Draft:
    """The questions, cases and ledger of a new knowledge base."""

    def __init__(
        self,
        folder: Path,
        ingestion: Ingestion,
        tickets: Sequence[MinedTicket],
        record: ledger.Ledger,
    ) -> None:
        self._folder, self._tickets, self._record = folder, tickets, record
        self._descriptions = ingestion.people.anonymise([ticket.description for ticket in tickets])
        self._columns: dict[str, Any] = {}
        for column in record.columns.ask:
            values = Counter(t.answers[column] for t in tickets if column in t.answers)
            if len(values) > 1:
                id = new_id(column, {*self._columns, *ingestion.found, *CASE_COLUMNS})
                record.questions[column] = id
                self._columns[id] = generation.column(column, [v for v, _ in values.most_common()])
        for ticket in tickets:
            record.tickets.setdefault(ticket.label, []).append(ticket.fingerprint)

    def write(self, mined: Mapping[str, Question]) -> KnowledgeBase:
        """With these questions, and those of the columns."""
        record, sheet = self._record, Sheet(self._folder / "cases.csv")
        entries = {id: selection.as_entry(question) for id, question in mined.items()}
        writing.write_questions(self._folder, entries | self._columns)
        record.written = [*entries, *self._columns]
        sheet.add_columns(record.written)
        for ticket, description in zip(self._tickets, self._descriptions, strict=True):
            answers = {id: answer for id, answer in ticket.facts.items() if id in mined}
            answers |= {
                record.questions[c]: a for c, a in ticket.answers.items() if c in record.questions
            }
            initial = [id for id in ticket.initial if id in mined]
            sheet.add(record.fixes[ticket.label], description, answers, initial)
        sheet.path.write_bytes(sheet.text().encode())
        (self._folder / ledger.FILE).write_text(record.text(), "utf-8")
        return KnowledgeBase.read(self._folder)


def _worth(accuracy: Accuracy) -> float:
    """Accuracy minus the cost of the turns. Without questions the bot may offer nothing, so its
    first guess counts.
    """
    return max(accuracy.after_questions, accuracy.first_guess) - TURN_COST * accuracy.turns


def _are_topics(columns: Columns, sizes: Counter[str]) -> bool:
    """Whether users would recognise the labels.

    They can pick "Card arrival", but not a team or a code.
    """
    return not names_a_team(columns) and sum(map(is_code, sizes)) < len(sizes) / 2


def _advice(ingestion: Ingestion, knowledge: KnowledgeBase) -> list[str]:
    notes, fixes = [*ingestion.notes], knowledge.recommendations.values()
    plural = either("recommendations", "fixes")
    if topics := sum(fix.is_topic for fix in fixes):
        advice = either(
            "Write each `text` in recommendations.yml. Users never see the drafts in `notes`.",
            "Once you accept, you can go through their drafts.",
        )
        notes.append(
            f"{topics:,} of the {plural} have no steps yet, so users who confirm one go to a "
            f"person. {advice}"
        )
    if any(fix.escalate for fix in fixes):
        notes.append(
            f"The {noun('label')}s are teams, so the bot files a ticket. Give them titles that "
            "users understand."
        )
    if columns := askable(ingestion.export, ingestion.columns):
        notes.append(
            f"If users would know them, {either('--ask', '“Ask users”')} makes questions of these "
            f"columns: {', '.join(columns)}."
        )
    if steps := sum(bool(fix.text) for fix in fixes):
        advice = either(
            "`text`, which users see. Read them in recommendations.yml before you serve the bot.",
            "steps, which users will see. You can reword them once you accept.",
        )
        notes.append(f"{steps:,} of the {plural} have an agent's instruction as their {advice}")
    return notes
