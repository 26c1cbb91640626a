"""Rasa leaves out the libraries that a project does not use, and still has those that it does."""

import os
import shutil
import subprocess

import pytest
import yaml

from afp_server.project import template
from afp_server.rasa import environment, training
from afp_server.settings.rasa import RasaSettings
from tests.servers import rasa_python

UNUSED = "tensorflow keras jax sklearn matplotlib boto3 pymongo aiogram twilio slack_sdk socketio"
TRAIN_AND_LOAD = f"""
import importlib.util, sys
from afp_rasa import lazy_imports, train

sys.argv[1:] = "--fixed-model-name model --data data/nlu.yml data/rules.yml".split()
train.main()
with lazy_imports.lazy_imports():
    from rasa.core import channels, run
agent = run.Agent.load("models/model.tar.gz")
loaded = set({UNUSED.split()}) & set(sys.modules)
assert not loaded, loaded
print(*(node.uses.__name__ for node in agent.processor.model_metadata.predict_schema.nodes.values()))

for name in lazy_imports.LIBRARIES | lazy_imports.COMPONENTS:
    assert importlib.util.find_spec(name), name
assert len(channels.BUILTIN_CHANNELS) == 15
for name, proxy in channels.BUILTIN_CHANNELS.items():
    class Derived(proxy):
        pass
    assert Derived.name() == name
"""
TRAIN_AND_PARSE = """
import asyncio
from afp_rasa.lazy_imports import lazy_imports

with lazy_imports():
    from rasa.core import run
import rasa

agent = run.Agent.load(rasa.train("domain.yml", "config.yml", "data.yml").model)
print("", asyncio.run(agent.parse_message("greet now"))["intent"]["name"])
"""


def run_in_rasa(python, code, folder):
    result = subprocess.run(
        [python.executable, "-c", code],
        cwd=folder,
        env=python.environment | {"TF_INTER_OP_PARALLELISM_THREADS": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


def test_listed_components_train_and_load_without_the_unused_libraries(tmp_path):
    template.create(tmp_path)
    config = yaml.safe_load((tmp_path / "config.yml").read_text())
    for section, names in training.WITHOUT_TENSORFLOW.items():
        config[section] = [{"name": name} for name in names]
    (tmp_path / "config.yml").write_text(yaml.safe_dump(config))
    assert not training.needs_tensorflow(tmp_path)
    listed = {n.rpartition(".")[2] for names in training.WITHOUT_TENSORFLOW.values() for n in names}
    assert listed <= set(run_in_rasa(rasa_python(), TRAIN_AND_LOAD, tmp_path))


def test_a_tensorflow_component_works_after_lazy_imports(tmp_path):
    """DIET stands for TED too: both reach TensorFlow through the same proxies."""
    tiny = {"epochs": 1, "number_of_transformer_layers": 0, "run_eagerly": True}
    intents = ["greet", "leave"]
    pipeline = [
        {"name": "WhitespaceTokenizer"},
        {"name": "CountVectorsFeaturizer"},
        {"name": "DIETClassifier", **tiny},
    ]
    files = {
        "config.yml": {"recipe": "default.v1", "language": "en", "pipeline": pipeline},
        "domain.yml": {"intents": intents},
        "data.yml": {"nlu": [{"intent": i, "examples": f"- {i}\n- {i} now\n"} for i in intents]},
    }
    for name, content in files.items():
        (tmp_path / name).write_text(yaml.safe_dump({"version": "3.1"} | content))
    python = environment.prepare(RasaSettings.read(os.environ), tensorflow=True)
    assert run_in_rasa(python, TRAIN_AND_PARSE, tmp_path)[-1] in intents


@pytest.mark.parametrize(
    ("config", "is_needed"),
    [
        ("{pipeline: [name: FallbackClassifier], policies: [name: RulePolicy]}", False),
        ("{pipeline: [name: DIETClassifier], policies: [name: RulePolicy]}", True),
        ("{pipeline: [name: my.Component], policies: [name: RulePolicy]}", True),
        ("{pipeline: [name: FallbackClassifier], policies: [name: TEDPolicy]}", True),
        ("{pipeline: [name: FallbackClassifier], policies: null}", True),
        ("recipe: graph.v1", True),
        ("pipeline: [unclosed", False),
        ("pipeline: [a word]", False),
    ],
)
def test_tensorflow_is_for_a_config_that_may_use_it(tmp_path, config, is_needed):
    (tmp_path / "config.yml").write_text(config)
    assert training.needs_tensorflow(tmp_path) == is_needed


def test_tensorflow_is_added_to_the_environment_when_it_is_first_needed(tmp_path, monkeypatch):
    calls = []

    def uv(arguments, _, stdin=""):
        calls.append((arguments[0], "rasa==" in stdin, "tensorflow==" in stdin))
        if arguments[0] == "venv":
            shutil.copytree(tmp_path / "empty", arguments[-1])
        return ""

    (tmp_path / "empty/bin").mkdir(parents=True)
    (tmp_path / "empty/bin/python").touch()
    monkeypatch.setenv("AFP_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(environment, "_uv", uv)
    for tensorflow in (False, False, True, False, True):
        environment.prepare(RasaSettings({}), tensorflow=tensorflow)
    assert calls == [("venv", False, False), ("pip", True, False), ("pip", True, True)]
