"""What language, dialogue and the channels pass to each other: `Prompt`, `Reading` and `Reply`."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from afp_engine.knowledge import Value

MAX_CHARACTERS = 4_000
MAX_ALTERNATIVES = 8
FAMILIAR = -6.0
"""The novelty of an opening that is surely about one of the fixes."""

Act = Literal[
    "inform",
    "pick",
    "dont_know",
    "explain",
    "why",
    "undo",
    "restart",
    "human",
    "solved",
    "not_solved",
    "chitchat",
    "off_topic",
]
ACTS: tuple[Act, ...] = get_args(Act)

# training/moves/README.md explains them. The tagger's head is in this order.
MoveKind = Literal[
    "answer", "unlisted", "inform", "correct", "problem", "vague", "later", "drop", "tried",
    "solved", "failed", "wait", "dont_know", "explain", "why", "repeat", "undo", "restart",
    "human", "status", "contact", "goodbye", "chitchat", "off_topic", "foreign",
]  # fmt: skip
MOVE_KINDS: tuple[MoveKind, ...] = get_args(MoveKind)

Reason = Literal["asked", "nothing_fits", "fixes_failed", "escalated", "danger"]
Danger = Literal["possible", "sure"]
Kind = Literal["question", "shortlist", "recommendation", "handoff", "message"]
Share = Annotated[float, Meta(ge=0, le=1)]

TicketStatus = Literal["open", "resolved", "withdrawn", "closed"]
"""A `closed` ticket takes nothing more: the team has deleted or archived it."""
UserUpdateKind = Literal["description", "contact", "note", "solved", "withdrawn", "left"]
TeamUpdateKind = Literal["reply", "resolved", "reopened", "closed"]
FollowUpKind = Literal["status", "note", "contact", "withdraw", "solved", "problem", "other"]
Ending = Literal["solved", "restarted", "withdrawn", "dropped", "notice"]


class Place(Struct, frozen=True, omit_defaults=True):
    """Where the user is within the fix on offer. Methods and steps count from 0."""

    stage: Literal["choosing", "method", "step", "finished"]
    """`method`: one is shown whole. `finished`: its last step is done."""
    methods: tuple[int, ...]
    """The present one, and then those that are left to try."""
    step: int = 0
    is_stuck: bool = False
    """At `step`, whether that is shown alone or among the others."""

    @property
    def is_at_step(self) -> bool:
        return self.stage == "step"


class Prompt(Struct, frozen=True, omit_defaults=True):
    """`feedback` is "did that work?", and `detail` asks for more words to search articles with.

    The last three are a filed ticket's: "what is wrong?", "how can we reach you?", and a talk with
    the team, to whom all that is typed goes.
    """

    kind: Literal[
        "question", "confirm", "group", "feedback", "shortlist", "notice", "detail",
        "description", "contact", "team",
    ]  # fmt: skip
    questions: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    """A choice's answers in the order shown. A confirmation shows the doubtful one first."""
    recommendations: tuple[str, ...] = ()
    reason: Reason = "asked"
    """In a stored state of format 1, for the hand-off that is waiting for a contact."""
    notice: str = ""
    place: Place | None = None
    """None while the whole fix is on the screen."""
    detail: str = ""
    """What would best tell articles apart: a kind of platform, "error" or "symptom"."""
    platforms: tuple[str, ...] = ()
    """Those of that kind which they are for."""

    @property
    def question(self) -> str | None:
        """The question, if just one was asked."""
        return self.questions[0] if len(self.questions) == 1 else None

    @property
    def is_for_ticket(self) -> bool:
        return self.kind in ("description", "contact", "team")


class Fact(Struct, frozen=True, omit_defaults=True):
    question: str
    answer: Value
    confidence: Share = 1.0
    alternatives: dict[str, Share] = {}
    """Other answers that fit, with their share of the confidence."""


def choice(question: str, weights: Mapping[str, float]) -> Fact:
    """The heaviest answer, with the next few as alternatives."""
    best, *others = sorted(weights, key=lambda answer: -weights[answer])[:MAX_ALTERNATIVES]
    rounded = {answer: round(float(weights[answer]), 3) for answer in (best, *others)}
    return Fact(question, best, rounded.pop(best), {a: w for a, w in rounded.items() if w >= 0.02})


class Context(Struct, frozen=True):
    """What the last few turns were about. A message is read in the light of it."""

    problem: str = ""
    """In the user's words."""
    prior: Mapping[str, float] = {}
    previous: str = ""
    """The question that was answered last."""
    solved: str | None = None
    """If a problem has just been solved: by which fix, or empty if by none."""
    has_tickets: bool = False
    is_asked_again: bool = False
    """Whether the last reply to the pending question did not answer it."""


class Move(Struct, frozen=True):
    """One thing that a message does, and the words that do it."""

    kind: MoveKind
    text: str
    confidence: Share
    start: int = 0
    end: int = 0


class Attempt(Struct, frozen=True, omit_defaults=True):
    """A remedy that the user says they have tried."""

    text: str
    fix: str | None = None
    """The one that it surely is."""


class Problem(Struct, frozen=True, omit_defaults=True):
    """A description, read as an opening. With no prior, it is nothing that the helpdesk knows."""

    text: str
    prior: dict[str, Share] = {}
    facts: list[Fact] = []
    attempts: list[Attempt] = []
    novelty: float = 0.0


class FollowUp(Struct, frozen=True, omit_defaults=True):
    """What a message does about a ticket, supposing that it is about one."""

    kind: FollowUpKind
    is_sure: bool = True
    reference: str | None = None
    """The ticket that a button or the message names."""
    is_explicit: bool = False
    """Whether it speaks of a ticket, or of another problem, in so many words."""
    also: tuple[FollowUpKind, ...] = ()


