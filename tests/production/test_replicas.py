"""Two replicas on real PostgreSQL, with a real mail server."""

import contextlib
import json
import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import jwt
import pytest
import sqlalchemy as sa

from tests import services
from tests.services import eventually
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, afp, write_kb


@pytest.fixture(scope="module")
def site(serve, tmp_path_factory):
    kb = write_kb(tmp_path_factory.mktemp("bot") / "kb", LOGIN_QUESTIONS, LOGIN_CASES, group=1)
    with contextlib.closing(services.Postgres()) as postgres:
        mail = services.MailServer()
        env = {
            "AFP_DATABASE_URL": postgres.url,
            "AFP_HANDOFF_EMAIL": "desk@example.edu",
            "AFP_SMTP_URL": f"smtp://127.0.0.1:{mail.port}",
        }

        def start(_):
            return serve("--kb", kb, cwd=tmp_path_factory.mktemp("replica"), env=env)

        # Together, as an orchestrator would: both find an empty database.
        with ThreadPoolExecutor(2) as pool:
            replicas = list(pool.map(start, range(2)))
        yield SimpleNamespace(replicas=replicas, mail=mail, postgres=postgres, env=env)
        for replica in replicas:
            replica.close()


class Visitor:
    def __init__(self, site, client):
        self._site, self._client, self._sent = site, client, 0
        self.token = self.post(0, "conversation").json()["token"]

    def post(self, replica, route, **body):
        return self._client.post(
            f"{self._site.replicas[replica].url}/webhooks/web/{route}", json=body
        )

    def send(self, replica, text, id=None):
        self._sent += 1
        return self.post(
            replica, "message", token=self.token, id=id or f"message-{self._sent}", text=text
        )

    def say(self, replica, text, id=None):
        return self.send(replica, text, id).raise_for_status().json()["text"]

    def said(self):
        return [
            turn["said"] for turn in self.post(1, "conversation", token=self.token).json()["turns"]
        ]


@pytest.fixture
def visitor(site, client):
    return Visitor(site, client)


def test_two_replicas_share_a_conversation_and_record_it_once(site, visitor):
    assert visitor.say(0, "I can't log in and I'm off campus").endswith("Is the VPN running?")
    assert "Do install_vpn" in visitor.say(1, "no")
    assert all("Glad" in visitor.say(replica, "yes", "sent-twice") for replica in (0, 1))
    engine = sa.create_engine(
        site.postgres.url.replace(":", "+psycopg:", 1), poolclass=sa.pool.NullPool
    )
    with engine.connect() as connection:
        query = sa.text("SELECT result, fix, turns FROM afp_outcomes WHERE sender = :sender")
        sender = jwt.decode(visitor.token, options={"verify_signature": False})["sub"]
        assert connection.execute(query, {"sender": sender}).all() == [("solved", "install_vpn", 3)]


def test_messages_that_race_to_both_are_each_handled_once(visitor):
    sends = [
        (replica, f"hello {number}", f"racing-{number}")
        for number in range(6)
        for replica in (0, 1)
    ]
    with ThreadPoolExecutor(len(sends)) as pool:
        list(pool.map(lambda send: visitor.say(*send), sends))
    assert sorted(visitor.said()) == [f"hello {number}" for number in range(6)]


def test_a_ticket_survives_an_outage_and_is_filed_once(site, visitor, monkeypatch):
    for name, value in site.env.items():
        monkeypatch.setenv(name, value)

    def tickets():
        return json.loads(afp("tickets", "--json").stdout)

    visitor.say(0, "I can't log in and I'm off campus")
    assert "reach you?" in visitor.say(1, "get me a person")
    reference = re.search(r"HD-\w+", visitor.say(0, "me@example.edu"))[0]
    assert eventually(lambda: [t for t in tickets() if t["error"]])[0]["delivered"] is None
    with site.mail:
        eventually(lambda: tickets()[0]["delivered"])
        assert reference in visitor.say(1, "get me a person")
    ((_, message),) = site.mail.received
    assert (len(tickets()), message["Reply-To"]) == (1, "me@example.edu")
    assert reference in message["Subject"]
    assert "bot: Noted:" in message.get_content()


def test_a_database_outage_is_reported_and_loses_nothing(site, visitor, client):
    health = f"{site.replicas[0].url}/health"
    visitor.say(0, "I can't log in and I'm off campus")
    assert client.get(health).json()["status"] == "ok"
    site.postgres.stop()
    try:
        assert visitor.send(0, "no", "retried-1").status_code == 503
        assert (client.get(health).status_code, client.get(health).json()["database"]) == (
            503,
            "failing",
        )
    finally:
        site.postgres.start()
    assert "Do install_vpn" in visitor.say(0, "no", "retried-1")


def test_kill_9_of_one_loses_no_acknowledged_answer(site, visitor):
    """Last, since it leaves one replica. test_crashes.py starts a killed server again."""
    visitor.say(0, "I can't log in and I'm off campus")
    site.replicas[0].process.kill()
    assert "Do install_vpn" in visitor.say(1, "no")
