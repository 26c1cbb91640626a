"""The Python 3.10 environment that Rasa runs in, built from a pinned list on first use.

TensorFlow is three quarters of its size, so it is added only when something needs it.
"""

import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import uv
from filelock import FileLock

import afp_rasa
from afp_engine import InputError, SetupError, progress
from afp_engine.cache import cache_folder, digest
from afp_server.settings.environment import Environment
from afp_server.settings.rasa import PYTHON_VARIABLE, RasaSettings

PLUGIN = Path(afp_rasa.__file__).parent
REQUIREMENTS = Path(__file__).with_name("requirements.txt")
VERSION = "3.10"
# The beginnings of the names of TensorFlow's packages, and of the large ones that only it uses.
_TENSORFLOW = ("tensorflow", "tensorboard", "keras", "jax", "libclang", "ml-dtypes", "h5py")

# Rasa keeps to itself and to the point, whatever the user's environment says.
QUIET_AND_PRIVATE = {
    "RASA_TELEMETRY_ENABLED": "false",
    "SANIC_HOST": "127.0.0.1",
    "LOG_LEVEL": "WARNING",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
}


class NoPythonError(SetupError):
    """There is no Python 3.10 to be had."""


@dataclass(frozen=True)
class RasaPython:
    """A Python that has Rasa installed."""

    executable: Path
    environment: dict[str, str] = field(repr=False)
    """The variables with which it finds this version of the plugin."""


def prepare(settings: RasaSettings, *, tensorflow: bool = True) -> RasaPython:
    """Installs what is missing. Stock `rasa` commands always need `tensorflow`."""
    root = cache_folder() / "rasa"
    try:
        root.mkdir(parents=True, exist_ok=True)
        executable = (
            _given(settings.python) if settings.python else _built(settings.environment, tensorflow)
        )
        plugin = _plugin_path(root)
    except OSError as error:
        raise SetupError(
            f"Cannot keep Rasa in {root} ({error.strerror}). Set AFP_CACHE_DIR to a writable folder."
        ) from None
    # The inherited PYTHONPATH is for this Python, and its packages would break the other.
    variables = {**settings.environment, **QUIET_AND_PRIVATE, "PYTHONPATH": str(plugin)}
    return RasaPython(executable, variables)


def is_installed(settings: RasaSettings, *, tensorflow: bool) -> bool:
    return bool(settings.python) or _is_built(_folder(), tensorflow)


def _folder() -> Path:
    return cache_folder() / "rasa" / f"environment-{digest(REQUIREMENTS)[:16]}"


def _marker(folder: Path, tensorflow: bool) -> Path:
    """The file that is written once an installation has succeeded."""
    return folder / ("complete" if tensorflow else "without-tensorflow")


def _is_built(folder: Path, tensorflow: bool) -> bool:
    is_marked = _marker(folder, tensorflow).exists() or _marker(folder, True).exists()
    # The interpreter is a link, which dangles once the Python behind it is removed.
    return is_marked and (folder / "bin" / "python").exists()


def _given(name: str) -> Path:
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('rasa'))"
    found = shutil.which(name)
    if not found or subprocess.run([found, "-c", probe], check=False).returncode:
        raise InputError(
            f"{PYTHON_VARIABLE} is not a Python that has Rasa installed",
            "Name one such as rasa-env/bin/python, or unset it to have one built.",
        )
    return Path(found).absolute()


def _plugin_path(root: Path) -> Path:
    """A folder that holds the plugin and nothing else, as site-packages would not."""
    folder = root / f"plugin-{digest(str(PLUGIN))[:16]}"
    if not (link := folder / PLUGIN.name).is_symlink():
        folder.mkdir(exist_ok=True)
        with FileLock(folder / ".lock"):
            if not link.is_symlink():
                link.symlink_to(PLUGIN)
    return folder


def _built(environment: Environment, tensorflow: bool) -> Path:
    folder = _folder()
    python = folder / "bin" / "python"
    if not _is_built(folder, tensorflow):
        with FileLock(f"{folder}.lock"):
            if not _is_built(folder, tensorflow=False):
                progress.report(f"Looking for Python {VERSION}, which Rasa needs (first run only)")
                shutil.rmtree(folder, ignore_errors=True)
                _create(folder, environment)
            if not _is_built(folder, tensorflow):
                _install(python, environment, tensorflow)
                _marker(folder, tensorflow).touch()
    return python


def _create(folder: Path, environment: Environment) -> None:
    # pyenv hides the versions that the working directory does not ask for.
    command = ["venv", "--no-project", "--python", VERSION, str(folder)]
    failure = _uv(command, {**environment, "PYENV_VERSION": VERSION})
    if failure and shutil.which("pyenv", path=environment.get("PATH")):
        # If pyenv has no 3.10, that setting breaks its shims, and with them uv's search.
        failure = _uv(command, environment)
    if failure:
        raise NoPythonError(
            f"Rasa needs Python {VERSION}, and none could be found or downloaded.\n{failure}\n"
            f"Install it so that python{VERSION} is on the PATH, with your package manager, pyenv "
            f"or conda. Or set {PYTHON_VARIABLE} to a Python that has Rasa 3.6. "
            "`afp chat` and `afp test` work without it."
        )


def _install(python: Path, environment: Environment, tensorflow: bool) -> None:
    what = "Rasa with TensorFlow, about 2.6 GB" if tensorflow else "Rasa, about 0.7 GB"
    progress.report(f"Installing {what}, in an environment of its own (first run only)")
    pins = REQUIREMENTS.read_text().splitlines()
    wanted = [pin for pin in pins if tensorflow or not pin.startswith(_TENSORFLOW)]
    # The list is complete, so nothing is resolved.
    options = ["--no-deps", "--python", str(python)]
    # Without bytecode Rasa starts five times as slowly. Compiling all of it takes a minute, so
    # that is left to the first import wherever Python may cache it.
    if environment.get("PYTHONDONTWRITEBYTECODE"):
        options.append("--compile-bytecode")
    if failure := _uv(["pip", "install", *options, "-r", "-"], environment, "\n".join(wanted)):
        raise SetupError(
            f"Rasa could not be installed.\n{failure}\nRun the command again to retry."
        )


def _uv(arguments: list[str], environment: Environment, stdin: str = "") -> str:
    """Runs uv. Returns the end of its error output if it failed, and otherwise an empty string."""
    # uv ignores pip's own settings, which is where a company's mirror is usually named.
    mirror = {"UV_DEFAULT_INDEX": url} if (url := environment.get("PIP_INDEX_URL")) else {}
    finished = subprocess.run(
        [uv.find_uv_bin(), "--no-progress", *arguments],
        cwd=REQUIREMENTS.anchor,
        env={**mirror, **environment},
        input=stdin,
        capture_output=True,
        text=True,
        check=False,
    )
    said = finished.stderr.strip().splitlines()[-6:] or ["uv was stopped."]
    return "\n".join(f"  {line}" for line in said) if finished.returncode else ""
