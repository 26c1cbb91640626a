import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from afp_engine import Helpdesk, Prompt
from afp_engine.knowledge import KnowledgeBase
from afp_engine.language import reader
from afp_engine.lazy import locked_cached_property
from tests.support import EXAMPLE

THREADS = 4
ROUNDS = 3
MESSAGES = [
    ("I can't log in and I'm off campus", None),
    ("the printer jams and shows an error, can someone call me?", None),
    ("my laptop battery is 3 years old and drains fast", None),
    ("what's the weather like in Paris", None),
    ("nope, I'm at home", "on_campus"),
    ("how do I check that?", "on_campus"),
    ("I bought it about eighteen weeks ago", "battery_age"),
    ("2 decades", "battery_age"),
    ("it's a macbook I think", "system"),
]


@pytest.fixture(autouse=True)
def frequent_switches():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(before)


def read_all(desk, start=0):
    order = np.roll(np.arange(len(MESSAGES)), start).tolist()
    return {
        text: desk.reader.read(text, asked and Prompt("question", (asked,)), {})
        for text, asked in (MESSAGES[position] for position in order)
    }


def refitted():
    """Given cases, a helpdesk fits afresh."""
    knowledge = KnowledgeBase.read(EXAMPLE)
    desk = Helpdesk(knowledge, knowledge.cases.take(np.arange(0, len(knowledge.cases), 4)))
    desk.reader.prepare()
    return desk


def test_threads_read_as_one_does_while_other_helpdesks_are_prepared(example):
    expected, expected_refitted = read_all(example), read_all(refitted())
    assert sum(bool(reading.facts) for reading in expected.values()) >= 5
    desk = Helpdesk.load(EXAMPLE)
    with ThreadPoolExecutor(THREADS + 2) as pool:
        others = [pool.submit(refitted) for _ in range(2)]

        def read_until_prepared(start):
            rounds = [read_all(desk, start)]
            while len(rounds) < ROUNDS and not all(other.done() for other in others):
                rounds.append(read_all(desk, start))
            return rounds

        for rounds in pool.map(read_until_prepared, range(THREADS)):
            assert rounds == [expected] * len(rounds)
    for other in others:
        assert read_all(other.result()) == expected_refitted


def test_first_messages_that_arrive_together_load_each_part_once(monkeypatch):
    built = []
    for name in ("Openings", "StatementIndex", "FactReader"):
        part = getattr(reader, name)
        monkeypatch.setattr(
            reader, name, lambda *a, part=part, **k: built.append(part) or part(*a, **k)
        )
    desk, together = Helpdesk.load(EXAMPLE), threading.Barrier(THREADS)

    def read(_):
        together.wait()
        return desk.read("I can't log in and I'm off campus")

    with ThreadPoolExecutor(THREADS) as pool:
        readings = list(pool.map(read, range(THREADS)))
    assert readings == readings[:1] * THREADS
    assert len(built) == len(set(built)) == 3


def test_a_slow_attribute_of_one_object_does_not_delay_another_object():
    started, finish = threading.Event(), threading.Event()

    class Lazy:
        def __init__(self, compute):
            self.compute = compute

        @locked_cached_property
        def value(self):
            return self.compute()

    with ThreadPoolExecutor() as pool:
        slow = pool.submit(lambda: Lazy(lambda: started.set() or finish.wait(10)).value)
        started.wait(10)
        assert Lazy(lambda: 1).value == 1
        finish.set()
        assert slow.result()
