"""Who wrote each comment and who could read it, where an export leaves that out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from afp_engine.mining.sources.cells import identifiers
from afp_engine.mining.sources.comments.comment import Comment, Role
from afp_engine.mining.sources.headings import heading
from afp_engine.text.boilerplate import is_boilerplate
from afp_engine.text.cleaning import clean
from afp_engine.text.lang.en import boilerplate, comment_fields, cues, headings

# An agent's message is automatic if it is boilerplate that FEW tickets share. One that MANY share
# is too, if it is HARDLY_ELSE of what its author wrote, or the first reply to most tickets.
FEW, MANY, HARDLY_ELSE = 3, 20, 0.9


class Conversation(NamedTuple):
    comments: list[Comment]
    requester: set[str]
    assignee: set[str]

    @classmethod
    def of(
        cls,
        comments: list[Comment],
        fields: Iterable[tuple[str, object]],
        *,
        is_whole: bool = False,
    ) -> Conversation:
        """`fields` are the ticket's own. `is_whole` says that the comments begin with the opening."""
        comments = [comment for comment in comments if comment.body]
        requester, assignee = set[str](), set[str]()
        for column, value in fields if comments else ():
            if comment_fields.REQUESTER.fullmatch(heading(column)):
                requester |= _folded(identifiers(value))
            elif comment_fields.ASSIGNEE.fullmatch(heading(column)):
                assignee |= _folded(identifiers(value))
            elif heading(column) in headings.BODY and value == comments[0].body:
                is_whole = True
        if is_whole and comments and not (requester or comments[0].role or comments[0].private):
            requester = _folded(comments[0].author)
        return cls(comments, requester, assignee)


SILENT = Conversation([], set(), set())


def attribute(conversations: Sequence[Conversation]) -> None:
    """Gives every comment a role. `private` stays None where nothing shows that it was public."""
    _assign_roles(conversations)
    _mark_automatic(conversations)
    for conversation in conversations:
        _mark_answered(conversation.comments)


def _assign_roles(conversations: Sequence[Conversation]) -> None:
    staff, customers, tickets = set[str](), set[str](), Counter[tuple[str, ...]]()
    for comments, requester, assignee in conversations:
        staff |= assignee
        customers |= requester
        tickets.update({comment.author for comment in comments})
        for comment in comments:
            if comment.role == "customer":
                customers |= _folded(comment.author)
            elif comment.role or comment.private:
                staff |= _folded(comment.author)

    # Comments may name people in another way than the ticket's columns do.
    names_match = any(_folded(c.author) & of.requester for of in conversations for c in of.comments)
    # Someone who comments on this many tickets is an agent. Where requesters are known, two will do.
    many = 2 if names_match else max(MANY / 4, len(conversations) / 20)

    def known(comment: Comment, conversation: Conversation) -> Role | None:
        author = _folded(comment.author)
        if author & conversation.requester and not author & conversation.assignee:
            return "customer"
        if author & staff or comment.private or not author:
            return "agent"
        if author & customers:
            return "customer"
        return "agent" if tickets[comment.author] >= many else None

    for conversation in conversations:
        first, *rest = conversation.comments
        # If the export marks the customer's other messages, an unsigned first one is their opening.
        is_unsigned = not (first.role or first.author or first.private)
        if is_unsigned and any(comment.role == "customer" for comment in rest):
            first.role = "customer"
        for comment in conversation.comments:
            comment.role = comment.role or known(comment, conversation)
        # Of the writers who are still unknown, the one on most tickets is the agent if the thread has
        # none yet. The others are customers.
        strangers = [comment for comment in conversation.comments if not comment.role]
        has_agent = any(comment.role == "agent" for comment in conversation.comments)
        busiest = max(
            (comment.author for comment in strangers), key=tickets.__getitem__, default=()
        )
        for comment in strangers:
            comment.role = "agent" if comment.author == busiest and not has_agent else "customer"


def _mark_automatic(conversations: Sequence[Conversation]) -> None:
    """Marks automatic messages.

    Repetition alone is no proof, since agents repeat questions and fixes too.
    """
    sent = [
        (ticket, comment, re.sub(r"\d+", "0", comment.body))
        for ticket, conversation in enumerate(conversations)
        for comment in conversation.comments
        if comment.role == "agent"
    ]
    tickets = Counter(text for _, text in {(ticket, text) for ticket, _, text in sent})
    written = Counter(comment.author for _, comment, _ in sent)
    copies = Counter((comment.author, text) for _, comment, text in sent)
    first_replies = {ticket: text for ticket, comment, text in sent[::-1] if not comment.private}
    # A first reply that is also the last is more likely to be the fix than a receipt.
    replies = Counter(ticket for ticket, comment, _ in sent if not comment.private)
    receipts = Counter(text for ticket, text in first_replies.items() if replies[ticket] > 1)
    automatic = {
        *(text for text, count in tickets.items() if count >= FEW and is_boilerplate(clean(text))),
        *(text for text, count in receipts.items() if count >= max(MANY, 0.6 * len(first_replies))),
        *(
            text
            for (author, text), count in copies.items()
            if count >= max(MANY, HARDLY_ELSE * written[author]) and len(written) > 1
        ),
    }
    for _, comment, text in sent:
        if text in automatic and ("?" not in text or boilerplate.STOCK_SENTENCE.search(text)):
            comment.role = "machine"


def _mark_answered(comments: list[Comment]) -> None:
    """Marks an agent's comment as public if it addresses the customer and they replied to it."""
    open_ = (c for c in comments if c.role != "machine" and not c.private)
    turns = [list(run) for _, run in groupby(open_, key=lambda comment: comment.role)]
    for turn, (reply, *_) in pairwise(turns):
        if reply.role == "customer" and len({comment.author for comment in turn}) == 1:
            is_confirmed = len(turn) == 1 and cues.CLOSING.search(reply.body)
            for comment in (comment for comment in turn if comment.private is None):
                is_addressed = is_confirmed or boilerplate.TO_THE_CUSTOMER.search(comment.body)
                if is_addressed and not boilerplate.TO_COLLEAGUES.search(comment.body):
                    comment.private = False
    for comment in comments:
        if comment.role == "customer" and comment.private is None:
            comment.private = False


def _folded(names: Iterable[str]) -> set[str]:
    return {name.casefold() for name in names}
