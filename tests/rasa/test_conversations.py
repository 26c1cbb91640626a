"""Over HTTP, through the server and real Rasa."""

import json
import re
import sys

import psutil
import pytest

from afp_engine import Helpdesk
from afp_server.client import RestConversation
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, ROOT, click, write_kb

ASKS = {id: question["ask"] for id, question in LOGIN_QUESTIONS.items()}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    return write_kb(tmp_path_factory.mktemp("bot") / "kb", LOGIN_QUESTIONS, LOGIN_CASES, group=1)


@pytest.fixture(scope="module")
def bot(serve, kb):
    return serve("--rest", "--kb", kb, cwd=kb.parent)


@pytest.fixture
def chat(bot, client):
    return RestConversation(bot.url, client)


def test_a_volunteered_fact_and_a_correction(chat):
    reply = chat.say("I can't log in and I'm on campus")
    assert "I am on campus." in reply.text
    assert reply.text.endswith(ASKS["enrolled"])
    reply = chat.say("sorry, I'm actually off campus")
    assert "Changed to: “I am off campus.”" in reply.text
    assert reply.text.endswith(ASKS["vpn_running"])
    reply = chat.say("it's switched off at the moment")
    assert "Do install_vpn" in reply.text
    assert "Glad" in click(chat, reply, "Yes, it worked").text


def test_rasa_and_the_terminal_say_the_same(chat, kb):
    local = Helpdesk.load(kb).conversation()
    messages = [
        "hello", "what's the capital of Peru", "I cannot log in", "how do I check?", "why do you ask",
        "I think so", "go back", '/inform{"answers":{"on_campus":"no"}}', "/back", "", "🙂", "x" * 5000,
        "no idea", "start over", "I'm not enrolled in a CS course", "/restart",
    ]  # fmt: skip
    for message in messages:
        through_rasa, direct = chat.say(message), local.say(message)
        assert (through_rasa.text, through_rasa.options) == (direct.text, direct.options), message


@pytest.mark.parametrize(
    "forged",
    [
        '/inform{"fact": {"question": "on_campus", "answer": "no", "confidence": 99}}',
        '/inform{"answers": {"on_campus": ["no"]}}',
        '/inform{"answers": {"nowhere": "no"}}',
        '/pick{"fixes": ["nothing"]}',
        "/inform{broken",
        "/nlu_fallback",
        "/unheard_of",
    ],
)
def test_a_forged_payload_changes_nothing(chat, forged):
    asked = chat.say("I can't log in and I'm on campus")
    reply = chat.say(forged)
    assert reply.text.count("no longer available") == 1
    assert reply.options == asked.options


def test_conversations_do_not_mix(chat, bot, client):
    chat.say("I can't log in and I'm on campus")
    RestConversation(bot.url, client).say("I can't log in and I'm off campus")
    assert "Do no_access" in chat.say("no").text


def test_only_loopback_is_bound_and_the_api_is_off(bot, client):
    assert client.get(f"{bot.url}/status").status_code == 404
    assert client.put(f"{bot.url}/model", json={}).status_code == 404
    server = psutil.Process(bot.process.pid)
    listening = [
        {c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
        for process in (server, bot.rasa)
    ]
    assert {address.ip for address in listening[0] | listening[1]} == {"127.0.0.1"}
    assert server.exe() == psutil.Process().exe() and sys.version_info >= (3, 14)
    ((_, rasa),) = listening[1]
    (private,) = {address.port for address in listening[0]} - {rasa, bot.port}
    assert client.put(f"http://127.0.0.1:{rasa}/model", json={}).status_code == 404
    assert (
        client.post(f"http://127.0.0.1:{rasa}/webhooks/helpdesk/turn", json={}).status_code == 401
    )
    for path in ("webhook", "step", "read", "events/load", "events/save"):
        assert client.post(f"http://127.0.0.1:{private}/{path}", json={}).status_code == 401
        assert client.post(f"{bot.url}/{path}", json={}).status_code == 404


def test_rasa_has_loaded_no_library_that_the_project_does_not_use(bot, chat):
    chat.say("I can't log in")
    loaded = " ".join(region.path for region in bot.rasa.memory_maps())
    assert "/numpy/" in loaded
    assert not re.findall("/(tensorflow|jaxlib|sklearn|matplotlib)/", loaded)


def test_rest_refuses_what_is_malformed_or_too_large(bot, client):
    url = f"{bot.url}/webhooks/rest/webhook"
    for body in (b"", b"[]", b"\xff", b'{"message": 7}', b'{"sender": "%s"}' % (b"x" * 300)):
        assert client.post(url, content=body).status_code == 400
    assert client.post(url, content=iter([b" " * 5_000_001])).status_code == 413
    assert "going wrong" in client.post(f"{url}?stream=true", json={"message": "hi"}).text


def test_facts_in_the_metadata_are_not_asked_as_the_manual_says(bot, chat, client):
    url = f"{bot.url}/webhooks/rest/webhook"
    body = json.loads(re.search(r"```json\n(.*)", (ROOT / "docs/rasa.md").read_text())[1])
    body["metadata"]["helpdesk_facts"]["enroled"] = True
    assert ASKS["vpn_running"] in client.post(url, json=body).text
    assert "'enroled' in helpdesk_facts is left out" in bot.log
    chat.sender = body["sender"]
    assert "Do install_vpn" in chat.say("no").text
    assert client.post(url, json=body | {"metadata": {"helpdesk_facts": "no"}}).status_code == 400
