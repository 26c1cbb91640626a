"""Each connector reads the team's replies back."""

import time

import pytest

from afp_server.tickets.interface import Gone
from afp_server.workers import Refused, Retry
from tests.handoff.stand_ins.base import ACCOUNT, AGENT, COLLEAGUE, CUSTOMER, Failure
from tests.handoff.stand_ins.jira import Jira
from tests.handoff.stand_ins.servicenow import ServiceNow
from tests.handoff.stand_ins.zendesk import Zendesk


def test_only_agents_public_comments_are_replies(desk, bot):
    bot.create(contact=CUSTOMER.email)
    desk.tickets("HD-1")[0].followers += [COLLEAGUE]
    desk.reply("HD-1", "Which printer?")
    desk.reply("HD-1", "Internal: again this user", public=False)
    desk.reply("HD-1", "Its flag is missing", public=None)
    desk.reply("HD-1", "By mail from the requester", author=CUSTOMER)
    desk.reply("HD-1", "Mine too", author=COLLEAGUE)
    bot.append("The one by the door")
    desk.reply("HD-1", "On my way.\nTen minutes.", author=ACCOUNT)
    replies = bot.poll()["HD-1"].replies
    assert [(reply.author, reply.text) for reply in replies] == [
        (AGENT.name, "Which printer?"),
        (ACCOUNT.name, "On my way.\nTen minutes."),
    ]
    assert len({reply.id for reply in replies}) == 2


def test_the_owner_can_answer_an_anonymous_user_from_the_bots_account(desk, bot):
    bot.create(contact="")
    bot.append("Room 214")
    desk.reply("HD-1", "Coming", author=ACCOUNT)
    assert bot.replies() == ["Coming"]


@pytest.mark.parametrize("form", ["Got it.\n{}", "{}\nGot it."])
def test_a_reply_that_quotes_ours_is_a_reply(desk, bot, form):
    bot.create()
    bot.append("Room 214")
    desk.reply("HD-1", form.format(*desk.tickets("HD-1")[0].comments), author=ACCOUNT)
    (reply,) = bot.replies()
    assert "Got it." in reply


def test_a_formatted_reply_keeps_its_links_and_steps(desk, bot):
    link = "https://help.example.edu/vpn"
    markup = f'<ol><li>Open <a href="{link}">this</a></li><li><p>Press <b>OK</b></p></li></ol>'
    marked = {"type": "text", "text": "this", "marks": [{"type": "link", "attrs": {"href": link}}]}
    steps = [[{"type": "text", "text": "Open "}, marked], [{"type": "text", "text": "Press OK"}]]
    items = [{"type": "listItem", "content": [{"type": "paragraph", "content": s}]} for s in steps]
    document = {"type": "doc", "content": [{"type": "orderedList", "content": items}]}
    rich = {Zendesk: markup, Jira: document, ServiceNow: f"[code]{markup}[/code]"}
    bot.create()
    desk.reply("HD-1", "", rich=rich[type(desk)])
    assert bot.replies() == [f"1. Open this ({link})\n2. Press OK"]


def test_replies_are_read_across_pages(desk, bot):
    desk.page_size = 40
    bot.create()
    for text in (texts := [f"Reply {number}" for number in range(205)]):
        desk.reply("HD-1", text)
    assert bot.replies() == texts


def test_the_resolution_is_reported_but_is_no_reply(desk, bot):
    bot.create()
    desk.resolve("HD-1", "Cleared the rear tray")
    news = bot.poll()["HD-1"]
    assert (news.remote.is_resolved, news.resolution) == (True, "Cleared the rear tray")
    assert news.replies == []
    desk.reopen("HD-1")
    news = bot.poll()["HD-1"]
    assert (news.remote.is_resolved, news.resolution) == (False, "")


def test_unchanged_tickets_cost_one_request_a_batch(desk, bot):
    for number in range(101):
        bot.create(f"HD-{number}", contact="")
    desk.advance(5)
    assert len(bot.poll()) == 101
    desk.requests.clear()
    assert bot.poll() == {}
    assert len(desk.requests) <= 3
    desk.reply("HD-1", "News")
    assert list(bot.poll()) == ["HD-1"]


def test_a_reply_in_the_second_of_the_last_read_is_not_missed(desk, bot):
    moment = time.time()
    desk.now = lambda: moment
    bot.create()
    desk.reply("HD-1", "First")
    assert bot.replies() == ["First"]
    desk.reply("HD-1", "Second")
    assert bot.replies() == ["First", "Second"]


def test_a_deleted_ticket_is_reported_as_gone(desk, bot):
    bot.create("HD-1"), bot.create("HD-2")
    desk.delete("HD-1")
    assert {name: news.remote is None for name, news in bot.poll().items()} == {
        "HD-1": True,
        "HD-2": False,
    }


@pytest.mark.parametrize("permission", ["read", "read comments"])
def test_a_lost_permission_is_not_taken_for_an_answer(desk, bot, permission):
    bot.create()
    bot.append("Room 214")
    desk.denied.add(permission)
    for call in (bot.poll, bot.has, *[bot.find] * (permission == "read")):
        with pytest.raises(Refused, match="lacks permission to read") as raised:
            call()
        assert not isinstance(raised.value, Gone)
    assert bot.news == {}


def test_one_odd_ticket_does_not_stop_the_others(desk, bot):
    for number in range(6):
        bot.create(f"HD-{number}")
    desk.tickets("HD-1")[0].is_malformed = True
    desk.failures.append(Failure("503", desk.READ_COMMENTS))
    with pytest.raises(Retry):
        bot.poll()
    assert len(bot.news) == 4 and all(news.remote for news in bot.news.values())


def test_a_429_ends_a_poll_at_once(desk, bot):
    bot.create("HD-1"), bot.create("HD-2")
    desk.failures.append(Failure("429", desk.READ_COMMENTS, seconds=9))
    with pytest.raises(Retry) as raised:
        bot.poll()
    assert (raised.value.seconds, desk.count(desk.READ_COMMENTS)) == (9, 1)
