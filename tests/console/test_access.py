"""Who gets in, and what a request must carry."""

import re
from functools import partial

import pytest

from afp_console.access import Access
from afp_console.roles import Members, Roles
from afp_console.server import create_app
from afp_engine import InputError
from afp_engine.store.reviews import Reviews
from tests.console.office import unwatched
from tests.learning.recorded import TO_THE_VPN, RecordedChat
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, connect, store, write_kb

URL, PROXY = "https://console.example.edu", {"REMOTE_ADDR": "10.0.0.5"}


def access(host="127.0.0.1", url=None, proxies=(), header="X-Forwarded-User", **more):
    return Access.of(host, 5010, url=url, proxies=proxies, header=header, **more)


@pytest.fixture
def live(tmp_path, monkeypatch):
    monkeypatch.setenv("AFP_DATA_DIR", str(tmp_path / "store"))
    return unwatched(write_kb(tmp_path / "kb", LOGIN_QUESTIONS, LOGIN_CASES, group=1))


@pytest.fixture
def solved(live):
    return RecordedChat(live.desk, connect()).says(*TO_THE_VPN, "/solved").id


def hidden_fields(response):
    return dict(re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', response.text))


def filled(rule):
    """Its path, with something for each variable."""
    path = re.sub(r"<any\(['\"]?(\w+).*?>", r"\1", rule.rule)
    return re.sub(r"<.*?>", "1", path)


def signed_in(live):
    local = access()
    web = create_app(live, connect(), store(), local).test_client()
    web.get(f"/?token={local.token}")
    return web


def test_nothing_is_served_without_the_token(live):
    app = create_app(live, connect(), store(), local := access())
    web, named = app.test_client(), {"X-Forwarded-User": "admin"}
    for rule in app.url_map.iter_rules():
        for method in rule.methods if rule.endpoint != "static" else ():
            assert web.open(filled(rule), method=method, headers=named).status_code == 401
    assert web.get("/?token=wröng").status_code == 401
    assert web.get(f"/?token={local.token}", base_url="http://other.example").status_code == 400

    entry = web.get(f"/?token={local.token}")
    assert entry.location == "/"
    assert {"HttpOnly", "SameSite=Lax"} <= set(entry.headers["Set-Cookie"].split("; "))
    page = web.get("/", headers=named)
    assert (page.status_code, "admin" in page.text) == (200, False)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]


def test_a_form_needs_its_csrf_token_and_the_version_that_it_showed(live, solved):
    web, path, reviews = signed_in(live), f"/review/{solved}", Reviews(connect())
    fields, decision = hidden_fields(web.get(path)), {"fix": "install_vpn", "fact": "on_campus"}
    foreign = hidden_fields(signed_in(live).get(path))
    for data in ({"seen": fields["seen"]}, foreign):
        assert web.post(path, data=data | decision).status_code == 400
    assert reviews.count_to_learn() == 0
    assert web.post(path, data=fields | decision).status_code == 303
    assert "Nothing was saved" in web.post(path, data=fields | {"decision": "dismiss"}).text
    assert reviews.to_learn()[0].review.approved.answers == {"on_campus": "no"}


def test_only_the_proxy_may_name_the_person(live, solved):
    behind = access(url=URL, proxies=["10.0.0.0/29"])
    web, path = create_app(live, connect(), store(), behind).test_client(), f"/review/{solved}"
    named = {"X-Forwarded-User": "agent-ü@example.edu".encode().decode("latin-1")}
    direct = named | {"X-Forwarded-For": "10.0.0.5"}
    assert web.get(f"/?token={behind.token}", base_url=URL, headers=direct).status_code == 403
    assert web.get(path, base_url=URL, environ_base=PROXY).status_code == 403

    through = {"base_url": URL, "environ_base": PROXY, "headers": named | {"Referer": URL}}
    page = web.get(path, **through)
    assert "Secure" in page.headers["Set-Cookie"]
    web.post(path, data=hidden_fields(page) | {"decision": "dismiss"}, **through)
    (deed,) = Reviews(connect()).history(limit=5)
    assert (deed.person, deed.outcome) == ("agent-ü@example.edu", solved)


