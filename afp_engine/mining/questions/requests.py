"""Agents' requests for logs, screenshots and the like. They are counted, and never asked."""

from collections.abc import Sequence

from afp_engine.mining.questions.tickets import MinedTicket
from afp_engine.mining.questions.wording import Wordings
from afp_engine.mining.report import Finding
from afp_engine.text.lang.en import agent_talk

REASON = "takes an attachment or a long reply"


def count(tickets: Sequence[MinedTicket], wordings: Wordings) -> list[Finding]:
    """One finding for each kind of material."""
    findings = []
    for kind, pattern in agent_talk.ASKS_FOR_MATERIAL.items():
        by_thread = [[*filter(pattern.search, t.transcript.requests)] for t in tickets]
        if texts := [own[0] for own in by_thread if own]:
            ask = wordings.for_report(texts)
            findings.append(Finding(kind, ask, len(texts), None, is_kept=False, reason=REASON))
    return findings
