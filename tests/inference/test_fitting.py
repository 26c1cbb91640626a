"""What fitting chooses for itself, on generated cases that no one tuned to."""

import dataclasses

import numpy as np
import pytest

from afp_engine.cache import cache_folder
from afp_engine.evaluation.agents import Prober
from afp_engine.evaluation.experiment import BOT, Experiment
from afp_engine.evaluation.report import Stopping
from afp_engine.evaluation.users import Behaviour
from afp_engine.inference.cells import Cells
from afp_engine.inference.engines.paper import fit_paper
from afp_engine.inference.fitting.clustering import cluster
from afp_engine.inference.fitting.correction import fit_correction
from afp_engine.inference.fitting.rollouts import as_evidence, roll_out
from afp_engine.inference.fitting.smoothing import Smoothing, smooth
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.inference.model import Model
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


def test_rollouts_agree_with_one_dialogue_at_a_time(tmp_path):
    ids, cases = causes(30, questions=8)
    # These users cannot answer everything, and some of them say the same things.
    knowledge = KnowledgeBase.read(write_kb(tmp_path, ids, cases * 2 + [("fix0", {"s0": "no"})]))
    users = CaseMatrix.encode(knowledge.cases, Cells(knowledge.questions, {}))
    users = dataclasses.replace(users, initial=users.answers.multiply(np.arange(16) < 4).tocsr())
    users.initial.eliminate_zeros()
    mixture = smooth(cluster(users, 4), users.cells, Smoothing(1, 1, label_error=0.05), 0.03)
    rollouts = roll_out(mixture, users, turns=4, answer_error=0)
    replayed = rollouts.replay(mixture, range(4))
    for row, answers in enumerate(rollouts.answers):
        closed = list(users.cells.owner[users.said(row)])
        for turn, given in enumerate(answers):
            belief = mixture.infer(as_evidence(users.cells, users.said(row), answers[:turn]), None)
            assert replayed[row, turn] == pytest.approx(belief.probabilities)
            closed.append(np.where(np.isin(range(8), closed), -1, belief.gains).argmax())
            assert given == users.truth(row)[closed[-1]]


def test_single_precision_gives_the_same_gains(tmp_path):
    knowledge = KnowledgeBase.read(write_kb(tmp_path, *causes(60), unrecorded="no"))
    cases = CaseMatrix.encode(knowledge.cases, Cells(knowledge.questions, {}))
    evidence = as_evidence(cases.cells, np.array([0]), np.array([3, 4]))
    single, double = (
        smooth(cluster(cases, 64).astype(precision), cases.cells, Smoothing(), 0).infer(
            evidence, None
        )
        for precision in (np.float32, np.float64)
    )
    assert single.joint.dtype == np.float32
    assert single.gains == pytest.approx(double.gains, abs=1e-5)


def test_the_correction_discounts_a_symptom_that_only_repeats_another(tmp_path):
    random, copies = np.random.default_rng(0), ["copy0", "copy1", "copy2"]
    rows = [
        (fix, dict.fromkeys(copies, "yes") if random.random() < chance else {})
        for fix, chance in [("x", 0.7), ("y", 0.3)] * 200
    ]
    knowledge = KnowledgeBase.read(write_kb(tmp_path, copies, rows, unrecorded="no"))
    cases = CaseMatrix.encode(knowledge.cases, Cells(knowledge.questions, {}))
    naive = smooth(cluster(cases, 1), cases.cells, Smoothing(1, 1), 0.03)
    corrected = fit_correction(naive, cases).apply(naive)
    all_yes = as_evidence(cases.cells, np.array([], dtype=int), cases.cells.starts)
    assert naive.infer(all_yes, None).probabilities[0] > 0.88
    assert corrected.infer(all_yes, None).probabilities[0] == pytest.approx(0.7, abs=0.07)
    assert cases.cells.total(corrected.chances) == pytest.approx(1)


def test_an_edit_refits_only_what_reads_it(tmp_path, monkeypatch):
    monkeypatch.setenv("AFP_CACHE_DIR", str(tmp_path / "cache"))
    ids, cases = causes(45, fixes=2, each=1, questions=4)

    def stored_after(cases, **fix):
        fixes = {"fix0": {"title": "Restart it", **fix}}
        folder = write_kb(tmp_path / "kb", ids, cases, unrecorded="no", fixes=fixes)
        Model.load(KnowledgeBase.read(folder), None, lambda *_: {})
        return [
            len(list(cache_folder().glob(f"{kind}/*"))) for kind in ("inference", "calibration")
        ]

    assert stored_after(cases) == [1, 1]
    assert stored_after(cases, notes="Seen in May", after=["fix1"]) == [1, 1]
    assert stored_after(cases, title="Switch it off and on") == [2, 1]
    assert stored_after(cases[1:]) == [3, 2]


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
