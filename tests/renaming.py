"""Edits to a knowledge base's YAML, as an owner would make them by hand."""

import yaml

from afp_engine import Helpdesk


def edited(folder, file, id, into=None, **fields):
    """The helpdesk after an entry has been renamed or merged `into` another, and given `fields`."""
    path = folder / f"{file}.yml"
    content = yaml.load(path.read_text(), yaml.BaseLoader)
    entries = content[file]
    if into:
        entry = entries.setdefault(into, entries.pop(id))
        entry["formerly"] = [*entry.get("formerly", []), id]
    entries[into or id] |= fields
    path.write_text(yaml.safe_dump(content, sort_keys=False))
    return Helpdesk.load(folder)
