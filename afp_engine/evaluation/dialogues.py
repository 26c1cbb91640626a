"""A case plays its user against the dialogue that is served, up to the first offer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from afp_engine.dialogue import Dialogue, State
from afp_engine.encoders.networks import Network
from afp_engine.encoders.vectors import embed
from afp_engine.evaluation.turns import converse
from afp_engine.knowledge import Value
from afp_engine.language.openings import Openings
from afp_engine.language.openings.texts import EMBEDDED_WORDS
from afp_engine.messages import Fact, Problem, Reading, Reply
from afp_engine.text.sentences import first_words

# The reader's usual confidence in what an opening says.
VOLUNTEERED = 0.85


class Played(NamedTuple):
    first: Reply
    """The reply to the opening."""
    last: Reply
    """The first reply that was not a question."""
    turns: int
    """The turns that asked a question. A request for more words does not count."""
    state: State


def read_openers(openings: Openings, network: Network, texts: Sequence[str]) -> list[Problem]:
    """Each text's prior. The texts are shortened as a fit shortens them, to share its cached vectors."""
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
    """Open with a description and the `volunteered` facts, then click an answer to every question.

    `answer` takes a question's id, and gives None for "I don't know". With `singly`, the bot asks no
    groups of questions.
    """
    state = State(singly=singly)

    def bot(reading: Reading) -> Reply:
        nonlocal state
        state, reply = dialogue.step(state, reading)
        return reply

    def user(reply: Reply) -> Reading | None:
        if reply.kind != "question":
            return None
        given = {id: answer(id) for id in reply.questions}
        facts = [Fact(id, value) for id, value in given.items() if value is not None]
        skipped = tuple(id for id, value in given.items() if value is None)
        return (
            Reading("inform", facts, skipped=skipped, clicked=True)
            if facts
            else Reading("dont_know")
        )

    facts = [Fact(id, value, VOLUNTEERED) for id, value in volunteered.items()]
    opening = Reading(
        "inform", facts, opener.prior, description=opener.text, novelty=opener.novelty
    )
    replies = [reply for _, reply in converse(bot, user, opening)]
    turns = sum(bool(reply.questions) for reply in replies[:-1])
    return Played(replies[0], replies[-1], turns, state)
