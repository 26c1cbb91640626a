"""The answer to a numeric question, from the amounts that a message names."""

from afp_engine.knowledge import Question
from afp_engine.language.exact.quantities import amounts
from afp_engine.language.facts.answers import LIKELY, MAY_ANSWER
from afp_engine.language.facts.verifier import Verifier
from afp_engine.language.moves.tagger import Tagged
from afp_engine.messages import Fact
from afp_engine.text.sentences import asserts_nothing

# The confidence in a number that is given as a range or a bound.
INEXACT = 0.9
AMOUNTS_TRIED = 4


def read_number(
    question: Question,
    text: str,
    clause: str,
    tagged: Tagged | None,
    verifier: Verifier,
    *,
    sure: float,
) -> Fact | None:
    """The amount in the words that answer the question, or else one that entailment is sure of.

    Not every amount in the right unit is an answer: "it dies after an hour" is no age in months.

    Parameters
    ----------
    text, clause
        The message, and its clause that is nearest to the question.
    tagged
        The message's moves, if this question was asked.
    sure
        The support that an amount needs when it is not among the words of an answer.
    """
    answers = tagged.of_kind("answer") if tagged else []
    found = [amount for move in answers for amount in amounts(move.text, question.unit)]
    if len(found) == 1:
        return Fact(question.id, found[0].value, 1 if found[0].is_exact else INEXACT)
    needed = LIKELY if found else sure
    if not (found or asserts_nothing(clause)):
        is_denied = tagged and tagged.chance_of("answer") < MAY_ANSWER
        found = [
            a
            for a in amounts(text, question.unit)
            if a.has_unit
            and not a.is_finer
            and (not is_denied or question.unit.casefold() in a.words)
        ]
    if question is verifier.asked and len(found) == 1 and found[0].is_derived:
        # Entailment cannot do the sum that would show it in the text.
        return Fact(question.id, found[0].value, INEXACT)
    by_words = {amount.words: amount for amount in found[:AMOUNTS_TRIED]}
    ((_, support),) = verifier.judge([(question, list(by_words))])
    if max(support.values(), default=0) < needed:
        return None
    best = by_words[max(support, key=support.__getitem__)]
    share = support[best.words] / max(sum(support.values()), 1)
    return Fact(question.id, best.value, share * (1 if best.is_exact else INEXACT))
