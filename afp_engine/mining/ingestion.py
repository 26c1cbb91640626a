"""The steps that a first import and an update share: from a file to labelled tickets."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, cast

from afp_engine import progress
from afp_engine.errors import InputError
from afp_engine.knowledge import Question, Settings
from afp_engine.knowledge.ledger import Columns
from afp_engine.knowledge.writing import new_id
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.language.people import People
from afp_engine.mining import fixes
from afp_engine.mining.labels import readable
from afp_engine.mining.questions.discovery import Discovery
from afp_engine.mining.questions.tickets import MinedTicket, with_transcripts
from afp_engine.mining.questions.wording import Wordings
from afp_engine.mining.report import Finding
from afp_engine.mining.sources import columns
from afp_engine.mining.sources.exports import read_export
from afp_engine.mining.sources.tickets import read_tickets, without_duplicates
from afp_engine.mining.terms import noun, option

MAX_LABELS = 2_000
# How many threads are read to see how words are used, which tells names from ordinary words.
THREADS_READ = 500
# A label column with this many different values holds sentences, not labels.
MOSTLY_DISTINCT, MANY_LABELS = 0.5, 100


class Earlier(NamedTuple):
    """What a knowledge base holds before an update."""

    fingerprints: Collection[str] = ()
    labels: Collection[str] = ()
    fixes: Mapping[str, str] = {}
    """Texts that describe a fix → its label."""
    questions: Mapping[str, Question] = {}
    retired: Collection[str] = ()
    """The ids of questions that the owner has deleted, withdrawn, renamed or merged."""


class Ingestion:
    def __init__(self, source: Path, wanted: Columns, settings: Settings) -> None:
        progress.report(f"Reading {source.name}")
        self.export = read_export(source, columns.header_names(wanted))
        self.columns = columns.recognise(self.export, wanted)
        self.notes = columns.notes(self.export, wanted, self.columns)
        self.is_clustered = self.columns.label is None
        self._check_labels()
        self.matcher = ZeroShotMatcher(settings, len(self.export.rows))
        self.dropped = Counter[str]()
        self._tickets = with_transcripts(read_tickets(self.export, self.columns, self.dropped))
        self._settings = settings
        self.found: dict[str, Question] = {}
        """The new questions that agents ask, once the tickets are labelled."""
        self.asked = Counter[str]()
        """In how many threads each is asked, counting those that are dropped."""
        self.unusable: list[Finding] = []
        """What agents ask that the bot cannot."""
        self._titles: dict[str, str] = {}

    @cached_property
    def people(self) -> People:
        texts = [f"{t.description}\n{t.resolution}" for t in self._tickets]
        texts += [m.body for t in self._tickets[-THREADS_READ:] for m in t.messages[1:]]
        return People(columns.people(self.export), texts, self.matcher)

    @cached_property
    def wordings(self) -> Wordings:
        return Wordings(self._tickets, self.people, self.matcher)

    def labelled(self, earlier: Earlier, *, min_tickets: int) -> list[MinedTicket]:
        """The new and distinct tickets, each with its label and the answers in its thread."""
        tickets = [t for t in self._tickets if not t.is_among(earlier.fingerprints)]
        self.dropped["imported before"] = len(self._tickets) - len(tickets)
        unplaced = tickets if self.is_clustered else []
        if unplaced and earlier.fixes:
            unplaced = fixes.label_as_before(tickets, earlier.fixes, self.matcher)
        fixes.label_by_resolution(unplaced, self.matcher, self.people)
        tickets = cast(list[MinedTicket], without_duplicates(tickets, self.dropped))
        if any(t.transcript.exchanges or t.transcript.requests for t in tickets):
            discovery = Discovery(
                self.matcher, self._settings, self.wordings, earlier.questions, earlier.retired
            )
            self.found, self.unusable = discovery.run(tickets), discovery.unusable
            self.asked.update(id for ticket in tickets for id in ticket.asked)
            # The questions were grouped using rough fixes. Now cluster the fixes again, using the
            # answers.
            fixes.label_by_resolution(unplaced, self.matcher, self.people)
        self.dropped.update(
            "no instruction that the customer confirmed"
            if ticket.messages and not ticket.resolution
            else "resolution describes no fix"
            for ticket in tickets
            if not ticket.label
        )
        known = {*earlier.labels, *earlier.fixes.values()}
        return self._common([ticket for ticket in tickets if ticket.label], min_tickets, known)

    def _common(
        self, tickets: list[MinedTicket], min_tickets: int, known: Collection[str]
    ) -> list[MinedTicket]:
        """Without rare labels, unless they are `known` already."""
        sizes = Counter(ticket.label for ticket in tickets)
        # A cluster of one note is an anecdote, so drop it, unless the export has few clusters at
        # all.
        least = max(min_tickets, 2 if self.is_clustered and len(sizes) > MANY_LABELS / 4 else 1)
        common = {label for label, size in sizes.most_common(MAX_LABELS) if size >= least}
        kept = [ticket for ticket in tickets if ticket.label in common or ticket.label in known]
        kind = "resolution" if self.is_clustered else "label"
        self.dropped[f"{kind} shared by fewer than {least} tickets"] = len(tickets) - len(kept)
        return kept

    def title(self, label: str) -> str:
        if not self.is_clustered:
            return readable(label)
        if label not in self._titles:
            tickets = [ticket for ticket in self._tickets if ticket.label == label]
            taken = self._titles.values()
            title = fixes.title_by_steps(self.wordings.steps(tickets))
            if not title or title in taken:
                title = fixes.title_by_problem(tickets, taken, self.matcher, self.people)
            self._titles[label] = title
        return self._titles[label]

    def new_id(self, label: str, taken: Collection[str]) -> str:
        """An id for a label's fix.

        Users can see ids in buttons, so a resolution's words are not used.
        """
        return new_id(self.title(label) if self.is_clustered else label, taken)

    def recommendations(
        self, tickets: Sequence[MinedTicket], ids: Mapping[str, str]
    ) -> dict[str, Any]:
        """Entries for the labels in `ids`."""
        by_label: dict[str, list[MinedTicket]] = {}
        for ticket in tickets:
            by_label.setdefault(ticket.label, []).append(ticket)
        is_team = columns.names_a_team(self.columns)
        return {
            ids[label]: fixes.draft(
                self.title(label),
                by_label[label],
                self.matcher,
                self.people,
                is_team=is_team,
                steps=self.wordings.steps(by_label[label]),
            )
            for label in progress.track(list(ids), "Drafting recommendations")
        }

    def _check_labels(self) -> None:
        values = self.export.values(self.columns.label or "")
        distinct = len({*values})
        if distinct > min(MAX_LABELS, max(MANY_LABELS, MOSTLY_DISTINCT * len(values))):
            raise InputError(
                f"column '{self.columns.label}' has {distinct:,} different values in {len(values):,} "
                f"rows, which is too many for {noun('label')}s",
                f"Name another with {option('label')}; or, if it holds notes, name it with "
                f"{option('resolution')}.",
                file=self.export.path,
            )
