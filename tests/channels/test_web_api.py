"""The web channel's guards, over HTTP to the real server."""

import re
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx
import jwt
import pytest

from afp_engine import InputError
from afp_engine.knowledge.writing import with_entries
from afp_server.settings.web import WebSettings
from tests.channels import article
from tests.services import eventually

IDENTITY_SECRET = "what the site and the bot both know"
SITE = "https://support.example.edu"
PROXY = "127.0.0.9"


@pytest.fixture(scope="module")
def bot(serve, login_project):
    folder, arguments = login_project
    (folder / "credentials.yml").write_text(
        f"afp_rasa.channels.web.WebChannel:\n  origins: ['{SITE}/']\n  trusted_proxies: [{PROXY}]\n"
        "  messages_per_visitor: 6\n  requests_per_address: 20\n"
    )
    return serve(*arguments, cwd=folder, env={"AFP_WEB_IDENTITY_SECRET": IDENTITY_SECRET})


_addresses = (f"127.0.1.{number}" for number in range(1, 250))


class Visitor:
    """Each comes from a loopback address of its own, and so has its own allowance."""

    def __init__(self, bot, address=None, **opening):
        transport = httpx.HTTPTransport(local_address=address or next(_addresses))
        self.http = httpx.Client(
            base_url=f"{bot.url}/webhooks/web/", transport=transport, trust_env=False, timeout=30
        )
        self.opened = self.http.post("conversation", json=opening)
        self.token = self.opened.json().get("token")

    def say(self, text, id=None):
        return self.http.post(
            "message", json={"token": self.token, "id": id or uuid.uuid4().hex, "text": text}
        )

    def turns(self):
        return self.http.post("conversation", json={"token": self.token}).json()["turns"]


def key(secret=IDENTITY_SECRET):
    return jwt.Key.from_secret(secret, "HS256")


def identity(secret=IDENTITY_SECRET, **claims):
    return jwt.encode({"sub": "user-7", "exp": time.time() + 60, **claims}, key(secret))


def facts(reply):
    return {f["ask"]: next(c["title"] for c in f["choices"] if c["chosen"]) for f in reply["facts"]}


def test_the_widget_is_small_and_self_contained(bot, client):
    script = client.get(f"{bot.url}/webhooks/web/widget.js").text
    assert len(script.encode()) < 30_000
    assert "innerHTML" not in script


def test_a_picture_is_served_only_at_the_address_that_a_reply_gave(bot, login_project):
    visitor = Visitor(bot)
    reply = visitor.say(article.pick("no_access"))
    assert "Close Mail and read the guide (https://help.example.edu/guide)." in reply.json()["text"]
    gear, _ = re.findall(r'"src":"(.*?)"', reply.text)
    served = visitor.http.get(gear)
    assert served.content == (login_project[0] / "kb/articles/mail/media/gear.png").read_bytes()
    headers = [
        served.headers[n] for n in ("content-type", "x-content-type-options", "cache-control")
    ]
    assert headers == ["image/png", "nosniff", "private, max-age=86400"]
    guesses = [
        re.sub(r"/\w+\.", f"/{'0' * 32}.", gear, count=1),
        re.sub(r"/\w+\.", "/é.", gear, count=1),
        gear.replace("gear", "the%2520result"),
        gear.replace("media%2Fgear.png", "..%2F..%2Fcases.jsonl"),
        "pictures/gear.png",
    ]
    assert [visitor.http.get(guess).status_code for guess in guesses] == [404] * 5


def test_a_retry_is_handled_once_even_while_the_first_is_under_way(bot):
    visitor = Visitor(bot)
    with ThreadPoolExecutor(3) as pool:
        replies = list(
            pool.map(lambda _: visitor.say("I can't log in", id="the-same-id").json(), range(3))
        )
    assert replies[0] == replies[1] == replies[2]
    assert len(visitor.turns()) == 1


def test_nobody_can_name_a_conversation(bot):
    owner, intruder = Visitor(bot), Visitor(bot)
    owner.say("I can't log in")
    claims = jwt.decode(owner.token, options={"verify_signature": False})
    forgeries = [
        claims["sub"],
        jwt.encode(claims, None, "none"),
        jwt.encode(claims, key()),
        identity(),
        "é",
    ]
    for intruder.token in forgeries:
        assert intruder.say("no").status_code == 401
        assert intruder.http.post("conversation", json={"token": intruder.token}).status_code == 401
    assert len(owner.turns()) == 1


def test_a_signed_identity_finds_its_conversation_from_any_device(bot):
    Visitor(bot, identity=identity()).say("I can't log in")
    assert len(Visitor(bot, identity=identity()).opened.json()["turns"]) == 1
    assert Visitor(bot, identity=identity(sub="user-8")).opened.json()["turns"] == []
    no_expiry = jwt.encode({"sub": "user-7"}, key())
    for bad in (identity("x" * 40), identity(exp=time.time() - 100), no_expiry, identity(sub="")):
        assert Visitor(bot, identity=bad).opened.status_code == 401


