"""What the user says about a ticket once it is filed.

Words that may be meant for the team are added to the ticket, where a person reads them. A ticket is
closed only on a sure reading, and otherwise a button offers that.
"""

from msgspec.structs import replace

from afp_engine.dialogue.state import as_opening
from afp_engine.dialogue.ticketing import KnownTicket
from afp_engine.dialogue.tickets import handoff, news
from afp_engine.dialogue.turn import Turn
from afp_engine.messages import (
    FollowUp,
    FollowUpKind,
    Option,
    Prompt,
    Reply,
    TicketUpdate,
    UserUpdateKind,
)
from afp_engine.text import contacts
from afp_engine.text.sentences import words

MAX_ADDITIONS = 200
MISSES_BEFORE_MOVING_ON = 3
# A message with an address or a number, and at most this many other words, is only a contact.
BESIDE_A_CONTACT = 3


def respond(turn: Turn) -> Reply | None:
    """None if the message is not about a ticket."""
    said, ticketing, pending = turn.reading.follow_up, turn.ticketing, turn.state.pending
    if pending and pending.kind == "contact" and not turn.state.ticket:
        return _file_stored_hand_off(turn, pending)
    if pending and pending.is_for_ticket and not turn.ticket:
        turn.update(pending=None)
    named = (said.reference if said else None, ticketing.answering, turn.state.ticket)
    candidates = [*filter(None, map(ticketing.find, named)), *ticketing.tickets]
    if not candidates or (said and said.reference and not ticketing.find(said.reference)):
        return _without_ticket(turn, said)
    reply = _FollowUp(turn, candidates[0], said or FollowUp("other")).respond()
    return reply and replace(reply, ticket=candidates[0].reference)


def offer_to_add(turn: Turn, reply: Reply) -> Reply:
    """Adds a button to put the message on an open ticket, in case it was not a new problem."""
    ticket = next((ticket for ticket in turn.ticketing.tickets if ticket.is_open), None)
    is_opening = turn.state.opening != turn.before.opening or turn.state.unplaced
    if (
        not (ticket and is_opening and turn.reading.text)
        or turn.state.ticket
        or turn.before.is_troubleshooting
    ):
        return reply
    turn.update(unplaced=turn.reading.text)
    option = turn.replies.ticket_option("note", ticket.reference)
    return replace(reply, options=(*reply.options, option))


def _without_ticket(turn: Turn, said: FollowUp | None) -> Reply | None:
    if said and turn.reading.clicked:
        turn.remark("stale")
        return turn.repeat()
    if not (said and said.kind == "status" and said.is_explicit and said.is_sure):
        return None
    turn.remark("no_ticket")
    if turn.state.pending:
        return turn.repeat(with_person=True)
    turn.update(unplaced=turn.reading.text)
    return Reply("message", "", (turn.replies.person,))


def _file_stored_hand_off(turn: Turn, pending: Prompt) -> Reply:
    """Finishes a hand-off that version 0.1 began: it asked for the contact before it filed."""
    turn.update(contact=contacts.corrected("", turn.reading.text) or "")
    return handoff.hand_off(turn, pending.reason, fix=next(iter(pending.recommendations), None))


