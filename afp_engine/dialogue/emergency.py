"""Handles danger to people and urgent fixes, before anything else in a message."""

from textwrap import shorten

from msgspec.structs import replace

from afp_engine.dialogue import agenda
from afp_engine.dialogue.prompting import advance, offer
from afp_engine.dialogue.revision import revise
from afp_engine.dialogue.state import as_opening
from afp_engine.dialogue.tickets import follow_up
from afp_engine.dialogue.tickets.handoff import hand_off
from afp_engine.dialogue.turn import Turn
from afp_engine.messages import FAMILIAR, Reply, TicketUpdate

EARLIER_CHARACTERS = 200


def respond(turn: Turn) -> Reply | None:
    """The reply to an emergency, or None if the message reports none."""
    reading, state = turn.reading, turn.state
    is_danger, id = reading.danger == "sure", _urgent_fix(turn)
    if not (is_danger or id):
        return None
    if (id or "") in state.alarms or (is_danger and state.alarms and not id):
        return _again(turn, is_danger=is_danger)
    # Keep the current problem's facts for the ticket, and do not queue it: the user must not go
    # back to troubleshooting a dangerous device.
    if is_danger and state.is_troubleshooting:
        turn.state = revise(state, reading, turn.knowledge).state
    else:
        agenda.set_aside(turn)
    earlier = (
        shorten(state.opening, EARLIER_CHARACTERS, placeholder="") if turn.state.pending else ""
    )
    turn.update(
        opening=as_opening(" … ".join(filter(None, [earlier, reading.text]))),
        pending=None,
        prior={id: 1.0} if id else {},
        novelty=FAMILIAR,
    )
    allowed = id if id and turn.probe.rules.allow(id) else None
    if allowed and (turn.knowledge.recommendations[allowed].escalate or not is_danger):
        reply = offer(turn, allowed)
    elif is_danger:
        turn.remark("safety")
        steps = turn.replies.in_full(allowed) if allowed else Reply("message", "")
        turn.remarks.append(steps.text)
        reply = replace(hand_off(turn, "danger", fix=allowed), excerpt=steps.excerpt)
    else:
        # The owner's rules want a question or another fix first.
        reply = advance(turn)
    is_another = bool(state.opening or state.evidence) and not turn.state.evidence
    return replace(reply, ending="dropped") if is_another and not is_danger else reply


def caution(turn: Turn, reply: Reply) -> Reply:
    """Adds a warning and a button for a person if the message may be about danger."""
    if turn.reading.danger != "possible" or turn.state.alarms:
        return reply
    turn.remarks.insert(0, turn.say("caution"))
    if reply.kind == "handoff" or reply.ticket:
        return reply
    return replace(reply, options=tuple(dict.fromkeys((*reply.options, turn.replies.person))))


def _urgent_fix(turn: Turn) -> str | None:
    """The urgent fix that the message describes, unless it is ruled out or already on offer."""
    id, state = turn.reading.urgent, turn.state
    on_offer = state.pending.recommendations if state.pending else ()
    is_new = id not in state.tried and on_offer != (id,)
    return id if id and is_new and id not in turn.probe.rules.barred else None


def _again(turn: Turn, *, is_danger: bool) -> Reply:
    """Adds the message to the ticket of an emergency that was already reported."""
    if is_danger:
        turn.remark("safety")
    if reply := follow_up.respond(turn):
        return reply
    if ticket := turn.ticket:
        turn.updates.append(TicketUpdate(ticket.reference, "note", turn.reading.text))
        turn.remark("added", reference=ticket.reference)
        return Reply("message", "", ticket=ticket.reference)
    fix = turn.reading.urgent if turn.reading.urgent in turn.state.alarms else None
    return hand_off(turn, "danger" if is_danger else "escalated", fix=fix)
