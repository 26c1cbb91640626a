"""What those who are admitted may do. Agents review and assist; editors also change the bot."""

from collections.abc import Collection
from typing import NamedTuple

from flask import abort, g


class Members(NamedTuple):
    people: Collection[str] = ()
    groups: Collection[str] = ()

    @property
    def is_set(self) -> bool:
        return bool(self.people or self.groups)

    def include(self, person: str, groups: Collection[str]) -> bool:
        """Directories and mail addresses do not mind case."""
        is_listed = _folded([person]) & _folded(self.people)
        return bool(is_listed or _folded(groups) & _folded(self.groups))


class Roles(NamedTuple):
    editors: Members = Members()
    agents: Members = Members()
    """If it is not set, everyone else whom the proxy admits."""

    @property
    def is_set(self) -> bool:
        return self.editors.is_set or self.agents.is_set

    def is_editor(self, person: str, groups: Collection[str]) -> bool:
        """Refuses the request of someone who has neither role."""
        if not self.is_set or self.editors.include(person, groups):
            return True
        if self.agents.is_set and not self.agents.include(person, groups):
            abort(403, f"{person} is neither an agent nor an editor here.")
        return False


def require_editor() -> None:
    if not g.is_editor:
        abort(403, "Only editors can change the knowledge base. Ask one, or ask to become one.")


def _folded(names: Collection[str]) -> set[str]:
    return {name.strip().casefold() for name in names} - {""}
