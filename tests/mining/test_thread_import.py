import re
import shutil

import pytest

from afp_cli.commands.import_ import summary
from afp_engine import Helpdesk
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.ledger import Columns
from afp_engine.mining.updating import update
from tests.mining.exports import imported
from tests.mining.threads import FIXES, LIGHT, save_threads, threads


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("threads")
    return folder / "kb", imported(save_threads(folder / "t.jsonl", threads()), folder / "kb")


def updated(kb, source):
    return update(kb, source, Columns(), min_tickets=1, most_questions=60)


def test_agents_questions_become_the_bots(first):
    knowledge = KnowledgeBase.read(first[0])
    light, paper, colour, age = (
        next(q for q in knowledge.questions.values() if word in q.ask)
        for word in ("light", "paper", "colour", "old")
    )
    assert (len(knowledge.questions), set(knowledge.area.answers)) == (5, {"printer", "kettle"})
    assert light.help == "The status light is beside the button."
    assert paper.statements["no"] == "The paper tray is not empty."
    assert paper.requires == {knowledge.area.id: ("printer",), light.id: ("yes",)}
    assert paper.waived == (light.id,)
    assert set(colour.answers) == {"amber", "green"} and age.unit
    assert not [f for f in first[0].iterdir() if re.search("zebra|Priya|A-1234", f.read_text())]


def test_the_report_has_each_question_with_its_count_and_gain(first):
    shown = summary(first[1], first[0])
    assert re.search(r"Kept.* 8 +[01]\.\d\d  Is the paper tray empty\?.*Left out", shown, re.DOTALL)
    assert re.search(r"Left out.* 20 +-?0\.\d\d  Are you at home\? \(gains", shown, re.DOTALL)
    assert re.search(r" 20 +–  Please send us a photo\. \(takes an attachment", shown)


def test_the_bot_asks_them_and_gives_the_agents_instruction(first):
    chat = Helpdesk.load(first[0]).conversation()
    assert "status light" in chat.say("My printer will not print").text
    assert "paper tray" in chat.say("yes").text
    assert "Load some sheets into the tray." in chat.say("yes").text


def test_not_knowing_an_inferred_prerequisite_does_not_end_the_questions(first):
    chat = Helpdesk.load(first[0]).conversation()
    assert "status light" in chat.say("My printer will not print").text
    assert "paper tray" in chat.say("I don't know").text


def test_without_labels_the_fixes_are_the_confirmed_instructions(tmp_path):
    imported(save_threads(tmp_path / "t.jsonl", threads(2), without=["category"]), tmp_path / "kb")
    fixes = KnowledgeBase.read(tmp_path / "kb").recommendations.values()
    assert {fix.text for fix in fixes} == {instruction for *_, instruction in FIXES.values()}
    assert "Reinstall the driver" in {fix.title for fix in fixes}


def test_an_update_answers_a_reworded_question_and_brings_none_back(first, tmp_path):
    kb = shutil.copytree(first[0], tmp_path / "kb")
    blocks = (kb / "questions.yml").read_text().split("\n\n")
    kept = "\n\n".join(block for block in blocks if "How old" not in block)
    (kb / "questions.yml").write_text(kept.replace("Is the paper tray empty?", "Out of paper?"))
    report = updated(kb, save_threads(tmp_path / "t.jsonl", threads(6)))
    cases = KnowledgeBase.read(kb).cases
    assert (report.cases, report.questions) == (10, {})
    assert [cases[row].answers["paper_tray_empty"] for row in (21, 22)] == ["yes", "no"]


def test_threads_join_a_knowledge_base_that_was_written_otherwise(tmp_path):
    kb = tmp_path / "kb"
    kb.mkdir()
    (kb / "questions.yml").write_text("questions:\n  dark:\n    ask: Is the status light off?\n")
    (kb / "recommendations.yml").write_text(
        "recommendations:\n  socket:\n    title: Plug the printer into a socket that works\n"
    )
    printers = {fix: FIXES[fix] for fix in FIXES if FIXES[fix][0] == "printer"}
    source = save_threads(tmp_path / "t.jsonl", threads(3, fixes=printers), without=["category"])
    report, case = updated(kb, source), KnowledgeBase.read(kb).cases[0]
    assert list(report.questions.values()) == ["Is the paper tray empty?"]
    assert (case.recommendation, case.answers) == ("socket", {"dark": "yes"})


def test_tickets_are_not_added_again_once_the_export_has_their_comments(tmp_path):
    whole = threads(1)
    openings = [thread | {"messages": thread["messages"][:1]} for thread in whole]
    imported(save_threads(tmp_path / "a.jsonl", openings), tmp_path / "kb")
    report = updated(tmp_path / "kb", save_threads(tmp_path / "b.jsonl", whole))
    assert (report.cases, report.dropped) == (0, {"imported before": len(whole)})


def test_questions_that_only_repeat_the_opening_are_left_out(tmp_path):
    fixes = {
        "plug_in": ("printer", [(LIGHT, "no")], FIXES["plug_in"][2]),
        "descale": ("kettle", [(LIGHT, "yes")], FIXES["descale"][2]),
    }
    report = imported(save_threads(tmp_path / "t.jsonl", threads(30, fixes=fixes)), tmp_path / "kb")
    assert not KnowledgeBase.read(tmp_path / "kb").questions
    assert re.search(r"Left out.*status light", summary(report, tmp_path), re.DOTALL)
