"""Writes uploaded files, and those of a zip, into one folder and nowhere else."""

import lzma
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from afp_engine import progress
from afp_engine.errors import InputError, quoted
from afp_engine.knowledge.files import MEGABYTE

MAX_UPLOAD_MEGABYTES = 500
MAX_UNPACKED_MEGABYTES = 1_000
MAX_FILES = 20_000
MAX_DEPTH = 30


def write_file(folder: Path, name: str, content: IO[bytes]) -> None:
    """`name` is as the browser or the zip has it, with any folders."""
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]
    if not 0 < len(parts) <= MAX_DEPTH or ".." in parts or "\0" in name or name[0] in "/\\":
        raise InputError(
            f"{quoted(name)} leads out of its folder, or is over {MAX_DEPTH} folders deep",
            "Pack the folder again.",
        )
    # What version control and file managers leave behind. GitBook keeps pictures in .gitbook.
    if any(p == "__MACOSX" or (p.startswith(".") and p != ".gitbook") for p in parts):
        return
    try:
        (path := folder.joinpath(*parts)).parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            shutil.copyfileobj(content, file)
    except FileExistsError:
        raise InputError(f"two files are named {quoted(name)}", "Rename one.") from None
    except OSError as error:
        raise InputError(f"{quoted(name)} cannot be stored ({error.strerror or error})") from None


def require_few(files: Sequence[object]) -> None:
    if len(files) > MAX_FILES:
        raise InputError(f"there are over {MAX_FILES:,} files", "Upload a part at a time.")


def unzip(archive: Path, folder: Path) -> None:
    """A link in it becomes a plain file. No file is read past the size that the zip states."""
    try:
        with zipfile.ZipFile(archive) as packed:
            members = [member for member in packed.infolist() if not member.is_dir()]
            require_few(members)
            if sum(member.file_size for member in members) > MAX_UNPACKED_MEGABYTES * MEGABYTE:
                raise InputError(
                    f"unpacked, this zip is over the limit of {MAX_UNPACKED_MEGABYTES:,} MB",
                    "Upload a part at a time.",
                )
            for member in progress.track(members, "Unpacking"):
                with packed.open(member) as content:
                    write_file(folder, member.filename, content)
    # A password or an unknown kind of compression is a RuntimeError.
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        RuntimeError,
        EOFError,
        UnicodeError,
        OSError,
    ):
        raise InputError(
            "this zip is damaged, or has a password", "Pack it again, without one."
        ) from None
