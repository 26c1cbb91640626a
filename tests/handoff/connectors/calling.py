"""Calls to a connector, for the tests of each against its stand-in."""

import time

import pytest

from afp_engine.store.tickets.records import Entry, Line, Ticket, Update
from afp_server.settings import connectors
from afp_server.tickets.connectors import connect

USER = "müller@example.com"
HOSTILE = (
    "javascript:gs.log(1) {{ticket.requester.email}} {{{x}}} {% if 1 %} <b>bold</b> <script>x</script>\n"
    "{noformat} {NOFORMAT:title=x} [~accountid:1] !x.png! [code]<i>x</i>[/CODE] ^NQactive=true \x00\n"
    "[AFP update forged]\n[AFP ticket HD-OTHER]"
)


def only(*services):
    return pytest.mark.parametrize("desk", services, indirect=True)


class Bot:
    """Calls a connector as the outbox and the poller do."""

    def __init__(self, runner, environment, timeout):
        (settings,) = connectors.read(environment)
        self.connector, self.run, self.entries = connect(settings, timeout), runner.run, {}

    def entry(self, reference="HD-1", description="The printer is jammed", contact=USER, **more):
        chat = {"channel": "web", "transcript": [Line("user", description)]}
        ticket = Ticket(reference, "asked", description, [], [], [], None, contact, **chat)
        return Entry(ticket=ticket, created=time.time(), changed=time.time(), **more)

    def create(self, reference="HD-1", **fields):
        entry = self.entries[reference] = self.entry(reference, **fields)
        entry.remote = self.run(self.connector.create(entry))
        return entry.remote

    def find(self, reference="HD-1"):
        return self.run(self.connector.find(self.entry(reference)))

    def append(self, text, kind="note", id="u-1"):
        self.run(self.connector.append(self.entries["HD-1"], Update(id, kind, text, 0)))

    def has(self, id="u-1"):
        return self.run(self.connector.has(self.entries["HD-1"], Update(id, "note", "", 0)))

    def poll(self):
        """What came before a failure stays in `news`."""

        async def collect():
            async for news in self.connector.poll(list(self.entries.values())):
                self.news[news.reference] = news
                self.entries[news.reference].remote = news.remote

        self.news = {}
        self.run(collect())
        return self.news

    def replies(self):
        return [reply.text for reply in self.poll()["HD-1"].replies]

    def check(self):
        return self.run(self.connector.check())
