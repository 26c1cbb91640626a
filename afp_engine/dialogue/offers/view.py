"""A fix, one of its methods or one of its steps, in words and buttons."""

from msgspec.structs import replace

from afp_engine.articles import excerpts
from afp_engine.articles.blocks import blocks_of
from afp_engine.articles.codes import codes_in
from afp_engine.articles.excerpts import excerpt, strong
from afp_engine.articles.guides import guide_of
from afp_engine.dialogue.offers.places import PAGE_CHARACTERS, is_short
from afp_engine.dialogue.phrasing import lines
from afp_engine.dialogue.wording import Wording
from afp_engine.knowledge import Recommendation
from afp_engine.language.exact.buttons import payload
from afp_engine.messages import Excerpt, GuideMove, Option, Place, Reply
from afp_engine.text.sentences import paragraphs

# With fewer steps than this, there is no need to offer them one at a time.
MIN_GUIDED_STEPS = 4
INTRODUCTION_CHARACTERS = 500
ALL_CHARACTERS = 25_000
MAX_STEP_BUTTONS = 20


class FixView:
    """Words and buttons for a fix, with the user at `place`. With None, the whole fix is shown."""

    def __init__(self, fix: Recommendation, place: Place | None, wording: Wording) -> None:
        self._fix, self._place, self._say, self._guide = fix, place, wording, guide_of(fix)
        self._method = place.methods[0] if place else 0
        methods = self._guide.methods
        self._steps = methods[self._method].steps if methods else ()

    def offer(self, lead: str, said: str = "") -> Reply:
        """The first offer: `lead`, the title and the steps.

        Error codes in `said` choose the excerpt.
        """
        fix, place = self._fix, self._place
        if not fix.article or (place is None and is_short(fix.markdown)):
            shown = self._whole()
        elif place is None:
            shown = excerpt(fix, self._with_code(said), excerpts.pages(fix, PAGE_CHARACTERS)[0])
        else:
            opening = self._with_code(said) or self._introduction()
            shown = excerpt(fix, opening, self._guide.preparation, *self._at_place())
        text = paragraphs(lead, self._titled(shown), self._question(is_repeat=False))
        return Reply("recommendation", text, self._options(), (), (fix.id,), excerpt=shown)

    def in_full(self) -> Reply:
        """The whole fix without "did that work?", as for a fix that needs a person."""
        shown = self._whole()
        return Reply("message", self._titled(shown), recommendations=(self._fix.id,), excerpt=shown)

    def present(self) -> Reply:
        """Only the current method or step."""
        parts = self._at_place()
        shown = excerpt(self._fix, *parts) if self._fix.article else None
        text = paragraphs(*([shown.text] if shown else parts), self._question(is_repeat=False))
        return replace(self.again(), text=text, excerpt=shown)

    def again(self) -> Reply:
        """Repeats only the question, because the steps are still on the screen."""
        return Reply("message", self._question(), self._options(), recommendations=(self._fix.id,))

    def page(self, number: int) -> Reply:
        """One page of the whole fix, for "Show all"."""
        pages = excerpts.pages(self._fix, ALL_CHARACTERS)
        number = max(min(number, len(pages) - 1), 0)
        shown = excerpt(self._fix, pages[number]) if self._fix.article else None
        options = self._options(with_all=False)
        if pages[number + 1 :]:
            options = (self._button("more", GuideMove("all", number + 1)), *options)
        text = paragraphs(self._titled(shown), self._question())
        return replace(self.again(), text=text, options=options, excerpt=shown)

    def which_step(self) -> Reply:
        steps = [
            self._button("step", GuideMove("stuck", at, self._method), number=at + 1)
            for at in range(len(self._steps))[:MAX_STEP_BUTTONS]
        ]
        person = self._options()[-1]
        return replace(self.again(), text=self._say("which_step"), options=(*steps, person))

    def _whole(self) -> Excerpt | None:
        fix = self._fix
        return excerpt(fix, excerpts.pages(fix, ALL_CHARACTERS)[0]) if fix.article else None

    def _titled(self, shown: Excerpt | None) -> str:
        fix = self._fix
        more = self._say("more", url=fix.url) if fix.url else ""
        return lines(fix.title, fix.text, shown.text if shown else "", more)

    def _with_code(self, said: str) -> str:
        """The passage about the user's error code, which may lie far down."""
        if not (codes := codes_in(said) - codes_in(self._fix.title)):
            return ""
        blocks = blocks_of(self._fix)
        found = [at for at, block in enumerate(blocks) if codes & codes_in(block.wording)]
        return excerpts.quotation(blocks, found[:1])

    def _introduction(self) -> str:
        kept, room = list[str](), INTRODUCTION_CHARACTERS
        for piece in self._guide.introduction:
            if (room := room - len(piece)) < 0:
                break
            kept.append(piece)
        # A last sentence that ends in a colon introduces what was cut, so drop it too.
        return paragraphs(*(kept[:-1] if kept and kept[-1].endswith(":") else kept))

    def _at_place(self) -> list[str]:
        if (place := self._place) is None or place.stage in ("choosing", "finished"):
            return []
        method = self._guide.methods[self._method]
        heading = strong if self._fix.article else str
        if place.stage == "method":
            return [heading(self._name(self._method)), method.markdown]
        is_first, is_last = place.step == 0, place.step == len(self._steps) - 1
        return [
            *([heading(self._name(self._method)), method.before] if is_first else []),
            heading(self._say("step", number=place.step + 1, count=len(self._steps))),
            self._steps[place.step],
            method.after if is_last else "",
        ]

    def _name(self, at: int) -> str:
        methods = self._guide.methods
        label = self._say("method", number=at + 1, count=len(methods)) if methods[1:] else ""
        return methods[at].title or label

    def _question(self, *, is_repeat: bool = True) -> str:
        place = self._place
        if place and place.is_at_step:
            where = self._say("step_again", number=place.step + 1, count=len(self._steps))
            return where if is_repeat and not place.is_stuck else ""
        return self._say("which_method" if place and place.stage == "choosing" else "feedback")

    def _options(self, *, with_all: bool = True) -> tuple[Option, ...]:
        fix, place, say = self._fix, self._place, self._say
        is_part = place and (fix.article or place.stage != "method")
        is_cut = with_all and bool(is_part or not is_short(fix.markdown))
        show_all = [self._button("all", GuideMove("all"))] * is_cut
        person = Option(say("button_human"), payload("human"))
        if place and place.is_at_step:
            return (*self._step_options(place, show_all), person)
        failed = payload("not_solved", fixes=[fix.id])
        if place and place.stage == "choosing":
            methods = (
                Option(self._name(at), self._payload(GuideMove("method", method=at)))
                for at in place.methods
            )
            return (*methods, *show_all, Option(say("button_none"), failed), person)
        if place and place.stage == "finished":
            guided = [self._button("back", GuideMove("step", place.step, self._method))]
        else:
            is_guided = len(self._steps) >= MIN_GUIDED_STEPS
            start = GuideMove("step", place.step if place else 0, self._method)
            guided = [self._button("guide", start)] * is_guided
        if place and place.methods[1:]:
            # The button names its method, so that a double click does not skip the next one.
            move = GuideMove("another", method=self._method)
            failed = payload("not_solved", fixes=[fix.id], guide=move)
        return (
            Option(say("button_solved"), payload("solved", fixes=[fix.id])),
            Option(say("button_not_solved"), failed),
            *guided,
            *show_all,
            person,
        )

    def _step_options(self, place: Place, show_all: list[Option]) -> list[Option]:
        step, method = place.step, self._method
        done = self._button("done", GuideMove("done", step, method))
        back = [self._button("back", GuideMove("step", step - 1, method))] * bool(step)
        other_fix = Option(
            self._say("button_other_fix"), payload("not_solved", fixes=[self._fix.id])
        )
        if not place.is_stuck:
            stuck = self._button("stuck", GuideMove("stuck", step, method))
            # At the first step, the user may still find that this is the wrong fix.
            return [done, *back, stuck, *show_all, *[other_fix] * (not step)]
        other_method = self._button("other_method", GuideMove("another", method=method))
        return [done, *back, other_method if place.methods[1:] else other_fix, *show_all]

    def _button(self, key: str, move: GuideMove, **values: object) -> Option:
        return Option(self._say(f"button_{key}", **values), self._payload(move))

    def _payload(self, move: GuideMove) -> str:
        return payload("inform", fixes=[self._fix.id], guide=move)
