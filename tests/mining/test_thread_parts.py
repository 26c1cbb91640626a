"""The steps of mining threads that need no model."""

import random

import numpy as np
import pytest

from afp_engine.knowledge import Question
from afp_engine.mining.questions import (
    choices,
    extension,
    gains,
    grouping,
    polarity,
    prerequisites,
    selection,
)
from afp_engine.mining.questions.exchanges import Transcript, read_transcripts
from afp_engine.mining.questions.tickets import MinedTicket
from afp_engine.mining.report import Finding
from afp_engine.mining.sources.threads import Message
from afp_engine.text.lang.en.declaratives import statements
from tests.mining.threads import said


def transcript(*bodies):
    return read_transcripts([[Message(**message) for message in said("It is broken.", *bodies)]])[0]


def ticket(label, **asked):
    return MinedTicket("", label, transcript=Transcript([]), asked=asked)


@pytest.mark.parametrize(
    ("message", "question"),
    [
        ("Thanks, is the fan spinning, Tom?", "Is the fan spinning?"),
        ("does the fan spin", "Does the fan spin?"),
        ("Let me know if the fan spins.", "Let me know if the fan spins."),
        ("Which browser do you use?", "Which browser do you use?"),
        ("How are you today?", None),
        ("What is the best number to reach you on?", None),
        ("Could you send me a screenshot?", None),
        ("Could you restart the router?", None),
        ("Did that fix it?", None),
        ("Is there any update on this?", None),
        ("Do you know how to open the settings?", None),
        ("Let me know if you need anything else.", None),
        ("please share the version that you use", "Please share the version that you use."),
        ("kindly did you test it on another device?", "Did you test it on another device?"),
        ("When can you hear the noise?", "When can you hear the noise?"),
        ("When can you join a session?", None),
        ("Does the problem persist when it is cold?", "Does the problem persist when it is cold?"),
        ("Does the problem persist?", None),
    ],
)
def test_only_diagnostic_questions_are_found(message, question):
    assert [e.question for e in transcript(message, "no").exchanges] == [question] * bool(question)


@pytest.mark.parametrize(
    ("reply", "parts"),
    [
        ("yes, no", ["yes", "no"]),
        ("The lid is open. The fan is silent.", ["The fan is silent.", "The lid is open."]),
        ("Yes", ["", ""]),
    ],
)
def test_a_reply_is_shared_out_among_several_questions(reply, parts):
    found = transcript("Is the fan spinning? Is the lid shut?", reply).exchanges
    assert [exchange.reply for exchange in found] == parts


def test_a_detour_is_followed_and_not_knowing_is_no_answer():
    fan, lid = transcript(
        "Is the fan spinning?", "How do I check?", "Listen at the vent.", "It is.",
        "Is the lid shut?", "I don't know",
    ).exchanges  # fmt: skip
    assert (fan.reply, fan.explanations, lid.reply) == ("It is.", ["Listen at the vent."], "")


def test_a_request_for_logs_is_neither_a_question_nor_the_fix():
    found = transcript("Please send us the server logs.", "Here they are, thanks")
    assert found == Transcript([], requests=("Please send us the server logs.",))
    assert transcript("Attach the file to a new mail.", "That worked").instruction


def test_a_note_that_is_usually_private_is_not_mined_where_it_was_public():
    note = "Is the customer on the watch list? Is the refund limit reached? Is the lid shut?"
    opening, asked = Message("customer", "It is hot."), Message("agent", "Is the fan spinning?")
    private = [opening, Message("agent", note.removesuffix(" Is the lid shut?"), private=True)]
    slip = [opening, Message("agent", note), asked]
    found = read_transcripts([private, private, slip])[2]
    assert [exchange.question for exchange in found.exchanges] == [asked.body]


def test_swapped_speakers_are_put_right():
    usual = [Message(**message) for message in said("It is hot.", "Is the fan spinning?", "no")]
    swapped = [usual[0], Message("customer", "Is the fan spinning?"), Message("agent", "yes")]
    assert [e.reply for e in read_transcripts([usual, swapped])[1].exchanges] == ["yes"]


def test_the_fix_is_the_last_instruction_that_the_customer_confirms():
    failed = ("Restart it. Did that help?", "No, it still does not work.")
    worked = ("Clear the cache.", "How do I do that?", "It is in the menu.", "Works now, thanks")
    closing = ("Glad to hear it! Anything else?", "No thanks")
    assert transcript(*failed, *worked, *closing).instruction == "Clear the cache."
    assert transcript(*failed).instruction == transcript("Clear the cache.").instruction == ""


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        ("Does the power light blink?", "The power light blinks.", "The power light does not blink."),
        ("Is the lamp on the base green?", "The lamp on the base is green.", "The lamp on the base is not green."),
        ("If you wait, can you hear anything?", "If I wait, I can hear something.", "If I wait, I cannot hear anything."),
        ("Tell me whether your card is new.", "My card is new.", "My card is not new."),
    ],
)  # fmt: skip
def test_a_question_gives_its_statements(question, yes, no):
    assert statements(question) == (yes, no)


