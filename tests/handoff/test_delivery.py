import contextlib
import hmac
import json
import time
from base64 import b64decode
from email.utils import formatdate

import pytest
import sqlalchemy as sa
from aiosmtpd.smtp import AuthResult
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from afp_engine import InputError, SetupError
from afp_engine.store import schema
from afp_engine.store.jobs import Jobs
from afp_engine.store.outcomes import Outcomes
from afp_engine.store.reviews import Reviews
from afp_engine.store.search import FTS_TABLE
from afp_engine.store.tickets import filing
from afp_engine.store.tickets.queries import Tickets
from afp_engine.store.tickets.records import Line, Ticket
from afp_server.settings.tickets import TicketSettings
from afp_server.tickets.destinations import check_destination
from tests.channels.stand_ins import teams
from tests.handoff.delivering import work
from tests.handoff.stand_ins.base import Failure
from tests.handoff.stand_ins.jira import Jira
from tests.handoff.stand_ins.servicenow import ServiceNow
from tests.handoff.stand_ins.zendesk import Zendesk
from tests.learning.recorded import answers
from tests.services import MailServer, webhook
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, afp, connect

HOSTILE = "Ünï \x1b[2J=?utf-8?q?=0ABcc:_x@evil.example?=\r\nBcc: x@evil.example"


def ticket(reference="HD-1"):
    contact = "me@example.edu\r\nCc: y@evil.example"
    chat = {"channel": "web", "transcript": [Line("user", HOSTILE)]}
    return Ticket(reference, "asked", HOSTILE, [], [], [], None, contact, **chat)


@pytest.fixture
def outbox(engine):
    with engine.begin() as connection:
        filing.file(connection, ticket(), "conversation", None)
    return Tickets(engine)


PROBLEM, NOTE = "my laptop won't charge", "add that I'm in room 214"


def deliver(engine, **variables):
    work(engine, variables)


def make_due(engine):
    with engine.begin() as connection:
        connection.execute(schema.outbox.update().values(due=0))


def mail_to(server, login="", **more):
    url = f"smtp://{login}127.0.0.1:{server.port}"
    return {"AFP_HANDOFF_EMAIL": "desk@example.edu", "AFP_SMTP_URL": url, **more}


def test_the_migrations_build_todays_tables_in_private_files(outbox, tmp_path):
    with connect().connect() as connection:
        options = {
            "version_table": "afp_version",
            "include_name": lambda name, *_: not (name or "").startswith(FTS_TABLE),
        }
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []
    files = [tmp_path / "store", *(tmp_path / "store").glob("helpdesk.db*")]
    assert {file.stat().st_mode & 0o077 for file in files} == {0}


def test_a_database_from_a_later_version_is_refused(outbox):
    with connect().begin() as connection:
        connection.execute(sa.text("UPDATE afp_version SET version_num = '999'"))
    with pytest.raises(SetupError, match="later version"):
        connect()


def test_a_webhook_is_signed_and_retried_under_one_key(outbox, engine):
    with webhook() as server:
        server.statuses = [500]
        deliver(engine, AFP_HANDOFF_WEBHOOK=server.url)
        job = Jobs.outbox(engine).first("HD-1")
        assert (outbox.entries()[0].delivered, outbox.entries()[0].error) == (
            None,
            "the webhook answered 500",
        )
        # The second time is as after a crash that left the job in the outbox.
        for _ in range(2):
            make_due(engine)
            deliver(engine, AFP_HANDOFF_WEBHOOK=server.url)
            Jobs.outbox(engine).add(job)
    assert (outbox.entries()[0].attempts, outbox.entries()[0].error) == (2, None)
    assert [headers["Idempotency-Key"] for headers, _ in server.received] == ["HD-1"] * 2
    headers, body = server.received[-1]
    secret = afp("tickets", "--webhook-secret").stdout.strip().encode()
    signed = hmac.new(secret, headers["X-AFP-Timestamp"].encode() + b"." + body, "sha256")
    assert headers["X-AFP-Signature"] == f"sha256={signed.hexdigest()}"
    assert json.loads(body)["description"] == HOSTILE
    assert (
        list(json.loads(body))
        == (
            "reference reason description facts tried likeliest recommendation contact is_urgent "
            "stuck channel transcript subject text"
        ).split()
    )


