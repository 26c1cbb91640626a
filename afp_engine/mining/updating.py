"""Adds to a knowledge base: new tickets, and answers to newly written questions."""

from collections import Counter
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from afp_engine.errors import InputError
from afp_engine.knowledge import NO, YES, KnowledgeBase, Value, ledger, scarcity
from afp_engine.knowledge.base import find_cases
from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.ledger import Columns
from afp_engine.knowledge.questions import PROBABLY, fold
from afp_engine.knowledge.scarcity import ENOUGH_CASES
from afp_engine.knowledge.writing import replace_file, with_changes, with_entries
from afp_engine.knowledge.yaml_editing import content_of
from afp_engine.language.exact.keywords import KeywordReader
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.mining.ingestion import Earlier, Ingestion
from afp_engine.mining.questions import selection
from afp_engine.mining.questions.imputation import answers_from
from afp_engine.mining.questions.tickets import MinedTicket
from afp_engine.mining.report import Finding, Report
from afp_engine.mining.sheet import open_sheet
from afp_engine.mining.sources.tickets import Ticket, fingerprint
from afp_engine.mining.terms import either

# Of a fix's text, as much as is compared with a resolution.
DESCRIBED_CHARACTERS = 200


def update(
    folder: Path, source: Path | None, wanted: Columns, *, min_tickets: int, most_questions: int = 0
) -> Report:
    """Adds new tickets and answers.

    It changes nothing that is there, and restores nothing that was deleted.
    """
    run = _Update(KnowledgeBase.read(folder), most_questions)
    if source:
        run.add_tickets(source, wanted, min_tickets)
    run.impute_answers()
    run.save()
    return run.report


def add_rows(
    folder: Path, source: Path, columns: Columns, *, min_tickets: int, most_questions: int
) -> Report:
    """Like `update`, for a file that `afp sync` wrote.

    It leaves the remembered columns of exports alone.
    """
    run = _Update(KnowledgeBase.read(folder), most_questions)
    run.ingest(source, columns, min_tickets)
    run.impute_answers()
    run.save()
    return run.report


