"""The queue of conversations, and the decision on each."""

from flask import Blueprint, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from afp_console import unsolved
from afp_console.display import decided_by, sentence
from afp_console.pages import search
from afp_console.roles import require_editor
from afp_console.site import PAGE_SIZE, paging, period, site
from afp_engine import InputError
from afp_engine.dialogue.phrasing import counted
from afp_engine.editing import Edits, Set, Subject, save
from afp_engine.knowledge import Recommendation
from afp_engine.learning import approval
from afp_engine.store.outcomes import Outcome, Result
from afp_engine.store.reviews import Decision
from afp_engine.store.to_do import ToDo

routes = Blueprint("review", __name__, url_prefix="/review")

TABS: tuple[Result, ...] = ("handed_off", "solved", "not_solved", "abandoned")
SUGGESTIONS = 3


@routes.get("")
def queue() -> ResponseReturnValue:
    if query := request.args.get("find", "").strip():
        return search.results(query)
    reviews, counts = site().reviews, site().reviews.count_waiting()
    shown = request.args.get("show") or next((tab for tab in TABS if counts.get(tab)), TABS[0])
    result = next((tab for tab in TABS if tab == shown), None)
    outcomes = reviews.waiting(result, **paging()) if result else reviews.decided(**paging())
    return render_template(
        "queue.html",
        tabs=TABS,
        counts=counts,
        shown=result or "reviewed",
        outcomes=outcomes,
        batch=session.get("batch"),
        resolved=site().tickets.fixes([outcome.ticket for outcome in outcomes if outcome.ticket]),
    )


@routes.post("")
def decide_several() -> ResponseReturnValue:
    """Accepts each with the fix that its user confirmed, or dismisses each."""
    is_accepting, ids = "accept" in request.form, set(request.form.getlist("id")[:PAGE_SIZE])
    chosen = [outcome for id in ids if (outcome := site().outcomes.find(id))]
    decisions = [(each, _in_batch(each, is_accepting=is_accepting)) for each in chosen]
    batch = site().reviews.decide_unchanged(
        [(outcome, decision) for outcome, decision in decisions if decision], g.person
    )
    if batch.size:
        done = (
            f"{'Accepted' if is_accepting else 'Dismissed'} {counted(batch.size, 'conversation')}"
        )
        session["batch"] = {**batch._asdict(), "done": done}
        flash(f"{done}.")
    if not chosen:
        flash("Tick some conversations first.", "problem")
    elif batch.size < len(chosen):
        left = counted(len(chosen) - batch.size, "conversation")
        flash(f"Left {left}: reviewed already, or in need of a closer look.", "problem")
    return redirect(url_for(".queue", show=request.form.get("show")), 303)


@routes.post("/undo")
def undo() -> ResponseReturnValue:
    form = request.form
    undone = site().reviews.undo(form.get("at", 0.0, type=float), g.person)
    session.pop("batch", None)
    if undone:
        flash(f"Put {counted(undone, 'conversation')} back in the queue.")
    if (left := form.get("size", 0, type=int) - undone) > 0:
        flash(f"Left {counted(left, 'conversation')}: changed since, or undone already.", "problem")
    return redirect(url_for(".queue", show=form.get("show")), 303)


@routes.get("/<id>")
def conversation(id: str) -> ResponseReturnValue:
    return _render(site().outcome(id))


@routes.post("/<id>")
def decide(id: str) -> ResponseReturnValue:
    outcome, reviews = site().outcome(id), site().reviews
    kind = _list_followed()
    to_do = ToDo(site().engine, site().statistics().since)
    # Before the decision, which takes this one off the list.
    whole_topic = request.args.get("scope") == "topic"
    alike = unsolved.alike(to_do, kind, outcome, whole_topic=whole_topic) if kind else []
    try:
        if request.form.get("seen", "") != _version(outcome):
            raise _overtaken(outcome)
        decision = _decision(outcome)
        if outcome.result == "turned_away":
            site().outcomes.save(outcome)
        if not reviews.decide_unchanged([(outcome, decision)], g.person).size:
            raise _overtaken(outcome := site().outcome(id))
    except InputError as error:
        flash(sentence(error), "problem")
        return _render(outcome), 400
    flash(f"{decision.deed} The bot changes when you learn." if decision.case else decision.deed)
    if kind:
        to_do.dismiss(kind, (message.item for message in alike))
        return redirect(url_for("next_steps.page", days=period()), 303)
    if outcome.is_decided:
        return redirect(url_for(".queue", show="reviewed"), 303)
    if outcome.result == "assisting":
        return redirect(url_for("assist.page"), 303)
    if following := reviews.waiting(outcome.result, limit=1):
        return redirect(url_for(".conversation", id=following[0].id), 303)
    return redirect(url_for(".queue"), 303)


