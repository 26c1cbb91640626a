"""What to do with a diagnosis's ranking: ask one question or several, check an answer, or conclude."""

from collections.abc import Sequence

import numpy as np

from afp_engine.inference.belief import entropy_by_answer
from afp_engine.inference.cells import Floats, Mask
from afp_engine.inference.charts import Walk
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.evidence import DOUBTFUL, Observation
from afp_engine.inference.ranking.diagnosis import Diagnosis, RankedRecommendation, best_of
from afp_engine.inference.ranking.lookahead import Lookahead
from afp_engine.inference.ranking.records import LEADING_BESIDE_BEST
from afp_engine.knowledge import NO, YES

# In bits. Below this a question is not worth anyone's time.
MIN_WORTH = 0.01
# A question may join a group if a yes is at most this likely, so that "none of these" is a usual reply.
UNLIKELY_YES = 0.35
# The confidence below which an answer on the way through a chart may need confirming.
SURE = 0.9
# A list takes longer to read, so it replaces the best question only if it tells this many times as much.
GROUP_ADVANTAGE = 1.5
# The best so many questions are considered for a group or a pair. Twice as many were no better.
CANDIDATES = 16
# In bits. A pair takes two turns, and the best of many pairs always shows some gain by chance.
MIN_PAIR_GAIN = 0.1


def helpful(diagnosis: Diagnosis) -> Mask:
    """(Q,) open questions that are worth a turn and that the leading cases record.

    In a flowchart, rivals differ by one answer and t may be out of reach. Questions from other
    branches would still show a little gain, but the user has no reason to know their answers.
    """
    is_open, worth = diagnosis.open_and_worth
    # A gate is needed for what lies behind it, whether or not anyone wrote its answer down.
    unlocks = worth - diagnosis.expected_gains >= MIN_WORTH
    useful: Mask = is_open & (worth >= MIN_WORTH) & (diagnosis.is_recorded | unlocks)
    return useful


def next_questions(diagnosis: Diagnosis, *, most: int = 1) -> list[str]:
    """The helpful question with the best score, or a group of up to `most` that tells more.

    Where no question helps by itself, it is the first of two that help together.
    """
    if walk := diagnosis.walk:
        return [walk.question] if walk.question else []
    scores = np.where(helpful(diagnosis), diagnosis.scores, -np.inf)
    chosen = best_of(scores, 1).tolist() or _first_of_pair(diagnosis)
    if most > 1 and chosen:
        group, gain = _best_group(diagnosis, np.where(_groupable(diagnosis), scores, -np.inf), most)
        worth = diagnosis.open_and_worth[1][chosen[0]]
        if len(group) > 1 and (group[0] == chosen[0] or gain > GROUP_ADVANTAGE * worth):
            chosen = group
    return [diagnosis.model.cells.questions[position].id for position in chosen]


def doubtful(diagnosis: Diagnosis) -> list[str]:
    """Questions whose answers were hedged or hard to read, the least sure first."""
    unsure = {
        id: seen.confidence for id, seen in diagnosis.evidence.items() if seen.answer is not None
    }
    return sorted((id for id in unsure if unsure[id] < DOUBTFUL), key=lambda id: (unsure[id], id))


def suspect(diagnosis: Diagnosis, walk: Walk) -> list[str]:
    """The answers on the way through a chart that may have been misread, in its order.

    No later answer makes up for a wrong turn. So beside the doubtful ones, these are: those read
    from a passing remark, and those after which the user cannot answer.
    """
    way = {id: diagnosis.evidence[id] for id in walk.steps if id and id in diagnosis.evidence}
    lost = next((at for at, seen in enumerate(way.values()) if seen.answer is None), 0)

    def needed(at: int, seen: Observation) -> float:
        is_before_loss = at < lost and (seen.volunteered or at == lost - 1)
        # A misread yes or no is the opposite, however surely it was read.
        if is_before_loss and seen.answer in (YES, NO):
            return 1.0
        return SURE if is_before_loss or seen.is_later else DOUBTFUL

    return [
        id
        for at, (id, seen) in enumerate(way.items())
        if seen.answer is not None and seen.confidence < needed(at, seen)
    ]


