import json

import pytest

from afp_engine import Helpdesk, InputError
from afp_engine.dialogue import State
from afp_engine.knowledge.questions import Question, Route
from afp_engine.language.exact.labels import by_code, typed_label
from afp_engine.messages import Fact, Reading
from afp_engine.mining.flowcharts.drawing import draw
from afp_engine.mining.flowcharts.formats.mermaid import read_mermaid
from tests.mining.flowcharts.charts import KETTLE, imported, walk
from tests.support import answer, write_kb


@pytest.fixture(scope="module")
def kettle(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("kettle"), {"kettle.mmd": KETTLE})[1]


def opened(desk, *facts, prior=None):
    reading = Reading("inform", list(facts), prior or {"dry_the_base": 0.3}, text="It is cold")
    return desk.dialogue.step(State(), reading)


def test_steps_come_before_their_question_and_are_no_failed_fixes(kettle):
    chat = kettle.conversation()
    assert walk(kettle, "No").text == "Next:\n• Plug it into another socket\n\nDoes it heat now?"
    assert walk(kettle, "Yes", "Lime scale", "No", chat=chat).recommendation == "replace_the_fuse"
    assert chat.state.tried == []
    assert chat.say("/not_solved").kind == "handoff"


def test_an_end_that_says_nothing_makes_the_last_step_the_fix(kettle):
    assert walk(kettle, "Yes", "Water drops").recommendation == "dry_the_base"
    assert walk(kettle, "No", "Yes").text == "Problem solved\n\nIs everything working now?"


def test_what_was_said_is_skipped_but_not_its_steps(kettle):
    facts = Fact("is_the_lamp_on", "yes", 0.95), Fact("what_is_on_the_base", "Lime scale", 0.95)
    assert opened(kettle, *facts)[1].text.endswith(
        "• Check the base\n• Descale it\n\nDoes it heat now?"
    )


def test_neither_a_fact_further_down_nor_a_likely_end_cuts_the_chart_short(kettle):
    fact = Fact("what_is_on_the_base", "Water drops", 0.95)
    assert opened(kettle, fact, prior={"dry_the_base": 0.99})[1].question == "is_the_lamp_on"
    assert opened(kettle, Fact("is_the_lamp_on", "no", 0.7))[0].pending.kind == "confirm"


def test_a_retest_is_not_read_from_the_opening(kettle):
    reply = kettle.conversation().say("My kettle does not heat now. The lamp is not on.")
    assert reply.text.endswith("another socket\n\nDoes it heat now?")


def test_after_a_correction_a_join_is_asked_again(kettle):
    walk(kettle, "No", "No", chat=(chat := kettle.conversation()))
    answer(chat, is_the_lamp_on="yes")
    assert answer(chat, what_is_on_the_base="Lime scale").text.endswith(
        "Descale it\n\nDoes it heat now?"
    )


def test_an_unknown_answer_takes_the_likelier_branch_and_says_so(kettle):
    reply = walk(kettle, "I don't know", "Water drops")
    assert reply.recommendation == "dry_the_base"
    assert "can't be certain" in reply.text


def test_cases_from_use_spare_questions(tmp_path):
    _, desk = imported(tmp_path, {"kettle.mmd": KETTLE})
    case = {
        "recommendation": "dry_the_base",
        "description": "wet base",
        "answers": {"is_the_lamp_on": "yes"},
    }
    (desk.knowledge.folder / "learned.jsonl").write_text(f"{json.dumps(case)}\n" * 5)
    _, reply = opened(Helpdesk.load(desk.knowledge.folder), prior={"dry_the_base": 0.99})
    assert reply.recommendation == "dry_the_base"
    assert "Check the base" in reply.text


