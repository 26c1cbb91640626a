"""Reads a message that comes in the course of a problem."""

from msgspec.structs import replace

from afp_engine.knowledge import NO, YES
from afp_engine.language.exact.plain import read_plain
from afp_engine.language.exact.polarity import leading_answer
from afp_engine.language.facts.answers import LIKELY, MAY_ANSWER, clear_lean, score_yes_no
from afp_engine.language.facts.entailment import CONTRADICTS, ENTAILS, NEUTRAL
from afp_engine.language.facts.verifier import Verifier
from afp_engine.language.free_text.corrections import (
    in_another_unit,
    should_have_said,
    with_correction,
)
from afp_engine.language.free_text.other_problems import other_problems, problem_beside_an_answer
from afp_engine.language.free_text.remedies import match_remedy
from afp_engine.language.free_text.utterance import Utterance
from afp_engine.language.moves.tagger import Tagged
from afp_engine.messages import Fact, MoveKind, Reading
from afp_engine.text.lang.en import cues, templates
from afp_engine.text.sentences import words

CERTAIN, GUESSED = 0.9, 0.7
# Too few to take back a leading yes.
PLAIN_WORDS = 5
# Facts are looked for only in these.
_STATEMENTS: tuple[MoveKind, ...] = ("answer", "inform", "correct", "tried", "failed")


def read_reply(said: Utterance, tagged: Tagged) -> Reading:
    # A bare name, such as a product's, may sound like small talk to the tagger.
    strays = tagged.of_kind("chitchat", "off_topic", "foreign")
    if (
        said.scene.kind == "choose"
        and len(words(said.text)) == 1
        and strays
        and strays[0].confidence < CERTAIN
    ):
        tagged = tagged.relabelled(said.whole("answer"))
    if restated := should_have_said(said):
        return replace(said.reading([said.whole("correct")]), facts=[restated])
    if result := _test_result(said, tagged):
        return replace(said.reading([said.whole("answer")]), facts=[result])
    moves, problems = other_problems(said, tagged)
    tagged, pending = tagged._replace(moves=moves), said.pending
    likely = [*(pending.recommendations if pending else ()), *said.context.prior]
    facts, prior, novelty = _facts(said, tagged)
    if not facts and (guess := _second_try(said, tagged)):
        facts = [guess]
    if aside := problem_beside_an_answer(said, tagged, facts):
        facts, prior, problems = (
            [f for f in facts if f.question in said.asked],
            {},
            [*problems, aside],
        )
    if any(fact.question in said.asked for fact in facts):
        moves = moves if tagged.of_kind("answer") else [*moves, said.whole("answer")]
    elif not (pending and pending.kind == "shortlist"):
        # What answers or corrects nothing must not outrank "how do I check?", or another problem.
        empty = ("answer",) if facts else ("answer", "correct")
        moves = [replace(move, kind="inform") if move.kind in empty else move for move in moves]
    reading = replace(
        said.reading(moves),
        facts=facts,
        prior=prior,
        novelty=novelty,
        attempts=said.problems.attempts(tagged.of_kind("tried"), likely),
        problems=problems,
    )
    if pending and pending.kind == "notice" and tagged.of_kind("answer"):
        return _about_notice(said, reading, tagged, pending.notice)
    # To a confirmation or a shortlist, an opening "nope," is the whole answer.
    is_no = pending and pending.kind in ("confirm", "shortlist") and leading_answer(said.text) == NO
    is_none = (reading.move == "unlisted" and reading.is_sure) or (
        is_no and reading.move in ("inform", "failed", "unlisted")
    )
    if is_none and not (facts or problems or prior or reading.attempts):
        return _none_of_them(said, reading)
    if reading.move == "answer" and pending and pending.kind == "shortlist":
        return _pick(said, pending.recommendations, tagged) or reading
    return reading


def _test_result(said: Utterance, tagged: Tagged) -> Fact | None:
    """ "It works with the cable" answers "does it work with a cable?", and does not end the problem."""
    is_solved = {move.kind for move in tagged.moves} - {*_STATEMENTS} == {"solved"}
    if said.scene.kind != "ask" or not (said.asked and is_solved) or cues.CLOSING.search(said.text):
        return None
    question = said.knowledge.questions[said.asked[0]]
    verifier = Verifier(said.problems.facts.network, lambda _: said.text, question)
    ((_, support),) = verifier.judge([(question, [YES, NO])])
    best = max(support, key=support.__getitem__)
    return Fact(question.id, best, round(support[best], 3)) if support[best] >= LIKELY else None


