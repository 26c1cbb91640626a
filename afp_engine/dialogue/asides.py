"""Replies to messages that do not change the diagnosis, such as "why?" or "hold on"."""

from msgspec.structs import replace

from afp_engine.dialogue.prompting import turn_away
from afp_engine.dialogue.turn import Turn
from afp_engine.language.exact.buttons import payload
from afp_engine.messages import Option, Reply


def explain(turn: Turn) -> Reply:
    questions, reading = turn.knowledge.questions, turn.reading
    ids = [reading.question] if reading.question else turn.asked
    if helps := [questions[id].help for id in ids if questions[id].help]:
        turn.remarks += helps
    elif ids or turn.state.pending:
        turn.remark("no_help" if ids else "no_more_detail")
    else:
        turn.remarks.append(turn.replies.scope())
    return turn.repeat()


def why(turn: Turn) -> Reply:
    if turn.asked:
        turn.remarks.append(turn.replies.why_ask(turn.asked[0], turn.probe))
    elif turn.state.evidence or turn.state.prior:
        turn.remarks.append(turn.replies.why_fix(turn.probe))
    return turn.repeat()


def repeat(turn: Turn) -> Reply:
    return turn.repeat(in_full=True)


def wait(turn: Turn) -> Reply:
    if not turn.state.pending:
        return goodbye(turn) if turn.reading.has("goodbye") else chitchat(turn)
    turn.remark("waiting")
    return replace(turn.repeat(), is_waiting=True)


def goodbye(turn: Turn) -> Reply:
    """Says goodbye, and keeps the pending prompt's buttons in case the user comes back."""
    if not turn.state.pending:
        return Reply("message", turn.say("goodbye"))
    return Reply("message", turn.say("goodbye_for_now"), turn.repeat().options)


def chitchat(turn: Turn) -> Reply:
    state = turn.state
    if (state.solved or state.ticket) and not state.pending:
        return Reply("message", turn.say("anything_more"))
    if state.pending or state.opening:
        turn.remark("chitchat")
    # Small talk in the middle of a diagnosis is often frustration.
    return turn.repeat(with_person=True)


def off_topic(turn: Turn) -> Reply:
    remark = "foreign" if turn.reading.move == "foreign" else "off_topic"
    if turn.state.pending:
        turn.remark(remark)
        return turn.repeat(with_person=True)
    turn.update(unplaced=turn.reading.text)
    return turn_away(turn, remark)


def confirm(turn: Turn) -> Reply:
    """Asks the user to confirm with a button, when an uncertain reading would be hard to undo."""
    reading, replies, pending = turn.reading, turn.replies, turn.state.pending
    if reading.move in ("solved", "failed") and pending and pending.recommendations:
        turn.remark("confirm")
        return turn.repeat()
    button = {
        "human": replies.person,
        "solved": Option(turn.say("button_ticket_solved"), payload("solved")),
        "failed": Option(turn.say("button_unsolved"), payload("not_solved")),
    }.get(reading.move or "", replies.restart)
    turn.remark("unsure", button=button.title)
    if not pending:
        turn.update(unplaced=reading.text)
    reply = turn.repeat() if pending else Reply("message", "")
    return replace(reply, options=tuple(dict.fromkeys((*reply.options, button))))
