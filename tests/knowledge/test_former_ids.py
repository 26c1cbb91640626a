"""Files that were written before a rename, a merge or a withdrawal."""

import json

import numpy as np
import openpyxl
import pytest

from afp_engine import InputError
from afp_engine.evaluation.review import review
from afp_engine.knowledge import Case, KnowledgeBase
from tests.support import write_kb

QUESTIONS = {
    "system": {
        "answers": ["Windows", "macOS"],
        "formerly": ["os", "platform"],
        "former_answers": {"Mac": "OS X", "OS X": "macOS", "PC": "Windows"},
    },
    "remote": {"formerly": "away"},
    "modem": {"withdrawn": True, "formerly": "dial_up", "requires": {"away": "yes"}},
}
FIXES = {
    "vpn": {"title": "Use the VPN", "formerly": ["tunnel", "proxy"]},
    "boot": {"title": "Boot"},
}
OLD = {"recommendation": "tunnel", "os": "Mac", "platform": "", "dial_up": "yes", "initial": "os"}
TODAY = Case("vpn", "", {"system": "macOS"}, ["system"])


def read(folder, questions=(), fixes=(), cases=()):
    return KnowledgeBase.read(
        write_kb(folder, QUESTIONS | dict(questions), cases, fixes=FIXES | dict(fixes))
    )


def write_lines(path, *cases):
    path.write_text("".join(f"{json.dumps(case)}\n" for case in cases))
    return path


def test_ids_resolve_and_others_pass(tmp_path):
    kb = read(tmp_path)
    assert [*map(kb.fix_id, ["proxy", "vpn", "x"])] == ["vpn", "vpn", "x"]
    assert [*map(kb.question_id, ["os", "dial_up", "x"])] == ["system", "modem", "x"]
    assert (list(kb.questions), kb.all_questions["modem"].withdrawn) == (["system", "remote"], True)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_table_of_cases(tmp_path, suffix):
    kb, path, rows = read(tmp_path), tmp_path / f"old.{suffix}", [[*OLD], [*OLD.values()]]
    if suffix == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        path.write_text("\n".join(("," if suffix == "csv" else "\t").join(row) for row in rows))
    cases = kb.read_cases(path)
    assert (cases[0], cases.ignored_columns) == (TODAY, [])


@pytest.mark.parametrize(
    "answers",
    [
        {"os": "Mac", "platform": "PC"},
        {"os": "PC", "system": "macOS"},
        {"system": "macOS", "os": "PC"},
        {"system": None, "platform": "OS X", "modem": "yes"},
    ],
)
def test_a_line_that_answers_two_merged_questions_counts_once(tmp_path, answers):
    line = {"recommendation": "proxy", "answers": answers, "initial": list(answers)}
    cases = read(tmp_path).read_cases(write_lines(tmp_path / "test.jsonl", line))
    assert cases[0] == TODAY
    assert np.count_nonzero(cases.answers.codes) == np.count_nonzero(cases.initial.codes) == 1


def test_references_in_the_other_files(tmp_path):
    (tmp_path / "notices.yml").write_text("notices: {n: {title: Down, when: {os: [Mac, OS X]}}}")
    routes = {"yes": {"ask": "away"}, "no": {"fix": "proxy"}}
    kb = read(
        tmp_path,
        {
            "chart": {"next": routes, "requires": {"os": ["PC", "unknown"]}},
            "tone": {"requires": {"dial_up": "yes"}},
            "both": {"formerly": "gate", "requires": {"gate": "yes"}},
            "system": QUESTIONS["system"]
            | {"unrecorded": "PC", "keywords": {"Mac": "imac", "macOS": "finder"}},
        },
        {
            "vpn": FIXES["vpn"] | {"after": "tunnel"},
            "boot": {"title": "Boot", "after": ["tunnel", "proxy"], "only_if": {"os": "Mac"}},
        },
    )
    chart, system, boot = kb.questions["chart"], kb.questions["system"], kb.recommendations["boot"]
    assert (chart.next["yes"].ask, chart.next["no"].fix) == ("remote", "vpn")
    assert (chart.requires, chart.waived) == ({"system": ("Windows",)}, ("system",))
    assert (system.unrecorded, system.keywords) == ("Windows", {"macOS": ("imac", "finder")})
    assert boot.only_if == kb.notices["n"].when == {"system": ("macOS",)}
    assert (boot.after, kb.recommendations["vpn"].after) == (("vpn",), ())
    assert kb.questions["tone"].requires == {"remote": ("yes",)}
    assert kb.questions["both"].requires == {}


@pytest.mark.parametrize(
    ("questions", "fixes", "cause"),
    [
        ({"os": {}}, {}, "'os', a former id of 'system', is still in use"),
        ({}, {"x": {"title": "X", "formerly": "proxy"}}, "is one of 'vpn' too"),
        ({"x": {"former_answers": {"a": "b"}}}, {}, "has no answer 'b'"),
        ({"x": {"former_answers": {"a": "b", "b": "a"}}}, {}, "has no answer"),
        ({"x": {"former_answers": {"yes": "no"}}}, {}, "both an answer"),
        ({"x": {"unit": "days", "former_answers": {"a": "b"}}}, {}, "numeric"),
        ({"x": {"requires": {"os": "PC", "platform": "Mac"}}}, {}, "two different answers"),
        ({"x": {"next": {"yes": {"ask": "dial_up"}}}}, {}, "'modem', which is withdrawn"),
        ({}, {"x": {"title": "X", "only_if": {"modem": "yes"}}}, "'modem', which is withdrawn"),
    ],
)
def test_a_mistake_is_placed(tmp_path, questions, fixes, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read(tmp_path, questions, fixes)
    assert raised.value.line


def test_a_deletion_costs_learned_cases_only_what_was_deleted(tmp_path):
    answers = {"os": "Mac", "gone": "yes", "remote": "sometimes"}
    lines = (
        {"id": "C-1", "recommendation": "gone"},
        {"recommendation": "proxy", "answers": answers, "initial": [*answers, "unlisted"]},
        {"recommendation": "lost"},
    )
    write_lines(tmp_path / "learned.jsonl", *lines)
    kb = read(tmp_path)
    assert (len(kb.cases), kb.cases[0]) == (1, TODAY)
    named = {finding.kind: finding.ids for finding in review(kb)}["skipped_cases"]
    assert named == [["C-1", "gone"], ["line 3", "lost"]]
    with pytest.raises(InputError, match="unknown recommendation 'gone'"):
        kb.read_cases(write_lines(tmp_path / "own.jsonl", *lines))
