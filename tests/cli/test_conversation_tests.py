"""`afp test`, `afp chat --record` and the pytest plugin."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from afp_engine import Helpdesk, InputError
from afp_engine.evaluation.scripts.parsing import find_files, read_scripts
from afp_engine.evaluation.scripts.running import run_script
from afp_engine.messages import ACTS
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, ROOT, afp, write_kb

AT_HOME = "answers: {on_campus: no, network_ok: yes, vpn_running: no}"
ONE_OF_EACH = f"""\
test_cases:
- test_case: finds the VPN
  steps:
  - {AT_HOME}
  - recommends: install_vpn
- test_case: expects <too> much
  steps:
  - user: I can't log in and I'm on campus
  - recommends: install_vpn
"""


@pytest.fixture
def project(tmp_path):
    write_kb(tmp_path / "data/helpdesk", LOGIN_QUESTIONS, LOGIN_CASES, group=1)
    (tmp_path / "tests/conversations").mkdir(parents=True)
    return tmp_path


def write(project, text):
    (path := project / "tests/conversations/mine.yml").write_text(text)
    return path


def with_steps(*steps):
    return "test_cases:\n- test_case: one\n  steps:\n" + "".join(f"  - {step}\n" for step in steps)


def play(project, *steps):
    desk = Helpdesk.load(project / "data/helpdesk")
    (script,) = read_scripts(write(project, with_steps(*steps)), desk.knowledge)
    return run_script(script, desk.conversation(), desk)


ON_CAMPUS = """user: '/inform{"answers": {"on_campus": "yes"}}'"""


@pytest.mark.parametrize(
    ("setup", "holds", "fails"),
    [
        (ON_CAMPUS, "knows: {on_campus: yes, enrolled: unknown}", "knows: {on_campus: no}"),
        (ON_CAMPUS, "knows: {on_campus: true}", "knows: {on_campus: unknown}"),
        (ON_CAMPUS, "asks: enrolled", "asks: vpn_running"),
        (ON_CAMPUS, "never_asks: [on_campus, vpn_running]", "never_asks: [on_campus, enrolled]"),
        (ON_CAMPUS, "max_questions: 1", "max_questions: 0"),
        (
            ON_CAMPUS,
            "bot: 'Noted: “I am on campus.” Are you enrolled in a CS course?'",
            "bot: Are you enrolled in a CS course?",
        ),
        (ON_CAMPUS, "bot_contains: [Noted, CS course]", "bot_contains: [Noted, VPN]"),
        (ON_CAMPUS, "hands_off: no", "hands_off: yes"),
        (ON_CAMPUS, "clicks: i don't know", "clicks: Maybe"),
        ("user: /human", "hands_off: true", "hands_off: false"),
        (AT_HOME, "recommends: install_vpn", "recommends: no_access"),
        ("answers: {}", "recommends: enable_account", "recommends: install_vpn"),
    ],
)
def test_each_step_can_pass_and_can_fail(project, setup, holds, fails):
    assert play(project, setup, holds, "max_questions: 9").failure is None
    assert play(project, setup, fails, "max_questions: 9").failure.line == 5


def test_never_asks_covers_later_steps_too(project):
    assert play(project, "never_asks: vpn_running", AT_HOME).failure.actual == "asked vpn_running"


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        (with_steps("user: hi", "recomends: no_access"), 5, "Did you mean 'recommends'?"),
        (with_steps("user: hi", "recommends: no_acess"), 5, "Did you mean 'no_access'?"),
        (with_steps("user: hi", "knows: {campus: no}"), 5, "Did you mean 'on_campus'?"),
        (with_steps("answers: {on_campus: perhaps}", "asks: enrolled"), 4, "no answer 'perhaps'"),
        (with_steps("user: hi", "never_asks: [enroled]"), 5, "Did you mean 'enrolled'?"),
        (with_steps("user: hi", "knows: {}"), 5, "would check nothing"),
        (with_steps("user: hi", "bot_contains: ['']"), 5, "would check nothing"),
        (with_steps("user: hi", AT_HOME), 2, "asserts nothing"),
        (with_steps("max_questions: 3"), 4, "before the user has said anything"),
        (with_steps("user: hi\n    asks: enrolled"), 4, "2 keys"),
        (ONE_OF_EACH.replace("expects <too> much", "finds the VPN"), 6, "same name"),
        (ONE_OF_EACH.replace("test_cases", "testcases"), 1, "Did you mean 'test_cases'?"),
    ],
)
def test_a_mistake_in_a_test_is_an_error(project, text, line, expected):
    with pytest.raises(InputError) as caught:
        read_scripts(write(project, text), Helpdesk.load(project / "data/helpdesk").knowledge)
    assert caught.value.line == line
    assert expected in str(caught.value)


def test_a_failure_shows_all_that_is_needed_to_mend_it(project):
    write(project, ONE_OF_EACH)
    result = afp("test", "--junit", "out/results.xml", "--coverage", cwd=project)
    assert result.returncode == 1
    for part in [
        "tests/conversations/mine.yml:9: expects <too> much",
        "user: I can't log in and I'm on campus",
        "expected: recommends install_vpn",
        "actual:   asks enrolled",
        "on_campus = yes",
        "fixes: ",
        "1 of 3 recommendations. Not these:\n  enable_account\n  no_access",
        "1 passed, 1 failed",
    ]:
        assert part in result.stdout
    cases = ElementTree.parse(project / "out/results.xml").findall(".//testcase")
    assert [(c.get("name"), len(c)) for c in cases] == [
        ("finds the VPN", 0),
        ("expects <too> much", 1),
    ]


def test_selecting_no_test_is_an_error(project):
    assert afp("test", cwd=project).returncode == 2
    write(project, ONE_OF_EACH)
    assert afp("test", "-k", "nothing like it", cwd=project).returncode == 2
    result = afp("test", "-k", "vpn", "--json", cwd=project)
    assert (result.returncode, json.loads(result.stdout)["passed"]) == (0, 1)


def test_generated_tests_pass_and_notice_a_broken_edit(project):
    assert afp("test", "--generate", cwd=project).returncode == 0
    result = json.loads(afp("test", "--json", "--coverage", cwd=project).stdout)
    assert (result["passed"], result["failed"], result["unreached"]["recommendations"]) == (
        3,
        0,
        [],
    )
    assert afp("test", "--generate", cwd=project).returncode == 2
    cases = project / "data/helpdesk/cases.jsonl"
    cases.write_text(cases.read_text().replace('"install_vpn"', '"no_access"'))
    assert afp("test", cwd=project).returncode == 1


def test_a_recorded_chat_is_added_to_the_file_and_passes(project):
    path = write(
        project,
        "# Mine.\ntest_cases:\n  - test_case: mine\n    steps:\n      - user: /human\n      - hands_off: yes",
    )
    chat = "hello\nI can't log in: I'm on campus #2\n\n2\nnull\n~\n"
    for _ in range(2):
        assert afp("chat", "--record", path, input=chat, cwd=project).returncode == 0
    assert path.read_text().startswith("# Mine.\n")
    assert "- clicks: No\n" in path.read_text()
    assert "3 passed, 0 failed" in afp("test", cwd=project).stdout


def test_pytest_collects_the_same_files_and_offers_a_conversation(project):
    write(project, ONE_OF_EACH)
    (project / "tests/test_mine.py").write_text(
        "def test_it(conversation):\n    assert conversation.say('/human').kind == 'handoff'\n"
    )
    result = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=project, capture_output=True, text=True, check=False
    )
    assert "1 failed, 2 passed" in result.stdout
    assert "mine.yml:9: expects <too> much" in result.stdout


def test_the_examples_cover_every_act_and_fix(example, monkeypatch):
    scripts = [
        s
        for file in find_files([ROOT / "tests/conversations"])
        for s in read_scripts(file, example.knowledge)
    ]
    acts, fixes, step = set(), set(), example.dialogue.step

    def noting(state, reading, *more, **named):
        acts.add(reading.act)
        return step(state, reading, *more, **named)

    monkeypatch.setattr(example.dialogue, "step", noting)
    for script in scripts:
        outcome = run_script(script, example.conversation(), example)
        fixes |= {turn.reply.recommendation for turn in outcome.transcript}
    assert len(scripts) >= 40
    assert acts == set(ACTS)
    assert fixes >= example.knowledge.recommendations.keys()
