"""Moves the diagnosis on to its next question, its fix, or a person."""

from msgspec.structs import replace

from afp_engine.dialogue import notices, policy
from afp_engine.dialogue.offers.places import first_place
from afp_engine.dialogue.phrasing import lines
from afp_engine.dialogue.tickets.handoff import hand_off
from afp_engine.dialogue.turn import Turn
from afp_engine.messages import Prompt, Reply


def advance(turn: Turn) -> Reply:
    state, probe = turn.state, turn.probe
    if state.alarms and not probe.rules.forced:
        # After an emergency the bot gives no more advice, whatever else it learns of the device.
        turn.update(pending=None)
        return Reply("message", turn.say("anything_else"))
    if not probe.rules.forced and (notice := notices.announce(turn)):
        return notice
    if policy.has_no_fix(state, probe, turn.knowledge):
        turn.update(pending=None, no_fix="told")
        return turn.repeat()
    if state.no_fix == "told":
        turn.update(no_fix="")
    if not (prompt := policy.next_prompt(state, probe, turn.knowledge)):
        return hand_off(turn, "nothing_fits")
    if prompt.kind == "feedback":
        pending = state.pending
        is_same = pending and replace(pending, place=None) == prompt
        if is_same and pending and (pending.place or turn.reading.narrows):
            # The same fix is still the best, so the user keeps their place in its steps.
            turn.remark("still_likeliest")
            return turn.repeat()
        return offer(turn, prompt.recommendations[0])
    if (prompt.questions or prompt.detail) and prompt != state.pending:
        turn.update(asked=state.asked + 1)
    if prompt.kind == "confirm":
        turn.update(confirmed=[*state.confirmed, *prompt.questions])
    turn.update(pending=prompt)
    return turn.repeat()


def offer(turn: Turn, id: str, *, picked: bool = False) -> Reply:
    if (fix := turn.knowledge.recommendations[id]).is_topic:
        if picked:
            turn.remark("topic_confirmed", title=fix.title)
            return hand_off(turn, "escalated", fix=id)
        # The fix has no steps to try yet, so ask whether it is the right topic, as a shortlist of
        # one.
        turn.update(pending=Prompt("shortlist", recommendations=(id,)))
        return turn.repeat()
    prompt = Prompt("feedback", recommendations=(id,), place=first_place(fix, turn.said))
    reply = turn.replies.recommendation(prompt, turn.probe, turn.said, picked=picked)
    if reply.kind == "handoff":
        turn.remarks.append(reply.text)
        return replace(hand_off(turn, "escalated", fix=id), excerpt=reply.excerpt)
    turn.update(pending=prompt)
    return reply


def within_rules(turn: Turn, reply: Reply) -> Reply:
    """Replaces the reply if the rules no longer allow the offer, or now call for another fix.

    That can happen when the rules are edited, or when a web page passes new facts.
    """
    state = turn.state
    if not (turn.replies.model.with_rules and state.pending and state.is_troubleshooting):
        return reply
    rules, on_offer = turn.probe.rules, state.pending.recommendations
    due = rules.forced and rules.first_step(rules.forced)
    is_overdue = due and rules.allow(due) and on_offer != (due,)
    if all(map(rules.allow, on_offer)) and (state.pending.kind == "confirm" or not is_overdue):
        return reply
    return replace(advance(turn), ending=reply.ending)


def turn_away(turn: Turn, remark: str = "off_topic") -> Reply:
    """Says that the bot cannot help with this problem, and offers a person."""
    if remark == "off_topic" and (notice := notices.announce(turn)):
        return notice
    turn.remark(remark)
    text = lines(turn.replies.scope(), turn.say("scope_offer"))
    return Reply("message", text, (turn.replies.begin, turn.replies.person), is_turned_away=True)


def go_on(turn: Turn) -> Reply:
    """Continues with a problem that has just become the current one."""
    state = turn.state
    if state.pending:
        return turn.repeat(in_full=True)
    return turn_away(turn) if state.unplaced and not state.opening else advance(turn)
