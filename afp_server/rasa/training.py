"""Rasa's model for a project's rules. The knowledge base is not part of it."""

import gzip
import logging
import subprocess
import tempfile
import zlib
from pathlib import Path

from filelock import FileLock

from afp_engine import AfpError, InputError, SetupError, progress
from afp_engine.cache import cache_folder, digest
from afp_server.project.last_good import LastGood
from afp_server.rasa.environment import PLUGIN, RasaPython
from afp_server.settings.rasa_yaml import read_rasa_yaml

logger = logging.getLogger(__name__)

# Each is trained with lazy imports in tests/rasa/test_lazy_imports.py.
WITHOUT_TENSORFLOW = {
    "pipeline": (
        "WhitespaceTokenizer",
        "KeywordIntentClassifier",
        "RegexEntityExtractor",
        "EntitySynonymMapper",
        "FallbackClassifier",
        "afp_rasa.nlu.HelpdeskReader",
    ),
    "policies": ("RulePolicy", "MemoizationPolicy", "AugmentedMemoizationPolicy"),
}


def needs_tensorflow(project: Path) -> bool:
    """Whether config.yml may use it. Any component that is not known to do without it counts."""
    try:
        config = read_rasa_yaml(project / "config.yml")
        # Rasa fills an empty section with its defaults, which include DIET and TED.
        return not all(
            config.get(section) and all(entry["name"] in names for entry in config[section])
            for section, names in WITHOUT_TENSORFLOW.items()
        )
    except InputError, AttributeError, KeyError, TypeError:
        # Training will say what is wrong with the file.
        return False


def model_to_serve(python: RasaPython, project: Path, last_good: LastGood) -> tuple[Path, bool]:
    """The model, and whether it is the last good one because the project's files are broken."""
    try:
        model = trained_model(python, project)
    except AfpError as error:
        if not (earlier := last_good.model(project)):
            raise
        logger.error("Serving the last good version of Rasa's files: %s", error)
        return earlier, True
    last_good.keep_model(project, model)
    return model, False


def inputs(project: Path) -> list[Path]:
    """config.yml, domain.yml, and the training data."""
    if not (domain := project / "domain.yml").is_file():
        raise InputError("there is no such file", "Run `afp init DIR` for a project.", file=domain)
    data = (project / "data").rglob("*.y*ml")
    rules = sorted(path for path in data if not (path.parent / "questions.yml").exists())
    return [project / "config.yml", domain, *rules]


def trained_model(python: RasaPython, project: Path) -> Path:
    """Trained again only when its files change, or the cached one is damaged."""
    config, domain, *data = inputs(project)
    key = digest(config, domain, *data, PLUGIN / "nlu.py", str(python.executable))
    model = cache_folder() / "rasa" / f"afp-{key[:16]}.tar.gz"
    if not _is_whole(model):
        # Replicas that start together wait for one of them to train it.
        with FileLock(f"{model}.lock"):
            if not _is_whole(model):
                _train(python, project, model)
    return model


def _train(python: RasaPython, project: Path, model: Path) -> None:
    progress.report("Training Rasa")
    config, domain, *data = inputs(project)
    module = ["rasa", "train"] if needs_tensorflow(project) else ["afp_rasa.train"]
    with tempfile.TemporaryDirectory(dir=model.parent) as scratch:
        files = ["--config", config, "--domain", domain, "--out", scratch, "--data", *data]
        finished = subprocess.run(
            [python.executable, "-m", *module, "--fixed-model-name", "model", *map(str, files)],
            cwd=project,
            env=python.environment | {"RASA_CACHE_DIRECTORY": f"{scratch}/cache"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        if finished.returncode or not (draft := Path(scratch) / "model.tar.gz").exists():
            said = (finished.stdout + finished.stderr).strip().splitlines()[-12:]
            raise SetupError("\n".join(["Rasa could not train this project:", *said]))
        draft.replace(model)


def _is_whole(model: Path) -> bool:
    try:
        with gzip.open(model) as archive:
            # Reading to the end checks its length and checksum.
            return archive.seek(0, 2) > 0
    except OSError, EOFError, zlib.error:
        return False
