"""Files as people save them give the clean file's result."""

import openpyxl
import pytest

from afp_engine import InputError
from afp_engine.evaluation.review import review
from afp_engine.knowledge import Case, KnowledgeBase

QUESTIONS = """\
unrecorded: no
questions:
  on_campus:
    ask: Are you on campus?
    answers: {yes: I am on campus., no: I am off campus.}
    unrecorded: unknown
  light:
    ask: Is the light on or off?
    answers: [on, off]
    requires: {on_campus: Yes}
  vpn:
    ask: Is the VPN running?
    answers: ['No', 'Yes']
  age:
    ask: How old is it?
    unit: months
"""
CSV = 'recommendation,description,on_campus,light,age\nfix,"café, closed",yes,on,1.5\nfix,,no,,\n'
EXPECTED = [
    Case("fix", "café, closed", {"on_campus": "yes", "light": "on", "age": 1.5}, []),
    Case("fix", "", {"on_campus": "no"}, []),
]
SAVED = {
    "clean": CSV.encode(),
    "byte-order mark": CSV.encode("utf-8-sig"),
    "windows-1252": CSV.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CSV.encode("utf-16"),
    "old mac": CSV.replace("\n", "\r").encode(),
    "title and empty rows": f"Cases, spring\n,,\n{CSV},,,,\n\n".encode(),
    "repeated header": CSV.replace("fix,,", f"{CSV.splitlines()[0]}\nfix,,").encode(),
    "semicolons": "recommendation;description;on_campus;light;age\nfix;café, closed;yes;on;1,5\nfix;;no;;\n".encode(),
    "tabs": "recommendation\tdescription\ton_campus\tlight\tage\nfix\tcafé, closed\tyes\ton\t1.5\nfix\t\tno\n".encode(),
    "one stray byte": CSV.encode().replace(b"1.5", b"1.5\xa0"),
    "utf-16, big-endian": f"\ufeff{CSV}".encode("utf-16-be"),
    "windows-1252 with a no-break space": CSV.replace("1.5", "1.5\xa0").encode("cp1252"),
    "other columns": 'ticket_id,recommendation,description,on_campus,light,age,Assigned to\n7,fix,"café, closed",yes,on,1.5,x\n8,fix,,no,,\n'.encode(),
    "typed by hand": 'Recommendation, Description, On campus, Light, Age,\nFIX , "café, closed", TRUE, On, 1.5 months\nfix,,N,n/a,\n'.encode(),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "questions.yml").write_text(QUESTIONS)
    (tmp_path / "recommendations.yml").write_text(
        "recommendations: {fix: {title: Fix, escalate: yes}}"
    )
    return tmp_path


def cases_in(folder):
    cases = KnowledgeBase.read(folder).cases
    return [cases[index] for index in range(len(cases))]


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_tables(folder, content):
    (folder / "cases.csv").write_bytes(content)
    assert cases_in(folder) == EXPECTED


def test_a_utf16_file_that_was_cut_short_is_named(folder):
    (folder / "cases.csv").write_bytes(CSV.encode("utf-16")[:-1])
    with pytest.raises(InputError, match=r"cases\.csv.*damaged"):
        cases_in(folder)


def test_excel_with_a_cover_sheet(folder):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Exported cases"])
    sheet = workbook.create_sheet()
    sheet.append(["recommendation", "description", "on_campus", "light", "age"])
    sheet.append(["fix", "café, closed", True, "on", 1.5])
    sheet.append(["fix", None, 0, None, None])
    workbook.save(folder / "cases.xlsx")
    assert cases_in(folder) == EXPECTED


def test_json_lines(folder):
    (folder / "cases.jsonl").write_text(
        '\ufeff{"recommendation": "fix", "description": "a: b", "answers": {"on_campus": true, "age": 3, "light": null}, "initial": ["on_campus", "vpn"]}\n\n'
    )
    assert cases_in(folder) == [
        Case("fix", "a: b", {"on_campus": "yes", "age": 3.0}, ["on_campus", "vpn"])
    ]


def test_yaml_words_mean_what_they_say(folder):
    knowledge = KnowledgeBase.read(folder)
    on_campus, light, vpn, age = knowledge.questions.values()
    assert on_campus.statements == {"yes": "I am on campus.", "no": "I am off campus."}
    assert light.answers == ("on", "off")
    assert light.requires == {"on_campus": ("yes",)}
    assert vpn.is_yes_no
    assert [q.unrecorded for q in (on_campus, light, vpn, age)] == [None, None, "no", None]
    assert knowledge.recommendations["fix"].escalate


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (['"Denied" again', '"12 inch', 'or 14"'], None),
        (['"a ""b"""', "c", "d"], ['a "b"', "c", "d"]),
        (['"two\nlines"', '"a\ttab"', "e"], ["two\nlines", "a\ttab", "e"]),
    ],
)
def test_quotes_in_tab_separated_cells(folder, cells, expected):
    (folder / "cases.tsv").write_text(
        "recommendation\tdescription\n" + "".join(f"fix\t{c}\n" for c in cells)
    )
    assert [case.description for case in cases_in(folder)] == (expected or cells)


def test_another_column_is_reported_and_a_near_miss_refused(folder):
    (folder / "cases.csv").write_bytes(SAVED["other columns"])
    findings = {finding.kind: finding.ids for finding in review(KnowledgeBase.read(folder))}
    assert findings["ignored_columns"] == [["ticket_id"], ["Assigned to"]]
    for slip, meant in (("on_campos", "on_campus"), ("vnp", "vpn"), ("descripton", "description")):
        (folder / "cases.csv").write_text(f"recommendation,{slip}\nfix,yes\n")
        with pytest.raises(InputError, match=f"Did you mean '{meant}'"):
            cases_in(folder)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_hash_before_a_digit_is_text(folder, ending):
    lines = [
        "#1 is a comment, as is the next: é😀",
        "recommendations: #2 of them",
        "  a:",
        "    title: Use printer #2 or #3 # like this",
        "    text: #4 is on the left",
        '    examples: [tray #1, "tray #2"] #5',
        "  b:",
        "    title: 'Quoted' #6",
        "    examples:",
        "    - #7 jams",
        '    - the "big" #8',
    ]
    (folder / "recommendations.yml").write_bytes(ending.join(lines).encode())
    a, b = KnowledgeBase.read(folder).recommendations.values()
    assert (a.title, a.text, a.examples) == (
        "Use printer #2 or #3",
        "#4 is on the left",
        ("tray #1", "tray #2"),
    )
    assert (b.title, b.examples) == ("Quoted", ("#7 jams", 'the "big" #8'))
