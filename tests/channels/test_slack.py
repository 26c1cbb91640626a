"""Slack, from a stand-in workspace through real Rasa and back."""

import contextlib
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from afp_server.channels.chat_apps import relay
from afp_server.privacy import handles
from tests.channels import article
from tests.channels.stand_ins.service import LINK, MODELS, STEPS, make_project, parts, whole_reply
from tests.channels.stand_ins.slack import (
    BOT,
    SECRET,
    TOKEN,
    Room,
    Slack,
    buttons,
    links,
    new_ts,
    shown,
    signed,
)
from tests.services import eventually

PROBLEM = "I can't log in"
MENTION = f"<@{BOT}> {PROBLEM}"


@pytest.fixture(scope="module")
def slack():
    with contextlib.closing(Slack()) as slack:
        yield slack


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("slack")


@pytest.fixture(scope="module")
def start(serve, slack, folder):
    arguments = make_project(folder)
    return lambda: serve(*arguments, "--rest", cwd=folder, env=slack.environment)


@pytest.fixture(scope="module")
def bot(start):
    return start()


@pytest.fixture(autouse=True)
def nothing_breaks_a_rule_or_leaks(slack, bot):
    yield
    faults, slack.faults = slack.faults, []
    assert not faults
    assert not [private for private in (TOKEN, SECRET, PROBLEM) if private in bot.log]


@pytest.fixture
def direct(slack, client, bot):
    return Room(slack, client, bot, direct=True)


@pytest.fixture
def channel(slack, client, bot):
    return Room(slack, client, bot)


def summary(room, user="U1", **fields):
    """The hand-off. As it must be the next message, it also shows that nothing else was said."""
    text = shown(room.say("/human", user, **fields))
    assert "helpdesk team" in text
    return text


def test_slack_can_verify_the_address_and_teams_has_none(direct, client, bot):
    body = json.dumps({"type": "url_verification", "challenge": "abc"}).encode()
    assert direct.post(body).json() == {"challenge": "abc"}
    assert client.post(f"{bot.url}/webhooks/teams/webhook", json={}).status_code == 404
    assert "teams" not in bot.log.lower()


def test_a_whole_dialogue_in_a_direct_message(direct):
    enrolled = direct.say(PROBLEM)
    assert "enrolled" in shown(enrolled)
    assert "on campus" in shown(direct.click(enrolled, "No"))
    assert not buttons(enrolled)
    assert shown(enrolled).endswith("CS course?\n✓ No")
    fix = direct.say("yes")
    assert "Do no_access" in shown(fix)
    assert "Glad" in shown(direct.click(fix, "Yes, it worked"))
    assert [message.get("thread_ts") for message in direct.messages] == [None] * 4


def test_a_notice_is_shown_with_its_link(direct):
    told = direct.say("I can't send email")
    assert "Email is <b>down</b>" in shown(told)
    assert links(told) == ["https://status.example.edu/mail"]
    assert "no need to report it" in shown(direct.click(told, "Yes"))


def test_without_leave_to_upload_a_picture_is_described(direct, slack, monkeypatch):
    monkeypatch.setattr(slack, "scopes", slack.scopes - {"files:write"})
    messages = whole_reply(direct, article.pick("replace"), buttons)
    assert "[The result]" in shown(messages[0]) and not slack.files
    assert list(parts(messages, "rich_text_preformatted"))


def test_an_article_keeps_its_form_and_its_pictures_are_uploaded_once(direct, slack, folder):
    messages = whole_reply(direct, article.pick("replace"), buttons)
    lists = [
        (part["style"], part["indent"], part.get("offset"), len(part["elements"]))
        for part in parts(messages, "rich_text_list")
    ]
    assert lists == [("ordered", 0, 2, 1), ("ordered", 0, 3, 1), ("bullet", 1, None, 2)]
    assert {"type": "text", "text": "Mail", "style": {"bold": True}} in parts(messages, "text")
    (code,), (table,) = parts(messages, "rich_text_preformatted"), parts(messages, "table")
    assert code["elements"] == [{"type": "text", "text": article.COMMAND}]
    assert [cell["text"] for cell in table["rows"][2]] == ["0x2", " "]
    (image,) = parts(messages, "image")
    picture = folder / "kb/articles/mail/media/the result.png"
    assert slack.files == {image["slack_file"]["id"]: picture.read_bytes()}
    text = "\n".join(map(shown, messages))
    assert "Select [the gear] and run:" in text and "[On the web]" in text and "alert" not in text
    assert {link for message in messages for link in links(message)} == {
        "https://help.example.edu/guide",
        article.REMOTE,
    }
    assert "Glad" in shown(direct.click(messages[-1], "Yes, it worked"))
    assert shown(messages[-1]).endswith("✓ Yes, it worked")
    assert list(parts(whole_reply(direct, article.pick("replace"), buttons), "image")) == [image]


