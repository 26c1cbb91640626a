"""What a message means."""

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
Danger = Literal["possible", "sure"]
Share = Annotated[float, Meta(ge=0, le=1)]
FollowUpKind = Literal["status", "note", "contact", "withdraw", "solved", "problem", "other"]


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
