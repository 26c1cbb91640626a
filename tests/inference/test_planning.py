"""Which question, group or pair is asked next."""

import itertools

import numpy as np
import pytest

from afp_engine.inference import planning
from afp_engine.inference.evidence import Observation
from afp_engine.inference.ranking.lookahead import Lookahead

CHOICE = {"a": {}, "b": {"answers": ["red", "green", "blue"]}, "c": {}}


def entropy(probe):
    chances = probe.belief.probabilities
    return -chances @ np.log2(chances)


def expected_entropy(probe, questions):
    """After all these answers, by asking each in turn."""
    if not questions:
        return entropy(probe)
    cells, (first, *rest) = probe.model.cells, questions
    return sum(
        probe.belief.answers[cells.of(first, answer)]
        * expected_entropy(probe.supposing({first: Observation(answer)}), rest)
        for answer in probe.model.questions[first].answers
    )


def test_a_conditional_gain_is_the_further_fall_in_expected_entropy(make_desk):
    rows = itertools.product(["yes", "no"], ["red", "green", "blue"], ["yes", "no"])
    cases = [(fix, dict(zip(CHOICE, row, strict=True))) for fix, row in zip("xxyzxyyzxzzy", rows, strict=True)]  # fmt: skip
    probe = make_desk(CHOICE, cases).probe()
    lookahead = Lookahead(probe.model, probe.belief, np.array([2, 1, 0]))
    for given, ids in (([], []), ([1], ["b"]), ([1, 0], ["b", "c"])):
        fall = expected_entropy(probe, ids) - expected_entropy(probe, [*ids, "a"])
        assert lookahead.gains(given)[2] == pytest.approx(fall, abs=1e-9)
    assert fall > 0.1


def symptoms(make_desk, fixes, **shared):
    """Each fix has a symptom of its own. `shared` names those that several have."""
    own = [f"s{fix}" for fix in range(fixes)]
    cases = [
        (f"fix{fix}", {id: "yes" for id, of in {own[fix]: [fix], **shared}.items() if fix in of})
        for fix in range(fixes)
    ]
    return make_desk([*shared, *own], cases, unrecorded="no").probe()


def test_a_group_does_not_ask_the_same_thing_twice(make_desk):
    probe = symptoms(make_desk, 12, hum=[0, 1, 2], buzz=[0, 1, 2], leak=[3, 4, 5], rust=[6, 7])
    assert [question.id for question in probe.questions(2)] == ["hum", "buzz"]
    assert planning.next_questions(probe, most=3) == ["hum", "leak", "rust"]


def test_a_group_replaces_an_even_question_only_if_it_tells_much_more(make_desk):
    half = range(0, 12, 2)
    rich = symptoms(make_desk, 12, old=half, hum=[0, 1, 2], leak=[3, 4, 5], rust=[6, 7, 8])
    assert planning.next_questions(rich) == ["old"]
    assert planning.next_questions(rich, most=3) == ["hum", "leak", "rust"]
    assert planning.next_questions(symptoms(make_desk, 12, old=half), most=3) == ["old"]


def test_two_questions_that_tell_only_together_are_found(make_desk):
    rows = itertools.product(["yes", "no"], repeat=2)
    cases = [("same" if a == b else "differ", {"idle": "no", "a": a, "b": b}) for a, b in rows]
    probe = make_desk(["idle", "a", "b"], cases).probe()
    assert probe.questions(1)[0].gain == pytest.approx(0, abs=1e-9)
    for expected in ("a", "b"):
        assert planning.next_questions(probe) == [expected]
        probe.observe(expected, "yes")
    assert probe.recommendations(1)[0].id == "same"
    assert planning.next_questions(probe) == []


def test_a_question_from_one_branch_waits_for_that_branch(make_desk):
    cases = [
        *[("fan", {"root": "no", "inner": "yes"}), ("dust", {"root": "no", "inner": "no"})] * 6,
        *[("driver", {"root": "no"})] * 3,
        ("cable", {"root": "yes"}),
        *[("port", {"root": "yes"})] * 2,
    ]
    probe = make_desk(["root", "inner"], cases).probe()
    assert probe.answer_chances == pytest.approx([1, 2 / 3], abs=0.1)
    root, inner = sorted(probe.questions(), key=lambda question: question.id, reverse=True)
    assert inner.gain > root.gain
    assert planning.next_questions(probe) == ["root"]


def test_a_question_that_few_cases_of_every_fix_record_is_not_held_back(make_desk):
    cases = [(fix, {"rare": answer} if index < 2 else {}) for fix, answer in [("x", "yes"), ("y", "no")] for index in range(10)]  # fmt: skip
    assert make_desk(["rare"], cases).probe().answer_chances == pytest.approx([1])
