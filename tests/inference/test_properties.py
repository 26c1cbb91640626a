import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from afp_engine import Helpdesk
from tests.support import causes, probabilities, write_kb

QUESTIONS = {
    "a": {},
    "b": {"requires": {"a": "yes"}},
    "c": {"answers": ["red", "green", "blue"]},
    "d": {"requires": {"b": "no", "c": ["red", "blue"]}, "unrecorded": "no"},
}
ANSWERS = {
    "a": ["yes", "no"],
    "b": ["yes", "no"],
    "c": ["red", "green", "blue"],
    "d": ["yes", "no"],
}
ERROR = 0.04

some_answers = st.fixed_dictionaries(
    {}, optional={q: st.sampled_from(a) for q, a in ANSWERS.items()}
)
case_lists = st.lists(st.tuples(st.sampled_from("xyz"), some_answers), min_size=1, max_size=8)
observations = st.sampled_from(list(ANSWERS)).flatmap(
    lambda q: st.tuples(
        st.just(q),
        st.sampled_from([*ANSWERS[q], None]),
        st.sampled_from([1, 0.7, 0.3]),
        st.booleans(),
    )
)


@pytest.fixture(scope="module")
def desk_of(tmp_path_factory):
    def load(cases, **settings):
        folder = write_kb(
            tmp_path_factory.mktemp("kb"), QUESTIONS, cases, answer_error=ERROR, **settings
        )
        return Helpdesk.load(folder)

    return load


def after(desk, seen):
    # Otherwise one order's belief would be handed to the other, and compared with itself.
    desk.model.recent_beliefs.clear()
    probe = desk.probe()
    for observation in seen:
        probe.observe(*observation)
        probe.questions()
    return probe


def conclusions(probe):
    return probe.recommendations(9), probe.questions(9), probe.done


def entropy(chances):
    return -sum(p * math.log2(p) for p in chances if p > 0)


@given(
    case_lists,
    st.lists(observations, unique_by=lambda o: o[0]),
    st.randoms(),
    st.sampled_from(["mixture", "paper"]),
)
def test_order_does_not_matter(desk_of, cases, seen, random, engine):
    desk = desk_of(cases, engine=engine)
    assert conclusions(after(desk, seen)) == conclusions(
        after(desk, random.sample(seen, len(seen)))
    )


@given(case_lists, st.lists(observations))
def test_a_correction_leaves_no_trace(desk_of, cases, seen):
    desk, last = desk_of(cases), {observation[0]: observation for observation in seen}
    probe = after(desk, seen)
    assert conclusions(probe) == conclusions(after(desk, last.values()))
    for question in last:
        probe.retract(question)
    assert conclusions(probe) == conclusions(desk.probe())


@given(case_lists, some_answers)
def test_gain_equals_enumeration_of_every_world(desk_of, cases, said):
    """Sums over each component and each full set of true answers, one wrong answer at a time."""
    desk = desk_of(cases, unknown_problems=0)
    mixture, cells = desk.model.engine, desk.model.cells

    def answer_likelihoods(question, answer, truth):
        return 1 - ERROR if answer == truth else ERROR / (len(ANSWERS[question]) - 1)

    def by_fix(heard_answers):
        masses = [0.0] * len(desk.model.recommendations)
        for label, weight, chances in zip(
            mixture.labels, mixture.weights, mixture.chances, strict=True
        ):
            for world in itertools.product(*ANSWERS.values()):
                truth = dict(zip(ANSWERS, world, strict=True))
                masses[label] += (
                    weight
                    * math.prod(chances[cells.of(q, a)] for q, a in truth.items())
                    * math.prod(
                        answer_likelihoods(q, a, truth[q]) for q, a in heard_answers.items()
                    )
                )
        return masses

    probe, now = after(desk, said.items()), by_fix(said)
    assert probabilities(probe) == pytest.approx(
        {id: mass / sum(now) for id, mass in zip(desk.model.recommendations, now, strict=True)}
    )
    for question in probe.questions(9):
        outcomes = [by_fix({**said, question.id: answer}) for answer in ANSWERS[question.id]]
        expected = sum(sum(o) / sum(now) * entropy(m / sum(o) for m in o) for o in outcomes)
        assert question.gain == pytest.approx(
            entropy(m / sum(now) for m in now) - expected, abs=1e-9
        )


def test_gain_stays_exact_under_calibration(make_desk):
    """The chance of a yes follows from the posteriors alone, as they must average to the prior."""
    ids, cases = causes(300, noise=0.15)
    mislabelled = [
        (cases[index - 1][0], case[1]) if index % 8 == 0 else case
        for index, case in enumerate(cases)
    ]
    desk = make_desk(ids, mislabelled, unrecorded="no", unknown_problems=0)
    assert desk.model.engine.label_error > 0
    probe = after(desk, [("s0", "yes")])
    question = probe.questions(1)[0]
    now = probabilities(probe)
    yes, no = (probabilities(after(desk, [("s0", "yes"), (question.id, a)])) for a in ("yes", "no"))
    fix = max(now, key=lambda id: abs(yes[id] - no[id]))
    chance = (now[fix] - no[fix]) / (yes[fix] - no[fix])
    expected = chance * entropy(yes.values()) + (1 - chance) * entropy(no.values())
    assert question.gain == pytest.approx(entropy(now.values()) - expected)
