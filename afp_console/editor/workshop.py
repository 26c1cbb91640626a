"""What the editor's pages keep between requests."""

import threading
from collections.abc import Callable

from cachetools import LRUCache
from flask import abort, current_app, request, url_for

from afp_console.catalogue import KINDS
from afp_console.editor.drafts import Drafts
from afp_console.site import Site, catalogue
from afp_engine.editing import Edits, Kind, Subject

_creating = threading.Lock()


class Workshop:
    def __init__(self, site: Site) -> None:
        self.folder, self.edits = site.folder, Edits(site.engine)
        self.files, self.drafts = site.files, Drafts(self.folder, self.edits)


class Memory[T]:
    """The most recently used, up to a count, or a total of `size`. Threads may share it."""

    def __init__(self, most: int, size: Callable[[T], int] | None = None) -> None:
        self._kept: LRUCache[str, T] = LRUCache(most, size)
        self._lock = threading.Lock()

    def get(self, key: str) -> T | None:
        with self._lock:
            return self._kept.get(key)

    def put(self, key: str, value: T) -> None:
        with self._lock:
            self._kept[key] = value


def per_console[T](create: Callable[[], T]) -> Callable[[], T]:
    """Like `functools.cache`, with one value for each application."""
    name = f"{create.__module__}.{create.__name__}"

    def get() -> T:
        with _creating:
            if name not in current_app.extensions:
                current_app.extensions[name] = create()
        found: T = current_app.extensions[name]
        return found

    return get


def workshop() -> Workshop:
    found: Workshop = current_app.extensions["afp_editor"]
    return found


def today(kind: Kind, id: str) -> Subject:
    """The entry that has or had this id."""
    knowledge = catalogue().knowledge
    resolvers = {"fix": knowledge.fix_id, "question": knowledge.question_id}
    return Subject(kind, resolvers[kind](id) if kind in resolvers else id)


def asked_for(kind: str) -> Subject:
    """The one that the address names, which must exist."""
    if kind not in KINDS:
        abort(404)
    subject = today(kind, request.args.get("id", ""))
    if subject.id not in catalogue().rows[kind]:
        abort(404, "That is not in the knowledge base. It may have been taken out of the file.")
    return subject


def address_of(subject: Subject) -> str:
    """Its page, or the list if it is gone."""
    if today(subject.kind, subject.id).id in catalogue().rows[subject.kind]:
        return url_for("editor.read", kind=subject.kind, id=subject.id)
    return url_for("editor.page", kind=subject.kind)
