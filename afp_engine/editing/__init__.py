"""Changes to a knowledge base that keep its files as their owner wrote them."""

from afp_engine.editing.contents import read_entry
from afp_engine.editing.drafts import drafted
from afp_engine.editing.operations import Change, Clash, Merge, Operation, Rename, Revert, Set
from afp_engine.editing.planning import plan
from afp_engine.editing.saving import save
from afp_engine.store.edits import Edit, Edits, Entry, Kind, Subject

__all__ = [
    "Change",
    "Clash",
    "Edit",
    "Edits",
    "Entry",
    "Kind",
    "Merge",
    "Operation",
    "Rename",
    "Revert",
    "Set",
    "Subject",
    "drafted",
    "plan",
    "read_entry",
    "save",
]
