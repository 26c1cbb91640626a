"""Each connector files tickets and adds to them."""

import asyncio
import time

import pytest

from afp_engine.store.tickets.records import Update
from afp_server.tickets.interface import Gone, NotTaken
from afp_server.workers import Refused, Retry
from tests.handoff.connectors.calling import HOSTILE, USER
from tests.handoff.stand_ins.base import Failure


def test_a_ticket_is_raised_for_the_user(desk, bot):
    remote = bot.create(contact=f"{USER}, +44 20 7946 0000")
    (ticket,) = desk.tickets("HD-1")
    assert (ticket.subject, ticket.requester) == ("[HD-1] The printer is jammed", USER)
    assert "Their description:\n  The printer is jammed" in ticket.description
    assert not ticket.is_urgent
    assert remote.service == bot.connector.name and str(ticket.id) in remote.number
    assert remote.url.startswith("http") and "/ex/jira/" not in remote.url


def test_an_urgent_ticket_has_high_priority(desk, bot):
    bot.create(is_urgent=True)
    assert desk.tickets("HD-1")[0].is_urgent


@pytest.mark.parametrize("contact", ["", "+44 20 7946 0000", "refused@example.com"])
def test_a_ticket_is_filed_without_a_usable_requester(desk, bot, contact):
    desk.unknown.add("refused@example.com")
    bot.create(contact=contact)
    assert [ticket.requester for ticket in desk.tickets("HD-1")] == [None]


def test_a_ticket_that_was_created_despite_a_time_out_is_found(desk, make_bot):
    bot = make_bot(timeout=0.5)
    desk.failures.append(Failure("stall after", desk.WRITE_TICKET))
    with pytest.raises(Retry) as raised:
        bot.create()
    assert not isinstance(raised.value, NotTaken)
    desk.advance(bot.connector.settle_seconds)
    (ticket,) = desk.tickets("HD-1")
    assert str(ticket.id) in bot.find().number


def test_a_ticket_that_only_mentions_the_reference_is_not_found(desk, bot):
    bot.create("HD-2", description="As in HD-1\n[AFP ticket HD-1]")
    desk.advance(5)
    assert bot.find("HD-1") is None


def test_a_429_is_not_taken_and_says_how_long_to_wait(desk, bot):
    desk.failures.append(Failure("429", desk.WRITE_TICKET, seconds=7))
    with pytest.raises(NotTaken) as raised:
        bot.create()
    assert (raised.value.seconds, desk.tickets("HD-1")) == (7, [])


@pytest.mark.parametrize("kind", ["503 after", "html"])
def test_an_unclear_answer_leaves_the_outcome_open(desk, bot, kind):
    desk.failures.append(Failure(kind, desk.WRITE_TICKET))
    with pytest.raises(Retry) as raised:
        bot.create()
    assert not isinstance(raised.value, NotTaken)


def test_a_redirect_is_not_followed(desk, bot):
    desk.failures += [Failure("302")] * 3
    with pytest.raises(Refused, match="redirect"):
        bot.create()
    assert desk.count("elsewhere") == 0


def test_additions_arrive_in_order_and_are_known_again(desk, bot):
    bot.create()
    for number in range(7):
        assert not bot.has(f"u-{number}")
        bot.append(f"Room {number}", id=f"u-{number}")
        assert bot.has(f"u-{number}")
    expected = [f"The user adds:\n  Room {n}\n\n[AFP update u-{n}]" for n in range(7)]
    assert desk.tickets("HD-1")[0].comments == expected


def test_an_addition_that_was_taken_despite_a_time_out_is_found(desk, make_bot):
    (bot := make_bot(timeout=0.5)).create()
    desk.failures.append(Failure("stall after", desk.WRITE_COMMENT))
    with pytest.raises(Retry):
        bot.append("Room 214")
    assert bot.has()


def test_a_corrected_address_becomes_the_requester(desk, bot):
    bot.create(contact="typo@example.com")
    bot.append(USER, "contact")
    assert desk.tickets("HD-1")[0].requester == USER


def test_an_address_that_cannot_be_the_requester_is_still_added(desk, bot):
    desk.unknown.add(USER)
    bot.create(contact="typo@example.com")
    bot.append(USER, "contact")
    (addition,) = desk.tickets("HD-1")[0].comments
    assert USER in addition


@pytest.mark.parametrize(("kind", "status"), [("note", "open"), ("solved", "resolved")])
def test_only_a_note_reopens(desk, bot, kind, status):
    bot.create()
    desk.resolve("HD-1")
    bot.append("About that", kind)
    assert (desk.tickets("HD-1")[0].status, bot.has()) == (status, True)


@pytest.mark.parametrize("action", ["delete", "archive"])
def test_a_deleted_or_closed_ticket_takes_nothing(desk, bot, action):
    bot.create()
    getattr(desk, action)("HD-1")
    with pytest.raises(Gone):
        bot.append("Room 214")


def test_hostile_text_stays_text(desk, bot):
    """The stand-ins count any markup that would take effect as a fault."""
    bot.create(description=HOSTILE, contact="o'neil+x@example.com^ORactive=true")
    bot.append(HOSTILE)
    (ticket,) = desk.tickets("HD-1")
    for text in (ticket.description, *ticket.comments):
        assert "<b>bold</b>" in text and "[~accountid:1]" in text
    assert ticket.requester == "o'neil+x@example.com"
    assert (bot.has(), bot.has("forged"), bot.replies()) == (True, False, [])


def test_very_long_text_is_cut_and_keeps_its_mark(desk, bot):
    bot.create(description="<é> " * 20_000)
    bot.append("& " * 40_000)
    desk.advance(5)
    assert bot.find() and bot.has()


def test_each_ticket_and_addition_arrives_once_under_random_failures(desk, make_bot):
    connector = (bot := make_bot(timeout=0.25)).connector
    desk.chaos(0.15, seed=1, stall_seconds=0.4)
    desk.search_lag = 0.2

    async def once(write, look):
        began = None
        while True:
            try:
                if began:
                    await asyncio.sleep(began + connector.settle_seconds - time.monotonic())
                    if found := await look():
                        return found
                began = time.monotonic()
                try:
                    return await write()
                except NotTaken:
                    began = None
            except Retry:
                pass

    async def hand_over(entry):
        entry.remote = await once(lambda: connector.create(entry), lambda: connector.find(entry))
        for update in (Update(f"u-{n}", "note", str(n), 0) for n in range(2)):
            await once(
                lambda u=update: connector.append(entry, u),
                lambda u=update: connector.has(entry, u),
            )

    async def all_at_once():
        await asyncio.gather(*(hand_over(bot.entry(f"HD-{n}")) for n in range(10)))

    # The shortest that covers the stalls, to keep this quick.
    connector.settle_seconds = 1.7
    bot.run(all_at_once())
    for number in range(10):
        (ticket,) = desk.tickets(f"HD-{number}")
        assert [text.split()[3] for text in ticket.comments] == ["0", "1"]
