"""Expiry, and `afp forget`."""

import time

import jwt
import pytest
import sqlalchemy as sa

from afp_engine import InputError
from afp_engine.knowledge import KnowledgeBase
from afp_engine.learning import approval
from afp_engine.learning.update import learn_reviewed
from afp_engine.mining import replacing
from afp_engine.store import database, erasure, rasa_events, retention, schema, search
from afp_engine.store.jobs import Jobs, NewJob
from afp_engine.store.outcomes import Outcomes
from afp_engine.store.reviews import Reviews
from afp_engine.store.schema import events
from afp_engine.store.settings import StoreSettings
from afp_engine.store.tickets.dispatch import Dispatch
from afp_engine.store.tickets.queries import Tickets
from afp_engine.store.tickets.records import Remote
from afp_server.channels.slack.blocks import Owner
from afp_server.channels.slack.payloads import _contact as slack_contact
from afp_server.channels.teams.activities import Activity, _Account, _Conversation
from afp_server.channels.web.visitors import Visitors
from afp_server.privacy import forgetting
from afp_server.project.last_good import LastGood
from afp_server.settings.web import WebSettings
from tests.learning.recorded import TO_THE_VPN, RecordedChat
from tests.services import eventually
from tests.support import afp

OPENING = "I can't log in from Zanzibar"


def add_event(engine, sender):
    with engine.begin() as connection:
        rasa_events.append(connection, sender, [{"event": "user", "timestamp": time.time()}])
    for jobs in (Jobs.inbox(engine), Jobs.outbox(engine)):
        jobs.add(NewJob("slack", sender, f"words of {sender}"))


def find_senders(engine, name):
    return forgetting.find_senders(engine, name, WebSettings())


def replaced_copy(kb, tmp_path):
    """The copy that the console keeps when an import is accepted."""
    archive = replacing.Archive(tmp_path / "store", kb)
    return archive.path(archive.replace(kb, "editor", "Imported", tests=())) / replacing.KNOWLEDGE


def everything(engine):
    with engine.connect() as connection:
        tables = schema.metadata.sorted_tables
        return str([connection.execute(table.select()).all() for table in tables])


def found(engine, words):
    return [each.id for each in Outcomes(engine).search(search.query_stems(words), limit=9)]


def test_no_file_of_the_database_keeps_an_erased_word(desk, either_engine, tmp_path):
    engine = either_engine
    RecordedChat(desk, engine, "old").say("I can't log in from Ouagadougou")
    limit = time.time()
    for sender, place in (("leaver", "Tegucigalpa"), ("stayer", "Paramaribo")):
        RecordedChat(desk, engine, sender).say(f"I can't log in from {place}")
    retention.expire(engine, before=limit)
    erasure.erase(engine, erasure.holdings(engine, ["leaver"]))
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            held = b"".join(file.read_bytes() for file in (tmp_path / "store").glob("helpdesk.db*"))
            assert b"paramaribo" in held
        else:
            # A vacuum clears the tables, but would leave this index's keys.
            connection.exec_driver_sql("SELECT gin_clean_pending_list('ix_afp_search_keys')")
            connection.exec_driver_sql("CHECKPOINT")
            read = "SELECT pg_read_binary_file(pg_relation_filepath('ix_afp_search_keys'))"
            held = connection.scalar(sa.text(read))
    assert not any(word in held.lower() for word in (b"uagadoug", b"egucigalp"))
    assert len(found(engine, "Paramaribo")) == 1