def _second_try(said: Utterance, tagged: Tagged) -> Fact | None:
    """A statement from someone who is asked again is meant as the answer, so a lean is enough."""
    is_statement = {move.kind for move in tagged.moves} <= {"answer", "inform"}
    if not (
        said.context.is_asked_again and said.scene.kind == "ask" and said.asked and is_statement
    ):
        return None
    question, reader = said.knowledge.questions[said.asked[0]], said.problems.facts
    verifier = Verifier(reader.network, lambda _: said.text, question)
    lean = clear_lean(score_yes_no(question, tagged, verifier, reader.calibration))
    return Fact(question.id, lean, GUESSED) if lean else None


def _facts(said: Utterance, tagged: Tagged) -> tuple[list[Fact], dict[str, float], float]:
    """And the prior and novelty, if the message describes the problem for the first time, or anew."""
    statements, scene = tagged.of_kind(*_STATEMENTS), said.scene.kind
    has_polarity = 1 - float(tagged.polarity[NEUTRAL]) if scene == "ask" else 0
    may_answer = max(tagged.chance_of("answer"), has_polarity) >= MAY_ANSWER
    if converted := in_another_unit(said):
        return [converted], {}, 0
    if scene == "solved" or not (statements or (may_answer and not tagged.of_kind("problem"))):
        return [], {}, 0
    asides = [
        m for m in tagged.moves if m not in statements and (said.is_sure(m) or m.kind == "problem")
    ]
    message = said.parse(tagged.without(asides) if statements and asides else said.text)
    openings, pending = said.problems.openings, said.pending
    chances, novelty, _ = said.problems.weigh(message)
    facts = said.problems.find_facts(
        message, pending, said.known, tagged, openings.area_lifts(chances)
    )
    if not statements:
        facts = [fact for fact in facts if fact.question in said.asked]
    area = said.knowledge.area
    if any(fact.question in said.asked for fact in facts) and not tagged.of_kind("correct"):
        # In passing, it takes more than a doubtful reading to overturn an earlier answer.
        settled = said.known.keys() - {*said.asked, area.id if area else ""}
        facts = [f for f in facts if f.question not in settled or f.confidence >= CERTAIN]
    facts = with_correction(said, facts, tagged)
    names_area = area is not None and any(fact.question == area.id for fact in facts)
    # Where titles are recognised, a shortlist is early, and the user may say more instead.
    says_more = pending and pending.kind == "shortlist" and said.knowledge.settings.recognisable
    describes = names_area or (
        (says_more or not (pending and (said.known or facts)))
        and said.problems.domain_similarity(message) >= said.thresholds["in_domain"]
    )
    if describes and len(words(message.text)) > 2:
        return facts, openings.prior(chances), novelty
    return facts, {}, 0


def _none_of_them(said: Utterance, reading: Reading) -> Reading:
    """As if that were typed in so many words. To a number or a yes/no, those would be an answer."""
    is_number = any(said.knowledge.questions[id].unit for id in said.asked)
    if is_number or said.scene.kind not in ("choose", "group", "list"):
        return reading
    plain = read_plain(templates.NONE_OF_THESE, said.pending, said.knowledge)
    return replace(plain, moves=reading.moves) if plain else reading


def _about_notice(said: Utterance, reading: Reading, tagged: Tagged, id: str) -> Reading:
    """A yes ends the problem, so it must be sure."""
    lead, polarity = leading_answer(said.text), tagged.polarity
    is_plain = lead == YES and (reading.problems or len(words(said.text)) <= PLAIN_WORDS)
    is_yes = is_plain or polarity[ENTAILS] >= said.thresholds["very_sure"]
    is_no = lead != YES and polarity[CONTRADICTS] >= LIKELY
    if reading.move not in ("inform", "problem") or not (is_yes or is_no):
        return reading
    return replace(reading, act="pick" if is_yes else "not_solved", move=None, notice=id)


def _pick(said: Utterance, shown: tuple[str, ...], tagged: Tagged) -> Reading | None:
    if len(shown) == 1:
        if tagged.polarity[CONTRADICTS] >= said.thresholds["sure"]:
            return Reading("not_solved", moves=tagged.moves)
        chances = {shown[0]: float(tagged.polarity[ENTAILS])}
    else:
        problems, fixes = said.problems, [said.knowledge.recommendations[id] for id in shown]
        text = " ".join(move.text for move in tagged.of_kind("answer"))
        chances = match_remedy(
            text, fixes, problems.embed, problems.facts.network, problems.facts.calibration
        )
    best = max(chances, key=chances.__getitem__)
    return (
        Reading("pick", recommendations=(best,), moves=tagged.moves)
        if chances[best] > 0.5
        else None
    )
