"""A ticket's life through the real server: in Slack, in Teams, and by the signed call."""

import contextlib
import json
import re
from types import SimpleNamespace

import pytest

from afp_server.client import RestConversation
from tests import services
from tests.channels.stand_ins import slack, teams
from tests.channels.stand_ins.service import make_project
from tests.handoff.signed import SECRET, signed_call
from tests.services import eventually


@pytest.fixture(scope="module")
def site(serve, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tickets")
    with (
        contextlib.closing(slack.Slack()) as workspace,
        contextlib.closing(teams.Microsoft(folder)) as microsoft,
        services.webhook() as receiver,
    ):
        env = workspace.environment | microsoft.environment
        env |= {"AFP_HANDOFF_WEBHOOK": receiver.url, "AFP_HANDOFF_SECRET": SECRET}
        bot = serve("--rest", *make_project(folder), cwd=folder, env=env)
        yield SimpleNamespace(bot=bot, slack=workspace, microsoft=microsoft, receiver=receiver)
        assert workspace.faults + microsoft.faults == []


def reference_in(text):
    return re.search(r"HD-\w+", text)[0]


def delivered(site, reference):
    def tickets():
        return [
            t for _, b in site.receiver.received if (t := json.loads(b))["reference"] == reference
        ]

    return eventually(tickets)[0]


def test_a_slack_thread_gets_the_reply_and_the_ticket_the_address(site, client):
    room, thread = slack.Room(site.slack, client, site.bot), slack.new_ts()
    room.say(f"<@{slack.BOT}> I can't log in", ts=thread)
    reference = reference_in(slack.shown(room.say("/human", thread_ts=thread)))
    assert delivered(site, reference)["contact"] == "Slack user U1 in workspace T1, u1@example.edu"
    text = "<!here> See https://help.example.edu/a"
    for _ in range(2):
        signed_call(client, site.bot, reference=reference, id="1", reply=text, author="Agent One")
    news = room.next()
    assert (news["thread_ts"], slack.links(news)) == (thread, ["https://help.example.edu/a"])
    assert "Agent One" in slack.shown(news) and text in slack.shown(news)
    assert "added that" in slack.shown(room.say("no", thread_ts=thread))


def test_a_teams_chat_gets_the_resolution_and_can_reopen_it(site, client):
    chat = teams.Chat(site.microsoft, client, site.bot, personal=True)
    chat.say("I can't log in")
    reference = reference_in(teams.shown(chat.say("/human")))
    assert delivered(site, reference)["contact"].endswith("object-One), one@example.edu")
    signed_call(
        client, site.bot, reference=reference, id="1", status="resolved", resolution="code 4471"
    )
    assert "resolved" in teams.shown(news := chat.next()) and "4471" not in teams.shown(news)
    assert "opened it again" in teams.shown(chat.click(news, "It isn't solved"))
    assert "✓ It isn't solved" in teams.shown(news)


@pytest.mark.parametrize("scopes", [set(), {"users:read"}])
def test_a_slack_app_without_the_scope_still_delivers(site, client, monkeypatch, scopes):
    monkeypatch.setattr(site.slack, "scopes", scopes)
    room = slack.Room(site.slack, client, site.bot, direct=True)
    room.say("I can't log in")
    reference = reference_in(slack.shown(room.say("/human")))
    assert delivered(site, reference)["contact"] == "Slack user U1 in workspace T1"


def test_a_signed_call_is_checked(site, client):
    chat = RestConversation(site.bot.url, client)
    chat.say("I can't log in")
    good = {"reference": reference_in(chat.say("/human").text), "id": "1", "reply": "Which room?"}
    faults = [
        ({"secret": "another"}, 401),
        ({"age": 3600}, 401),
        ({"reference": "HD-0"}, 404),
        ({"reply": " "}, 400),
        ({"reply": "x" * 20_001}, 400),
        ({"internal": True}, 400),
        ({"status": "resolved", "fix": "unheard_of"}, 400),
    ]
    for fault, status in faults:
        assert signed_call(client, site.bot, **good | fault).status_code == status, fault
    assert "hasn't replied" in chat.say("any news on my ticket?").text
    assert signed_call(client, site.bot, **good).status_code == 200
    assert [chat.say("hello").text.count("Which room?") for _ in range(2)] == [1, 0]


def test_health_counts_a_permanent_failure(site, client):
    # Or an earlier test's ticket could get the redirect.
    eventually(lambda: not client.get(f"{site.bot.url}/health").json()["tickets_waiting"])
    site.receiver.statuses.append(302)
    chat = RestConversation(site.bot.url, client)
    chat.say("I can't log in")
    chat.say("/human")
    eventually(lambda: client.get(f"{site.bot.url}/health").json()["tickets_failed"] == 1)
    assert "haven't been able to pass" in chat.say("any news on my ticket?").text


def test_a_multi_tenant_bot_hands_off_each_tenants_chat_apart(site, client):
    """Last, since its ticket goes on waiting for a description."""
    chat = teams.Chat(site.microsoft, client, site.bot, personal=True, tenant="one")
    assert chat.say("I can't log in")["authority"] == "botframework.com"
    chat.tenant = "another"
    summary = teams.shown(chat.say("/human"))
    assert "helpdesk team" in summary and "log in" not in summary
