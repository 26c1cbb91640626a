"""What the bot is waiting for, and the context in which a message is read."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from afp_engine.messages.reply import Reason


class Place(Struct, frozen=True, omit_defaults=True):
    """Where the user is within the fix on offer. Methods and steps count from 0.

    Parameters
    ----------
    stage
        `choosing` between methods; reading a whole `method`; at one `step`; or `finished` with the
        method's last step.
    methods
        The current method, and then those that are left to try.
    step
        The current step of that method.
    is_stuck
        Whether the user is stuck at `step`, whether that is shown alone or among the others.
    """

    stage: Literal["choosing", "method", "step", "finished"]
    methods: tuple[int, ...]
    step: int = 0
    is_stuck: bool = False

    @property
    def is_at_step(self) -> bool:
        return self.stage == "step"


class Prompt(Struct, frozen=True, omit_defaults=True):
    """What the bot last asked, and so what the user's next message may be answering.

    Parameters
    ----------
    kind
        `question`, `confirm` and `group` ask one question, the same again, or several. `feedback`
        is "did that work?", `shortlist` offers fixes to pick from, `notice` is "is that your
        problem?", and `detail` asks for more words to search articles with. After a ticket is
        filed, `description` asks what is wrong, `contact` asks how to reach the user, and during
        `team` all that is typed goes to the team.
    questions
        The ids of the questions that were asked.
    answers
        A choice's answers in the order shown. A confirmation shows the doubtful one first.
    recommendations
        The ids of the fixes on offer.
    reason
        Why the bot is handing over. Only states that version 0.1 stored at `contact` have it.
    notice
        The id of the notice that is shown.
    place
        Where the user is in the fix. None while the whole fix is on the screen.
    detail
        What would best tell the articles apart: a kind of platform, "error" or "symptom".
    platforms
        The platforms of that kind that the articles are for.
    """

    kind: Literal[
        "question", "confirm", "group", "feedback", "shortlist", "notice", "detail",
        "description", "contact", "team",
    ]  # fmt: skip
    questions: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    recommendations: tuple[str, ...] = ()
    reason: Reason = "asked"
    notice: str = ""
    place: Place | None = None
    detail: str = ""
    platforms: tuple[str, ...] = ()

    @property
    def question(self) -> str | None:
        """The question, if just one was asked."""
        return self.questions[0] if len(self.questions) == 1 else None

    @property
    def is_for_ticket(self) -> bool:
        return self.kind in ("description", "contact", "team")


class Context(Struct, frozen=True):
    """What the last few turns were about, which helps to read the next message.

    Parameters
    ----------
    problem
        The current problem, in the user's words.
    prior
        Each likely fix's id and weight, from those words.
    previous
        The id of the question that was answered last.
    solved
        If a problem has just been solved, the id of the fix that did it, or "" if none did.
    has_tickets
        Whether this chat has filed a ticket.
    is_asked_again
        Whether the last reply to the pending question did not answer it.
    """

    problem: str = ""
    prior: Mapping[str, float] = {}
    previous: str = ""
    solved: str | None = None
    has_tickets: bool = False
    is_asked_again: bool = False
