import json

import numpy as np
import pytest

from afp_engine.evaluation import report, unknown
from afp_engine.evaluation.agents import Prober
from afp_engine.evaluation.experiment import BOT, Experiment
from afp_engine.evaluation.intervals import Rate
from afp_engine.evaluation.users import Behaviour, User
from afp_engine.knowledge import KnowledgeBase
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, afp, causes, write_kb

QUIET = {"wrong": 0, "correct": 0, "volunteer": 0}


@pytest.fixture(scope="module")
def experiment(tmp_path_factory):
    kb = write_kb(tmp_path_factory.mktemp("kb"), *causes(400), unrecorded="no", unknown_problems=0)
    return Experiment.split(KnowledgeBase.read(kb))


def test_the_split_is_stratified_and_keeps_users_out_of_the_fit(experiment):
    assert len(experiment.users) + len(experiment.training) == 400
    shares = experiment.users.sizes() / (experiment.users.sizes() + experiment.training.sizes())
    assert shares == pytest.approx(0.3, abs=0.01)
    assert experiment.model.base_rates == pytest.approx(
        experiment.training.sizes() / len(experiment.training)
    )


def test_users_of_a_withheld_fix_are_told_so_and_seldom_promised_another(tmp_path):
    folder = write_kb(tmp_path, *causes(400, fixes=10, each=1), unrecorded="no")
    whole = Experiment.split(KnowledgeBase.read(folder))
    runs = []
    # Two fixes have some 25 users, which is too few to judge by, so each pair is withheld in turn.
    for group in range(unknown.GROUPS):
        ids = unknown.withheld_fixes(whole, group)
        part = unknown.without(whole, ids)
        assert len(ids) == 2 and ids.isdisjoint(part.model.recommendations)
        runs.append(part.run(BOT, part.methods()[BOT], Behaviour(), turns=10))
    result = unknown.Unknown.of(2, runs)
    assert result.told.value > 2 * result.others_told.value
    # What the same dialogues would have stated, had one of the known fixes to be right.
    closed_world = [(r.confidence / (1 - r.none_of_ours) >= 0.9)[r.truth < 0] for r in runs]
    assert result.misled.value < np.concatenate(closed_world).any(axis=1).mean() / 2


def test_users_slip_and_shrug_as_often_as_asked(experiment):
    cases, behaviour = experiment.users, Behaviour(initial=False, wrong=0.2, dont_know=0.1)
    users = [User(cases, row, behaviour, 0) for row in range(len(cases))]
    given = np.array([[user.answer(q) for q in range(24)] for user in users])
    truth = np.array([cases.truth(row) for row in range(len(cases))])
    assert (given < 0).mean() == pytest.approx(0.1, abs=0.02)
    assert (given != truth)[given >= 0].mean() == pytest.approx(0.2, abs=0.03)


def test_users_correct_what_was_wrong_and_volunteer_what_is_true(experiment):
    cases = experiment.users
    user = User(cases, 0, Behaviour(initial=False, wrong=1, correct=1, volunteer=1), 0)
    assert user.answer(3) != cases.truth(0)[3]
    correction, addition = user.remarks()
    assert correction == (cases.truth(0)[3], True)
    assert addition.cell in cases.truth(0)
    assert not any(remark.is_correction for remark in user.remarks())


def test_every_method_learns_something(experiment):
    for name, method in experiment.methods().items():
        right = experiment.run(name, method, Behaviour(**QUIET), turns=10).right
        assert right[:, -1].mean() > max(0.75, right[:, 0].mean()), name
    assert experiment.right_given_everything().mean() > 0.9


def test_dialogues_that_share_a_memo_go_as_they_would_alone(experiment):
    shared = experiment.methods()[BOT]
    experiment.run(BOT, shared, Behaviour(volunteer=0), turns=2)
    remembered, afresh = (
        experiment.run(BOT, method, Behaviour(volunteer=0.5, dont_know=0.2), turns=2)
        for method in (shared, lambda _, opening: Prober(experiment.model, opening))
    )
    assert remembered.confidence == pytest.approx(afresh.confidence)


def test_the_baselines_fail_on_the_papers_cases_as_it_says(tmp_path):
    case_5 = {"login_problem": "yes", "on_campus": "yes", "enrolled": "no"}
    case_6 = {**LOGIN_CASES[3][1], "enrolled": "no"}
    kb = write_kb(tmp_path, LOGIN_QUESTIONS, LOGIN_CASES)
    tests = [(case_5, list(case_5)), (case_6, ["login_problem", "on_campus"])]
    lines = (
        json.dumps({"recommendation": "no_access", "answers": a, "initial": i}) for a, i in tests
    )
    (kb / "test.jsonl").write_text("\n".join(lines))
    experiment = Experiment.split(KnowledgeBase.read(kb))
    runs = {
        name: experiment.run(name, method, Behaviour(**QUIET), turns=5)
        for name, method in experiment.methods().items()
    }
    assert runs[BOT].done[0, 0]
    assert runs["static tree"].turns[0, -1] > 0
    assert runs["tree over matching cases"].right[:, -1].tolist() == [True, False]
    assert runs["case-based reasoning"].right[:, -1].tolist() == [True, False]


def test_wilson_interval():
    rate = Rate.of([True] * 81 + [False] * 23)
    assert (rate.value, rate.low, rate.high) == pytest.approx((0.779, 0.690, 0.848), abs=0.001)


def test_the_command_gives_a_table_json_and_a_page(tmp_path, monkeypatch):
    kb = write_kb(tmp_path / "<b>kb", *causes(50, fixes=4, each=1, questions=8), unrecorded="no")
    arguments = ["evaluate", "--kb", kb, "--users", 12, "--turns", 5]
    result = afp(*arguments, "--html", tmp_path / "report.html")
    assert "Simulating" in result.stderr
    page = (tmp_path / "report.html").read_text()
    assert page.count("<svg") == 4
    assert "<b>" not in page
    figures = json.loads(afp(*arguments, "--json").stdout)
    monkeypatch.setattr(report, "WORTH_PROCESSES", 0)
    assert json.loads(afp(*arguments, "--json").stdout) == figures
    assert len(figures["methods"]) == 6
    after_five = f"{figures['methods'][BOT]['accuracy'][5]['value']:.1%}"
    assert after_five in result.stdout
    assert after_five in page
    assert afp(*arguments, "--html", tmp_path).returncode == 2
