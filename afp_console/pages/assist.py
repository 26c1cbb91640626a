"""For an agent on the phone: the best questions and fixes side by side, answered in any order.

A call is kept in the store as it goes, so it survives a reload or a restart.
"""

import secrets
import time
from typing import NoReturn

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from afp_console.display import decided_by
from afp_console.errors import sentence
from afp_console.site import catalogue, paging, site
from afp_engine import Fact, Helpdesk, InputError, Prompt, Reading, State
from afp_engine.dialogue.revision import forget
from afp_engine.dialogue.state import OPENING_CHARACTERS
from afp_engine.dialogue.ticketing import Ticketing
from afp_engine.dialogue.turn import Turn
from afp_engine.inference.evidence import Observation
from afp_engine.inference.novelty import CLOSE
from afp_engine.learning import approval
from afp_engine.learning.journal import without_words
from afp_engine.messages import FAMILIAR
from afp_engine.store.outcomes import NONE_FITS, Outcome
from afp_engine.store.reviews import Decision

routes = Blueprint("assist", __name__, url_prefix="/assist")

SHOWN = 5
MAX_BUTTONS = 8


@routes.get("")
def page() -> str:
    calls = site().reviews.waiting("assisting", **paging())
    return render_template("assist_start.html", most_characters=OPENING_CHARACTERS, calls=calls)


@routes.post("")
def start() -> ResponseReturnValue:
    desk, now, state = site().live.desk, time.time(), State()
    if problem := approval.as_description(request.form.get("problem", "")):
        # An agent describes one problem, even in words that the chat would take for something else.
        heard = desk.read(problem, pending=Prompt("description"))
        state = _with_facts(desk, state, _as_description(desk, heard, problem))
        if heard.danger:
            advice = desk.dialogue.wording("safety" if heard.danger == "sure" else "caution")
            flash(f"Tell the caller: “{advice}”", "problem")
    id = f"A-{secrets.token_hex(7).upper()}"
    site().outcomes.save(
        Outcome(
            id=id,
            sender=id,
            channel="assist",
            started=now,
            heard=now,
            settles=now,
            result="assisting",
            opening=problem or None,
            state=state,
            agent=g.person,
        )
    )
    return redirect(url_for(".call", id=id), 303)


@routes.get("/<id>")
def call(id: str) -> ResponseReturnValue:
    desk, outcome = site().live.desk, _call(id)
    probe = desk.dialogue.probe(outcome.state)
    ranked = probe.questions(SHOWN)
    also = desk.knowledge.questions.get(request.args.get("also", ""))
    is_shown = also is None or also.id in (*probe.evidence, *(question.id for question in ranked))
    return render_template(
        "assist.html",
        outcome=outcome,
        questions=desk.knowledge.questions,
        ranked=ranked,
        also=None if is_shown else also,
        fixes=probe.recommendations(SHOWN),
        is_sure=probe.done,
        none_of_ours=probe.none_of_ours,
        to_ask=probe.rules.to_ask,
        is_likely_none=probe.none_of_ours >= CLOSE,
        label=desk.dialogue.replies.phrasing.label,
        most_buttons=MAX_BUTTONS,
    )


@routes.post("/<id>")
def answer(id: str) -> ResponseReturnValue:
    desk, outcome = site().live.desk, _call(id)
    try:
        state = _changed(desk, outcome.state)
    except InputError as error:
        flash(sentence(error), "problem")
    else:
        _save(outcome, state, outcome.reason)
    return redirect(url_for(".call", id=id), 303)


@routes.post("/<id>/fix")
def finish(id: str) -> ResponseReturnValue:
    outcome = _call(id)
    try:
        fix = catalogue().picked_fix(request.form.get("fix", ""))
        # The agent has had every answer in view, so none is in doubt.
        _decide(outcome, approval.acceptance(outcome, fix, facts=outcome.state.known))
    except InputError as error:
        flash(sentence(error), "problem")
        return redirect(url_for(".call", id=id), 303)
    flash(f"Recorded {outcome.id} with “{fix.title}”. The bot changes when you learn.")
    return redirect(url_for(".page"), 303)


@routes.post("/<id>/review")
def leave_for_review(id: str) -> ResponseReturnValue:
    """No fix fits. The call stays open, and is listed for whoever can write one."""
    outcome = _call(id)
    _save(outcome, outcome.state, NONE_FITS)
    if g.is_editor:
        return redirect(url_for("review.conversation", id=id), 303)
    flash("Editors will see it under “What to fix next”. The call stays open.")
    return redirect(url_for(".page"), 303)


@routes.post("/<id>/close")
def close(id: str) -> ResponseReturnValue:
    outcome = _call(id)
    _decide(outcome, approval.dismissal(outcome))
    flash("Closed, with nothing to learn.")
    return redirect(url_for(".page"), 303)


def _call(id: str) -> Outcome:
    outcome = site().outcome(id)
    if outcome.result != "assisting" or outcome.is_decided:
        _show_finished(outcome)
    return outcome


def _save(outcome: Outcome, state: State, reason: str | None) -> None:
    if not site().outcomes.change_call(outcome.id, state, reason=reason):
        _show_finished(site().outcome(outcome.id))


def _decide(outcome: Outcome, decision: Decision) -> None:
    if not site().reviews.decide_unchanged([(outcome, decision)], g.person).size:
        _show_finished(site().outcome(outcome.id))


def _show_finished(outcome: Outcome) -> NoReturn:
    """On its review page, where the decision can be changed."""
    if review := outcome.review:
        mine, theirs = catalogue().fix(request.form.get("fix", "")), review.approved
        told = f"This call is finished: {decided_by(review)}."
        if mine and mine != (theirs and catalogue().fix(theirs.recommendation)):
            flash(
                f"{told} Your “{mine.title}” was not recorded. If it is right, accept it below.",
                "problem",
            )
        else:
            flash(told, "problem" if request.form and not mine else "message")
    abort(redirect(url_for("review.conversation", id=outcome.id), 303))


def _changed(desk: Helpdesk, state: State) -> State:
    form = request.form
    if fix := form.get("rule_out"):
        return replace(state, tried=list(dict.fromkeys([*state.tried, desk.knowledge.fix_id(fix)])))
    if fix := form.get("rule_in"):
        return replace(state, tried=[id for id in state.tried if id != desk.knowledge.fix_id(fix)])
    question = desk.knowledge.question(form.get("question", ""))
    if "clear" in form:
        return forget(state, question.id, desk.knowledge.questions)
    if "dont_know" in form:
        return replace(state, evidence=state.evidence | {question.id: Observation(None)})
    fact = Fact(question.id, question.parse(form.get("answer", "")))
    return _with_facts(desk, state, Reading("inform", [fact], clicked=True))


def _as_description(desk: Helpdesk, heard: Reading, problem: str) -> Reading:
    if heard.urgent:
        return Reading("inform", prior={heard.urgent: 1.0}, text=problem, novelty=FAMILIAR)
    whole = heard if heard.prior else desk.probe(problem)
    return Reading("inform", heard.facts, whole.prior, text=problem, novelty=whole.novelty)


def _with_facts(desk: Helpdesk, state: State, reading: Reading) -> State:
    """As the chat takes them in, so that a changed answer sets aside those that depended on it."""
    turn = Turn(desk.dialogue.replies, state, reading, Ticketing())
    turn.take_facts()
    return without_words(turn.state)
