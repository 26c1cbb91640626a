"""Problems that have no fix here, and openings that mislead."""

import pytest

from afp_engine import Prompt, Reading, State
from tests.support import answer, click, probabilities


def test_it_counts_in_every_probability_and_grows_with_the_distance(example):
    near, far = example.probe("my mailbox is full"), example.probe("how do I install Matlab")
    assert near.none_of_ours < 0.05 < 0.5 < far.none_of_ours
    assert sum(probabilities(far).values()) == pytest.approx(1 - far.none_of_ours)


def test_it_gains_from_a_failed_fix_and_from_answers_that_fit_no_case(example):
    probe = example.probe("my mailbox is full")
    before = probe.none_of_ours
    probe.rule_out("free_mailbox")
    assert probe.none_of_ours > 2 * before

    def after(**answers):
        probe = example.probe()
        for id, said in answers.items():
            probe.observe(id, said)
        return probe.none_of_ours

    jam = {"area": "Printing", "printer_message": "Paper jam"}
    assert after(**jam, has_credit="no", new_card="yes") > 1.5 * after(**jam, new_card="no")


def test_none_of_these_leads_to_a_person_or_the_nearest_fixes(example):
    chat = example.conversation()
    reply = chat.say("my laptop screen is cracked")
    if "Something else" in [option.title for option in reply.options]:
        reply = click(chat, reply, "Something else")
    told = click(chat, reply, "None of these")
    assert told.is_turned_away and not told.recommendations
    assert [option.title for option in told.options] == [
        "Talk to a person",
        "Show the nearest fixes",
    ]
    nearest = click(chat, told, "Show the nearest fixes")
    assert nearest.recommendation == "connect_screen"
    assert chat.probe.probability("connect_screen") < 0.3
    assert "Problem: my laptop screen is cracked" in click(chat, told, "Talk to a person").text


def test_an_opening_in_a_known_area_is_asked_about_before_it_is_turned_away(example):
    opening = "my computer's speakers crackle"
    assert example.probe(opening).none_of_ours > 0.5
    assert example.conversation().say(opening).kind == "question"


def test_a_correction_takes_the_diagnosis_up_again(example):
    chat = example.conversation()
    choice = chat.say("/inform")
    assert chat.say('/dont_know{"question":"area","unlisted":true}').is_turned_away
    assert click(chat, choice, "Mail").kind == "question"


def test_when_it_is_close_the_bot_asks_before_it_gives_the_steps(example):
    state = State(asked=10, pending=Prompt("question", ("area",)))
    opening = Reading("inform", prior={"free_disk_space": 0.97}, text="It's slow", novelty=0.7)
    _, reply = example.dialogue.step(state, opening)
    assert reply.recommendations == ("free_disk_space",)
    assert reply.text.endswith("Does that sound like your problem?")
    assert example.knowledge.recommendations["free_disk_space"].text not in reply.text


@pytest.mark.parametrize(
    "said", ['/inform{"answers":{"login_message":"Account locked"}}', "it says account locked"]
)
def test_an_explicit_answer_beats_the_opening(example, said):
    chat = example.conversation()
    assert chat.say("I forgot my password").recommendation == "reset_password"
    chat.say(said)
    assert chat.probe.recommendations(1)[0].id == "unlock_account"


def test_a_correction_takes_back_what_its_words_gave_the_prior(example):
    chat = example.conversation()
    assert chat.say("my mailbox is full").recommendation == "free_mailbox"
    assert not answer(chat, mailbox_full="no").recommendations
    assert chat.probe.probability("free_mailbox") < 0.1