def is_worth_confirming(diagnosis: Diagnosis, question: str, instead: Sequence[str]) -> bool:
    """Whether a doubtful answer decides the best fix, and a sure one would tell more than the
    questions that would be asked `instead`. A misread gate would waste all that lie behind it.
    """
    if any(question in diagnosis.model.questions[id].requires for id in instead):
        return True
    gains, position = diagnosis.belief.gains, diagnosis.model.cells.position
    if any(gains[position[id]] > gains[position[question]] for id in instead):
        return False
    best = diagnosis.belief.probabilities.argmax()
    return any(
        diagnosis.supposing({question: Observation(answer)}).belief.probabilities.argmax() != best
        for answer in diagnosis.supposing({question: None}).answers(question)
    )


def candidates(diagnosis: Diagnosis, *, all_near: bool = False) -> list[RankedRecommendation]:
    """The few fixes worth showing when probing has ended short of the threshold."""
    ranked = diagnosis.recommendations(diagnosis.model.settings.shortlist)
    if diagnosis.model.settings.recognisable or all_near:
        # One more title costs a glance.
        return [fix for fix in ranked if fix.probability > 0]
    return [fix for fix in ranked if fix.probability >= LEADING_BESIDE_BEST * ranked[0].probability]


def _groupable(diagnosis: Diagnosis) -> Mask:
    model = diagnosis.model
    # Yes comes first among a yes/no question's cells.
    unlikely = diagnosis.belief.answers[model.cells.starts] <= UNLIKELY_YES
    groupable: Mask = model.yes_no & (model.efforts == 1) & unlikely
    return groupable


def _best_group(diagnosis: Diagnosis, scores: Floats, most: int) -> tuple[list[int], float]:
    """Up to `most` questions that tell much together, and their expected gain as a whole.

    By the chain rule, a group's gain is the sum of each member's gain given the answers to those
    before it. Each addition is the best by that measure, so no two ask the same thing.

    Parameters
    ----------
    scores : (Q,)
        -inf for a question that may not join.
    """
    questions = best_of(scores, CANDIDATES)
    if len(questions) < 2:
        return [], 0.0
    lookahead = Lookahead(diagnosis.model, diagnosis.belief, questions)
    scores, gains = scores[questions], diagnosis.belief.gains[questions]
    worth, chances = diagnosis.open_and_worth[1][questions], diagnosis.answer_chances[questions]
    group, total = [0], float(chances[0] * gains[0])
    while len(group) < min(most, len(questions)):
        change = chances * (lookahead.gains(group) - gains)
        added = np.where(worth + change >= MIN_WORTH, scores + change, -np.inf)
        added[group] = -np.inf
        if not len(best := best_of(added, 1)):
            break
        group.append(int(best[0]))
        total += (chances * gains + change)[best[0]]
    return questions[group].tolist(), total


def _first_of_pair(diagnosis: Diagnosis) -> list[int]:
    """Look two steps ahead: the question, if any, after which another is expected to tell most.

    Two settings that must match are such a pair. Neither says anything about the fix, but each
    tells its components apart, and that is how the candidates are found.
    """
    model, belief = diagnosis.model, diagnosis.belief
    # Looking ahead leaves the rules out, and so would separate fixes that they have merged.
    is_ruled = diagnosis.rules.forced or diagnosis.rules.waiting
    if is_ruled or not isinstance(model.engine, Mixture):
        return []
    allowed = diagnosis.open_and_worth[0] & diagnosis.is_recorded
    if allowed.sum() < 2 or entropy_by_answer(belief.probabilities[:, None]) < MIN_PAIR_GAIN:
        return []
    about_components = model.engine.by_component(belief).gains
    allowed &= about_components >= MIN_PAIR_GAIN
    questions = best_of(np.where(allowed, about_components, -np.inf), CANDIDATES)
    if len(questions) < 2:
        return []
    lookahead, chances = Lookahead(model, belief, questions), diagnosis.answer_chances[questions]
    gains = chances * [
        (chances * lookahead.gains([first])).max() for first in range(len(questions))
    ]
    return [int(questions[best]) for best in best_of(gains, 1) if gains[best] >= MIN_PAIR_GAIN]
