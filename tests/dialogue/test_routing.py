"""Knowledge bases of teams or topics, with no questions; and what a shortlist says of its entries."""

import numpy as np
import pytest

from afp_engine import Helpdesk
from afp_engine.inference.probe import Probe
from tests.support import click, write_kb

BODIES = {
    "network": [
        "the vpn drops",
        "no wifi in the office",
        "the router is down",
        "das netzwerk geht nicht",
    ],
    "payroll": ["my payslip is wrong", "salary not paid", "overtime is missing", "wrong tax code"],
}


@pytest.fixture(scope="module")
def router(tmp_path_factory):
    cases = [
        {"recommendation": team, "description": f"{subject}\n{body}"}
        for team, bodies in BODIES.items()
        for body in bodies
        for subject in ("an issue at work", body)
    ]
    fixes = {team: {"title": f"The {team} team", "escalate": True} for team in BODIES}
    return Helpdesk.load(write_kb(tmp_path_factory.mktemp("kb"), {}, cases, fixes=fixes))


def test_a_vague_subject_gets_one_request_for_detail(router):
    asked = (chat := router.conversation()).say("an issue at work")
    assert asked.kind == "question"
    reply = chat.say("Hi,\nmy salary was not paid this month. Please call me.\nRegards")
    assert (reply.kind, reply.recommendation) == ("handoff", "payroll")


@pytest.mark.parametrize("button", ["I don't know", "Talk to a person"])
def test_without_detail_it_goes_to_the_first_guess(router, button):
    asked = (chat := router.conversation()).say("an issue at work")
    guess = chat.probe.recommendations(1)[0].id
    reply = click(chat, asked, button)
    assert (reply.kind, reply.recommendation) == ("handoff", guess)


def test_a_whole_mail_is_one_request_in_any_language(router):
    mail = (
        "Netzwerk\nHallo, das Netzwerk geht seit heute morgen nicht, und auch das VPN ist weg. " * 2
    )
    reply = (chat := router.conversation()).say(mail)
    assert (reply.kind, reply.recommendation, chat.state.queue) == ("handoff", "network", [])


def test_small_talk_files_nothing(router):
    assert router.conversation().say("hello there").kind == "message"


def test_a_fact_is_shown_only_for_the_entry_that_it_sets_apart(make_desk):
    answers = {"a": ("yes", "no"), "b": ("yes", "no"), "c": ("no", "yes"), "d": ("no", "no")}
    cases = [(id, {"shared": shared, "own": own}) for id, (shared, own) in answers.items()] * 5
    reply = make_desk(["shared", "own"], cases, max_questions=0).conversation().say("/inform")
    assert reply.kind == "shortlist"
    assert [line.strip() for line in reply.text.split("\n") if "Fits if" in line] == [
        "Fits if: “Own: Yes.”"
    ]


def test_the_name_of_a_system_alone_is_a_request(router):
    reply = (chat := router.conversation()).say("vpn")
    assert reply.kind != "message" and chat.probe.recommendations(1)[0].id == "network"


TOPICS = {
    "age": [
        "How old must a person be to open an account?",
        "Is there an age limit for an account?",
    ],
    "pin": ["I need to change my PIN", "I am abroad and need to change my PIN"],
    "atm": ["The ATM swallowed my card", "Who do I tell about the ATM keeping my card?"],
    "travel": ["Does my card work in Spain?", "Which countries can I travel to with it?"],
} | {
    topic: [f"I have a question about {topic}"]
    for topic in ("fees", "refunds", "loans", "savings", "taxes", "cheques", "shares", "pensions")
}


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    cases = [
        {"recommendation": id, "description": t} for id, texts in TOPICS.items() for t in texts
    ]
    return Helpdesk.load(write_kb(tmp_path_factory.mktemp("kb"), {}, cases, recognisable=True))


@pytest.mark.parametrize(
    ("opening", "topic"),
    [
        ("At what age can a person open an account?", "age"),
        ("Who do I talk to about the ATM swallowing my card?", "atm"),
        ("I am on vacation in Spain and need to change my pin.", "pin"),
    ],
)
def test_an_opening_like_past_cases_is_one_problem(bank, opening, topic):
    reply = (chat := bank.conversation()).say(opening)
    assert (reply.recommendation, chat.state.queue) == (topic, [])


def test_a_request_for_a_person_stands_beside_a_known_topic(bank):
    assert bank.conversation().say("I want to talk to a human about my PIN").kind == "handoff"


def test_two_known_problems_stay_two(bank):
    (chat := bank.conversation()).say("The ATM swallowed my card. Also, I need to change my PIN.")
    assert len(chat.state.queue) == 1


def test_a_dominant_team_gains_nothing_from_the_cut_of_the_prior(make_desk):
    cases = [("front_desk", {})] * 200 + [(f"team_{n}", {}) for n in range(24)] * 8
    desk = make_desk([], cases)
    said = {"front_desk": 0.001, "team_0": 0.2} | {f"team_{n}": 0.799 / 23 for n in range(1, 24)}
    prior = desk.reader.openings.prior(np.array([said[id] for id in desk.reader.openings.ids]))
    probe = Probe(desk.model, prior=prior)
    assert probe.recommendations(1)[0].id == "team_0"
    assert probe.probability("front_desk") < 0.01
