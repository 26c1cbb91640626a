"""Fetches a pretrained model and keeps its ONNX conversion in the user's cache."""

import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Literal

from afp_engine import progress
from afp_engine.cache import cache_folder, digest, package_digest
from afp_engine.encoders import export
from afp_engine.errors import SetupError

type Kind = Literal["embedding", "entailment", "tagger", "relevance"]

MAX_TOKENS = 192
TAGGER_BASE = "cross-encoder/nli-deberta-v3-xsmall"
RELEVANCE_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
# The commits of the default models, which the reader's thresholds and the adapter were fitted to.
REVISIONS = MappingProxyType(
    {
        "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        TAGGER_BASE: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
        RELEVANCE_MODEL: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    }
)


@cache
def model_key(name: str) -> str:
    """A hash of what a model's name stands for: its revision, or its folder's files.

    Files count by size and time, as reading the weights would slow every start. A process loads a
    model once, so it also looks only once.
    """
    files = sorted(Path(name).rglob("*")) if Path(name).is_dir() else []
    stamps = (f"{file}{file.stat().st_size}{file.stat().st_mtime}" for file in files)
    return digest(name, REVISIONS.get(name, ""), *stamps)


def _folder(kind: Kind, name: str) -> Path:
    key = digest(model_key(name), str(MAX_TOKENS), package_digest(export.__name__))
    return cache_folder() / "networks" / f"{kind}-{key}"


def check_model(kind: Kind, name: str) -> None:
    """Raises SetupError unless it can be used. Only converting shows that of any but the defaults."""
    if name not in REVISIONS:
        converted(kind, name)


def converted(kind: Kind, name: str) -> Path:
    """The folder of a model's conversion, which is made on first use."""
    if (folder := _folder(kind, name)).is_dir():
        return folder

    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                _convert(kind, name, folder)
    except OSError as error:
        raise SetupError(
            f"Cannot store models in {folder.parent} ({error.strerror}). "
            "Set AFP_CACHE_DIR to a writable folder."
        ) from None
    return folder


def _convert(kind: Kind, name: str, folder: Path) -> None:
    # The converter would say the same, but takes many seconds to start.
    if name.startswith((".", "/", "~")) and not any(Path(name).glob("*.json")):
        raise _unusable(kind, name, "there is no model in this folder")
    verb = "Preparing" if Path(name).is_dir() else "Fetching from huggingface.co and preparing"
    progress.report(f"{verb} {name} (first run only)")
    options = [f"--max-tokens={MAX_TOKENS}"]
    if name in REVISIONS:
        options.append(f"--revision={REVISIONS[name]}")
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (draft := Path(scratch) / "draft").mkdir()
        finished = subprocess.run(
            [sys.executable, "-m", export.__name__, *options, "--", kind, name, draft],
            capture_output=True,
            text=True,
            check=False,
        )
        if finished.returncode:
            cause = (finished.stderr.strip().splitlines() or ["it was stopped"])[-1]
            raise _unusable(kind, name, cause)
        draft.rename(folder)


def _unusable(kind: Kind, name: str, cause: str) -> SetupError:
    return SetupError(
        f"Cannot load the {kind} model '{name}': {cause}\n"
        f"Check the network, or set '{kind}_model' in settings.yml to a name or a folder."
    )
