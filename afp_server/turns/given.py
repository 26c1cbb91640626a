"""Facts that come with a message and not from the user: the site's, the page's and the browser's."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from afp_engine import InputError, State
from afp_engine.errors import quoted
from afp_engine.knowledge import KnowledgeBase, Value
from afp_server.turns import systems

FACTS_KEY = "helpdesk_facts"
# The widget checks the same limits, so that it can go on without the facts.
MAX_FACTS, MAX_CHARACTERS = 50, 2_000

type Facts = dict[str, Any]


class Given(Struct, frozen=True):
    """Facts by question id, from three sources. The fields are in order of precedence."""

    vouched: Facts = {}
    """From a signed identity, or from a caller's metadata."""
    page: Facts = {}
    system: str = ""
    """The visitor's operating system."""

    def applied_to(self, state: State, knowledge: KnowledgeBase) -> State:
        # Moving to another page or device must not change the problem that is being worked on.
        kept = state.given if state.is_troubleshooting else {}
        given: dict[str, Value] = {}
        for facts in (systems.answers(self.system, knowledge), self.page, kept, self.vouched):
            # Each is checked by itself, so that a wrong answer does not hide a weaker, right one.
            scalars = {id: raw for id, raw in facts.items() if _is_scalar(raw)}
            given |= state.with_given(scalars, knowledge).given
        # The user's correction was of one answer, and says nothing against another.
        overruled = [id for id in state.overruled if given.get(id) == state.given.get(id)]
        return replace(state, given=given, overruled=overruled)


def checked(facts: object, name: str) -> Facts:
    """Raises InputError. Its message holds nothing of the facts, so it is safe to log."""
    # PHP writes an empty object as [].
    if facts is None or facts == []:
        return {}
    if not isinstance(facts, dict):
        raise InputError(f"{name} must be a JSON object", 'Write it like {"area": "VPN"}.')
    try:
        size = len(json.dumps(facts, ensure_ascii=False, separators=(",", ":")))
    except RecursionError:
        size = MAX_CHARACTERS + 1
    if len(facts) > MAX_FACTS or size > MAX_CHARACTERS:
        raise InputError(
            f"{name} is too large",
            f"Give at most {MAX_FACTS} facts, in {MAX_CHARACTERS:,} characters of JSON.",
        )
    return facts


def given_in(metadata: Mapping[str, Any]) -> Given | None:
    """None leaves the conversation's facts as they are. Raises InputError."""
    return Given(checked(metadata[FACTS_KEY], FACTS_KEY)) if FACTS_KEY in metadata else None


def left_out(facts: Facts, name: str, knowledge: KnowledgeBase) -> Iterator[str]:
    """For each fact that cannot be used, a sentence that tells the site's developer why."""
    for id, raw in facts.items():
        try:
            question = knowledge.question(id)
            if _is_scalar(raw):
                question.parse(raw)
            elif raw is not None:
                raise InputError("an answer must be text, a number, true or false")
        except InputError as error:
            yield f"{quoted(id)} in {name} is left out: {error}"


def _is_scalar(raw: object) -> bool:
    return isinstance(raw, str | int | float)
