"""Files a problem's ticket at once, and then asks for whatever it lacks."""

from msgspec.structs import replace

from afp_engine.dialogue.phrasing import lines
from afp_engine.dialogue.state import as_opening
from afp_engine.dialogue.ticketing import KnownTicket
from afp_engine.dialogue.turn import Turn
from afp_engine.messages import Fix, Handoff, KnownFact, Prompt, Reason, Reply, TicketUpdate
from afp_engine.text.sentences import paragraphs

CAUSES = 3


def hand_off(turn: Turn, reason: Reason, *, fix: str | None = None) -> Reply:
    if reason in ("nothing_fits", "fixes_failed"):
        turn.remark(reason)
    state, ticketing = turn.state, turn.ticketing
    # Without an opening, the last message that was not understood is the best description.
    opening = state.opening or as_opening(state.unplaced)
    turn.update(pending=None, unplaced="", no_fix="", opening=opening)
    is_urgent = reason == "danger" or bool(fix and turn.knowledge.recommendations[fix].urgent)
    if is_urgent:
        turn.update(alarms=list(dict.fromkeys([*state.alarms, fix or ""])))
    reply = Reply("handoff", "", recommendations=(fix,) if fix else ())
    if ticketing.reference is None:
        summary = turn.replies.summary(turn.state, lead="summary")
        return replace(reply, text=paragraphs(turn.say("handoff"), summary))
    ticket = turn.ticket or _same_problem(turn, fix)
    # An emergency gets its own ticket, because a note on an ordinary one would not be rushed.
    if ticket and (ticket.summary.is_urgent or not is_urgent):
        return _hand_off_again(turn, ticket, reply, fix)
    contact = state.contact or ticketing.contact or ""
    blank = Handoff(ticketing.reference, reason, "", [], [], [], None, contact, is_urgent)
    handoff = summarise(turn, blank, fix)
    turn.update(ticket=handoff.reference)
    turn.remark("filed", reference=handoff.reference)
    turn.remarks.append(turn.replies.summary(turn.state, lead="filed_summary"))
    if not (handoff.description or state.known or fix):
        turn.update(pending=Prompt("description"))
    elif state.contact:
        turn.remark("contact_noted", contact=state.contact)
    else:
        ask_for_contact(turn, contact)
    prompt = turn.repeat()
    return replace(reply, text=prompt.text, options=prompt.options, handoff=handoff)


def ask_for_contact(turn: Turn, known: str) -> None:
    """Asks how to reach the user, unless that is known or they have declined to say."""
    is_wanted = not known and turn.state.contact is None
    turn.update(pending=Prompt("contact") if is_wanted else None)
    if not (known or is_wanted):
        turn.remark("unreachable")


def summarise(turn: Turn, ticket: Handoff, fix: str | None = None) -> Handoff:
    """The ticket with the state's current facts and fixes. `fix` is the one that needs a person."""
    state, probe = turn.state, turn.probe

    def describe(id: str) -> Fix:
        return Fix(id, turn.knowledge.recommendations[id].title, round(probe.probability(id), 3))

    facts = [
        KnownFact(id, a, turn.replies.phrasing.fact(id, a), probe.evidence[id].confidence)
        for id, a in state.facts.items()
    ]
    # With nothing to go on, the commonest fixes would only mislead.
    likeliest = probe.recommendations(CAUSES) if state.known or state.prior else []
    return Handoff(
        ticket.reference,
        ticket.reason,
        ticket.description or state.opening,
        facts,
        [describe(id) for id in state.tried],
        [describe(each.id) for each in likeliest],
        describe(fix) if fix else ticket.recommendation,
        ticket.contact,
        ticket.is_urgent,
        turn.replies.stuck_at(state),
    )


def tell_changes(turn: Turn, ticket: KnownTicket, fix: str | None = None) -> bool:
    """Adds to the ticket what has been learned since it was filed. False if there is nothing."""
    old, new, say = ticket.summary, summarise(turn, ticket.summary, fix), turn.say
    knowledge = turn.knowledge
    stated, tried = {f.statement for f in old.facts}, {knowledge.fix_id(f.id) for f in old.tried}
    facts = " ".join(f.statement for f in new.facts if f.statement not in stated)
    kept = {f.question for f in new.facts}
    # An answer that is gone because its question was withdrawn is not reported as taken back.
    askable = knowledge.questions.keys() - kept
    dropped = " ".join(
        f.statement for f in old.facts if knowledge.question_id(f.question) in askable
    )
    titles = "; ".join(f.title for f in new.tried if f.id not in tried)
    is_new_fix = fix and not (old.recommendation and knowledge.fix_id(old.recommendation.id) == fix)
    text = lines(
        facts,
        dropped and say("summary_withdrawn", facts=dropped),
        titles and say("summary_tried", titles=titles),
        *(say("summary_stuck", step=step) for step in new.stuck if step not in old.stuck),
        say("summary_fix", title=new.recommendation.title)
        if is_new_fix and new.recommendation
        else "",
    )
    if text:
        turn.updates.append(TicketUpdate(ticket.reference, "note", text, new))
        turn.remark("added", reference=ticket.reference)
    return bool(text)


def _same_problem(turn: Turn, fix: str | None) -> KnownTicket | None:
    """An open ticket for the same fix or in the same words, as when a user returns next day."""
    opening = turn.state.opening.casefold()
    for ticket in turn.ticketing.tickets:
        needed = ticket.summary.recommendation
        is_same = (
            needed and turn.knowledge.fix_id(needed.id) == fix
        ) or ticket.summary.description.casefold() == opening
        if ticket.is_open and is_same and (opening or fix):
            return ticket
    return None


def _hand_off_again(turn: Turn, ticket: KnownTicket, reply: Reply, fix: str | None) -> Reply:
    turn.remark("already_filed", reference=ticket.reference)
    turn.update(ticket=ticket.reference)
    if not tell_changes(turn, ticket, fix) and not ticket.is_open:
        turn.updates.append(TicketUpdate(ticket.reference, "note", turn.say("summary_unsolved")))
        turn.remark("reopened", reference=ticket.reference)
    return reply
