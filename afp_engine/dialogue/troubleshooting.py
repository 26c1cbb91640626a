"""Troubleshooting itself: answers, corrections, fixes that work or fail, and changes of problem."""

from collections.abc import Callable

from msgspec.structs import replace

from afp_engine.dialogue import agenda, asides
from afp_engine.dialogue.prompting import advance, go_on, offer
from afp_engine.dialogue.revision import forget
from afp_engine.dialogue.state import State
from afp_engine.dialogue.tickets.handoff import hand_off, tell_changes
from afp_engine.dialogue.turn import Turn
from afp_engine.inference.evidence import Observation
from afp_engine.messages import Ending, Prompt, Reply, TicketUpdate

MISSES_BEFORE_MOVING_ON = 3
MAX_CHOICES = 50
FIXES_BEFORE_A_PERSON = 2


def respond(turn: Turn) -> Reply:
    reading = turn.reading
    is_notice_due = turn.state.pending and turn.state.pending.kind == "notice"
    if reading.notice or (is_notice_due and reading.act in ("dont_know", "not_solved")):
        reply = _after_notice(turn)
    elif not reading.is_sure and _is_hard_to_take_back(turn):
        reply = _aside(turn, asides.confirm)
    elif reading.problems and _changes_problem(turn):
        reply = _switch(turn)
    elif aside := _ASIDES.get(reading.move or reading.act):
        reply = _aside(turn, aside)
    else:
        reply = (_MOVES.get(reading.move or "") or _MOVES[reading.act])(turn)
    # The team must not go on working from an answer that the user has taken back.
    is_corrected = not turn.before.known.items() <= turn.state.known.items()
    is_same = turn.state.ticket == turn.before.ticket and not reply.ending
    if is_corrected and is_same and turn.ticket and not turn.updates:
        tell_changes(turn, turn.ticket)
    return reply


def _is_hard_to_take_back(turn: Turn) -> bool:
    move, state = turn.reading.move, turn.state
    if move == "failed":
        return bool(state.solved or (state.pending and state.pending.recommendations))
    if move in ("drop", "restart", "solved"):
        # With another problem to go to, this one is only set aside.
        return bool(state.opening or state.evidence or state.pending) and not turn.reading.problems
    return move == "human"


def _changes_problem(turn: Turn) -> bool:
    """Whether to switch problems: yes, unless the user postpones the new one or continues this one."""
    reading = turn.reading
    if reading.description:
        return False
    if reading.move == "solved":
        return not reading.is_sure
    return reading.move in ("drop", "restart") or (
        reading.move == "problem" and not reading.has("later")
    )


def _take(turn: Turn) -> None:
    """Records the message's facts and queues its other problems, whatever its main move is."""
    turn.take_facts()
    agenda.postpone(turn, turn.reading.problems)


def _aside(turn: Turn, reply_to: Callable[[Turn], Reply]) -> Reply:
    if turn.state.pending:
        _take(turn)
    is_corrected = not turn.before.known.items() <= turn.state.known.items()
    return advance(turn) if is_corrected or _is_offer_outdated(turn) else reply_to(turn)


def _inform(turn: Turn) -> Reply:
    reading, state = turn.reading, turn.state
    is_news = bool(reading.facts or reading.clicked or reading.skipped or reading.narrows)
    if state.pending is None:
        if reading.clicked and not reading.facts and state.queue:
            turn.state = state.afresh()
            agenda.resume(turn)
            return go_on(turn)
        turn.update(unplaced="" if reading.text else state.unplaced)
        if _is_new_problem(turn) or not state.is_handed_off:
            turn.state = replace(turn.state.afresh(), unplaced=turn.state.unplaced)
        elif not (is_news or reading.prior):
            return turn.repeat() if state.no_fix else Reply("message", turn.say("anything_else"))
    elif not (is_news or (reading.prior and _wants_description(state))):
        if not (reading.attempts or reading.problems):
            return _miss(turn)
        _take(turn)
        return advance(turn) if turn.state.tried != state.tried else turn.repeat()
    _take(turn)
    return advance(turn)