class _Update:
    def __init__(self, knowledge: KnowledgeBase, most_questions: int) -> None:
        self._knowledge, self._folder = knowledge, knowledge.folder
        self._record, self.report = ledger.Ledger.read(self._folder), Report()
        path = find_cases(self._folder)
        self._cases = knowledge.read_cases(*filter(None, [path]))
        self._sheet = open_sheet(path or self._folder / "cases.csv")
        self._descriptions = list(self._cases.descriptions)
        self._fixes: dict[str, Any] = {}
        self._questions: dict[str, Any] = {}
        self._most_questions = most_questions
        self._threads: set[int] = set()
        """The new rows whose descriptions were read along with their threads."""
        self._silences: dict[str, str] = {}

    def add_tickets(self, source: Path, wanted: Columns, min_tickets: int) -> None:
        record, before = self._record, asdict(self._record.columns)
        if set(map(fold, wanted.ask)) - set(map(fold, record.columns.ask)):
            raise InputError(
                either(
                    "--ask cannot add a column to stored cases", "stored cases cannot gain a column"
                ),
                either("Import into a new folder.", "Untick it, or replace the knowledge base."),
            )
        columns = Columns(
            **before
            | {name: given for name, given in asdict(wanted).items() if given and name != "ask"}
        )
        record.columns = self.ingest(source, columns, min_tickets)

    def ingest(self, source: Path, columns: Columns, min_tickets: int) -> Columns:
        """Returns the columns as they were found."""
        record, ingestion = self._record, Ingestion(source, columns, self._knowledge.settings)
        stored = [fingerprint(text.removeprefix("'")) for text in self._descriptions]
        recorded = {mark for marks in record.tickets.values() for mark in marks}
        # Where a ticket was recorded with its thread, another with the same opening is not a
        # duplicate.
        seen = recorded | {*stored} - {mark.partition("-")[0] for mark in recorded}
        tickets = ingestion.labelled(self._earlier(seen), min_tickets=min_tickets)
        fix_of = dict(
            zip(stored, (self._cases.recommendations[y] for y in self._cases.labels), strict=True)
        )
        sizes = Counter(ticket.label for ticket in tickets)
        findings = self._mine(ingestion, tickets)
        ids = {label: self._fix_for(label, fix_of, ingestion) for label in sizes}
        new = {
            label: id
            for label, id in ids.items()
            if id and id not in self._knowledge.recommendations
        }
        self._fixes = ingestion.recommendations(tickets, new)
        ingestion.dropped["recommendation was removed"] = sum(
            sizes[label] for label in sizes if not ids[label]
        )
        descriptions = ingestion.people.anonymise([ticket.description for ticket in tickets])
        for ticket, description in zip(tickets, descriptions, strict=True):
            if id := ids[ticket.label]:
                if ticket.messages:
                    self._threads.add(len(self._descriptions))
                answers = ticket.facts | self._column_answers(ticket)
                self._sheet.add(id, description, answers, ticket.initial)
                self._descriptions.append(description)
                record.tickets.setdefault(ticket.label, []).append(ticket.fingerprint)
        self.report = Report(
            read=len(ingestion.export.rows),
            dropped=dict(+ingestion.dropped),
            columns=ingestion.columns,
            cases=len(self._descriptions) - len(self._cases),
            recommendations=list(self._fixes),
            rare={label: sizes[label] for label in new if sizes[label] < ENOUGH_CASES},
            questions={id: entry["ask"] for id, entry in self._questions.items()},
            findings=findings,
            notes=list(dict.fromkeys(self.report.notes)),
        )
        return ingestion.columns

    def impute_answers(self) -> None:
        """Reads answers from descriptions: all for a new question, and otherwise the new ones."""
        knowledge, stored = self._knowledge, len(self._cases)
        answered, matcher = (
            scarcity.thin_questions(knowledge.questions, self._cases),
            ZeroShotMatcher(knowledge.settings),
        )
        # One pass finds every question's keywords.
        keywords = KeywordReader(knowledge.questions.values())
        for row, text in enumerate(self._descriptions[stored:], stored):
            for id, answer in keywords.answers(text).items():
                self._sheet.put(row, id, answer)
        filled = set(map(knowledge.question_id, self._record.questions.values()))
        for id, question in knowledge.questions.items():
            is_new = answered.get(id) == 0
            is_filled = id in filled or question.next
            if is_filled or (question.keywords and not is_new):
                continue
            first = 0 if is_new else stored
            unread = [
                "" if row in self._threads else text
                for row, text in enumerate(self._descriptions[first:], first)
            ]
            found = answers_from(unread, question, matcher)
            for row, value in found.items():
                self._sheet.put(first + row, id, value)
            if is_new and self._descriptions:
                self.report.filled[id] = len(found)
            if is_new and found and question.is_yes_no:
                # People mention what is unusual, so silence suggests the answer that is mentioned
                # less.
                usual = min((NO, YES), key=list(found.values()).count)
                if question.unrecorded != usual:
                    self._silences[id] = usual

    def save(self) -> None:
        """In an order that leaves a valid knowledge base after each file."""
        texts = {}
        if self._fixes:
            path = self._folder / "recommendations.yml"
            texts[path] = with_entries(path, self._fixes)
        if self._questions:
            path = self._folder / "questions.yml"
            texts[path] = with_entries(path, self._questions)
        for id, usual in self._silences.items():
            path = self._folder / "questions.yml"
            try:
                text = texts.get(path) or read_text(path)
                if "unrecorded" not in content_of(path, text)["questions"][id]:
                    text = with_changes(path, text, {id: {"unrecorded": PROBABLY + usual}})
                texts[path] = text
            except InputError:
                self.report.notes.append(f"Add `unrecorded: {PROBABLY}{usual}` to question '{id}'.")
        if self.report.cases or any(self.report.filled.values()):
            texts[self._sheet.path] = self._sheet.text()
        if self.report.cases or self._fixes:
            texts[self._folder / ledger.FILE] = self._record.text()
        for path, text in texts.items():
            replace_file(path, text)

    def _earlier(self, fingerprints: set[str]) -> Earlier:
        knowledge, record = self._knowledge, self._record
        described = {
            text: fix.id
            for fix in knowledge.recommendations.values()
            for text in (fix.title, fix.text[:DESCRIBED_CHARACTERS])
            if text and not (fix.withdrawn or fix.is_topic)
        }
        return Earlier(
            fingerprints,
            record.fixes,
            described | {label: label for label in record.tickets},
            knowledge.questions,
            {*record.written, *knowledge.questions_by_any_id} - knowledge.questions.keys(),
        )

    def _mine(self, ingestion: Ingestion, tickets: list[MinedTicket]) -> list[Finding]:
        """Mines only the threads of new fixes, so that rejected questions do not return."""
        knowledge, record = self._knowledge, self._record
        fresh = [ticket for ticket in tickets if ticket.label not in record.tickets]
        mined, findings = selection.select(
            ingestion.found, ingestion.asked, fresh, ingestion.matcher, self._most_questions
        )
        selection.complete_cases(tickets, knowledge.questions | mined, knowledge.settings)
        self._questions = {id: selection.as_entry(question) for id, question in mined.items()}
        record.written += mined
        return [*findings, *ingestion.unusable]

    def _fix_for(self, label: str, fix_of: dict[str, str], ingestion: Ingestion) -> str | None:
        """A label's fix.

        If that was renamed without `formerly`, its old tickets show which fix it is now.
        """
        fixes, record = self._knowledge.fixes_by_any_id, self._record
        earlier = next((old for old in record.fixes if fold(old) == fold(label)), None)
        if earlier is None:
            named = (
                fix.id for id, fix in fixes.items() if fold(label) in (fold(id), fold(fix.title))
            )
            record.fixes[label] = next(named, None) or ingestion.new_id(
                label, {*fixes, *record.fixes.values()}
            )
            return record.fixes[label]
        if record.fixes[earlier] in fixes:
            return fixes[record.fixes[earlier]].id
        marks = (mark.partition("-")[0] for mark in record.tickets.get(earlier, ()))
        moved = Counter(fix_of[mark] for mark in marks if mark in fix_of)
        return moved.most_common(1)[0][0] if moved else None

    def _column_answers(self, ticket: Ticket) -> dict[str, Value]:
        answers = {}
        for column, value in ticket.answers.items():
            id = self._knowledge.question_id(self._record.questions.get(column, ""))
            if question := self._knowledge.questions.get(id):
                try:
                    answers[question.id] = question.parse(value)
                except InputError:
                    self.report.notes.append(
                        f"Question '{question.id}' has no answer '{value}', so it was left empty."
                    )
        return answers
