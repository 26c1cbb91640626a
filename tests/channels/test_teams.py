"""Teams, from a stand-in for Microsoft through real Rasa and back."""

import asyncio
import contextlib
import io
import ssl
import time

import httpx
import pytest
from PIL import Image

from afp_server.channels.teams import keys
from tests.channels import article
from tests.channels.stand_ins.service import LINK, MODELS, STEPS, make_project, parts, whole_reply
from tests.channels.stand_ins.teams import (
    APP_ID,
    BOT,
    PASSWORD,
    TENANT,
    Chat,
    Microsoft,
    buttons,
    links,
    new_key,
    shown,
)
from tests.services import eventually

PROBLEM = "I can't log in"


@pytest.fixture(scope="module")
def microsoft(tmp_path_factory):
    with contextlib.closing(Microsoft(tmp_path_factory.mktemp("microsoft"))) as microsoft:
        yield microsoft


@pytest.fixture(scope="module")
def bot(serve, microsoft, tmp_path_factory):
    """For one tenant. The bot of tests/handoff/test_channels.py serves any."""
    folder = tmp_path_factory.mktemp("teams")
    env = microsoft.environment | {"AFP_TEAMS_TENANT_ID": TENANT.upper()}
    bot = serve(*make_project(folder), cwd=folder, env=env)
    assert not microsoft.paths, "starting must not need Microsoft"
    return bot


@pytest.fixture(autouse=True)
def nothing_breaks_a_rule_or_leaks(microsoft, bot):
    yield
    faults, microsoft.faults = microsoft.faults, []
    assert not faults
    assert not [private for private in (PASSWORD, PROBLEM, "access-", "eyJ") if private in bot.log]


@pytest.fixture
def personal(microsoft, client, bot):
    return Chat(microsoft, client, bot, personal=True)


@pytest.fixture
def thread(microsoft, client, bot):
    return Chat(microsoft, client, bot)


def summary(chat, user="One"):
    """The hand-off. As it must be the next message, it also shows that nothing else was said."""
    text = shown(chat.say("/human", user))
    assert "helpdesk team" in text
    return text


def test_a_notice_is_shown_with_its_link(personal):
    told = personal.say("I can't send email")
    assert "Email is <b>down</b>" in shown(told)
    assert links(told) == ["https://status.example.edu/mail"]
    assert "no need to report it" in shown(personal.click(told, "Yes"))


def test_a_whole_dialogue_in_a_personal_chat(personal, microsoft):
    enrolled = personal.say(PROBLEM)
    assert "on campus" in shown(personal.click(enrolled, "No"))
    assert not buttons(enrolled)
    assert shown(enrolled).endswith("CS course?\n✓ No")
    fix = personal.say("yes")
    assert "Do no_access" in shown(fix)
    assert "Glad" in shown(personal.click(fix, "Yes, it worked"))
    assert list(microsoft.tokens.values()) == [TENANT]


def test_an_article_keeps_its_form_and_its_pictures_can_be_fetched(microsoft, client, bot):
    chat = Chat(microsoft, client, bot, personal=True, host="bot.example.edu")
    (card,) = whole_reply(chat, article.pick("replace"), buttons)
    assert "3.\nSelect [the gear] and run:" in shown(card) and "alert" not in shown(card)
    assert "{{DATE(2030" in shown(card) and set(links(card)) == {"https://help.example.edu/guide"}
    runs = {run["text"]: run for run in parts(card, "TextRun")}
    assert (runs["Mail"]["weight"], runs[article.COMMAND]["fontType"]) == ("Bolder", "Monospace")
    widths = [row["columns"][0]["width"] for row in parts(card, "ColumnSet")]
    assert widths == [*["28px"] * 4, "56px", "56px", "28px", *["stretch"] * 3]
    local, remote = parts(card, "Image")
    assert (local["altText"], remote["url"]) == ("The result", article.REMOTE)
    for url, size in [(local["url"], (1_024, 512)), (local["selectAction"]["url"], (1_600, 800))]:
        assert url.startswith("https://bot.example.edu/webhooks/teams/pictures/")
        fetched = client.get(url.replace("https://bot.example.edu", bot.url))
        assert Image.open(io.BytesIO(fetched.content)).size == size
    assert "Glad" in shown(chat.click(card, "Yes, it worked"))
    assert not buttons(card) and list(parts(card, "Image")) == [local, remote]


