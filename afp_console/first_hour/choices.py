"""The form between an upload and its import."""

import contextlib
from pathlib import Path

from werkzeug.datastructures import MultiDict

from afp_console.first_hour.importing.inspection import Source
from afp_engine.knowledge import ledger
from afp_engine.knowledge.ledger import Columns
from afp_engine.mining.dispatch import Options
from afp_engine.mining.terms import FIELDS

_EXAMPLE = b"# Example knowledge base"
# An installed package has no such folder.
_SOURCE_EXAMPLE = Path(__file__).resolve().parents[2] / "data" / "helpdesk"


def is_source_code(folder: Path) -> bool:
    """Whether it is a checkout's own example, which the tests, `afp init` and the wheel use."""
    return folder.resolve() == _SOURCE_EXAMPLE


def is_example(folder: Path) -> bool:
    """Whether it is the one that a new project has, with nothing imported into it."""
    with contextlib.suppress(OSError):
        has_heading = (folder / "README.md").read_bytes().startswith(_EXAMPLE)
        return has_heading and not (folder / ledger.FILE).exists()
    return False


def proposed(source: Source, *, replaces: bool) -> Options:
    return Options(update=not replaces, columns=source.recognised, charts=source.kind == "charts")


def chosen(form: MultiDict[str, str], source: Source) -> Options:
    update = form.get("mode") != "replace"
    if source.kind == "tickets":
        named = {role: form.get(role) or None for role in FIELDS}
        return Options(update=update, columns=Columns(**named, ask=tuple(form.getlist("ask"))))
    kind = form.get("kind", source.kind) if source.may_be_either else source.kind
    if kind == "charts":
        return Options(update=update, charts=True)
    return Options(
        update=update,
        charts=False,
        base_url=form.get("base_url", "").strip() or None,
        restricted="restricted" in form,
    )
