"""A description is set aside with its area, and counts again when the user goes back to that."""

import pytest

from afp_engine.learning.journal import without_words
from tests.support import answer, probabilities

PROBLEM = "my mailbox is full"


def areas(example, chat):
    """The one that was read, and two others."""
    own = chat.state.known["area"]
    return own, *[each for each in example.knowledge.area.answers if each != own][:2]


@pytest.mark.parametrize("is_a_call", [False, True])
def test_the_description_counts_again(example, is_a_call):
    chat = example.conversation()
    chat.say(PROBLEM)
    own, second, third = areas(example, chat)
    first = probabilities(example.dialogue.probe(chat.state))
    best, state = max(first, key=first.get), chat.state
    for area in (second, third, own, second, own):
        # Agent assist keeps no words in the state.
        state = without_words(state) if is_a_call else state
        reading = example.read(f'/inform{{"answers": {{"area": "{area}"}}}}')
        state, _ = example.dialogue.step(state, reading)
        now = probabilities(example.dialogue.probe(state))
        assert now == pytest.approx(first) if area == own else now[best] < 0.2
        assert PROBLEM not in str(without_words(state))


def test_it_counts_again_after_a_correction_in_words(example):
    chat = example.conversation()
    offered = chat.say(PROBLEM).recommendation
    own, second, _ = areas(example, chat)
    answer(chat, area=second)
    assert chat.say("no sorry, it is about email after all").recommendation == offered
    assert (chat.state.known["area"], chat.state.opening.startswith(PROBLEM)) == (own, True)
