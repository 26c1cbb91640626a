"""Everything that a conversation remembers: small, plain JSON, and in terms of ids."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from afp_engine.dialogue import revalidation
from afp_engine.inference.evidence import Observation
from afp_engine.inference.model import Model
from afp_engine.inference.probe import Probe
from afp_engine.knowledge import KnowledgeBase, Value
from afp_engine.messages import Attempt, Context, Prompt, Share

OPENING_CHARACTERS = 500
UNDO_DEPTH = 5
_NOT_FIELDS_OF_A_CHANGE = (
    "evidence",
    "undo",
    "misses",
    "unplaced",
    "contact",
    "given",
    "has_lapsed",
)
_OF_THE_USER = ("singly", "contact", "queue", "given", "overruled")


def as_opening(text: str) -> str:
    return " ".join(text.split())[:OPENING_CHARACTERS]


def _unique(ids: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(ids))


class Change(Struct, omit_defaults=True):
    """The old values of what one turn changed, for "undo". It keeps a stored state small."""

    fields: dict[str, Any] = {}
    evidence: dict[str, Observation | None] = {}


class Stuck(Struct, frozen=True):
    step: str
    """The step in words, and not by number, so that it stays right if the fix is edited."""
    said: str = ""


class State(Struct, omit_defaults=True):
    """All that a conversation remembers. `to_json` and `from_json` store and load it.

    Questions, fixes and notices are given by their ids. `singly`, `contact`, `queue`, `given` and
    `overruled` belong to the user, and last from one problem to the next.

    Parameters
    ----------
    evidence
        The user's answers, by question.
    opening
        The user's description of the problem.
    prior
        The likely fixes' weights, from that description.
    pending
        What the bot last asked.
    tried
        The fixes that are ruled out.
    attempts
        What the user says they had tried, in their words.
    previous
        The question that was answered last.
    confirmed
        The questions that were asked a second time, and so are not asked a third.
    asked
        The turns spent on questions since the last fix was tried.
    misses
        How many messages in a row were not understood.
    singly
        Whether to ask this user one question at a time, because a group did not work.
    ticket
        The reference of this problem's ticket.
    contact
        How to reach the user, as they gave it. Empty if they declined, and None if not asked.
    unplaced
        The last message that fitted nowhere, in case the user wants it passed to a person.
    queue
        The problems that are waiting their turn.
    solved
        The last problem as it stood when it was solved, in case it comes back.
    shelved
        The description and its facts from before the user changed the problem area, in case they
        change it back.
    undo
        What the last few turns changed.
    notices
        The notices that were shown for this problem.
    novelty
        The description's log likelihood ratio for "none of the fixes is right".
    no_fix
        `told` once the user has heard that no fix seems to fit, and `nearest` once they have asked
        for the nearest fixes anyway.
    alarms
        The urgent fixes that went to a person, with "" for a danger that has no fix.
    given
        The answers that the page or the browser supplied, and that are therefore not asked.
    overruled
        The questions of `given` that the user has corrected or removed.
    unrecognised
        Those of `tried` that were only turned down in a shortlist.
    stuck
        The steps that the user could not get past.
    guide
        A hash of the steps of the fix on offer. After an edit, it shows whether the user's place in
        them still holds.
    has_lapsed
        Whether an edit of the knowledge base has removed the pending question or offer.
    """

    evidence: dict[str, Observation] = {}
    opening: str = ""
    prior: dict[str, Share] = {}
    pending: Prompt | None = None
    tried: list[str] = []
    attempts: list[Attempt] = []
    previous: str = ""
    confirmed: list[str] = []
    asked: int = 0
    misses: int = 0
    singly: bool = False
    ticket: str = ""
    contact: str | None = None
    unplaced: str = ""
    queue: list[State] = []
    solved: State | None = None
    shelved: State | None = None
    undo: list[Change] = []
    notices: list[str] = []
    novelty: float = 0.0
    no_fix: Literal["", "told", "nearest"] = ""
    alarms: list[str] = []
    given: dict[str, Value] = {}
    overruled: list[str] = []
    unrecognised: list[str] = []
    stuck: list[Stuck] = []
    guide: str = ""
    has_lapsed: bool = False

    @property
    def known(self) -> dict[str, Value]:
        return {id: seen.answer for id, seen in self.evidence.items() if seen.answer is not None}

    @property
    def observations(self) -> dict[str, Observation]:
        """The user's answers, and the page's facts for the questions that the user has not answered."""
        given = {id: Observation(a) for id, a in self.given.items() if id not in self.overruled}
        return given | self.evidence

    @property
    def facts(self) -> dict[str, Value]:
        """All known answers, from the user or from the page."""
        return replace(self, evidence=self.observations).known

    @property
    def is_handed_off(self) -> bool:
        """Whether there is a problem but no pending prompt: after a hand-off, or when no fix fits."""
        return self.pending is None and bool(self.opening or self.evidence)

    @property
    def is_troubleshooting(self) -> bool:
        """Whether the bot is waiting for a reply to a question or a fix."""
        return self.pending is not None and not self.pending.is_for_ticket

    def probe(self, model: Model) -> Probe:
        return Probe(
            model,
            prior=self.prior,
            evidence=self.observations,
            ruled_out=self.tried,
            novelty=self.novelty if self.prior else 0.0,
        )

    def afresh(self) -> State:
        """An empty state for the same user's next problem."""
        return replace(State(**self._lasting()), contact=self.contact or None)

    def alone(self) -> State:
        """The current problem without what belongs to the user, to be queued or kept."""
        return replace(self, **State()._lasting(), misses=0, solved=None, undo=[])

    def taking_up(self, problem: State) -> State:
        """Resumes a problem that `alone` put away, for this user."""
        return replace(problem, has_lapsed=False, **self._lasting(), solved=self.solved)

    def _lasting(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _OF_THE_USER}

    def with_given(self, facts: Mapping[str, object], knowledge: KnowledgeBase) -> State:
        """Sets the page's facts. Unknown ones are ignored, as a page may be older than the files."""
        return replace(self, given=knowledge.valid_answers(facts))

    def context(self, *, has_tickets: bool = False) -> Context:
        if self.solved is None or self.pending or self.opening or self.evidence:
            return Context(
                self.opening, self.prior, self.previous, None, has_tickets, self.misses > 0
            )
        offer = self.solved.pending
        fix = offer.recommendations[0] if offer and offer.kind == "feedback" else ""
        return Context(self.solved.opening, solved=fix, has_tickets=has_tickets)

    def to_json(self) -> dict[str, Any]:
        stored: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return stored

    @classmethod
    def from_json(cls, stored: object, knowledge: KnowledgeBase) -> State:
        """Loads `to_json`'s result, following renames and dropping what the knowledge base has lost."""
        try:
            state = msgspec.convert(stored or {}, cls)
        except msgspec.ValidationError:
            return cls()
        return state._revalidated(knowledge)

    def _revalidated(self, knowledge: KnowledgeBase) -> State:
        def fixes(ids: Iterable[str]) -> list[str]:
            return [
                id for id in _unique(map(knowledge.fix_id, ids)) if id in knowledge.recommendations
            ]

        def questions(ids: Iterable[str]) -> list[str]:
            return [
                id for id in _unique(map(knowledge.question_id, ids)) if id in knowledge.questions
            ]

        pending = self.pending and revalidation.prompt(self.pending, knowledge, self.guide)
        is_lost = bool(self.pending and not (pending or self.pending.notice))
        failed = fixes(id for id in self.tried if id not in self.unrecognised)
        return replace(
            self.with_given(self.given, knowledge),
            evidence=revalidation.evidence(self.evidence, knowledge),
            prior=revalidation.prior(self.prior, knowledge),
            pending=pending,
            has_lapsed=is_lost or (self.has_lapsed and not pending),
            tried=fixes(self.tried),
            unrecognised=[id for id in fixes(self.unrecognised) if id not in failed],
            attempts=[replace(a, fix=a.fix and knowledge.fix_id(a.fix)) for a in self.attempts],
            alarms=_unique(map(knowledge.fix_id, self.alarms)),
            previous=next(iter(questions([self.previous])), ""),
            confirmed=questions(self.confirmed),
            overruled=questions(self.overruled),
            queue=[problem._revalidated(knowledge) for problem in self.queue],
            solved=self.solved and self.solved._revalidated(knowledge),
            shelved=self.shelved and self.shelved._revalidated(knowledge),
            undo=[
                Change(change.fields, revalidation.evidence(change.evidence, knowledge))
                for change in self.undo
            ],
        )

    def remembering(self, before: State) -> State:
        """This state, with an undo entry that leads back to `before`."""
        old, new = before.evidence, self.evidence
        change = Change(
            {
                name: msgspec.to_builtins(getattr(before, name))
                for name in self.__struct_fields__
                if name not in _NOT_FIELDS_OF_A_CHANGE
                and getattr(before, name) != getattr(self, name)
                # A ticket, once filed, cannot be taken back.
                and (name != "ticket" or before.ticket)
            },
            {id: old.get(id) for id in {**old, **new} if old.get(id) != new.get(id)},
        )
        changes = [*before.undo, change] if change.fields or change.evidence else before.undo
        return replace(self, undo=changes[-UNDO_DEPTH:])

    def undone(self, knowledge: KnowledgeBase) -> State:
        *earlier, change = self.undo
        evidence = {id: seen for id, seen in {**self.evidence, **change.evidence}.items() if seen}
        state = replace(self, evidence=evidence, undo=earlier, misses=0)
        return State.from_json(state.to_json() | change.fields, knowledge)
