"""Conversations on the web, in Slack and in Teams, while either process is killed at random."""

import contextlib
import json
import math
import random
import sqlite3
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import httpx

from afp_server.client import local_client
from afp_server.listeners import claim_port
from tests import services
from tests.channels.stand_ins import slack, teams
from tests.channels.stand_ins.service import make_project
from tests.servers import Served
from tests.services import eventually

DEADLINE_SECONDS = 300


def script(number, *, is_anonymous=False):
    """(message, a part of its reply)"""
    return [
        (f"I can't log in to computer {number}", "CS course?"),
        ("no", "on campus?"),
        ("yes", "Do no_access"),
        ("/human", "HD-"),
        *[("/dont_know", "in this chat")] * is_anonymous,
    ]


def until_acknowledged(post):
    """As the widget, Slack and Teams do, sends the same message again after a failure."""

    def attempt():
        with contextlib.suppress(httpx.TransportError):
            return post()
        time.sleep(0.2)
        return None

    return eventually(attempt, DEADLINE_SECONDS)


class Trial:
    def __init__(self, folder, stack):
        self.folder, self.client = folder, stack.enter_context(local_client())
        self.slack = stack.enter_context(contextlib.closing(slack.Slack()))
        self.microsoft = stack.enter_context(contextlib.closing(teams.Microsoft(folder)))
        self.receiver = stack.enter_context(services.webhook())
        self._arguments, self._port = make_project(folder), claim_port()
        file = folder / "credentials.yml"
        file.write_text(file.read_text().replace("origins: []", "requests_per_address: 1000000"))
        self.start()
        stack.callback(lambda: self.bot.close())

    def start(self):
        env = (
            self.slack.environment
            | self.microsoft.environment
            | {"AFP_HANDOFF_WEBHOOK": self.receiver.url}
        )
        self.bot = Served(*self._arguments, cwd=self.folder, port=self._port, env=env)

    def kill(self, victim):
        if victim == "server":
            self.bot.process.kill()
            self.bot.close()
            self.start()
        else:
            eventually(lambda: self.bot.rasa).kill()
            time.sleep(0.2)
            eventually(lambda: self.health()["rasa"] == "ok")

    def health(self):
        return self.client.get(f"{self.bot.url}/health").json()

    def web(self, number):
        def post(route, **body):
            response = self.client.post(f"{self.bot.url}/webhooks/web/{route}", json=body)
            return response.is_success and response.json()

        token, replies = until_acknowledged(lambda: post("conversation"))["token"], []

        def send(text):
            id = f"message-{len(replies)}"
            replies.append(
                until_acknowledged(lambda: post("message", token=token, id=id, text=text))["text"]
            )

        return script(number, is_anonymous=True), send, lambda: replies

    def in_slack(self, number):
        room = slack.Room(self.slack, self.client, self.bot, direct=True)

        def send(text):
            body = room.event(text)
            until_acknowledged(lambda: room.post(body).is_success)

        return script(number), send, lambda: [slack.shown(m) for m in room.messages]

    def in_teams(self, number):
        chat = teams.Chat(self.microsoft, self.client, self.bot, personal=True)

        def send(text):
            activity = chat.activity(text=text)
            until_acknowledged(lambda: chat.post(activity) == 200)

        return script(number), send, lambda: [teams.shown(m) for m in chat.messages]


def run(folder, *, conversations, at_once, seconds_between_kills, max_kills=math.inf, seed=0):
    """Counts of kills, of messages, of faults, and of what was delivered twice."""
    counts, finished = Counter(), threading.Event()

    def converse(number):
        chance = random.Random(seed + number)
        turns, send, replies = (trial.web, trial.in_slack, trial.in_teams)[number % 3](number)
        for text, _ in turns:
            time.sleep(chance.uniform(0, 1))
            send(text)
        return turns, replies

    def kill_at_random():
        chance = random.Random(seed)
        while counts.total() < max_kills and not finished.wait(
            chance.uniform(*seconds_between_kills)
        ):
            victim = ("server", "rasa")[counts.total() % 2]
            counts[f"kills of {victim}"] += 1
            trial.kill(victim)

    with contextlib.ExitStack() as stack:
        trial = Trial(folder, stack)
        with ThreadPoolExecutor(at_once + 1) as pool:
            killing = pool.submit(kill_at_random)
            try:
                talks = list(pool.map(converse, range(conversations)))
            finally:
                finished.set()
        killing.result()
        eventually(
            lambda: not any(n for name, n in trial.health().items() if name.endswith("waiting")),
            DEADLINE_SECONDS,
        )
        assert not trial.slack.faults + trial.microsoft.faults
    return {**counts, **_faults(folder, talks, trial.receiver.received)}


def _faults(folder, talks, deliveries):
    stored = defaultdict(list)
    with contextlib.closing(sqlite3.connect(folder / ".afp/helpdesk.db")) as database:
        for sender, text in database.execute(
            "SELECT sender, text FROM afp_exchanges ORDER BY number"
        ):
            stored[sender].append(text)
    by_opening = {texts[0]: texts for texts in stored.values()}
    tickets = defaultdict(set)
    for _, body in deliveries:
        tickets[json.loads(body)["description"]].add(json.loads(body)["reference"])
    counts = Counter()
    for turns, replies in talks:
        opening, distinct = turns[0][0], list(dict.fromkeys(replies()))
        is_answered = len(distinct) == len(turns) and all(
            part in reply for (_, part), reply in zip(turns, distinct, strict=True)
        )
        counts["acknowledged messages"] += len(turns)
        counts["conversations not stored as sent"] += by_opening.get(opening) != [
            text for text, _ in turns
        ]
        counts["conversations with a reply wrong or missing"] += not is_answered
        counts["conversations without exactly one ticket"] += len(tickets[opening]) != 1
        counts["replies sent again"] += len(replies()) - len(distinct)
    counts["tickets sent again under their key"] = len(deliveries) - sum(map(len, tickets.values()))
    return counts
