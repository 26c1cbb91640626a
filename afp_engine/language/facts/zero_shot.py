"""Zero-shot matching of stored texts with a question that their writers were never asked."""

from collections.abc import Sequence

import numpy as np

from afp_engine.encoders import networks
from afp_engine.encoders.networks import Matrix
from afp_engine.encoders.vectors import embed
from afp_engine.knowledge import NO, YES, Question, Settings
from afp_engine.language.facts.entailment import hypothesis
from afp_engine.language.facts.verifier import Verifier

ANSWERS_TRIED = 3


class ZeroShotMatcher:
    """The embedding and entailment models that the settings name, loaded on first use."""

    def __init__(self, settings: Settings, tickets: int = 0) -> None:
        """With many `tickets` to read, it embeds them in batches."""
        self._settings, self._tickets = settings, tickets

    def vectors(self, texts: Sequence[str]) -> Matrix:
        """(texts, d) unit embeddings, cached on disk."""
        network = networks.bulk_embedding_network(self._settings.embedding_model, self._tickets)
        return embed(network, texts, "Reading descriptions")

    def similarity(self, vectors: Matrix, question: Question) -> Matrix:
        """(texts, answers) the cosine of (texts, d) `vectors` with each answer's statement.

        Embeddings do not capture negation, so a yes and a no both get the higher of the two.
        """
        statements = [hypothesis(question, answer) for answer in question.answers] or [question.ask]
        if not question.is_yes_no:
            by_answer: Matrix = vectors @ self.vectors(statements).T
            return by_answer
        nearest: Matrix = (vectors @ self.vectors([question.ask, *statements]).T).max(axis=1)
        return np.stack([nearest, nearest], axis=1)

    def support(self, text: str, question: Question, answers: list[str]) -> dict[str, float]:
        """Answer → Pr(the text asserts it)."""
        network = networks.entailment_network(self._settings.entailment_model)
        verifier = Verifier(network, lambda _: text, None, is_cached=True)
        verdicts = verifier.judge([(question, answers)])
        return verdicts[0].support if verdicts else {YES: 0.0, NO: 0.0}


def nearest_answers(question: Question, similarity: Matrix) -> list[str]:
    """The answers to verify for one text, from its (answers,) `similarity`.

    For a yes/no question it is the yes alone: the verifier adds the no where needed.
    """
    order = [0] if question.is_yes_no else np.argsort(-similarity)[:ANSWERS_TRIED]
    return [question.answers[index] for index in order]