def test_words_expire_but_not_counts_nor_undelivered_tickets(desk, either_engine):
    engine, tickets = either_engine, Tickets(either_engine)
    old = RecordedChat(desk, engine, "old", "old@example.edu").says(OPENING)
    Dispatch(engine, old.say("/human").handoff.reference).note_done(Remote("mail"), [])
    waiting = RecordedChat(desk, engine, "waiting").says("I can't log in from Tromsø", "/human")
    RecordedChat(desk, engine, "stray").say("what is the capital of Zanzibar?")
    add_event(engine, "old")
    limit = time.time()
    recent = RecordedChat(desk, engine, "recent").says("I can't log in from Quito")
    add_event(engine, "recent")

    retention.expire(engine, before=limit)
    assert "zanzibar" not in everything(engine).lower()
    assert (found(engine, "Zanzibar"), found(engine, "Quito")) == ([], [recent.id])
    assert "words of old" not in everything(engine)
    assert "old@example.edu" not in everything(engine)
    assert [bool(entry.ticket.transcript) for entry in tickets.entries()] == [True, False]
    outcomes = Outcomes(engine)
    lengths = [len(outcomes.transcript(c.id, most_turns=9)) for c in (old, waiting, recent)]
    assert lengths == [0, 0, 2]
    assert outcomes.find(old.id).state.known["login_problem"] == "yes"
    with engine.connect() as connection:
        assert connection.execute(sa.select(events.c.sender_id)).scalars().all() == ["recent"]
    assert find_senders(engine, "old@example.edu") == {"old"}


def test_expiry_runs_by_itself_and_spares_a_table_that_is_not_rasas(desk, engine):
    with engine.begin() as connection:
        events.drop(connection)
        connection.exec_driver_sql("CREATE TABLE events AS SELECT 1 id, 0 timestamp, '' sender_id")
    chat = RecordedChat(desk, engine).says(*TO_THE_VPN)
    with pytest.raises(InputError, match="AFP_TRANSCRIPT_DAYS"):
        StoreSettings.read({"AFP_TRANSCRIPT_DAYS": "never"})
    retention.start(engine, StoreSettings.read({"AFP_TRANSCRIPT_DAYS": "1e-9"}).transcript_days)
    eventually(lambda: not Outcomes(engine).transcript(chat.id, most_turns=9))
    retention.expire(engine, before=time.time())
    with engine.connect() as connection:
        assert len(connection.execute(sa.select(events.c.id)).all()) == 1


def test_a_user_is_found_by_what_an_owner_has_and_by_nothing_like_it(desk, either_engine):
    engine, secret = either_engine, "the secret that is shared with the site"
    visitors = Visitors(database.generated_secret(engine, "web"), secret)
    claims = {"sub": "u-17", "exp": time.time() + 60, "name": "User", "email": "user@example.edu"}
    member = visitors.recognise(
        visitors.issue(jwt.encode(claims, jwt.Key.from_secret(secret, "HS256")))
    )
    teams = Activity(
        "message", "", "", _Conversation("c"), "1", _Account("29:x", "User", "aaaa-1111"), text="hi"
    )
    contacts = {
        member.sender: member.contact,
        "slack:1": slack_contact(Owner("T1", "", "U12")),
        "slack:2": slack_contact(Owner("T1", "thread", "U12")),
        "slack:3": slack_contact(Owner("T1", "", "U123")),
        "teams:1": teams.incoming().contact,
        "web:2": "other.user@example.edu",
    }
    chats = {s: RecordedChat(desk, engine, s, c).says("/inform") for s, c in contacts.items()}
    RecordedChat(desk, engine, "web:3", None).says("/human", "ring +44 20 7946 0958")
    expected = {
        "u-17": {member.sender},
        "User@Example.edu": {member.sender},
        "U12": {"slack:1", "slack:2"},
        chats["slack:1"].say("/human").handoff.reference: {"slack:1", "slack:2"},
        "aaaa-1111": {"teams:1"},
        chats["web:2"].id: {"web:2"},
        "web:2": {"web:2"},
        "+442079460958": {"web:3"},
        **{name: set() for name in ("example.edu", "U1", "T1", "User", "%", "web:", "0958")},
    }
    assert {name: find_senders(engine, name) for name in expected} == expected


