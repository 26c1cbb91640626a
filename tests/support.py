"""Small knowledge bases for tests."""

import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import yaml

from afp_cli.main import main
from afp_engine.store import database
from afp_engine.store.settings import StoreSettings

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "data" / "helpdesk"
AFP = [sys.executable, "-m", "afp_cli"]
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


def afp(*arguments, cwd=None, input=None, env=None):
    """In this process, which spares seconds of imports, unless it needs a process of its own."""
    command = [*AFP, *map(str, arguments)]
    if env or arguments[0] in ("serve", "rasa"):
        return subprocess.run(
            command, capture_output=True, text=True, check=False, cwd=cwd, input=input, env=env
        )
    code = 0
    with (
        contextlib.chdir(cwd or "."),
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()) as errors,
        mock.patch.multiple(sys, argv=["afp", *command[len(AFP) :]], stdin=io.StringIO(input)),
    ):
        try:
            main()
        except SystemExit as stop:
            code = stop.code or 0
    return subprocess.CompletedProcess(command, code, out.getvalue(), errors.getvalue())


def store():
    return StoreSettings.read(os.environ)


def connect():
    return database.connect(store())


def write_kb(folder, questions, cases, *, fixes=None, unrecorded="unknown", **settings):
    """`questions` may be a list of yes/no ids. A case is (fix, answers) or a whole record."""
    if not isinstance(questions, dict):
        questions = {id: {} for id in questions}
    questions = {id: {"ask": f"Is {id} the case?", **fields} for id, fields in questions.items()}
    records = [
        case if isinstance(case, dict) else {"recommendation": case[0], "answers": case[1]}
        for case in cases
    ]
    titles = {r["recommendation"]: {"title": f"Do {r['recommendation']}"} for r in records}
    files = {
        "questions.yml": {"unrecorded": unrecorded, "questions": questions},
        "recommendations.yml": {"recommendations": titles | (fixes or {})},
        "settings.yml": settings,
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text(yaml.safe_dump(content, sort_keys=False))
    (folder / "cases.jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in records))
    return folder


def yes_no(ask, yes, no, **more):
    return {"ask": ask, "answers": {"yes": yes, "no": no}, **more}


# The helpdesk of the Active Feature Probing paper's Table 1.
LOGIN_QUESTIONS = {
    "login_problem": yes_no(
        "Are you having trouble logging in?", "I can't log in.", "I can log in."
    ),
    "on_campus": yes_no(
        "Are you on campus?", "I am on campus.", "I am off campus.", help="Halls count as campus."
    ),
    "enrolled": yes_no(
        "Are you enrolled in a CS course?",
        "I am enrolled in a CS course.",
        "I am not enrolled in a CS course.",
    ),
    "network_ok": yes_no(
        "Does your internet connection work?", "My internet works.", "My internet is down."
    ),
    "vpn_running": yes_no("Is the VPN running?", "The VPN is running.", "The VPN is not running."),
}
_AWAY = {"login_problem": "yes", "on_campus": "no", "network_ok": "yes"}
LOGIN_CASES = [
    ("enable_account", {"login_problem": "yes", "on_campus": "yes", "enrolled": "yes"}),
    ("no_access", {"login_problem": "yes", "on_campus": "yes", "enrolled": "no"}),
    ("install_vpn", {**_AWAY, "vpn_running": "no"}),
    ("enable_account", {**_AWAY, "vpn_running": "yes", "enrolled": "yes"}),
]
MAIL_NOTICE = """\
notices:
  mail:
    title: Email is <b>down</b>
    text: See https://status.example.edu/mail for news.
    examples: [I can't send email]
"""


def causes(count, *, fixes=3, each=4, questions=24, noise=0.03, seed=0):
    """(question ids, cases) where each fix has several unrelated patterns of symptoms."""
    patterns = np.random.default_rng(99).random((fixes, each, questions)) < 0.4
    random, ids = np.random.default_rng(seed), [f"s{index}" for index in range(questions)]
    cases = []
    for _ in range(count):
        fix = random.integers(fixes)
        present = patterns[fix, random.integers(each)] ^ (random.random(questions) < noise)
        cases.append((f"fix{fix}", {ids[index]: "yes" for index in np.flatnonzero(present)}))
    return ids, cases


def probabilities(probe):
    return {fix.id: fix.probability for fix in probe.recommendations(10_000)}


def click(chat, reply, title):
    return chat.say(next(option for option in reply.options if option.title == title))


def answer(chat, **answers):
    return chat.say(f"/inform{json.dumps({'answers': answers})}")