def test_without_a_public_address_a_picture_is_described(personal):
    assert "[The result]" in shown(personal.say(article.pick("replace")))


def test_two_people_in_one_thread_have_a_conversation_each(thread):
    first, second = thread.say(PROBLEM, "One"), thread.say(PROBLEM, "Two")
    assert shown(first).startswith("For User One") and shown(second).startswith("For User Two")
    thread.click(second, "Yes", "Two")
    thread.say("no", "One")
    assert "I am not enrolled" in summary(thread, "One")
    assert "I am enrolled" in summary(thread, "Two")


def test_one_persons_threads_are_apart(thread, microsoft, client, bot):
    thread.say(PROBLEM)
    assert "log in" not in summary(Chat(microsoft, client, bot))


def test_an_old_button_corrects_its_own_question(personal):
    enrolled = personal.say(PROBLEM)
    personal.say("no")
    assert "Changed to: “I am enrolled" in shown(personal.click(enrolled, "Yes"))
    assert "campus" not in summary(personal)


def test_a_bystanders_click_changes_nothing(thread):
    asked = thread.say(PROBLEM)
    assert thread.post(thread.submission(asked, "Yes", "Two")) == 200
    assert "enrolled" not in summary(thread, "Two") + summary(thread, "One")
    assert "Yes" in buttons(asked)


def test_forged_and_expired_tokens_are_refused(personal, microsoft):
    token, now = microsoft.token, int(time.time())
    refused = {
        "absent": "",
        "not a token": "a.b.c",
        "unsigned": token(algorithm="none"),
        "symmetric": token(algorithm="HS256", key="k" * 32),
        "another algorithm": token(algorithm="RS512"),
        "another key": token(key=new_key()),
        "unknown key": token(kid="unknown"),
        "another issuer": token(iss="https://api.botframework.co"),
        "another bot": token(aud="another-app"),
        "no audience": token(aud=None),
        "expired": token(exp=now - 400),
        "everlasting": token(exp=None),
        "early": token(nbf=now + 900),
        "no service": token(serviceurl=None),
    }
    activity = personal.activity(text=PROBLEM)
    statuses = {name: personal.post(activity, value) for name, value in refused.items()}
    assert statuses == dict.fromkeys(refused, 401)
    assert [personal.post(activity, token(kid=kid)) for kid in ("other", "bare")] == [403, 403]
    assert "log in" not in summary(personal)


def test_clocks_may_differ_by_five_minutes(personal, microsoft):
    token = microsoft.token(exp=int(time.time()) - 120)
    assert personal.post(personal.activity(text=PROBLEM), token) == 200
    assert "enrolled" in shown(personal.next())


@pytest.mark.parametrize("form", ["api://", "api://botid-"])
def test_the_audience_may_be_the_app_ids_uri(personal, microsoft, form):
    activity = personal.activity(text=PROBLEM)
    assert personal.post(activity, microsoft.token(aud=f"{form}another-app")) == 401
    assert personal.post(activity, microsoft.token(aud=f"{form}{APP_ID}")) == 200
    assert "enrolled" in shown(personal.next())


def test_a_quoted_message_is_no_part_of_the_answer(personal):
    personal.say(f'<quoted messageId="1"/>\r\n<quoted messageId="2" /> {PROBLEM}')
    assert "on campus" in shown(personal.say('<quoted messageId="1794342705193"/> no'))
    assert f"Problem: {PROBLEM}\n" in summary(personal)


def test_a_reply_waits_out_an_outage_and_a_refused_one_does_not(personal, microsoft):
    microsoft.refusals += [(503, {}, {}), (500, {}, {})]
    assert "enrolled" in shown(personal.say(PROBLEM))
    microsoft.refusals.append((400, {}, {}))
    assert "something went wrong" in shown(personal.say("no"))


def test_replies_go_only_to_the_https_address_in_the_token(personal, microsoft):
    elsewhere = f"{microsoft.url}/elsewhere/"
    assert personal.post(personal.activity(text=PROBLEM, serviceUrl=elsewhere)) == 401
    bare = microsoft.service_url.replace("https", "http")
    activity = personal.activity(text=PROBLEM, serviceUrl=bare)
    assert personal.post(activity, microsoft.token(serviceurl=bare)) == 401
    assert "log in" not in summary(personal)


