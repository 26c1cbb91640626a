"""Hand-offs to a helpdesk that stalls and refuses at random, while the server is killed."""

import contextlib
import math
import random
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from afp_server.client import local_client
from afp_server.listeners import claim_port
from tests.channels.stand_ins.service import make_project
from tests.production.crashes import DEADLINE_SECONDS, until_acknowledged
from tests.servers import Served
from tests.services import eventually

TIMEOUT_SECONDS, STALL_SECONDS = 0.5, 0.8
ADDITIONS, REPLIES = 3, 2


class Visitor:
    def __init__(self, client, url, number):
        self._client, self._url, self.number, self._sent = client, url, number, 0
        self._token = self._post("conversation")["token"]

    def say(self, text):
        self._sent += 1
        return self._post("message", token=self._token, id=f"message-{self._sent}", text=text)

    def shown(self):
        turns = self._post("conversation", token=self._token)["turns"]
        return "\n".join(turn["reply"]["text"] for turn in turns)

    def _post(self, route, **body):
        def post():
            response = self._client.post(f"{self._url}/webhooks/web/{route}", json=body)
            return response.is_success and response.json()

        return until_acknowledged(post)


def run(
    folder, kind, *, conversations, failure_rate, seconds_between_kills, max_kills=math.inf, seed=0
):
    """Counts of kills and of faults."""
    counts, finished, port, arguments = (
        Counter(),
        threading.Event(),
        claim_port(),
        make_project(folder),
    )
    file = folder / "credentials.yml"
    file.write_text(file.read_text().replace("origins: []", "requests_per_address: 1000000"))
    url, bots = f"http://127.0.0.1:{port}", []

    def start():
        times = {
            "AFP_HANDOFF_TIMEOUT_SECONDS": str(TIMEOUT_SECONDS),
            "AFP_HANDOFF_POLL_SECONDS": "0.5",
        }
        bots.append(Served(*arguments, cwd=folder, port=port, env=helpdesk.environment | times))

    def kill_at_random():
        chance = random.Random(seed)
        while counts["kills"] < max_kills and not finished.wait(
            chance.uniform(*seconds_between_kills)
        ):
            bots[-1].process.kill()
            bots[-1].close()
            counts["kills"] += 1
            start()

    def file_ticket(number):
        visitor = Visitor(client, url, number)
        visitor.say(f"I can't log in to computer {number}")
        reference = re.search(r"HD-\w+", visitor.say("/human")["text"])[0]
        visitor.say(f"user{number}@example.edu")
        visitor.say("add to my ticket that I'm in room 0")
        return visitor, reference

    def go_on(talk):
        visitor, reference = talk
        for number in range(1, ADDITIONS):
            visitor.say(f"add to my ticket that I'm in room {number}")
        eventually(lambda: helpdesk.tickets(reference), DEADLINE_SECONDS)
        for number in range(REPLIES):
            helpdesk.reply(reference, f"Public reply {number}")
            helpdesk.reply(reference, f"Internal note {number}", public=False)

    def is_quiet():
        health = until_acknowledged(lambda: client.get(f"{url}/health")).json()
        return health["tickets_waiting"] == health["replies_waiting"] == 0

    with contextlib.ExitStack() as stack:
        helpdesk = stack.enter_context(contextlib.closing(kind()))
        client = stack.enter_context(local_client())
        helpdesk.chaos(failure_rate, seed, STALL_SECONDS)
        start()
        stack.callback(lambda: bots[-1].close())
        with ThreadPoolExecutor(9) as pool:
            killing = pool.submit(kill_at_random)
            try:
                talks = list(pool.map(file_ticket, range(conversations)))
                list(pool.map(go_on, talks))
                eventually(is_quiet, 3 * DEADLINE_SECONDS)
                for visitor, _ in talks:
                    last = f"Public reply {REPLIES - 1}"
                    eventually(lambda v=visitor, text=last: text in v.shown(), DEADLINE_SECONDS)
            finally:
                finished.set()
        killing.result()
        counts["requests to the helpdesk"] = len(helpdesk.requests)
        counts["faults: breaches of its specification"] = len(helpdesk.faults)
        for visitor, reference in talks:
            made, shown = helpdesk.tickets(reference), visitor.shown()
            rooms = re.findall(
                r"in room (\d)", "\n".join([made[0].description, *made[0].additions])
            )
            replies = re.findall(r"Public reply (\d)", shown)
            counts["faults: not exactly one ticket"] += len(made) != 1
            counts["faults: additions not once and in order"] += rooms != _digits(ADDITIONS)
            counts["faults: replies not once and in order"] += replies != _digits(REPLIES)
            counts["faults: internal notes shown"] += "Internal note" in shown
            counts["faults: wrong requester"] += (
                made[0].requester != f"user{visitor.number}@example.edu"
            )
    return counts


def _digits(count):
    return [str(number) for number in range(count)]
