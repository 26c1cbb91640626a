"""The answer to a yes/no question that was asked, from the tagger and from entailment."""

from collections.abc import Mapping

from afp_engine.knowledge import NO, YES, Question
from afp_engine.language.calibration import Calibration, log_odds, log_of
from afp_engine.language.exact.polarity import leading_answer
from afp_engine.language.facts.entailment import CONTRADICTS, ENTAILS, NEUTRAL
from afp_engine.language.facts.verifier import Verifier
from afp_engine.language.moves.tagger import Tagged

LIKELY = 0.5
# Below this, the tagger's word that there is no answer is final.
MAY_ANSWER = 0.1
MIN_LEAN, LEAN_RATIO = 0.1, 3
# The confidence in a leading yes or no that the rest of the message leans towards.
WORD_AND_LEAN = 0.9


def score_yes_no(
    question: Question, tagged: Tagged, verifier: Verifier, calibration: Calibration
) -> dict[str, float]:
    """Pr(yes) and Pr(no). What is left of 1 is that of no answer.

    Where the tagger is sure, that settles it. Otherwise the answers' statements are tried too.
    """
    heard = {YES: float(tagged.polarity[ENTAILS]), NO: float(tagged.polarity[CONTRADICTS])}
    if max(heard.values()) >= calibration.thresholds["tagger_settles"]:
        return heard
    ((_, support),) = verifier.judge([(question, [YES, NO])])
    shared = {
        "tagger_neither": log_of(float(tagged.polarity[NEUTRAL])),
        "entailed_neither": log_of(1 - sum(support.values())),
        "is_answer": log_odds(tagged.chance_of("answer")),
    }
    word = leading_answer(tagged.text)
    options = {
        answer: shared
        | {
            "tagger": log_of(heard[answer]),
            "entailed": log_of(support[answer]),
            "either": log_of(max(heard[answer], support[answer])),
            "word": word == answer,
        }
        for answer in (YES, NO)
    }
    chances = calibration.chances("yes_no", question.id, options)
    if word and clear_lean(chances) == word:
        chances[word] = max(
            chances[word], min(WORD_AND_LEAN, chances[word] / sum(chances.values()))
        )
        chances = {a: p if a == word else min(p, 1 - chances[word]) for a, p in chances.items()}
    return chances


def clear_lean(chances: Mapping[str, float]) -> str | None:
    """The answer that a message gives if it gives one at all, unless that is in doubt too."""
    best, other = sorted(chances, key=chances.__getitem__, reverse=True)
    return best if chances[best] >= max(MIN_LEAN, LEAN_RATIO * chances[other]) else None