def _after_notice(turn: Turn) -> Reply:
    reading, pending = turn.reading, turn.state.pending
    if reading.notice and not (pending and pending.notice == reading.notice):
        turn.remark("stale")
        return turn.repeat()
    if reading.act == "pick":
        turn.state = turn.state.afresh()
        turn.remark("notice_confirmed")
        return replace(_next_problem(turn, "notice"), notice=reading.notice)
    _take(turn)
    turn.update(pending=None)
    return go_on(turn)


def _vague(turn: Turn) -> Reply:
    """For a message such as "I have another problem": sets the current one aside."""
    state, reading = turn.state, turn.reading
    if not (state.pending and (state.prior or state.known) and reading.is_sure) or reading.facts:
        return _inform(turn)
    if reading.has("later"):
        turn.remark("tell_me_later")
        return turn.repeat()
    agenda.set_aside(turn)
    return Reply("message", turn.say("describe"), ending="dropped")


def _pick(turn: Turn) -> Reply:
    reading, pending = turn.reading, turn.state.pending
    if reading.recommendations and turn.probe.rules.allow(reading.recommendations[0]):
        return offer(turn, reading.recommendations[0], picked=True)
    if reading.recommendations:
        turn.remark("stale")
    elif turn.state.no_fix == "told":
        turn.update(no_fix="nearest")
        return advance(turn)
    if pending and (id := reading.question) and id in turn.asked:
        answers = turn.knowledge.questions[id].answers
        if reading.denied:
            shown = tuple(a for a in pending.answers or answers if a not in reading.denied)
            _take_back(turn, id)
            turn.remark("topic_denied")
        else:
            # The user chose "Something else", so show the answers that were left out as unlikely.
            turn.remark("more_choices")
            unseen = [answer for answer in answers if answer not in pending.answers]
            shown = answers if len(answers) <= MAX_CHOICES else tuple(unseen[:MAX_CHOICES])
        turn.update(pending=Prompt("question", (id,), shown))
    return turn.repeat()


def _take_back(turn: Turn, id: str) -> None:
    """Removes an answer. Removing the area also drops the prior, which came from the same words."""
    area = turn.knowledge.area
    if area and id == area.id and id in turn.state.evidence:
        turn.update(prior={})
    turn.state = forget(turn.state, id, turn.knowledge.questions)


def _dont_know(turn: Turn) -> Reply:
    asked = turn.asked
    _take(turn)
    id = turn.reading.question or next(iter(asked), None)
    if id is None:
        pending = turn.state.pending
        return turn.repeat() if pending and pending.kind != "detail" else advance(turn)
    if len(asked) > 1 and id in asked:
        return _ungroup(turn)
    if turn.reading.is_unlisted:
        _take_back(turn, id)
        unlisted = Observation(None, is_unlisted=True)
        turn.update(evidence={**turn.state.evidence, id: unlisted}, previous=id)
        return advance(turn)
    turn.remark("skipped")
    return _skip(turn, id)


def _undo(turn: Turn) -> Reply:
    if id := turn.reading.question:
        turn.remark("undone" if id in turn.state.observations else "nothing_to_undo")
        turn.state = forget(turn.state, id, turn.knowledge.questions)
        return advance(turn)
    turn.remark("undone" if turn.state.undo else "nothing_to_undo")
    if turn.state.undo:
        turn.state = turn.state.undone(turn.knowledge)
    return advance(turn) if turn.state.has_lapsed else turn.repeat(in_full=True)


def _restart(turn: Turn) -> Reply:
    turn.state, leaves = State(given=turn.state.given), not turn.ticketing.is_identified
    turn.updates += [
        TicketUpdate(ticket.reference, "left")
        for ticket in turn.ticketing.tickets
        if leaves and ticket.is_open and not ticket.summary.contact
    ]
    return Reply("message", turn.say("restarted"), ending="restarted", leaves_tickets=leaves)


def _drop(turn: Turn) -> Reply:
    turn.state = turn.state.afresh()
    turn.remark("dropped")
    return _next_problem(turn, "dropped")


