"""Downloads files from GitHub at fixed commits, and keeps them so that a second run resumes."""

import json
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import httpx

from afp_engine import SetupError
from afp_engine.knowledge.writing import replace_file

FILES_HOST, API_HOST = "https://raw.githubusercontent.com", "https://api.github.com"


class Repository(NamedTuple):
    name: str
    """As in `owner/name`."""
    commit: str


class Fetcher:
    """Gives the files of GitHub repositories, and downloads each only once.

    Parameters
    ----------
    client : httpx.Client
        Makes the requests.
    downloads : Path
        The folder that keeps them. A file appears there only when it is complete.
    mirror : str, optional
        An address that answers in place of both of GitHub's hosts.
    """

    def __init__(self, client: httpx.Client, downloads: Path, mirror: str | None = None) -> None:
        self._client, self._downloads = client, downloads
        self._files, self._api = mirror or FILES_HOST, mirror or API_HOST

    def file(self, repository: Repository, path: str) -> Path:
        """The local copy of one file."""
        name, commit = repository
        return self._download(
            f"{self._files}/{name}/{commit}/{quote(path)}", self._downloads / name / commit / path
        )

    def listing(self, repository: Repository, folder: str) -> list[str]:
        """The paths of all files under a folder, relative to that folder."""
        name, commit = repository
        tree = self._download(
            f"{self._api}/repos/{name}/git/trees/{commit}:{quote(folder)}?recursive=1",
            self._downloads / name / commit / f"{folder}.tree.json",
        )
        entries = json.loads(tree.read_bytes())["tree"]
        return [entry["path"] for entry in entries if entry["type"] == "blob"]

    def _download(self, url: str, copy: Path) -> Path:
        if copy.exists():
            return copy
        try:
            response = self._client.get(url, follow_redirects=True)
        except httpx.HTTPError as error:
            raise SetupError(f"cannot download {url} ({error}). Check the connection.") from None
        if not response.is_success:
            raise SetupError(
                f"{url} answered {response.status_code}. "
                f"If the file has moved, save a copy of it as {copy}."
            )
        copy.parent.mkdir(parents=True, exist_ok=True)
        replace_file(copy, response.content)
        return copy
