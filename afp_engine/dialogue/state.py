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
    """What one turn overwrote. Rasa resends every past state, so this holds no more than that."""

    fields: dict[str, Any] = {}
    evidence: dict[str, Observation | None] = {}


class Stuck(Struct, frozen=True):
    step: str
    """Which, in words, so that it outlasts an edit to the fix."""
    said: str = ""


class State(Struct, omit_defaults=True):
    evidence: dict[str, Observation] = {}
    opening: str = ""
    prior: dict[str, Share] = {}
    pending: Prompt | None = None
    tried: list[str] = []
    attempts: list[Attempt] = []
    """What the user says they had tried, in their words."""
    previous: str = ""
    """The question that was answered last."""
    confirmed: list[str] = []
    """Questions asked a second time, which is the last."""
    asked: int = 0
    """Turns spent on questions since the last fix was tried."""
    misses: int = 0
    """Messages in a row that were not understood."""
    singly: bool = False
    """Whether this user is better off without grouped questions."""
    ticket: str = ""
    """The reference of this problem's ticket."""
    contact: str | None = None
    """As the user gave it. Empty if they declined."""
    unplaced: str = ""
    """The last message that fitted nowhere, in case the user wants it passed to a person."""
    queue: list[State] = []
    """The problems that are waiting their turn."""
    solved: State | None = None
    """The last problem as it stood when it was solved, in case it comes back."""
    shelved: State | None = None
    """The description and its facts, set aside with their area in case the user goes back to it."""
    undo: list[Change] = []
    notices: list[str] = []
    """Those that were shown for this problem."""
    novelty: float = 0.0
    """The opening's log likelihood ratio for "none of ours"."""
    no_fix: Literal["", "told", "nearest"] = ""
    """Whether the user was told that no fix seems to fit, and has since asked for the nearest."""
    alarms: list[str] = []
    """The urgent fixes that went to a person, with "" for a danger that has none."""
    given: dict[str, Value] = {}
    """What the page or the browser says. It holds for each problem, and is not asked."""
    overruled: list[str] = []
    """Given facts that the user has corrected or taken back."""
    unrecognised: list[str] = []
    """Those of `tried` that were only turned down in a shortlist."""
    stuck: list[Stuck] = []
    """The steps that the user could not get past."""
    guide: str = ""
    """A hash of the steps that `pending` has a place in. It tells a rename from a merge."""
    has_lapsed: bool = False
    """Whether an edit to the knowledge base took away the question or the offer that was pending."""

    @property
    def known(self) -> dict[str, Value]:
        return {id: seen.answer for id, seen in self.evidence.items() if seen.answer is not None}

    @property
    def observations(self) -> dict[str, Observation]:
        """The evidence, over the given facts."""
        given = {id: Observation(a) for id, a in self.given.items() if id not in self.overruled}
        return given | self.evidence

    @property
    def facts(self) -> dict[str, Value]:
        """All that is known, whether the user has said it or not."""
        return replace(self, evidence=self.observations).known

    @property
    def is_handed_off(self) -> bool:
        """Something is known, and nothing is being asked. So it is when no fix seems to fit."""
        return self.pending is None and bool(self.opening or self.evidence)

    @property
    def is_troubleshooting(self) -> bool:
        """Whether a question or a fix is waiting for the user's word."""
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
        """For the same user's next problem."""
        return replace(State(**self._lasting()), contact=self.contact or None)

    def alone(self) -> State:
        """Only the present problem."""
        return replace(self, **State()._lasting(), misses=0, solved=None, undo=[])

    def taking_up(self, problem: State) -> State:
        """With a problem that was put away."""
        return replace(problem, has_lapsed=False, **self._lasting(), solved=self.solved)

    def _lasting(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _OF_THE_USER}

    def with_given(self, facts: Mapping[str, object], knowledge: KnowledgeBase) -> State:
        """Facts that fit no question or answer are left out: a page may be older than the files."""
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
        """The stored state in today's ids, less whatever the knowledge base no longer has."""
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
        """This state, able to go back to `before`."""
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
