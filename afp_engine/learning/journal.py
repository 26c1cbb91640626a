"""What one turn means for its conversation's outcome. Pure, like the step that it follows."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from afp_engine.dialogue import Dialogue, State
from afp_engine.messages import Place, Reading, Reply
from afp_engine.store.outcomes import Result, Signal, StepKey


class Step(NamedTuple):
    before: State
    reading: Reading
    after: State
    reply: Reply

    @property
    def closes(self) -> bool:
        return self.reply.ending is not None

    @property
    def is_turned_away(self) -> bool:
        return self.reply.is_turned_away

    @property
    def diagnosis(self) -> State:
        """Closing empties the state, so it is then the one before."""
        return self.before if self.closes else self.after

    @property
    def judged_fix(self) -> str | None:
        """The one fix that the user reports on. Turning down a shortlist tries none."""
        before, reply = self.before, self.reply
        pending = (before.solved if reply.is_reopened and before.solved else before).pending
        fixes = self.reading.recommendations or (
            pending.recommendations if pending and pending.kind == "feedback" else ()
        )
        if len(fixes) != 1 or reply.ticket:
            return None
        return fixes[0] if reply.ending == "solved" or fixes[0] in self.after.tried else None

    @property
    def shown_notice(self) -> str | None:
        return _awaited_notice(self.after)

    @property
    def answering_notice(self) -> str | None:
        """The one that the user says is their problem."""
        return _awaited_notice(self.before) if self.reply.ending == "notice" else None

    @property
    def problem(self) -> str:
        """In the user's words, also where it is none that the helpdesk knows."""
        state = self.diagnosis
        if self.is_turned_away and not _declined_notice(self):
            return state.opening or self.reading.text
        return state.opening or (state.unplaced if self.shown_notice else "")

    @property
    def takes_back(self) -> bool:
        """Whether the turn before no longer counts."""
        is_undo = self.reading.act == "undo" and not (self.reading.question or self.reply.ticket)
        return is_undo or self.reply.is_reopened

    def by_problem(self) -> list[Step]:
        """Two, if it ends one problem and takes up another."""
        before, reading, after, reply = self
        goes_on = after.opening or after.evidence or reply.is_turned_away or self.shown_notice
        if not (reply.ending and goes_on):
            return [self]
        closing = Reply("message", reply.text, ending=reply.ending)
        opening = Reading("inform", text=after.unplaced or after.opening)
        return [
            Step(before, reading, State(), closing),
            Step(State(), opening, after, replace(reply, ending=None)),
        ]


class Journal(Struct, frozen=True, omit_defaults=True):
    """The running totals, which are stored with the state."""

    id: str
    turns: int = 0
    questions: int = 0
    offered: tuple[str, ...] = ()
    is_handed_off: bool = False
    is_closed: bool = False
    step: str | None = None
    """The last that was shown, unless it was done."""


class Finding(NamedTuple):
    signal: Signal | None = None
    subject: str | None = None
    confidence: float | None = None


def advance(journal: Journal | None, step: Step, new_id: str) -> Journal | None:
    """None for a turn that belongs to no problem, such as "hello", or "thanks" at the end."""
    before, _, after, reply = step
    keeps_ticket = before.ticket and (after.ticket == before.ticket or step.closes)
    if journal is None or journal.is_closed or (journal.is_handed_off and not keeps_ticket):
        is_handoff = reply.kind == "handoff" and not reply.ticket
        if not (after.opening or after.is_troubleshooting or is_handoff or step.is_turned_away):
            return None
        if journal is None or not step.takes_back:
            journal = Journal(new_id)
    place = _place(after)
    return Journal(
        journal.id,
        journal.turns + 1,
        journal.questions + bool(reply.questions and after.pending != before.pending),
        tuple(dict.fromkeys((*journal.offered, *reply.recommendations))),
        journal.is_handed_off or reply.handoff is not None,
        step.closes,
        step_of(after) or (None if place and place.stage == "finished" else journal.step),
    )


def result(journal: Journal, step: Step) -> Result:
    """How the conversation ends if nothing more is said."""
    if step.reply.ending == "solved" and (step.judged_fix or not journal.is_handed_off):
        return "solved"
    if journal.is_handed_off:
        return "handed_off"
    if step.answering_notice:
        return "by_notice"
    return "not_solved" if step.diagnosis.tried else "abandoned"


def finding(step: Step, dialogue: Dialogue) -> Finding:
    """What the message says about the fix or the question that it replies to."""
    before, reading, after, _ = step
    pending = before.pending
    if at_step := _step_finding(step):
        return at_step
    if (fix := step.judged_fix) and (step.closes or fix not in before.tried):
        stated = None
        if pending and pending.recommendations == (fix,):
            stated = round(dialogue.probe(before).probability(fix), 3)
        return Finding("worked" if step.closes else "failed", fix, stated)
    if step.is_turned_away:
        return Finding("unmatched", _declined_notice(step))
    if pending is None or pending.is_for_ticket or step.reply.ticket or reading.fault:
        return Finding()
    if _declined_notice(step) or step.answering_notice:
        return Finding()
    # A group is counted under its first question.
    asked = next(iter(pending.questions), None)
    if any(fact.question in pending.questions for fact in reading.facts):
        return Finding("answered", asked)
    if reading.act == "dont_know" and pending.question:
        return Finding("dont_know", reading.question or asked)
    describes = (after.opening, after.prior) != (before.opening, before.prior)
    if reading.act in ("inform", "off_topic") and not (
        reading.facts or reading.clicked or reading.attempts or reading.problems or describes
    ):
        return Finding("not_understood", asked)
    return Finding()


def _step_finding(step: Step) -> Finding | None:
    """Being stuck counts once for a step, however much the user then says about it."""
    move, before, after = step.reading.guide, step_of(step.before), step_of(step.after)
    old, new = _place(step.before), _place(step.after)
    if new and new.is_stuck and new != old:
        return Finding("stuck", after)
    if before and move and move.kind == "done" and before != after:
        return Finding("step_done", before)
    return Finding() if (move or step.reading.passage) and not step.judged_fix else None


def left_at(journal: Journal, step: Step) -> str | None:
    """The question or the step that the user got no further than, if nothing more is said."""
    if result(journal, step) == "solved":
        return None
    pending = None if journal.is_handed_off else step.diagnosis.pending
    return next(iter(pending.questions if pending else ()), None) or journal.step


def step_of(state: State) -> str | None:
    """The step that the user is at."""
    if not (state.pending and (place := _place(state)) and (place.is_at_step or place.is_stuck)):
        return None
    return StepKey(state.pending.recommendations[0], place.methods[0], place.step).text


def _place(state: State) -> Place | None:
    return state.pending.place if state.pending else None


def without_words(state: State) -> State:
    """What an outcome keeps of a state for good."""
    return State(
        evidence=state.observations,
        prior=state.prior,
        tried=state.tried,
        novelty=state.novelty,
        shelved=state.shelved and without_words(state.shelved),
    )


def _awaited_notice(state: State) -> str | None:
    return state.pending.notice if state.pending and state.pending.kind == "notice" else None


def _declined_notice(step: Step) -> str | None:
    """The one that the user says is not their problem, or cannot tell."""
    is_no = step.reading.act in ("not_solved", "dont_know")
    return _awaited_notice(step.before) if is_no else None