@pytest.mark.parametrize(
    "settings",
    [
        {"host": "0.0.0.0"},
        {"proxies": ["10.0.0.5"]},
        {"url": URL, "proxies": ["0.0.0.0/0"]},
        {"url": URL, "proxies": ["proxy"]},
        {"url": "console.example.edu"},
        {"header": "X_User"},
        {"roles": Roles(Members(["lead"]))},
        {"url": URL, "proxies": ["10.0.0.5"], "sign_out_url": "javascript:x"},
    ],
)
def test_an_unsafe_or_half_made_setup_is_refused(settings):
    with pytest.raises(InputError):
        access(**settings)


def test_bad_input_gets_a_message_and_keeps_what_was_typed(live, solved):
    web, path = signed_in(live), f"/review/{solved}"
    fields = hidden_fields(web.get(path)) | {"description": "typed words", "text": "typed steps"}
    fixes = (live.desk.knowledge.folder / "recommendations.yml").read_text()
    for data, message in [
        ({}, "No fix is picked"),
        ({"fix": "install_vpn", "title": "Half written"}, "You began a new fix"),
        ({"decision": "write"}, "needs a title"),
        ({"decision": "write", "title": "do install_vpn"}, "fix with this title"),
        ({"decision": "write", "title": "New", "url": "javascript:x"}, "not a web address"),
    ]:
        page = web.post(path, data=fields | data, follow_redirects=True)
        assert page.status_code == 400
        assert all(text in page.text for text in (message, "typed words", "typed steps"))
    assert (live.desk.knowledge.folder / "recommendations.yml").read_text() == fixes
    assert web.post(path, data=fields | {"text": "x" * 300_000}).status_code == 413
    for odd in ("/?days=x", "/review?page=-1&show=x", f"/learn?page={10**30}", "/review?find=%25"):
        assert web.get(odd).status_code == 200
    assert web.get("/review/C-NONE").status_code == 404


def as_person(live, roles, person, groups=""):
    behind = access(url=URL, proxies=["10.0.0.5"], roles=roles)
    web = create_app(live, connect(), store(), behind).test_client()
    headers = {"X-Forwarded-User": person, "X-Forwarded-Groups": groups, "Referer": URL}
    return partial(web.open, base_url=URL, environ_base=PROXY, headers=headers)


EDITORS = Members(["Lead@example.edu"], ["kb-editors"])


@pytest.mark.parametrize(
    ("roles", "person", "groups", "statuses"),
    [
        (Roles(), "anyone", "", (200, 200)),
        (Roles(EDITORS), "lead@example.edu", "", (200, 200)),
        (Roles(EDITORS), "anyone", "staff, KB-Editors", (200, 200)),
        (Roles(EDITORS), "kb-editors", "staff|not-kb-editors", (200, 403)),
        (Roles(EDITORS, Members(groups=["desk"])), "anyone", "desk", (200, 403)),
        (Roles(EDITORS, Members(groups=["desk"])), "anyone", "staff", (403, 403)),
    ],
)
def test_roles_come_from_a_list_or_from_groups(live, roles, person, groups, statuses):
    send = as_person(live, roles, person, groups)
    assert (send("/review").status_code, send("/start").status_code) == statuses


def test_an_agent_can_post_nothing_that_changes_the_knowledge_base(live, solved):
    send = as_person(live, Roles(EDITORS), "agent")
    fields = hidden_fields(send(f"/review/{solved}"))
    rules = create_app(live, connect(), store(), access()).url_map.iter_rules()
    open_to_agents = {
        rule.endpoint.rpartition(".")[0] or rule.endpoint
        for rule in rules
        if "POST" in rule.methods and rule.endpoint != "sign_out"
        if send(filled(rule), method="POST", data=fields).status_code != 403
    }
    assert open_to_agents == {"review", "assist", "tickets", "next_steps", "editor.trial"}
    new_fix = fields | {"decision": "write", "title": "New", "description": "words"}
    assert send(f"/review/{solved}", method="POST", data=new_fix).status_code == 403


def test_signing_out_ends_the_session(live):
    web = signed_in(live)
    web.post("/sign-out", data=hidden_fields(web.get("/")))
    assert web.get("/").status_code == 401
