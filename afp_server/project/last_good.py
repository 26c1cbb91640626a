"""Copies of the last knowledge base and Rasa model that worked, for a start after a broken edit."""

import contextlib
import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

import msgspec
import yaml

from afp_engine.cache import digest
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.articles import PICTURE_SUFFIXES, inside, picture
from afp_engine.mining import replacing
from afp_rasa.link import ADDRESS_FILE
from afp_server.project.listing import files_below

logger = logging.getLogger(__name__)

_KB, _MODEL = "knowledge", "model.tar.gz"


def server_folder(data: Path) -> Path:
    """Within the data folder, which may hold other things too. Private, and ignored by git."""
    (folder := data / ADDRESS_FILE.parent).mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / ".gitignore").write_text("*\n")
    return folder


class LastGood:
    """Each source folder has one copy, named by its content and put in place by one rename."""

    def __init__(self, data: Path) -> None:
        self._data, self.folder = data, data / ADDRESS_FILE.parent / "last-good"

    def knowledge(self, folder: Path) -> Path | None:
        return self._latest(folder, _KB)

    def model(self, project: Path) -> Path | None:
        return self._latest(project, _MODEL)

    def all_knowledge(self) -> list[Path]:
        """With those that the console has replaced, since they too can be served again."""
        return [*self.folder.glob(f"*/*/{_KB}"), *replacing.kept_knowledge(self._data)]

    def keep_knowledge(self, knowledge: KnowledgeBase, is_unchanged: Callable[[], bool]) -> None:
        """`is_unchanged` says whether the files are still those that were loaded."""
        folder = knowledge.folder
        names = ("questions", "recommendations", "wording", "notices")
        texts = [folder / f"{name}.yml" for name in names]
        files = {f"{_KB}/{path.name}": path for path in (*texts, *knowledge.case_files)}
        files["nlu.yml"] = folder.resolve().parent / "nlu.yml"
        files = {name: path for name, path in files.items() if path.exists()}
        # As they were read, because a model's folder may be named relative to the original.
        settings = yaml.safe_dump(msgspec.to_builtins(knowledge.settings))
        fixes = knowledge.recommendations.values()
        articles = {fix.article: fix.markdown for fix in fixes if fix.article}
        pictures = self._pictures(folder) if articles else {}

        def write(draft: Path) -> bool:
            (draft / _KB).mkdir()
            (draft / _KB / "settings.yml").write_text(settings)
            for name, path in files.items():
                shutil.copyfile(path, draft / name)
            _write_articles(draft / _KB, articles, pictures)
            return is_unchanged()

        content: list[Path | str] = [settings, *files, *files.values()]
        content += [*articles.values(), *_stamps(pictures)]
        self._keep(folder, _KB, content, write)

    def keep_model(self, project: Path, model: Path) -> None:
        self._keep(project, _MODEL, [model], lambda d: bool(shutil.copyfile(model, d / _MODEL)))

    def _pictures(self, folder: Path) -> dict[str, Path]:
        """All of them, by name: finding those that are shown would mean parsing every article."""
        found = files_below(folder, PICTURE_SUFFIXES, skip=self.folder)
        names = sorted(os.path.relpath(path, folder) for path in found)
        return {
            name: path for name in names if (path := picture(folder, "", quote(os.fsencode(name))))
        }

    def _home(self, source: Path, name: str) -> Path:
        # Not resolved: a deployment may point one link at a new folder each time.
        return self.folder / digest(str(source.absolute()), name)[:16]

    def _latest(self, source: Path, name: str) -> Path | None:
        copies = self._home(source, name).glob(f"[!.]*/{name}")
        return max(copies, key=lambda copy: copy.parent.stat().st_mtime, default=None)

    def _keep(
        self, source: Path, name: str, content: list[Path | str], write: Callable[[Path], bool]
    ) -> None:
        home = self._home(source, name)
        try:
            if not (copy := home / digest(*content)[:16]).exists():
                server_folder(self._data)
                home.mkdir(parents=True, exist_ok=True)
                with tempfile.TemporaryDirectory(dir=home, prefix=".") as draft:
                    if not write(Path(draft)):
                        return
                    Path(draft).rename(copy)
            for other in home.iterdir():
                if other != copy:
                    shutil.rmtree(other, ignore_errors=True)
        except OSError as error:
            if not self._latest(source, name):
                logger.warning("No copy of %s is kept to fall back on (%s).", source, error)


def _write_articles(copy: Path, articles: dict[str, str], pictures: dict[str, Path]) -> None:
    for name, markdown in articles.items():
        # A name may lead out of the original folder and back into it.
        if target := inside(copy, name):
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(markdown, encoding="utf-8")
    for name, path in pictures.items():
        (target := copy / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            # A second name for the file takes no room, but works only within one file system.
            target.hardlink_to(path)
        except OSError:
            with contextlib.suppress(PermissionError, FileNotFoundError):
                shutil.copyfile(path, target)


def _stamps(pictures: dict[str, Path]) -> Iterator[str]:
    """In place of their content, which may be gigabytes."""
    for name, path in pictures.items():
        with contextlib.suppress(OSError):
            status = path.stat()
            yield f"{name} {status.st_mtime_ns} {status.st_size}"
