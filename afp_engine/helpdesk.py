"""A loaded knowledge base, and the way in to inference, reading and dialogue."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from afp_engine.cache import Arrays
from afp_engine.conversation import Conversation
from afp_engine.dialogue import Dialogue, State, revalidation
from afp_engine.dialogue.wording import Wording
from afp_engine.inference.fitting.priors import AnswerPriors
from afp_engine.inference.model import Model
from afp_engine.inference.probe import Probe
from afp_engine.knowledge import Cases, KnowledgeBase, Value
from afp_engine.lazy import locked_cached_property
from afp_engine.messages import Problem, Prompt, Reading

if TYPE_CHECKING:
    from afp_engine.language.reader import Reader
    from afp_engine.language.search import Hit


class Helpdesk:
    """desk = Helpdesk.load("data/helpdesk")

    No language model is loaded until text needs one.
    """

    def __init__(
        self,
        knowledge: KnowledgeBase,
        cases: Cases | None = None,
        calibration: Arrays | None = None,
    ) -> None:
        """With `cases`, it learns from those and not from the folder's, and caches no fit. It may
        then take another's `model.calibration`.
        """
        self.knowledge, self._cases = knowledge, cases
        wording = Wording(knowledge.folder)
        self.model = Model.load(knowledge, cases, _estimate_answer_priors, calibration)
        self.dialogue = Dialogue(knowledge, self.model, wording)

    @classmethod
    def load(cls, folder: str | Path) -> Helpdesk:
        """Validate the folder, then fit or take the cached model."""
        return cls(KnowledgeBase.read(folder))

    @locked_cached_property
    def reader(self) -> Reader:
        from afp_engine.language.reader import Reader

        return Reader(self.knowledge, self._cases)

    def probe(self, description: str | None = None) -> Probe:
        """Inference alone. A description of the problem sets the prior."""
        problem = self.reader.openers([description])[0] if description else Problem("")
        return Probe(self.model, prior=problem.prior, novelty=problem.novelty)

    def search(self, text: str, count: int = 5) -> list[Hit]:
        """The likeliest fixes for a text. `printer:0.8:0.5` sets a keyword's relevance and confidence."""
        fixes = self.knowledge.recommendations
        return [hit for hit in self.reader.search(text) if not fixes[hit.id].withdrawn][:count]

    def read(
        self,
        text: str,
        asked: str | None = None,
        known: Mapping[str, Value | bool | None] | None = None,
        pending: Prompt | None = None,
    ) -> Reading:
        """What a message means, given the question `asked` or any other `pending` prompt."""
        if pending is None and asked is not None:
            pending = Prompt("question", (self.knowledge.question(asked).id,))
        elif pending:
            pending = revalidation.prompt(pending, self.knowledge)
        answers = {id: answer for id, answer in (known or {}).items() if answer is not None}
        return self.reader.read(text, pending, self._checked(answers))

    def conversation(
        self, state: Mapping[str, object] | None = None, facts: Mapping[str, object] | None = None
    ) -> Conversation:
        """A new conversation, or one that goes on from `chat.state.to_json()`.

        `facts` are answers that are known beforehand, and so are not asked.
        """
        stored, knowledge = State.from_json(state, self.knowledge), self.knowledge
        given = stored.given | self._checked(facts or {})
        return Conversation(self, stored.with_given(given, knowledge))

    def _checked(self, answers: Mapping[str, object]) -> dict[str, Value]:
        """A caller's mistake is an error, but the owner's withdrawing a question is not."""
        for id, raw in answers.items():
            if not self.knowledge.is_withdrawn(id):
                self.knowledge.question(id).parse(raw)
        return self.knowledge.valid_answers(answers)


def _estimate_answer_priors(knowledge: KnowledgeBase, cases: Cases) -> AnswerPriors:
    # Imported late, as a cached fit has no use for it.
    from afp_engine.language.facts.answer_priors import estimate_answer_priors

    return estimate_answer_priors(knowledge, cases)
