"""Keeps the mined questions that help to find the fix, and completes them and their cases."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from afp_engine import progress
from afp_engine.knowledge import NO, YES, Question, Settings
from afp_engine.knowledge.questions import PROBABLY, UNKNOWN
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.linear import Array
from afp_engine.mining.questions import gains, prerequisites
from afp_engine.mining.questions.discovery import start_of
from afp_engine.mining.questions.replies import read_openings
from afp_engine.mining.questions.tickets import MinedTicket
from afp_engine.mining.questions.wording import MIN_THREADS
from afp_engine.mining.report import Finding
from afp_engine.mining.terms import either, noun
from afp_engine.text.lang.en import agent_talk

MIN_BITS = 0.02
# With fewer held-out answers than this, a loss may be one misreading.
MIN_TRIALS = 4
MAX_TESTED, MAX_OPENINGS_READ = 2_000, 200
# A question only confirms a fix if it came last in this share of that fix's threads.
CONFIRMING = 0.66


def select(
    found: Mapping[str, Question],
    asked: Mapping[str, int],
    tickets: Sequence[MinedTicket],
    matcher: ZeroShotMatcher,
    most: int,
) -> tuple[dict[str, Question], list[Finding]]:
    """The questions to keep, and a finding for every question, both sorted by total gain."""
    if not (found and tickets):
        return {}, []
    progress.report("Trying questions")
    questions = {id: _with_default(question, tickets) for id, question in found.items()}
    tested = _sample(len(tickets), MAX_TESTED)
    openings = matcher.vectors([start_of(tickets[row].description) for row in tested])
    findings = []
    for id, (bits, error, trials) in gains.measure(questions, tickets, tested, openings).items():
        given = [(t.label, t.asked[id]) for t in tickets if id in t.asked]
        answered = [(label, answer) for label, answer in given if answer is not None]
        is_measured = trials >= MIN_TRIALS or bits >= MIN_BITS
        # With too few threads to test it, keep a question whose answers differ between fixes.
        varies = len({answer for _, answer in answered}) > 1 and len(dict(answered)) > 1
        if not (varies or questions[id].unrecorded is not None):
            is_few = len(answered) < MIN_THREADS
            reason = "too few answers in threads with a fix" if is_few else "tells no fixes apart"
        else:
            reason = "gains too little" * (bits < (max(MIN_BITS, error) if is_measured else 0))
        gain = round(bits, 2) + 0.0 if is_measured else None
        findings.append(Finding(id, found[id].ask, asked[id], gain, not reason, reason))
    findings.sort(
        key=lambda f: (not f.is_kept, -f.asked * ((f.gain or MIN_BITS) if f.is_kept else 1))
    )
    findings[most:] = left_out(findings[most:], "over the limit" + either(" of --questions", ""))
    kept = {f.id: questions[f.id] for f in findings if f.is_kept}
    for id, requires in prerequisites.infer(kept, tickets).items():
        # Agents' order does not prove that the earlier answer is needed, so ask after "I don't
        # know" too.
        waived = () if agent_talk.REFERS_BACK.search(kept[id].ask) else tuple(requires)
        kept[id] = replace(kept[id], requires=requires, waived=waived)
    return kept, findings


def left_out(findings: Sequence[Finding], reason: str) -> list[Finding]:
    return [replace(f, is_kept=False, reason=f.reason or reason) for f in findings]


def why_none(findings: Sequence[Finding], tickets: Sequence[MinedTicket], read: int) -> list[str]:
    """A note for the owner, if agents asked questions and none was kept."""
    if not findings or any(finding.is_kept for finding in findings):
        return []
    testable = sum(bool(ticket.transcript.exchanges) for ticket in tickets)
    note = (
        "No question was kept, for the reasons beside them. A question must tell fixes apart in "
        f"held-out threads: {len(tickets):,} of the {read:,} threads have a fix, and {testable:,} "
        "of those a question that a user could answer in a chat."
    )
    advice = (
        f" Export a {noun('label')} or a resolution too, or write the questions "
        f"{either('in questions.yml', 'under “Knowledge”')}."
    )
    return [note + advice * (2 * len(tickets) < read)]


def complete_cases(
    tickets: Sequence[MinedTicket], questions: Mapping[str, Question], settings: Settings
) -> None:
    """Leaves only the answers to these questions, and adds what openings volunteer."""
    threads = [ticket for ticket in tickets if ticket.messages]
    for ticket in threads:
        ticket.asked = {id: answer for id, answer in ticket.asked.items() if id in questions}
    if questions and threads:
        read = [threads[row] for row in _sample(len(threads), MAX_OPENINGS_READ)]
        found = read_openings([ticket.description for ticket in read], questions, settings)
        for ticket, facts in zip(read, found, strict=True):
            ticket.volunteered = {
                id: answer for id, answer in facts.items() if _applies(questions[id], ticket)
            }


def as_entry(question: Question) -> dict[str, Any]:
    """For questions.yml."""
    requires = {
        id: (*answers, UNKNOWN) if id in question.waived else answers
        for id, answers in question.requires.items()
    }
    entry = {
        "ask": question.ask,
        "answers": question.statements or (() if question.is_yes_no else question.answers),
        "unit": question.unit,
        "requires": {id: a if a[1:] else a[0] for id, a in requires.items()},
        "help": question.help,
        # Spelled out, because the file that it is added to may have another default.
        "unrecorded": PROBABLY + question.unrecorded if question.unrecorded else "unknown",
    }
    return {key: value for key, value in entry.items() if value}


def _applies(question: Question, ticket: MinedTicket) -> bool:
    """Whether the thread meets the question's prerequisites.

    If not, an answer in its opening was misread.
    """
    return all(ticket.asked.get(id) in (None, *wanted) for id, wanted in question.requires.items())


def _with_default(question: Question, tickets: Sequence[MinedTicket]) -> Question:
    """Agents ask some questions only to confirm a fix, and so always hear the same answer. Users
    with other fixes would probably give the other one.
    """
    asking = [ticket for ticket in tickets if question.id in ticket.asked]
    answers = {ticket.asked[question.id] for ticket in asking} - {None}
    fixes = {ticket.label for ticket in asking}
    if not (question.is_yes_no and len(answers) == len(fixes) == 1):
        return question
    last = sum(next(reversed(ticket.asked)) == question.id for ticket in asking)
    if last < CONFIRMING * sum(ticket.label in fixes for ticket in tickets):
        return question
    return replace(question, unrecorded=NO if YES in answers else YES, is_unrecorded_weak=True)


def _sample(count: int, most: int) -> Array:
    return np.sort(np.random.default_rng(0).permutation(count)[:most])
