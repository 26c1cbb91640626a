"""Conditions on answers, as `requires`, the owner's rules and notices write them."""

from collections.abc import Mapping

type Conditions = dict[str, tuple[str, ...]]
"""Question → the answers that are accepted. Every question must have one of its answers."""


def hold(conditions: Conditions, known: Mapping[str, object]) -> bool:
    return all(known.get(id) in wanted for id, wanted in conditions.items())


def fail(conditions: Conditions, known: Mapping[str, object]) -> bool:
    """Whether a known answer contradicts the conditions."""
    return any(id in known and known[id] not in wanted for id, wanted in conditions.items())


def exclude(one: Conditions, other: Conditions) -> bool:
    """Whether two sets of conditions contradict each other."""
    return any(id in other and set(wanted).isdisjoint(other[id]) for id, wanted in one.items())
