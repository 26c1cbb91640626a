"""Most tests edit a copy of the engine, and run that copy afresh."""

import importlib.util
import shutil
import subprocess
import sys

import pytest

from afp_engine import Helpdesk
from afp_engine.cache import cache_folder
from afp_engine.encoders.pretrained import converted, model_key
from afp_engine.knowledge import Settings
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, ROOT, write_kb

CONVERT = """
from afp_engine.encoders import pretrained
from afp_engine.knowledge import Settings
pretrained._convert = lambda *_: print("converted")
pretrained.converted("embedding", Settings().embedding_model)
"""


@pytest.fixture
def engine(tmp_path):
    return shutil.copytree(ROOT / "afp_engine", tmp_path / "afp_engine")


@pytest.fixture
def refits(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("AFP_CACHE_DIR", str(tmp_path / "cache"))

    def fit():
        """With the copy's own cache module, loaded anew as a new process would load it."""
        spec = importlib.util.spec_from_file_location("cache", engine / "cache.py")
        spec.loader.exec_module(cache := importlib.util.module_from_spec(spec))
        calls = []
        cache.cached_arrays("test", "same inputs", lambda: calls.append(1) or {})
        return bool(calls)

    return fit


def run(program, engine):
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, cwd=engine.parent, text=True).strip()


def append(path):
    with path.open("a") as file:
        file.write("\n")


@pytest.mark.parametrize(
    "change",
    [
        lambda engine: append(engine / "inference/fitting/smoothing.py"),
        lambda engine: append(engine / "linear.py"),
        lambda engine: append(next(engine.rglob("wording.yml"))),
        lambda engine: (engine / "mining/sheet.py").rename(engine / "mining/sheets.py"),
        lambda engine: (engine / "text/lang/en/new.py").touch(),
    ],
    ids=["subfolder", "shared code", "data", "moved", "added"],
)
def test_any_change_to_the_engine_refits(engine, refits, change):
    assert refits()
    assert not refits()
    change(engine)
    assert refits()


def test_bytecode_and_an_editors_files_do_not_refit(engine, refits):
    assert refits()
    (engine / "__pycache__").mkdir(exist_ok=True)
    (engine / "__pycache__/other.pyc").touch()
    (engine / ".linear.py.swp").touch()
    assert not refits()


def test_a_network_is_converted_again_only_when_the_exporter_changes(engine):
    converted("embedding", Settings().embedding_model)
    append(engine / "linear.py")
    append(engine / "encoders/networks.py")
    assert run(CONVERT, engine) == ""
    append(engine / "encoders/export/adapter/adapter_config.json")
    assert run(CONVERT, engine) == "converted"


def test_new_weights_in_a_models_folder_refit(tmp_path, monkeypatch):
    monkeypatch.setenv("AFP_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "model").mkdir()
    kb = write_kb(tmp_path / "kb", LOGIN_QUESTIONS, LOGIN_CASES, entailment_model="../model")
    Helpdesk.load(kb)
    (tmp_path / "model/model.safetensors").touch()
    model_key.cache_clear()
    Helpdesk.load(kb)
    assert len(list(cache_folder().glob("inference/*.npz"))) == 2
