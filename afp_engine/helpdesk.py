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
    """A knowledge base with its fitted model. `Helpdesk.load` makes one from a folder.

    No language model is loaded until text needs one. Several threads may use it at once.

    Parameters
    ----------
    knowledge : KnowledgeBase
        The questions, fixes, cases and settings.
    cases : Cases, optional
        Cases to learn from instead of the knowledge base's. The fit is then not cached.
    calibration : dict of arrays, optional
        With `cases`, another helpdesk's `model.calibration`, which spares cross-validation.
    """

    def __init__(
        self,
        knowledge: KnowledgeBase,
        cases: Cases | None = None,
        calibration: Arrays | None = None,
    ) -> None:
        self.knowledge, self._cases = knowledge, cases
        wording = Wording(knowledge.folder)
        self.model = Model.load(knowledge, cases, _estimate_answer_priors, calibration)
        self.dialogue = Dialogue(knowledge, self.model, wording)

    @classmethod
    def load(cls, folder: str | Path) -> Helpdesk:
        """Reads a knowledge base, and fits its model or takes it from the cache.

        Parameters
        ----------
        folder : str or Path
            The folder with questions.yml and recommendations.yml.

        Raises
        ------
        InputError
            If a file has a mistake. The message names the file and the line.
        """
        return cls(KnowledgeBase.read(folder))

    @locked_cached_property
    def reader(self) -> Reader:
        from afp_engine.language.reader import Reader

        return Reader(self.knowledge, self._cases)

    def probe(self, description: str | None = None) -> Probe:
        """A new diagnosis, which takes answers and ranks the fixes and the questions.

        Parameters
        ----------
        description : str, optional
            The problem in the user's words. It sets the fixes' prior probabilities.
        """
        problem = self.reader.openers([description])[0] if description else Problem("")
        return Probe(self.model, prior=problem.prior, novelty=problem.novelty)

    def search(self, text: str, count: int = 5) -> list[Hit]:
        """The fixes that best fit a text, best first.

        Parameters
        ----------
        text : str
            A description of a problem. `printer:0.8:0.5` gives a keyword a relevance and a
            confidence, and the fixes are then ranked by their match with the keywords.
        count : int
            The most fixes to return.
        """
        fixes = self.knowledge.recommendations
        return [hit for hit in self.reader.search(text) if not fixes[hit.id].withdrawn][:count]

    def read(
        self,
        text: str,
        asked: str | None = None,
        known: Mapping[str, Value | bool | None] | None = None,
        pending: Prompt | None = None,
    ) -> Reading:
        """What a message means.

        Parameters
        ----------
        text : str
            Typed text, or a button's payload.
        asked : str, optional
            The id of the question that it replies to.
        known : mapping, optional
            The answers so far, by question id. None stands for no answer.
        pending : Prompt, optional
            Any other prompt that it replies to. It takes the place of `asked`.
        """
        if pending is None and asked is not None:
            pending = Prompt("question", (self.knowledge.question(asked).id,))
        elif pending:
            pending = revalidation.prompt(pending, self.knowledge)
        answers = {id: answer for id, answer in (known or {}).items() if answer is not None}
        return self.reader.read(text, pending, self._checked(answers))

    def conversation(
        self, state: Mapping[str, object] | None = None, facts: Mapping[str, object] | None = None
    ) -> Conversation:
        """A conversation, held in memory.

        Parameters
        ----------
        state : mapping, optional
            An earlier conversation's `state.to_json()`, to go on from there.
        facts : mapping, optional
            Answers that are known beforehand, by question id. Those questions are not asked.
        """
        stored, knowledge = State.from_json(state, self.knowledge), self.knowledge
        given = stored.given | self._checked(facts or {})
        return Conversation(self, stored.with_given(given, knowledge))

    def _checked(self, answers: Mapping[str, object]) -> dict[str, Value]:
        """The valid answers. A wrong one is an error, and one to a withdrawn question is dropped."""
        for id, raw in answers.items():
            if not self.knowledge.is_withdrawn(id):
                self.knowledge.question(id).parse(raw)
        return self.knowledge.valid_answers(answers)


def _estimate_answer_priors(knowledge: KnowledgeBase, cases: Cases) -> AnswerPriors:
    # Imported late, as a cached fit has no use for it.
    from afp_engine.language.facts.answer_priors import estimate_answer_priors

    return estimate_answer_priors(knowledge, cases)
