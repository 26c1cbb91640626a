"""What is particular to one service."""

import pytest

from afp_server.workers import Refused
from tests.handoff.connectors.calling import USER, only
from tests.handoff.stand_ins.base import AGENT
from tests.handoff.stand_ins.jira import Jira
from tests.handoff.stand_ins.servicenow import ServiceNow
from tests.handoff.stand_ins.zendesk import GROUP, Zendesk


@only(Zendesk)
@pytest.mark.parametrize("description", ["The printer is jammed", "Now it is described"])
def test_zendesk_makes_one_ticket_of_two_attempts(desk, bot, description):
    assert bot.create() == bot.create(description=description)
    assert len(desk.tickets("HD-1")) == 1


@only(Zendesk)
def test_zendesk_gets_its_group(desk, make_bot):
    make_bot(AFP_ZENDESK_GROUP=str(GROUP)).create()
    assert desk.tickets("HD-1")[0].fields["group_id"] == GROUP
    with pytest.raises(Refused, match="AFP_ZENDESK_GROUP"):
        make_bot(AFP_ZENDESK_GROUP="5").check()


@only(Jira)
def test_jira_is_polled_without_its_lagging_search(desk, bot):
    desk.search_lag = 3600
    bot.create()
    desk.reply("HD-1", "Coming")
    assert (bot.find(), bot.replies()) == (None, ["Coming"])


@only(Jira)
def test_jira_names_what_is_wrong_with_the_request_type(desk, bot, make_bot):
    desk.form = {"summary": True, "location": True}
    with pytest.raises(Refused, match=r"no description field.*requires the field 'Location'"):
        bot.check()
    for name in ("AFP_JIRA_REQUEST_TYPE", "AFP_JIRA_SERVICE_DESK"):
        with pytest.raises(Refused, match=name):
            make_bot(**{name: "99"}).check()


@only(ServiceNow)
def test_servicenow_is_not_misled_by_an_ignored_term(desk, bot):
    desk.ignored |= {"correlation_id", "email"}
    assert bot.find() is None
    remote = bot.create()
    assert (bot.find(), desk.tickets("HD-1")[0].requester) == (remote, USER)
    desk.ignored.add("element_id")
    with pytest.raises(Refused, match="sys_journal_field"):
        bot.poll()


@only(ServiceNow)
def test_servicenow_names_a_hidden_field(desk, bot):
    desk.hidden |= {"value", "correlation_id"}
    with pytest.raises(Refused, match=r"incident\.correlation_id.*sys_journal_field\.value"):
        bot.check()


@only(ServiceNow, Jira)
def test_an_agent_who_follows_the_ticket_still_replies(desk, bot):
    bot.create()
    desk.tickets("HD-1")[0].followers += [AGENT]
    desk.reply("HD-1", "Mine", public=False)
    desk.reply("HD-1", "Coming")
    assert bot.replies() == ["Coming"]