def test_a_loop_is_taken_again_and_then_left(tmp_path):
    chart = "graph TD\n a{Lid shut?} -->|✔| b{Full?} -->|N| c[Add water] --> a\n b -->|Y| d[Boil]\n a -->|✘| a"
    _, desk = imported(tmp_path, {"a.mmd": chart})
    assert walk(desk, "Yes", "No").text.endswith("Add water\n\nLid shut?")
    assert walk(desk, "Yes", "No", "Yes", "Yes").recommendation == "boil"
    assert walk(desk, *["Yes", "No"] * 3).recommendation == "add_water"
    assert walk(desk, "No", "No", "No").kind == "handoff"


def test_joins_do_not_multiply_and_no_limit_on_questions_applies(tmp_path):
    lines = (
        f"q{n}{{Is lamp {n} lit?}} -->|yes| q{n + 1}\nq{n} -->|no| s{n}[Note lamp {n}] --> q{n + 1}"
        for n in range(30)
    )
    _, desk = imported(tmp_path, {"a.mmd": "\n".join(["graph TD", *lines, "q30[Send the list]"])})
    assert len(desk.knowledge.questions) == 30
    assert len(desk.knowledge.cases) <= 60
    assert walk(desk, *["No"] * 30).recommendation == "send_the_list"


@pytest.mark.parametrize(
    "end", ["x[See the kettle chart]", "x[→ kettle.mmd]", 'x[More]\n click x "kettle.mmd"']
)
def test_charts_are_chosen_between_and_link_to_each_other(tmp_path, end):
    tea = f"graph TD\n s[Tea is weak] --> a{{Water hot?}} -->|yes| b[Brew longer]\n a -->|no| {end}"
    _, desk = imported(tmp_path, {"kettle.mmd": KETTLE, "tea.mmd": tea})
    assert walk(desk, "Tea is weak", "No").text == "Is the lamp on?"
    assert walk(desk, "Tea is weak", "No", "Yes", "Water drops").recommendation == "dry_the_base"


def test_answers_drawn_as_boxes_and_an_end_that_starts_over(tmp_path):
    chart = """graph TD
      s[Tea is weak] --> a{Water hot?} --> y[Yes] & n[No]
      y --> b[Brew longer] & c[Stir]
      n --> d{Kettle on?} --> e[Yes: descale it] & f[No, so switch it on]
      f --> g[Back to start]"""
    _, desk = imported(tmp_path, {"tea.mmd": chart})
    assert "Brew longer, or: Stir" in walk(desk, "Yes").text
    assert "descale it" in walk(desk, "No", "Yes").text
    assert walk(desk, "No", "No").text.endswith("switch it on\n\nWater hot?")


def test_a_charts_own_arrows_for_unknown_and_other_answers_are_taken(tmp_path):
    chart = """graph TD
      a{Which lamp?} -->|Red| b[Refill] --> f{Fixed?} -->|yes| g[Close the ticket]
      f -->|no| c
      a -->|Anything else| c[Reset]
      a -->|Not sure| d[Open the lid]"""
    _, desk = imported(tmp_path, {"a.mmd": chart})
    assert walk(desk, "I don't know").recommendation == "open_the_lid"
    assert walk(desk, "None of these").recommendation == "reset"
    assert walk(desk, "Red", "Yes").text == "Close the ticket\n\nIs everything working now?"


@pytest.mark.parametrize(
    ("labels", "answers"),
    [
        (("✅ Yes", "No, it hangs"), ("yes", "no")),
        (("✅ Works", "❌ Fails"), ("✅ Works", "❌ Fails")),
        (("Y", "No data"), ("yes", "No data")),
    ],
)
def test_labels_stay_the_answers_unless_they_say_yes_and_no(tmp_path, labels, answers):
    chart = "graph TD\n a{{Result?}} -->|{}| b\n a -->|{}| c".format(*labels)
    assert imported(tmp_path, {"a.mmd": chart})[1].knowledge.questions["result"].answers == answers


def test_what_is_said_about_another_branch_is_not_noted(kettle):
    facts = Fact("is_the_lamp_on", "no", 0.95), Fact("what_is_on_the_base", "Water drops", 0.95)
    state, reply = opened(kettle, *facts)
    assert state.known == {"is_the_lamp_on": "no"}
    assert "Water drops" not in reply.text