class _FollowUp:
    def __init__(self, turn: Turn, ticket: KnownTicket, said: FollowUp) -> None:
        self._turn, self._ticket, self._said = turn, ticket, said
        self._reference, self._text, self._act = (
            ticket.reference,
            turn.reading.text,
            turn.reading.act,
        )
        self._prompt = turn.state.pending.kind if turn.state.pending else None
        self._is_current = turn.state.ticket == ticket.reference

    def respond(self) -> Reply | None:
        turn = self._turn
        if turn.reading.clicked:
            return self._click()
        # "It works now, but…" closes the ticket on its way to the next problem.
        goes_on = self._is_current and turn.reading.move == "solved" and turn.reading.problems
        if goes_on or (self._act == "restart" and self._said.kind == "other"):
            return None
        if self._said.kind == "status" and self._said.is_explicit:
            return self._status()
        if turn.ticketing.answering == self._reference or self._prompt == "team":
            return self._answer_team()
        if self._prompt == "description":
            return self._answer_description()
        if self._prompt == "contact":
            return self._answer_contact()
        return self._between_questions() if self._prompt else self._unprompted()

    def _click(self) -> Reply | None:
        turn = self._turn
        if not turn.reading.follow_up:
            is_skip = self._act == "dont_know" and not turn.reading.question
            if is_skip and self._prompt in ("description", "contact"):
                return self._skip()
            if not turn.ticket or not turn.ticket.is_open:
                turn.update(ticket=turn.state.ticket if turn.state.is_handed_off else "")
            return None
        match self._said.kind:
            case "problem":
                turn.state = turn.state.afresh()
                return Reply("message", turn.say("another_problem"))
            case "note" if turn.state.unplaced or not self._ticket.is_open:
                text = turn.state.unplaced or turn.say("summary_unsolved")
                if (
                    turn.state.opening
                    and turn.state.opening in as_opening(text)
                    and not turn.state.ticket
                ):
                    turn.state = turn.state.afresh()
                return self._add(text)
            case "withdraw" | "solved":
                return self._close()
            case "status":
                return self._status()
        turn.remark("stale")
        return turn.repeat()

    def _answer_team(self) -> Reply | None:
        """Sends the message to the team, because an answer to an agent can look like any other act."""
        if self._said.kind == "contact" and self._correct_contact(always_note=True):
            return self._keep_listening(self._turn.repeat())
        if not self._ticket.is_open or (self._is("problem") and self._said.is_explicit):
            if self._prompt == "team":
                self._turn.update(pending=None)
            return self._unprompted() if not self._turn.state.pending else self._between_questions()
        if self._is("withdraw") or self._is("solved"):
            return self._close()
        return self._keep_listening(self._add(self._text))

    def _keep_listening(self, reply: Reply) -> Reply:
        if self._prompt not in (None, "team", "description", "contact"):
            return reply
        self._turn.update(pending=Prompt("team"))
        closing = [o for o in reply.options if o in self._closing_options()]
        another = self._turn.replies.ticket_option("problem", self._reference)
        return Reply("message", "", (*closing, another))

    def _answer_description(self) -> Reply:
        turn = self._turn
        if self._is("withdraw") or self._is("solved"):
            return self._close()
        is_bare = sum(word.isalpha() for word in self._text.split()) <= BESIDE_A_CONTACT
        if (is_bare or self._said.kind == "contact") and self._correct_contact():
            return turn.repeat()
        if self._act == "dont_know":
            return self._skip()
        if self._is("other") and turn.reading.move not in ("off_topic", "vague"):
            return turn.repeat()
        turn.update(pending=None, opening="")
        turn.take_facts(replace(turn.reading, attempts=[]))
        turn.update(opening=as_opening(self._text))
        summary = handoff.summarise(turn, self._ticket.summary)
        turn.updates.append(TicketUpdate(self._reference, "description", self._text, summary))
        turn.remark("added", reference=self._reference)
        handoff.ask_for_contact(turn, self._ticket.summary.contact)
        return turn.repeat()

    def _answer_contact(self) -> Reply | None:
        turn = self._turn
        if self._correct_contact():
            return turn.repeat()
        if self._is("withdraw") or self._is("solved"):
            return self._close()
        if self._act == "dont_know":
            return self._skip()
        if self._is("status"):
            return self._status()
        is_sentence = len(words(self._text)) > 2
        if self._is("problem") and is_sentence and turn.reading.prior:
            turn.state = turn.state.afresh()
            return None
        if self._said.kind == "note" and is_sentence:
            return self._add(self._text)
        if self._is("other") and self._act in ("human", "chitchat", "explain", "why"):
            return turn.repeat()
        turn.remark("contact_invalid")
        if turn.before.misses + 1 >= MISSES_BEFORE_MOVING_ON:
            return self._with_add_button(self._skip())
        turn.update(misses=turn.before.misses + 1)
        return self._with_add_button(turn.repeat())

    def _between_questions(self) -> Reply | None:
        """During another problem, handles only messages that are clearly about the ticket."""
        if self._is("contact") and self._correct_contact():
            return self._turn.repeat()
        if not self._said.is_explicit:
            return None
        if self._said.kind in ("note", "withdraw", "solved"):
            return (
                self._close()
                if self._is("withdraw") or self._is("solved")
                else self._add(self._text)
            )
        return None

    def _unprompted(self) -> Reply | None:
        turn, kind = self._turn, self._said.kind
        # Once the chat has moved on to another problem, "it works now" is about that one.
        is_subject = (
            self._is_current
            or turn.ticketing.answering == self._reference
            or self._said.is_explicit
            or (self._ticket.is_open and not turn.state.undo)
        )
        if kind == "contact" and self._correct_contact():
            return turn.repeat()
        if kind == "status" and (is_subject or self._is("status")):
            return self._status()
        if kind == "other":
            return self._acknowledge() if is_subject else None
        # Once the ticket's problem is off the screen, more about it looks like a new problem.
        is_addition = (kind != "problem" or (self._is_current and not self._said.is_sure)) and (
            self._is_current or self._is(kind) or not turn.reading.prior
        )
        if not (is_subject and is_addition):
            if turn.state.ticket:
                turn.state = turn.state.afresh()
            return None
        if self._is("withdraw") or self._is("solved"):
            return self._close()
        return self._add(self._text)

    def _acknowledge(self) -> Reply | None:
        turn = self._turn
        if self._act == "undo" or not (
            self._ticket.is_open or self._act in ("human", "not_solved")
        ):
            return None
        if not self._ticket.is_open:
            return self._add(self._text)
        is_request = self._act == "human"
        turn.remark("already_filed" if is_request else "anything_else", reference=self._reference)
        return self._with_add_button(Reply("handoff" if is_request else "message", ""))

    def _status(self) -> Reply:
        turn = self._turn
        others = [t for t in turn.ticketing.tickets if t.is_open and t is not self._ticket]
        for ticket in [self._ticket] if self._said.reference else [*others, self._ticket]:
            turn.remarks.append(news.status(turn.replies, ticket))
        reply = turn.repeat() if turn.state.pending else Reply("message", "")
        return self._with_add_button(reply) if self._text and self._ticket.is_open else reply

    def _add(self, text: str) -> Reply:
        turn, ticket = self._turn, self._ticket
        if not ticket.takes_updates or ticket.additions >= MAX_ADDITIONS:
            turn.remark(
                "ticket_over" if not ticket.takes_updates else "ticket_full",
                reference=self._reference,
            )
            if turn.state.pending:
                return turn.repeat()
            turn.state = replace(turn.state.afresh(), unplaced=text)
            return Reply("message", "", (turn.replies.person,))
        known = turn.state.known
        corrections = [f for f in turn.reading.facts if known.get(f.question, f.answer) != f.answer]
        summary = None
        if corrections and self._is_current:
            turn.take_facts(replace(turn.reading, facts=corrections, prior={}, attempts=[]))
            summary = handoff.summarise(turn, ticket.summary)
        turn.updates.append(TicketUpdate(self._reference, "note", text, summary))
        turn.remark("added" if ticket.is_open else "reopened", reference=self._reference)
        turn.update(unplaced="")
        if turn.state.pending:
            reply = turn.repeat()
        else:
            turn.update(ticket=self._reference)
            reply = Reply("message", "", (turn.replies.ticket_option("problem", self._reference),))
        return replace(reply, options=(*self._closing_options(), *reply.options))

    def _closing_options(self) -> list[Option]:
        kinds: tuple[FollowUpKind, ...] = ("withdraw", "solved")
        option = self._turn.replies.ticket_option
        return [option(kind, self._reference) for kind in kinds if kind == self._said.kind]

    def _close(self) -> Reply:
        turn, is_solved = self._turn, self._said.kind == "solved"
        if self._ticket.is_open:
            kind: UserUpdateKind = "solved" if is_solved else "withdrawn"
            turn.updates.append(TicketUpdate(self._reference, kind, self._text))
            turn.remark(f"ticket_{kind}", reference=self._reference)
        else:
            turn.remark(f"status_{self._ticket.status}", reference=self._reference)
        if not self._is_current and turn.state.is_troubleshooting:
            return turn.repeat()
        # Keep the ticket as the current one, because "it's broken again" may follow.
        turn.state = replace(turn.state.afresh(), ticket=self._reference if is_solved else "")
        return Reply("message", "", ending="solved" if is_solved else "withdrawn")

    def _correct_contact(self, *, always_note: bool = False) -> bool:
        """Updates the contact on every open ticket. False if the message has no address or number."""
        turn, tickets = self._turn, self._turn.ticketing.tickets
        contact = contacts.corrected(self._ticket.summary.contact, self._text)
        if contact is None or not self._ticket.is_open or self._ticket.additions >= MAX_ADDITIONS:
            return False
        for ticket in tickets:
            new = contacts.corrected(ticket.summary.contact, self._text) or contact
            if ticket.is_open and new != ticket.summary.contact:
                turn.updates.append(TicketUpdate(ticket.reference, "contact", new))
        if (
            always_note
            or {"note", "problem"} & set(self._said.also)
            or (self._said.kind == "note" and len(self._text.split()) > 2 * BESIDE_A_CONTACT)
        ):
            turn.updates.append(TicketUpdate(self._reference, "note", self._text))
        shown = ", ".join(contacts.addresses(contact) + contacts.numbers(contact))
        turn.remark("contact_changed", contact=shown, reference=self._reference)
        turn.update(contact=contact)
        if self._prompt in (None, "contact"):
            turn.update(pending=None, ticket=self._reference)
        return True

    def _skip(self) -> Reply:
        turn = self._turn
        if self._prompt == "contact":
            turn.update(contact="")
        handoff.ask_for_contact(turn, self._ticket.summary.contact)
        if not (turn.remarks or turn.state.pending):
            turn.remark("skipped")
        return turn.repeat()

    def _with_add_button(self, reply: Reply) -> Reply:
        self._turn.update(unplaced=self._text)
        option = self._turn.replies.ticket_option("note", self._reference)
        return replace(reply, options=(*reply.options, option))

    def _is(self, kind: FollowUpKind) -> bool:
        return self._said.kind == kind and self._said.is_sure