def _in_batch(outcome: Outcome, *, is_accepting: bool) -> Decision | None:
    """None if a colleague has decided, or the user gone on, since the list was shown."""
    if outcome.is_decided or outcome.result != request.form.get("show"):
        return None
    if not is_accepting:
        return approval.dismissal(outcome)
    if outcome.fix != request.form.get(f"fix-{outcome.id}"):
        return None
    try:
        return approval.acceptance(outcome, site().picked_fix(outcome.fix or ""))
    except InputError:
        return None


def _list_followed() -> unsolved.Kind | None:
    """The list under "What to fix next" that led here."""
    return next((kind for kind in unsolved.KINDS if kind == request.args.get("list")), None)


def _overtaken(outcome: Outcome) -> InputError:
    if outcome.review and outcome.is_decided:
        return InputError(f"nothing was saved: {decided_by(outcome.review)}", "Look again.")
    return InputError("this conversation has changed since you opened it", "Look again.")


def _decision(outcome: Outcome) -> Decision:
    form = request.form
    if form.get("decision") == "dismiss":
        return approval.dismissal(outcome)
    fix = _written_fix() if form.get("decision") == "write" else _picked_fix()
    description, facts = form.get("description", ""), form.getlist("fact")
    return approval.acceptance(outcome, fix, description=description, facts=facts)


def _picked_fix() -> Recommendation:
    # Enter in the new fix's title presses the form's first button, which is Accept.
    if request.form.get("title", "").strip():
        raise InputError(
            "you began a new fix", "Press “Add the fix and accept”, or clear its title."
        )
    return site().picked_fix(request.form.get("fix", ""))


def _written_fix() -> Recommendation:
    """The same fix sent twice is added once."""
    require_editor()
    form = request.form
    if not (form.get("description", "").strip() or form.getlist("fact")):
        raise InputError("there is nothing to learn this fix from", "Describe the problem.")
    title, url = " ".join(form.get("title", "").split()), form.get("url", "").strip()
    if url and not url.lower().startswith(("http://", "https://")):
        raise InputError("the link is not a web address", "Start it with https://.")
    text = "\n".join(line.rstrip() for line in form.get("text", "").strip().splitlines())
    fields = {"title": title, "text": text, "url": url, "escalate": "escalate" in form}
    edit = save(site().folder, Set(Subject("fix", ""), fields, ""), Edits(site().engine), g.person)
    if edit.id:
        site().reviews.log(g.person, f"Wrote the fix “{title}”.")
    return site().picked_fix(edit.subject.id)


def _version(outcome: Outcome) -> str:
    return f"{outcome.turns} {outcome.review.reviewed if outcome.review else ''}"


def _render(outcome: Outcome) -> str:
    desk, form, state = site().live.desk, request.form, outcome.state
    likeliest = desk.dialogue.probe(state).recommendations(SUGGESTIONS)
    ticket = site().tickets.find(outcome.ticket) if outcome.ticket else None
    if form:
        description, facts, fix = form.get("description"), form.getlist("fact"), form.get("fix")
    elif outcome.is_decided and outcome.review and (case := outcome.review.approved):
        description, fix = case.description, case.recommendation
        facts = [desk.knowledge.question_id(id) for id in case.answers]
    else:
        description, facts, fix = outcome.opening, approval.sure_facts(outcome), outcome.fix
        fix = fix or (ticket.fix if ticket else None)
    return render_template(
        "conversation.html",
        outcome=outcome,
        ticket=ticket,
        version=_version(outcome),
        transcript=site().outcomes.transcript(
            outcome.conversation, most_turns=search.TRANSCRIPT_TURNS
        ),
        transcript_days=site().store.transcript_days,
        history=site().reviews.history(limit=10, outcome=outcome.id),
        likeliest=likeliest if state.known or state.prior else [],
        description=description or "",
        facts=facts,
        picked=fix and desk.knowledge.fix_id(fix),
        is_from_list=bool(_list_followed()),
    )