@pytest.mark.parametrize(
    ("origin", "status"), [(SITE, 200), (f"{SITE}.evil.example", 403), ("null", 403)]
)
def test_origins_are_an_allow_list(bot, origin, status):
    response = Visitor(bot).http.post("conversation", json={}, headers={"Origin": origin})
    assert response.status_code == status
    # A page can read why it was refused, and nothing else.
    assert response.headers["access-control-allow-origin"] == origin
    assert ("token" in response.json()) == (status == 200)
    assert (f"'{origin}' is not among" in bot.log) == (status == 403)


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"sub": 7}, "`sub` must be text"),
        ({"secret": "x" * 40}, "not signed with"),
        ({"aud": "site"}, "no `aud`"),
        ({"facts": "off campus"}, "`facts` must be a JSON object"),
    ],
)
def test_a_wrong_identity_is_explained_to_the_installer(bot, claims, cause):
    assert cause in Visitor(bot, identity=identity(**claims)).opened.json()["error"]
    assert bot.log.count(cause) == 1


def test_typed_text_answers_the_prompt_that_was_on_screen(bot):
    def say(text, id, after):
        return visitor.http.post(
            "message", json={"token": visitor.token, "id": id, "text": text, "after": after}
        ).json()

    visitor = Visitor(bot)
    asked = say("I can't log in and I'm off campus", "message-1", "")
    assert facts(say("no", "from-the-greeting", "")) == facts(asked)
    assert "Did that work?" in say("no", "message-2", "from-the-greeting")["text"]
    late = say("yes", "from-behind", "message-1")
    assert (late["behind"], facts(late)["Is the VPN running?"]) == (True, "Yes")


def test_facts_of_the_identity_and_the_page_are_not_asked(bot):
    signed = identity(sub="user-9", facts={"on_campus": False})
    visitor = Visitor(bot, identity=signed, facts={"on_campus": "yes", "enroled": "yes"})
    opened = visitor.opened.json()
    assert facts(opened) == {"Are you on campus?": "No"}
    (warning,) = opened["warnings"]
    assert "'enroled' in data-facts is left out" in warning and "enrolled" in warning
    assert "Is the VPN running?" in visitor.say("I can't log in").json()["text"]
    for wrong in ("no", {"on_campus": "x" * 2_000}):
        assert Visitor(bot, facts=wrong).opened.status_code == 400


def test_a_notice_is_followed_while_serving(bot, login_project):
    def is_told():
        return "Phones are down" in Visitor(bot).say("the phones are down").json()["text"]

    assert not is_told()
    reloads = bot.log.count("Now serving the edited")
    notices = login_project[0] / "kb" / "notices.yml"
    notices.write_text(with_entries(notices, {"phones": {"title": "Phones are down"}}))
    eventually(lambda: bot.log.count("Now serving the edited") > reloads)
    assert is_told()


def test_size_and_shape_are_checked(bot):
    visitor = Visitor(bot)
    for size in (4_001, 40_000):
        assert "4,000 characters" in visitor.say("x" * size).json()["error"]
    assert visitor.http.post("message", content=iter([b"x" * 20_000] * 2)).status_code == 413
    for body in (b"", b"[]", b"\xff", b'{"token": 1}', b'{"x": ' + b"[" * 20_000):
        assert visitor.http.post("message", content=body).status_code == 400
    assert visitor.turns() == []


def test_one_visitors_rate_does_not_limit_another(bot):
    eager = Visitor(bot, "127.0.2.1")
    assert [eager.say("hi").status_code for _ in range(7)] == [200] * 6 + [429]
    assert 0 < int(eager.say("hi").headers["retry-after"]) <= 60
    assert Visitor(bot, "127.0.2.1").say("hi").status_code == 200


def test_forwarded_addresses_count_only_from_the_proxy(bot):
    def statuses(source, forwarded):
        http = Visitor(bot, source).http
        return {
            http.post(
                "conversation", json={}, headers={"X-Forwarded-For": forwarded(n)}
            ).status_code
            for n in range(25)
        }

    assert statuses(PROXY, lambda n: f"203.0.113.{n}") == {200}
    assert 429 in statuses("127.0.2.2", lambda n: f"203.0.113.{n}")
    assert 429 in statuses(PROXY, lambda n: f"198.51.100.{n}, 203.0.113.200")


@pytest.mark.parametrize(
    "options",
    [
        {"origins": ["*"]},
        {"origins": ["example.edu"]},
        {"origin": []},
        {"secret": "short"},
        {"trusted_proxies": ["proxy"]},
    ],
)
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError, match="credentials"):
        WebSettings.read(options, {})
