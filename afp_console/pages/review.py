"""The queue of conversations, and decisions on several at once."""

from flask import Blueprint, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from afp_console.pages import search
from afp_console.pages.review_form import ReviewForm
from afp_console.site import PAGE_SIZE, catalogue, paging, site
from afp_engine import InputError
from afp_engine.dialogue.phrasing import counted
from afp_engine.learning import approval
from afp_engine.store.outcomes import Outcome, Result
from afp_engine.store.reviews import Decision

routes = Blueprint("review", __name__, url_prefix="/review")

TABS: tuple[Result, ...] = ("handed_off", "solved", "not_solved", "abandoned")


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


@routes.route("/<id>", methods=["GET", "POST"])
def conversation(id: str) -> ResponseReturnValue:
    form = ReviewForm(site().outcome(id))
    return form.submit() if request.method == "POST" else form.render()


def _in_batch(outcome: Outcome, *, is_accepting: bool) -> Decision | None:
    """None if a colleague has decided, or the user gone on, since the list was shown."""
    if outcome.is_decided or outcome.result != request.form.get("show"):
        return None
    if not is_accepting:
        return approval.dismissal(outcome)
    if outcome.fix != request.form.get(f"fix-{outcome.id}"):
        return None
    try:
        return approval.acceptance(outcome, catalogue().picked_fix(outcome.fix or ""))
    except InputError:
        return None