def _switch(turn: Turn) -> Reply:
    reading = turn.reading
    if reading.move != "problem" and reading.is_sure and not reading.has("later"):
        turn.state = turn.state.afresh()
        turn.remark("dropped")
    else:
        agenda.set_aside(turn)
    return _next_problem(turn, "dropped")


def _next_problem(turn: Turn, ending: Ending) -> Reply:
    """Starts on the problem that the message raises, or else on the first in the queue."""
    if problems := turn.reading.problems:
        turn.update(ticket="")
        agenda.begin(turn, problems[0])
        agenda.postpone(turn, problems[1:])
    elif turn.state.queue:
        agenda.resume(turn)
    else:
        is_told = ending != "dropped"
        return Reply("message", "" if is_told else turn.say("anything_more"), ending=ending)
    return replace(go_on(turn), ending=ending)


def _human(turn: Turn) -> Reply:
    reading, pending = turn.reading, turn.state.pending
    if turn.knowledge.is_router and pending and pending.kind == "detail" and turn.state.prior:
        # The next step is a hand-off anyway, so let it go to the right team.
        return advance(turn)
    if pending and pending.kind == "feedback" and reading.has("failed"):
        turn.update(tried=[*dict.fromkeys([*turn.state.tried, *pending.recommendations])])
    if reading.description and not pending:
        turn.state = turn.state.afresh()
    # A request for a person describes the problem only if it says more than that.
    if reading.facts or reading.prior or reading.attempts or reading.problems:
        _take(turn)
    return hand_off(turn, "asked")


def _solved(turn: Turn) -> Reply:
    state, ticket, reading = turn.state, turn.ticket, turn.reading
    if ticket and ticket.is_open:
        turn.updates.append(TicketUpdate(ticket.reference, "solved", reading.text))
        turn.remark("ticket_solved", reference=ticket.reference)
    else:
        turn.remark("solved_next" if reading.problems or state.queue else "solved")
    if reading.recommendations:
        state = replace(state, pending=Prompt("feedback", recommendations=reading.recommendations))
    solved = state.alone() if state.opening or state.evidence else state.solved
    turn.state = replace(state.afresh(), solved=solved, ticket=state.ticket if ticket else "")
    return _next_problem(turn, "solved")


def _not_solved(turn: Turn) -> Reply:
    reading, solved = turn.reading, turn.state.solved
    pending, closed = turn.state.pending, solved and solved.pending
    is_about_it = not (pending and pending.recommendations) and (
        not reading.recommendations
        or (closed and reading.recommendations == closed.recommendations)
    )
    if not (solved and is_about_it):
        return _rule_out(turn)
    if pending:
        agenda.set_aside(turn)
    turn.state = turn.state.afresh().taking_up(solved)
    turn.remark("unsolved")
    reply = _rule_out(turn)
    return replace(reply, ending="dropped") if pending else replace(reply, is_reopened=True)


def _rule_out(turn: Turn) -> Reply:
    reading, pending, knowledge = turn.reading, turn.state.pending, turn.knowledge
    on_offer = pending.recommendations if pending else ()
    offered = reading.recommendations or on_offer
    failed = [id for id in offered if id not in turn.state.tried]
    was_tried = len(offered) == 1 and not knowledge.recommendations[offered[0]].is_topic
    if failed:
        turn.remark(
            "not_solved" if was_tried else "none_of_them" if offered[1:] else "topic_denied"
        )
        unrecognised = turn.state.unrecognised + failed * bool(offered[1:])
        turn.update(tried=[*turn.state.tried, *failed], unrecognised=unrecognised, asked=0)
    _take(turn)
    if pending and not (failed or (on_offer and offered == on_offer) or reading.facts):
        return turn.repeat()
    if reading.narrows:
        # The user has given more detail, so the pending prompt no longer needs an answer.
        turn.update(pending=None)
    # Two kinds of failed fix do not count toward a hand-off: those tried before the chat, and those
    # that an `after` rule puts first.
    free = {attempt.fix for attempt in turn.state.attempts}
    free |= {id for fix in turn.replies.model.with_rules.values() for id in fix.after}
    spent = len(set(turn.state.tried) - free)
    # Turning down an early shortlist cost only one click, so it does not count as a failure.
    settings = knowledge.settings
    is_quick = settings.recognisable and len(offered) > 1 and spent <= settings.shortlist
    if offered and spent >= FIXES_BEFORE_A_PERSON and not (is_quick or turn.probe.rules.forced):
        return hand_off(turn, "fixes_failed" if was_tried else "nothing_fits")
    return advance(turn)