def test_two_people_in_one_thread_have_a_conversation_each(channel):
    root = new_ts()
    first = channel.say(MENTION, "U1", ts=root)
    channel.write("same here", "U2", thread_ts=root)
    second = channel.say(MENTION, "U2", thread_ts=root)
    channel.click(second, "Yes", "U2")
    channel.write("<@U2> did you try it?", "U1", thread_ts=root)
    channel.say("no", "U1", thread_ts=root)
    assert "I am not enrolled" in summary(channel, "U1", thread_ts=root)
    assert "I am enrolled" in summary(channel, "U2", thread_ts=root)
    assert buttons(first)
    assert [message["thread_ts"] for message in channel.messages] == [root] * 6


def test_one_persons_threads_are_apart(channel, direct):
    channel.say(MENTION)
    assert "log in" not in shown(channel.say(f"<@{BOT}> /human"))
    asked = direct.say(PROBLEM)
    assert "log in" not in summary(direct, thread_ts=asked["ts"])


def test_a_bare_mention_opens_a_thread(channel):
    welcome = channel.say(f"<@{BOT}>")
    assert "Tell me what's going wrong" in shown(welcome)
    assert "enrolled" in shown(channel.say(PROBLEM, thread_ts=welcome["thread_ts"]))


def test_an_old_button_corrects_its_own_question(direct):
    enrolled = direct.say(PROBLEM)
    direct.say("no")
    assert "Changed to: “I am enrolled" in shown(direct.click(enrolled, "Yes"))
    assert "campus" not in summary(direct)


def test_a_bystanders_click_changes_nothing(channel, slack):
    asked = channel.say(MENTION)
    assert channel.post(channel.interaction(asked, "Yes", "U2")).status_code == 200
    (notice,) = eventually(lambda: slack.ephemeral)
    assert (notice["user"], notice["thread_ts"]) == ("U2", asked["thread_ts"])
    assert "enrolled" not in summary(channel, thread_ts=asked["thread_ts"])
    assert "Yes" in buttons(asked)


def test_forged_and_expired_requests_are_refused(direct):
    body = direct.event(PROBLEM)
    for headers in [
        {},
        signed(body, secret="a guess"),
        signed(direct.event("another message")),
        signed(body, age=400),
        signed(body, age=-400),
        signed(body) | {"X-Slack-Request-Timestamp": "soon"},
        signed(body) | {"X-Slack-Request-Timestamp": "9" * 400},
        signed(body) | {"X-Slack-Signature": "v0=é".encode()},
    ]:
        assert direct.post(body, headers).status_code == 401
    assert "log in" not in summary(direct)


def test_malformed_requests_are_refused(direct):
    for body in [b"{", b"payload=%5B%5D", b'{"type": "block_actions"}', direct.event(7)]:
        assert direct.post(body).status_code == 400
    assert direct.post(b'{"type": "app_rate_limited"}').status_code == 200


def test_retries_and_replays_are_answered_once(direct):
    body = direct.event(PROBLEM)
    with ThreadPoolExecutor(3) as pool:
        assert {r.status_code for r in pool.map(direct.post, [body] * 3)} == {200}
    click = direct.interaction(direct.next(), "No")
    direct.post(click)
    direct.next()
    direct.post(click)
    direct.post(body, signed(body) | {"X-Slack-Retry-Num": "1"})
    assert "not enrolled" in summary(direct)


def test_a_double_click_counts_once(direct, slack):
    asked = direct.say(PROBLEM)
    clicks = [direct.interaction(asked, "No") for _ in range(2)]
    # Holds the first click's answer back until the second has arrived.
    with slack.lock:
        for click in clicks:
            direct.post(click)
    direct.next()
    assert "not enrolled" in summary(direct)


def test_bots_edits_and_chatter_are_ignored(direct, channel):
    direct.write(PROBLEM, bot_id="B1")
    direct.write(PROBLEM, BOT)
    direct.write(PROBLEM, subtype="message_changed")
    assert "log in" not in summary(direct)
    channel.write(PROBLEM)
    channel.post(channel.event(MENTION, type="app_mention", edited={"ts": new_ts()}))
    assert "helpdesk team" in shown(channel.say(f"<@{BOT}> /human"))
    assert len(direct.messages) == len(channel.messages) == 1


def test_a_users_words_come_back_as_they_were_typed(direct):
    direct.say(f"{PROBLEM} &lt;!channel&gt; &lt;@U2&gt; *R&amp;D* <https://evil.example/x>")
    handoff = direct.say("/human")
    assert f"{PROBLEM} <!channel> <@U2> *R&D* https://evil.example/x" in shown(handoff)
    assert "&lt;!channel&gt;" in handoff["text"]
    assert not links(handoff)


