"""Rasa's model for a project."""

import os

import pytest

from afp_engine import SetupError
from afp_server.project import template
from afp_server.rasa import training
from tests.servers import rasa_python
from tests.support import afp


def test_rasa_trains_again_only_for_its_own_files(tmp_path):
    template.create(tmp_path)
    model = training.trained_model(python := rasa_python(), tmp_path)
    (tmp_path / "data/helpdesk/settings.yml").write_text("threshold: 0.8")
    assert training.trained_model(python, tmp_path) == model
    (tmp_path / "domain.yml").write_text("intents: [unclosed")
    with pytest.raises(SetupError, match="could not train"):
        training.trained_model(python, tmp_path)


def test_stock_rasa_accepts_the_project(tmp_path):
    template.create(tmp_path)
    result = afp("rasa", "data", "validate", cwd=tmp_path)
    assert result.returncode == 0, result.stderr


def test_a_damaged_rasa_model_is_trained_again(tmp_path):
    template.create(tmp_path)
    # A model of its own, since other tests may be loading the example's.
    with (tmp_path / "config.yml").open("a") as config:
        config.write("# to be damaged\n")
    model = training.trained_model(python := rasa_python(), tmp_path)
    os.truncate(model, size := model.stat().st_size // 2)
    assert training.trained_model(python, tmp_path).stat().st_size > size
