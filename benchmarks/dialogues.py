"""Replays real troubleshooting dialogues through `afp serve --rest`.

    python -m benchmarks.dialogues DATA/laptops

The user opens with their own words and answers each question with what they really typed. Asked
again they give the bare answer, in a group they name those that are yes, and to anything else
they say "I don't know". Only the first fix offered counts. The replay sees only the bot's text.
"""

import argparse
import contextlib
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from afp_engine import Helpdesk, Reply
from afp_engine.evaluation.turns import converse
from afp_engine.knowledge import YES, KnowledgeBase
from afp_server.client import RestConversation, local_client
from benchmarks.common import rate, read_lines, timing, transcript

MAX_TURNS = 25


class Outcome(NamedTuple):
    right: bool
    turns: int
    facts: int
    seconds: list[float]
    transcript: list[str]


def found_in(text: str, phrases: dict[str, str]) -> list[str]:
    """The ids whose phrase stands in the text, in order of appearance."""
    places = {id: text.find(phrase) for id, phrase in phrases.items() if phrase in text}
    return sorted(places, key=lambda id: (places[id], -len(phrases[id])))


def respond(
    asked: list[str], dialogue: dict[str, Any], heard: set[str], knowledge: KnowledgeBase
) -> str:
    known = {id: dialogue["answers"][id] for id in asked if id in dialogue["answers"]}
    if not known:
        return "I don't know"
    if len(asked) > 1:
        named = [
            knowledge.questions[id].statements.get(YES, id) for id in known if known[id] == YES
        ]
        return " ".join(named) or "none"
    is_first_time = asked[0] not in heard
    heard.add(asked[0])
    return str(
        dialogue["replies"].get(asked[0], known[asked[0]]) if is_first_time else known[asked[0]]
    )


def replay(
    say: Callable[[str], Reply], dialogue: dict[str, Any], knowledge: KnowledgeBase
) -> Outcome:
    asks = {id: question.ask for id, question in knowledge.questions.items()}
    titles = {id: fix.title for id, fix in knowledge.recommendations.items()}
    heard, asked, seconds = set[str](), list[str](), list[float]()

    def timed(message: str) -> Reply:
        started = time.perf_counter()
        reply = say(message)
        seconds.append(time.perf_counter() - started)
        return reply

    def user(reply: Reply) -> str | None:
        asked.extend(questions := found_in(reply.text, asks))
        return respond(questions, dialogue, heard, knowledge) if questions else None

    exchanges = converse(timed, user, dialogue["opening"], max_turns=MAX_TURNS)
    last = exchanges[-1].reply.text
    offered = [] if found_in(last, asks) else [titles[id] for id in found_in(last, titles)]
    right = offered[:1] == [titles[dialogue["recommendation"]]]
    return Outcome(right, len(exchanges) - 1, len(asked), seconds, transcript(exchanges))


@contextlib.contextmanager
def served(kb: Path) -> Iterator[Callable[[], RestConversation]]:
    command = [sys.executable, "-m", "afp_cli", "serve", "--rest", "--port", "0", "--kb", str(kb)]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        local_client() as client,
    ):
        try:
            assert server.stdout
            url = server.stdout.readline().split()[-1]
            yield lambda: RestConversation(url, client)
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path, help="a knowledge base with a dialogues.jsonl")
    parser.add_argument("--in-process", action="store_true", help="leave Rasa out")
    parser.add_argument("--areas", nargs="+", help="only the dialogues of these problem areas")
    parser.add_argument("--show", action="store_true", help="print the dialogues that end wrong")
    options = parser.parse_args()
    knowledge = KnowledgeBase.read(options.kb)
    dialogues = read_lines(options.kb / "dialogues.jsonl")
    if options.areas and knowledge.area:
        dialogues = [d for d in dialogues if d["answers"][knowledge.area.id] in options.areas]
    local = contextlib.nullcontext(Helpdesk(knowledge).conversation)
    with local if options.in_process else served(options.kb) as begin:
        begin().say(dialogues[0]["opening"])
        outcomes = [replay(begin().say, dialogue, knowledge) for dialogue in dialogues]
    for outcome, dialogue in zip(outcomes, dialogues, strict=True):
        if options.show and not outcome.right:
            print(*outcome.transcript, f"truth: {dialogue['answers']}\n", sep="\n")
    print(f"right: {rate([outcome.right for outcome in outcomes])}")
    print(f"question turns: {np.mean([outcome.turns for outcome in outcomes]):.2f}")
    print(f"facts asked for: {np.mean([outcome.facts for outcome in outcomes]):.2f}")
    print(f"turn: {timing([second for outcome in outcomes for second in outcome.seconds])}")


if __name__ == "__main__":
    main()
