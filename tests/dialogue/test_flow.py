"""The dialogue by buttons and plain answers, which need no language model."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from afp_engine import Helpdesk, State
from afp_engine.dialogue import Dialogue
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, answer, click, write_kb


@pytest.fixture
def desk(make_desk):
    return make_desk(LOGIN_QUESTIONS, LOGIN_CASES, group=1)


@pytest.fixture
def chat(desk):
    return desk.conversation()


def test_the_lowest_expected_entropy_is_asked(desk, chat):
    reply = chat.say("/inform")
    # A question that the user cannot answer leaves the entropy as it was.
    probe = desk.probe()
    falls = dict(zip(LOGIN_QUESTIONS, probe.belief.gains * probe.answer_chances, strict=True))
    best = max((question.id for question in probe.questions(9)), key=falls.get)
    assert (reply.kind, reply.question, reply.text) == (
        "question",
        best,
        LOGIN_QUESTIONS[best]["ask"],
    )


def test_an_old_button_corrects_its_own_question(desk, chat):
    first = answer(chat, on_campus="no")
    second = click(chat, first, "Yes")
    corrected = click(chat, first, "No")
    assert chat.state.known == {"on_campus": "no", first.question: "no"}
    assert corrected.text.startswith("Changed to: ")
    assert second != corrected
    straight = desk.conversation()
    assert corrected.text.endswith(click(straight, answer(straight, on_campus="no"), "No").text)


def test_a_failed_fix_is_ruled_out_and_probing_goes_on(chat):
    offered = answer(chat, on_campus="no", vpn_running="no")
    assert (offered.kind, offered.recommendation) == ("recommendation", "install_vpn")
    assert offered.text.endswith("Did that work?")
    reply = chat.say("no")
    assert reply.question == "enrolled"
    assert "Do install_vpn" not in reply.text
    reply = chat.say("no")
    assert reply.recommendation == "no_access"
    assert "can't be certain" in reply.text
    # The first fix's button says nothing of the second.
    click(chat, offered, "No, it didn't")
    assert chat.state.tried == ["install_vpn"]


def test_two_failed_fixes_end_with_a_person(chat):
    reply = answer(chat, on_campus="yes", enrolled="no")
    while reply.kind in ("question", "recommendation"):
        reply = chat.say("no")
    assert len(chat.state.tried) == 2
    assert reply.kind == "handoff"
    assert "I am on campus." in reply.text


def test_solving_starts_afresh(chat):
    answer(chat, on_campus="yes", enrolled="no")
    assert chat.say("yes").kind == "message"
    assert (chat.state.evidence, chat.state.pending) == ({}, None)


def test_fixes_that_nothing_separates_make_a_shortlist(make_desk):
    cases = [("rare", {"a": "yes"}), *[("common", {"a": "yes"})] * 2, ("other", {"a": "no"})]
    chat = make_desk(["a"], cases).conversation()
    reply = answer(chat, a="yes")
    assert (reply.kind, reply.recommendations) == ("shortlist", ("common", "rare"))
    assert "Talk to a person" in [option.title for option in reply.options]
    assert chat.say("the second one").recommendation == "rare"


def test_questions_stop_at_the_limit(make_desk):
    ids = [f"s{index}" for index in range(14)]
    chat = make_desk(
        ids, [(id, {id: "yes"}) for id in ids], unrecorded="no", group=1
    ).conversation()
    reply, asked = chat.say("/inform"), []
    while reply.kind == "question":
        asked.append(reply.question)
        reply = chat.say("no")
    assert (len(asked), len(set(asked)), reply.kind) == (10, 10, "shortlist")


def test_a_flowchart_ends_at_its_leaf_though_the_threshold_is_out_of_reach(make_desk):
    ids = ["a", "b", "c", "d"]
    cases = [
        (f"stop_{id}", {**dict.fromkeys(ids[:i], "yes"), id: "no"}) for i, id in enumerate(ids)
    ]
    chat = make_desk(
        ids, [*cases, ("end", dict.fromkeys(ids, "yes"))], answer_error=0.1
    ).conversation()
    reply = answer(chat, a="yes", b="no")
    assert reply.recommendation == "stop_b"
    assert reply.kind != "question"
    assert not chat.probe.done


def test_an_escalating_fix_goes_to_a_person(make_desk):
    fixes = {"no_access": {"title": "Ask for access", "escalate": True}}
    reply = answer(
        make_desk(LOGIN_QUESTIONS, LOGIN_CASES, fixes=fixes).conversation(),
        on_campus="yes",
        enrolled="no",
    )
    assert (reply.kind, reply.recommendation) == ("handoff", "no_access")
    assert "Ask for access" in reply.text


def test_correcting_a_gate_drops_what_depended_on_it(example):
    chat = example.conversation()
    answer(chat, area="Account", second_step="yes", has_authenticator="yes", system="Linux")
    assert "set aside" in answer(chat, area="Mail").text
    assert chat.state.known == {"area": "Mail", "system": "Linux"}


def test_undo_goes_back_turn_by_turn(chat):
    first = chat.say("/inform")
    second = chat.say("yes")
    chat.say("yes")
    chat.say("start over")
    chat.say("undo")
    assert chat.say("undo").question == second.question
    assert chat.say("undo").question == first.question
    assert chat.state.evidence == {}


def test_a_failure_keeps_the_answers(chat, monkeypatch):
    answer(chat, on_campus="no")
    with monkeypatch.context() as patch:
        patch.setattr(Dialogue, "step", lambda *_: 1 / 0)
        assert "Sorry" in chat.say("no").text
    assert chat.say("no").recommendation == "install_vpn"


def test_state_survives_an_edited_knowledge_base(chat, make_desk):
    assert answer(chat, on_campus="no", network_ok="yes").question == "vpn_running"
    stored = json.loads(json.dumps(chat.state.to_json()))
    questions = {id: LOGIN_QUESTIONS[id] for id in ("enrolled", "on_campus")}
    edited = make_desk(questions, [("x", {"enrolled": "yes"}), ("y", {"enrolled": "no"})])
    resumed = edited.conversation(stored)
    assert resumed.state.known == {"on_campus": "no"}
    assert "no longer available" in answer(resumed, vpn_running="no").text
    assert resumed.say("/inform").question == "enrolled"


def test_wording_can_be_changed(tmp_path):
    kb = write_kb(tmp_path, LOGIN_QUESTIONS, LOGIN_CASES)
    (kb / "wording.yml").write_text("noted: 'Notiert { x }: {facts}'\nbutton_yes: Ja\n")
    reply = answer(Helpdesk.load(kb).conversation(), on_campus="yes")
    assert reply.text.startswith("Notiert { x }: I am on campus.")
    assert reply.options[0].title == "Ja"


PLAIN = [
    "yes",
    "no",
    "probably",
    "skip",
    "undo",
    "start over",
    "why",
    "/inform",
    "/human",
    "/explain",
    "",
    "2",
]


@given(st.lists(st.integers(0, 10_000) | st.sampled_from(PLAIN), max_size=25))
def test_any_sequence_gets_a_fitting_reply_and_a_small_valid_state(example, moves):
    chat, knowledge = example.conversation(), example.knowledge
    options = list(chat.say("/inform").options)
    for move in moves:
        known = chat.state.known
        reply = chat.say(options[-1 - move % len(options)] if isinstance(move, int) else move)
        options += reply.options
        assert reply.text
        assert "went wrong" not in reply.text
        assert {id for id, q in knowledge.questions.items() if q.ask in reply.text} == set(
            reply.questions
        )
        assert all(
            knowledge.recommendations[id].title in reply.text for id in reply.recommendations
        )
        if chat.state.pending and chat.state.pending.kind != "confirm":
            assert not set(reply.questions) & known.keys() & chat.state.known.keys()
        stored = chat.state.to_json()
        assert replace(State.from_json(stored, knowledge), undo=[]) == replace(chat.state, undo=[])
        assert len(json.dumps(stored)) < 4_000