def test_users_text_cannot_become_a_mail_header(outbox, engine):
    with MailServer() as server:
        deliver(
            engine,
            AFP_HANDOFF_EMAIL="desk@example.edu",
            AFP_SMTP_URL=f"smtp://127.0.0.1:{server.port}",
        )
    ((recipients, message),) = server.received
    assert (recipients, message["Bcc"], message["Cc"]) == (["desk@example.edu"], None, None)
    assert (message["Reply-To"], message["Message-ID"]) == ("me@example.edu", "<HD-1@example.edu>")
    assert message["Subject"].startswith("[HD-1] Ünï")


@pytest.mark.parametrize(
    "settings",
    [
        {"AFP_HANDOFF_WEBHOOK": "example.edu/hook"},
        {"AFP_HANDOFF_EMAIL": "desk@example.edu"},
        {"AFP_HANDOFF_UPDATES_WEBHOOK": "http://127.0.0.1"},
        {"AFP_HANDOFF_WAIT_SECONDS": "soon"},
        {"AFP_SMTP_URL": "smtp://127.0.0.1"},
        {"AFP_HANDOFF_EMAIL": "desk@example.edu", "AFP_SMTP_URL": "smtp://127.0.0.1:port"},
        {"AFP_HANDOFF_EMAIL": "desk@example.edu", "AFP_HANDOFF_WEBHOOK": "http://127.0.0.1"},
    ],
)
def test_half_a_configuration_is_refused(settings):
    with pytest.raises(InputError, match="AFP_"):
        TicketSettings.read(settings)


def test_tickets_without_a_destination_are_listed(outbox):
    listing, shown = afp("tickets").stdout, afp("tickets", "hd-1").stdout
    assert "HD-1" in listing
    assert "stored, not delivered" in listing
    assert "me@example.edu" in shown
    assert "\x1b" not in listing + shown
    assert json.loads(afp("tickets", "--json").stdout)[0]["delivered"] is None
    assert afp("tickets", "HD-2").returncode == 2


def test_the_webhook_gets_one_call_with_the_contact_and_updates_go_to_the_second(chat_with, engine):
    with webhook() as first, webhook() as second:
        hooks = {"AFP_HANDOFF_WEBHOOK": first.url, "AFP_HANDOFF_UPDATES_WEBHOOK": second.url}
        chat = chat_with("/human", PROBLEM, wait=120)
        work(engine, hooks)
        assert first.received == []
        chat.say("me@example.edu")
        work(engine, hooks)
        chat.says(NOTE, "sorry, my email is user@example.com", "It works now")
        work(engine, hooks)
    (ticket,), updates = ([json.loads(body) for _, body in s.received] for s in (first, second))
    assert (ticket["description"], ticket["contact"]) == (PROBLEM, "me@example.edu")
    assert [(update["kind"], update["message"]) for update in updates] == [
        ("note", NOTE),
        ("contact", "user@example.com"),
        ("solved", "It works now"),
    ]
    (listed,) = json.loads(afp("tickets", "--json").stdout)
    assert (listed["contact"], listed["status"]) == ("user@example.com", "resolved")
    assert all(update["delivered"] for update in listed["updates"])


def test_without_a_second_webhook_the_one_call_has_what_was_added_until_then(chat_with, engine):
    chat = chat_with(PROBLEM, "/human", NOTE, contact="desk 4")
    with webhook() as server:
        deliver(engine, AFP_HANDOFF_WEBHOOK=server.url)
        chat.say("It works now")
        deliver(engine, AFP_HANDOFF_WEBHOOK=server.url)
    ((_, body),) = server.received
    assert json.loads(body)["transcript"][-1]["text"] == NOTE
    assert Jobs.outbox(engine).count() == {}


