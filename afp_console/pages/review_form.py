"""The page of one conversation, and the decision that is made on it."""

from flask import flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from afp_console.display import decided_by
from afp_console.editor import saving
from afp_console.editor.forms.form import block, line
from afp_console.pages import search
from afp_console.roles import require_editor
from afp_console.site import catalogue, period, site
from afp_console.to_do import unsolved
from afp_engine import AfpError, InputError
from afp_engine.editing import Edit, Set, Subject
from afp_engine.knowledge import Recommendation
from afp_engine.learning import approval
from afp_engine.store.outcomes import Outcome
from afp_engine.store.reviews import Decision
from afp_engine.store.to_do import Message, ToDo

SUGGESTIONS = 3


class ReviewForm:
    """It keeps what it needs of the request, because a new fix is saved after that has ended."""

    def __init__(self, outcome: Outcome) -> None:
        self._site, self._outcome, self._person = site(), outcome, g.person
        self._typed, self._days = request.form, period()
        self._here = request.script_root + request.full_path.removesuffix("?")
        self._list = next((k for k in unsolved.KINDS if k == request.args.get("list")), None)
        """The list under "What to fix next" that led here."""
        self._alike: list[Message] = []
        """The messages of that list that this decision deals with."""
        self._is_overtaken = False

    def submit(self) -> ResponseReturnValue:
        outcome, choice = self._outcome, self._typed.get("decision")
        if self._list:
            # Before the decision, which takes this one off the list.
            to_do = ToDo(self._site.engine, self._site.statistics().since)
            whole_topic = request.args.get("scope") == "topic"
            self._alike = unsolved.alike(to_do, self._list, outcome, whole_topic=whole_topic)
        try:
            if self._typed.get("seen", "") != _version(outcome):
                raise _overtaken(outcome)
            if choice == "write":
                return saving.begin(self._new_fix(), self.render, self._onward(), self._accept_new)
            is_dismissed = choice == "dismiss"
            decision = approval.dismissal(outcome) if is_dismissed else self._with(self._picked())
            if not self._record(decision):
                raise _overtaken(self._site.outcome(outcome.id))
        except InputError as error:
            return self.render(error)
        flash(_confirmation(decision))
        return redirect(self._onward(), 303)

    def render(self, error: AfpError | None = None) -> ResponseReturnValue:
        site, typed = self._site, self._typed
        # Only someone who is told of a colleague's decision gets a form that can overrule it.
        outcome = site.outcome(self._outcome.id) if self._is_overtaken else self._outcome
        desk, state = site.live.desk, outcome.state
        likeliest = desk.dialogue.probe(state).recommendations(SUGGESTIONS)
        ticket = site.tickets.find(outcome.ticket) if outcome.ticket else None
        if typed:
            description, fix = typed.get("description"), typed.get("fix")
            facts = typed.getlist("fact")
        elif outcome.is_decided and outcome.review and (case := outcome.review.approved):
            description, fix = case.description, case.recommendation
            facts = [desk.knowledge.question_id(id) for id in case.answers]
        else:
            description, facts = outcome.opening, approval.sure_facts(outcome)
            fix = outcome.fix or (ticket.fix if ticket else None)
        page = render_template(
            "conversation.html",
            outcome=outcome,
            ticket=ticket,
            here=self._here,
            error=error,
            version=_version(outcome),
            transcript=site.outcomes.transcript(
                outcome.conversation, most_turns=search.TRANSCRIPT_TURNS
            ),
            transcript_days=site.store.transcript_days,
            history=site.reviews.history(limit=10, outcome=outcome.id),
            likeliest=likeliest if state.known or state.prior else [],
            typed=typed,
            description=description or "",
            facts=facts,
            picked=fix and desk.knowledge.fix_id(fix),
            is_from_list=bool(self._list),
            days=self._days,
        )
        return page, 400 if error else 200

    def _picked(self) -> Recommendation:
        # Enter in the new fix's title presses the form's first button, which is Accept.
        if self._typed.get("title", "").strip():
            raise InputError(
                "you began a new fix", "Press “Add the fix and accept”, or clear its title."
            )
        return catalogue().picked_fix(self._typed.get("fix", ""))

    def _new_fix(self) -> Set:
        require_editor()
        typed = self._typed
        if not (typed.get("description", "").strip() or typed.getlist("fact")):
            raise InputError("there is nothing to learn this fix from", "Describe the problem.")
        fields = {
            **{key: line(typed.get(key)) for key in ("title", "url")},
            "text": block(typed.get("text")),
            "escalate": "escalate" in typed,
        }
        return Set(Subject("fix", ""), fields, "")

    def _accept_new(self, edit: Edit) -> str:
        fix = self._site.files.current().picked_fix(edit.subject.id)
        if edit.id:
            self._site.reviews.log(self._person, f"Wrote the fix “{fix.title}”.")
        if not self._record(decision := self._with(fix)):
            raise InputError(
                "the fix was added, but this conversation changed before it could be accepted",
                "Look again.",
            )
        return _confirmation(decision)

    def _with(self, fix: Recommendation) -> Decision:
        description, facts = self._typed.get("description", ""), self._typed.getlist("fact")
        return approval.acceptance(self._outcome, fix, description=description, facts=facts)

    def _record(self, decision: Decision) -> bool:
        """False if a colleague has decided, or the user has gone on, since the form was sent."""
        site, outcome = self._site, self._outcome
        if outcome.result == "turned_away":
            site.outcomes.save(outcome)
        if not site.reviews.decide_unchanged([(outcome, decision)], self._person).size:
            self._is_overtaken = True
            return False
        if self._list:
            ToDo(site.engine).dismiss(self._list, (message.item for message in self._alike))
        return True

    def _onward(self) -> str:
        """Back to the list that led here, or on to the next conversation of the queue."""
        outcome = self._outcome
        if self._list:
            return url_for("next_steps.page", days=self._days)
        if outcome.is_decided:
            return url_for("review.queue", show="reviewed")
        if outcome.result == "assisting":
            return url_for("assist.page")
        for other in self._site.reviews.waiting(outcome.result, limit=2):
            if other.id != outcome.id:
                return url_for("review.conversation", id=other.id)
        return url_for("review.queue")


def _confirmation(decision: Decision) -> str:
    return f"{decision.deed} The bot changes when you learn." if decision.case else decision.deed


def _overtaken(outcome: Outcome) -> InputError:
    if outcome.review and outcome.is_decided:
        return InputError(f"nothing was saved: {decided_by(outcome.review)}", "Look again.")
    return InputError("this conversation has changed since you opened it", "Look again.")


def _version(outcome: Outcome) -> str:
    return f"{outcome.turns} {outcome.review.reviewed if outcome.review else ''}"
