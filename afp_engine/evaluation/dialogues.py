"""A case plays its user against the dialogue that is served, up to the first offer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from afp_engine.dialogue import Dialogue, State
from afp_engine.encoders.networks import Network
from afp_engine.encoders.vectors import embed
from afp_engine.knowledge import Value
from afp_engine.language.openings import Openings
from afp_engine.language.openings.texts import EMBEDDED_WORDS
from afp_engine.messages import Fact, Problem, Reading, Reply
from afp_engine.text.sentences import first_words

# The reader's usual confidence in what an opening says.
VOLUNTEERED = 0.85


class Played(NamedTuple):
    first: Reply
    last: Reply
    turns: int
    """Those that asked a question, and not just for more words."""
    state: State


def read_openers(openings: Openings, network: Network, texts: Sequence[str]) -> list[Problem]:
    """With the embeddings that a fit of the same texts uses, which are cached."""
    shortened = [first_words(text, EMBEDDED_WORDS) for text in texts]
    vectors = embed(network, shortened, "Reading descriptions")
    return list(map(openings.opener, texts, vectors, strict=True))


def play(
    dialogue: Dialogue,
    opener: Problem,
    volunteered: dict[str, Value],
    answer: Callable[[str], Value | None],
    *,
    singly: bool = False,
) -> Played:
    """`answer` gives None for "I don't know"."""
    facts = [Fact(id, value, VOLUNTEERED) for id, value in volunteered.items()]
    opening = Reading(
        "inform", facts, opener.prior, description=opener.text, novelty=opener.novelty
    )
    state, reply = dialogue.step(State(singly=singly), opening)
    first, turns = reply, 0
    while reply.kind == "question":
        given = {id: answer(id) for id in reply.questions}
        facts = [Fact(id, value) for id, value in given.items() if value is not None]
        skipped = tuple(id for id, value in given.items() if value is None)
        said = Reading("inform", facts, skipped=skipped, clicked=True)
        state, reply = dialogue.step(state, said if facts else Reading("dont_know"))
        turns += bool(given)
    return Played(first, reply, turns, state)