class GuideMove(Struct, frozen=True, omit_defaults=True):
    """What a message does about a fix's steps. Its numbers count from 0; None is the present one."""

    kind: Literal["step", "done", "back", "stuck", "method", "another", "all"]
    step: int | None = None
    """With `all`: which page."""
    method: int | None = None


class Passage(Struct, frozen=True):
    """What answers a question about a fix."""

    fix: str
    blocks: tuple[int, ...]
    """Positions among `blocks_of(fix)`, the most needed first. Empty if the fix does not say."""
    instead: str | None = None
    """If so, another fix that the question may be about."""


class Reading(Struct, frozen=True, omit_defaults=True):
    act: Act
    """The main one."""
    facts: list[Fact] = []
    prior: dict[str, Share] = {}
    """For a description of the problem: the top few fixes and their weights."""
    recommendations: tuple[str, ...] = ()
    """The fix that is picked, or those that a button reports on."""
    question: str | None = None
    """The question that a button is about."""
    text: str = ""
    clicked: bool = False
    fault: Literal["too_long", "stale", "failure"] | None = None
    """Why the message could not be read: its length, a button that no longer fits, or our error."""
    moves: list[Move] = []
    """All that typed text does, in its order. Buttons and plain replies have none."""
    move: MoveKind | None = None
    """The main one, which is finer than its act."""
    is_sure: bool = True
    """Whether that may be acted on where it would be hard to take back."""
    description: str = ""
    """The part of the text that `prior` is from."""
    attempts: list[Attempt] = []
    problems: list[Problem] = []
    """Other problems that it raises."""
    denied: tuple[str, ...] = ()
    """Answers to the asked question that it rules out, without giving one."""
    skipped: tuple[str, ...] = ()
    """Questions of a group that the user cannot answer."""
    follow_up: FollowUp | None = None
    novelty: float = 0.0
    """With a prior: the description's log likelihood ratio for "none of ours"."""
    is_unlisted: bool = False
    """With `dont_know`: the user does know, and it is none of the answers."""
    danger: Danger | None = None
    """To people."""
    urgent: str | None = None
    """The urgent fix that it describes."""
    notices: dict[str, bool] = {}
    """Those in force, and whether the words fit each."""
    notice: str | None = None
    """The one that it accepts, as `pick`, or turns down, as `not_solved`."""
    guide: GuideMove | None = None
    passage: Passage | None = None
    narrows: bool = False
    """Whether `prior` is from this text and the problem's earlier words together."""

    def has(self, kind: MoveKind) -> bool:
        return any(move.kind == kind for move in self.moves)


class KnownFact(Struct):
    question: str
    answer: Value
    statement: str
    confidence: float


class Fix(Struct):
    id: str
    title: str
    probability: float


class Handoff(Struct):
    reference: str
    reason: Reason
    description: str
    facts: list[KnownFact]
    tried: list[Fix]
    likeliest: list[Fix]
    recommendation: Fix | None
    """The fix that needs a person."""
    contact: str
    is_urgent: bool = False
    stuck: list[str] = []
    """At which steps, and what the user said of each."""


class TicketUpdate(Struct, frozen=True):
    reference: str
    kind: UserUpdateKind
    text: str = ""
    summary: Handoff | None = None
    """The ticket's facts and fixes, if they have changed."""


class Option(Struct, frozen=True):
    """A button. Clicking it is the same as saying its payload."""

    title: str
    payload: str


class Excerpt(Struct, frozen=True):
    """The part of a reply that is from an article."""

    article: str
    """Its path in the knowledge base, to which the pictures' paths are relative."""
    markdown: str
    """Untrusted: show it only by way of `articles.markdown.parse`."""
    text: str
    """As the reply's text has it."""


class Reply(Struct, frozen=True):
    """What the bot says in one turn. Its text is plain: a channel escapes it as it must."""

    kind: Kind
    text: str
    options: tuple[Option, ...] = ()
    questions: tuple[str, ...] = ()
    """What is asked: one question, or a group."""
    recommendations: tuple[str, ...] = ()
    """What is offered, best first."""
    known: dict[str, Value] | None = None
    """The facts held after this turn. None if the turn failed."""
    handoff: Handoff | None = None
    """To be stored as a ticket before the reply is sent."""
    updates: tuple[TicketUpdate, ...] = ()
    """To be added to tickets likewise."""
    ticket: str | None = None
    """The ticket that it is about, if it is no part of a diagnosis."""
    is_from_team: bool = False
    """Whether it ends in what the team wrote, which the user's next message then answers."""
    ending: Ending | None = None
    """How the problem was closed, if this turn closed it."""
    is_reopened: bool = False
    """Whether it took up again the problem that had just been solved."""
    notice: str | None = None
    """The one that it shows; or, with the ending `notice`, that was the user's problem."""
    is_turned_away: bool = False
    is_waiting: bool = False
    """Whether the bot has said that it will wait."""
    leaves_tickets: bool = False
    """Whether the chat's tickets are to be hidden from it, as the next user may be somebody else."""
    excerpt: Excerpt | None = None
    """A channel that can show Markdown puts it in the place of its plain text."""

    @property
    def parts(self) -> list[str | Excerpt]:
        """The text, with the excerpt in its place."""
        if not (self.excerpt and self.excerpt.text and self.excerpt.text in self.text):
            return [self.text]
        before, _, after = self.text.rpartition(self.excerpt.text)
        return [part for part in (before.strip(), self.excerpt, after.strip()) if part]

    @property
    def question(self) -> str | None:
        return next(iter(self.questions), None)

    @property
    def recommendation(self) -> str | None:
        return next(iter(self.recommendations), None)