def test_an_urgent_ticket_does_not_wait_for_a_contact(chat_with, make_desk, engine):
    fix = {"title": "Enable it", "escalate": True, "urgent": True}
    desk = make_desk(LOGIN_QUESTIONS, LOGIN_CASES, fixes={"enable_account": fix})
    chat = chat_with(answers(on_campus="yes", enrolled="yes"), desk=desk, wait=120)
    assert "reach you?" in chat.reply.text
    assert Jobs.outbox(engine).due_queues("ticket") == [chat.entry.ticket.reference]


@pytest.mark.parametrize("status", [302, 404, 410])
def test_a_permanent_failure_stops_and_can_be_sent_again(outbox, engine, status):
    with webhook() as server:
        server.statuses, server.headers = [status], {"Location": server.url}
        deliver(engine, AFP_HANDOFF_WEBHOOK=server.url)
        assert Jobs.outbox(engine).first("HD-1").due > time.time() + 1e9
        assert f"failed: the webhook answered {status}" in afp("tickets").stdout
        assert outbox.backlog(30)[:2] == (0, 1)
        assert "1 ticket" in afp("tickets", "--retry").stdout
        deliver(engine, AFP_HANDOFF_WEBHOOK=server.url)
    assert (len(server.received), outbox.backlog(30)[:2]) == (2, (0, 0))


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_back_every_ticket(outbox, engine, as_date):
    with engine.begin() as connection:
        filing.file(connection, ticket("HD-2"), "conversation", None)
    with webhook() as server:
        wait = formatdate(time.time() + 300, usegmt=True) if as_date else "300"
        server.statuses, server.headers = [429], {"Retry-After": wait}
        deliver(engine, AFP_HANDOFF_WEBHOOK=server.url)
    dues = [
        Jobs.outbox(engine).first(reference).due - time.time() for reference in ("HD-1", "HD-2")
    ]
    assert (len(server.received), dues) == (1, pytest.approx([300, 300], abs=20))


def test_updates_are_replies_in_the_tickets_mail_thread(chat_with, engine):
    with MailServer() as server:
        chat = chat_with("/human")
        work(engine, mail_to(server))
        chat.says(PROBLEM, "me@example.edu")
        work(engine, mail_to(server))
    first, *replies = (message for _, message in server.received)
    assert {(m["Subject"], m["In-Reply-To"]) for m in replies} == {
        (f"Re: {first['Subject']}", first["Message-ID"])
    }
    assert len({message["Message-ID"] for _, message in server.received}) == 3
    assert PROBLEM in replies[0].get_content()
    assert all("." in name and "localhost" not in name for name in server.greetings)


@pytest.mark.parametrize(
    ("address", "has_utf8", "reply_to"),
    [
        ("müller@example.com", True, "müller@example.com"),
        ("müller@example.com", False, None),
        ("me@bücher.example.com", False, "me@xn--bcher-kva.example.com"),
    ],
)
def test_reply_to_is_the_users_address_or_is_left_out(
    chat_with, engine, address, has_utf8, reply_to
):
    chat_with(PROBLEM, "/human", address)
    with MailServer(enable_SMTPUTF8=has_utf8) as server:
        work(engine, mail_to(server))
    ((_, message),) = server.received
    assert (message["Reply-To"], address in message.get_content()) == (reply_to, True)


@pytest.mark.parametrize(
    ("answer", "is_final"), [("550 5.1.1 No such user", True), ("451 Later", False)]
)
def test_only_a_permanent_smtp_failure_stops(outbox, engine, answer, is_final):
    with MailServer() as server:
        server.answer = lambda _: answer
        work(engine, mail_to(server))
    (entry,) = outbox.entries()
    assert (bool(entry.failed), answer in entry.error) == (is_final, True)


def test_a_slow_mail_server_is_waited_for(outbox, engine):
    with MailServer() as server:
        server.answer = lambda _: time.sleep(1.5) or "250 OK"
        work(engine, mail_to(server, AFP_HANDOFF_TIMEOUT_SECONDS="1"))
    assert (len(server.received), bool(outbox.entries()[0].delivered)) == (1, True)


