"""Free text through the real models, in a domain that nothing was fitted to."""

import subprocess
import sys

import pytest

from afp_engine import Helpdesk, Prompt, SetupError
from afp_engine.language.calibration import Calibration
from afp_engine.language.moves.arbitration import main_move
from afp_engine.messages import MAX_CHARACTERS, Move
from tests.support import write_kb, yes_no

QUESTIONS = {
    "pump_runs": yes_no(
        "Is the aquarium pump running?", "The pump is running.", "The pump is not running."
    ),
    "water_cloudy": yes_no(
        "Is the water cloudy?",
        "The water is cloudy.",
        "The water is clear.",
        help="Look through the tank from the side.",
    ),
    "filter_cleaned": yes_no(
        "Have you cleaned the filter this month?",
        "I cleaned the filter this month.",
        "I have not cleaned the filter.",
    ),
    "heater_on": {"ask": "Is the heater switched on?"},
    "fish": {
        "ask": "What fish do you keep?",
        "answers": {"goldfish": "I keep goldfish.", "tropical": "I keep tropical fish."},
    },
    "tank_age": {"ask": "How old is the tank?", "unit": "months"},
}
CASES = [
    ("pump", {"pump_runs": "no"}),
    ("filter", {"pump_runs": "yes", "water_cloudy": "yes", "filter_cleaned": "no"}),
    ("food", {"pump_runs": "yes", "water_cloudy": "yes", "filter_cleaned": "yes"}),
    ("heat", {"pump_runs": "yes", "water_cloudy": "no", "heater_on": "no"}),
]
FIXES = {
    "heat": {
        "title": "Warm the tank",
        "examples": ["the water feels cold", "my fish are freezing"],
    },
    "food": {
        "title": "Feed less",
        "examples": ["flakes pile up on the gravel", "uneaten food everywhere"],
    },
}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    return Helpdesk.load(
        write_kb(tmp_path_factory.mktemp("bot") / "kb", QUESTIONS, CASES, fixes=FIXES)
    )


def facts(desk, text, **context):
    return {fact.question: fact.answer for fact in desk.read(text, **context).facts}


@pytest.mark.parametrize(
    ("asked", "text", "expected"),
    [
        ("pump_runs", "no problem there, it works", "yes"),
        ("pump_runs", "It's completely dead.", "no"),
        ("pump_runs", "it isnt runing", "no"),
        ("pump_runs", "it has never not worked", "yes"),
        ("water_cloudy", "crystal clear", "no"),
        ("water_cloudy", "Yes, I looked, and it is perfectly clear.", "no"),
        ("heater_on", "I turned it off last week", "no"),
        ("heater_on", "it's on", "yes"),
        ("fish", "just a couple of goldfish", "goldfish"),
        ("tank_age", "I've had it for two years now", 24),
    ],
)
def test_answers(desk, asked, text, expected):
    assert facts(desk, text, asked=asked) == {asked: expected}


def test_several_facts_each_with_its_own_polarity(desk):
    text = "The water is cloudy but the pump is running, and I haven't cleaned the filter"
    expected = {"water_cloudy": "yes", "pump_runs": "yes", "filter_cleaned": "no"}
    assert facts(desk, text) == expected
    assert facts(desk, text, asked="pump_runs") == expected


@pytest.mark.parametrize("text", ["actually the pump is not running", "the pump has stopped"])
@pytest.mark.parametrize(
    "context", [{"asked": "heater_on"}, {"pending": Prompt("feedback", recommendations=("heat",))}]
)
def test_corrections(desk, text, context):
    assert facts(desk, text, known={"pump_runs": "yes"}, **context) == {"pump_runs": "no"}


@pytest.mark.parametrize(
    "text",
    [
        "should I have cleaned the filter?",
        "I'll clean the filter tomorrow",
        "if the pump were not running I would have noticed",
    ],
)
def test_questions_plans_and_hypotheticals_assert_nothing(desk, text):
    assert facts(desk, text, asked="heater_on") == {}


def test_a_hedge_stays_with_its_clause(desk):
    reading = desk.read("the pump is running and I think the water is cloudy", asked="pump_runs")
    confidence = {fact.question: fact.confidence for fact in reading.facts}
    assert confidence["water_cloudy"] <= 0.7 < 0.9 < confidence["pump_runs"]


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("sorry, I couldn't tell you", "dont_know"),
        ("how would I find that out?", "explain"),
        ("what has that got to do with my fish", "why"),
        ("hang on, take that last answer back", "undo"),
        ("scrap all this and begin again", "restart"),
        ("it's running, but please just get me a real person", "human"),
        ("cheers for bearing with me", "chitchat"),
        ("who won the football last night", "off_topic"),
    ],
)
def test_acts_while_a_question_is_pending(desk, text, act):
    assert desk.read(text, asked="pump_runs").act == act


@pytest.mark.parametrize(
    ("text", "act"), [("that didn't help at all", "not_solved"), ("all sorted now, ta", "solved")]
)
def test_explicit_feedback_needs_no_prompt(desk, text, act):
    assert desk.read(text, known={"pump_runs": "no"}).act == act


def test_an_opening_sets_the_prior(desk):
    text = "the tank is really chilly today"
    assert next(iter(desk.read(text).prior)) == "heat"
    assert desk.probe(text).recommendations(1)[0].id == "heat"


def test_an_unrelated_opening_gets_no_diagnosis(desk):
    reply = desk.conversation().say("please book me a flight to Lisbon")
    assert (reply.kind, reply.recommendation) == ("message", None)
    assert "Talk to a person" in [option.title for option in reply.options]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "   ",
        "🐟🐟",
        "\ud800",
        "ich verstehe die Frage überhaupt nicht",
        "水槽のことで相談があります",
        "word " * 700,
        "a, " * 1300,
    ],
)
def test_odd_messages_change_nothing_and_get_the_question_again(desk, text):
    chat = desk.conversation()
    asked = chat.say("/inform")
    reply = chat.say(text)
    assert chat.state.known == {}
    assert (reply.kind, reply.question) == ("question", asked.question)
    assert "went wrong" not in reply.text


