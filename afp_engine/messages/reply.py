"""What the bot answers, and what it hands to the team."""

from typing import Literal

from msgspec import Struct

from afp_engine.knowledge import Value

Reason = Literal["asked", "nothing_fits", "fixes_failed", "escalated", "danger"]
Kind = Literal["question", "shortlist", "recommendation", "handoff", "message"]

TicketStatus = Literal["open", "resolved", "withdrawn", "closed"]
"""A `closed` ticket takes nothing more: the team has deleted or archived it."""
UserUpdateKind = Literal["description", "contact", "note", "solved", "withdrawn", "left"]
TeamUpdateKind = Literal["reply", "resolved", "reopened", "closed"]
Ending = Literal["solved", "restarted", "withdrawn", "dropped", "notice"]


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