def test_forget_removes_one_user_everywhere(desk, either_engine, tmp_path, monkeypatch):
    engine, kb, reviews = either_engine, desk.knowledge.folder, Reviews(either_engine)
    references = []
    for sender, opening in (("leaver", OPENING), ("stayer", "I can't log in from the library")):
        chat = RecordedChat(desk, engine, sender, f"{sender}@example.edu").says(opening)
        references.append(chat.say("/human").handoff.reference)
        Dispatch(engine, references[-1]).note_done(Remote("mail"), [])
        add_event(engine, sender)
        fix = desk.knowledge.recommendations["install_vpn"]
        approval.accept(reviews, Outcomes(engine).find(chat.id), fix, "agent")
    learn_reviewed(kb, reviews, "agent", force=True)
    names = (
        "openings/{}.npz",
        "vectors/embedding-{}.db",
        "networks/{}.lock",
        "rasa/environment/{}.so",
        "other/notes.txt",
    )
    cached = [tmp_path / "cache" / name.format("0" * 32) for name in names]
    for path in cached:
        path.parent.mkdir(parents=True)
        path.touch()

    (last_good := LastGood(tmp_path / "store")).keep_knowledge(KnowledgeBase.read(kb), lambda: True)
    replaced = replaced_copy(kb, tmp_path)
    before = everything(engine)
    with pytest.raises(InputError, match="--kb"):
        forgetting.forget(engine, tmp_path / "elsewhere", {"leaver"}, last_good)
    assert forgetting.forget(engine, kb, {"leaver"}, last_good, dry_run=True).learned_cases == 1
    assert everything(engine) == before

    monkeypatch.setenv("AFP_CACHE_DIR", str(tmp_path / "cache"))
    said = afp("forget", "leaver@example.edu", "--kb", kb, "--yes").stdout
    for part in (
        "1 conversation",
        "1 ticket",
        "1 Rasa event",
        "1 learned case",
        references[0],
        "git",
    ):
        assert part in said
    left = everything(engine)
    for folder in (kb, last_good.knowledge(kb), replaced):
        left += (folder / "learned.jsonl").read_text()
    assert not any(word in left for word in ("leaver", "Zanzibar", "zanzibar", references[0]))
    assert (len(found(engine, "Zanzibar")), len(found(engine, "library"))) == (0, 1)
    assert all("the library" in (each / "learned.jsonl").read_text() for each in (kb, replaced))
    assert forgetting.forget(engine, kb, {"stayer"}, last_good, dry_run=True).rasa_events == 1
    assert [path.exists() for path in cached] == [False, False, True, True, True]
    assert find_senders(engine, "leaver@example.edu") == set()


@pytest.mark.parametrize(
    ("typed", "named"),
    [("InText@example.com", "intext@example.com"), ("020 7946-0958", "02079460958")],
)
def test_an_address_inside_a_message_is_found_and_taken_out(
    desk, either_engine, tmp_path, monkeypatch, typed, named
):
    kb = desk.knowledge.folder
    chat = RecordedChat(desk, either_engine).says(f"I can't log in, my colleague is on\n{typed}.")
    reference = chat.say("/human").handoff.reference
    RecordedChat(desk, either_engine, "other").says("I can't log in as not.intext@example.com")
    (kb / "learned.jsonl").write_text(
        f'{{"recommendation": "no_access", "description": "{typed}"}}\n'
    )

    replaced = replaced_copy(kb, tmp_path)
    # It clears the cached fits, which other tests share.
    monkeypatch.setenv("AFP_CACHE_DIR", str(tmp_path / "cache"))
    said = afp("forget", named, "--kb", kb, "--yes").stdout
    assert f"These only mention it: {chat.id}, {reference}." in said
    left = everything(either_engine)
    left += "".join((folder / "learned.jsonl").read_text() for folder in (kb, replaced))
    assert chat.id not in found(either_engine, typed)
    assert found(either_engine, "forgotten colleague") == [chat.id]
    assert typed not in left and "not.intext@example.com" in left
    assert Tickets(either_engine).entries()[0].ticket.description.endswith("[forgotten].")
    assert afp("forget", named, "--kb", kb, "--yes").returncode == 2