def test_the_length_limit_is_stated(desk):
    assert f"{MAX_CHARACTERS:,} characters" in desk.conversation().say("x" * 1_000_000).text


def test_a_fact_is_found_in_a_long_message(desk):
    story = "We moved house in the spring and everything has been rather chaotic since then. " * 15
    assert facts(desk, f"{story} The pump is not running. {story}")["pump_runs"] == "no"


def test_owners_can_add_act_examples(desk, tmp_path):
    (tmp_path / "nlu.yml").write_text(
        "nlu:\n- intent: human\n  examples: |\n    - purple kettle time\n    - a [purple kettle](code)\n    - the kettle is purple\n"
        "- intent: someone_elses\n  examples: |\n    - check my balance\n"
    )
    taught = Helpdesk.load(write_kb(tmp_path / "kb", QUESTIONS, CASES))
    for text in ("Purple kettle time!", "so purple kettle then"):
        assert taught.read(text, asked="pump_runs").act == "human"
    assert desk.read("Purple kettle time!", asked="pump_runs").act != "human"


def test_cached_models_need_no_network_and_no_torch(desk):
    desk.reader.prepare()
    program = f"""
import sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo", "subprocess.Popen") and print(event, _))
from afp_engine import Helpdesk
assert Helpdesk.load({str(desk.knowledge.folder)!r}).read("it is dead", asked="pump_runs").facts
assert "torch" not in sys.modules
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == ""


def test_a_model_that_cannot_be_loaded_is_named(tmp_path):
    (tmp_path / "empty").mkdir()
    kb = write_kb(tmp_path / "kb", QUESTIONS, CASES, embedding_model="../empty")
    with pytest.raises(SetupError, match="embedding_model"):
        Helpdesk.load(kb).probe("it is cold")


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        ("the tank is three years old and the water is cloudy", {}, 36),
        ("the tank goes cloudy after 2 hours", {}, None),
        ("it's one of those bow-fronted ones", {"asked": "tank_age"}, None),
        ("about 18 I guess", {"asked": "tank_age"}, 18),
    ],
)
def test_a_number_counts_only_if_it_answers_the_question(desk, text, context, expected):
    assert facts(desk, text, **context).get("tank_age") == expected


def test_a_hidden_password_is_not_read_as_a_forgotten_one(example):
    reading = example.read("I'm locked out, my password is Spring2027!")
    assert "password_known" not in [fact.question for fact in reading.facts]
    assert reading.text == "I'm locked out, my password is [hidden]"


def test_a_request_that_names_nobody_is_a_description(make_desk):
    said = {"rights": "need administrator rights on my pc", "mailbox": "add a shared mailbox"}
    desk = make_desk(
        ["x"], [{"recommendation": f, "description": text} for f, text in said.items()]
    )
    request = desk.read("please give me administration permission for my user id")
    assert (request.act, next(iter(request.prior))) == ("inform", "rights")
    assert desk.read("please give me someone who has administration permission").act == "human"


@pytest.mark.parametrize(
    "text", ["ok human", "hi, representative", "no, send a technician", "hmm start over thanks"]
)
def test_a_courtesy_or_an_answer_does_not_hide_an_act(example, text):
    assert example.read(text, asked="login_problem").act == (
        "restart" if "over" in text else "human"
    )


def test_a_verdict_on_a_fix_is_no_answer_to_a_choice(example):
    assert example.read("didnt help", asked="mail_symptom").facts == []


def test_runs_that_are_skipped_would_have_changed_no_fact(example, monkeypatch):
    messages = [
        ("I can't log in and I'm off campus", None),
        ("the printer shows a paper jam, and I do have credit", None),
        ("airport wifi, and the VPN times out", None),
        ("yes, I'm in the library, but webmail won't open either", "on_campus"),
        ("it's running, I checked twice", "vpn_running"),
    ]
    network, runs = example.reader.problems.facts.network, []
    run = network._run
    monkeypatch.setattr(network, "_run", lambda batch: runs.append(1) or run(batch))

    def read_all():
        runs.clear()
        return [facts(example, text, asked=asked) for text, asked in messages], len(runs)

    found, fewer = read_all()
    monkeypatch.setattr(Calibration, "least_support", lambda *_: 0)
    monkeypatch.setattr(Calibration, "is_settled", lambda *_: False)
    expected, all_runs = read_all()
    assert found == expected and all(found)
    assert fewer < 0.8 * all_runs


@pytest.mark.parametrize("kinds", [("solved", "failed"), ("failed", "solved")])
def test_of_two_verdicts_the_later_stands(kinds):
    moves = [Move(kind, "", 0.9, 10 * at, 10 * at + 9) for at, kind in enumerate(kinds)]
    assert main_move(moves).kind == kinds[-1]


@pytest.mark.parametrize(
    ("asked", "text", "expected"),
    [
        ("heater_on", "no heater, but the water is cloudy", {"heater_on": "no"}),
        ("heater_on", "it's on yeah. the water is cloudy after all", {"heater_on": "yes"}),
        ("pump_runs", "looking closer the water has gone quite cloudy", {}),
    ],
)
def test_an_earlier_answer_is_corrected_without_a_word_of_apology(desk, asked, text, expected):
    known = {"water_cloudy": "no", "fish": "goldfish"}
    assert facts(desk, text, asked=asked, known=known) == {**expected, "water_cloudy": "yes"}