def test_a_long_fix_arrives_whole_with_its_link(direct):
    direct.write('/pick{"fixes":["install_vpn"]}')
    eventually(lambda: any(map(buttons, direct.messages)))
    assert "\n".join(STEPS) in "\n".join(map(shown, direct.messages))
    assert [link for message in direct.messages for link in links(message)] == [LINK]


def test_fifty_long_choices_can_all_be_read_and_clicked(direct):
    direct.say('/inform{"answers":{"login_problem":"no"}}')
    direct.write('/pick{"question":"model"}')
    eventually(lambda: [m for m in direct.messages[1:] if "I don't know" in buttons(m)])
    asked, direct.read = direct.messages[1:], len(direct.messages)
    assert len({label for message in asked for label in buttons(message)}) == 52
    assert all(model in "\n".join(map(shown, asked)) for model in MODELS)
    ((last, label),) = [(m, label) for m in asked for label in buttons(m) if "last model" in label]
    direct.click(last, label)
    assert "The last model" in summary(direct)


def test_a_rate_limit_is_waited_out_and_order_is_kept(direct, slack):
    slack.refusals.append((429, {"ok": False, "error": "ratelimited"}, {"Retry-After": 1}))
    direct.write(PROBLEM)
    direct.write("no")
    first, second = direct.next(), direct.next()
    assert first["at"] >= slack.refused_at[-1] + 1
    assert "enrolled" in shown(first) and "on campus" in shown(second)


def test_a_reply_waits_out_an_outage_and_a_revoked_token(direct, slack, client, bot):
    slack.refusals += [(502, "Bad gateway", {}), (200, {"ok": False, "error": "token_revoked"}, {})]
    direct.write(PROBLEM)
    direct.write("no")
    eventually(lambda: client.get(f"{bot.url}/health").json()["replies_waiting"] == 2)
    assert "enrolled" in shown(direct.next()) and "on campus" in shown(direct.next())
    assert "Slack answered token_revoked" in bot.log


def test_neither_a_secret_nor_chatter_is_ever_stored(direct, channel, folder):
    channel.write("lunch in Zanzibar?", thread_ts=new_ts())
    assert "hidden" in shown(direct.say(f"{PROBLEM}, my password is Zebra#4711"))
    stored = b"".join(file.read_bytes() for file in folder.glob(".afp/*.db*"))
    assert b"my password is [hidden]" in stored
    assert b"Zebra" not in stored and b"Zanzibar" not in stored


def test_one_conversation_cannot_fill_the_inbox(direct, slack, client, bot):
    rasa = bot.rasa
    rasa.suspend()
    try:
        statuses = [direct.post(direct.event("/undo")).status_code for _ in range(101)]
        Room(slack, client, bot, direct=True).write("hello")
    finally:
        rasa.resume()
    assert statuses == [200] * 100 + [503]
    eventually(lambda: len(direct.messages) == 100)


def test_a_reply_that_slack_refuses_becomes_an_apology(direct, slack):
    slack.refusals.append((200, {"ok": False, "error": "invalid_blocks"}, {}))
    assert "something went wrong" in shown(direct.say(PROBLEM))


def test_conversation_ids_are_opaque_and_carry_a_contact(direct, folder, client, bot):
    asked = direct.say(PROBLEM, "UCONTACT")
    (file,) = (folder / ".afp").glob("*.db")
    with contextlib.closing(sqlite3.connect(file)) as database:
        query = "select sender from afp_outcomes where account = ?"
        ((sender,),) = database.execute(query, [handles.digest("UCONTACT")])
    assert len(sender) <= 255 and sender.partition(":")[2] not in json.dumps(asked)
    for guess in ["UCONTACT", f"slack:T1:{direct.id}::UCONTACT"]:
        message = {"sender": guess, "message": "/human"}
        assert "log in" not in client.post(f"{bot.url}/webhooks/rest/webhook", json=message).text


def test_another_replica_knows_the_thread_and_what_was_answered(channel, start):
    root = new_ts()
    channel.say(MENTION, ts=root)
    channel.bot = start()
    channel.write(MENTION, ts=root)
    assert "on campus" in shown(channel.say("no", thread_ts=root))


def test_a_burst_is_acknowledged_before_it_is_answered(channel):
    def acknowledge(number):
        return channel.post(channel.event(f"{MENTION} to computer {number}", f"U{number}"))

    # More than are answered side by side.
    count, rasa = 2 * relay.SENDS_AT_ONCE, channel.bot.rasa
    rasa.suspend()
    try:
        with ThreadPoolExecutor(count) as pool:
            assert {answer.status_code for answer in pool.map(acknowledge, range(count))} == {200}
        assert not channel.messages
    finally:
        rasa.resume()
    eventually(lambda: len({message["thread_ts"] for message in channel.messages}) == count)
    assert all(map(buttons, channel.messages))
