"""`formerly`: the ids that a fix or a question had before it was renamed, or others merged into it.

Cases, tests and conversations keep the ids that they were written with, and are resolved when read.
"""

from collections.abc import Mapping
from typing import Protocol

from afp_engine.errors import quoted
from afp_engine.knowledge.yaml_nodes import Node


class Renamable(Protocol):
    @property
    def formerly(self) -> tuple[str, ...]: ...


def by_any_id[T: Renamable](entries: Mapping[str, T]) -> dict[str, T]:
    """Each entry under its id, and then under its former ones."""
    return {**entries, **{old: entry for entry in entries.values() for old in entry.formerly}}


def read_former_ids(fields: Mapping[str, Mapping[str, Node]]) -> dict[str, tuple[str, ...]]:
    """Each entry's `formerly`. Raises InputError if one id would stand for two entries."""
    owners = {id: id for id in fields}
    former = {}
    for id, given in fields.items():
        listed = given["formerly"].one_or_more("'formerly'") if "formerly" in given else []
        names = {node.text("a former id"): node for node in listed if node.value}
        for name, node in names.items():
            if (owner := owners.setdefault(name, id)) != id:
                taken = "is still in use" if owner == name else f"is one of '{owner}' too"
                raise node.error(
                    f"{quoted(name)}, a former id of '{id}', {taken}",
                    "An id can stand for only one entry, so choose another.",
                )
        former[id] = tuple(name for name in names if name != id)
    return former
