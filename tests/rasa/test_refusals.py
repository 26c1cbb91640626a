"""What keeps a project from starting, and how its owner is told."""

import os
import socket
import sys

import pytest

from afp_server.project import template
from tests.servers import rasa_python
from tests.support import afp


def test_a_busy_port_is_named(tmp_path):
    template.create(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = afp("serve", "--port", port, cwd=tmp_path)
    assert result.returncode == 2
    assert f"cannot use port {port}" in result.stderr


@pytest.mark.parametrize(
    ("file", "text", "code", "message"),
    [
        ("credentials.yml", "no.such.Channel:\n", 1, "Failed to find input channel class"),
        ("credentials.yml", "rest:\n  secret: 'hunter2\n", 2, "yml:3: this is not valid YAML"),
        ("actions/mine.py", "\nimport rasa\n", 2, "mine.py:2: the actions cannot be loaded"),
    ],
)
def test_a_project_that_cannot_start_is_told_why(tmp_path, file, text, code, message):
    template.create(tmp_path)
    (tmp_path / file).write_text(text)
    result = afp("serve", "--port", 0, cwd=tmp_path)
    assert (result.returncode, message in result.stderr) == (code, True), result.stderr
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr


def test_without_python_3_10_it_says_what_to_install(tmp_path):
    hidden = {"PATH": str(tmp_path), "HOME": str(tmp_path), "UV_PYTHON_DOWNLOADS": "never"}
    result = afp("rasa", "--version", env=hidden | {"AFP_CACHE_DIR": str(tmp_path)})
    assert result.returncode == 1
    assert "Rasa needs Python 3.10, and none could be found" in result.stderr
    result = afp("rasa", "--version", env={**os.environ, "AFP_RASA_PYTHON": sys.executable})
    assert (result.returncode, "not a Python that has Rasa" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        (
            "data/helpdesk/settings.yml",
            "embedding_model: ./no-such-folder",
            "Cannot load the embedding model",
        ),
        ("data/nlu.yml", "nlu: [unclosed", "nlu.yml:1: this is not valid YAML"),
        ("credentials.yml", "afp_rasa.channels.web.WebChanel:", "Did you mean"),
        ("credentials.yml", "afp_rasa.channels.web.WebChannel: {origin: []}", "settings are wrong"),
        (
            "credentials.yml",
            "a: hunter2\na: hunter2\n",
            "credentials.yml:2: this is not valid YAML",
        ),
        ("credentials.yml", "telegram: {access_token: '${UNSET}'}", "UNSET is not set"),
        ("endpoints.yml", "a: [", "endpoints.yml:"),
        ("config.yml", "recipe: default.v1\npipeline: [{name: Nothing}]", "Rasa could not train"),
    ],
)
def test_check_fails_what_serve_could_not_start(tmp_path, file, text, message):
    template.create(tmp_path)
    rasa_python()
    (tmp_path / file).write_text(text)
    result = afp("check", cwd=tmp_path)
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr
    assert "hunter2" not in result.stderr