@pytest.mark.filterwarnings("ignore:.*(AUTH|login_data)")
@pytest.mark.parametrize("with_oauth", [False, True])
def test_microsoft_365_gets_its_login_as_the_sender(
    outbox, engine, tmp_path, monkeypatch, with_oauth
):
    class Exchange(MailServer):
        async def auth_XOAUTH2(self, smtp, arguments):
            user, token, *_ = b64decode(arguments[1]).decode().split("\1")
            is_known = token.removeprefix("auth=Bearer ") in entra.tokens
            return AuthResult(success=is_known and user == "user=bot@example.edu", handled=False)

    def by_password(*given):
        return AuthResult(success=not with_oauth and given[-1].password == b"pw", handled=False)

    with (
        contextlib.closing(teams.Microsoft(tmp_path)) as entra,
        Exchange(authenticator=by_password, auth_require_tls=False) as server,
    ):
        entra.scope = "https://outlook.office365.com/.default"
        for name, value in entra.environment.items():
            monkeypatch.setenv(name, value)
        denial = "554 5.7.60 SMTP; Client does not have permissions to send as this sender"
        server.answer = lambda mail: "250 OK" if mail.mail_from == "bot@example.edu" else denial
        oauth = {
            "AFP_SMTP_TENANT": teams.TENANT,
            "AFP_SMTP_CLIENT_ID": teams.APP_ID,
            "AFP_SMTP_CLIENT_SECRET": teams.PASSWORD,
            "AFP_SMTP_LOGIN_URL": entra.url,
        }
        variables = mail_to(server, "bot%40example.edu:pw@", **(oauth if with_oauth else {}))
        assert check_destination(variables) == "the mail server"
        work(engine, variables)
        with pytest.raises(InputError, match="535"):
            check_destination(mail_to(server, "bot%40example.edu:wrong@"))
    assert [message["From"] for _, message in server.received] == ["bot@example.edu"]


@pytest.fixture(params=[Zendesk, Jira, ServiceNow])
def helpdesk(request):
    with contextlib.closing(request.param()) as service:
        yield service
    assert service.faults == []


def test_a_resolution_returns_to_the_review_queue_with_its_likeliest_fix(
    chat_with, example, engine, helpdesk
):
    chat = chat_with("my laptop has a problem", "/human", "me@example.edu")
    reference = chat.entry.ticket.reference
    work(engine, helpdesk.environment)
    Reviews(engine).decide(chat.id, None, "owner", "Dismissed.")
    helpdesk.reply(reference, "door code 4471", public=False)
    helpdesk.reply(reference, "Please bring it to desk 4.")
    helpdesk.resolve(reference, "Battery was worn out, fitted a new one.")
    for _ in range(2):
        work(engine, helpdesk.environment, desk=example)
    assert chat.updates[1:] == [("reply", "Please bring it to desk 4."), ("resolved", "")]
    assert (chat.entry.status, chat.entry.fix) == ("resolved", "replace_battery")
    assert Reviews(engine).waiting("handed_off", limit=5) == [Outcomes(engine).find(reference)]


def test_a_time_out_after_the_ticket_was_made_makes_no_second(chat_with, engine, helpdesk):
    chat = chat_with(PROBLEM, "/human", "me@example.edu", NOTE)
    helpdesk.failures += [
        Failure("stall after", request, 1)
        for request in (helpdesk.WRITE_TICKET, helpdesk.WRITE_COMMENT)
    ]
    while Jobs.outbox(engine).count():
        work(engine, helpdesk.environment | {"AFP_HANDOFF_TIMEOUT_SECONDS": "0.5"})
        time.sleep(0.1)
        make_due(engine)
    (made,) = helpdesk.tickets(chat.entry.ticket.reference)
    assert ([NOTE in text for text in made.additions], helpdesk.failures) == ([True], [])


def test_a_deleted_ticket_is_closed_and_the_user_can_file_another(chat_with, engine, helpdesk):
    chat = chat_with(PROBLEM, "/human", "me@example.edu")
    work(engine, helpdesk.environment)
    helpdesk.delete(chat.entry.ticket.reference)
    chat.say(NOTE)
    work(engine, helpdesk.environment)
    assert (chat.entry.status, bool(chat.entry.failed)) == ("closed", True)
    assert "has closed" in chat.say("/human").text
    assert [entry.ticket.description for entry in chat.entries] == [PROBLEM] * 2
