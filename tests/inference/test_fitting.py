"""What fitting chooses for itself, on generated cases that no one tuned to."""

import numpy as np
import pytest

from afp_engine.evaluation.agents import Prober
from afp_engine.evaluation.experiment import BOT, Experiment
from afp_engine.evaluation.report import Stopping
from afp_engine.evaluation.users import Behaviour
from afp_engine.inference.cells import Cells
from afp_engine.inference.engines.paper import fit_paper
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.knowledge import KnowledgeBase
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, answer, causes, probabilities, write_kb


def experiment_on(folder, ids, cases, **settings):
    return Experiment.split(
        KnowledgeBase.read(write_kb(folder, ids, cases, unrecorded="no", **settings)), users=250
    )


def test_a_fix_with_two_opposite_causes_is_found(make_desk):
    """Each answer alone says nothing, so one component a fix would stay at 50%."""
    patterns = [
        ("same", "yes", "yes"),
        ("same", "no", "no"),
        ("differ", "yes", "no"),
        ("differ", "no", "yes"),
    ]
    desk = make_desk(["a", "b"], [(fix, {"a": a, "b": b}) for fix, a, b in patterns] * 50)
    probe = desk.probe()
    probe.observe("a", "yes")
    probe.observe("b", "no")
    assert probabilities(probe)["differ"] > 0.85
    assert len(desk.model.engine.labels) < 20


def test_ten_copies_of_one_symptom_do_not_count_ten_times(make_desk):
    random, ids = np.random.default_rng(0), [f"copy{index}" for index in range(10)]
    cases = [
        (fix, dict.fromkeys(ids, "yes") if random.random() < chance else {})
        for fix, chance in [("x", 0.7), ("y", 0.3)] * 300
    ]
    probe = make_desk(ids, cases, unrecorded="no").probe()
    for id in ids:
        probe.observe(id, "yes")
    assert probabilities(probe)["x"] == pytest.approx(0.7, abs=0.1)


def test_the_threshold_is_kept_though_some_cases_are_mislabelled(tmp_path):
    ids, cases = causes(1500, fixes=5, questions=40, noise=0.05)
    noisy = [
        (cases[index - 1][0], case[1]) if index % 15 == 0 else case
        for index, case in enumerate(cases)
    ]
    experiment = experiment_on(tmp_path, ids, noisy)
    runs = experiment.run(BOT, experiment.methods()[BOT], Behaviour(), turns=12)
    stopping = Stopping.of(runs, runs.done)
    assert stopping.stopped.value > 0.33
    assert stopping.right_when_stopped.value > 0.87


def test_dearer_turns_make_the_learned_rule_stop_sooner(tmp_path):
    experiment = experiment_on(tmp_path, *causes(120, noise=0.08))

    def stopping(turn_cost):
        model = experiment.model_with(stop="learned", turn_cost=turn_cost)
        runs = experiment.run("", lambda _, opening: Prober(model, opening), Behaviour(), turns=10)
        return Stopping.of(runs, runs.done)

    cheap, dear = stopping(0.005), stopping(0.15)
    assert dear.turns + 2 < cheap.turns < 10
    assert dear.right.value < cheap.right.value


def test_numbers_are_binned_where_the_fix_changes(make_desk):
    cases = [("replace" if age >= 36 else "calibrate", {"age": age}) for age in range(1, 72)]
    desk = make_desk({"age": {"unit": "months"}}, cases)
    chat = desk.conversation()
    labels = [option.title for option in chat.say("/inform").options]
    assert labels[:2] == ["Under 36 months", "36 months or more"]
    assert chat.say("4 years").recommendation == "replace"
    assert answer(desk.conversation(), age=35.5).recommendation == "calibrate"


@pytest.mark.parametrize("noise", [0.03, 0.1])
def test_the_papers_bandwidth_follows_the_noise(tmp_path, noise):
    knowledge = KnowledgeBase.read(
        write_kb(tmp_path, *causes(400, questions=60, noise=noise), unrecorded="no")
    )
    cases = CaseMatrix.encode(knowledge.cases, Cells(knowledge.questions, {}))
    # Two noisy copies of a pattern differ in twice the noise, but the nearest ones in far less.
    assert noise / 2 < fit_paper(cases)["beta"] < 2 * noise


def test_the_papers_algorithm_runs_the_bot(make_desk):
    desk = make_desk(LOGIN_QUESTIONS, LOGIN_CASES * 10, engine="paper", group=1)
    chat = desk.conversation()
    assert answer(chat, login_problem="yes", on_campus="yes").question == "enrolled"
    assert all(
        (300 * p) == pytest.approx(round(300 * p)) for p in probabilities(chat.probe).values()
    )
    assert chat.say("no").recommendation == "no_access"