def test_other_tenants_services_and_shapes_are_refused(personal, microsoft, client, bot):
    for tenant in ["another", ""]:
        outsider = Chat(microsoft, client, bot, personal=True, tenant=tenant)
        assert outsider.post(outsider.activity(text=PROBLEM)) == 403
    assert "AFP_TEAMS_TENANT_ID" in bot.log
    assert personal.post(personal.activity(text=PROBLEM, channelId="webchat")) == 403
    assert personal.post([]) == personal.post(personal.activity(text=7)) == 400


def test_retries_and_replays_are_answered_once(personal, microsoft):
    message, token = personal.activity(text=PROBLEM), microsoft.token()
    assert personal.post(message, token) == personal.post(message, token) == 200
    click = personal.submission(personal.next(), "No")
    personal.post(click)
    personal.next()
    assert personal.post(click) == personal.post(message, token) == 200
    assert "not enrolled" in summary(personal)


def test_bots_edits_and_chatter_are_ignored(personal, thread):
    for fields in [{"type": "messageUpdate"}, {"from": BOT}, {"value": {"not": "ours"}}]:
        assert personal.post(personal.activity(text=PROBLEM, **fields)) == 200
    assert thread.post(thread.activity(text=PROBLEM)) == 200
    assert "log in" not in summary(personal) + summary(thread)
    assert len(personal.messages) == 1


def test_a_users_words_come_back_as_they_were_typed(thread):
    markup = "**R&D** [a](https://evil.example/?a&copy=1) {{DATE(2017-02-14T06:00:00Z)}}"
    thread.say(f"{PROBLEM} &lt;at&gt;All&lt;/at&gt; {markup}")
    handoff = thread.say("/human")
    assert f"Problem: {PROBLEM} <at>All</at> {markup}" in shown(handoff)
    assert not links(handoff)


def test_a_long_fix_arrives_whole_with_its_link(personal):
    personal.say('/pick{"fixes":["install_vpn"]}')
    eventually(lambda: any(map(buttons, personal.messages)))
    assert "\n".join(STEPS) in "\n".join(map(shown, personal.messages))
    assert [link for message in personal.messages for link in links(message)] == [LINK]


def test_fifty_long_choices_can_all_be_read_and_clicked(personal):
    personal.say('/inform{"answers":{"login_problem":"no"}}')
    personal.say('/pick{"question":"model"}')
    eventually(lambda: [m for m in personal.messages[1:] if "I don't know" in buttons(m)])
    asked, personal.read = personal.messages[1:], len(personal.messages)
    assert len({title for message in asked for title in buttons(message)}) == 52
    assert all(model in "\n".join(map(shown, asked)) for model in MODELS)
    ((last, label),) = [(m, label) for m in asked for label in buttons(m) if "last model" in label]
    personal.click(last, label)
    assert shown(last).endswith(f"✓ {label}")
    assert "The last model" in summary(personal)


def test_a_rate_limit_is_waited_out(personal, microsoft):
    microsoft.refusals.append((429, {}, {"Retry-After": 2}))
    asked = personal.say(PROBLEM)
    assert "enrolled" in shown(asked)
    assert asked["at"] >= microsoft.refused_at[-1] + 2


def test_a_revoked_token_is_replaced(personal, microsoft):
    personal.say(PROBLEM)
    microsoft.tokens.clear()
    assert "on campus" in shown(personal.say("no"))


def test_keys_are_cached_follow_a_rotation_and_outlast_an_outage(microsoft, monkeypatch):
    now, before = 0, microsoft.paths.count("/keys")
    trust = ssl.create_default_context(cafile=microsoft.certificate)

    async def scenario():
        nonlocal now
        async with httpx.AsyncClient(verify=trust, trust_env=False) as http:
            store = keys.SigningKeys(http, f"{microsoft.url}/openid", lambda: now)
            microsoft.refusals.append((500, {}, {}))
            with pytest.raises(keys.KeysUnavailable):
                await store.find("teams")
            now += keys.RETRY_SECONDS
            assert all(await asyncio.gather(*(store.find("teams") for _ in range(5))))
            monkeypatch.setattr(microsoft, "published", {"new": ["msteams"]})
            assert not await store.find("new")
            assert microsoft.paths.count("/keys") == before + 1
            now += keys.REFETCH_SECONDS
            assert await store.find("new") and not await store.find("teams")
            now += keys.MAX_AGE_SECONDS
            microsoft.refusals.append((500, {}, {}))
            assert await store.find("new") and not microsoft.refusals

    asyncio.run(scenario())
