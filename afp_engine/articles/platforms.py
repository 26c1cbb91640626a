"""Which systems, browsers, clients and editions a text is about."""

from afp_engine.knowledge import Recommendation
from afp_engine.text.lang.en.platforms import ELSEWHERE, PLATFORMS

type Platforms = dict[str, set[str]]
"""Kind → its names. A kind that a text does not mention is left out."""


def platforms_in(text: str) -> Platforms:
    text = ELSEWHERE.sub("", text)
    found = {
        kind: {name for name, spelling in names.items() if spelling.search(text)}
        for kind, names in PLATFORMS.items()
    }
    return {kind: names for kind, names in found.items() if names}


def platforms_of(fix: Recommendation) -> Platforms:
    """The platforms in a fix's title and examples. Its steps may mention others only in passing."""
    return platforms_in(". ".join([*fix.examples, fix.part_of])) | platforms_in(fix.title)


def conflict(one: Platforms, other: Platforms) -> bool:
    return any(one[kind].isdisjoint(other[kind]) for kind in one.keys() & other.keys())


def without_platforms(text: str) -> str:
    for names in PLATFORMS.values():
        for spelling in names.values():
            text = spelling.sub("", text)
    return text