def test_a_question_that_cannot_be_turned_round_gets_no_statements():
    assert statements("Any smoke?") is statements("Is there nothing on it?") is None


def test_open_questions_get_choices_or_a_unit():
    replies = ["the heart rate", "Heart rate I think", "GPS", "It's the GPS reading", "hard to say"]
    asked = ["Which reading is wrong?"]
    assert set(choices.find_choices(asked, replies, lambda _: True)) == {"heart rate", "GPS"}
    assert choices.find_choices(asked, replies, lambda name: name != "GPS") == ()
    assert choices.find_unit(asked, replies) == ""
    ages = ["3 months", "about two years", "18 months", "old"]
    assert choices.find_unit(["How old is it?"], ages) == "months"
    assert choices.read_by_rule(Question("", "", (), unit="months"), ages) == [3, 24, 18, None]


def test_alike_questions_stay_apart_if_agents_ask_both():
    wordings = np.array([[1, 0], [0.9, 0.436]] * 2, dtype=np.float32)
    same = np.zeros(4, dtype=int)

    def groups(threads):
        return grouping.group(wordings, wordings, wordings, np.array(threads), same, same, same + 1)

    assert groups([0, 1, 2, 3]) == [[0, 1, 2, 3]]
    assert groups([0, 0, 1, 1]) == [[0, 2], [1, 3]]


def test_stray_wordings_are_grouped_by_their_meaning_alone():
    wordings = np.array([[1, 0, 0], [0.7, 0.714, 0], [0, 0, 1]], dtype=np.float32)
    apart, each, same = np.eye(3, dtype=np.float32), np.arange(3), np.zeros(3, dtype=int)
    assert grouping.group(wordings, apart, apart, each, each, same, same + 1) == [[0, 1], [2]]


def test_answers_that_go_against_their_fix_reverse_a_wording():
    wordings, fixes = np.array([0, 0, 0, 1] * 4), np.repeat(np.arange(4), 4)
    answers = np.where(fixes % 2, 1, -1) * np.where(wordings, -1, 1)
    assert polarity.signs(np.array([np.inf, 0.1]), wordings, answers, fixes).tolist() == [1, -1]
    assert polarity.signs(np.array([np.inf, -0.9]), wordings, 0 * answers, fixes).tolist() == [
        1,
        -1,
    ]


def test_with_two_threads_a_fix_a_good_question_gains_and_a_random_one_does_not():
    chance = random.Random(0)
    tickets = [
        ticket(str(fix), luck=chance.choice(["yes", "no"]), good=("yes", "no")[fix % 2])
        for fix in range(40)
        for _ in range(2)
    ]
    questions = {id: Question(id, "") for id in ("luck", "good")}
    found = gains.measure(questions, tickets, np.arange(80), np.ones((80, 1), dtype=np.float32))
    assert found["good"].bits > 0.4 and found["luck"].bits < 0.02


def test_a_prerequisite_needs_an_answer_after_which_agents_do_not_ask():
    questions = {id: Question(id, "") for id in "abc"}
    tickets = [ticket("x", a="yes", b="no", c="no"), ticket("y", a="no", c="yes")] * 5
    assert prerequisites.infer(questions, tickets) == {"b": {"a": ("yes",)}}


def test_the_owner_is_told_why_no_question_was_kept():
    kept = Finding("fan", "Is the fan spinning?", 3, None, is_kept=True)
    assert selection.why_none([kept], [ticket("x")], 10) == []
    (note,) = selection.why_none(selection.left_out([kept], "too rare"), [ticket("x")], 10)
    assert "1 of the 10 threads have a fix" in note and "Export a label" in note


def test_threads_beyond_the_sample_are_read_like_those_in_it():
    known = ["Is the lid shut?", "Is the fan spinning?"]
    assert extension.nearest(["Is the fan spinning now?", "Any smoke?"], known) == [1, None]
    read = [("It is spinning", "yes"), ("It isn't spinning", "no")] * 3
    replies = ["it isn't spinning at all", "It is spinning fast", "one moment"]
    assert extension.read_like(replies, read) == ["no", "yes", None]
