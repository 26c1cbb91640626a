"""Each connector's settings, login and permissions."""

import asyncio
import contextlib
import time

import pytest

from afp_engine import InputError
from afp_server.settings import connectors
from afp_server.workers import Refused
from tests.handoff.connectors.calling import only
from tests.handoff.stand_ins.base import SECRET
from tests.handoff.stand_ins.jira import Jira
from tests.handoff.stand_ins.servicenow import ServiceNow
from tests.handoff.stand_ins.zendesk import Zendesk


@only(Zendesk, ServiceNow)
def test_a_token_is_got_once_and_again_when_it_is_rejected(desk, bot):
    async def burst():
        await asyncio.gather(*(bot.connector.create(bot.entry(f"HD-{n}")) for n in range(5)))

    bot.run(burst())
    assert desk.tokens_issued == 1
    desk.expire_tokens()
    bot.create("HD-9")
    assert (desk.tokens_issued, len(desk.tickets("HD-9"))) == (2, 1)


@only(Zendesk, ServiceNow)
def test_a_token_is_renewed_before_it_expires(desk, bot):
    desk.token_seconds = 0.5
    bot.create("HD-1", contact="")
    time.sleep(0.5)
    desk.token_seconds = 1800
    bot.create("HD-2", contact="")
    assert (desk.tokens_issued, desk.count(desk.WRITE_TICKET)) == (2, 2)


@only(Zendesk, ServiceNow)
def test_a_password_or_an_api_token_works_too(desk, make_bot):
    with contextlib.closing(type(desk)(oauth=False)) as other:
        make_bot(environment=other.environment).create()
        assert (len(other.tickets("HD-1")), other.tokens_issued, other.faults) == (1, 0, [])
        name = next(name for name, value in other.environment.items() if value == SECRET)
        with pytest.raises(Refused, match=name):
            make_bot(environment=other.environment, **{name: "wrong"}).check()


def test_a_wrong_secret_is_named_but_not_shown(desk, bot, make_bot):
    bot.create()
    name = next(name for name, value in desk.environment.items() if value == SECRET)
    (wrong := make_bot(**{name: "mistyped-value"})).entries = bot.entries
    for call in (wrong.check, wrong.poll, wrong.find, wrong.has, lambda: wrong.create("HD-2")):
        with pytest.raises(Refused, match=name) as raised:
            call()
        assert "mistyped" not in str(raised.value)


def test_a_check_files_nothing(desk, bot):
    desk.add_solved("Jam", "It is jammed", "", "Cleared it")
    before = [(ticket.id, ticket.changes) for ticket in desk.existing()]
    bot.check()
    assert [(ticket.id, ticket.changes) for ticket in desk.existing()] == before


@pytest.mark.parametrize(
    ("permission", "words"),
    [
        ("create", "permission to create"),
        ("comment", "permission to .*comment"),
        ("read", "permission to read"),
        ("read comments", "permission to read .*comments"),
        ("search", "permission to .*search"),
    ],
)
def test_a_check_names_the_missing_permission(desk, bot, permission, words):
    desk.add_solved("Jam", "It is jammed", "", "Cleared it", replies=["Which one?"])
    desk.denied.add(permission)
    with pytest.raises(Refused, match=words):
        bot.check()


@pytest.mark.parametrize(
    ("desk", "permission", "words"),
    [
        (Zendesk, "edit", "edit ticket properties"),
        (Jira, "edit", "Edit Issues"),
        (Jira, "change reporter", "Modify Reporter"),
        (Jira, "reopen", "Transition Issues"),
        (Jira, "find users", "Browse users"),
        (Jira, "agent", "not an agent"),
        (ServiceNow, "find users", "sys_user"),
    ],
    indirect=["desk"],
)
def test_a_lesser_permission_is_named_and_loses_no_ticket(desk, bot, permission, words):
    desk.denied.add(permission)
    with pytest.raises(Refused, match=words):
        bot.check()
    bot.create(is_urgent=True)
    desk.resolve("HD-1")
    bot.append("other@example.com", "contact"), bot.append("Again", id="u-2")
    assert len(desk.tickets("HD-1")[0].additions) == 2


def test_a_refused_write_names_the_permission(desk, bot):
    bot.create()
    desk.denied |= {"create", "comment"}
    with pytest.raises(Refused, match="lacks permission to create"):
        bot.create("HD-2")
    with pytest.raises(Refused, match="lacks permission to comment"):
        bot.append("Room 214")


ZENDESK = {
    "AFP_ZENDESK_URL": "https://desk.example.edu/api/v2/",
    "AFP_ZENDESK_CLIENT_ID": "bot",
    "AFP_ZENDESK_CLIENT_SECRET": SECRET,
}


def test_settings_keep_the_site_and_hide_the_secret():
    assert connectors.read({}) == []
    (settings,) = connectors.read(ZENDESK)
    assert settings.url == "https://desk.example.edu" and SECRET not in repr(settings)


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"AFP_ZENDESK_CLIENT_SECRET": ""}, "but not AFP_ZENDESK_CLIENT_SECRET"),
        ({"AFP_ZENDESK_URL": "http://desk.example.edu"}, "unencrypted"),
        ({"AFP_ZENDESK_URL": "http://127.0.0.1.example.edu"}, "unencrypted"),
        ({"AFP_ZENDESK_URL": "https://bot:pw@desk.example.edu"}, "more than the site"),
        ({"AFP_ZENDESK_URL": "desk"}, "not an address"),
        ({"AFP_ZENDESK_GROUP": "IT"}, "not a number"),
        ({"AFP_JIRA_TOKEN": "x"}, "but not AFP_JIRA_URL"),
        ({"AFP_SERVICENOW_CLIENT_ID": "x"}, "AFP_SERVICENOW_CLIENT_SECRET"),
    ],
)
def test_a_wrong_setting_is_explained(variables, words):
    with pytest.raises(InputError, match=words):
        connectors.read(ZENDESK | variables)
