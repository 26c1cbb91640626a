"""What language, dialogue and the channels pass to each other: `Prompt`, `Reading` and `Reply`."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from afp_engine.knowledge import Value

MAX_CHARACTERS = 4_000
MAX_ALTERNATIVES = 8
FAMILIAR = -6.0
"""The `novelty` of a description that is certainly about one of the fixes."""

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

# training/moves/README.md explains them. The tagger's outputs are in this order.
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
    """Where the user is within the fix on offer. Methods and steps count from 0.

    Parameters
    ----------
    stage
        `choosing` between methods; reading a whole `method`; at one `step`; or `finished` with the
        method's last step.
    methods
        The current method, and then those that are left to try.
    step
        The current step of that method.
    is_stuck
        Whether the user is stuck at `step`, whether that is shown alone or among the others.
    """

    stage: Literal["choosing", "method", "step", "finished"]
    methods: tuple[int, ...]
    step: int = 0
    is_stuck: bool = False

    @property
    def is_at_step(self) -> bool:
        return self.stage == "step"


class Prompt(Struct, frozen=True, omit_defaults=True):
    """What the bot last asked, and so what the user's next message may be answering.

    Parameters
    ----------
    kind
        `question`, `confirm` and `group` ask one question, the same again, or several. `feedback`
        is "did that work?", `shortlist` offers fixes to pick from, `notice` is "is that your
        problem?", and `detail` asks for more words to search articles with. After a ticket is
        filed, `description` asks what is wrong, `contact` asks how to reach the user, and during
        `team` all that is typed goes to the team.
    questions
        The ids of the questions that were asked.
    answers
        A choice's answers in the order shown. A confirmation shows the doubtful one first.
    recommendations
        The ids of the fixes on offer.
    reason
        Why the bot is handing over. Only states that version 0.1 stored at `contact` have it.
    notice
        The id of the notice that is shown.
    place
        Where the user is in the fix. None while the whole fix is on the screen.
    detail
        What would best tell the articles apart: a kind of platform, "error" or "symptom".
    platforms
        The platforms of that kind that the articles are for.
    """

    kind: Literal[
        "question", "confirm", "group", "feedback", "shortlist", "notice", "detail",
        "description", "contact", "team",
    ]  # fmt: skip
    questions: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    recommendations: tuple[str, ...] = ()
    reason: Reason = "asked"
    notice: str = ""
    place: Place | None = None
    detail: str = ""
    platforms: tuple[str, ...] = ()

    @property
    def question(self) -> str | None:
        """The question, if just one was asked."""
        return self.questions[0] if len(self.questions) == 1 else None

    @property
    def is_for_ticket(self) -> bool:
        return self.kind in ("description", "contact", "team")


class Fact(Struct, frozen=True, omit_defaults=True):
    """An answer that was read from a message.

    Parameters
    ----------
    question
        The question's id.
    answer
        The answer's name, or a number for a question that has a unit.
    confidence
        From 0 to 1. It is lower if the user hedged, or the reading is uncertain.
    alternatives
        Other answers that fit the words, each with its own confidence.
    """

    question: str
    answer: Value
    confidence: Share = 1.0
    alternatives: dict[str, Share] = {}


def choice(question: str, weights: Mapping[str, float]) -> Fact:
    """A fact with the answer of the highest weight, and the next few as its alternatives."""
    best, *others = sorted(weights, key=lambda answer: -weights[answer])[:MAX_ALTERNATIVES]
    rounded = {answer: round(float(weights[answer]), 3) for answer in (best, *others)}
    return Fact(question, best, rounded.pop(best), {a: w for a, w in rounded.items() if w >= 0.02})


class Context(Struct, frozen=True):
    """What the last few turns were about, which helps to read the next message.

    Parameters
    ----------
    problem
        The current problem, in the user's words.
    prior
        Each likely fix's id and weight, from those words.
    previous
        The id of the question that was answered last.
    solved
        If a problem has just been solved, the id of the fix that did it, or "" if none did.
    has_tickets
        Whether this chat has filed a ticket.
    is_asked_again
        Whether the last reply to the pending question did not answer it.
    """

    problem: str = ""
    prior: Mapping[str, float] = {}
    previous: str = ""
    solved: str | None = None
    has_tickets: bool = False
    is_asked_again: bool = False


class Move(Struct, frozen=True):
    """One thing that a message does, such as answering, correcting or asking for a person.

    Parameters
    ----------
    kind
        Which move it is. training/moves/README.md defines them.
    text
        The words that make the move.
    confidence
        The tagger's, from 0 to 1.
    start, end
        Where those words are in the message, in characters.
    """

    kind: MoveKind
    text: str
    confidence: Share
    start: int = 0
    end: int = 0


class Attempt(Struct, frozen=True, omit_defaults=True):
    """A remedy that the user says they have tried.

    Parameters
    ----------
    text
        Their words for it.
    fix
        The id of the fix that it is, if that is certain.
    """

    text: str
    fix: str | None = None


class Problem(Struct, frozen=True, omit_defaults=True):
    """A description of a problem, read as if it opened a conversation.

    Parameters
    ----------
    text
        The user's words.
    prior
        Each likely fix's id and weight. Empty if it is nothing that the helpdesk knows.
    facts
        The answers that it volunteers.
    attempts
        The remedies that it says were tried.
    novelty
        The log likelihood ratio for "none of the fixes is right". Higher is less familiar.
    """

    text: str
    prior: dict[str, Share] = {}
    facts: list[Fact] = []
    attempts: list[Attempt] = []
    novelty: float = 0.0


class FollowUp(Struct, frozen=True, omit_defaults=True):
    """What a message does about a ticket, if it is about one.

    Parameters
    ----------
    kind
        It asks for the `status`, adds a `note`, gives a `contact`, asks to `withdraw` it, says that
        it is `solved`, raises a `problem`, or does some `other` thing.
    is_sure
        Whether the reading is certain enough to close a ticket on.
    reference
        The ticket that a button or the message names.
    is_explicit
        Whether the message itself says that it is about a ticket, or about another problem.
    also
        What else the message does about the ticket.
    """

    kind: FollowUpKind
    is_sure: bool = True
    reference: str | None = None
    is_explicit: bool = False
    also: tuple[FollowUpKind, ...] = ()


class GuideMove(Struct, frozen=True, omit_defaults=True):
    """What a message does about the steps of the fix on offer.

    Parameters
    ----------
    kind
        It goes to a `step`, is `done` with one, goes `back`, is `stuck`, picks a `method`, wants
        `another` method, or wants to see `all` of the fix.
    step
        Which step, from 0, or with `all` which page. None means the current one.
    method
        Which method, from 0. None means the current one.
    """

    kind: Literal["step", "done", "back", "stuck", "method", "another", "all"]
    step: int | None = None
    method: int | None = None


class Passage(Struct, frozen=True):
    """The part of a fix that answers the user's question about it.

    Parameters
    ----------
    fix
        The fix's id.
    blocks
        Positions in `blocks_of(fix)`, the most relevant first. Empty if the fix does not say.
    instead
        If it does not, the id of another fix that the question may be about.
    """

    fix: str
    blocks: tuple[int, ...]
    instead: str | None = None


class Reading(Struct, frozen=True, omit_defaults=True):
    """What a message means. `Helpdesk.read` returns one, and `Dialogue.step` acts on it.

    Parameters
    ----------
    act
        The main thing that the message does. docs/conversation.md lists the acts.
    facts
        The answers that it gives, whether asked for or not.
    prior
        If it describes the problem, the likeliest fixes' ids and their weights.
    recommendations
        The fix that it picks, or the fixes that a button reports on.
    question
        The question that a button is about.
    text
        The message, with its secrets masked.
    clicked
        Whether it is a button's payload.
    fault
        Why it could not be read: it is `too_long`, its button is `stale`, or reading it ended in a
        `failure`.
    moves
        All that typed text does, in order. Buttons and plain replies have none.
    move
        The main move, which is more specific than `act`.
    is_sure
        Whether that move is certain enough for an action that is hard to undo.
    description
        The part of the text that `prior` comes from.
    attempts
        The remedies that the user has tried.
    problems
        Other problems that it raises.
    denied
        Answers to the pending question that it rules out, as in "not Windows".
    skipped
        The questions of a group that the user cannot answer.
    follow_up
        What it does about a ticket.
    novelty
        With a `prior`, the log likelihood ratio for "none of the fixes is right".
    is_unlisted
        With `dont_know`, whether the user does know, and it is none of the listed answers.
    danger
        Whether it reports a danger to people.
    urgent
        The id of the urgent fix that it describes.
    notices
        Each current notice's id, and whether the words fit that notice.
    notice
        The notice that it accepts, with `pick`, or turns down, with `not_solved`.
    guide
        What it does about the steps of the fix on offer.
    passage
        The answer, if it asks a question about that fix.
    narrows
        Whether `prior` comes from this text together with the user's earlier description.
    """

    act: Act
    facts: list[Fact] = []
    prior: dict[str, Share] = {}
    recommendations: tuple[str, ...] = ()
    question: str | None = None
    text: str = ""
    clicked: bool = False
    fault: Literal["too_long", "stale", "failure"] | None = None
    moves: list[Move] = []
    move: MoveKind | None = None
    is_sure: bool = True
    description: str = ""
    attempts: list[Attempt] = []
    problems: list[Problem] = []
    denied: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    follow_up: FollowUp | None = None
    novelty: float = 0.0
    is_unlisted: bool = False
    danger: Danger | None = None
    urgent: str | None = None
    notices: dict[str, bool] = {}
    notice: str | None = None
    guide: GuideMove | None = None
    passage: Passage | None = None
    narrows: bool = False

    def has(self, kind: MoveKind) -> bool:
        return any(move.kind == kind for move in self.moves)


class KnownFact(Struct):
    """An answer as a ticket shows it.

    Parameters
    ----------
    question, answer
        The question's id, and the answer.
    statement
        The same as a sentence.
    confidence
        From 0 to 1.
    """

    question: str
    answer: Value
    statement: str
    confidence: float


class Fix(Struct):
    """A fix as a ticket shows it.

    Parameters
    ----------
    id, title
        As they were when the ticket was written.
    probability
        That it is the right fix.
    """

    id: str
    title: str
    probability: float


class Handoff(Struct):
    """The contents of a ticket.

    Parameters
    ----------
    reference
        The ticket's id, which the user is told.
    reason
        Why the bot handed over.
    description
        The problem, in the user's words.
    facts
        All that is known.
    tried
        The fixes that are ruled out.
    likeliest
        The best of the others.
    recommendation
        The fix that needs a person, if that is the reason.
    contact
        How to reach the user. Empty if that is not known.
    is_urgent
        Whether it is about a danger or an urgent fix.
    stuck
        The steps that the user could not get past, and what they said about each.
    """

    reference: str
    reason: Reason
    description: str
    facts: list[KnownFact]
    tried: list[Fix]
    likeliest: list[Fix]
    recommendation: Fix | None
    contact: str
    is_urgent: bool = False
    stuck: list[str] = []


class TicketUpdate(Struct, frozen=True):
    """Something that the user adds to a ticket.

    Parameters
    ----------
    reference
        The ticket's id.
    kind
        What it is: a description, a contact, a note, or a change of status.
    text
        The description, the contact or the user's words.
    summary
        The ticket's new contents, if its facts or fixes have changed.
    """

    reference: str
    kind: UserUpdateKind
    text: str = ""
    summary: Handoff | None = None


class Option(Struct, frozen=True):
    """A button.

    Parameters
    ----------
    title
        Its label.
    payload
        The text that a click sends. Typing it has the same effect.
    """

    title: str
    payload: str


class Excerpt(Struct, frozen=True):
    """The part of a reply that comes from an article.

    Parameters
    ----------
    article
        The article's path in the knowledge base. Its pictures' paths are relative to that.
    markdown
        The part as Markdown. It is untrusted, so render it only with `articles.markdown.parse`.
    text
        The part as it stands in `Reply.text`.
    """

    article: str
    markdown: str
    text: str


class Reply(Struct, frozen=True):
    """What the bot says in one turn, and what the caller has to store.

    Parameters
    ----------
    kind
        Whether it asks a question, offers a shortlist or one fix, hands over, or is just a message.
    text
        All that the user reads, as plain text. A channel must escape it.
    options
        The buttons.
    questions
        The ids of what is asked: one question, or a group.
    recommendations
        The ids of the fixes on offer, best first.
    known
        Each question's id and answer, after this turn. None if the turn failed.
    handoff
        A ticket, to be stored before the reply is sent.
    updates
        Additions to tickets, to be stored likewise.
    ticket
        The reference of the ticket that it is about, if it is no part of a diagnosis.
    is_from_team
        Whether it ends with the team's reply, which the user's next message then answers.
    ending
        How the problem ended, if this turn ended it.
    is_reopened
        Whether it resumes the problem that had just been solved.
    notice
        The notice that it shows, or, with the ending `notice`, that was the user's problem.
    is_turned_away
        Whether it says that the bot has no fix for this.
    is_waiting
        Whether it says that the bot will wait for the user.
    leaves_tickets
        Whether to detach the chat's tickets, because the next user may be somebody else.
    excerpt
        The part of `text` that is from an article, for a channel that can show Markdown.
    """

    kind: Kind
    text: str
    options: tuple[Option, ...] = ()
    questions: tuple[str, ...] = ()
    recommendations: tuple[str, ...] = ()
    known: dict[str, Value] | None = None
    handoff: Handoff | None = None
    updates: tuple[TicketUpdate, ...] = ()
    ticket: str | None = None
    is_from_team: bool = False
    ending: Ending | None = None
    is_reopened: bool = False
    notice: str | None = None
    is_turned_away: bool = False
    is_waiting: bool = False
    leaves_tickets: bool = False
    excerpt: Excerpt | None = None

    @property
    def parts(self) -> list[str | Excerpt]:
        """The text before the excerpt, the excerpt, and the text after it."""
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
