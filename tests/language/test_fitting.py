"""Fitting the prior that an opening gives."""

import dataclasses

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.sparse import random_array
from sklearn.linear_model import Ridge

from afp_engine import progress
from afp_engine.encoders.networks import embedding_network
from afp_engine.language.openings import Openings, cross_validation, ensemble
from afp_engine.language.openings.classifier import Classifier
from afp_engine.linear import fit_ridge


@pytest.fixture(scope="module")
def network(example):
    return embedding_network(example.knowledge.settings.embedding_model)


@pytest.mark.parametrize("shape", [(40, 10), (10, 40)])
def test_ridge_regression_agrees_with_scikit_learn(shape):
    features, labels = random_array(shape, density=0.3, rng=0).tocsr(), np.arange(shape[0]) % 3
    design = np.c_[features.toarray(), np.full(shape[0], 0.3)]
    expected = Ridge(2, fit_intercept=False).fit(design, np.eye(3)[labels]).predict(design)
    coefficients, intercepts = fit_ridge(features, labels, 3, penalty=2)
    assert features @ coefficients + intercepts == pytest.approx(expected, abs=1e-5)


def test_many_fixes_are_fitted_in_closed_form_nearly_as_well_and_always_alike(
    example, network, monkeypatch
):
    knowledge, rows = example.knowledge, np.arange(len(example.knowledge.cases))
    seen, users = knowledge.cases.take(rows[::2]), knowledge.cases.take(rows[1::2])
    vectors = network(users.descriptions)

    def probabilities():
        openings = Openings(knowledge, network, seen)
        assert openings.classifier.novelty.is_calibrated
        weighed = map(openings.weigh, users.descriptions, vectors, strict=True)
        return np.array([each.probabilities for each in weighed])

    iterative = probabilities()
    monkeypatch.setattr(ensemble, "MAX_ITERATIVE_FIXES", 10)
    monkeypatch.setattr(cross_validation, "MAX_FIXES", 20)
    closed_form = probabilities()
    assert (closed_form == probabilities()).all() and (closed_form != iterative).any()
    right = [(each.argmax(axis=1) == users.labels).mean() for each in (iterative, closed_form)]
    # On so few users, the standard error of either is 0.035.
    assert right[1] > right[0] - 0.05 > 0.6


def test_only_an_edit_that_the_fit_reads_refits(make_desk, network, tmp_path, monkeypatch):
    knowledge = make_desk(["on"], [("mend", {})], fixes={"wait": {"title": "Wait"}}).knowledge

    def refits(**fields):
        fixes = knowledge.recommendations
        edited = dataclasses.replace(
            knowledge, recommendations=fixes | {"wait": replace(fixes["wait"], **fields)}
        )
        activities = []
        with progress.listening(lambda activity, _: activities.append(activity)):
            Classifier(edited, np.arange(2), network, None)
        return bool(activities)

    monkeypatch.setenv("AFP_CACHE_DIR", str(tmp_path))
    assert refits()
    assert not refits(url="https://example.com", notes="Old", escalate=True, after=("mend",))
    assert refits(title="Hold on") and refits(text="Sit.") and refits(examples=("It is slow",))
