"""The working copy of one turn, which each part of the dialogue changes and adds remarks to."""

from msgspec.structs import replace

from afp_engine.dialogue.replies import Replies
from afp_engine.dialogue.revision import forget, revise
from afp_engine.dialogue.state import State
from afp_engine.dialogue.ticketing import KnownTicket, Ticketing
from afp_engine.inference.probe import Probe
from afp_engine.messages import Reading, Reply, TicketUpdate


class Turn:
    def __init__(
        self, replies: Replies, state: State, reading: Reading, ticketing: Ticketing
    ) -> None:
        self.replies, self.knowledge, self.say = replies, replies.knowledge, replies.say
        self.reading, self.ticketing = reading, ticketing
        self.before, self.state = state, replace(state, misses=0)
        self.remarks: list[str] = []
        """Sentences that are said before the prompt that ends the turn."""
        self.updates: list[TicketUpdate] = []

    @property
    def probe(self) -> Probe:
        return self.state.probe(self.replies.model)

    @property
    def ticket(self) -> KnownTicket | None:
        """This problem's ticket, if it can still be added to."""
        ticket = self.ticketing.find(self.state.ticket)
        return ticket if ticket and ticket.takes_updates else None

    @property
    def asked(self) -> tuple[str, ...]:
        return self.state.pending.questions if self.state.pending else ()

    @property
    def said(self) -> str:
        """All that the user has told of the problem."""
        facts = self.replies.phrasing.facts(self.state.facts)
        return f"{self.state.opening} {facts}"

    def remark(self, key: str, **values: object) -> None:
        self.remarks.append(self.say(key, **values))

    def update(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def take_facts(self, reading: Reading | None = None) -> None:
        earlier = self.state.attempts
        # Once the user is into the next problem, "it still fails" is about that one.
        if self.reading.facts and self.state.solved is self.before.solved:
            self.update(solved=None)
        self.state, noted, corrected, dropped = revise(
            self.state, reading or self.reading, self.knowledge
        )
        # A flowchart's question can resemble words about another problem, so drop a volunteered
        # answer that is off the path which the user is on.
        charts = self.replies.model.charts
        for id in [id for id in noted if id in charts.questions and id not in self.asked]:
            if charts.is_stray(id, self.probe.walk):
                self.state = forget(self.state, id, self.knowledge.questions)
                del noted[id]
        for key, facts in (("corrected", corrected), ("noted", noted)):
            if facts:
                self.remark(key, facts=self.replies.phrasing.facts(facts))
        if dropped:
            self.remark("reconsidered")
        new = [attempt for attempt in self.state.attempts if attempt not in earlier]
        for key, attempts in (
            ("tried_before", [attempt.text for attempt in new if attempt.fix]),
            ("tried_other", [attempt.text for attempt in new if not attempt.fix]),
        ):
            if attempts:
                self.remark(key, attempts="”, “".join(attempts))

    def repeat(self, *, with_person: bool = False, in_full: bool = False) -> Reply:
        """Shows the pending prompt again."""
        pending, replies = self.state.pending, self.replies
        if pending is None and self.state.no_fix == "told":
            return replies.no_fix()
        if pending is None:
            is_said = self.remarks and (self.state.is_handed_off or self.state.ticket)
            return Reply("message", "" if is_said else self.say("welcome"))
        if pending.kind == "feedback" and not in_full:
            return replies.view(pending).again()
        reply = replies.prompt(pending, self.probe, self.said)
        if with_person and not pending.is_for_ticket and replies.person not in reply.options:
            return replace(reply, options=(*reply.options, replies.person))
        return reply
