"""Starting, stopping and restarting."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from afp_server.client import RestConversation
from afp_server.listeners import claim_port
from tests.servers import is_alive
from tests.services import eventually, is_listening
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, afp, write_kb

# A channel of the project's own, which keeps Rasa from starting while a file exists.
GATE = """
import os, time
from rasa.core.channels.rest import RestInput as Gate

while os.path.exists("closed"):
    time.sleep(0.1)
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my bot"
    assert afp("init", folder).returncode == 0
    write_kb(folder / "data" / "login", LOGIN_QUESTIONS, LOGIN_CASES, group=1)
    return folder


def test_messages_wait_for_a_rasa_that_starts_or_restarts(serve, project, client):
    def health():
        response = client.get(f"{url}/health")
        return response.status_code, response.json()["rasa"]

    def say_while_rasa_is_held(text):
        with ThreadPoolExecutor() as pool:
            try:
                reply = pool.submit(chat.say, text)
                assert "widget.js" in client.get(url).text
                assert client.post(f"{url}/webhooks/web/conversation", json={}).json()["greeting"]
                assert health() == (503, "failing")
                assert not reply.done()
            finally:
                (project / "closed").unlink()
        assert health() == (200, "ok")
        return reply.result().text

    (project / "gate.py").write_text(GATE)
    with (project / "credentials.yml").open("a") as file:
        file.write("gate.Gate:\n")
    (project / "closed").touch()
    url = f"http://127.0.0.1:{(port := claim_port())}"
    bot = serve("--rest", "--kb", "data/login", cwd=project, port=port, wait=False)
    # The port is also opened for a moment at first, to see that it is free.
    eventually(lambda: is_listening(port) and bot.rasa and is_listening(port), 600)
    chat = RestConversation(url, client)
    assert say_while_rasa_is_held("I can't log in, I'm off campus").endswith("Is the VPN running?")
    bot.wait_until_ready()

    (project / "closed").touch()
    (first := bot.rasa).kill()
    eventually(lambda: "Starting it again" in bot.log)
    assert "Do install_vpn" in say_while_rasa_is_held("no")

    # Nor does Rasa outlive a server that is killed.
    second = bot.rasa
    assert second.pid != first.pid
    bot.process.kill()
    eventually(lambda: not is_alive(second))


def test_a_signal_stops_everything_and_a_restart_serves_what_last_worked(serve, project, client):
    bot, kb = serve("--kb", "data/login", cwd=project), project / "data" / "login"
    rest = client.post(f"{bot.url}/webhooks/rest/webhook", json={"message": "hi"})
    assert rest.status_code == 404, "REST is shut unless it is asked for"
    rasa = bot.rasa
    bot.process.send_signal(signal.SIGTERM)
    assert bot.process.wait(30) == 0
    assert not is_alive(rasa)
    assert [line for line in bot.log.splitlines() if not line.endswith("…")] == []

    files = {path: path.read_text() for path in (kb / "questions.yml", project / "data/nlu.yml")}
    (kb / "questions.yml").write_text(files[kb / "questions.yml"].replace("ask:", "aks:"))
    (project / "data/nlu.yml").write_text("nlu: [unclosed")

    bot = serve("--rest", "--kb", "data/login", cwd=project)
    assert "Serving the last good knowledge base: data/login/questions.yml:" in bot.log
    health = client.get(f"{bot.url}/health").raise_for_status().json()
    assert health["knowledge_base"] == health["rasa_files"] == "last edit rejected"
    assert (
        RestConversation(bot.url, client)
        .say("I can't log in, I'm off campus")
        .text.endswith("Is the VPN running?")
    )
    for path, text in files.items():
        path.write_text(text)
    eventually(lambda: client.get(f"{bot.url}/health").json()["knowledge_base"] == "ok")
    # Another folder has never worked, so there is nothing to fall back on.
    assert afp("serve", "--port", 0, "--kb", "data/typo", cwd=project).returncode == 2