def _is_offer_outdated(turn: Turn) -> bool:
    """Whether the fix on offer is now ruled out, or a new fact has made another likelier."""
    on_offer = set(turn.state.pending.recommendations if turn.state.pending else ())
    has_news = bool(on_offer) and turn.state.known != turn.before.known
    is_overtaken = has_news and on_offer.isdisjoint(f.id for f in turn.probe.recommendations(1))
    return is_overtaken or not on_offer.isdisjoint(turn.state.tried)


def _wants_description(state: State) -> bool:
    return not state.opening or bool(state.pending and state.pending.kind == "shortlist")


def _is_new_problem(turn: Turn) -> bool:
    """After a hand-off, a description is a new problem unless it corrects an earlier answer."""
    reading, known, area = turn.reading, turn.state.known, turn.knowledge.area
    changed = {f.question for f in reading.facts if known.get(f.question, f.answer) != f.answer}
    return bool(reading.description or (reading.prior and area and area.id in changed))


def _miss(turn: Turn) -> Reply:
    asked, misses = turn.asked, turn.before.misses
    # This may be the second half of a message, so the first time it is not counted as a miss.
    is_remark = turn.reading.move == "inform" and turn.reading.is_sure and not misses
    if len(asked) > 1 and not is_remark:
        return _ungroup(turn)
    if asked and misses + 1 >= MISSES_BEFORE_MOVING_ON:
        turn.remark("moving_on")
        return _skip(turn, asked[0])
    turn.update(misses=misses + 1)
    turn.remark(
        "no_answer" if is_remark else "still_not_understood" if misses else "not_understood"
    )
    return turn.repeat(with_person=misses > 0)


def _explain(turn: Turn) -> Reply:
    """Gives the question's help. The third time it skips the question, so as not to ask for ever."""
    if len(turn.asked) == 1 and not turn.reading.clicked:
        if turn.before.misses + 1 >= MISSES_BEFORE_MOVING_ON:
            turn.remark("moving_on")
            return _skip(turn, turn.asked[0])
        turn.update(misses=turn.before.misses + 1)
    return asides.explain(turn)


def _skip(turn: Turn, id: str) -> Reply:
    pending = turn.state.pending
    # "I don't know" to a confirmation keeps the doubtful answer as it was.
    if not (pending and pending.kind == "confirm" and id in pending.questions):
        turn.update(evidence={**turn.state.evidence, id: Observation(None)}, previous=id)
    return advance(turn)


def _ungroup(turn: Turn) -> Reply:
    turn.remark("one_at_a_time")
    # The group brought no answer, so do not count its turn toward `max_questions`.
    turn.update(singly=True, asked=turn.state.asked - 1, pending=None)
    return advance(turn)


# Handlers, looked up by the reading's main move, or else by its act.
_MOVES: dict[str, Callable[[Turn], Reply]] = {
    "inform": _inform,
    "vague": _vague,
    "pick": _pick,
    "dont_know": _dont_know,
    "undo": _undo,
    "restart": _restart,
    "drop": _drop,
    "human": _human,
    "solved": _solved,
    "not_solved": _not_solved,
}
_ASIDES: dict[str, Callable[[Turn], Reply]] = {
    "explain": _explain,
    "why": asides.why,
    "repeat": asides.repeat,
    "wait": asides.wait,
    "goodbye": asides.goodbye,
    "chitchat": asides.chitchat,
    "later": asides.chitchat,
    "off_topic": asides.off_topic,
    "foreign": asides.off_topic,
}
