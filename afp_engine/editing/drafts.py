"""A knowledge base with a change in it, made of links to the real one."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import msgspec
import yaml

from afp_engine.editing.operations import Change
from afp_engine.errors import InputError
from afp_engine.knowledge import articles
from afp_engine.knowledge.scratch import PREFIX, scratch_in
from afp_engine.knowledge.settings import read_settings

_SETTINGS, _NLU = "settings.yml", "nlu.yml"


@contextlib.contextmanager
def drafted(folder: Path, change: Change) -> Iterator[Path]:
    """Yields a temporary folder that holds the knowledge base as it would be after the change.

    Never write to it: its unchanged files are links to the real ones.
    """
    folder = folder.resolve()
    with contextlib.ExitStack() as stack:
        # Hard links stay within one file system, so the draft is inside the folder if it can be.
        try:
            scratch = stack.enter_context(scratch_in(folder, "draft"))
        except OSError:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        try:
            _fill(draft := scratch / "knowledge", folder, change.files)
        except OSError as error:
            raise unwritable(error) from None
        yield draft


def unwritable(error: OSError) -> InputError:
    return InputError(
        f"the knowledge base cannot be written to ({error.strerror})",
        "Nothing was saved. Tell whoever runs the bot.",
    )


def _fill(draft: Path, folder: Path, files: dict[str, bytes | None]) -> None:
    _link_all(folder, draft)
    if (folder.parent / _NLU).exists():
        (draft.parent / _NLU).symlink_to(folder.parent / _NLU)
    if (settings := read_settings(folder / _SETTINGS)) != read_settings(draft / _SETTINGS):
        # A model's folder is named relative to the real file.
        files[_SETTINGS] = yaml.safe_dump(msgspec.to_builtins(settings)).encode()
    for name, content in files.items():
        (path := draft / name).unlink(missing_ok=True)
        if content is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _link_all(folder: Path, draft: Path) -> None:
    """The loader refuses an article or a picture that a symbolic link takes out of its folder."""
    suffixes = (*articles.SUFFIXES, *articles.PICTURE_SUFFIXES)
    pending = [(str(folder), str(draft))]
    for number, (source, target) in enumerate(pending):
        os.mkdir(target)
        # Another draft may be deleted meanwhile, and an unrelated subfolder may be unreadable.
        with contextlib.suppress(FileNotFoundError, PermissionError), os.scandir(source) as found:
            for entry in found:
                link, is_shown = f"{target}/{entry.name}", entry.name.lower().endswith(suffixes)
                if entry.name.startswith(PREFIX) or entry.name in (".git", ".venv"):
                    continue
                if not (is_shown or entry.is_dir()):
                    if not number:
                        os.symlink(entry.path, link)
                elif entry.is_symlink():
                    real = articles.inside(folder, entry.path)
                    os.symlink(draft / real.relative_to(folder) if real else entry.path, link)
                elif entry.is_dir():
                    pending.append((entry.path, link))
                else:
                    _link(entry.path, link)


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:
        # If it cannot be read either, the loader says so where that matters.
        with contextlib.suppress(OSError):
            shutil.copyfile(source, target)
