"""Plays a script against a bot, in this process or behind Rasa."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, Protocol

from afp_engine.dialogue import State
from afp_engine.evaluation import snapshot
from afp_engine.evaluation.scripts.parsing import Script, Step
from afp_engine.helpdesk import Helpdesk
from afp_engine.knowledge import Value
from afp_engine.language.exact.buttons import payload
from afp_engine.messages import Option, Reply
from afp_engine.text.sentences import key, spoken


class Chat(Protocol):
    state: State

    def say(self, message: str | Option) -> Reply: ...


class Turn(NamedTuple):
    message: str | Option
    said: str
    """The message as a transcript shows it."""
    reply: Reply


class Failure(NamedTuple):
    line: int
    expected: str
    actual: str


@dataclass
class Outcome:
    script: Script
    transcript: list[Turn] = field(default_factory=list)
    failure: Failure | None = None
    understanding: list[str] = field(default_factory=list)
    """At the failure: the facts, the top fixes and the best questions."""
    questions: set[str] = field(default_factory=set)
    """Asked or volunteered."""
    seconds: float = 0.0


def run_script(script: Script, chat: Chat, desk: Helpdesk) -> Outcome:
    """Stops at the first step that fails."""
    player, started = _Player(script, chat, desk), time.perf_counter()
    # "Never" covers the whole test, wherever it is written.
    for step in sorted(script.steps, key=lambda step: step.key == "never_asks"):
        if mismatch := player.play(step):
            player.outcome.failure = Failure(step.line, *mismatch)
            player.outcome.understanding = snapshot.describe(desk.dialogue.probe(chat.state))
            break
    player.outcome.seconds = time.perf_counter() - started
    return player.outcome


type Mismatch = tuple[str, str] | None
"""(expected, actual)"""


class _Player:
    """Has one method for each kind of step."""

    def __init__(self, script: Script, chat: Chat, desk: Helpdesk) -> None:
        self.outcome = Outcome(script)
        self._chat, self._desk = chat, desk

    def play(self, step: Step) -> Mismatch:
        mismatch: Mismatch = getattr(self, f"_{step.key}")(step.value)
        return mismatch

    def _user(self, text: str) -> None:
        self._say(text, text)

    def _clicks(self, title: str) -> Mismatch:
        """The latest button of that title, so that an old one can be clicked too."""
        for turn in reversed(self.outcome.transcript):
            titles = {key(title), *map(key, self._renamed(title, turn.reply))}
            for option in turn.reply.options:
                if key(option.title) in titles:
                    self._say(option, f"[{option.title}]")
                    return None
        shown = [
            option.title for turn in self.outcome.transcript[-1:] for option in turn.reply.options
        ]
        return f"a button “{title}”", f"buttons: {', '.join(shown) or 'none'}"

    def _renamed(self, title: str, reply: Reply) -> list[str]:
        """What an answer to the reply's question that had this title is called today."""
        questions = map(self._desk.knowledge.question, reply.questions)
        pairs = (pair for question in questions for pair in question.former_answers.items())
        return [spoken(new) for old, new in pairs if key(spoken(old)) == key(title)]

    def _answers(self, answers: Mapping[str, Value | None]) -> Mismatch:
        if not self.outcome.transcript:
            self._say(payload("inform"), "[begin]")
        # Generous: a group that is split, or a stuck bot, takes turns that ask nothing new.
        for _ in range(2 * self._desk.knowledge.settings.max_questions + 5):
            if self._reply.kind != "question":
                return None
            given = {id: a for id in self._reply.questions if (a := answers.get(id)) is not None}
            if given:
                self._say(payload("inform", answers=given), f"[{_facts(given)}]")
            else:
                self._say(payload("dont_know", question=self._reply.question), "[I don't know]")
        return "the bot to conclude", "it keeps asking"

    def _knows(self, wanted: Mapping[str, Value | None]) -> Mismatch:
        implied = self._desk.dialogue.probe(self._chat.state).implied
        known: dict[str, Value] = {
            id: min(g.answers) for id, g in implied.items() if len(g.answers) == 1
        }
        actual = {id: (known | self._chat.state.known).get(id) for id in wanted}
        return None if actual == wanted else (f"knows {_facts(wanted)}", f"knows {_facts(actual)}")

    def _asks(self, ids: list[str]) -> Mismatch:
        return self._unless(set(ids) <= set(self._reply.questions), f"asks {', '.join(ids)}")

    def _never_asks(self, ids: list[str]) -> Mismatch:
        asked = [id for id in ids if any(id in t.reply.questions for t in self.outcome.transcript)]
        return (f"never asks {', '.join(ids)}", f"asked {', '.join(asked)}") if asked else None

    def _recommends(self, id: str) -> Mismatch:
        return self._unless(self._reply.recommendation == id, f"recommends {id}")

    def _hands_off(self, wanted: bool) -> Mismatch:
        return self._unless(
            (self._reply.kind == "handoff") == wanted, "a hand-off" if wanted else "no hand-off"
        )

    def _tried(self, ids: list[str]) -> Mismatch:
        wanted, actual = (
            f"tried {', '.join(sorted(set(x))) or 'nothing'}" for x in (ids, self._chat.state.tried)
        )
        return None if wanted == actual else (wanted, actual)

    def _waiting(self, wanted: bool) -> Mismatch:
        return self._unless(
            self._reply.is_waiting == wanted, "waits" if wanted else "does not wait"
        )

    def _queued(self, count: int) -> Mismatch:
        actual = len(self._chat.state.queue)
        return None if actual == count else (f"{count} queued", f"{actual} queued")

    def _solved(self, wanted: bool) -> Mismatch:
        is_solved = self._reply.ending == "solved"
        return self._unless(is_solved == wanted, "solved" if wanted else "not solved")

    def _bot(self, text: str) -> Mismatch:
        return (
            None if _flow(text) == _flow(self._reply.text) else (repr(text), repr(self._reply.text))
        )

    def _bot_contains(self, phrases: list[str]) -> Mismatch:
        missing = [phrase for phrase in phrases if _flow(phrase) not in _flow(self._reply.text)]
        return (f"text with {missing[0]!r}", repr(self._reply.text)) if missing else None

    def _max_questions(self, most: int) -> Mismatch:
        """A group counts once, and so does a question that is repeated after "how do I check?"."""
        prompts = groupby(turn.reply.questions for turn in self.outcome.transcript)
        count = sum(bool(questions) for questions, _ in prompts)
        return None if count <= most else (f"at most {most} questions", f"asked {count}")

    @property
    def _reply(self) -> Reply:
        return (
            self.outcome.transcript[-1].reply if self.outcome.transcript else Reply("message", "")
        )

    def _say(self, message: str | Option, shown: str) -> None:
        reply = self._chat.say(message)
        self.outcome.transcript.append(Turn(message, shown, reply))
        self.outcome.questions |= {*reply.questions, *self._chat.state.known}

    def _unless(self, holds: bool, expected: str) -> Mismatch:
        reply = self._reply
        deeds = [
            f"asks {', '.join(reply.questions)}" if reply.questions else "",
            f"recommends {', then '.join(reply.recommendations)}" if reply.recommendations else "",
            "hands off" if reply.kind == "handoff" else "",
        ]
        return (
            None
            if holds
            else (expected, " and ".join(filter(None, deeds)) or f"says {reply.text!r}")
        )


def _facts(facts: Mapping[str, Value | None]) -> str:
    return ", ".join(f"{id}: {'unknown' if a is None else a}" for id, a in facts.items())


def _flow(text: str) -> str:
    """YAML folds lines in several ways, none of which should decide a test."""
    return " ".join(text.split())