def test_labels_are_read_with_their_signs_and_codes():
    answers = ("< 10 s", "> 10 s", "No reply", "Error 502/504", "E12")
    question = Question("q", "Result?", answers, next=dict.fromkeys(answers, Route()))
    typed = [typed_label(text, question) for text in ("> 10 S", "nope", "yes")]
    assert typed == ["> 10 s", "No reply", None]
    assert by_code("I get a 504", question) == {"Error 502/504": True, "E12": False}
    assert by_code("it hangs", question) == {}


def test_flaws_are_reported_by_node(tmp_path):
    chart = "graph TD\n a{Hot?} -->|yes| b{Why?}\n b --> c[Wait] & d[Shake]\n e[Legend]"
    report, desk = imported(tmp_path, {"oven.mmd": chart, "bad.dot": "digraph {"})
    assert sorted(note.partition(": ")[2] for note in report.notes) == [
        "'Hot?' has no arrow for 'no', which now leads to a person.",
        "'Legend' has no arrow, and was left out.",
        "'Why?' has arrows without labels, so their targets are offered together.",
    ]
    assert "not valid DOT" in next(iter(report.errors.values()))
    assert "• Wait\n• Shake" in walk(desk, "Yes").text
    assert walk(desk, "No").kind == "handoff"


@pytest.mark.parametrize(
    ("route", "cause"),
    [({"ask": "a"}, "forms a loop"), ({"ask": "b"}, "unknown question"), ({"fix": "y"}, "unknown recommendation")],
)  # fmt: skip
def test_routes_are_validated(tmp_path, route, cause):
    with pytest.raises(InputError, match=cause):
        Helpdesk.load(write_kb(tmp_path, {"a": {"next": {"yes": route}}}, [("x", {"a": "yes"})]))


def test_the_drawing_of_a_chart_has_its_steps_and_joins(kettle):
    (chart,) = read_mermaid(draw(kettle, most=10), [])
    texts = [box.text for box in chart.boxes.values()]
    assert texts.count("Replace the fuse") == texts.count("Descale it") == 1
    assert (
        sum(texts[int(arrow.target[1:]) - 1] == "Replace the fuse" for arrow in chart.arrows) == 2
    )


def test_any_knowledge_base_is_drawn_within_a_bound_and_escaped(make_desk):
    ask = 'Is "a" <b>#1</b> | `x` %% --> y?'
    cases = [(f"f{a}{b}", {"a": a, "b": b}) for a in ("yes", "no") for b in ("yes", "no")]
    drawn = draw(make_desk({"a": {"ask": ask}, "b": {}}, cases), most=2)
    (chart,) = read_mermaid(drawn, problems := [])
    texts = [box.text for box in chart.boxes.values()]
    assert not problems
    assert "<b>" not in drawn
    assert {ask, "Is b the case?", "…", "Do fyesyes"} <= set(texts)


def test_beside_other_fixes_a_chart_is_entered_only_for_its_own_problems(tmp_path):
    _, desk = imported(tmp_path, {"kettle.mmd": KETTLE, "tea.mmd": KETTLE.replace("Kettle", "Tea")})
    assert desk.knowledge.area
    with (desk.knowledge.folder / "recommendations.yml").open("a") as file:
        file.write("\n  oil_the_hinge:\n    title: Oil the hinge\n")
    with (desk.knowledge.folder / "cases.jsonl").open("a") as file:
        file.write('{"recommendation": "oil_the_hinge", "answers": {}}\n')
    desk = Helpdesk.load(desk.knowledge.folder)
    assert desk.knowledge.area is None
    state, reply = opened(desk, Fact("is_the_lamp_on", "no", 0.7), prior={"oil_the_hinge": 0.95})
    assert (state.known, reply.recommendation) == ({}, "oil_the_hinge")
    assert desk.dialogue.step(state, Reading("not_solved"))[1].kind == "handoff"
