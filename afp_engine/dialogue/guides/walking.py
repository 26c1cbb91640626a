"""Takes a user through a fix's methods and steps."""

from textwrap import shorten

from msgspec.structs import replace

from afp_engine.articles.guides import guide_of, step_wording
from afp_engine.dialogue.guides import answers
from afp_engine.dialogue.offers import places
from afp_engine.dialogue.offers.view import FixView
from afp_engine.dialogue.state import Stuck
from afp_engine.dialogue.turn import Turn
from afp_engine.messages import GuideMove, Place, Reply
from afp_engine.text.lang.en import procedures

MAX_STUCK = 5
STEP_CHARACTERS, SAID_CHARACTERS = 200, 400


def respond(turn: Turn) -> Reply | None:
    """Handles moves between the steps of the fix on offer.

    Returns None if the message is for another part of the dialogue. The step that the user left at
    may have been recorded even then.
    """
    reading, pending = turn.reading, turn.state.pending
    is_on_offer = pending and pending.kind == "feedback"
    if not (pending and is_on_offer and reading.recommendations in ((), pending.recommendations)):
        if not (reading.guide and reading.clicked):
            return None
        turn.remark("stale")
        return turn.repeat()
    walk = _Walk(turn, pending.recommendations[0], pending.place)
    if reading.act == "human":
        walk.note_leaving(reading.guide)
        return None
    if reply := walk.change_platform():
        return reply
    if reading.guide:
        return walk.make(reading.guide)
    if reading.passage:
        return answers.answer(turn, reading.passage)
    return walk.after_failure() if reading.act == "not_solved" and reading.is_sure else None


class _Walk:
    def __init__(self, turn: Turn, id: str, place: Place | None) -> None:
        self._turn, self._fix = turn, turn.knowledge.recommendations[id]
        self._guide = guide_of(self._fix)
        self._place = place or Place("method", (0,))

    def make(self, move: GuideMove) -> Reply | None:
        turn, place = self._turn, self._place
        if move.kind == "all":
            return self._view.page(move.step or 0)
        method = place.methods[0] if move.method is None else move.method
        if method not in range(len(self._guide.methods)):
            turn.remark("stale")
            return turn.repeat()
        if move.kind == "another":
            return self._another(method)
        if move.kind == "method":
            return self._go(places.place_in(self._guide, method, place.methods))
        if place.stage == "choosing" and move.method is None:
            return turn.repeat()
        if method != place.methods[0] or place.stage == "choosing":
            place = places.place_in(self._guide, method, place.methods)
        return self._to_step(move, place)

    def change_platform(self) -> Reply | None:
        """Switches to the method for a platform that the user states, as in "I'm on a Mac".

        A question about a platform is left alone, to be answered with a quotation.
        """
        reading, pending = self._turn.reading, self._turn.state.pending
        if not (pending and pending.place) or procedures.QUESTION.search(reading.text):
            return None
        place = places.place_for_platform(self._guide, pending.place, reading.text)
        return (
            self._go(place)
            if place and reading.act in ("inform", "explain", "not_solved")
            else None
        )

    def after_failure(self) -> Reply | None:
        """Offers the next method. None if there is none left, or the user rejects the whole fix."""
        place, reading = self._place, self._turn.reading
        self.note_leaving(None)
        has_another = place.methods[1:] and place.stage != "choosing"
        is_other_problem = reading.narrows and self._fix.id not in list(reading.prior)[:1]
        if reading.recommendations or is_other_problem or not has_another:
            return None
        return self._another(place.methods[0])

    def note_leaving(self, move: GuideMove | None) -> None:
        """Records the current step as a stuck one, if the user gives up within a method."""
        if move and move.kind == "stuck" and self._has_step(self._place, move.step):
            self._note(replace(self._place, step=move.step), self._turn.reading.text)
        elif self._place.is_at_step and (self._place.step or self._turn.reading.act == "human"):
            self._note(self._place, self._turn.reading.text if move else "")

    def _to_step(self, move: GuideMove, place: Place) -> Reply:
        turn, count = self._turn, len(self._guide.methods[place.methods[0]].steps)
        if move.step is not None and not self._has_step(place, move.step):
            turn.remark("no_such_step", number=move.step + 1)
            return turn.repeat()
        step = place.step if move.step is None else move.step
        if move.kind == "stuck":
            is_known = move.step is not None or place.is_at_step or place.is_stuck or count == 1
            return self._stuck(replace(place, step=step)) if is_known else self._view.which_step()
        if move.kind == "done" and step + 1 == count:
            turn.remark("last_step")
            return self._go(replace(place, stage="finished", step=step, is_stuck=False))
        if move.kind == "back" and place.stage != "finished":
            if not step:
                turn.remark("first_step_already")
            step = max(step - 1, 0)
        if move.kind == "done":
            passed = self._describe(replace(place, step=step))
            turn.update(stuck=[each for each in turn.state.stuck if each.step != passed])
            step += 1
        return self._go(replace(place, stage="step", step=step, is_stuck=False))

    def _stuck(self, place: Place) -> Reply:
        turn = self._turn
        said, passage = turn.reading.text, turn.reading.passage
        self._note(place, said)
        self._move_to(
            replace(place, stage=place.stage if place.is_at_step else "method", is_stuck=True)
        )
        if passage and passage.blocks:
            return answers.answer(turn, passage)
        turn.remark("stuck_noted" if passage else "stuck", number=place.step + 1)
        return turn.repeat()

    def _another(self, failed: int) -> Reply:
        turn, place = self._turn, self._place
        if failed != place.methods[0]:
            return turn.repeat()
        if not place.methods[1:]:
            turn.remark("no_other_method")
            return turn.repeat()
        self.note_leaving(None)
        turn.remark("next_method")
        return self._go(places.place_among(self._guide, place.methods[1:]))

    def _go(self, place: Place) -> Reply:
        self._move_to(place)
        return self._view.present()

    def _move_to(self, place: Place) -> None:
        pending = self._turn.state.pending
        self._turn.update(pending=pending and replace(pending, place=place))

    @property
    def _view(self) -> FixView:
        pending = self._turn.state.pending
        return FixView(self._fix, pending.place if pending else None, self._turn.say)

    def _has_step(self, place: Place, step: int | None) -> bool:
        methods = self._guide.methods
        return bool(methods) and step in range(len(methods[place.methods[0]].steps))

    def _note(self, place: Place, said: str) -> None:
        step, stuck = self._describe(place), self._turn.state.stuck
        earlier = [each.said for each in stuck if each.step == step]
        said = shorten(" ".join([*earlier, said]), SAID_CHARACTERS, placeholder="…")
        others = [each for each in stuck if each.step != step]
        self._turn.update(stuck=[*others, Stuck(step, said)][-MAX_STUCK:])

    def _describe(self, place: Place) -> str:
        method = self._guide.methods[place.methods[0]]
        text = step_wording(self._fix, method.steps[place.step])
        return self._turn.say(
            "summary_step",
            number=place.step + 1,
            count=len(method.steps),
            title=" › ".join(filter(None, [self._fix.title, method.title])),
            step=shorten(text, STEP_CHARACTERS, placeholder="…"),
        )
